"""Speech that opens with a dash, as in Spanish, with the narrator's asides inside it."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from redolent.corpus.sentences import Span

_DASH = r"(?:-?[—–―]|--)"
_ANY_DASH = re.compile("[-—–―]")
_HYPHEN_LANGUAGES = ("es", "ca", "gl", "pt", "fr", "it", "ru", "pl")
_CLITIC = r"(?:(?:me|se|les?|las?|nos)\s+)?"
_TOLD = (
    rf"{_CLITIC}(?:d[ií]j(?:o|e|eron)(?:me|les?)?|dec[ií]an?|repus[oe]|prosigui[óo]|siguió|repiti[óo]"
    r"|repetía|intervino|(?:respond|añad|interrump|insist|prorrump|rug|gem)(?:i[óo](?:le|me)?|í|ía|ieron)"
    r"|(?:exclam|contest|pregunt|murmur|grit|agreg|continu|observ|interrog|pens|balbuce|objet|replic"
    r"|repliqu|suspir|orden|refunfuñ|articul|vocifer|afirm|declar|susurr|clam|termin)"
    r"(?:ó(?:le|me)?|é|aban?|aron)|gruñó|concluyó|advirtió)\b"
    r"|(?:(?:[A-Z][\w.]*\s+){1,3}|(?:he|she|they)\s+)?(?:said|cried|asked|answered)\b"
)
_PAST = r"\w+(?:ó|aba|ía|aron|ieron|óse|izo|uso)\b"
_ASIDE = re.compile(
    rf"(?P<dash>{_DASH}|(?<=[\s,!?])-)(?=\s*\S)"
    rf"|(?:(?<=[,;!?…])\s+|(?<=\.\.\.)\s*)\(?(?={_TOLD})"
    rf"|(?<=[!?])\s+(?=[a-zé])(?={_CLITIC}{_PAST})"
)
# A speaker has dashes of his own. The narrator's lead to a small letter, or to a verb in the past.
_NARRATOR = re.compile(
    rf"\s*(?:{_TOLD}|(?!(?:que|pero|como|si|porque|o|no|y|a|de|en|por|the|and|but)\b)[a-zé]"
    rf"|(?:\w+\s+){{0,4}}?{_PAST})"
)
_UNOPENED = re.compile(rf"[^—–―«“\"]{{1,600}}?{_DASH}\s*(?:{_TOLD})")
_AFTER_ASIDE = re.compile(rf"{_DASH}|-(?=[\s.,;:])")
_STOP = re.compile(r"[;:.,)]+\s*")
# After a comma, these go on describing the speaker.
_STILL_ASIDE = re.compile(
    r"(?:con|sin|mientras|después|al|en tono)\s|\w+(?:ando|[iy]endo|[áé]ndo\w{2,5}|mente)\b"
)
_YOU = r"tú|te|ti|tus?|os|usted(?:es)?|[uv]ds?|vos|vuestr[oa]s?"
_ADDRESS = re.compile(rf"\b(?:{_YOU})\b", re.IGNORECASE)
_FIRST_PERSON = re.compile(r"\b(?:yo|me|mis?|mí|conmigo)\b", re.IGNORECASE)
_SPOKEN = re.compile(
    rf"[¿¡?!]|\b(?:{_YOU}|yo|mí|es|está|son|soy|eres|estoy|hay|he|has?|tengo|tiene|voy|vamos|quiero"
    r"|creo|sé|puede|aquí|ahora|sí|I|you)\b",
    re.IGNORECASE,
)
_FIRST_PERSON_NARRATION = 0.35
"""The share of undashed paragraphs with an 'I' above which the narrator is taken to say it."""


def dashed(text: str, paragraphs: Sequence[Span], language: str) -> tuple[list[Span], list[Span]]:
    """The speech, and the stretches that have none."""
    is_usual = language in _HYPHEN_LANGUAGES
    dash = rf"(?:{_DASH}|-(?=\s*[^\W\d]|[¿¡]))" if is_usual else "[—―]"
    # A turn opens a paragraph, or a line after a stop, or follows a colon.
    later = rf"(?<=[.:!?…])[^\S\n]*\n\s*(?={dash}\s*[¿¡«]*[A-ZÁÉÍÓÚÑ])"
    opens, follows = re.compile(dash), re.compile(later + rf"|(?<=:)\s*(?={dash})" * is_usual)
    told = [span for span in paragraphs if not opens.match(text, *span)] if is_usual else []
    saying_i = sum(bool(_FIRST_PERSON.search(text, *span)) for span in told)
    marks = [_ADDRESS, *[_FIRST_PERSON] * (saying_i < _FIRST_PERSON_NARRATION * len(told))]
    speech: list[Span] = []
    rest, reached = [], -1
    for first, last in paragraphs:
        has_dash = _ANY_DASH.search(text, first, last)
        turns = follows.finditer(text, first, last) if has_dash else ()
        cuts = [first, *(found.end() for found in turns), last]
        for start, end in pairwise(cuts):
            opening = opens.match(text, start, end)
            # A further paragraph of a speech has no dash, but still says "you" or "I".
            goes_on = is_usual and speech and speech[-1][1] == reached and text[start] not in '«»“"'
            goes_on = goes_on and any(mark.search(text, start, end) for mark in marks)
            if opening or goes_on or (is_usual and has_dash and _UNOPENED.match(text, start, end)):
                speech += _turn(text, start, opening.end() if opening else start, end)
            elif start < end:
                rest.append((start, end))
            reached = end
    return speech, rest


def _turn(text: str, start: int, position: int, end: int) -> Iterator[Span]:
    while aside := _ASIDE.search(text, position, end):
        if aside["dash"] and not _NARRATOR.match(text, aside.end(), end):
            position = aside.end()
            continue
        yield start, aside.start()
        start = position = _aside_end(text, aside.end(), end, closes_by_dash=bool(aside["dash"]))
    if start < end:
        yield start, end


def _aside_end(text: str, start: int, end: int, closes_by_dash: bool) -> int:
    if closes_by_dash and (closing := _AFTER_ASIDE.search(text, start, end)):
        return closing.end()
    for stop in _STOP.finditer(text, start, end):
        mark, following = stop[0][0], stop.end()
        if mark == ".":
            sentence = text[following : min(end, following + 200)].split(".")[0]
            if _SPOKEN.search(sentence):
                return following
        elif mark != "," or not (closes_by_dash or _STILL_ASIDE.match(text, following, end)):
            return following
    return end
