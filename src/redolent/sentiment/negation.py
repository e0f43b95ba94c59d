"""Whether a word is under a negation: one comes at most four words before it, in its clause."""

import re
from collections.abc import Iterator

from redolent.corpus.document import Document
from redolent.corpus.sentences import Span

_DENIALS = {
    "en": r"not|no|never|neither|nor|without|hardly|scarcely|none|nothing|nobody|cannot|\w+n['’]t",
    "es": r"no|ni|nunca|jam[aá]s|sin|tampoco|nada|nadie|ning[uú]n[ao]?",
}
_IDIOMS = {
    "en": "only|just|merely|doubt|less|sooner|help|but|yet|and|except|than|because",
    "es": "s[oó]lo|solamente|embargo|duda|obstante|menos|sino|pero|y|porque|cesar",
}
# "Never so happy" is happy.
_PRAISE = r"(?:never|nunca|jam[aá]s)(?:\s+\w+){0,3}\s+(?:so|such|more|tan|tant[oa]|m[aá]s)\b"
# The comma of "not very, very happy" ends no clause.
_WORD = r"(?P<word>[^\W_]+)(?:['’]\w+|(?:,\s+(?P=word)\b)*)"
_SCOPES = {
    language: re.compile(
        rf"\b(?!{_PRAISE})(?:{denials})(?:[\s_]+(?!(?:{_IDIOMS[language]})\b){_WORD}){{1,4}}",
        re.I,
    )
    for language, denials in _DENIALS.items()
}


def denied_spans(document: Document) -> Iterator[Span]:
    """None in a language that we have no rules for."""
    if scope := _SCOPES.get(document.language):
        for sentence in document.sentences:
            yield from (found.span() for found in scope.finditer(document.text, *sentence))
