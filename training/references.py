"""The public labelled references, brought to the reader's fields and to one way of drawing their edges."""

import json
import re
from pathlib import Path
from random import Random

from cvformat.extract.fields.reading import Field
from cvformat.model import Style, Text
from training.example import Example

_UNRELIABLE = ("anystyle-ugly", "anystyle-bad")
_FIELDS = {"container": "venue", "location": "place", "contributor": "note", "edition": "note"}
_NO_FIELD = ("identifier", "url", "marker", "none")
_PAIRS = dict(zip("([“«‘\"'", ")]”»’\"'", strict=True))
_EDITOR = (
    r"(?:[EeÉé]ds?\b\.?|[Ee]ditors?|[Ee]dited|[Hh]rsg\.?|[Hh]gg?\b\.?|dirs?\b\.?|[Cc]oords?\.?|[Oo]rgs?\.|a cura di)"
)
_CUES = {
    "venue": (r"(?:[Ii]n|[Ee]n|[Dd]ans)\b[: ]+(?![Vv]i(?:tro|vo))", ""),
    "editor": (
        rf"(?:(?:[Ii]n|[Ee]n|[Dd]ans)\b[: ]+)?(?:\(?{_EDITOR}[ :]*(?:by |von |v\. |par )?)?",
        rf"[ ,]*[(\[]?\b{_EDITOR}[)\]]?",
    ),
    "pages": (r"(?i:pp?|pages?|pgs?|S|p[aá]gs?)\b[. :]*", ""),
}
_LOCATOR = re.compile(
    r"(?P<cue>(?i:no|nos|nr|n|num|núm|number|issue|heft|h|fasc)\b[.°º]*|[nN][°º])?\s*(?P<value>[A-Z]?\d+[A-Za-z]?(?:[-–/]\d+)?|\b[IVXLC]+\b)"
)


def read_references(folder: Path) -> list[Example]:
    common = json.loads((folder / "labels.json").read_text("utf-8"))
    rows = [json.loads(line) for line in (folder / "train.jsonl").read_text("utf-8").split("\n") if line]
    examples = []
    for row in rows:
        text = " ".join(part for _, part in row["segments"])
        if row["source"] in _UNRELIABLE or "<italic>" in text.lower():
            continue
        has_title = any(common.get(label) == "title" for label, _, _ in row["spans"])
        fields: list[Field] = []
        for label, start, end in row["spans"]:
            name = _FIELDS.get(common.get(label, "none"), common.get(label, "none"))
            if label == "title:m" and not has_title:
                name, has_title = "title", True
            if name in _NO_FIELD:
                continue
            field = _trimmed(text, Field(name, start, end))
            loose = row["source"].startswith("anystyle") and (name == "volume" or ";" in text[field.start : field.end])
            fields += _locator(text, field) if loose and name in ("volume", "date") else [field]
        examples.append(Example(Text(text), _consistent(text, [field for field in fields if field.start < field.end])))
    return examples


def _consistent(text: str, fields: list[Field]) -> tuple[Field, ...]:
    """The fields with two slips of the labels put right: "12:345" is a page, and a title after the editors a book's."""
    names = [field.name for field in fields]
    for index, field in enumerate(fields):
        if field.name == "issue" and "pages" not in names and text[: field.start].rstrip().endswith(":"):
            fields[index] = field._replace(name="pages")
        elif (
            field.name == "title" and "title" in names[:index] and "venue" not in names and names[index - 1] == "editor"
        ):
            fields[index] = field._replace(name="venue")
    return tuple(fields)


def _trimmed(text: str, field: Field) -> Field:
    """The field without the punctuation and cue words that AnyStyle's labels include."""
    name, start, end, _ = field
    for _ in range(2):
        while start < end:
            value = text[start:end]
            if value[0] in " ,.;:–—" or (value[0] in _PAIRS and _PAIRS[value[0]] not in value[1:]):
                start += 1
            elif value[-1] in " ,;:." or (value[-1] in ")]" and "(["[value[-1] == "]"] not in value):
                end -= 1
            elif (len(value) > 1 and _PAIRS.get(value[0]) == value[-1] and value[-1] not in value[1:-1]) or (
                name == "title" and value[0] in "“\"‘'„" and value[-1] in "”\"’'“"
            ):
                start, end = start + 1, end - 1
            else:
                break
        before, after = _CUES.get(name, ("", ""))
        if before and (match := re.match(before, text[start:end])):
            start += match.end()
        if after and (match := re.search(f"{after}$", text[start:end])):
            end = start + match.start()
    return Field(name, start, end)


def _locator(text: str, field: Field) -> list[Field]:
    """The parts of "Vol. 10, No. 1" or "2019;14(3):153-60", which AnyStyle labels as one."""
    fields, start = [], field.start
    if date := re.compile(r"(?:19|20)\d\d[^;]{0,10}(?=;)").match(text, start, field.end):
        fields.append(Field("date", *date.span()))
        start = date.end()
    elif field.name == "date":
        return [field]
    names = ["volume", "issue"]
    for match in _LOCATOR.finditer(text, start, field.end):
        if text[: match.start("value")].rstrip().endswith(":") and len(names) < 2 and re.search("[-–]", match[0]):
            name = "pages"
        elif match["cue"] or not names:
            name, names = "issue" if names else "pages", []
        else:
            name = names.pop(0)
        fields.append(Field(name, *match.span("value")))
    return fields


def with_styles(example: Example, random: Random) -> Example:
    """The reference as a word processor would have kept it: the journal or the book in italics."""
    names = {field.name for field in example.fields}
    looks = {"venue" if "venue" in names else "title": Style.ITALIC}
    if "venue" in names and random.random() < 0.25:
        looks = {"title": random.choice((Style.BOLD, Style.ITALIC)), "venue": random.choice((Style.ITALIC, Style.NONE))}
    if random.random() < 0.25:
        looks["volume"] = random.choice((Style.BOLD, Style.ITALIC))
    parts, position = [], 0
    for name, start, end, _ in sorted(example.fields, key=lambda field: field.start):
        if name == "author" and random.random() < 0.6:
            end = start + len(re.split(r"(?<=.{7}),| and ", example.text.plain[start:end])[0])
            looks["author"] = Style.BOLD
        if name in looks and start >= position:
            parts += [example.text[position:start], example.text[start:end].styled(looks[name])]
            position = end
    return Example(Text.join([*parts, example.text[position:]]), example.fields)
