"""Jinja for templates that are not trusted: they see plain data, read no file and call nothing of Python's."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any

from jinja2 import meta, nodes, pass_context
from jinja2.exceptions import SecurityError, TemplateError, TemplateSyntaxError
from jinja2.runtime import Context, LoopContext, Macro
from jinja2.sandbox import SandboxedEnvironment

from cvformat.model import CvformatError, Location, Text
from cvformat.source import Source

MAX_PRINTED = 100_000
_FILTERS = """abs capitalize count d default dictsort first float int items join last length list lower map max min
    reject rejectattr replace reverse round select selectattr sort title trim truncate unique upper""".split()
_FAILURES = (TemplateError, ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)
_VALUES = "printed values"  # Their key in the context, which no template can spell.
_PRINTED = re.compile(r"\0(\d+)\0")  # Stands for a printed value until the template has run.


class _Markup(str):
    """What a macro gives: the template's own text, with stand-ins for the values."""


class Sandbox(SandboxedEnvironment):
    """One template. What it prints is kept apart from its own text, so that no filter or tag can undo the escaping."""

    intercepted_binops = frozenset(("*", "**", "%"))

    def __init__(self, source: Source, variables: set[str], filters: Mapping[str, Callable[..., Any]]) -> None:
        super().__init__(finalize=self._stand_in, trim_blocks=True, lstrip_blocks=True, optimized=False)
        self.globals.clear()
        self.filters = {name: self.filters[name] for name in _FILTERS} | dict(filters)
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
            self._template = self.from_string(tree)
        except (TemplateSyntaxError, RecursionError, SyntaxError) as error:
            at = Location(file=source.name, line=error.lineno if isinstance(error, TemplateSyntaxError) else None)
            raise CvformatError("bad-template", str(error).partition("\n")[0].rstrip("."), at) from error

    def run(self, values: Mapping[str, object]) -> list[str | Text]:
        """The template's own text as strings, and between them the values that it prints."""
        printed: list[Text] = []
        try:
            parts = _PRINTED.split(self._template.render({**values, _VALUES: printed}))
            return [printed[int(part)] if index % 2 else part for index, part in enumerate(parts)]
        except _FAILURES as error:
            message = "a template can include no file" if "no loader" in str(error) else str(error)
            raise CvformatError("bad-template", message, self._at) from error

    @pass_context  # Or Jinja would run it on constants while it compiles.
    def _stand_in(self, context: Context, value: object) -> str:
        if isinstance(value, _Markup):
            return value
        printed = context[_VALUES]
        if len(printed) > MAX_PRINTED:
            raise CvformatError("limit", f"the template prints over {MAX_PRINTED:,} values for one work", self._at)
        if not isinstance(value, Text):
            parts = enumerate(_PRINTED.split("" if value is None else str(value)))
            value = Text.join(printed[int(part)] if index % 2 else part for index, part in parts)
        printed.append(value)
        return f"\0{len(printed) - 1}\0"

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
        if operator == "**" or not (isinstance(left, int | float) and isinstance(right, int | float)):
            raise SecurityError(f"a template cannot use {operator} on these values")
        return super().call_binop(context, operator, left, right)
