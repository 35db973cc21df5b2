"""The model as plain JSON data and back, derived from the dataclasses."""

from dataclasses import MISSING, fields
from enum import StrEnum
from functools import cache
from types import GenericAlias, UnionType
from typing import Any, NamedTuple, get_args, get_type_hints

from cvformat.model import PartialDate, Span, Style, Text, Work
from cvformat.normalize.dates import format_date, parse_iso

_NOT_STORED = ("origins", "diagnostics")  # They describe one reading of one file.
STYLE_NAMES = {str(style.name).lower().replace("_", "-"): style for style in Style}
SCALARS = {str: "string", int: "integer", bool: "boolean"}
BOUNDS = {"year": (-9999, 9999), "month": (1, 12), "day": (1, 31), "season": (1, 4)}
ANY_COUNT = (0, 10**9)


class ShapeError(ValueError):
    """The data at `path` is not what the model holds there."""

    def __init__(self, path: str, problem: str) -> None:
        super().__init__(f"{path}: {problem}")


class _Field(NamedTuple):
    kind: Any
    default: Any


@cache
def stored_fields(kind: Any) -> dict[str, _Field]:
    hints = get_type_hints(kind)
    if kind is Span:
        return {name: _Field(hints[name], Span._field_defaults.get(name, MISSING)) for name in Span._fields}
    return {f.name: _Field(hints[f.name], f.default) for f in fields(kind) if f.name not in _NOT_STORED}


def dump(value: Any) -> Any:
    """A value of the model as JSON data. Fields that have their default are left out."""
    if type(value) is str:
        return value
    if isinstance(value, Style):
        return [name for name, style in STYLE_NAMES.items() if style & value]
    if isinstance(value, str | int):
        return value
    if isinstance(value, Text) and not value.spans:
        return value.plain
    if isinstance(value, PartialDate) and parse_iso(format_date(value)) == value:
        return format_date(value)
    if type(value) is tuple:
        return [dump(part) for part in value]
    kind: type = type(value)
    stored = stored_fields(kind)
    return {
        name: dump(part)
        for name, (_, default) in stored.items()
        if (part := getattr(value, name)) is not default and part != default
    }


def load(kind: Any, data: Any, path: str, unknown: list[str]) -> Any:
    """The value of this type that the data holds. The paths of keys that the model lacks are added to `unknown`."""
    if type(data) is str and kind in (str, Text):
        return kind(data)
    if isinstance(kind, UnionType):
        return None if data is None else load(get_args(kind)[0], data, path, unknown)
    if kind in SCALARS:
        return _load_scalar(kind, data, path)
    if kind is Style:
        names = load(tuple[str, ...], data, path, unknown)
        return Style(sum({_choose(STYLE_NAMES, name, path) for name in names}))
    if isinstance(kind, GenericAlias):
        _expect(isinstance(data, list), "an array", data, path)
        return tuple(load(kind.__args__[0], part, f"{path}[{index}]", unknown) for index, part in enumerate(data))
    if issubclass(kind, StrEnum):
        return _choose(_members(kind), _load_scalar(str, data, path), path)
    if kind is PartialDate and isinstance(data, str):
        date = parse_iso(data)
        _expect(date is not None, 'a date such as "2015" or "2015-09"', data, path)
        return date
    return _load_object(kind, data, path, unknown)


def load_field(name: str, data: Any) -> Any:
    """The value that the data holds for this field of a work."""
    return load(stored_fields(Work)[name].kind, data, name, [])


def _load_scalar(kind: type, data: Any, path: str) -> Any:
    _expect(type(data) is kind, f"{'an' if kind is int else 'a'} {SCALARS[kind]}", data, path)
    if kind is int:
        least, most = BOUNDS.get(path.rpartition(".")[2], ANY_COUNT)
        _expect(least <= data <= most, f"a number from {least} to {most}", data, path)
    return data


def _load_object(kind: Any, data: Any, path: str, unknown: list[str]) -> Any:
    _expect(isinstance(data, dict), "a string or an object" if kind in (Text, PartialDate) else "an object", data, path)
    stored = stored_fields(kind)
    values = {}
    for name, part in data.items():
        if name in stored:
            values[name] = load(stored[name].kind, part, f"{path}.{name}", unknown)
        else:
            unknown.append(f"{path}.{name}")
    for name in required_fields(kind):
        if name not in values:
            raise ShapeError(f"{path}.{name}", "is missing")
    try:
        return kind(**values)
    except ValueError as error:
        raise ShapeError(path, str(error)) from None


@cache
def required_fields(kind: Any) -> list[str]:
    return [name for name, field in stored_fields(kind).items() if field.default is MISSING]


@cache
def _members(kind: Any) -> dict[str, Any]:
    return {member.value: member for member in kind}


def _choose(choices: dict[str, Any], name: str, path: str) -> Any:
    _expect(name in choices, f"a name from the schema, such as {next(iter(choices))!r}", name, path)
    return choices[name]


def _expect(holds: bool, expected: str, data: Any, path: str) -> None:
    if not holds:
        found = {dict: "an object", list: "an array", type(None): "null"}.get(type(data)) or repr(data)[:40]
        raise ShapeError(path, f"expected {expected}, found {found}")
