"""An entry's authors and editors, with the owner where the entry takes them for granted."""

import re
from dataclasses import replace
from typing import Any

from cvformat.extract.contributors import NameList, read_names
from cvformat.extract.tagger import Field, Tagged
from cvformat.extract.tokens import BOLD, MARKS
from cvformat.extract.vocabulary import vocabulary
from cvformat.model import Contributor, Name, Work
from cvformat.normalize.matching import same_person

_MOST_LISTS = 4
_LAST_MARKS = re.compile(rf"[.,]?[{MARKS}#]+(?! ?[a-zA-Z])")
_GROUP = re.compile("(?i)collaborat|consort|team|group|investigators|members|network|committee|project")
_SAME_AS_ABOVE = re.compile(r"[—–_-]{2,}[ ,]*(?:and |& )?")  # Chicago's dash, which in a CV stands for the owner.


def people_of(tagged: Tagged, owner: Name | None) -> dict[str, Any]:
    """The fields of a work that name people."""
    authors, editors = _names(tagged, "author", owner), _names(tagged, "editor", owner).people
    people = tuple(
        replace(each, name=owner) if owner and _stands_for(each.name, owner) else each for each in authors.people
    )
    cut_at = authors.cut_at
    if cut_at is None and any(map(_is_affiliation, people[1:])) and names_coauthors(tagged):
        people = (people[0], *(person for person in people[1:] if not _is_affiliation(person)))
    count = next((int(item.value) for item in tagged.tokens.found if item.kind == "count"), None)
    if count and cut_at is None:
        cut_at = len(people)
    if count and f"{count} authors" not in tagged.text.plain:  # "and 12 others"
        count += len(people)
    if owner and not _has(people, owner):
        edited = not tagged.all("venue") and _has(editors, owner)
        if names_coauthors(tagged) if people else not edited:
            people = (Contributor(name=owner), *people)
            cut_at = cut_at and cut_at + 1
    return {"authors": people, "authors_cut_at": cut_at if people else None, "author_count": count, "editors": editors}


def reviewer_of(review: Work, owner: Name | None) -> dict[str, Any]:
    """A review that is cited as a book, with its imprint, names the book's authors, and is by the owner."""
    if owner and review.venue and (review.publisher or review.place) and not _has(review.authors, owner):
        return {"authors": (Contributor(name=owner),), "authors_cut_at": None, "author_count": None}
    return {}


def names_coauthors(tagged: Tagged) -> bool:
    """Whether the entry's names follow "with", and so leave out the owner."""
    plain, start = tagged.text.plain, next((field.start for field in tagged.all("author")), 0)
    last = max((field.end for field in tagged.fields if field.end <= start and field.name != "note"), default=0)
    cue = (
        plain[max(last, start - 30) : start]
        + plain[start : start + 8].partition(" ")[0].lower() * plain[start : start + 1].islower()
    )
    return "with" in vocabulary("remarks").found(cue) or bool(_SAME_AS_ABOVE.fullmatch(plain[:start]))


def _stands_for(name: Name, owner: Name) -> bool:
    """Whether a name is only the owner's initials, as some sign their own list: "AO and J. Lind"."""
    typed = re.sub(r"[ .-]", "", name.given + name.family)
    if len(typed) < 2 or not typed.isupper():
        return False
    words = re.findall(r"[^\W\d]+", f"{owner.given} {owner.family}")
    initials = "".join(word[0] for word in words)
    return typed in (initials, initials[:1] + initials[-1:])


def _is_affiliation(person: Contributor) -> bool:
    """Whether, after a co-author's name, this says where they work: "with Jonas Lind, Northgate University"."""
    return bool(person.name.literal) and not _GROUP.search(person.name.literal)


def in_bold(people: tuple[Contributor, ...], tagged: Tagged) -> tuple[Contributor, ...]:
    """Those of an entry's people whose family name is bold or underlined."""
    bold = {word for word, look in zip(tagged.tokens.words, tagged.looks, strict=True) if look & BOLD}
    return tuple(person for person in people if person.name.family.rpartition(" ")[2] in bold)


def _names(tagged: Tagged, name: str, owner: Name | None) -> NameList:
    """The first list of such names. If the owner is only in a later one, that is its rest or the true list."""
    found = tagged.all(name)[:_MOST_LISTS]
    first = _list_from(tagged, found[0], owner) if found else NameList()
    if len(found) < 2 or not owner or _has(first.people, owner) or names_coauthors(tagged):
        return first
    for field in found[1:]:
        if _has((later := _list_from(tagged, field, owner)).people, owner):
            if any(found[0].start < title.start < field.start for title in tagged.all("title")):
                return later
            cut_at = first.cut_at or (later.cut_at and later.cut_at + len(first.people))
            return NameList(first.people + later.people, cut_at)
    return first


def _has(people: tuple[Contributor, ...], name: Name) -> bool:
    return any(same_person(person.name, name) for person in people)


def _list_from(tagged: Tagged, first: Field, owner: Name | None) -> NameList:
    text, start, end = tagged.text, first.start, _end_of_list(tagged, first)
    following = next((start for start in tagged.tokens.starts if start >= end), len(text))  # Marks are no tokens.
    marks = _LAST_MARKS.match(text.plain, end)
    return read_names(text[len(text.plain[:start].rstrip(MARKS)) : max(following, marks.end() if marks else 0)], owner)


def _end_of_list(tagged: Tagged, first: Field) -> int:
    """A list goes on past a remark in brackets, but not past another field or a remark of its own line."""
    end = first.end
    for field in tagged.fields[tagged.fields.index(first) + 1 :]:
        if field.name == first.name:
            end = field.end
        elif field.name in ("title", "date") or not re.search(r"[(\[]", tagged.text.plain[end : field.start + 1][:200]):
            break
    return end
