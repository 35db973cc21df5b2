"""Two lists of the authors of one work: whether they agree, and the best list that both together give."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz.distance import OSA

from cvformat.model import Contributor, Name, Work
from cvformat.normalize.matching import fold, name_keys, same_person, spelled_out

_SAMPLE = 12  # So many names decide; a collaboration's thousands add nothing.
_SEARCHED = 100
_GROUP_WORDS = ("collaboration", "consortium", "group", "team", "committee", "investigators", "network")


def same_authors(a: Work, b: Work) -> bool | None:
    """Whether most of the shorter list is in the longer. None where the lists cannot tell."""
    few, many = sorted((a, b), key=lambda work: (len(_people(work)), work.authors_cut_at is not None))
    sample, others = [person.name for person in _people(few)[:_SAMPLE]], _people(many)[:_SEARCHED]
    if not sample:
        return None
    found = [
        alike(name, others[index].name) or any(alike(name, other.name) for other in others)
        for index, name in enumerate(sample)
    ]
    if 2 * sum(found) + alike(sample[0], others[0].name) > len(sample):
        return True
    if is_group(sample[0]) != is_group(others[0].name):
        return None
    only_owner = len(sample) == 1 and few.authors_cut_at is None  # A CV's entry that names nobody else.
    return None if only_owner and many.authors_cut_at is not None else False


def alike(a: Name, b: Name) -> bool:
    """Like `same_person`, but lenient, as befits two names on what seems to be one work."""
    if same_person(a, b):
        return True
    (given_a, family_a), (given_b, family_b) = _halves(a), _halves(b)
    if not family_a or not family_b:
        return False
    if family_a == given_b and family_b[0].startswith(given_a[0][:1] if given_a else ""):
        return True  # The halves were swapped, and perhaps shortened afterwards.
    if family_b == given_a and family_a[0].startswith(given_b[0][:1] if given_b else ""):
        return True
    if given_a and given_b and given_a[0][0] != given_b[0][0]:
        return False
    if family_a == family_b:
        return not (spelled_out(a) and spelled_out(b)) or _mistyped("".join(given_a), "".join(given_b))
    if given_a == given_b and spelled_out(a) > 4 and OSA.distance("".join(family_a), "".join(family_b)) == 1:
        return True  # A slip in a surname too short to show it, beside a given name that is telling.
    return family_a[0] == family_b[0] or family_a[-1] == family_b[-1] or _mistyped("".join(family_a), "".join(family_b))


def complete(people: Sequence[Contributor], others: Sequence[Contributor], *, marks: bool) -> tuple[Contributor, ...]:
    """The people, with the fuller names, iDs, affiliations and, if asked, marks that the other list has for them."""
    if people == others or not others:
        return tuple(people)
    result = list(people)
    for index, other in counterparts(people, others).items():
        person = people[index]
        result[index] = Contributor(
            name=_fuller(person.name, other.name),
            marks=person.marks or (other.marks if marks else ()),
            orcid=person.orcid or other.orcid,
            affiliation=person.affiliation or other.affiliation,
        )
    return tuple(result)


def counterparts(people: Sequence[Contributor], others: Sequence[Contributor]) -> dict[int, Contributor]:
    """Who each of the people is in the other list. Position decides between two "Y. Wang"s."""
    pairs = {i: i for i, (a, b) in enumerate(zip(people, others, strict=False)) if same_person(a.name, b.name)}
    free: defaultdict[str, list[int]] = defaultdict(list)
    for index, other in enumerate(others):
        for key in name_keys(other.name) if index not in pairs else ():
            free[key].append(index)
    taken = set(pairs)
    for index, person in enumerate(people):
        if index in pairs:
            continue
        near = {i for key in name_keys(person.name) for i in free[key][:_SEARCHED]} - taken
        fitting = [i for i in near if same_person(person.name, others[i].name)]
        if not fitting and index < len(others) and index not in taken and alike(person.name, others[index].name):
            fitting = [index]
        if len(fitting) == 1:
            pairs[index] = fitting[0]
            taken.add(fitting[0])
    return {index: others[other] for index, other in pairs.items()}


def _fuller(name: Name, other: Name) -> Name:
    """Initials give way to words. Any other difference is a conflict, which the first name wins."""
    has_initials = spelled_out(name) < sum(map(str.isalpha, name.given))
    gains = spelled_out(other) > spelled_out(name) if has_initials else bool(other.given and not name.given)
    if name.literal or not gains or not same_person(name, other):
        return name
    # "María Díaz Soto" may have been split at either space. The longer surname is the one that somebody chose.
    surname = _words(name.surname)
    moved = len(surname) - len(_words(other.surname))
    words = other.given.split()
    if moved < 0 or name_keys(name).isdisjoint(name_keys(Name(family=other.surname))):
        return other
    if 0 < moved < len(words) and fold(words[-1]) in surname:
        del words[-moved:]
    return replace(name, given=" ".join(words))


def _people(work: Work) -> tuple[Contributor, ...]:
    return work.authors or work.editors


def _halves(name: Name) -> tuple[list[str], list[str]]:
    return _words(name.given), _words(name.literal or name.family)


def _words(text: str) -> list[str]:
    return fold(text).replace("-", " ").replace(".", " ").split()


def _mistyped(a: str, b: str) -> bool:
    return a == b or (max(len(a), len(b)) > 3 and OSA.distance(a, b, score_cutoff=1) <= 1)


def is_group(name: Name) -> bool:
    return fold(str(name)).endswith(_GROUP_WORDS)
