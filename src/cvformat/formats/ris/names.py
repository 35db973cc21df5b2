"""One name, to and from a line of RIS."""

import re

from cvformat.model import Name
from cvformat.normalize.names import PARTICLES, is_cjk, is_initials, is_suffix, make_name, parse_name

ROLE = re.compile(r"(?<=\S),? \(?(?:eds?|[Ee]ditors?|Eds|Hrsg|Ed(?=[.)]))\.?\)?\.?$")
_LIFE = re.compile(r",? \(?(?:[bd]\. |ca?\. )?\d{4}\??(?:[-–](?:\d{4})?)?\)?\.?$")  # Catalogues add "1845-1927".
_ORGANIZATION = re.compile(
    r"(?i)[\d&/:()]|\b(?:the|of|for|and|on|inc|ltd|llc|gmbh|corp|co)\b|\b(?:academy|administration|agency|alliance|"
    r"association|authority|bank|board|bureau|cent(?:er|re)s?|collaborat\w+|college|commission|committee|company|"
    r"consortium|corporation|council|department|federation|forum|foundation|fund|government|group|health|hospital|"
    r"initiative|institut\w*|international|investigators|laborator\w+|ministry|museum|national|nations|network|office|"
    r"organi[sz]ation|panel|partnership|press|program(?:me)?|project|research|school|services?|society|statistics|"
    r"survey|task force|team|trust|union|universi\w+)\b"
)


def read_name(text: str) -> Name:
    """Read "Okafor, Ada, Jr.", "Okafor A N" or "Ada Okafor". A comma at the end marks an organisation, whose own commas
    are doubled.
    """
    if text.endswith(",") and (",," in text or text.count(",") == 1 or _ORGANIZATION.search(text)):
        return Name(literal=text[:-1].replace(",,", ",").strip())
    text = ROLE.sub("", _LIFE.sub("", text) if "," in text else text)
    surname, *rest = (part.strip() for part in text.split(","))
    if not rest:
        return _undivided(text)
    if not surname:
        return parse_name(text)
    if len(rest) > 1 and is_suffix(rest[0]):
        rest = [*rest[1:], rest[0]]
    if " " in surname and is_suffix(surname.split()[-1]):
        surname, suffix = surname.rsplit(None, 1)
        rest.append(suffix)
    return make_name(_spaced(rest[0]), surname, ", ".join(filter(None, rest[1:])))


def _undivided(text: str) -> Name:
    words = text.split()
    has_initials = any(len(word) < 3 or "." in word for word in words if is_initials(word))
    capitalised = all(word in PARTICLES or (word[0].isupper() and not word.isupper()) for word in words)
    if len(words) < 2 or is_cjk("".join(words)) or (len(words) == 2 and is_initials(words[1])):
        return parse_name(text)
    if (has_initials or (capitalised and len(words) < 6)) and not _ORGANIZATION.search(text):
        return parse_name(text)
    return Name(literal=text)


def _spaced(given: str) -> str:
    return " ".join(given) if len(given) <= 3 and given.isalpha() and given.isupper() else given


def write_name(name: Name) -> str:
    if name.literal:
        return name.literal.replace(",", ",,") + ","  # EndNote's way to keep a name whole.
    if not name.given and not name.suffix:
        return name.surname + ", ," * (" " in name.surname or is_cjk(name.surname))
    return ", ".join((name.surname, name.given, name.suffix)).removesuffix(", ")
