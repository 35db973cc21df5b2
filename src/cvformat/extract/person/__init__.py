"""The person whose CV it is: name, contact details, posts, funding, distinctions and service."""

from cvformat.extract.person.owner import find_name

__all__ = ["find_name"]  # Most outputs need the name alone, and need not wait for `reading` to be imported.
