"""Which variable of CSL holds which field of a work."""

TEXTS = {"title": "title", "container-title": "venue", "abstract": "abstract", "note": "note"}
CONTRIBUTORS = {"author": "authors", "editor": "editors", "translator": "translators"}
DATES = {"issued": "issued", "accessed": "accessed"}
STRINGS = {
    "container-title-short": "venue_short",
    "collection-title": "series",
    "event-title": "event",
    "event-place": "event_place",
    "publisher": "publisher",
    "publisher-place": "place",
    "volume": "volume",
    "issue": "issue",
    "page": "pages",
    "number": "number",
    "edition": "edition",
    "genre": "genre",
    "DOI": "doi",
    "PMID": "pmid",
    "PMCID": "pmcid",
    "ISBN": "isbn",
    "ISSN": "issn",
    "URL": "url",
    "language": "language",
    "status": "status",
}
# In `custom`, under their own names and in the shapes of the native format.
CUSTOM = ("arxiv", "author_count", "awards", "acceptance_rate", "citations", "links", "legend", "section", "review")
CUSTOM_PREFIX = "custom."  # Of an extra field that another program keeps in `custom`.
OWN_CUSTOM_KEYS = frozenset({*CUSTOM, *CONTRIBUTORS, "truncated", "cut_at", "acronym_only", "exact", "extras"})
