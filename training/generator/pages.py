"""Invented CVs as whole documents: set as HTML, Markdown or typed pages, and read by the product's own readers."""

import html
import re
import textwrap
from dataclasses import replace
from random import Random
from typing import NamedTuple

from cvformat.documents import html as html_reader
from cvformat.documents import markdown, text
from cvformat.documents.document import Line
from cvformat.extract.models.words import SOFT_BREAK
from cvformat.extract.structure.cells import Part, cells_of
from cvformat.model import Name, Report, Span, Style, Text
from cvformat.normalize.dates import YEAR
from cvformat.source import Source
from training.example import Example, InventedList, LabelledDocument, SampleList, Typed
from training.generator.habits import Habits
from training.generator.lists import OTHERS, WORKS, section
from training.generator.material import Material
from training.generator.typist import Typist

_UNSURE = (Part.OUTSIDE, Part.HEADING, Part.FIRST, Part.MORE, Part.DETAIL)


class Piece(NamedTuple):
    """One line of the source, before it is set."""

    text: Text
    parts: tuple[Part, ...]
    entry: Typed | None = None
    level: int = 0  # Of a heading.


def invented_cv(habits: Habits, material: Material) -> list[InventedList]:
    random, typist = habits.random, Typist(habits, material)
    kinds = random.choices(WORKS, k=random.choice((1, 1, 2, 3, 4)))
    for kind in dict.fromkeys(random.choices(OTHERS, k=random.choice((0, 0, 1, 2, 3, 5)))):
        kinds.insert(random.choice((0, len(kinds), len(kinds), random.randint(0, len(kinds)))), kind)
    lists = [section(typist, kind, random.choice((1, 1, 2, 2, 3, 3, 4, 5, 6, 9))) for kind in kinds]
    if random.random() < 0.06:  # What is not yet out, then the rest by year.
        lists[:0] = [section(typist, "unpublished", 2), section(typist, "journal", 7, by_year=True)]
    return lists


def retyped(lists: list[SampleList], random: Random) -> list[InventedList]:
    """A few sections of a real CV, shortened, to be set anew."""
    sections = []
    for listed in lists:
        known = [each for each in listed.samples if each.fields and each.categories and len(each.entry.text) < 900]
        if known and len(known) > len(listed.samples) / 2:
            start = random.randrange(len(known))
            texts = [
                (Text(each.entry.text.plain.replace(SOFT_BREAK, " "), each.entry.text.spans), each) for each in known
            ]
            items = [Typed(Example(text, each.fields), each.categories, each.status) for text, each in texts]
            sections.append(InventedList(known[0].entry.section, listed.owner, [*items[max(start - 3, 0) : start + 3]]))
    return [sections[index] for index in sorted(random.sample(range(len(sections)), min(len(sections), 5)))]


def document_of(lists: list[InventedList], material: Material, random: Random) -> LabelledDocument:
    habits = Habits(random)
    blocks = _Planner(habits, material).blocks(lists)
    setter = random.choice((_html, _html, _html, _markdown, _markdown, _typed, _typed, _typed))
    pieces = [piece for block in blocks for piece in block]
    return _labelled(setter(blocks, habits), pieces, lists[-1].owner, restyle=setter is _typed and habits.chance(0.85))


