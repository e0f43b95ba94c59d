"""Documents to annotations: one module a layer, none of which knows RDF."""
