"""Cutting a book into its tales or chapters."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from redolent.corpus.readers.work import Heading, Work

_PARAGRAPH = re.compile(r"\S.*(?:\n[^\S\n]*\S.*)*")
_NUMBER = re.compile(r"(?:([^\W\d]+) )?(?:(\d{1,3})\*?|[IVXLC]+)(?:[.:)]\s*|\s+|$)")
_CHAPTER = re.compile(
    r"(?:chapter|cap[ií]tulo|chapitre|kapitel|capitolo|hoofdstuk)\b", re.IGNORECASE
)
_CONTENTS = re.compile(
    r"(?:table of )?contents|[ií]nd(?:ex|ice)|inhalt|(?:list of )?illustrations", re.IGNORECASE
)
_NUMERAL = re.compile(r"(?:\d{1,3}|[IVXLC]+)\.?")
_LONGEST_TITLE = 110
_SHORTEST_PREFACE = 200
_MOST_OF_IT = 0.6


def chapters(work: Work) -> tuple[list[Work], int]:
    """The parts, and how many words lie outside them. With fewer than two, the work stays whole."""
    text = work.text
    candidates = work.headings if len(work.headings) > 1 else list(_set_apart(text))
    chosen = _divisions(text, candidates)
    if len(chosen) < 2:
        return [work], 0
    listings = [h for h in candidates if _CONTENTS.fullmatch(_title(text, h).rstrip(".:"))]
    opening = min(heading.start for heading in (*chosen, *listings))
    stretches = [("Front matter", 0, opening)] * (len(text[:opening].split()) >= _SHORTEST_PREFACE)
    waiting = None
    for heading, end in zip(chosen, [*(h.start for h in chosen[1:]), len(text)], strict=True):
        # The book's own title may stand over its contents.
        stop = min([end, *(listing.start for listing in listings if listing.start > heading.start)])
        is_title_page = stop < end and len(text[heading.end : stop].split()) < _SHORTEST_PREFACE
        if heading in listings or is_title_page or not re.search(r"\w", text[heading.end : end]):
            # "CHAPTER I" may have its name on the next line.
            waiting = _title(text, heading) if _NUMBER.fullmatch(_title(text, heading)) else None
            continue
        title = _title(text, heading)
        stretches.append(
            (f"{waiting} {title}" if waiting else _unnumbered(title), heading.end, end)
        )
        waiting = None
    parts = [_part(work, *stretch) for stretch in stretches]
    kept = sum(len(part.text.split()) for part in parts) + sum(
        len(_title(text, h).split()) for h in chosen
    )
    return (parts, len(text.split()) - kept) if len(parts) > 1 else ([work], 0)


def _title(text: str, heading: Heading) -> str:
    return " ".join(text[heading.start : heading.end].split())


def _unnumbered(title: str) -> str:
    number = _NUMBER.match(title)
    return (
        title[number.end() :] or title
        if number and number[2] and not _CHAPTER.match(title)
        else title
    )


def _set_apart(text: str) -> Iterator[Heading]:
    """Short paragraphs that look like titles, ranked by the blank lines above them."""
    reached = 0
    for paragraph in _PARAGRAPH.finditer(text):
        blank_lines = text.count("\n", reached, paragraph.start()) - 1 if reached else 99
        reached, lines = paragraph.end(), paragraph[0].strip()
        if len(lines) <= _LONGEST_TITLE and lines.count("\n") < 2 and _is_title(lines):
            yield Heading(paragraph.start(), reached, blank_lines)


def _is_title(words: str) -> bool:
    if _CHAPTER.match(words) or (words.isupper() and words[-1] not in ",;"):
        return True
    if not words[0].isalnum() or words[0].islower() or words[-1] in ",;:":
        return False
    long_words = re.findall(r"(?<![\w'’-])[^\W\d]{4,}", words)
    is_capitalised = 2 * sum(word[0].isupper() for word in long_words) > len(long_words)
    is_numbered = (number := _NUMBER.match(words)) and (number[2] or number.end() == len(words))
    return bool(is_numbered) or (is_capitalised and words[-1] not in '.!?"”’')


def _divisions(text: str, candidates: Sequence[Heading]) -> list[Heading]:
    """Chapters if the book has them throughout; else the greatest headings that run through it."""

    def run_through(headings: Sequence[Heading]) -> bool:
        if len(headings) < 2:
            return False
        ends = [*(heading.start for heading in headings[1:]), len(text)]
        longest = max(
            headings[0].start - (len(text) - len(text.lstrip())),
            *(e - h.start for h, e in zip(headings, ends, strict=True)),
        )
        return longest < (_MOST_OF_IT if len(headings) > 3 else 0.9) * len(text.strip())

    for kind in (_CHAPTER.match, _NUMERAL.fullmatch):
        if run_through(named := [heading for heading in candidates if kind(_title(text, heading))]):
            return named
    for rank in sorted({heading.rank for heading in candidates}, reverse=True):
        if run_through(chosen := [heading for heading in candidates if heading.rank >= rank]):
            return _with_their_kind(text, chosen, candidates)
    return []


def _with_their_kind(
    text: str, chosen: list[Heading], candidates: Sequence[Heading]
) -> list[Heading]:
    """Where most are numbered, the numbers decide: they fill gaps, and leave subheadings out."""

    def numbering(heading: Heading) -> tuple[str, bool] | None:
        number = _NUMBER.match(_title(text, heading))
        return ((number[1] or "").lower(), bool(number[2])) if number else None

    kinds = Counter(filter(None, map(numbering, chosen)))
    if kinds.total() < _MOST_OF_IT * len(chosen):
        return chosen
    numbered = [heading for heading in candidates if kinds[numbering(heading)] > 1]  # type: ignore[index]
    lowest = min(heading.rank for heading in candidates)
    return sorted({*numbered, *(heading for heading in chosen if heading.rank > lowest)})


def _part(work: Work, title: str, start: int, end: int) -> Work:
    body = work.text[start:end]
    start, end = end - len(body.lstrip()), start + len(body.rstrip())
    speech = work.speech and [
        (max(a, start) - start, min(b, end) - start)
        for a, b in work.speech
        if a < end and b > start
    ]
    return Work(
        work.text[start:end],
        replace(work.metadata, title=title),
        f"{work.part} {title}".strip(),
        speech,
    )