class _Planner:
    """Decides what stands on the page. A block is an entry, a heading or a line outside both."""

    def __init__(self, habits: Habits, material: Material) -> None:
        self.habits, self.typist = habits, Typist(habits, material)

    def words(self, form: str) -> Text:
        self.typist.missing = set()
        return self.typist.fill(self.habits.any(form)).text

    def blocks(self, lists: list[InventedList]) -> list[list[Piece]]:
        habits, blocks = self.habits, []
        if lists[0].heading and lists[0].owner and habits.chance(0.75):
            blocks.append([Piece(Text(str(lists[0].owner)), (Part.HEADING, Part.OUTSIDE), level=1)])
            blocks += [[Piece(self.words("contact line"), _UNSURE)] for _ in range(habits.random.randint(0, 3))]
        nested = after_stage = False
        for each in lists:
            of_works = bool(each.entries) and each.entries[0].status is not None
            if of_works and not nested and len(lists) > 1 and habits.has("outer heading", 0.3):
                blocks.append([Piece(self.words("heading mixed"), (Part.HEADING,), level=2)])
            nested = of_works and len(lists) > 1 and habits.has("outer heading", 0.3)
            plain = of_works and not each.entries[0].status and len(lists) == 1
            peers = after_stage and isinstance(each.items[0], str) and of_works and not each.entries[0].status
            after_stage = of_works and all(entry.status for entry in each.entries)
            if each.heading and not (plain and habits.chance(0.2)) and not peers:
                blocks.append([Piece(Text(each.heading), (Part.HEADING,), level=2 + nested)])
            if (of_works and habits.chance(0.2)) or habits.chance(0.04):
                blocks.append([Piece(self.words("list remark"), (Part.OUTSIDE,))])
            for item in each.items:
                if isinstance(item, Typed):
                    blocks.append(self.entry(item, of_works))
                elif isinstance(item, str):
                    parts = (Part.HEADING, Part.OUTSIDE) if YEAR.search(item) else (Part.HEADING,)
                    blocks.append([Piece(Text(item), parts, level=3 + nested - peers)])
                else:
                    blocks.append([Piece(item, (Part.OUTSIDE, Part.HEADING) if each.heading else _UNSURE)])
            if of_works and habits.chance(0.08):
                blocks.append(
                    [Piece(self.words(habits.random.choice(("page furniture", "list remark"))), (Part.OUTSIDE,))]
                )
        return [kept for block in blocks if (kept := [piece for piece in block if piece.text.plain.strip()])]

    def entry(self, typed: Typed, is_work: bool) -> list[Piece]:
        habits, example = self.habits, typed.example
        cited = [field for field in example.fields if field.name != "note"]
        lines = []
        for match in re.finditer(r"\S[^\n]*", example.text.plain):
            more = not cited or any(field.start < match.end() and match.start() < field.end for field in cited)
            parts = (Part.MORE,) if more else (Part.DETAIL,) if len(match[0]) > 70 else (Part.DETAIL, Part.MORE)
            lines.append((example.text[match.start() : match.end()], parts))
        for name, share in (("abstract", 0.1), ("further version", 0.12), ("detail label", 0.08)) if is_work else ():
            if habits.has(name, share) and habits.chance(0.3 if name == "further version" else 0.85):
                sentences = [self.words("sentence") for _ in range(habits.pick("abstract length", (1, 2, 4)))]
                lines.append((Text.join(sentences, " ") if name == "abstract" else self.words(name), (Part.DETAIL,)))
        if is_work and len(lines) > 1 and habits.has("links below the title", 0.07) and habits.chance(0.85):
            lines.insert(
                1, (Text.of(f"[{self.words('link label')}]", link="https://example.org"), (Part.DETAIL, Part.MORE))
            )
        if is_work and habits.has("badges", 0.14 if len(lines) > 1 else 0.04):
            lines.insert(
                0, (self.words(habits.pick("badge kind", ("badge", "kind label", "full date", "date"))), (Part.MORE,))
            )
        return [Piece(line, parts if index else (Part.FIRST,), typed) for index, (line, parts) in enumerate(lines)]


def _inline(value: Text) -> str:
    runs = []
    for run, span in value.runs():
        run = html.escape(run).replace("*", "&#42;").replace("_", "&#95;").replace("[", "&#91;")
        for style, tag in ((Style.ITALIC, "i"), (Style.BOLD, "b"), (Style.UNDERLINE, "u"), (Style.SUPERSCRIPT, "sup")):
            run = f"<{tag}>{run}</{tag}>" if span.style & style else run
        runs.append(f'<a href="{span.link}">{run}</a>' if span.link else run)
    return "".join(runs)


def _heading_look(piece: Piece, habits: Habits) -> Text:
    """A heading that the markup does not mark."""
    looks = (Style.BOLD,) * 5 + (Style.NONE,) * (piece.level - 1) + (Style.ITALIC, Style.UNDERLINE) * (piece.level > 2)
    words = piece.text.plain + ":" * habits.has(f"colons {piece.level}", 0.1)
    capitals = habits.has(f"capitals {piece.level}", 0.35 if piece.level < 3 else 0.08)
    return Text.of(words.upper() if capitals else words, habits.pick(f"look {piece.level}", looks))


def _markers(blocks: list[list[Piece]], habits: Habits, forms: tuple[str, ...]) -> list[str]:
    markers, count, section_number = [], 0, 0
    for block in blocks:
        section_number += block[0].level == 2
        count = 0 if block[0].level and habits.has("restarts", 0.6) else count + bool(block[0].entry)
        own = habits.has("varied markers", 0.3) * section_number
        form = re.sub(r"\d+", "{0}", block[0].entry.marker) if block[0].entry else ""
        number = 60 - count if habits.has("counts down", 0.25) else count
        markers.append((form or habits.pick(f"marker {own}", forms)).format(number) if block[0].entry else "")
    return markers


