"""The fields of one block that is not plainly sound: it has comments, joined values, or damage to repair."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cvformat.formats.bibtex.entry import StringName
from cvformat.markup.latex.braces import balance, closing_braces

_NAME = r"[^\W\d][\w:.+/-]{0,60}+"
_SPACE = re.compile(r"(?:[\s\ufeff\u200b]++|%[^\n]*+|(?<![^\s,])(?://[^\n]*+|/\*[^*]{0,400}+\*/))*+")
_FIELD = re.compile(r"([^\s=,{}\"%@#][^=,{}\"%\n]{0,80}+)\s*+==?")
_PLAIN_FIELD = re.compile(rf"{_NAME}\s*+=")
_FIELDS_GO_ON = re.compile(rf"[\s,]*+{_NAME}\s*+=\s*+[{{\"\w]")
# Where the next field starts, for a value whose own end cannot be trusted.
_NEXT_FIELD = re.compile(rf"\n[ \t,%]*+{_NAME}[ \t]*+=|(?<=[}}\"\w]),[ \t]*+{_NAME}[ \t]*+=[ \t]*+[{{\"]")
_FORGOTTEN_EQUALS = re.compile(rf"({_NAME})[ \t]*+(?=[{{\"])")
_MORE_WORDS = re.compile(r", ?[^\W\d][^\n=]{0,400}+(?![^\n])")  # The rest of a line that holds no other field.
_SWALLOWED_FIELD = re.compile(rf"[,\n][ \t]*+{_NAME}[ \t]*+=[ \t]*+[{{\"\w]")
_KEY = re.compile(r"(?:[^,，;\n={}]|;(?![ \t]*+\n)|\{[^{}\n,]{0,20}\}|=(?![ \t]*+[{\"\d])(?=[^\s,=]{0,80}+,))*+")
_KEY_REST = re.compile(r"(?:,[^,\n={}%]{1,80}+(?=,)){1,8}")
_LAST_WORD = re.compile(r"[^\s=]{1,80}\s*+$")
_BARE = re.compile(r"[^\s\"#%(),={}]++")
_STRING_NAME = re.compile(r"[^\W\d][^/]*")
_IN_QUOTES = re.compile(r"\\\\|\\\"(?!,\s*+[\w-]++\s*+=|,?\s*+\}\s*+$)|[{\"]")  # A path may end in a backslash.
_STRAY_SIGN = re.compile(r"[.:](?=[ \t]*+[,\n])|#(?=\s*+[,}])")
_CLOSING_LINE = re.compile(r"\n[ \t]*+[})][ \t,]*+(?:\n|$)")
_QUOTES = {"{": "}", '"': '"', "“": "”", "”": "”", "„": "“", "'": "'", "‘": "’"}


class ScannedField(NamedTuple):
    name: str
    parts: list[str]
    position: int


class Scan(NamedTuple):
    key: str
    fields: list[ScannedField]
    repairs: list[tuple[int, str]]  # Where, and what was wrong.
    end: int | None  # Just after the closing delimiter, if there is one.


def scan(text: str, start: int, *, keyed: bool = True) -> Scan:
    """Read the block whose opening delimiter is just before `start`. `text` ends where the next block starts."""
    attempts = []
    for attempt in _attempts(text, start, keyed):
        if not attempt.repairs:
            return attempt
        attempts.append(attempt)
    return next((attempt for attempt in attempts if attempt.end is not None), attempts[-1])


def scan_value(text: str) -> list[str] | None:
    """The parts of a text that is one sound value."""
    scanner = _Scanner(text, 0, closing_braces(text, escapes=False))
    spans = scanner.sound_value()
    return scanner.parts(spans) if spans and scanner.position == len(text) else None


def _attempts(text: str, start: int, keyed: bool) -> Iterator[Scan]:
    """BibTeX counts "\\{" as a brace and people do not. A block that never closes has a value that ran on."""
    closing = closing_braces(text, escapes=False)
    yield _Scanner(text, start, closing).block(keyed)
    if "\\{" in text or "\\}" in text:
        yield _Scanner(text, start, closing_braces(text)).block(keyed)
    yield _Scanner(text, start, closing, wary=True).block(keyed)


class _Scanner:
    def __init__(self, text: str, start: int, closing: dict[int, int], *, wary: bool = False) -> None:
        self.text, self.position, self.closing, self.wary = text, start, closing, wary
        self.closers = ")}" if text[start - 1 : start] == "(" else "}"
        self.repairs: list[tuple[int, str]] = []
        self.found: dict[re.Pattern[str], re.Match[str] | None] = {}

    def block(self, keyed: bool) -> Scan:
        key = self.key() if keyed else ""
        fields: list[ScannedField] = []
        early = None  # The count of fields and of repairs, and the position, at a closer after which fields went on.
        while char := self.peek():
            if char in self.closers:
                self.position += 1
                if not _FIELDS_GO_ON.match(self.text, self.position):
                    return Scan(key, fields, self.repairs, self.position)
                if self.text[self.position - 2] == "\n":
                    early = early or (len(fields), len(self.repairs), self.position)
                self.repair("a closing brace comes too early")
            elif char in ",;，":
                self.position += 1
            elif name := _FIELD.match(self.text, self.position) or _FORGOTTEN_EQUALS.match(self.text, self.position):
                if not name[0].endswith("="):
                    self.repair(f"the '=' after {name[1]} is missing")
                self.position = name.end()
                label = " ".join(name[1].lower().split()).rstrip(":")
                fields.append(ScannedField(label, self.value(label), name.start()))
            elif stray := self.rest_of_field(bare=True).strip(", \t\n"):
                self.repair(f"{stray[:40]!r} is not a field", self.position - 1)
                fields.append(ScannedField("unread", [balance(stray)], self.position - 1))
        if early:  # It was the true end, and what follows is a comment.
            return Scan(key, fields[: early[0]], self.repairs[: early[1]], early[2])
        self.repair("the entry is not closed", 0)
        return Scan(key, fields, self.repairs, None)

    def repair(self, problem: str, position: int | None = None) -> None:
        self.repairs.append((self.position if position is None else position, problem))

    def peek(self) -> str:
        """The next character that is neither space nor comment."""
        if space := _SPACE.match(self.text, self.position):
            self.position = space.end()
        return self.text[self.position : self.position + 1]

    def ahead(self, pattern: re.Pattern[str], start: int) -> re.Match[str] | None:
        """Like `pattern.search`, for starts that never go back. No text is searched twice."""
        found = self.found.get(pattern)
        if pattern not in self.found or (found and found.start() < start):
            found = self.found[pattern] = pattern.search(self.text, start)
        return found

    def key(self) -> str:
        self.peek()
        start = self.position
        match = _KEY.match(self.text, start)
        self.position = match.end() if match else start
        if self.text.startswith("=", self.position):  # The last word is the name of the first field.
            name = _LAST_WORD.search(self.text, max(start, self.position - 100), self.position)
            self.position = name.start() if name else self.position
        elif rest := _KEY_REST.match(self.text, self.position):  # "Okafor, A.2021,"
            self.position = rest.end() if rest[0].strip(", \t") else self.position
        key = re.split(r"\s%", self.text[start : self.position])[0].strip()
        if self.closers[0] == ")" and key.count(")") > key.count("("):
            key = key.rpartition(")")[0]
            self.position = start + len(key)
        if key and self.peek() not in ("", ",", *self.closers):
            self.repair("the comma after the key is missing", start)
        return key

    def value(self, name: str) -> list[str]:
        equals = self.position
        if self.peek() in ("", ",", *self.closers) or self.is_next_field(equals):
            self.repair(f"the field {name} has no value")
            return []
        start = self.position
        spans = self.sound_value()
        end = self.position
        if spans and not (self.wary and _SWALLOWED_FIELD.search(self.text, start, end)):
            delimited = self.text[spans[-1][0]] in '{"'
            if self.peek() in ("", ",", *self.closers) and (delimited or not _MORE_WORDS.match(self.text, end)):
                if not delimited and not self.is_sound_bare(*spans[-1]):
                    self.repair(f"the value of {name} has no braces around it", start)
                return self.parts(spans)
            if delimited and _STRAY_SIGN.match(self.text, self.position):
                self.repair(f"a stray {self.peek()!r} follows {name}", start)
                self.position += 1
                return self.parts(spans)
            on_new_line = "\n" in self.text[spans[-1][1] : self.position]
            if (delimited or on_new_line) and (_PLAIN_FIELD.match(self.text, self.position) or self.peek() in ";，"):
                self.repair(f"the comma after {name} is missing", start)
                return self.parts(spans)
        self.position = start
        return self.damaged_value(name)

    def is_next_field(self, equals: int) -> bool:
        line_start = self.text.rfind("\n", equals, self.position)
        return line_start >= 0 and bool(_NEXT_FIELD.match(self.text, line_start))

    def sound_value(self) -> list[tuple[int, int]] | None:
        """The start and end of each part of a value, delimiters included."""
        spans = []
        while True:
            char, start = self.peek(), self.position
            if char == "{":
                end = self.closing.get(start, -1) + 1
            elif char == '"':
                end = self.closing_quote(start) + 1
            else:
                end = bare.end() if (bare := _BARE.match(self.text, start)) and char not in _QUOTES else 0
            if not end:
                return None
            spans.append((start, end))
            self.position = end
            if (
                self.peek() != "#"
                or _STRAY_SIGN.match(self.text, self.position)
                or (self.position == end and "/" in self.text[start:end] and char not in '{"')
            ):
                self.position = end
                return spans
            self.position += 1

    def closing_quote(self, start: int) -> int:
        position = start + 1
        while mark := _IN_QUOTES.search(self.text, position):
            if mark[0] == '"':
                return mark.start()
            position = self.closing.get(mark.start(), len(self.text)) + 1 if mark[0] == "{" else mark.end()
        return -1

    def is_sound_bare(self, start: int, end: int) -> bool:
        return self.text[start:end].isdigit() or bool(_STRING_NAME.fullmatch(self.text, start, end))

    def parts(self, spans: list[tuple[int, int]]) -> list[str]:
        parts = []
        for start, end in spans:
            if self.text[start] in '{"':
                parts.append(balance(self.text[start + 1 : end - 1]))
            else:
                bare = self.text[start:end]
                parts.append(StringName(bare) if _STRING_NAME.fullmatch(bare) else bare)
        return parts

    def damaged_value(self, name: str) -> list[str]:
        start, opener = self.position, self.text[self.position]
        value = self.rest_of_field(bare=opener not in _QUOTES).rstrip(", \t\n")
        if opener not in _QUOTES:
            self.repair(f"the value of {name} has no braces around it", start)
            return [balance(value)]
        self.repair(f"the braces or quotation marks of {name} do not match", start)
        inner = value[1:]
        if opener == "{" and self.closing.get(start, len(self.text)) < start + len(value) - 1 and value[-1] != "}":
            inner = value  # "{DNA} in moss"
        elif inner.endswith((_QUOTES[opener], '"')) and not (
            opener == "{" and inner.count('"') % 2 == 0 and inner[-1] == '"'
        ):
            inner = inner[:-1]
        return [balance(inner)]

    def rest_of_field(self, *, bare: bool) -> str:
        """The text up to the next field or, failing that, to the end of the block."""
        start = self.position
        if following := self.ahead(_NEXT_FIELD, start + 1):
            end = following.start()
        elif line := self.ahead(_CLOSING_LINE, start):
            end = line.start()
        else:
            line_end = self.text.find("\n", start) if bare else -1
            end = line_end if line_end > 0 else len(self.text)
            closer = self.text.rfind(self.closers[0], start + 1, end)
            if closer > 0 and (closer != self.closing.get(start) or self.text.count("{", start, end) == 1):
                end = closer
        self.position = max(end, start + 1)
        return self.text[start : self.position]
