"""The entry and name macros of the common CV classes: moderncv, Awesome CV, AltaCV, europecv, res and their kin."""

import re
from collections.abc import Sequence

from cvformat.documents.latex.macros import substitute
from cvformat.documents.latex.tokens import Stream, Token, source_of, tokens_of
from cvformat.model import Location

# How each macro sets its arguments, by their number. A part whose argument is empty is left out with its separator.
ENTRIES = {
    "cventry": {
        6: r"#1 & \textbf{#2}, \emph{#3}, #4, #5 \\ #6",  # moderncv
        5: r"\textbf{#2} & #3 \\ #1 & #4 \\ #5",  # Awesome CV
    },
    "cvitem": {2: "#1 & #2"},
    "cvline": {2: "#1 & #2"},
    "cvitemwithcomment": {3: r"#1 & #2 & \emph{#3}"},
    "cvlistitem": {1: "#1"},
    "cvhonor": {4: r"#4 & \textbf{#1}, #2 & #3"},
    "cvsubentry": {4: r"#2 & #3 \\ #1 \\ #4"},
    "cvskill": {2: "#1 & #2"},
    "cvevent": {4: r"\textbf{#1} \\ #2 \\ #3 & #4"},
    "ecvitem": {2: "#1 & #2"},
    "ecvtitle": {2: r"#1 & \textbf{#2}"},
    "entry": {4: r"#1 & \textbf{#2} & #3 \\ #4"},  # Friggeri
    "twentyitem": {4: r"#1 & \textbf{#2} & #3 \\ #4"},
    "rSubsection": {4: r"\textbf{#1} & #2 \\ \emph{#3} & #4"},
}
NAMES = frozenset("name author firstname familyname lastname ecvname cvname namesection".split())
POSITION = frozenset("title employer location dates".split())  # What the res class sets at the head of a post.
# Macros for the head of a CV, and what goes before their argument.
CONTACTS = {
    **dict.fromkeys("email ecvemail homepage ecvhomepage address ecvaddress position tagline extrainfo".split(), ""),
    **dict.fromkeys(("orcid", "ecvorcid"), "ORCID: "),
}

_SETTING = re.compile(
    r"[-+\d. ]*(?:\d(?:pt|em|ex|cm|mm|in)|\\\w*(?:width|skip|sep|indent))|[a-z ]+=[^=]*(?:,[a-z ]+=[^=,]*)*"
)
_PHRASE = re.compile(r"[A-Z][^=\s]*+ [^=]+")
_SEPARATOR = re.compile(r"(, | & | \\\\ )")
_SEPARATORS = {", ": [", "], " & ": ["\\hfill"], r" \\ ": ["\\newline"]}


def text_arguments(name: str, stream: Stream) -> list[list[Token]]:
    """The arguments of a command whose definition is not at hand. Lengths and settings come out empty.

    An option that reads as a phrase follows the first argument.
    """
    stream.take("*")
    option = stream.option() or []
    stream.skip("o")
    groups = stream.groups(max(ENTRIES.get(name, (9,))))
    if groups and name not in ENTRIES and _PHRASE.fullmatch(source_of(option[:40])):
        groups = [groups[0], option, *groups[1:8]]
    return [[] if _SETTING.fullmatch(source_of(group[:40])[:200]) else group for group in groups]


def entry(name: str, arguments: Sequence[Sequence[Token]], at: Location) -> list[Token]:
    """An entry as it is set. The arguments of a macro that is not known stand side by side."""
    layout = ENTRIES.get(name, {}).get(len(arguments)) or " & ".join(f"#{n + 1}" for n in range(len(arguments)))
    tokens: list[Token] = []
    separator, only_margin = ", ", False
    for part in _SEPARATOR.split(layout):
        if part in _SEPARATORS:
            separator = max(separator, part, key=list(_SEPARATORS).index)
        elif part and source_of(argument := arguments[int(part[part.index("#") + 1]) - 1]):
            separator = " & " if only_margin else separator
            only_margin = layout.startswith(part + " & ") and part == "#1"
            tokens += [Token(text, at) for text in _SEPARATORS[separator] if tokens]
            body = substitute(tokens_of("{" + part + "}"), [_trimmed(argument)] * 9, Token(name, at))
            tokens += [token for piece in body for token in piece]
            separator = ", "
    return tokens


def _trimmed(tokens: Sequence[Token]) -> Sequence[Token]:
    last = max(index for index, token in enumerate(tokens) if not token.text.isspace())
    return tokens[: last + 1]
