"""Moved to `sheets`."""

from cvformat.formats.sheets.writer import COLUMNS, MAX_CELL, to_csv

__all__ = ["COLUMNS", "MAX_CELL", "to_csv"]
