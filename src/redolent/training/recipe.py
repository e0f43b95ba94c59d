"""The settings of a training run. The defaults made the shipped model."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    seed: int = 42
    teacher: str = "FacebookAI/roberta-large"
    """Any Hugging Face encoder with a fast tokenizer, by name or folder."""
    teachers: int = 4
    teacher_epochs: int = 3
    student: str = "sentence-transformers/all-MiniLM-L6-v2"
    """An encoder of BERT's architecture."""
    student_epochs: int = 9
    trunk_layers: int = 4
    """How many of the student's layers read every sentence; the rest read likely smells only."""
    trunk_width: int = 384
    """Feed-forward units kept in each of those layers."""
    limit: int | None = None
    """The most sentences taken from each source, for a short run."""
    corrections: str | None = None
    """A file of curators' corrected sentences, to learn from too."""
