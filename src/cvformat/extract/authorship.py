"""An entry's authors and editors, with the owner where the entry takes them for granted."""

import re
from typing import Any

from cvformat.extract.contributors import NameList, read_names
from cvformat.extract.tagger import Field, Tagged
from cvformat.extract.tokens import BOLD, MARKS
from cvformat.extract.vocabulary import vocabulary
from cvformat.model import Contributor, Name
from cvformat.normalize.matching import same_person

_LAST_MARKS = re.compile(rf"[.,]?[{MARKS}#]+(?! ?[a-zA-Z])")
_SAME_AS_ABOVE = re.compile(r"[—–_-]{2,}[ ,]*(?:and |& )?")  # Chicago's dash, which in a CV stands for the owner.


def people_of(tagged: Tagged, owner: Name | None) -> dict[str, Any]:
    """The fields of a work that name people."""
    authors, editors = _names(tagged, "author"), _names(tagged, "editor").people
    people, cut_at = authors.people, authors.cut_at
    count = next((int(item.value) for item in tagged.tokens.found if item.kind == "count"), None)
    if count and cut_at is None:
        cut_at = len(people)
    if count and f"{count} authors" not in tagged.text.plain:  # "and 12 others"
        count += len(people)
    if owner and not any(same_person(person.name, owner) for person in people):
        edited = not tagged.all("venue") and any(same_person(editor.name, owner) for editor in editors)
        if names_coauthors(tagged) if people else not edited:
            people = (Contributor(name=owner), *people)
            cut_at = cut_at and cut_at + 1
    return {"authors": people, "authors_cut_at": cut_at if people else None, "author_count": count, "editors": editors}


def names_coauthors(tagged: Tagged) -> bool:
    """Whether the entry's names follow "with", and so leave out the owner."""
    plain, start = tagged.text.plain, next((field.start for field in tagged.all("author")), 0)
    last = max((field.end for field in tagged.fields if field.end <= start and field.name != "note"), default=0)
    cue = (
        plain[max(last, start - 30) : start]
        + plain[start : start + 8].partition(" ")[0].lower() * plain[start : start + 1].islower()
    )
    return "with" in vocabulary("remarks").found(cue) or bool(_SAME_AS_ABOVE.fullmatch(plain[:start]))


def in_bold(people: tuple[Contributor, ...], tagged: Tagged) -> tuple[Contributor, ...]:
    """Those of an entry's people whose family name is bold or underlined."""
    bold = {word for word, look in zip(tagged.tokens.words, tagged.looks, strict=True) if look & BOLD}
    return tuple(person for person in people if person.name.family.rpartition(" ")[2] in bold)


def _names(tagged: Tagged, name: str) -> NameList:
    found = tagged.all(name)
    if not found:
        return NameList()
    text, start, end = tagged.text, found[0].start, _end_of_list(tagged, found)
    following = next((start for start in tagged.tokens.starts if start >= end), len(text))  # Marks are no tokens.
    marks = _LAST_MARKS.match(text.plain, end)
    return read_names(text[len(text.plain[:start].rstrip(MARKS)) : max(following, marks.end() if marks else 0)])


def _end_of_list(tagged: Tagged, found: list[Field]) -> int:
    """A list goes on past a remark in brackets, but not past another field or a remark of its own line."""
    end = found[0].end
    for field in tagged.fields[tagged.fields.index(found[0]) + 1 :]:
        if field.name == found[0].name:
            end = field.end
        elif field.name in ("title", "date") or not re.search(r"[(\[]", tagged.text.plain[end : field.start + 1][:200]):
            break
    return end
