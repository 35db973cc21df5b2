"""Plain values for the model's fields: a string for a text, a list for a tuple, 2021 for a date."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import MISSING, fields
from enum import StrEnum
from functools import cache
from numbers import Integral
from operator import attrgetter
from types import UnionType
from typing import TYPE_CHECKING, Any, Generic, TypeVar, get_args, get_origin, get_type_hints

from cvformat.model.text import Text

if TYPE_CHECKING:
    Held = TypeVar("Held")
    Given = TypeVar("Given")

    class Takes(Generic[Held, Given]):
        """To a type checker, a field that holds the first type and may also be given the second."""

        def __get__(self, instance: object, owner: object) -> Held: ...
        def __set__(self, instance: object, value: Held | Given) -> None: ...
else:

    class Takes:
        def __class_getitem__(cls, types):
            return types[0]


# Defaults for such fields.
REQUIRED: Any = MISSING  # mypy sees through `Takes` only where something is assigned.
NO_ITEMS: Any = ()
NO_STRING: Any = ""
NO_TEXT: Any = Text()
NO_VALUE: Any = None


class Checked:
    """The base of the model's dataclasses. It converts plain values, and refuses wrong ones by the field's name.

    A class that a plain value may stand for has the class method `_from_plain`.
    """

    __slots__ = ()

    def __post_init__(self) -> None:
        # Readers make values by the ten thousand, all of the right types. Those cost one look-up, not one a field.
        layout = _layout(type(self))  # type: ignore[arg-type]
        values = layout.values(self)
        if tuple(map(type, values)) in layout.right_types:
            for index, item_type in layout.item_types:
                if values[index] and not item_type.issuperset(map(type, values[index])):
                    break
            else:
                return
        for (name, kind, default), value in zip(layout.fields, values, strict=True):
            try:
                held = default if value is None and default is not MISSING else _converted(value, kind)
            except (TypeError, ValueError) as error:
                raise type(error)(f"{type(self).__name__}.{name}: {error}") from None
            object.__setattr__(self, name, held)
        layout.right_types.add(tuple(map(type, layout.values(self))))

    def __repr__(self) -> str:
        values = ((each, getattr(self, each.name)) for each in fields(self) if each.repr)  # type: ignore[arg-type]
        shown = (
            f"{each.name}={str(value) if isinstance(value, StrEnum) else value!r}"
            for each, value in values
            if value != each.default
        )
        return f"{type(self).__name__}({', '.join(shown)})"


class _Layout:
    """The fields of one class, and the combinations of types that have been found right for them."""

    def __init__(self, kind: Any) -> None:
        hints = get_type_hints(kind)
        self.fields = [(each.name, hints[each.name], each.default) for each in fields(kind)]
        self.values: Callable[[object], tuple[Any, ...]] = attrgetter(*(name for name, _, _ in self.fields))
        self.item_types = [
            (index, frozenset(get_args(hint)[:1]))
            for index, (_, hint, _) in enumerate(self.fields)
            if get_origin(hint) is tuple
        ]
        self.right_types: set[tuple[type, ...]] = set()


_layout = cache(_Layout)


def wrong_type(value: object, expected: str) -> TypeError:
    return TypeError(f"expected {expected}, not {value!r:.60}")


def _converted(value: Any, kind: Any) -> Any:
    if isinstance(kind, UnionType):  # Always with None, which is the default.
        kind = get_args(kind)[0]
    if type(value) is kind:
        return value
    if get_origin(kind) is tuple:
        return _items(value, get_args(kind)[0])
    is_number = isinstance(value, Integral) and not isinstance(value, bool)
    if kind in (str, Text):
        if not (is_number or isinstance(value, str | Text)):
            raise wrong_type(value, "a string")
        return kind(str(value))
    if kind is int:
        if not is_number:
            raise wrong_type(value, "a whole number")
        return int(value)
    if isinstance(value, kind):
        return value
    if not hasattr(kind, "_from_plain"):
        raise wrong_type(value, f"a {kind.__name__}")
    return kind._from_plain(int(value) if is_number else value)


def _items(value: Any, kind: Any) -> tuple[Any, ...]:
    if isinstance(value, Mapping) and hasattr(kind, "_from_pair"):
        return tuple(kind._from_pair(*pair) for pair in value.items())
    if isinstance(value, Mapping | Set | bytes):
        raise wrong_type(value, "a list")
    if isinstance(value, str) and hasattr(kind, "_require_one"):
        kind._require_one(value)
    if isinstance(value, str | Text) or not isinstance(value, Iterable):
        value = () if value == "" else (value,)
    return tuple(_converted(item, kind) for item in value)
