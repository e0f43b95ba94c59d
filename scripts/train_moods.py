"""Rebuild data/model/moods.npz, as is needed after a change to ontology/moods.ttl."""

import numpy as np

from redolent.datasets import public_data
from redolent.moods.by_encoder import PROSE
from redolent.training.moods import fit_moods

if __name__ == "__main__":
    np.savez_compressed(PROSE, **fit_moods(public_data()))
