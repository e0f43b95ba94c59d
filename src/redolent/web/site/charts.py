"""The pages' one chart."""

from collections.abc import Sequence

from redolent.layers.labels import EMOTIONS
from redolent.studies.report import drawing
from redolent.tracker.index import Row

# A mark and a dash for each too, so that colour is never the only sign.
_STYLES = dict(
    zip(
        EMOTIONS,
        [
            ("#a8322d", "o-"),
            ("#5b6b1f", "v:"),
            ("#5a3e8c", "s--"),
            ("#9a6400", "D-"),
            ("#23608f", "^-."),
            ("#1d6f66", "P:"),
        ],
        strict=False,
    )
)


def timeline(rows: Sequence[Row]) -> str:
    """An image's address."""
    shares = {(row["emotion"], row["section"]): row["share"] for row in rows}
    sections = sorted({row["section"] for row in rows})
    with drawing(6.4, 3) as (figure, address):
        axes = figure.add_axes((0.08, 0.15, 0.9, 0.74))
        for emotion, (colour, style) in _STYLES.items():
            percents = [100 * shares.get((emotion, section), 0) for section in sections]
            axes.plot(sections, percents, style, color=colour, label=emotion, ms=4, lw=1.3)
        axes.set(xticks=range(1, 11), xlabel="section", ylabel="% of sentences", ylim=(0, None))
        figure.legend(loc="upper center", ncols=6, frameon=False, columnspacing=1)
        return address(False)
