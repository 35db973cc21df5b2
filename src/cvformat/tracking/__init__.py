"""Keeping a list in step with its source: what was last read, which entry is which, and whose change stays."""
