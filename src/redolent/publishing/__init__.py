"""Copying the graph to an outside store."""
