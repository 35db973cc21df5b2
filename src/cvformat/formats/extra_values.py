"""A work's extra fields as plain text, whichever format spelled them."""

from cvformat.formats import csl_values
from cvformat.markup import latex
from cvformat.model import Work


def extra_values(work: Work) -> dict[str, str]:
    """The text of each extra field, by its name in lower case: {"selected": "true"}."""
    values: dict[str, str] = {}
    for extra in work.extras:
        name, text = extra.name.lower().removeprefix("custom."), extra.raw
        if extra.format == "bibtex":
            is_address = " " not in text and ("/" in text or name == "preview")  # Its "~" and "--" are not TeX's.
            text = text.replace("\\_", "_") if is_address else latex.decode(text).plain
        elif isinstance(value := csl_values.value_of(extra), str):
            text = value
        values.setdefault(name, text)
    return values
