"""A store as files: RDF, tables, and a folder for a repository."""
