"""What the pages show: an index of a store's documents, and the panels over it."""
