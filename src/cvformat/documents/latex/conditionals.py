"""TeX's and the common packages' conditionals, decided as far as a CV needs: switches and empty arguments."""

import re
from collections.abc import Callable

from cvformat.documents.latex.tokens import END_OF_PACKAGE, Stream, Token, source_of

# Those that take their branches as arguments: how many arguments come before the branches.
_WITH_ARGUMENTS = {
    **dict.fromkeys("ifthenelse iftoggle ifbool ifstrempty ifblank ifempty ifdefempty ifcsempty".split(), 1),
    **dict.fromkeys("ifdefvoid ifdef ifundef ifcsdef ifcsundef @ifundefined ifboolexpr iflanguage".split(), 1),
    **dict.fromkeys("IfFileExists IfNoValueTF IfValueTF IfBooleanTF @ifpackageloaded nottoggle notblank".split(), 1),
    **dict.fromkeys("ifstrequal ifdefstring IfStrEq IfEq ifnumequal".split(), 2),
}
_ONE_BRANCH = frozenset("IfValueT IfNoValueF IfBooleanT".split())
_EMPTY_IS_TRUE = frozenset("ifstrempty ifblank ifempty ifdefempty ifcsempty ifdefvoid IfNoValueTF".split())
_EMPTY = ("", "\\empty", "\\@empty", "\\relax")
_NUMBERS = re.compile(r"\s*(-?\d{1,9})\s*([<=>])\s*(-?\d{1,9})\s?")
_COMPARISON = re.compile(r"[-\d\s.<=>]*(?:pt|em|cm)?")
_TEST = re.compile(r"\\(equal|isempty|boolean|isundefined)\s*\{([^{}]*)\}(?:\s*\{([^{}]*)\})?")


class Conditionals:
    """`expand` gives the source of tokens with their macros expanded; `is_defined` knows the macros' names."""

    def __init__(self, stream: Stream, expand: Callable[[list[Token]], str], is_defined: Callable[[str], bool]) -> None:
        self._stream = stream
        self._expand = expand
        self._is_defined = is_defined
        self._switches = {"true": True, "false": False, "mmode": False}

    def run(self, name: str) -> bool:
        """Carries out a command, given without its backslash, if it is a conditional or sets a switch."""
        stream = self._stream
        if name in _WITH_ARGUMENTS:
            holds = self._holds(name, [stream.argument() for _ in range(_WITH_ARGUMENTS[name])])
            branches = stream.argument(), stream.argument()
            stream.push(branches[not holds])
        elif name in _ONE_BRANCH:
            given, branch = stream.argument(), stream.argument()
            stream.push(branch if given else [])
        elif _opens(name):
            if not self._primitive(name[2:]):
                self._skip("\\else", "\\fi")
        elif name in ("else", "or"):
            self._skip("\\fi")
        elif name == "newif":
            self._switches[source_of(stream.argument())[3:]] = False
        elif name in ("toggletrue", "togglefalse", "booltrue", "boolfalse"):
            self._switches[source_of(stream.argument())] = name.endswith("true")
        elif name in ("setboolean", "settoggle", "setbool"):
            switch = source_of(stream.argument())
            self._switches[switch] = self._expand(stream.argument()) == "true"
        elif (switch := name.removesuffix("true").removesuffix("false")) != name and switch in self._switches:
            self._switches[switch] = name.endswith("true")
        else:
            return name == "fi"
        return True

    def _holds(self, name: str, arguments: list[list[Token]]) -> bool:
        written = source_of(arguments[0])
        if name == "ifthenelse":
            return self._test(self._expand(arguments[0]), written)
        if name in ("iftoggle", "ifbool", "nottoggle"):
            return self._switches.get(written, False) != (name == "nottoggle")
        if name in ("ifdef", "ifcsdef", "ifundef", "ifcsundef", "@ifundefined"):
            return self._is_defined("\\" + written.lstrip("\\")) != ("undef" in name)
        if name == "ifdefvoid" and not self._is_defined(written):
            return True
        values = [self._expand(argument) for argument in arguments]
        if len(values) == 2:
            return values[0] == values[1]
        return (values[0] in _EMPTY) == (name in _EMPTY_IS_TRUE)

    def _test(self, test: str, written: str) -> bool:
        """The first comparison of an \\ifthenelse. One whose operands hold braces compares something with nothing."""
        negated = test.lower().startswith("\\not")
        if numbers := _NUMBERS.search(test.replace("{", "").replace("}", "")):
            return _compare(numbers) != negated
        match = _TEST.search(written if "\\isundefined" in written else test)
        if not match:
            return negated
        holds = {
            "equal": match[2].strip() == (match[3] or "").strip() and match[3] is not None,
            "isempty": not match[2].strip(),
            "boolean": self._switches.get(match[2], False),
            "isundefined": not self._is_defined(match[2].strip()),
        }
        return holds[match[1]] != negated

    def _primitive(self, kind: str) -> bool:
        stream = self._stream
        if kind == "defined":
            return self._is_defined(source_of(stream.argument()))
        if kind in ("x", "", "cat"):
            first, second = self._meaning(), self._meaning()
            return first == second
        if kind in ("num", "dim", "odd", "case"):
            left = stream.take_matching(_COMPARISON)
            if not left.strip():
                left = self._expand([stream.next(), *_braced(stream.groups(1))] if stream else [])
            match = _NUMBERS.match(left + stream.take_matching(_COMPARISON))
            return _compare(match) if match else True
        return self._switches.get(kind, kind not in ("xetex", "luatex", "XeTeX", "LuaTeX"))

    def _meaning(self) -> str:
        """What \\ifx and \\if compare, of the next token."""
        if self._stream.take("\\detokenize"):
            text = source_of(self._stream.argument())
            return text[:1] or self._meaning_of(self._stream.argument())
        return self._meaning_of([self._stream.next()] if self._stream.peek() == "{" else self._stream.argument())

    def _meaning_of(self, tokens: list[Token]) -> str:
        name = source_of(tokens)
        if name in _EMPTY:
            return ""
        if self._is_defined(name):
            return self._expand(tokens)
        return "undefined" if name[1:2].isalpha() or name[1:2] == "@" else name

    def _skip(self, *closers: str) -> None:
        """Drops a branch. One that never ends was not a branch of a conditional, and stays."""
        skipped: list[Token] = []
        depth = 0
        while self._stream.peek() not in ("", END_OF_PACKAGE):
            skipped.append(self._stream.next())
            text = skipped[-1].text
            if depth == 0 and text in closers:
                return
            declared = len(skipped) > 1 and skipped[-2].text == "\\newif"
            opens = text[0] == "\\" and _opens(text[1:]) and not declared and not self._is_defined(text)
            depth += opens - (text == "\\fi")
        self._stream.push(skipped)


def _opens(name: str) -> bool:
    """Whether a command is a conditional that ends at \\fi."""
    return name.startswith("if") and name != "iff" and name not in _WITH_ARGUMENTS


def _braced(groups: list[list[Token]]) -> list[Token]:
    return [token for group in groups for token in (Token("{"), *group, Token("}"))]


def _compare(match: re.Match[str]) -> bool:
    left, right = int(match[1]), int(match[3])
    return {"<": left < right, "=": left == right, ">": left > right}[match[2]]