def _html(blocks: list[list[Piece]], habits: Habits) -> list[Line]:
    out = []
    for block, marker in zip(blocks, _markers(blocks, habits, ("",) * 12 + ("[{}] ", "{}. ")), strict=True):
        first, lines = block[0], [_inline(piece.text) for piece in block]
        manner = habits.pick(
            "manner", ("li",) * 5 + ("p",) * 3 + ("card",) * 5 + ("blocks", "row", "breaks", "sublist")
        )
        manner = (
            manner
            if first.entry and first.entry.status is not None
            else habits.pick("others", ("li", "li", "p", manner))
        )
        if first.level > 2 and manner == "li" and habits.has("headings as items", 0.15):
            out.append(f"<ul><li>{_inline(_heading_look(first, habits))}</li></ul>")
        elif first.level and habits.has(f"marked {first.level}", 0.8):
            out.append(f"</div><div><h{first.level}>{lines[0]}</h{first.level}>")
        elif first.level:
            out.append(f"<div>{_inline(_heading_look(first, habits))}</div>")
        elif not first.entry:
            out.append(f"<p>{lines[0]}</p>")
        elif "\t" in lines[0] or manner == "row":
            cells = (marker + "\t" * bool(marker) + "<br>".join(lines)).replace("\t", "</td><td>")
            out.append(f"<table><tr><td>{cells}</td></tr></table>")
        elif manner in ("card", "blocks"):
            titled = len(lines) > 1 and habits.has("titles as headings", 0.45)
            place = next((n for n, piece in enumerate(block) if _is_title(piece)), -1) if titled else -1
            tag = habits.pick("card tag", ("div", "p"))
            inner = "".join(
                f"<h4>{line}</h4>" if n == place else f"<{tag}>{line}</{tag}>" for n, line in enumerate(lines)
            )
            out.append(
                inner
                if manner == "blocks"
                else habits.pick("card", ("<div>{}</div>", "<div><div>{}</div></div>", "<ul><li>{}</li></ul>")).format(
                    inner
                )
            )
        elif manner in ("li", "sublist"):
            below = "<ul>" + "".join(f"<li>{line}</li>" for line in lines[1:]) + "</ul>"
            tag = habits.pick("list", ("ul", "ol"))
            out.append(f"<{tag}><li>{lines[0] + below if manner == 'sublist' else '<br>'.join(lines)}</li></{tag}>")
        else:
            body = marker + "<br>".join(lines)
            out.append(
                f"<p>{body}</p>" if manner == "p" else body + "<br>" * (1 + (len(lines) > 1 or habits.has("gaps", 0.5)))
            )
    page = re.sub(r"</(ul|ol|table)>\n<\1>", "\n", "\n".join(out))
    page = page if habits.chance(0.5) else page.replace("</div><div><h", "<h")
    return list(html_reader.read(Source(f"<div>{page}</div>"), Report()).lines)


def _is_title(piece: Piece) -> bool:
    example = piece.entry.example if piece.entry else None
    titles = (
        [example.text.plain[start:end] for name, start, end, _ in example.fields if name == "title"] if example else []
    )
    return bool(titles) and titles[0] in piece.text.plain and len(piece.text) < len(titles[0]) + 8


def _markdown(blocks: list[list[Piece]], habits: Habits) -> list[Line]:
    out = []
    for block, marker in zip(
        blocks, _markers(blocks, habits, ("", "", "", "- ", "- ", "{}. ", "{}. ", "\\[{}\\] ")), strict=True
    ):
        first, lines = block[0], [_inline(piece.text).replace("\t", " | ") for piece in block]
        marker = marker + " " if marker and marker[-1] != " " else marker
        if first.level:
            marked = habits.has(f"marked {first.level}", 0.85)
            out.append(
                f"\n{'#' * first.level} {lines[0]}\n" if marked else f"\n{_inline(_heading_look(first, habits))}\n"
            )
        elif not first.entry:
            out.append(f"\n{lines[0]}\n")
        else:
            inset = " " * len(marker) * marker.endswith(("- ", ". "))
            joint = habits.pick("joint", ("<br>", "  \n{}", "  \n{}", "\n{}", "\n\n{}", "\n{}- ", "\n{}- ")).format(
                inset
            )
            if not marker and len(lines) > 1 and _is_title(first) and habits.has("titles as headings", 0.5):
                out.append(f"\n#### {lines[0]}\n\n" + joint.join(lines[1:]) + "\n")
            else:
                tight = habits.has("tight", 0.6 if inset else 0.12 * (len(lines) == 1))
                out.append(marker + joint.join(lines) + (habits.pick("line end", ("", "  ")) if tight else "\n"))
    return list(markdown.read(Source("\n".join(out)), Report()).lines)


