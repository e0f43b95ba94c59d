"""The vocabularies that annotations are linked to."""
