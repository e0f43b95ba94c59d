"""Scoring a model on the public data. Needs no torch."""
