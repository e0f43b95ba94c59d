"""The pages. They are drawn on the server, and but for the SPARQL editor's they run no script."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode

import jinja2
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from redolent.errors import RedolentError
from redolent.graph.terms import shortened
from redolent.web.negotiation import utf8

STATIC = Path(__file__).parent / "static"
POLICY = (
    "default-src 'none'; style-src 'self'; img-src 'self' data:; form-action 'self';"
    " base-uri 'none'; frame-ancestors 'none'"
)
_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__name__), autoescape=True, trim_blocks=True, lstrip_blocks=True
)
_TEMPLATES.filters |= {"number": "{:,}".format, "percent": "{:.0%}".format, "short": shortened}

Given = Mapping[str, str]


def page(root: str, template: str, /, **context: Any) -> HTMLResponse:
    def url(to: str, *given: Given, **more: object) -> str:
        parameters = {name: value for each in (*given, more) for name, value in each.items()}
        query = urlencode({n: v for n, v in parameters.items() if v not in (None, "")})
        return root + to + f"?{query}" * bool(query)

    content = _TEMPLATES.get_template(f"{template}.html").render(url=url, **context)
    headers = {
        "Content-Security-Policy": POLICY,
        "Vary": "Accept",
        "X-Content-Type-Options": "nosniff",
    }
    return HTMLResponse(content, headers=headers)


def handler(
    root_of: Callable[[Request], str], view: Callable[[str, Given], Response]
) -> Callable[[Request], Awaitable[Response]]:
    """Runs a view in a thread, with the address's or the form's fields. A refusal is a page too."""

    async def handle(request: Request) -> Response:
        try:
            return await asyncio.to_thread(view, root_of(request), await fields(request))
        except RedolentError as error:
            return refusal(root_of(request), error)

    return handle


async def fields(request: Request) -> dict[str, str]:
    if request.method == "POST":
        return dict(parse_qsl(utf8(await request.body())))
    return {name: value for name, value in request.query_params.items() if name != "token"}


def refusal(root: str, error: RedolentError) -> Response:
    status = getattr(error, "status", 400)
    answer = page(root, "message", title="That did not work", lines=[str(error)])
    answer.status_code = 403 if status == 401 else status
    return answer
