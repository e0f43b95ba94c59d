"""Training with torch and transformers. Nothing on the annotation path imports this."""
