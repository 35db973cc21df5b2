"""The commands that a file defines in its `@preamble`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from cvformat.markup import latex
from cvformat.markup.latex.braces import closing_braces

MAX_DEFINITION = 2_000  # Characters.
MAX_DEPTH = 8  # Of commands that use other commands.
MAX_EXPANSION = 20  # A value may grow to this many times its length, and by one definition more.

_DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand|providecommand|DeclareRobustCommand)\*?\s*+\{?\s*+\\([A-Za-z]++)\s*+\}?\s*+(?:\[(\d)\])?\s*+(?=\{)"
    r"|\\g?def\s*+\\([A-Za-z]++)((?:#\d){0,9})\s*+(?=\{)"
)
_COMMAND = re.compile(r"\\(?:([A-Za-z]++)|.)")
_PARAMETER = re.compile(r"#([1-9])")


class Command(NamedTuple):
    name: str
    arguments: int
    body: str

    def __str__(self) -> str:
        return f"\\providecommand{{\\{self.name}}}{f'[{self.arguments}]' if self.arguments else ''}{{{self.body}}}"


def read_commands(preambles: Iterable[str]) -> dict[str, Command]:
    commands = {}
    for tex in preambles:
        closing = closing_braces(tex, escapes=False)
        for match in _DEFINITION.finditer(tex):
            end = closing.get(match.end(), -1)
            if 0 < end - match.end() <= MAX_DEFINITION:
                name, arguments = match[1] or match[3], int(match[2] or 0) or (match[4] or "").count("#")
                # Files define `\url` and the like for old versions of LaTeX.
                if not latex.is_understood(f"\\{name}{{}}"):
                    commands[name] = Command(name, arguments, tex[match.end() + 1 : end])
    return commands


def is_used(commands: dict[str, Command], tex: str) -> bool:
    return not commands.keys().isdisjoint(_COMMAND.findall(tex))


def expand(tex: str, commands: dict[str, Command], used: dict[str, Command]) -> str:
    """The LaTeX with the commands replaced, which are added to `used`. They stay if that leads nowhere."""
    longest = MAX_EXPANSION * len(tex) + MAX_DEFINITION
    expanded = tex
    for _ in range(MAX_DEPTH if "\\" in tex else 0):
        step = _expand_once(expanded, commands, used, longest)
        if step == expanded:
            return step if latex.is_understood(step) else tex
        if step is None:
            break
        expanded = step
    return tex


def _expand_once(tex: str, commands: dict[str, Command], used: dict[str, Command], longest: int) -> str | None:
    closing = closing_braces(tex)
    parts = []
    position = length = 0
    for match in _COMMAND.finditer(tex):
        command = commands.get(match[1])
        if command is None or match.start() < position:
            continue
        used[command.name] = command
        parts.append(tex[position : match.start()])
        position, arguments = match.end(), []
        for _ in range(command.arguments):
            position += tex.startswith(" ", position)
            end = closing.get(position)
            arguments.append(tex[position : position + 1] if end is None else tex[position + 1 : end])
            position = (end or position) + 1
        pieces = _PARAMETER.split(command.body)
        pieces[1::2] = [arguments[int(digit) - 1] if int(digit) <= len(arguments) else "" for digit in pieces[1::2]]
        length += sum(map(len, pieces))
        if length > longest:
            return None
        parts += pieces
    return "".join(parts) + tex[position:]
