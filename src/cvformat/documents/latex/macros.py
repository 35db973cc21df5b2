"""A source's own commands, environments and counters, and their expansion."""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from cvformat.documents.latex.conditionals import Conditionals
from cvformat.documents.latex.tokens import Stream, Token, source_of
from cvformat.documents.lines import counter_label
from cvformat.model import Report

DEEPEST_EXPANSION = 40  # A macro that is still calling macros at this depth is taken to loop, and is forgotten.
_DEEPEST_LOOKAHEAD = 20  # Expansions in progress for the sake of a test or a formula.

_COMMANDS = frozenset("newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd".split())
_DOCUMENT_COMMANDS = frozenset(f"{verb}DocumentCommand" for verb in ("New", "Renew", "Provide", "Declare"))
_PREFIXES = frozenset("global long protected outer expandafter noexpand protect relax unexpanded".split())
_COUNTER_STYLES = {"arabic": "1", "value": "1", "roman": "i", "Roman": "I", "alph": "a", "Alph": "A"}
_INTEGER = re.compile(r"-?\d{1,6}")
_EQUALS = re.compile(r" ?= ?")


class Parameter(NamedTuple):
    kind: str = "m"  # "m" in braces, "o" in brackets, "s" a star, "u" up to `tokens`.
    tokens: Sequence[Token] = ()  # The default of an "o".


class Macro(NamedTuple):
    parameters: Sequence[Parameter]
    body: Sequence[Token]

    @property
    def braced(self) -> int:
        """How many arguments in braces it takes."""
        return sum(parameter.kind == "m" for parameter in self.parameters)


