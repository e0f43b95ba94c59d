"""Markdown, with YAML front matter."""

from collections.abc import Iterator
from typing import Any

import yaml
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from redolent.corpus.metadata import described
from redolent.corpus.readers.html import add_page, parse_markup
from redolent.corpus.readers.work import TextBuilder, Work, one_line
from redolent.corpus.text import decode
from redolent.errors import InputError


def read(name: str, content: bytes, _: str) -> Iterator[Work]:
    # Indented lines are verse here, not code.
    parser = MarkdownIt("commonmark", {"breaks": True}).enable("table").disable("code")
    parser.use(front_matter_plugin).use(footnote_plugin)
    notes: dict[str, Any] = {}
    tokens = [
        token for token in parser.parse(decode(name, content), notes) if token.type != "fence"
    ]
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
    cells = {
        key: "; ".join(v for v in values if isinstance(v, str)) for key, values in lists.items()
    }
    return {key: cell for key, cell in cells.items() if cell}
