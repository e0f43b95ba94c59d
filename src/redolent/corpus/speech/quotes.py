"""Speech in quotation marks: English double and single, German, and guillemets either way round."""

import re
from collections.abc import Sequence

from redolent.corpus.sentences import Span

# Curly and straight marks are alike here: where a mark stands says whether it opens or closes.
_PLAIN = str.maketrans("“”„‟‘’‚", '""""\'\'\'')
_ELISION = (
    r"(?i:t(?:is|was|were|will|would|wixt|ween|ill?)|em|ee|n|im|ere|cause|bout|gainst|neath|\d\d)\b"
)
_MAY_OPEN = r"(?<![^\s(\[—–:_-])"
_OPENS = {'"': rf'{_MAY_OPEN}"(?=\S)', "'": rf"{_MAY_OPEN}'(?!{_ELISION})(?=[^\s])"}
_CLOSES = {
    '"': re.compile(r'(?<=\S)"(?!\w)|(?<=[.,!?])"'),
    "'": re.compile(r"""(?<=[.,!?;:—–…_")-])'(?!\w)"""),
}
_WORD_END = re.compile(r"(?<=\w)'(?!\w)")
_LONGEST_NAME = 5
_LONGEST_VERSE = 4


def quoted(text: str, paragraphs: Sequence[Span]) -> list[Span]:
    text = text.translate(_PLAIN)
    first = re.search("[«»]", text)
    left, right = "»«" if first and first[0] == "»" else "«»"
    opens = {mark: re.compile(rule) for mark, rule in (_OPENS | {left: left}).items()}
    closes = _CLOSES | {left: re.compile(right)}
    # Spanish and French repeat the closing mark at the head of each further paragraph.
    opener = re.compile("|".join([*_OPENS.values(), left]))
    spans, reached = [], 0
    for number, (start, end) in enumerate(paragraphs):
        position = max(start, reached)
        if position == start and text.startswith(right, start):
            close = closes[left].search(text, start + 1, end)
            spans.append((start, position := close.end() if close else end))
        while found := opener.search(text, position, end):
            mark = found[0]
            close = closes[mark].search(text, found.end(), end)
            if mark == "'" and (bare := _WORD_END.search(text, found.end(), end)):
                # A 'name' in single marks ends before the next one opens; so does no speech.
                again = opens[mark].search(text, bare.end(), close.start() if close else end)
                close = (
                    bare
                    if not close or (again and _is_name(text, found.start(), bare.end()))
                    else close
                )
            stop = (
                close.end()
                if close
                else _unclosed(text, paragraphs, number, opens[mark], closes[mark])
            )
            if (
                not close
                and mark == "'"
                and stop == end
                and not _goes_on(text, paragraphs, number, mark)
            ):
                position = found.end()
                continue
            if not _is_name(text, found.start(), stop):
                spans.append((found.start(), stop))
            position = reached = stop
    return spans


def _goes_on(text: str, paragraphs: Sequence[Span], number: int, mark: str) -> bool:
    return number + 1 < len(paragraphs) and text.startswith(mark, paragraphs[number + 1][0])


def _unclosed(
    text: str,
    paragraphs: Sequence[Span],
    number: int,
    opens: re.Pattern[str],
    closes: re.Pattern[str],
) -> int:
    """A speech runs to its paragraph's end, or on through a few more if it closes there."""
    for start, end in paragraphs[number + 1 : number + 1 + _LONGEST_VERSE]:
        close = closes.search(text, start + 1, end)
        if opens.search(text, start, close.start() if close else end):
            break
        if close:
            return close.end()
    return paragraphs[number][1]


def _is_name(text: str, start: int, end: int) -> bool:
    """A few words in marks with no stop in or round them are a title or a term, not speech."""
    inside, before = text[start + 1 : end - 1].strip(), text[max(0, start - 4) : start].rstrip()
    return (
        len(inside.split(maxsplit=_LONGEST_NAME)) <= _LONGEST_NAME
        and not re.search(r"[.,!?;:—…-]\W*$", inside)
        and before[-1:].isalnum()
    )
