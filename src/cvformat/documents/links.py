"""The text that stands for a link which shows only an icon, an image or a badge."""

import re

_KINDS = (
    ("doi", r"doi\.org/|\bdoi\b"),
    ("arxiv", r"arxiv"),
    ("pdf", r"pdf\b"),
    ("code", r"github\.com|gitlab\.com|\bcode\b"),
    ("video", r"youtu\.?be|vimeo\.com"),
)


def icon_label(target: str, hint: str = "") -> str:
    """ "[pdf]", "[doi]" or the like. `hint` is whatever else describes the icon: its name or alternative text."""
    described = f"{target} {hint}".lower()
    return "[{}]".format(next((kind for kind, pattern in _KINDS if re.search(pattern, described)), "link"))
