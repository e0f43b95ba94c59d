"""TV-Anytime: a document for each programme, whose text is its longest synopsis."""

import re
from collections.abc import Iterator
from typing import Any

from redolent.corpus.document import Metadata
from redolent.corpus.readers.work import Work, one_line
from redolent.moods.markers import built_in

_ATMOSPHERE = re.compile(r"AtmosphereCS:\d+:([\d.]+)")


def programmes(root: Any) -> Iterator[Work]:
    groups = {g.get("groupId", "").lower(): _title(g) for g in root.iter("GroupInformation")}
    terms = {m.iri.rpartition(":")[2]: m.label for m in built_in() if m.kind == "atmosphere"}
    # Listings repeat a programme for each showing, not always with its synopsis.
    fullest: dict[str, Any] = {}
    for number, programme in enumerate(root.iter("ProgramInformation"), 1):
        part = one_line(programme.get("programId")) or str(number)
        fullest[part] = max(fullest.get(part, programme), programme, key=_told)
    for part, programme in fullest.items():
        crid = one_line(programme.get("programId"))
        synopses = programme.findall("BasicDescription/Synopsis")
        synopsis = max(synopses, key=lambda s: (_is_english(s), len(s.text or "")), default=None)
        parent: Any = next(iter(programme.xpath("EpisodeOf") or programme.xpath("MemberOf")), {})
        genres = programme.findall("BasicDescription/Genre")
        codes = [found[1] for g in genres if (found := _ATMOSPHERE.search(g.get("href", "")))]
        content = (g.findtext("Name") for g in genres if "ContentCS" in g.get("href", ""))
        extra = {
            "series": groups.get(parent.get("crid", "").lower()) or parent.get("crid"),
            "episode": parent.get("index"),
            "atmosphere": "; ".join(terms.get(code, code) for code in codes),
        }
        metadata = Metadata(
            id=crid,
            title=_title(programme),
            language=None if synopsis is None else _language(synopsis),
            genre=one_line(next(content, None)),
            extra={name: value for name, value in extra.items() if value},
        )
        text = "" if synopsis is None else one_line("".join(synopsis.itertext())) or ""
        yield Work(text, metadata, part)


def _told(programme: Any) -> int:
    return sum(len(each.text or "") for each in programme.findall("BasicDescription/Synopsis"))


def _title(described: Any) -> str | None:
    titles = described.xpath("BasicDescription/Title[not(@type) or @type='main']")
    titles += described.xpath("BasicDescription/Title[@type='episodeTitle']")
    titles = list(filter(_is_english, titles)) or titles
    first = titles[:1] + [title for title in titles[1:] if title.get("type") == "episodeTitle"]
    first = first or described.findall("BasicDescription/Title")[:1]
    return one_line(": ".join(title.text or "" for title in first))


def _language(element: Any) -> str | None:
    return one_line(element.xpath("string(ancestor-or-self::*[@xml:lang][1]/@xml:lang)"))


def _is_english(element: Any) -> bool:
    return (_language(element) or "en").lower().startswith("en")
