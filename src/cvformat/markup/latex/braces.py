"""Which brace closes which."""

import re

_TEX_BRACES = re.compile(r"\\.|[{}]", re.DOTALL)
_ALL_BRACES = re.compile(r"[{}]")


def closing_braces(tex: str, *, escapes: bool = True) -> dict[int, int]:
    """The position of each closed "{" and that of its "}". To BibTeX, unlike TeX, "\\{" is a brace too."""
    opened: list[int] = []
    closing: dict[int, int] = {}
    for match in (_TEX_BRACES if escapes else _ALL_BRACES).finditer(tex):
        if match[0] == "{":
            opened.append(match.start())
        elif match[0] == "}" and opened:
            closing[opened.pop()] = match.start()
    return closing


def is_balanced(tex: str, *, escapes: bool = True) -> bool:
    depth = 0
    for token in (_TEX_BRACES if escapes else _ALL_BRACES).findall(tex):
        depth += (token == "{") - (token == "}")
        if depth < 0:
            return False
    return depth == 0
