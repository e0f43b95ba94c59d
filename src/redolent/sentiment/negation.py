"""Whether a word is under a negation: one comes at most four words before it, in its clause."""

import re

_DENIALS = {
    "en": r"not|no|never|neither|nor|without|hardly|scarcely|nothing|nobody|cannot|\w+n['’]t",
    "es": r"no|ni|nunca|jam[aá]s|sin|tampoco|nada|nadie|ning[uú]n[ao]?",
}
_IDIOMS = {
    "en": "only|just|merely|doubt|less|sooner|help|but|so|such|more|yet|and|except|than|because",
    "es": "s[oó]lo|solamente|embargo|duda|obstante|menos|sino|pero|m[aá]s|tan|y|porque|cesar",
}
_SCOPES = {
    language: re.compile(
        rf"\b(?:{denials})(?:[\s_]+(?!(?:{_IDIOMS[language]})\b)[^\W_]+(?:['’]\w+)?){{1,4}}", re.I
    )
    for language, denials in _DENIALS.items()
}


def denied_spans(text: str, language: str) -> list[tuple[int, int]]:
    """None in a language that we have no rules for."""
    return (
        [found.span() for found in _SCOPES[language].finditer(text)] if language in _SCOPES else []
    )
