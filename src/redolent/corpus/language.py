"""Language tags: checking those that users give, and detecting one where they give none."""

import re

import pycld2

from redolent.errors import InputError

_TAG = re.compile(r"[a-z]{2,3}(?:-[a-z]{4})?(?:-(?:[a-z]{2}|\d{3}))?")
_ALIASES = {name.lower(): code for name, code in pycld2.LANGUAGES if len(code) == 2} | {
    "eng": "en",
    "spa": "es",
    "ger": "de",
    "deu": "de",
    "fre": "fr",
    "fra": "fr",
    "ita": "it",
    "dut": "nl",
    "nld": "nl",
}
_SAMPLE = 20_000
_LONG_ENOUGH = 500


def language_code(given: str) -> str:
    """'en' for 'en', 'EN', 'en-GB', 'eng' or 'English', so that one filter finds them all."""
    tag = given.strip().lower().replace("_", "-")
    tag = _ALIASES.get(tag, tag)
    if not _TAG.fullmatch(tag):
        raise InputError(f"'{given}' is not a language; give a code such as en or de")
    return tag.partition("-")[0]


def detect_language(text: str) -> str:
    """The text's language: 'und' if it is unknown, and English if there is too little to tell."""
    # From the middle, since front matter is often in another language than the work.
    start = max(0, (len(text) - _SAMPLE) // 2)
    words = " ".join(re.findall(r"[^\W\d_]+", text[start : start + _SAMPLE]))
    reliable, _, ((_, code, _, _), *_) = pycld2.detect(words, isPlainText=True)
    if code in ("un", "en", "sco") or (not reliable and len(words) < _LONG_ENOUGH):
        return "en"
    # A dialect such as Low German is no known language, and certainly not English.
    return str(code).partition("-")[0] if reliable else "und"
