"""The SPARQL editor: YASGUI over a plain form, which stays if that cannot load."""

from starlette.responses import Response

from redolent.query.canned import canned_query, query_files
from redolent.settings import Settings
from redolent.web.site import POLICY, Given, page

_HOME = "https://cdn.jsdelivr.net/npm/@zazuko/yasgui@4.6.2/build/"
_HASHES = {
    "js": "sha384-PHnh6NwOkxapuqrOSGWoU3gL5yzpM3UyH8b61pBZa2CGVBIx3zaMRua0OjVzxTE5",
    "css": "sha384-XrXS+j7Q5QPO5/8oDm3teEl9OpxieOPoG+28Qw1GpFjZcEGvZw++uYGBsSy/E3df",
}


def editor(root: str, settings: Settings, given: Given) -> Response:
    text = canned_query(given.get("example") or "smell-sentences", settings.queries).text
    home, outside = (f"{root}static/", "") if settings.yasgui else (_HOME, _HOME)
    # YASGUI sets styles on its elements.
    policy = POLICY.replace("style-src 'self'", f"style-src 'self' 'unsafe-inline' {outside}")
    answer = page(
        root,
        "editor",
        query=text,
        examples=query_files(settings.queries),
        given=given,
        home=home,
        hashes={} if settings.yasgui else _HASHES,
    )
    policy += f"; script-src 'self' {outside}; connect-src 'self'"
    answer.headers["Content-Security-Policy"] = policy
    return answer
