"""BibTeX and BibLaTeX.

Reading goes from text to entries (`splitting`, `blocks`, `scanner`), fills in what they inherit (`inheritance`) and
makes a work of each (`to_work`). Writing makes the fields (`from_work`) and reads them again, to learn what was lost
(`writer`).
"""

from cvformat.formats.bibtex.reader import read
from cvformat.formats.bibtex.writer import write, write_entry

__all__ = ["read", "write", "write_entry"]
