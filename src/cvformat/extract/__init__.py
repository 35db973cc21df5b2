"""From a `Document` to a `Record`: its outline, the readings of its entries, and their works."""

from cvformat.extract.pipeline import read_cv
from cvformat.extract.references import parse_reference, read_references, work_from_spans

__all__ = ["parse_reference", "read_cv", "read_references", "work_from_spans"]
