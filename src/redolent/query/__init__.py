"""Canned queries, and the guarded workers that run all SPARQL."""
