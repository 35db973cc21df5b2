"""The fields that the model does not know."""

from collections.abc import Iterable
from operator import attrgetter

from cvformat.model import Extra

SYNC_MARKS = "cvformat-sync"  # The format of the extra field in which `sync` keeps its marks. It is no data.
_BY_NAME = attrgetter("format", "name")


def in_order(extras: Iterable[Extra]) -> tuple[Extra, ...]:
    """The one order in which every reader gives extra fields, so that a work is equal whichever way it came."""
    return tuple(sorted(extras, key=_BY_NAME))