class Macros:
    """`accepts` says whether a definition may replace what the reader knows of that name."""

    def __init__(self, stream: Stream, report: Report, accepts: Callable[[str, Macro], bool]) -> None:
        self.defined: dict[str, Macro] = {}
        self._stream = stream
        self._report = report
        self._accepts = accepts
        self._counters: dict[str, int] = {}
        self._lookahead = 0
        self._conditionals = Conditionals(stream, self.expanded, self.defined.__contains__)

    def run(self, token: Token) -> bool:
        """Expands a command, or carries out a definition or a conditional. False if it is none of these."""
        if token.text in self.defined:
            self.call(token.text, token)
            return True
        name = token.text[1:]
        return name in _PREFIXES or self._define(name) or self._count(name) or self._conditionals.run(name)

    def call(self, name: str, token: Token, *, then: str = "") -> None:
        """Expands a macro, and puts the token `then` after its expansion."""
        if token.depth > DEEPEST_EXPANSION:
            del self.defined[name]
            message = f"the macro {name} never stops expanding, and is ignored from here on"
            self._report.warn("macro-loop", message, token.at, "if text is missing, convert the PDF instead")
            self._stream.push(then)
            return
        macro = self.defined[name]
        arguments = [self._argument(parameter) for parameter in macro.parameters]
        self._stream.push(*substitute(macro.body, arguments, token), then)

    def expanded(self, tokens: Sequence[Token]) -> str:
        """The source of some tokens once their macros are expanded."""
        if self._lookahead >= _DEEPEST_LOOKAHEAD:
            return source_of(tokens)
        self._lookahead += 1
        stream, result = self._stream, []
        floor = len(stream)
        stream.push(tokens, "}")
        while len(stream) > floor + 1:
            token = stream.next()
            if token.text[0] != "\\" or not self.run(token):
                result.append(token)
        if len(stream) > floor:
            stream.next()
        self._lookahead -= 1
        return source_of(result)

    def _argument(self, parameter: Parameter) -> Sequence[Token]:
        if parameter.kind == "o":
            given = self._stream.option()
            return parameter.tokens if given is None else given
        if parameter.kind == "s":
            return [Token("*")] if self._stream.take("*") else []
        return self._stream.until(parameter.tokens[0].text) if parameter.kind == "u" else self._stream.argument()

    def _define(self, command: str) -> bool:
        stream = self._stream
        if command in _COMMANDS or command in _DOCUMENT_COMMANDS:
            stream.take("*")
            name = self._name()
            parameters = self._parameters() if command in _COMMANDS else _signature(stream.argument())
            macro = Macro(parameters, stream.argument())
            if not (command.lower().startswith("provide") and name in self.defined):
                self._set(name, macro)
        elif command in ("newenvironment", "renewenvironment", "NewDocumentEnvironment"):
            stream.take("*")
            name = source_of(stream.argument())
            parameters = _signature(stream.argument()) if command[0] == "N" else self._parameters()
            begin, end = Macro(parameters, stream.argument()), Macro((), stream.argument())
            if self._set(f"\\{name}", begin):
                self.defined[f"\\end{name}"] = end
        elif command in ("NewEnviron", "RenewEnviron"):
            name, parameters, body = source_of(stream.argument()), self._parameters(), stream.argument()
            depths = accumulate((token.text == "{") - (token.text == "}") for token in body)
            middle = next((at for at, depth in enumerate(depths) if body[at].text == "\\BODY" and not depth), None)
            if middle is not None and self._set(f"\\{name}", Macro(parameters, body[:middle])):
                self.defined[f"\\end{name}"] = Macro((), body[middle + 1 :])
        elif command in ("def", "gdef", "edef", "xdef"):
            name, parameters = self._name(), _pattern(stream.until("{"))
            body = stream.until("}")
            if not (command in ("edef", "xdef") and any(token.text == name for token in body)):
                self._set(name, Macro(parameters, body))
        elif command == "let":
            name = self._name()
            stream.take_matching(_EQUALS)
            other = stream.argument()
            self._set(name, self.defined.get(source_of(other)) or Macro((), [_original(token) for token in other]))
        elif command == "csname":
            stream.push([Token("\\" + self.expanded(stream.until("\\endcsname")), stream.at, DEEPEST_EXPANSION // 2)])
        else:
            return False
        return True

    def _name(self) -> str:
        if self._stream.take("\\csname"):
            return "\\" + self.expanded(self._stream.until("\\endcsname"))
        return next((token.text for token in self._stream.argument() if token.text[0] == "\\"), "")

    def _set(self, name: str, macro: Macro) -> bool:
        accepted = len(name) > 1 and self._accepts(name, macro)
        if accepted:
            self.defined[name] = macro
        return accepted

    def _parameters(self) -> list[Parameter]:
        count = source_of(self._stream.option() or [])
        parameters = [Parameter()] * (int(count) if count in tuple("123456789") else 0)
        default = self._stream.option()
        return parameters if default is None else [Parameter("o", default), *parameters[1:]]

    def _count(self, command: str) -> bool:
        stream, counters = self._stream, self._counters
        if command in ("newcounter", "stepcounter", "refstepcounter", "setcounter", "addtocounter"):
            name = source_of(stream.argument())
            amount = self.expanded(stream.argument()) if command in ("setcounter", "addtocounter") else "1"
            base = 0 if command == "setcounter" else counters.get(name, 0)
            counters[name] = base + int(amount) if _INTEGER.fullmatch(amount) and command != "newcounter" else base
            if command == "newcounter":
                stream.option()
        elif command in _COUNTER_STYLES and stream.peek() != "*":
            stream.push(
                counter_label(abs(counters.get(source_of(stream.argument()), 0)) or 1, _COUNTER_STYLES[command])
            )
        elif command.startswith("the") and command[3:] in counters:
            stream.push(str(abs(counters[command[3:]]) or 1))
        else:
            return False
        return True


def substitute(body: Sequence[Token], arguments: Sequence[Sequence[Token]], call: Token) -> list[Sequence[Token]]:
    """A macro's body, in pieces, with its arguments put in. Its own tokens come from the place of the call."""
    pieces: list[Sequence[Token]] = []
    own: list[Token] = []
    for text, _, _ in body:
        if text[0] == "#" and len(text) == 2 and "1" <= text[1] <= str(len(arguments)):
            pieces += [own, arguments[int(text[1]) - 1]]
            own = []
        else:
            own.append(Token(text[1:] if text.startswith("##") else text, call.at, call.depth + 1))
    return [*pieces, own]


def _original(token: Token) -> Token:
    """A built-in command under a name that a later redefinition cannot reach."""
    return token._replace(text=token.text + " ") if token.text[1:].isalpha() and token.text[0] == "\\" else token


def _pattern(tokens: list[Token]) -> list[Parameter]:
    """The parameters of a \\def. Only a command ends a delimited one; "[#1]" counts as an option."""
    parameters = []
    for token, following in zip(tokens, [*tokens[1:], Token(" ")], strict=False):
        if token.text[0] == "#":
            kind = "o" if following.text == "]" else "u" if following.text[0] == "\\" else "m"
            parameters.append(Parameter(kind, [following] if kind == "u" else ()))
    return parameters[:9]


def _signature(tokens: list[Token]) -> list[Parameter]:
    """The parameters that an xparse specification such as "s O{x} m" gives."""
    stream, parameters = Stream(), []
    stream.push(tokens)
    while letter := source_of(stream.argument()):
        if letter in "mosO":
            parameters.append(Parameter(letter.lower(), stream.argument() if letter == "O" else ()))
    return parameters[:9]
