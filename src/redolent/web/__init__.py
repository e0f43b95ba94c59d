"""The HTTP service: a thin front over the query workers."""
