"""The text that stands for a link which shows only an icon, an image or a badge."""

import re

_KINDS = (
    ("doi", r"doi\.org/|\bdoi\b"),
    ("arxiv", r"arxiv"),
    ("pdf", r"pdf\b"),
    ("code", r"github\.com|gitlab\.com|\bcode\b"),
    ("video", r"youtu\.?be|vimeo\.com"),
)
_WORK = re.compile(r"/10\.\d{4,5}(?:/|%2[Ff])|arxiv\.org/(?:abs|pdf)/")


def leads_to_work(target: str) -> bool:
    """Whether an address holds a DOI or an arXiv identifier."""
    return bool(_WORK.search(target))


def icon_label(target: str, hint: str = "") -> str:
    """ "[pdf]", "[doi]" or the like. `hint` is whatever else describes the icon: its name or alternative text."""
    described = f"{target} {hint}".lower()
    return "[{}]".format(next((kind for kind, pattern in _KINDS if re.search(pattern, described)), "link"))
