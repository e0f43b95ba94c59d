"""What curators do: extend the vocabularies, and correct annotations."""
