"""The store on disk: records, immutable generations of the graph, and the one writer."""
