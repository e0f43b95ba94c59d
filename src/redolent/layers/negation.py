"""Whether a sentence denies the smell that it names. No corpus labels this, so it is by rule."""

import re

from redolent.layers.labels import plain

_DENYING_WORD = re.compile(r"\w+lesse?\b|inodor|un(?:scented|perfumed|smelt)", re.IGNORECASE)
_NOT_A_MODIFIER = (
    "the|his|her|its|their|this|and|but|for|that|than|when|until|as|if|doubt|sooner|wonder|yet"
    "|mistaking|escaping|I|he|she|it|we|they|you|an?|is|was|who|which"
)
_DENIAL_BEFORE = re.compile(
    rf"""(?:
        \b(?:no|without|neither|nor|nobody|none|(?:free|devoid|destitute|void)\s+(?:from|of))
            (?:\s+(?:\w+,\s+){{1,3}}(?:\w+\s+)?n?or | \s+(?:an?|the\s+(?:least|slightest))\b)?
            (?:\s+(?!(?:{_NOT_A_MODIFIER})\b)[\w-]+){{0,3}}
      | (?:\b(?:not|never|cannot)|n't)
            (?:\s+\w+(?=\s+any\b))?
            (?:\s+(?:a|an|any|the|slightest|least|faintest|much|even|ever|once|yet|at|all|be|been
                    |able|to|have|had|give|gave|off|out|emit|perceive|perceived|notice|noticed
                    |detect|detected|catch|trace|of))*
    )\s+$""",
    re.IGNORECASE | re.VERBOSE,
)
_DENIAL_AFTER = re.compile(
    r"\s+(?:(?:(?:of|like)\s+)?(?:nothing|none|neither)|not)\b(?!\s+(?:but|only|else|less|more|un\w+))",
    re.IGNORECASE,
)
# "I never smelt so sweet a rose" affirms a smell; "no smell of smoke so he slept" does not.
_COMPARISON = re.compile(
    r"\s+(?:(?:any|no)thing\s+|half\s+|quite\s+)?(?:so\s+(?!(?:I|s?he|it|we|they|the|far)\b)|such\s+(?!as\b))"
    r"|\s+like\s+(?:the\s+(?:smell|scent|odou?r)|that\s+of|it\b)"
    r"|[^,;.!?]{0,30}\b(?:than|sweeter|worse)\b",
    re.IGNORECASE,
)
# "Does it not smell sweet?" affirms one too.
_RHETORICAL = re.compile(
    r"(?:^|[\"'.!?,;]\s*)(?:do|does|did|doth|can)\s+(?:\w+\s+){1,2}not\s+$", re.IGNORECASE
)
_CONTRAST = re.compile(r"\b(?:but|only|except|save)\s+(?:rather\s+|that\s+)?of\b", re.IGNORECASE)
_DENIED_QUALITY = (
    r"\b(?:not|never|neither|nor|hardly|scarcely|less|far\s+from|anything\s+but|by\s+no\s+means"
    r"|\w+n't)"
)
_DENIAL_ENDING = re.compile(
    rf"{_DENIED_QUALITY}(?:\s+(?:an?|at|all|so|very|too|always|quite|particularly|be|seem))*\s+$",
    re.IGNORECASE,
)
_REACH = 60


def is_negated(text: str, start: int, end: int) -> bool:
    """Whether the smell word at that span of the text is denied."""
    before, after = plain(text[max(0, start - _REACH) : start]), plain(text[end : end + _REACH])
    if _DENYING_WORD.match(text[start:end]):
        return True
    denied = _DENIAL_BEFORE.search(before) or _DENIAL_AFTER.match(after)
    return bool(denied) and not _COMPARISON.match(after) and not _RHETORICAL.search(before)


def is_contrasted(text: str, word_end: int, start: int) -> bool:
    """Whether the part at `start` escapes a denial, as the tar in "not of roses but of tar"."""
    reach = max(word_end, start - _REACH)
    return bool(_CONTRAST.search(text, reach, start + len("of ")))


def with_denial(text: str, start: int) -> int:
    """Where a quality begins if a denial before it is taken in, as in "not at all pleasant"."""
    reach = max(0, start - _REACH)
    denial = _DENIAL_ENDING.search(plain(text[reach:start]))
    return reach + denial.start() if denial else start


def has_denial(quality: str) -> bool:
    return bool(re.search(rf"{_DENIED_QUALITY}\b", plain(quality), re.IGNORECASE))
