"""How a message names a work."""

from textwrap import shorten

from cvformat.model import Location, Work


def mention(work: Work, width: int = 70) -> str:
    """A work in a few words, for a message."""
    title = shorten(work.title.plain[: 2 * width], width, placeholder="…")
    if title == "…":  # One long word, as a Chinese title is.
        title = work.title.plain[: width - 1] + "…"
    name = f'"{title}"' if title else "a work without a title"
    return f"{name} ({work.year})" if work.year else name


def place(work: Work) -> Location:
    return work.origins[0].at if work.origins else Location()
