"""CSL-JSON. What CSL has no variable for is in `custom`, so that nothing of a work is lost."""

from cvformat.formats.csl_json.reader import read
from cvformat.formats.csl_json.writer import to_item, write

__all__ = ["read", "to_item", "write"]
