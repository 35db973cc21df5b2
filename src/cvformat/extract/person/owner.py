"""Whose CV it is."""

import re

from cvformat.documents.document import Document
from cvformat.extract.person.words import terms
from cvformat.model import Name
from cvformat.normalize.names import PARTICLES, parse_name


def find_name(document: Document) -> Name | None:
    """The name that the document gives as its owner's, in its first lines or its metadata."""
    texts = [line.text.plain for line in document.lines[:3]]
    texts += [value for key, value in document.meta if key in ("author", "title")]
    for text in texts:
        for part in re.split(r"[\t,|:]| [-–—] ", re.sub(r"\([^()]*\)", " ", text[:200])):
            words = part.split()
            capitals = all(word[0].isupper() or word in PARTICLES for word in words)
            if 2 <= len(words) <= 5 and capitals and not terms("not-names").occur_in(part):
                return parse_name(part)
    return None
