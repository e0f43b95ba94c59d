"""Rebuild data/model/senses.onnx, from WordNet and the prose under REDOLENT_DATA."""

from redolent import assets
from redolent.cli.console import progress
from redolent.datasets import public_data
from redolent.training.senses import train_senses

if __name__ == "__main__":
    with progress() as report:
        auc = train_senses(public_data(), assets.MODEL / "senses.onnx", report)
    print(f"Same sense or not, on held-out words: AUC {auc:.3f}")
