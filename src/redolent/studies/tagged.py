"""Which value tags a study uses."""

from collections import Counter
from dataclasses import dataclass, replace

from redolent.errors import InputError
from redolent.graph.record import Key
from redolent.graph.view import value_tags
from redolent.layers.value_tags import Tag
from redolent.studies.corpus import Corpus
from redolent.vocab.values import values


@dataclass(frozen=True)
class Comparison:
    """What the two studies of shift have in common."""

    by: str = "collection"
    tags: str = "both"
    merge: bool | None = None
    """By default only where the model's tags are used, since it gives overlapping ones together."""
    seed: int = 0

    def __post_init__(self) -> None:
        if self.tags not in ("model", "experts", "both"):
            raise InputError(f"unknown tags '{self.tags}'; choose model, experts or both")
        if not 0 <= self.seed < 2**31:
            raise InputError(f"the seed must be from 0 to {2**31 - 1}, not {self.seed}")


class Tagged:
    def __init__(self, corpus: Corpus, plan: Comparison) -> None:
        def is_wanted(tag: Tag) -> bool:
            if plan.tags == "both":
                return not tag.superseded
            return (
                tag.human is None
                if plan.tags == "model"
                else not (tag.human is None or tag.superseded)
            )

        self.tags: dict[Key, list[Tag]] = {
            record.key: list(filter(is_wanted, value_tags(record, corpus.vocabulary)))
            for record in corpus.records
        }
        has_models = any(tag.human is None for own in self.tags.values() for tag in own)
        self.is_merged = has_models if plan.merge is None else plan.merge
        for key, own in self.tags.items():
            named = (replace(tag, concept=self.counted_under(tag.concept)) for tag in own)
            self.tags[key] = list({(t.concept, t.sentences[0], t.span): t for t in named}.values())
        self.origins = Counter(
            "model" if tag.human is None else "experts" for own in self.tags.values() for tag in own
        )

    def counted_under(self, keyword: str) -> str:
        return values().head(keyword) if self.is_merged else keyword

    def notes(self) -> list[str]:
        total, models = self.origins.total(), self.origins["model"]
        origin = (
            f"{models:,} of the {total:,} value tags come from Redolent's model and its own "
            "model-written cue words, not from experts. Some are wrong, many values are missed, "
            "and a finding may reflect which cue words an author or translator happens to use."
            if models
            else f"All {total:,} value tags are experts'."
        )
        merged = "Keywords that overlap, such as the three for justice, are counted as one."
        return [origin, *[merged] * self.is_merged] if total else []
