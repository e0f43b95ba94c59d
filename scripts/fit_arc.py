"""Rebuild data/model/arc.tsv by ridge regression on the training tales under REDOLENT_DATA."""

from itertools import product

import numpy as np

from redolent.datasets import alm, public_data
from redolent.layers.arc import ARC, REACH, neighbourhoods
from redolent.layers.encoder import load_encoder
from redolent.layers.labels import EMOTIONS

HEADER = """\
# What each emotion score of a sentence at each distance adds to valence and to arousal.
# Made by scripts/fit_arc.py.
# distance\temotion\tvalence\tarousal
"""
RIDGE = 10


def main() -> None:
    tales = alm.tales(public_data(), "train").values()
    readings = (load_encoder().read([example.text for example in tale]) for tale in tales)
    given = np.vstack([neighbourhoods([r.emotions for r in tale]) for tale in readings])
    wanted = np.array([example.affect for tale in tales for example in tale])
    mean = wanted.mean(0)
    squares = given.T @ given + RIDGE * np.eye(given.shape[1])
    # A sentence's scores add up to 1, so the mean can be shared out among the weights.
    weights = np.linalg.solve(squares, given.T @ (wanted - mean)) + mean / (2 * REACH + 1)
    rows = zip(product(range(-REACH, REACH + 1), EMOTIONS), weights, strict=True)
    lines = [f"{distance}\t{name}\t{v:.4f}\t{a:.4f}\n" for (distance, name), (v, a) in rows]
    ARC.write_text(HEADER + "".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
