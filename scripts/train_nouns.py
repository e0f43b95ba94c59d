"""Rebuild data/model/nouns.onnx for the shipped trunk, from the tagged text under REDOLENT_DATA."""

from redolent import assets
from redolent.datasets import public_data
from redolent.layers.encoder import load_encoder
from redolent.training.nouns import train_nouns

if __name__ == "__main__":
    f1 = train_nouns(public_data(), load_encoder(), assets.MODEL / "nouns.onnx")
    print(f"F1 on held-out tokens: {f1:.3f}")
