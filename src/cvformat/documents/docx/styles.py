"""The properties of paragraphs and runs, with what they inherit from styles (ECMA-376 part 1, 17.7)."""

import re

from cvformat.documents.docx.package import Element, W

Properties = dict[str, str]  # By element and attribute: "b" for <w:b w:val>, "ind.left" for <w:ind w:left>.

_MAX_INHERITANCE = 20
_NUMBER = re.compile(r"-?\d{1,9}")
_TOGGLES = ("b", "i", "caps", "smallCaps", "vanish")


def properties(element: Element | None) -> Properties:
    """What a <w:pPr>, <w:rPr> or the like sets itself."""
    found: Properties = {}
    for child in () if element is None else element:
        name = str(child.tag).rpartition("}")[2]
        if name == "numPr":
            found |= properties(child)
            continue
        found[name] = "1"
        for key, value in child.attrib.items():
            attribute = str(key).rpartition("}")[2]
            found[name if attribute == "val" else f"{name}.{attribute}"] = str(value)
    if "ind.firstLine" in found:  # The two exclude one another, also across styles.
        found.setdefault("ind.hanging", "0")
    return found


def is_on(found: Properties, name: str) -> bool:
    return found.get(name, "0") not in ("0", "false", "off", "none")


def number(found: Properties, name: str, default: int = 0) -> int:
    match = _NUMBER.match(found.get(name, ""))
    return int(match[0]) if match else default


class Styles:
    def __init__(self, root: Element | None) -> None:
        styles = [] if root is None else root.findall(W + "style")
        self._styles = {style.get(W + "styleId", ""): style for style in styles}
        self._normal = next(
            (
                name
                for name, style in self._styles.items()
                if style.get(W + "type") == "paragraph" and style.get(W + "default") in ("1", "true")
            ),
            "",
        )
        self._defaults = {
            kind: properties(None if root is None else root.find(f"{W}docDefaults/{W}{kind}Default/{W}{kind}"))
            for kind in ("pPr", "rPr")
        }
        self._resolved: dict[tuple[str, str], Properties] = {}

    def paragraph(self, direct: Properties) -> Properties:
        """What a paragraph inherits. "name" is its style's name, which is English in every language."""
        return self._defaults["pPr"] | self._inherited(direct.get("pStyle", self._normal), "pPr")

    def run(self, paragraph: Properties, direct: Properties) -> Properties:
        outer = self._inherited(paragraph.get("pStyle", self._normal), "rPr")
        inner = self._inherited(direct.get("rStyle", ""), "rPr")
        # A character style switches off the italics or bold that the paragraph's style switched on.
        toggled = {name: "0" for name in _TOGGLES if is_on(outer, name) and is_on(inner, name)}
        return self._defaults["rPr"] | outer | inner | toggled | direct

    def _inherited(self, name: str, kind: str) -> Properties:
        if (name, kind) not in self._resolved:
            found: Properties = {}
            parent = name
            for _ in range(_MAX_INHERITANCE):
                if (style := self._styles.get(parent)) is None:
                    break
                own = properties(style)
                found = properties(style.find(W + kind)) | {"name": own.get("name", "").lower()} | found
                parent = own.get("basedOn", "")
            self._resolved[name, kind] = found
        return self._resolved[name, kind]
