"""Direct speech against narration. Each module knows one convention."""

import re
from bisect import bisect
from operator import itemgetter

from redolent.corpus.document import Document
from redolent.corpus.sentences import Span
from redolent.corpus.speech.dashes import dashed
from redolent.corpus.speech.plays import lines_of_play
from redolent.corpus.speech.quotes import quoted

_PARAGRAPH = re.compile(r"\S.*(?:\n[^\S\n]*\S.*)*")
_LINE = re.compile(r"\S.*")
_WRAPPED_AT_MOST = 100
_FEW = 10
_LONGEST_REMARK = 200


def find_speech(text: str, language: str) -> list[Span]:
    """Spans in order, with their quotation marks or opening dash."""
    paragraphs = [found.span() for found in _PARAGRAPH.finditer(text)]
    lines = [found.span() for found in _LINE.finditer(text)]
    if (spoken := lines_of_play(text, paragraphs, lines)) is not None:
        return spoken
    # Unwrapped text may have a paragraph on each line.
    if len(lines) > 3 * len(paragraphs) and 5 * sum(
        b - a > _WRAPPED_AT_MOST for a, b in lines
    ) > len(lines):
        paragraphs = lines
    turns, narration = dashed(text, paragraphs, language)
    quotations = quoted(text, narration)
    if len(turns) > max(len(quotations), _FEW):
        # Where dashes do the talking, a long quotation is a letter or a document.
        quotations = [(a, b) for a, b in quotations if b - a < _LONGEST_REMARK and text[a] != "»"]
    return sorted(turns + quotations)


def speech_by_sentence(document: Document) -> list[list[Span]]:
    spans = document.marked_speech
    found: list[list[Span]] = [[] for _ in document.sentences]
    for start, end in find_speech(document.text, document.language) if spans is None else spans:
        index = bisect(document.sentences, start, key=itemgetter(1))
        while index < len(found) and document.sentences[index][0] < end:
            first, last = (
                max(start, document.sentences[index][0]),
                min(end, document.sentences[index][1]),
            )
            words = document.text[first:last]
            if any(map(str.isalnum, words)):
                found[index].append((last - len(words.lstrip()), first + len(words.rstrip())))
            index += 1
    return found
