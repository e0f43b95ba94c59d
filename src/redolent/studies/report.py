"""A report as one HTML file. All text is escaped, and nothing is loaded from elsewhere."""

import io
import warnings
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from html import escape
from typing import Any

import matplotlib
from matplotlib.figure import Figure

INK, ACCENT, FAINT = "#2b2622", "#8a3b2b", "#cfc4b2"
_STYLE = f"""
body {{ font: 17px/1.5 Georgia, serif; color: {INK}; background: #fbf8f3; margin: 0 auto;
  max-width: 62rem; padding: 1.5rem }}
h1, h2 {{ font-weight: normal }} img {{ max-width: 100% }} .wide {{ overflow-x: auto }}
table {{ border-collapse: collapse; margin: .8rem 0; font-size: 15px }}
td, th {{ border-top: 1px solid {FAINT}; padding: .25rem 1rem .25rem 0; text-align: left;
  vertical-align: top }}
summary {{ cursor: pointer; padding: .25rem 0 }} details {{ border-top: 1px solid {FAINT} }}
.note {{ border-left: 3px solid {ACCENT}; padding-left: .8rem }}
"""
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_DRAWING: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "redolent",
    "text.parse_math": False,
    "font.size": 9,
    "font.family": "serif",
    "axes.spines.top": False,
    "axes.spines.right": False,
}


@contextmanager
def drawing(width: float, height: float) -> Iterator[tuple[Figure, Callable[[bool], str]]]:
    """A figure, in inches, and what gives its address as an image, cropped or not.

    The browser sets the text, so a glyph that we lack is no fault.
    """

    def address(is_cropped: bool) -> str:
        file, crop = io.BytesIO(), "tight" if is_cropped else None
        figure.savefig(
            file, format="svg", transparent=True, bbox_inches=crop, metadata={"Date": None}
        )
        return "data:image/svg+xml;base64," + b64encode(file.getvalue()).decode()

    with matplotlib.rc_context(_DRAWING), warnings.catch_warnings(action="ignore"):
        figure = Figure((width, height))
        yield figure, address


class Report:
    def __init__(self, title: str, notes: Iterable[str] = ()) -> None:
        self._parts = [
            f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>'
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
            f'<meta name="viewport" content="width=device-width"><style>{_STYLE}</style>'
            f"<main><h1>{escape(title)}</h1>",
            *(f'<p class="note">{escape(note)}</p>' for note in notes),
        ]

    def heading(self, text: str) -> None:
        self._parts.append(f"<h2>{escape(text)}</h2>")

    def paragraph(self, text: str) -> None:
        self._parts.append(f"<p>{escape(text)}</p>")

    def table(self, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        head = "".join(f"<th>{escape(column)}</th>" for column in columns)
        body = "".join(f"<tr>{''.join(map(_cell, row))}</tr>\n" for row in rows)
        if body:
            self._parts.append(f'<div class="wide"><table><tr>{head}</tr>{body}</table></div>')

    @contextmanager
    def folded(self, summary: str) -> Iterator[None]:
        self._parts.append(f"<details><summary>{escape(summary)}</summary>")
        yield
        self._parts.append("</details>")

    @contextmanager
    def figure(self, description: str, width: float, height: float) -> Iterator[Figure]:
        with drawing(width, height) as (figure, drawn):
            yield figure
            address = drawn(True)
        self._parts.append(f'<p><img alt="{escape(description)}" src="{address}"></p>')

    def html(self) -> str:
        return "\n".join([*self._parts, "</main></html>\n"])


def _cell(value: object) -> str:
    if isinstance(value, bool):
        value = "yes" if value else "no"
    elif isinstance(value, float):
        value = f"{value:.2f}" if abs(value) >= 0.01 or not value else f"{value:.1g}"
    elif isinstance(value, int):
        value = f"{value:,}"
    return f"<td>{escape('–' if value is None else str(value))}</td>"
