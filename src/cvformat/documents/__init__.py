"""Readers from a file to a `Document`. Each module has `read(source, report)`."""
