"""Dates as catalogues write them, read as a first and a last year."""

import re

_ERA = r"(?P<bc>\s*b\.?\s?c\.?(?:e\.?)?)?(?:\s*(?:a\.?d\.?|c\.?e\.?))?"
_ABOUT = r"(?:(?:c|ca|circa|about)\.?\s*)?"
_YEARS = re.compile(
    rf"{_ABOUT}(?P<first>\d{{1,4}})(?:[.,]0+)?(?:\s*(?:[-–—/]|to)\s*(?P<last>\d{{2,4}}))?{_ERA}\??"
)
_GROUPED = re.compile(r"([12])[,. \xa0\u202f'](\d{3})(?:[.,]0+)?")
_DAY = re.compile(
    r"(\d{4})[-/.]\d\d?[-/.]\d\d?(?:[t ][\d:.z+-]+)?"
    r"|(?:\d\d?[-/.]\d\d?[-/.]|(?:\d\d? )?[a-z]{3,9}\.? (?:\d\d?, )?)(\d{4})"
)
_MONTH = re.compile(r"[\d ]*(?:\d|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)")
_YEAR_AND_MONTH = re.compile(r"(\d\d(\d\d))-(0[1-9]|1[0-2])")
_EARLY_YEAR = re.compile(rf"{_ABOUT}(?:a\.?d\.? ?([1-9]\d{{0,2}})|([1-9]\d?) ?(?:a\.?d|c\.?e)\.?)")
_DECADE = re.compile(rf"{_ABOUT}(\d{{3}}0)'?s")
_CENTURY = re.compile(rf"{_ABOUT}(?P<number>\d\d?)(?:st|nd|rd|th)[ -]c(?:entury|\.){_ERA}")


def year_range(written: str) -> tuple[int, int] | None:
    """The years that a date spans, or None if it is unclear. Years BC are negative."""
    date = " ".join(written.lower().strip("[]() ").split())
    if grouped := _GROUPED.fullmatch(date):
        date = grouped[1] + grouped[2]
    if (day := _DAY.fullmatch(date)) and _MONTH.match(date):
        return (int(day[1] or day[2]),) * 2
    if (month := _YEAR_AND_MONTH.fullmatch(date)) and month[3] <= month[2]:
        return _span(month[1], month[1], None)
    if early := _EARLY_YEAR.fullmatch(date):
        return (int(early[1] or early[2]),) * 2
    if decade := _DECADE.fullmatch(date):
        # "1800s" may be a decade or a century.
        return None if decade[1].endswith("00") else (int(decade[1]), int(decade[1]) + 9)
    if century := _CENTURY.fullmatch(date):
        last = int(century["number"]) * 100
        return (-last, 99 - last) if century["bc"] else (last - 99, last)
    years = _YEARS.fullmatch(date)
    return _span(years["first"], years["last"] or years["first"], years["bc"]) if years else None


def _span(first: str, last: str, bc: str | None) -> tuple[int, int] | None:
    if bc:
        start, end = -int(first), -int(last)
    elif len(first) < 3 or (len(last) == 2 and int(last) <= 12):
        return None  # "84" may lack its century, and "1805-09" may name a month.
    else:
        start, end = int(first), int(first[: len(first) - len(last)] + last)
    return (start, end) if start <= end <= 2200 and start and end else None
