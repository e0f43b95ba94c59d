"""Lyrics, plain or LRC: a line is the unit, and '[Chorus]' is not text."""

import re
from collections.abc import Iterator
from itertools import accumulate

from redolent.corpus.document import Metadata
from redolent.corpus.readers.work import Work, one_line
from redolent.corpus.text import decode

_TIME = r"(?:(\d\d?):(?=\d\d:\d\d[.,]))?(\d{1,4}):(\d\d?)(?:[.:,](\d{1,6}))?"
_STAMPS = re.compile(rf"(?:\s*\[{_TIME}\])+")
_WORD_TIME = re.compile(rf"[<\[]{_TIME}[>\]]")
_FIELD = re.compile(r"\[([a-z]+):((?:[^\[\]\n]|\[[^\[\]\n]*\])*)\]", re.IGNORECASE)
_HEADING = re.compile(r"^(?:\s*\[(?:[^\[\]]|\[[^\[\]]*\])*\])+")


def read(name: str, content: bytes, _: str) -> Iterator[Work]:
    text = decode(name, content)
    fields = {key.lower(): one_line(value) for key, value in _FIELD.findall(text)}
    # A positive offset, in milliseconds, makes the words come sooner.
    offset = re.fullmatch(r"[+-]?\d{1,9}", fields.get("offset") or "")
    sooner = int(offset[0]) / 1000 if offset else 0
    lines: list[tuple[float, str, bool]] = []
    reached = 0.0
    for line in text.split("\n"):
        stamps = _STAMPS.match(line)
        words = one_line(_WORD_TIME.sub("", _HEADING.sub("", line)))
        times = [
            max(
                0,
                round(
                    3600 * int(hours or 0)
                    + 60 * int(minutes)
                    + float(f"{seconds}.{part}")
                    - sooner,
                    3,
                ),
            )
            for hours, minutes, seconds, part in re.findall(_TIME, stamps[0] if stamps else "")
        ]
        reached = times[0] if times else reached
        if words:
            lines += [(time, words, bool(times)) for time in times or [reached]]
    lines.sort(key=lambda line: line[0])
    starts = accumulate((len(words) + 1 for _, words, _ in lines), initial=0)
    timed = [(at, time) for at, (time, _, known) in zip(starts, lines, strict=False) if known]
    metadata = Metadata(
        title=fields.get("ti"),
        author=fields.get("au") or fields.get("ar"),
        extra={k: v for k, key in (("artist", "ar"), ("album", "al")) if (v := fields.get(key))},
    )
    yield Work("\n".join(words for _, words, _ in lines), metadata, unit="line", times=timed)
