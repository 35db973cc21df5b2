"""Crossref and the user's language model. This package is the only code that sends anything over a network."""

from cvformat.online.enrichment import enrich, enrich_all

__all__ = ["enrich", "enrich_all"]
