"""The content that some site generators keep in front matter: Hugo Blox's text blocks and Quarto's inline listings."""

import re
import textwrap

_KEY = re.compile(r"( *(?:- +)?)([\w-]+): *(.*)")
_SOURCES = ("journal", "venue", "booktitle", "conference", "publication")
_FIELDS = ("author", "authors", *_SOURCES, "year", "date", "doi", "path", "url")


def content_of(front_matter: str) -> str:
    """Markdown with as many lines as the front matter has, each piece on the line where its source is."""
    lines = front_matter.split("\n")
    shown, index, title = [""] * len(lines), 0, None
    while index < len(lines):
        key, end = _KEY.fullmatch(lines[index]), index + 1
        if key and key[2] == "text" and key[3].startswith("|"):
            end = _end(lines, index, len(key[1]) + 1)
            shown[index + 1 : end] = textwrap.dedent("\n".join(["", *lines[index + 1 : end]])).split("\n")[1:]
            if title and title[1] == key[1] and _bare(title[3]):
                shown[index] = f"## {_bare(title[3])}"
        elif key and key[2] == "title" and "-" in key[1]:
            end = _end(lines, index, len(key[1]))
            shown[index] = _listed(lines[index:end])
        title = key if key and key[2] == "title" else title
        index = end
    return "\n".join(shown)


def _end(lines: list[str], start: int, indent: int) -> int:
    """The index of the next line that is indented less."""
    return next((index for index in range(start + 1, len(lines)) if lines[index][:indent].strip()), len(lines))


def _listed(lines: list[str]) -> str:
    """An item as a reference, if it says where it appeared."""
    values = {key[2]: _bare(key[3]) for line in reversed(lines) if (key := _KEY.fullmatch(line))}
    if not values["title"] or not any(map(values.get, _SOURCES)):
        return ""
    values["date"] = "" if values.get("year") else values.get("date", "")[:10].partition("-")[0]
    fields = (f"*{values[name]}*" if name in _SOURCES else values[name] for name in _FIELDS if values.get(name))
    return f"- “{values['title']}”. " + ". ".join(fields)


def _bare(value: str) -> str:
    return value.strip().strip("[]\"'").replace('", "', ", ")
