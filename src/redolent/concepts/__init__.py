"""Wikipedia and Wikidata concepts: our offline index, and linking words to it."""
