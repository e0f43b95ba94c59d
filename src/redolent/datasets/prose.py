"""Unlabelled sentences: the tales, the novels and some seventeenth-century science."""

import hashlib
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

from redolent.corpus.sentences import split
from redolent.datasets.masc import archived_texts

SMELL_STEMS = re.compile(
    r"\b(?:smell|smelt|scent|odou?r|odori|perfum|fragran|aroma|stink|stank|stunk|stench|reek"
    r"|sniff|whiff|f[oe]{1,2}tid|effluvi|olfact|redolen|malodo)",
    re.IGNORECASE,
)
"""The keyword baseline."""

_NEAR_SMELL = re.compile(r"\b(?:snuff|incense|fumes?\b|savou?r|balm|musty|nostril)", re.IGNORECASE)
_RESERVED_ONE_IN = 50


def tale_files(data: Path) -> list[Path]:
    return sorted(
        p for name in ("andersen", "grimm") for p in (data / "tales" / name).glob("*.txt")
    )


def sentences_of(text: str) -> list[str]:
    return [" ".join(text[start:end].split()) for start, end in split(text)]


def fingerprint(sentence: str) -> str:
    """Our labels are kept under this, so that our tables hold none of the text."""
    return hashlib.sha256(sentence.encode()).hexdigest()[:12]


def may_smell(sentence: str) -> bool:
    return bool(SMELL_STEMS.search(sentence) or _NEAR_SMELL.search(sentence))


def is_reserved(sentence: str) -> bool:
    """Whether a tale's sentence is kept from training, so that the tales can serve as a test."""
    return may_smell(sentence) or is_drawn(sentence)


def is_drawn(sentence: str) -> bool:
    """Whether it is in a fixed random sample, which does not depend on what it says."""
    return zlib.crc32(sentence.encode()) % _RESERVED_ONE_IN == 0


def other_sentences(data: Path) -> Iterator[str]:
    """Every sentence of the novels and the works of science."""
    for _, text in sorted(archived_texts(data / "fiction/litbank-novels.tar.xz")):
        yield from sentences_of(text)
    for path in sorted((data / "vast/pilot-b-science").glob("*.txt")):
        yield from sentences_of(path.read_text(encoding="utf-8"))
