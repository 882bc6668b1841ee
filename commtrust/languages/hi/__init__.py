"""Hindi, in Devanagari."""
