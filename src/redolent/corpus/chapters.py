"""Cutting a book into its tales or chapters."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from redolent.corpus.readers.work import Heading, Work

_PARAGRAPH = re.compile(r"\S.*(?:\n[^\S\n]*\S.*)*")
_NUMBER = re.compile(r"(?:([^\W\d]+) )?(?:(\d{1,3})\*?|[IVXLC]+)(?:[.:)]\s*|\s+|$)")
_CHAPTER = re.compile(
    r"(?:chapter|cap[ií]tulo|chapitre|kapitel|capitolo|hoofdstuk)\b", re.IGNORECASE
)
_CONTENTS = re.compile(
    r"(?:table of )?contents|[ií]nd(?:ex|ice)|inhalt|(?:list of )?illustrations", re.IGNORECASE
)
_FRAME = re.compile(r"(?:pr[oó]|ep[ií])log(?:ue|o)?\b", re.IGNORECASE)
_NUMERAL = re.compile(r"(?:\d{1,3}|[IVXLC]+)\.?")
_LONGEST_TITLE = 110
_SHORTEST_PREFACE = 200
_MOST_OF_IT = 0.6


def chapters(work: Work) -> tuple[list[Work], int]:
    """The parts, and how many words lie outside them. With fewer than two, the work stays whole."""
    text = work.text
    candidates = work.headings if len(work.headings) > 1 else list(_set_apart(text))
    chosen = _divisions(text, candidates, is_marked=len(work.headings) > 1)
    if len(chosen) < 2:
        return [work], 0
    listings = [h for h in candidates if _CONTENTS.fullmatch(_title(text, h).rstrip(".:"))]
    titles = [_title(text, heading) for heading in chosen]
    numberings = Counter(map(_numbering, titles))
    bare = takewhile(lambda pair: not text[pair[0].end : pair[1].start].strip(), pairwise(chosen))
    entries = _contents_entries(titles, sum(1 for _ in bare) + 1) if listings else 0
    stretches: list[tuple[str, int, int]] = []
    waiting, body = None, len(text)
    for number, (heading, title) in enumerate(zip(chosen, titles, strict=True)):
        end = chosen[number + 1].start if number + 1 < len(chosen) else len(text)
        # The book's own title may stand over its contents.
        stop = min([end, *(listing.start for listing in listings if listing.start > heading.start)])
        is_title_page = not stretches and stop < end and not _is_long(text[heading.end : stop])
        if heading in listings or is_title_page or number < entries:
            continue
        if not re.search(r"\w", text[heading.end : end]):
            # "CHAPTER I" may have its name on the next line.
            waiting = title if _NUMBER.fullmatch(title) else None
            continue
        if numberings[_numbering(title)] > 1 and not waiting:
            title = _unnumbered(title)
        stretches.append((f"{waiting} {title}" if waiting else title, heading.end, end))
        waiting, body = None, min(body, heading.start)
    stretches[:0] = _front_matter(text[:body], chosen[0], listings)
    parts = [_part(work, *stretch) for stretch in stretches]
    kept = sum(len(part.text.split()) for part in parts) + sum(
        len(title.split()) for title in titles
    )
    return (parts, len(text.split()) - kept) if len(parts) > 1 else ([work], 0)


def _is_long(text: str) -> bool:
    return len(text.split(maxsplit=_SHORTEST_PREFACE)) >= _SHORTEST_PREFACE


def _contents_entries(titles: Sequence[str], in_a_row: int) -> int:
    """How many of the first headings only list the later ones."""
    folded = [title.casefold().rstrip(".") for title in titles]
    counts, seen = Counter(folded), set()
    for title in folded[:in_a_row]:
        if title in seen or counts[title] < 2:
            break
        seen.add(title)
    return len(seen) if len(seen) > 1 else 0


def _front_matter(
    front: str, first: Heading, listings: Sequence[Heading]
) -> list[tuple[str, int, int]]:
    """What stands before the contents, and the prose after them, where there is much of it."""
    listings = [listing for listing in listings if listing.start < len(front)]
    stretches = [(0, min(heading.start for heading in (first, *listings)))]
    for paragraph in _PARAGRAPH.finditer(front, listings[-1].end) if listings else ():
        lines = paragraph[0].split("\n")
        runs_on = len(lines) == 1 or 2 * sum(line[:1].islower() for line in lines) >= len(lines) - 1
        if runs_on and len(paragraph[0]) > _LONGEST_TITLE:
            stretches.append((paragraph.start(), len(front)))
            break
    return [("Front matter", a, b) for a, b in stretches if _is_long(front[a:b])]


def _numbering(title: str) -> tuple[str, bool] | None:
    number = _NUMBER.match(title)
    return ((number[1] or "").lower(), bool(number[2])) if number else None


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
        first, _, rest = lines.partition("\n")
        is_number = _CHAPTER.match(first) and _NUMBER.fullmatch(first)
        if is_number and rest and not _is_title(rest.lstrip()) and len(rest) > _LONGEST_TITLE // 2:
            yield Heading(paragraph.start(), paragraph.start() + len(first), blank_lines)
        elif len(lines) <= _LONGEST_TITLE and lines.count("\n") < 2 and _is_title(lines):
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


def _divisions(text: str, candidates: Sequence[Heading], is_marked: bool) -> list[Heading]:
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
            highest = max(heading.rank for heading in named)
            ends = [*(heading.start for heading in candidates[1:]), len(text)]
            others = [
                heading
                for heading, end in zip(candidates, ends, strict=True)
                if text[heading.end : end].strip() and not kind(_title(text, heading))
            ]
            # A collection may number the sections of one tale.
            if kind == _CHAPTER.match or sum(h.rank > highest for h in others) < 2:
                return sorted(named + [h for h in others if _FRAME.match(_title(text, h))])
    for rank in sorted({heading.rank for heading in candidates}, reverse=True):
        if run_through(chosen := [heading for heading in candidates if heading.rank >= rank]):
            return chosen if is_marked else _with_their_kind(text, chosen, candidates) or chosen
    return []


def _with_their_kind(
    text: str, chosen: list[Heading], candidates: Sequence[Heading]
) -> list[Heading]:
    """Where most are numbered, the numbers decide: they fill gaps, and leave subheadings out."""

    def numbering(heading: Heading) -> tuple[str, bool] | None:
        return _numbering(_title(text, heading))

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
