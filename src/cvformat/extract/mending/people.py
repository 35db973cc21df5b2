"""Authors and editors."""

import re

from cvformat.extract.lexicon import Use, key, lexicon
from cvformat.extract.mending.draft import Draft
from cvformat.extract.mending.sources import follows_in
from cvformat.extract.vocabulary import vocabulary
from cvformat.normalize.names import PARTICLES

_SURNAME = re.compile(r"([A-Z][^\W\d]+)[:.,] (?=.{10})")
_HALF_NAME = re.compile(r"[a-z][*#†]?(?:,| and) [A-Z][^\W\d]*\.?$")  # A given name after a whole name.
_WORD_AFTER_NAME = re.compile(r"[a-z] [A-Z]{1,3}\. ([A-Z][^\W\d]+)$")  # "Okafor A. Health | and care"
_ACRONYM_AFTER_NAME = re.compile(
    r"(?:&|and) [\w’' -]+[a-z], (?:[A-Z]\. ){1,3}([A-Z]\w*[A-Z]\w*)$"
)  # "& Lind, J. MOSS|:"
_NAME = r"(?:[A-Z][\w.'’-]{0,20} |(?:van|von|de[lr]?|d[aio]|ter) ){1,4}[A-Z][\w'’-]{1,20}"
_AFFILIATED = re.compile(rf"{_NAME} \([^()\d]{{2,90}}\)(?:(?:,? and|,| &) {_NAME} \([^()\d]{{2,90}}\)){{1,9}}")
_REST = re.compile(r"[.,;]? (?=\w)")
_WITH_NAMES = re.compile(rf"(?<=.{{20}}) with ([A-Z]\w+) (?:[A-Z]\. )?[A-Z][\w-]+(?:(?:,? and|,) {_NAME}){{0,6}}$")
_GROUP = re.compile(
    r"(?i)([^.]{3,150} (?:group|consortium|collaborat\w+|investigators|network|team|committee))\. (?=\w)"
)
_GENRE = re.compile(r"[,.] ([^\W\d]+(?: [^\W\d]+)?)$")
_EDITOR = re.compile(r"(?i)\b(?:[eé]d|h(?:rs|erausge)?g|dir|co+rd|org|red|cur|comp|toim|szerk|ред)|[编編]")
_OTHER_ROLE = re.compile(
    r"(?i)(?:(?:supervised|examined|advised|translated|illustrated|reviewed|foreword) by"
    r"|(?:advis[eo]r|supervisor)s?:)\W{0,2}$"
)


def whole_names(draft: Draft) -> None:
    """No cut falls inside a name: "de Dios | Pont, J." and "..., Ada | Okafor: Moss"."""
    for index in draft.where("author"):
        field = draft.fields[index]
        if index and draft.names[index - 1] in ("venue", "note", "place") and draft.before(index) in ("", " ", ", "):
            left = draft.value(index - 1)
            if left.partition(" ")[0] in PARTICLES and left[-1].isalpha() and len(left) < 20:
                draft.rename(index - 1, "author")
        if draft.names[index + 1 : index + 2] == ["title"] and draft.before(index + 1) == " ":
            title = draft.fields[index + 1]
            surname = _SURNAME.match(draft.plain, title.start, title.end)
            if surname and _HALF_NAME.search(draft.value(index)[-60:]):
                draft.put(index, index + 2, field._replace(end=surname.end(1)), title._replace(start=surname.end()))


def neighbours(draft: Draft) -> None:
    """A list of names runs neither into the title's first word nor into a list of editors."""
    for index in reversed(draft.where("author")):
        if index + 1 == len(draft.names) or (between := draft.before(index + 1)) not in (" ", ": "):
            continue
        names, following = draft.fields[index : index + 2]
        if following.name == "editor" and between == " " and re.search(r"\b[A-Z]\.$", draft.value(index)[-3:]):
            draft.put(index, index + 2, following._replace(start=names.start))
        elif following.name == "title" and (between == ": " or draft.value(index + 1)[0].islower()):
            pattern = _WORD_AFTER_NAME if between == " " else _ACRONYM_AFTER_NAME
            if word := pattern.search(draft.plain, max(names.start, names.end - 60), names.end):
                draft.put(
                    index, index + 2, names._replace(end=word.start(1) - 1), following._replace(start=word.start(1))
                )


