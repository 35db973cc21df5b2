"""The fields that the model does not know."""

from collections.abc import Iterable

from cvformat.model import Extra


def in_order(extras: Iterable[Extra]) -> tuple[Extra, ...]:
    """The one order in which every reader gives extra fields, so that a work is equal whichever way it came."""
    return tuple(sorted(extras, key=lambda extra: (extra.format, extra.name)))
