"""LaTeX source as a stream of tokens, from which commands take their arguments."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cvformat.model import CvformatError, Location
from cvformat.source import Source

# Arguments and macro bodies may move this many tokens, and this many more for each token of the source.
EXPANSION_ALLOWANCE, EXPANSION_FACTOR = 300_000, 40

# Tokens that no source can spell, since they hold a space. The last is followed by the environment's name.
END_OF_ENTRY, END_OF_PACKAGE, END_OF_ENVIRONMENT = "\\end entry", "\\end package", "\\end of "

_TOKEN = re.compile(
    r"""(?P<skipped>\\begin\{(?P<name>comment|verbatim|lstlisting|filecontents\*?)\}(?s:.*?)(?:\\end\{(?P=name)\}|\Z))
      | (?P<command>\\(?:[a-zA-Z][a-zA-Z@]*|@[a-zA-Z@]+))[ \t]*(?P<eaten>\n[ \t]*+(?!\n))?
      | (?P<comment>%.*(?:\n[ \t]*+(?!\n))?)
      | (?P<paragraph>\n(?:[ \t]*\n)+[ \t]*)
      | (?P<newline>\n[ \t]*)
      | https?://(?:[^\\{}\[\]$%\#\s]|%[0-9A-Fa-f]{2}|\#[^\d\#])+
      | (?:[^\\{}\[\]$&\#~^_%*\nh]|h(?!ttps?://)){1,200} | \\(?s:.) | \#+\d? | .""",
    re.VERBOSE,
)
_DIMENSION = re.compile(
    r"\s?=?\s?[-+]?(?:\d*[.,])?\d+\.? ?(?:true ?)?(?:pt|em|ex|cm|mm|in|pc|bp|sp|mu|fill?)"
    r"(?: ?(?:plus|minus) ?[-\d.]+ ?(?:fill?|[a-z]{2}))* ?|\s?=\s?[-+]?[\d.]*\s?"
)
_LENGTH = re.compile(r"([-+]?)(\d{0,4}\.?\d{0,6}) ?(pt|em|ex|cm|mm|in|pc|\\baselineskip)")
_EMS = {"pt": 0.1, "em": 1.0, "ex": 0.43, "cm": 2.85, "mm": 0.285, "in": 7.2, "pc": 1.2, "\\baselineskip": 1.2}


class Token(NamedTuple):
    text: str  # A command with its backslash, one special character, or a run of ordinary ones.
    at: Location = Location()
    depth: int = 0  # How many macros were expanded to get it.


def tokenize(source: Source) -> Iterator[Token]:
    line = 1
    at = source.at(line)
    for match in _TOKEN.finditer(source.text):
        if match["command"]:
            yield Token(match["command"], at)
        elif match["paragraph"]:
            yield Token("\\par", at)
        elif match["newline"]:
            yield Token(" ", at)
        elif not (match["comment"] or match["skipped"]):
            yield Token("\\ " if match[0] == "\\\n" else match[0], at)
        if newlines := match[0].count("\n"):
            line += newlines
            at = source.at(line)


def tokens_of(tex: str) -> list[Token]:
    return list(tokenize(Source(tex)))


def source_of(tokens: Iterable[Token]) -> str:
    """The LaTeX that the tokens spell."""
    parts = [""]
    for token in tokens:
        if parts[-1][:1] == "\\" and parts[-1][1:2].isalpha() and token.text[0].isalpha():
            parts.append(" ")
        parts.append(token.text)
    return "".join(parts).strip()


def ems(length: str) -> float:
    """A length in ems of 10 points, or 0 if it is not a plain one."""
    match = _LENGTH.match(length.strip())
    if not match:
        return 0.0
    return float(match[1] + (match[2] if match[2].strip(".") else "1")) * _EMS[match[3]]


class Stream:
    def __init__(self) -> None:
        self._tokens: list[Token] = []  # The next one last.
        self._budget = EXPANSION_ALLOWANCE
        self.at = Location()

    def __len__(self) -> int:
        return len(self._tokens)

    def insert_file(self, source: Source, *, first_time: bool = True) -> None:
        tokens = list(tokenize(source))
        self._budget += EXPANSION_FACTOR * len(tokens) * first_time
        self.push(tokens)

    def push(self, *parts: Sequence[Token] | str) -> None:
        """Puts tokens in front of the rest. A string is one token."""
        for part in reversed(parts):
            if isinstance(part, str):
                self._tokens += [Token(part, self.at)] * bool(part)
            else:
                self._tokens += reversed(part)
                self._budget -= len(part)
        if self._budget < 0:
            message = f"macros expand to more than {EXPANSION_FACTOR} times the length of the source"
            raise CvformatError("limit", message, self.at, "convert the PDF instead")

    def next(self) -> Token:
        token = self._tokens.pop()
        self.at = token.at
        return token

    def peek(self) -> str:
        return self._tokens[-1].text if self._tokens else ""

    def upcoming(self, text: str) -> bool:
        """Whether this token is next, but for spaces, which are then dropped."""
        for index in range(1, min(len(self._tokens), 8) + 1):
            if self._tokens[-index].text == text:
                del self._tokens[len(self._tokens) - index + 1 :]
                return True
            if not self._tokens[-index].text.isspace():
                break
        return False

    def take(self, text: str) -> bool:
        return self.upcoming(text) and bool(self.next())

    def take_matching(self, pattern: re.Pattern[str]) -> str:
        """Takes what the pattern matches at the start of the next run of ordinary characters."""
        match = pattern.match(self.peek())
        if not match or not match[0]:
            return ""
        token = self.next()
        if rest := token.text[match.end() :]:
            self._tokens.append(token._replace(text=rest))
        return match[0]

    def dimension(self) -> str:
        """Takes the value after a command such as \\vskip or \\parindent, if one follows."""
        return self.take_matching(_DIMENSION)

    def until(self, *closers: str) -> list[Token]:
        """The tokens before a closer outside braces, which is dropped. Without one, nothing is taken."""
        taken: list[Token] = []
        depth = 0
        while self._tokens and depth >= 0:
            token = self._tokens.pop()
            if depth == 0 and token.text in closers:
                return taken
            depth += (token.text == "{") - (token.text == "}")
            taken.append(token)
            if token.text == "\\par" and depth == 0 and closers[0] in ("]", "$", "\\)"):
                break
        self.push(taken)
        return []

    def argument(self) -> list[Token]:
        """A group without its braces, or else one command or character."""
        while self.peek().isspace():
            self.next()
        if self.peek() in ("", "}"):
            return []
        token = self.next()
        if token.text == "{":
            return self.until("}")
        text = token.text.lstrip()
        if text[0] in "\\#" or len(text) == 1:
            return [token._replace(text=text)]
        self._tokens.append(token._replace(text=text[1:]))
        return [token._replace(text=text[0])]

    def groups(self, most: int = 9) -> list[list[Token]]:
        """As many arguments in braces as follow."""
        found: list[list[Token]] = []
        while len(found) < most and self.upcoming("{"):
            found.append(self.argument())
        return found

    def option(self) -> list[Token] | None:
        return self.until("]") if self.take("[") else None

    def skip(self, signature: str) -> None:
        """Drops arguments: "m" for one that must be there, "o" for options that may be."""
        self.take("*")
        for kind in signature:
            if kind == "m":
                self.argument()
            else:
                while self.option() is not None:
                    pass