def with_affiliations(draft: Draft) -> None:
    """A list goes on past where each name works: "with Jonas Lind (Eastmoor) and Wei Zhao (Fern Bank)"."""
    for index in draft.where("author")[:1]:
        names = draft.fields[index]
        found = _AFFILIATED.match(draft.plain, names.start)
        if not found or found.end() <= names.end or not draft.before(index).endswith("ith "):
            continue
        last = max(place for place, field in enumerate(draft.fields) if field.start < found.end())
        rest = _REST.match(draft.plain, found.end(), draft.fields[last].end)
        after = [draft.fields[last]._replace(start=rest.end())] if rest else []
        draft.put(index, last + 1, names._replace(end=found.end()), *after)


def from_title(draft: Draft) -> None:
    """A draft's title does not end in its co-authors: "Moss on walls with Jonas Lind"."""
    if draft.names == ["title"] and (found := _WITH_NAMES.search(draft.plain, *draft.fields[0][1:3])):
        known = lexicon().uses(key(found[1])) & (Use.GIVEN | Use.TITLE) == Use.GIVEN
        if known and draft.plain[: found.start()].split()[-1].islower():
            draft.split(0, found.start(), found.start(1), "author")


def consortium(draft: Draft) -> None:
    """PubMed puts a group after a semicolon, as the last of the authors."""
    if draft.names[:2] == ["author", "title"] and draft.before(1) == "; ":
        names, title = draft.fields[:2]
        if group := _GROUP.match(draft.plain, title.start, title.end):
            draft.put(0, 2, names._replace(end=group.end(1)), title._replace(start=group.end()))


def known(draft: Draft, owner: str) -> None:
    """The owner's name beside the authors is one of them, and so are names after "with"."""
    for index in draft.where("note", "venue", "publisher", "place"):
        words = draft.value(index).strip("() ").split()
        if not 0 < len(words) < 5:
            continue
        beside = "author" in draft.names[max(index - 1, 0) : index + 2]
        after_with = not draft.has("author") and re.search(r"[Ww]ith $", draft.before(index)) and len(words) > 1
        if (beside and words[-1] == owner) or (
            after_with and all(word.istitle() for word in words) and not vocabulary("words").found(" ".join(words))
        ):
            draft.rename(index, "author")


def _lacks_its_cue(draft: Draft, index: int) -> bool:
    """Whether nothing calls these names, the entry's only ones, editors."""
    if draft.where("author", "editor") != [index] or follows_in(draft, index):
        return False
    field = draft.fields[index]
    return not _EDITOR.search(draft.plain, max(field.start - 40, 0), field.end + 30)


def roles(draft: Draft) -> None:
    """Names before the title wrote it, those after "In" edited it, and an examiner or translator did neither."""
    for index in reversed(draft.where("author", "editor")):
        field, earlier, later = draft.fields[index], draft.names[:index], draft.names[index + 1 :]
        other = _OTHER_ROLE.search(draft.plain[max(field.start - 20, 0) : field.start])
        if (other or draft.value(index).endswith((" Award", " Prize"))) and "title" in earlier:
            draft.rename(index, "note")
        elif field.name == "editor":
            if _lacks_its_cue(draft, index) or (
                not draft.has("author")
                and "editor" not in earlier
                and "editor" in later
                and "title" in later[: later.index("editor")]
            ):
                draft.rename(index, "author")
        elif {"author", "title"} <= set(earlier) and not draft.has("editor") and follows_in(draft, index):
            draft.rename(index, "editor")
        elif (
            last := _GENRE.search(draft.plain, max(field.end - 30, field.start), field.end)
        ) and "thesis" in vocabulary("words").found(last[1]):
            draft.split(index, last.start(), last.start(1), "genre")
