"""Bibliographic formats. Each module has `read(source, report)`, `write(record, report, ...)` or both."""
