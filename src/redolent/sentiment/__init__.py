"""Sentiment by lexicon, after Henny-Krahmer (2018)."""
