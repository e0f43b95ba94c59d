"""Speech in plays, where a speaker's name stands before each turn."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from redolent.corpus.sentences import Span

_CAPITALS = r"[A-ZÀ-Þ][A-ZÀ-Þ'’-]+"
_LABEL = re.compile(
    rf"(?:(?P<loud>(?:\d\w* )?{_CAPITALS}(?:\.? {_CAPITALS}){{0,3}})(?!\w)"
    r"(?:\s*\([^)]{0,200}\))?(?:[.:]|(?![ ,]*[a-zà-ÿ]| [A-Z]{2}))"
    r"|(?P<soft>[A-ZÀ-Þ]\w+(?: [A-ZÀ-Þ]\w+){0,2})(?:\s*\([^)]{0,200}\))?(?::|\.(?=\s*—)))[\s—]*"
)
_NOT_A_SPEAKER = re.compile(
    r"(?:ACT|SCENE|CHAPTER|BOOK|PART|THE END|ACTO|ESCENA|CAP[IÍ]TULO|[IVXLC]+)\b"
    r"|(?i:verse|bridge|intro|outro|pre-chorus|title|author|date|source|language|subject)\b[ \d]*:"
    r"|(?:MRS?|DR|ST)\.\s*$"
)
_DIRECTION = re.compile(r"(?:Enter|Re-enter|Exit|Exeunt)\b")
_BRACKETED = re.compile(r"\([^)]{0,500}\)|\[[^\]]{0,500}\]")


def lines_of_play(
    text: str, paragraphs: Sequence[Span], lines: Sequence[Span]
) -> list[Span] | None:
    """None if the text is no play: at least two speakers must take turns through most of it."""
    for blocks in (paragraphs, lines):
        labels = [_LABEL.match(text, *block) for block in blocks]
        labels = [None if label and _is_no_speaker(text, label) else label for label in labels]
        turns = Counter(label["loud"] or label["soft"] for label in labels if label)
        regular = sum(count for count in turns.values() if count > 1)
        is_exchange = turns.total() == len(blocks) and all(
            label and label[0].rstrip()[-1] in ".:" and label.end() < end
            for label, (_, end) in zip(labels, blocks, strict=True)
        )
        if len(turns) > 1 and (
            is_exchange or regular > max(0.2 * len(blocks), 0.6 * turns.total())
        ):
            return list(_spoken(text, blocks, labels))
    return None


def _is_no_speaker(text: str, label: re.Match[str]) -> bool:
    return bool(_NOT_A_SPEAKER.match(label[0]) or _NOT_A_SPEAKER.match(text, label.start()))


def _spoken(
    text: str, blocks: Sequence[Span], labels: Sequence[re.Match[str] | None]
) -> Iterator[Span]:
    has_begun = False
    for (start, end), label in zip(blocks, labels, strict=True):
        has_begun |= bool(label)
        if (
            not has_begun
            or _DIRECTION.match(text, start)
            or (not label and _NOT_A_SPEAKER.match(text, start))
        ):
            continue
        start = label.end() if label else start
        for direction in _BRACKETED.finditer(text, start, end):
            yield start, direction.start()
            start = direction.end()
        yield start, end