def _typed(blocks: list[list[Piece]], habits: Habits) -> list[Line]:
    """Wrapped and indented text, which is read much as a PDF is."""
    out, width, beside = [], habits.pick("width", (78, 95, 105, 120, 5000)), []
    in_margin = 18 * habits.has("headings in the margin", 0.12)
    forms = ("", "", "", "", "• ", "• ", "{}. ", "{}. ", "[{}] ", "{} ")
    for block, marker in zip(blocks, _markers(blocks, habits, forms), strict=True):
        first, marker = block[0], marker + " " if marker and marker[-1] != " " else marker
        if first.level:
            block[0] = first = first._replace(text=_heading_look(first, habits))
            out += ["", *beside] * (bool(beside) or habits.has(f"gap above {first.level}", 0.85))
            beside = [first.text.plain] if in_margin and first.level == 2 and len(first.text) < in_margin - 2 else []
            out += (
                []
                if beside
                else [
                    "• " * (first.level > 2 and habits.has("headings as items", 0.08)) + first.text.plain,
                    *[""] * habits.has("gap below", 0.4),
                ]
            )
            continue
        rows = []
        for number, piece in enumerate(block):
            line, hang = piece.text.plain, " " * (len(marker) or 4 * habits.has("hanging", 0.5))
            left, tab, rest = line.partition("\t")
            bullet = "- " * (Part.DETAIL in piece.parts and habits.has("bulleted details", 0.3))
            opening = marker if not number else hang * (bool(marker) or habits.has("inset", 0.5)) + bullet
            if tab and len(left) < 14 and not number and not marker:
                line, opening, hang = rest, left.ljust(16), " " * 16
            indents = {"initial_indent": opening, "subsequent_indent": hang.ljust(len(opening) * bool(number))}
            rows += textwrap.wrap(
                line.replace("\t", "     "), width, break_long_words=False, break_on_hyphens=False, **indents
            )
        out += [(beside.pop() if beside else "").ljust(in_margin) + row for row in rows]
        out += [""] * (habits.has("gaps", 0.4 if marker else 0.7) or not first.entry)
    lines = text.read(Source("\n".join(out)), Report()).lines
    gap = habits.pick("gap", (1, 1, 0.6, 0.3))
    return [replace(line, gap=line.gap * gap) for line in lines]


def _labelled(lines: list[Line], pieces: list[Piece], owner: Name | None, *, restyle: bool) -> LabelledDocument:
    """Finds each cell's letters among the pieces'. With `restyle`, they get back the styles that plain text lost."""
    letters = [(piece, place) for piece in pieces for place, sign in enumerate(piece.text.plain) if sign.isalnum()]
    stream = "".join(piece.text.plain[place] for piece, place in letters).lower()
    document = LabelledDocument(cells_of(lines), [], [], [], owner)
    position, last = 0, None
    for index, cell in enumerate(document.cells):
        own = "".join(filter(str.isalnum, cell.text.plain)).lower()
        numbered = re.match(r"[a-z]?\d{1,3}", own)
        keys = [own, own[numbered.end() :]] if numbered else [own]
        places = ((stream.find(key[:30], position, position + 300), key) for key in keys if key)
        start, key = next(
            ((at, key) for at, key in places if at >= 0 and (len(key) > 8 or at < position + 3)), (-1, "")
        )
        if start < 0 or len(stream) != len(letters):
            parts, entry = _UNSURE, None
        else:
            (piece, place), position = letters[start], start + len(key)
            parts, entry = piece.parts, piece.entry
            if piece is last:
                parts = (Part.MORE,) if parts == (Part.FIRST,) else parts
            elif (
                parts == (Part.FIRST,)
                and index
                and not cell.line.marker
                and cell.column
                and document.parts[-1] == _UNSURE
            ):
                parts, document.parts[-1] = (Part.MORE,), (Part.FIRST,)  # Its number has a cell of its own.
            last, offset = piece, next(at for at, sign in enumerate(cell.text.plain) if sign.isalnum()) - place
            if restyle and key == own:
                spans = (
                    Span(max(span.start + offset, 0), min(span.end + offset, len(cell.text)), span.style, span.link)
                    for span in piece.text.spans
                )
                document.cells[index] = cell._replace(text=Text(cell.text.plain, tuple(spans)))
        document.parts.append(parts)
        document.categories.append(entry.categories if entry else ())
        document.statuses.append(entry.status if entry else None)
    return document
