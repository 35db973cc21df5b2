"""The person whose CV it is: name, contact details, posts, funding, distinctions and service."""

from cvformat.extract.person.owner import find_name
from cvformat.extract.person.reading import read_person

__all__ = ["find_name", "read_person"]
