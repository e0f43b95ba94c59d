"""Rebuild data/model/values.npz, as is needed after a change to the cues or examples."""

import numpy as np

from redolent.datasets import public_data
from redolent.layers.values import WEIGHTS
from redolent.training.values import development_sentences, fit_values, vectors_of

if __name__ == "__main__":
    texts = development_sentences(public_data())
    np.savez_compressed(WEIGHTS, **fit_values(texts, vectors_of(texts)))
