"""The MathML that publishers leave in titles, as text with the tags `sub` and `sup`."""

import re
from dataclasses import dataclass

_TAG = re.compile(r"<(/?)mml:(\w++)([^<>]*+)>")
_SCRIPTS = {  # What the second and third children of an element are.
    "msub": {1: "sub"},
    "msup": {1: "sup"},
    "msubsup": {1: "sub", 2: "sup"},
    "mmultiscripts": {1: "sub", 2: "sup", 4: "sub", 5: "sup"},
}
# Crossref's titles have lost the spaces around their formulas.
_JOINED_WORD = re.compile(r"(?<=[a-z]{2})(?=<mml:math\b)|(?<=</mml:math>)(?=[A-Za-z][a-z]{2}|[a-z]{2})")


@dataclass(slots=True)
class _Element:
    name: str
    closer: str = ""
    children: int = 0


def flatten(markup: str) -> str:
    if "<mml:" not in markup:
        return markup
    markup = _JOINED_WORD.sub(" ", markup)
    output, opened, position = [], [_Element("")], 0
    for tag in _TAG.finditer(markup):
        parent, text, position = opened[-1], markup[position : tag.start()], tag.end()
        if parent.name != "annotation":
            output.append(text.strip() if parent.name not in ("", "mtext") else text)
        if tag[1]:
            output.append(opened.pop().closer if parent.name else "")
            continue
        script = _SCRIPTS.get(parent.name, {}).get(parent.children)
        parent.children += 1
        if not tag[3].endswith("/"):
            output.append(f"<{script}>" if script else "")
            opened.append(_Element(tag[2], f"</{script}>" if script else ""))
    return "".join(output) + markup[position:]
