"""Words and their dictionary forms."""

import re
import unicodedata
from functools import lru_cache

import simplemma

WORD = re.compile(r"[^\W\d_]+(?:[\u0300-\u036f]+[^\W\d_]*)*(?:['’][^\W\d_]+)?")

_OLD = {"hath": "have", "hast": "have", "doth": "do", "dost": "do", "saith": "say"}
_FUNCTION_WORDS = frozenset(
    """a about above after again against all almost alone along already also although always am
    among an and another any anything art as at away be because before behind being below beside
    besides between both but by can cannot could do down during each either else enough even ever
    every everything few for forth from have he hence her here herself him himself his how however i
    if in indeed into it its itself let many may me might mine more most much must my myself neither
    never no none nor not nothing now o of off often oh on once one only or other ought our
    ourselves out over own perhaps quite rather same shall shalt she should since so some something
    soon still such than that the thee their them themselves then there therefore these they thine
    this those thou though three through thus thy thyself till tis to too toward towards two under
    unless until unto up upon us very we well what when where whereas wherein whether which while
    whilst who whom whose why will wilt with within without would ye yes yet you your yourself
    """.split()
)


_SPANISH_FUNCTION_WORDS = frozenset(
    """a acá ahí ahora al algo alguien algún alguno allá allí ante antes aquel aquello aquí así aun
    aún aunque bajo bien cada casi como cómo con conmigo contigo contra cual cuál cualquier cuando
    cuándo cuanto cuánto cuyo de deber del demasiado desde después donde dónde dos durante e el él
    ella ello en entonces entre ese eso estar este esto fuera haber hacia hasta jamás la le lo luego
    mas más me menos mi mí mientras mío mismo mucho muy nada nadie ni ningún ninguno no nos nosotros
    nuestro nunca o os otro para pero poco poder por porque pues que qué quien quién se según ser si
    sí siempre sin sino sobre solo sólo su suyo tal también tampoco tan tanto te tener ti todavía
    todo tras tu tú tuyo un uno usted vos vosotros vuestro y ya yo""".split()
)


def folded(word: str) -> str:
    return unicodedata.normalize("NFC", word).lower().replace("’", "'").replace("ſ", "s")


@lru_cache(2**18)
def lemma(word: str, language: str = "en") -> str:
    small = folded(word)
    if language == "en":
        small = _OLD.get(small) or small.removesuffix("'s")
    try:
        found = simplemma.lemmatize(small, language).lower()
    except ValueError:  # No dictionary for the language.
        return small
    if language == "en" and found == small and not simplemma.is_known(small, "en"):
        # "loveth" and "knowest", which the dictionary lacks.
        stem = re.sub(r"(?<=\w\w\w)e(?:th|st)$", "", small)
        stems = (stem + "e", stem, stem[:-1]) if stem != small else ()
        return next((each for each in stems if simplemma.is_known(each, "en")), small)
    return found


def lemmas(text: str, language: str = "en") -> list[str]:
    return [lemma(word, language) for word in WORD.findall(text)]


def is_function_word(word: str, language: str = "en") -> bool:
    """For a lemma. It knows only English and Spanish."""
    return word in {"en": _FUNCTION_WORDS, "es": _SPANISH_FUNCTION_WORDS}.get(language, ())
