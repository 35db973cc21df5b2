"""Plain functions from text to typed values."""
