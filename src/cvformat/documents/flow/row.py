"""A row of set type, as the readers of PDF and plain text measure it."""

from dataclasses import dataclass
from math import inf

from cvformat.documents.document import Break
from cvformat.model import Location, Text

GAP = 0.12  # Of a line: less is the unevenness of type.
NEIGHBOURS = 12  # Rows on either side that show the habits of a list.


@dataclass(slots=True, kw_only=True)
class Row:
    """One row of a PDF or of a text file. All lengths are in one unit, whichever it is."""

    text: Text  # The main cell, with its list marker.
    label: Text = Text()  # The cells in the margin before it.
    tail: Text = Text()  # The cells after it.
    at: Location
    left: float  # Of the main cell, from the column's edge.
    outset: float = 0  # How much further left the label starts.
    parting: float = inf  # The space between the label and the main cell, where it was measured.
    width: float
    room: float  # What is left free after the main cell.
    first_word: float  # Its width.
    size: float
    pitch: float | None  # From the baseline above; None at the top of a page or column.
    ruled: bool = False  # A rule runs above it.
    marker: str = ""
    heading: int = 0
    # What the judging of breaks fills in.
    gap: float = 0  # Extra space above, in lines.
    forced: bool = False  # Its first word would not have fitted on the row above.
    start: Break = Break.BLOCK
