"""The bibliography fixtures of the CSL test suite, and citeproc-js's output for the shared items."""

import json
import re
from html.parser import HTMLParser

from cvformat.model import Style
from cvformat.styling.catalog import load_style
from cvformat.styling.csl.bibliography import Bibliography

KNOWN_FAILURES = {
    "bugreports_AutomaticallyDeleteItemsFails": "edits the citations of a document",
    "bugreports_SortedIeeeItalicsFail": "expects 'Jun.' where today's locale has 'June'",
    "flipflop_ItalicsWithOk": "uses citeproc-js's own tag 'nodecor'",
    "flipflop_ItalicsWithOkAndTextcase": "uses citeproc-js's own tag 'nodecor'",
    "label_EditorTranslator1": "merges two full stops across a space",
    "magic_SubsequentAuthorSubstituteNotFooled": "expects 'tran.' where today's locale has 'trans.'",
    "name_InTextMarkupInitialize": "keeps markup on initials",
    "name_InTextMarkupNormalizeInitials": "keeps markup on initials",
    "number_LimitOrdinalsToDayOne": "expects the locale's raised letters as tags",
    "sort_LeadingApostropheOnNameParticle": "sorts on apostrophes",
    "sort_OmittedBibRefMixedNumericStyle": "expects citeproc-js's error message as an entry",
}
TAGS = {"i": Style.ITALIC, "b": Style.BOLD, "sup": Style.SUPERSCRIPT, "sub": Style.SUBSCRIPT}
CSS = {
    "font-variant:small-caps;": (Style.SMALL_CAPS, Style.NONE),
    "text-decoration:underline;": (Style.UNDERLINE, Style.NONE),
    "font-style:normal;": (Style.NONE, Style.ITALIC),
    "font-weight:normal;": (Style.NONE, Style.BOLD),
    "font-variant:normal;": (Style.NONE, Style.SMALL_CAPS),
    "text-decoration:none;": (Style.NONE, Style.UNDERLINE),
    "baseline": (Style.NONE, Style.SUPERSCRIPT | Style.SUBSCRIPT),
}


class Runs(HTMLParser):
    """citeproc-js's HTML as runs of text with their styles. The edge of a `div` is a space."""

    def __init__(self, html):
        super().__init__()
        self.runs, self.styles = [], [Style.NONE]
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        on, off = CSS.get(dict(attrs).get("style"), (TAGS.get(tag, Style.NONE), Style.NONE))
        self.styles.append(self.styles[-1] & ~off | on)
        self.handle_data(" " * (tag == "div"))

    def handle_endtag(self, tag):
        self.styles.pop()
        self.handle_data(" " * (tag == "div"))

    def handle_data(self, data):
        self.runs.append((data, self.styles[-1]))


def comparable(runs):
    """The text with ASCII white space folded, and the style of each letter and digit."""
    text = re.sub(r"[ \t\r\n]+", " ", "".join(run for run, _ in runs)).strip(" ")
    return text, [style & ~Style.KEEP_CASE for run, style in runs for char in run if char.isalnum()]


def rendered(style, items):
    """Each item's id with its runs, in the style's order."""
    bibliography = Bibliography(load_style(style), items)
    numbers = range(len(items), 0, -1) if bibliography.counts_down else range(1, len(items) + 1)
    entries = bibliography.entries(zip(bibliography.order, numbers, strict=True))
    return [
        (items[index].get("id"), [(" ", Style.NONE), *((run, span.style) for run, span in entry.runs())])
        for index, entry in zip(bibliography.order, entries, strict=True)
    ]


def passes(fixture, folder):
    text = fixture.read_text("utf-8-sig")
    parts = dict(re.findall(r"(?ms)^>>=+ ([A-Z-]+) =+>>\n(.*?)^<<=+ \1 =+<<", text))
    (folder / "style.csl").write_text(parts["CSL"].strip(), "utf-8")
    items = json.loads(parts["INPUT"])
    if "CITATION-ITEMS" in parts:  # Only what is cited is listed, in the order of citing.
        cited = dict.fromkeys(str(cite["id"]) for cluster in json.loads(parts["CITATION-ITEMS"]) for cite in cluster)
        items = [item for key in cited for item in items if str(item["id"]) == key]
    runs = [run for _, entry in rendered(str(folder / "style.csl"), items) for run in entry]
    return comparable(runs) == comparable(Runs(parts["RESULT"]).runs)


def test_every_fixture_passes_but_the_known_failures(shared, tmp_path):
    fixtures = sorted((shared / "styles" / "fixtures").glob("*.txt"))
    failures = {fixture.stem for fixture in fixtures if not passes(fixture, tmp_path)}
    assert failures == KNOWN_FAILURES.keys()
    assert len(fixtures) - len(failures) >= 180


def test_text_formatting_and_order_are_those_of_citeproc_js(shared):
    items = json.loads((shared / "styles" / "items.json").read_bytes())
    same = []
    for file in sorted((shared / "styles" / "expected").glob("*.json")):
        expected = {entry["id"]: comparable(Runs(entry["html"]).runs) for entry in json.loads(file.read_bytes())}
        entries = {key: comparable(runs) for key, runs in rendered(file.stem, items) if key in expected}
        assert list(entries) == list(expected), file.stem
        same += [entries[key] == expected[key] for key in expected]
    assert sum(same) / len(same) >= 0.99
