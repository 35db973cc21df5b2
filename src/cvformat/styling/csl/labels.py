"""The `citation-label` variable: "Okaf19" for one author, "OkLi19" for two."""

import re

from cvformat.styling.csl.item import NAME_VARIABLES, Item
from cvformat.styling.csl.marked import unmarked

_LETTERS_PER_NAME = ((4,), (2, 2), (2, 1, 1), (1, 1, 1, 1))


def citation_label(item: Item) -> str:
    if "citation-label" in item.strings:
        return item.strings["citation-label"]
    creators = next((item.names[variable] for variable in NAME_VARIABLES if item.names.get(variable)), [])
    words = [name.family or name.literal for name in creators[:4]] or [item.strings.get("title", "")]
    letters = (re.sub(r"(?i)^(?:an?|the) |\W", "", unmarked(word)) for word in words)
    label = "".join(
        word[:count].capitalize() for word, count in zip(letters, _LETTERS_PER_NAME[len(words) - 1], strict=True)
    )
    issued = item.dates.get("issued")
    return f"{label}{issued.start.year % 100 if issued else 0:02}"
