"""Jinja for templates that are not trusted: they see plain data, read no file and call nothing of Python's."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from time import thread_time
from typing import Any

from jinja2 import meta, nodes, pass_context
from jinja2.exceptions import SecurityError, TemplateError, TemplateSyntaxError
from jinja2.runtime import Context, LoopContext, Macro
from jinja2.sandbox import SandboxedEnvironment

from cvformat.model import CvformatError, Location, Text
from cvformat.source import Source

MAX_CHARACTERS = 20_000_000  # In all the values that a template handles for one work.
MAX_SECONDS = 2  # Of CPU time, for one work.
_FILTERS = """abs capitalize count d default dictsort first float int items join last length list lower map max min
    reject rejectattr replace reverse round select selectattr sort title trim truncate unique upper""".split()
_FAILURES = (TemplateError, ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)
_COUNTED = "counted value"  # A filter that no template can spell.
_PRINTED = re.compile(r"\0(\d+)\0")  # Stands for a printed value until the template has run.


class _Markup(str):
    """What a macro gives: the template's own text, with stand-ins for the values."""


@dataclass(slots=True)
class _Run:
    """A template at work on one entry."""

    at: Location
    deadline: float
    characters: int = 0
    printed: list[Text] = field(default_factory=list)

    def count(self, value: Any, times: int = 1) -> Any:
        """The value, once it is counted. That is done before anything larger can be made of it."""
        value = list(value) if isinstance(value, Iterator) and not isinstance(value, LoopContext) else value
        self.characters += len(value if isinstance(value, str | Text) else repr(value)) * times + 100
        if self.characters > MAX_CHARACTERS or thread_time() > self.deadline:
            message = f"the template takes over {MAX_CHARACTERS:,} characters or {MAX_SECONDS} seconds for one work"
            raise CvformatError("limit", message, self.at, "look for loops within loops, or a value that keeps growing")
        return value

    def pieces(self, text: str) -> list[str | Text]:
        """The text with the values back in the place of their stand-ins."""
        return [self.count(self.printed[int(part)] if n % 2 else part) for n, part in enumerate(_PRINTED.split(text))]


_RUN: ContextVar[_Run] = ContextVar("run")


def _counting(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """The filter with its input counted. Two of them can repeat an argument for each character or item."""
    given = hasattr(function, "jinja_pass_arg")  # Jinja then puts a context of its own first.

    @wraps(function)
    def counted(*args: Any, **kwargs: Any) -> Any:
        value, *others = map(_RUN.get().count, args[given:])
        for other in (*others, *kwargs.values()):
            _RUN.get().count(other, len(value) if name in ("join", "replace") and hasattr(value, "__len__") else 1)
            if name == "round" and isinstance(other, int) and abs(other) > 100:
                raise SecurityError("a template cannot round to so many digits")
        return function(*args[:given], value, *others, **kwargs)

    return counted


def _add_counting(tree: nodes.Template) -> None:
    """Make the template count each turn of a loop, each call of a macro, and the parts of all that it puts together."""

    def counted(node: nodes.Expr) -> nodes.Expr:
        return nodes.Filter(node, _COUNTED, [], [], None, None, lineno=node.lineno, environment=tree.environment)

    for node in list(tree.find_all(nodes.Node)):
        if isinstance(node, nodes.For | nodes.Macro | nodes.CallBlock):
            own_text = "".join(each.data for each in node.find_all(nodes.TemplateData))
            node.body.insert(0, nodes.ExprStmt(counted(nodes.Const(own_text)), lineno=node.lineno))
        if isinstance(node, nodes.For) and node.test:
            node.test = nodes.And(counted(nodes.Const(True)), node.test)
        elif isinstance(node, nodes.Concat):
            node.nodes = list(map(counted, node.nodes))
        elif isinstance(node, nodes.List) or (isinstance(node, nodes.Tuple) and node.ctx == "load"):
            node.items = list(map(counted, node.items))
        elif isinstance(node, nodes.Pair):
            node.key, node.value = counted(node.key), counted(node.value)


class Sandbox(SandboxedEnvironment):
    """One template. What it prints is kept apart from its own text, so that no filter or tag can undo the escaping."""

    intercepted_binops = frozenset(("+", "*", "**", "%"))

    def __init__(self, source: Source, variables: set[str], filters: Mapping[str, Callable[..., Any]]) -> None:
        super().__init__(finalize=self._stand_in, trim_blocks=True, lstrip_blocks=True, optimized=False)
        self.globals.clear()
        self.filters = {name: _counting(name, self.filters[name]) for name in _FILTERS}
        self.filters |= {name: _counting(name, function) for name, function in filters.items()}
        self.filters[_COUNTED] = pass_context(lambda context, value: _RUN.get().count(value))
        self.filters |= dict.fromkeys(("e", "escape", "safe"), lambda value: value)
        self._at = source.at()
        try:
            tree = self.parse(source.text)
            self.used = meta.find_undeclared_variables(tree)
            if unknown := self.used - variables:
                hint = f"use {', '.join(sorted(variables))}"
                raise CvformatError("bad-template", f"there is no variable {min(unknown)!r}", self._at, hint)
            if block := tree.find(nodes.FilterBlock):  # What it gives would not pass `_stand_in`.
                raise TemplateSyntaxError("a template has no filter blocks: filter each value", block.lineno)
            _add_counting(tree)
            self._template = self.from_string(tree)
        except (TemplateSyntaxError, RecursionError, SyntaxError) as error:
            at = Location(file=source.name, line=error.lineno if isinstance(error, TemplateSyntaxError) else None)
            raise CvformatError("bad-template", str(error).partition("\n")[0].rstrip("."), at) from error

    def run(self, values: Mapping[str, object]) -> list[str | Text]:
        """The template's own text as strings, and between them the values that it prints."""
        _RUN.set(run := _Run(self._at, thread_time() + MAX_SECONDS))
        try:
            return run.pieces(self._template.render(values))
        except _FAILURES as error:
            message = "a template can include no file" if "no loader" in str(error) else str(error)
            raise CvformatError("bad-template", message, self._at) from error

    @pass_context  # Or Jinja would run it on constants while it compiles.
    def _stand_in(self, context: Context, value: object) -> str:
        run = _RUN.get()
        if isinstance(value, _Markup):
            return str(run.count(value))
        run.printed.append(
            value if isinstance(value, Text) else Text.join(run.pieces("" if value is None else str(value)))
        )
        return f"\0{len(run.printed) - 1}\0"

    def getitem(self, obj: Any, argument: Any) -> Any:
        """Both `a.b` and `a["b"]` look up an item, and never an attribute of a Python object."""
        if isinstance(obj, LoopContext) and re.fullmatch(r"(?:rev)?index0?|first|last|length", str(argument)):
            return getattr(obj, argument)
        try:
            return obj[argument] if isinstance(obj, dict | list | str) else self.undefined(name=str(argument))
        except (LookupError, TypeError):
            return self.undefined(name=str(argument))

    getattr = getitem  # type: ignore[assignment]

    def call(self, context: Context, obj: Any, /, *args: Any, **kwargs: Any) -> Any:
        if not isinstance(obj, Macro):
            raise SecurityError("a template can call only its own macros: use a filter, as in work.title|upper")
        return _Markup(context.call(obj, *args, **kwargs))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        are_numbers = all(isinstance(each, int | float) and abs(each) < 1e100 for each in (left, right))
        if operator == "**" or not (are_numbers or operator == "+"):
            raise SecurityError(f"a template cannot use {operator} on these values")
        return super().call_binop(context, operator, _RUN.get().count(left), _RUN.get().count(right))
