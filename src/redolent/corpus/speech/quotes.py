"""Speech in quotation marks: English double and single, German, and guillemets either way round."""

import re
from collections.abc import Callable, Sequence

from redolent.corpus.sentences import Span

# Curly and straight marks are alike here: where a mark stands says whether it opens or closes.
_PLAIN = dict.fromkeys("“”„‟", '"') | dict.fromkeys("‘’‚", "'")
_ELISION = (
    r"(?i:t(?:is|was|were|will|would|wixt|ween|ill?)|em|ee|n|im|ere|cause|bout|gainst|neath|\d\d)\b"
)
_MAY_OPEN = r"(?<![^\s(\[—–:_-])"
_OPENS = {
    '"': rf'{_MAY_OPEN}"(?= ?\S)|(?<=,)"(?=[A-Z])',
    "'": rf"{_MAY_OPEN}'(?!{_ELISION})(?=[^\s])",
}
_CLOSES = {
    '"': re.compile(r'(?<=\S)"(?!\w)|(?<=[.,!?])"|(?<=[.,!?] )"(?!\S)'),
    "'": re.compile(r"""(?<=[.,!?;:—–…_")-])'(?!\w)"""),
}
_WORD_END = re.compile(r"(?<=\w)'(?!\w)")
_BEFORE_A_STOP = re.compile(r"(?<=\w)'(?=[,.;])")
_ELIDED_OPENING = re.compile(r"'[A-Z]")
_LONGEST_NAME = 5
_LONGEST_VERSE = 4

Search = Callable[[int, int], re.Match[str] | None]


def _searcher(text: str, pattern: str | re.Pattern[str]) -> Search:
    """Remembers its finds, so that many marks in one long paragraph do not each search it all."""
    compiled = re.compile(pattern)
    known: dict[int, tuple[int, re.Match[str] | None]] = {}

    def search(start: int, end: int) -> re.Match[str] | None:
        since, found = known.get(end, (end + 1, None))
        if start < since or (found and found.start() < start):
            found = compiled.search(text, start, end)
            known[end] = start, found
        return found

    return search


def quoted(text: str, paragraphs: Sequence[Span]) -> list[Span]:
    # A curly apostrophe before a small letter is an elision, as in ’is and ’ouse.
    text = re.sub(r"’(?=[a-z])", "ʼ", text)
    for curly, straight in _PLAIN.items():  # Many times faster than str.translate.
        text = text.replace(curly, straight)
    closing = [len(re.findall(rf"{mark}(?<=[\w.,!?]{mark})", text)) for mark in "«»"]
    left, right = "»«" if closing[0] > closing[1] else "«»"
    opens = {mark: _searcher(text, rule) for mark, rule in (_OPENS | {left: left}).items()}
    closes = {mark: _searcher(text, rule) for mark, rule in _CLOSES.items()}
    closes[left] = _searcher(text, right)
    word_end, before_a_stop = _searcher(text, _WORD_END), _searcher(text, _BEFORE_A_STOP)
    # Spanish and French repeat the closing mark at the head of each further paragraph.
    opener = re.compile("|".join([*_OPENS.values(), left]))
    any_mark = re.compile(f"[\"'{left}]")
    spans, reached = [], 0
    for number, (start, end) in enumerate(paragraphs):
        position = max(start, reached)
        if position == start and text.startswith(right, start):
            close = closes[left](start + 1, end)
            spans.append((start, position := close.end() if close else end))
        elif position == start and _ELIDED_OPENING.match(text, start):
            # In "'Tis late,' said he", one mark does for both.
            close = closes["'"](start + 1, end)
            if close and not opens["'"](start, close.start()):
                spans.append((start, position := close.end()))
        while any_mark.search(text, position, end) and (
            found := opener.search(text, position, end)
        ):
            mark = found[0]
            close = closes[mark](found.end(), end)
            if mark == "'" and (bare := word_end(found.end(), end)):
                # A 'name' in single marks ends before the next one opens; so does no speech.
                if not close and (late := before_a_stop(bare.start(), end)):
                    reopens = opens[mark](bare.end(), end)
                    bare = bare if reopens and reopens.start() < late.start() else late
                again = opens[mark](bare.end(), close.start() if close else end)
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
    opens: Search,
    closes: Search,
) -> int:
    """A speech runs to its paragraph's end, or on through a few more if it closes there."""
    for start, end in paragraphs[number + 1 : number + 1 + _LONGEST_VERSE]:
        close = closes(start + 1, end)
        if opens(start, close.start() if close else end):
            break
        if close:
            return close.end()
    return paragraphs[number][1]


def _is_name(text: str, start: int, end: int) -> bool:
    """A few words in marks with no stop in or round them are a title or a term, not speech."""
    inside, before = text[start + 1 : end - 1].strip(), text[max(0, start - 4) : start]
    before = "" if "\n\n" in before else before.rstrip()
    return (
        len(inside.split(maxsplit=_LONGEST_NAME)) <= _LONGEST_NAME
        and not re.search(r"[.,!?;:—…-]\W*$", inside)
        and before[-1:].isalnum()
    )
