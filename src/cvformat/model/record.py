"""What one input holds."""

from dataclasses import dataclass, field

from cvformat.model.diagnostics import Diagnostic
from cvformat.model.person import Person
from cvformat.model.work import Work


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """A person and their works, with the problems met in reading them."""

    person: Person = Person()
    works: tuple[Work, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = field(default=(), compare=False, repr=False)
