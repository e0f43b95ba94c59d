"""Sentence splitting for fiction. Every character that is not white space lands in one sentence."""

import re
from collections.abc import Iterator
from typing import Literal

Span = tuple[int, int]
Unit = Literal["sentence", "line"]

_CLOSERS = "\"'”’»«“)\\]_*"
_OPENERS = "\"'“‘„«»([_*¿¡—–-"
_STOP = re.compile(
    rf"(?<![.!?…])(?P<stop>[.!?…]++(?: \.(?!\w)){{0,6}}+)(?P<closers>[{_CLOSERS}]*+)"
    rf"(?:\s++|(?=--|—))(?=[\s{re.escape(_OPENERS)}]{{0,12}}+(?P<next>\w))"
)
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n\s*+|\u2029\s*+")
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_LAST_WORD = re.compile(r"[\w.'’]*$")
_NUMBERING = re.compile(r"(?:(?:chapter|part|book|act|scene)\s+)?(?:\d{1,3}|[ivxlc]{1,7})", re.I)

# These stand before a name, so a capital after them says nothing.
_TITLES = frozenset(
    "Mr Mrs Ms Messrs Mme Mlle MM Dr St Ste Prof Rev Capt Col Gen Lieut Lt Sgt Maj Hon Gov Mt "
    "Fr Wm Thos Geo Chas Jas Sr Sra Srta Dña MR MRS DR ST viz cf vs e.g i.e".split()
)
_BEFORE_NUMBER = frozenset(
    "no nos vol vols ch chap p pp fig art c ca ver jan feb aug sept oct nov dec".split()
)
_ABBREVIATIONS = frozenset("etc esq ibid lbs ozs inst approx dept bros".split())
_SPEECH_VERBS = (
    "said|says|asked|asks|cried|cries|replied|answered|exclaimed|shouted|whispered|called|thought"
    "|inquired|enquired|muttered|murmured|demanded|screamed|added|repeated|continued|gasped|sighed"
    "|roared|snapped|yelled|growled|sobbed|wondered|retorted|interrupted|pleaded|stammered"
)
# '"So what?" Harry said.' goes on, but '"So what?" Harry said, "I do."' starts anew.
_SPEECH_TAG = re.compile(
    r"(?!(?:He|She|They|We|It|Then|And|But|So|Thus)\b)"
    rf"(?:[A-Z][\w'’-]*\.?\s+){{1,3}}(?:{_SPEECH_VERBS})\b(?![^.!?\"“]{{0,40}}[,:]\s+[\"“'‘])"
)
_MINOR_WORDS = frozenset("a an and as at by for from in into of on or the to who with that".split())
_LONGEST_HEADING = 50


def split(text: str, unit: Unit = "sentence") -> list[Span]:
    """Return the start and end, in code points, of each sentence or line."""
    if unit == "line":
        return [line.span() for line in _LINE.finditer(text)]
    spans = []
    for block_start, block_end in _blocks(text):
        start = block_start
        for stop in _STOP.finditer(text, block_start, block_end):
            if _ends_sentence(text, start, stop):
                spans.append((start, stop.end("closers")))
                start = stop.end()
        spans.append((start, block_end))
    return spans


def _blocks(text: str) -> list[Span]:
    """Stretches that no sentence leaves: headings, and paragraphs with those they lead into."""
    blocks: list[Span] = []
    after_heading = True
    for start, end in _paragraphs(text):
        while (line_end := _heading_end(text, start, end)) is not None:
            blocks.append(_trimmed(text, start, line_end))
            start, end = _trimmed(text, line_end, end)
            after_heading = True
        if not after_heading and _runs_on(text, blocks[-1], start):
            start = blocks.pop()[0]
        blocks.append((start, end))
        after_heading = end - start <= _LONGEST_HEADING and _is_heading(text[start:end])
    return blocks


def _paragraphs(text: str) -> Iterator[Span]:
    start = 0
    for end, following in [*(gap.span() for gap in _BLANK_LINE.finditer(text)), (len(text), 0)]:
        if text[start:end].strip():
            yield _trimmed(text, start, end)
        start = following


def _trimmed(text: str, start: int, end: int) -> Span:
    while text[start].isspace():
        start += 1
    while text[end - 1].isspace():
        end -= 1
    return start, end


def _runs_on(text: str, block: Span, following: int) -> bool:
    """Whether a sentence crosses a blank line, as when '... and she sang,' leads into a verse."""
    last = text[block[1] - 1]
    last_line = text.rfind("\n", *block) + 1
    in_verse = last_line > 0 and text[last_line] in " \t" and text[following - 1] in " \t"
    return (
        (in_verse and last.isalpha())
        or last in ",;:"
        or (text[following].islower() and last not in ".!?")
    )


def _heading_end(text: str, start: int, end: int) -> int | None:
    """Where the paragraph's first line ends, if it is a heading with no blank line under it."""
    line_end = text.find("\n", start, min(end, start + _LONGEST_HEADING + 1))
    if line_end < 0 or not _is_heading(text[start:line_end].rstrip()):
        return None
    return None if text[_trimmed(text, line_end, end)[0]].islower() else line_end


def _is_heading(line: str) -> bool:
    words = line.split()
    return (
        line[-1].isalnum()
        and line[0].isalnum()
        and words[-1] not in _MINOR_WORDS
        and all(not word[0].islower() or word in _MINOR_WORDS for word in words)
    )


def _ends_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    following = stop["next"]
    if stop["stop"] != "." or stop["closers"]:
        if following.islower() or not any(
            map(str.isalnum, text[max(start, stop.start() - 40) : stop.start()])
        ):
            return False
        return not (stop["closers"] and _SPEECH_TAG.match(text, stop.end()))
    before = _LAST_WORD.search(text, max(start, stop.start() - 20), stop.start())
    word = before[0].lstrip("'’_") if before else ""
    if word in _TITLES or (word.lower() in _BEFORE_NUMBER and following.isdigit()):
        return False
    if following.islower():
        return len(word) > 3 and word.isalpha() and word.lower() not in _ABBREVIATIONS
    is_initial = word[-1:].isupper() and word != "I" and (len(word) == 1 or word[-2] == ".")
    return not (is_initial or _NUMBERING.fullmatch(text, start, stop.start()))
