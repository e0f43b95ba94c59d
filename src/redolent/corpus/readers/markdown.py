"""Markdown, with YAML front matter."""

import re
from collections.abc import Iterator
from typing import Any

import yaml
from lxml.html.defs import tags
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from redolent.corpus.metadata import described
from redolent.corpus.readers.html import add_page, parse_markup
from redolent.corpus.readers.work import TextBuilder, Work, one_line
from redolent.corpus.text import decode
from redolent.errors import InputError

_TAG = re.compile(r"<(?=/?([a-zA-Z][\w-]*))")
_REAL_TAGS = tags - {"title", "textarea", "head", "object", "select"}
_DIALOGUE = re.compile(r"[¿¡]|.*\s[-–—] ?[a-záéíóú]")


def read(name: str, content: bytes, _: str) -> Iterator[Work]:
    # Indented lines are verse here, not code.
    parser = MarkdownIt("commonmark", {"breaks": True}).enable("table").disable("code")
    parser.use(front_matter_plugin).use(footnote_plugin)
    notes: dict[str, Any] = {}
    tokens = [
        token for token in parser.parse(decode(name, content), notes) if token.type != "fence"
    ]
    _keep_prose(tokens)
    builder = TextBuilder()
    add_page(
        parse_markup(name, f"<body>{parser.renderer.render(tokens, parser.options, notes)}"),
        builder,
    )
    fields = (
        _front_matter(name, tokens[0].content)
        if tokens and tokens[0].type == "front_matter"
        else {}
    )
    work = builder.work(described(fields))
    titles = [heading for heading in work.headings if heading.rank == -1]
    if "title" not in fields and len(titles) == 1:
        work = builder.work(
            described(fields | {"title": one_line(work.text[slice(*titles[0][:2])]) or ""})
        )
    yield work


def _keep_prose(tokens: list[Token]) -> None:
    """Undo what Markdown makes of <a restored word>, a year's full stop and a dialogue dash."""
    for number, token in enumerate(tokens):
        for each in (token, *(token.children or ())):
            if each.type in ("html_inline", "html_block"):
                each.content = _TAG.sub(
                    lambda tag: "<" if tag[1].lower() in _REAL_TAGS else "&lt;", each.content
                )
        item = tokens[max(number - 2, 0)]
        is_prose = len(item.info) > 2 or (item.markup == "-" and _DIALOGUE.match(token.content))
        if token.children and item.type == "list_item_open" and is_prose:
            token.children.insert(0, Token("text", "", 0, content=f"{item.info}{item.markup} "))


def _front_matter(name: str, text: str) -> dict[str, str]:
    try:
        fields = yaml.load(text, yaml.BaseLoader) or {}
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{name}: its front matter is not YAML: {error}") from error
    if not isinstance(fields, dict):
        raise InputError(
            f"{name}: what stands between its opening '---' lines is not 'name: value'"
        )
    lists = {
        key.lower(): value if isinstance(value, list) else [value] for key, value in fields.items()
    }
    named = {
        key: [v.get("name") if isinstance(v, dict) else v for v in values]
        for key, values in lists.items()
    }
    cells = {
        key: "; ".join(v for v in values if isinstance(v, str)) for key, values in named.items()
    }
    return {key: cell for key, cell in cells.items() if cell}
