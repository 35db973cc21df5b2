"""Which brace closes which."""

import re

_TEX_BRACES = re.compile(r"\\.|[{}]", re.DOTALL)
_ALL_BRACES = re.compile(r"[{}]")
_SPELLED = {"\\{": "\\textbraceleft{}", "\\}": "\\textbraceright{}"}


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


def balance(tex: str) -> str:
    """The LaTeX with braces that BibTeX can count: a lone escaped one is spelled out, a lone bare one dropped."""
    if is_balanced(tex, escapes=False):
        return tex
    tex = _TEX_BRACES.sub(lambda match: _SPELLED.get(match[0], match[0]), tex)
    closing = closing_braces(tex, escapes=False)
    paired = {*closing, *closing.values()}
    return _ALL_BRACES.sub(lambda match: match[0] if match.start() in paired else "", tex)


def split_outside_braces(tex: str, separator: re.Pattern[str]) -> list[str]:
    """Like `separator.split`, but what is in braces stays whole."""
    if "{" not in tex:
        return separator.split(tex)
    parts = []
    start = counted = depth = 0
    for match in separator.finditer(tex):
        depth += tex.count("{", counted, match.start()) - tex.count("}", counted, match.start())
        counted = match.start()
        if depth <= 0:
            parts.append(tex[start : match.start()])
            start = match.end()
    return [*parts, tex[start:]]


def is_one_group(tex: str) -> bool:
    """Whether the LaTeX is all in one pair of braces."""
    return tex.startswith("{") and tex.endswith("}") and is_balanced(tex[1:-1], escapes=False)
