"""A digest of all that feeds the networks. The weights carry it, and a test compares it with the code's."""

import hashlib

from cvformat.documents.document import Break, Line
from cvformat.extract.fields.passages import passages_of
from cvformat.extract.fields.reading import FIELDS, NAME_PARTS
from cvformat.extract.models.network import FOLDER
from cvformat.extract.structure.cells import Part, cells_of
from cvformat.extract.structure.entry import CATEGORIES, STATUSES, Entry
from cvformat.extract.structure.layout import page_of
from cvformat.extract.vocabulary import DATA
from cvformat.model import Name, Span, Style, Text

_LOOKS = (Span(0, 6, Style.BOLD), Span(8, 12, Style.ITALIC | Style.UNDERLINE, "https://doi.org/10.5555/a"))
_TEXTS = (
    "Okafor, A. N.*, & Müller, É. (2021). “Moss on walls?” Journal of Ecology, XII(03): 1–9. doi:10.5555/a.1",
    "2020\tOkafor AN et al. [in press] IEEE eMoss’22; arXiv:2101.00001 | PMID: 123456 {50%} $5 + a/b @ … †",
    "林青、オカフォー, 오카포, Окафор：《苔》（2019）。",
)


def feature_digest() -> str:
    owner = Name(given="Ada", family="Okafor")
    lines = [Line(text=Text("Selected Journal Articles"), heading=2, size=1.4, gap=1)]
    for number, text in enumerate(_TEXTS, 1):
        place = {"depth": 1, "boxes": (1, number + 1), "indent": number, "marker": f"[J{number}]"}
        lines += [Line(text=Text(text, _LOOKS), start=Break.ITEM, **place), Line(text=Text("PDF"), start=Break.WRAP)]
    page = page_of(cells_of(lines), owner)
    context = {"headings": ("Research", "Under review"), "year_above": "2021", "marker": "J1", "details": ((20, 30),)}
    passages = passages_of([Entry(text=Text(text, _LOOKS), **context) for text in _TEXTS], owner)
    arrays = [
        page.bounds,
        page.layout,
        *(array for each in (page, *passages) for array in (each.pieces, each.features)),
    ]
    labels = [
        FIELDS,
        NAME_PARTS,
        STATUSES,
        *([str(name) for name in names] for names in (CATEGORIES, Part.__members__)),
    ]
    digest = hashlib.sha256(repr((labels, [array.tolist() for array in arrays])).encode())
    for path in (FOLDER / "pieces.txt", *(DATA / f"{name}.tsv" for name in ("words", "remarks", "headings"))):
        digest.update(path.read_text("utf-8").encode())
    digest.update((DATA / "lexicon.bin").read_bytes())
    return digest.hexdigest()
