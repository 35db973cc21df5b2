"""Page ranges in one spelling."""

import re

_DASH = re.compile(r"(?: ?[-‐‑‒–—―−])++ ?")
_LABEL = re.compile(r"(?i)^(?:(?:pp?\.|pp\b|pages?\b) ?(?=\w))++")
_SHORT_RANGE = re.compile(r"\b([A-Za-z]?)(\d{2,9})-(\d{1,8})\b")


def normalize_pages(text: str) -> str:
    """The pages with "-" for every dash, and without "pp."."""
    if (plain := text.replace("--", "-")).replace("-", "", 1).isdigit() or not text:
        return plain
    return _DASH.sub("-", _LABEL.sub("", " ".join(text.split())))


def expand_pages(pages: str) -> str:
    """The pages with each range in full: "201-15" is "201-215"."""

    def expand(match: re.Match[str]) -> str:
        prefix, first, last = match.groups()
        full = first[: -len(last)] + last
        return f"{prefix}{first}-{prefix}{full}" if len(last) < len(first) and full > first else match[0]

    return _SHORT_RANGE.sub(expand, pages)
