"""Files to documents: text, metadata and sentences."""
