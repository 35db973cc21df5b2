"""Filling in works from Crossref. This package is the only code that opens a socket."""

from cvformat.online.enrichment import enrich, enrich_all

__all__ = ["enrich", "enrich_all"]
