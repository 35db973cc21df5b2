"""Typing entries: clean records set out in the layouts, and with the remarks, of typed CVs."""

import re
from itertools import pairwise

from cvformat.model import Style, Text
from training.example import Example
from training.generator.habits import FORMS, Habits
from training.generator.material import Material
from training.generator.people import People
from training.generator.values import Values

_FIELDS = "author editor title venue tag series date volume issue pages publisher place genre note".split()
_SLOT = re.compile(r"(<[^<>]*>|\{[^{}]*\})")
_I, _B, _N = Style.ITALIC, Style.BOLD, Style.NONE
_EXTRA_BLOCKS = {"K": "kind label", "X": "preprint line"}
_LINK = "https://example.org/"
_TARGETS = {"PDF": _LINK + "a.pdf", "DOI": "https://doi.org/10.5555/a", "arXiv": "https://arxiv.org/abs/2101.00001"}


class Typist:
    """Types the entries of one list."""

    def __init__(self, habits: Habits, material: Material) -> None:
        self.habits = habits
        self.chinese = habits.chance(0.05)
        self.people = People(habits, material, self.chinese)
        self.values = Values(habits, material, self.chinese)
        self.plain = habits.chance(0.25)
        self.kind = ""
        self.undated = False  # The year stands above the entries.
        self.stage = ""  # The status that the heading gives, so that the entries need not.
        self.missing: set[str] = set()

    def fill(self, form: str) -> Example:
        """A form of forms.txt: {slot} is a value or another form, and <...> is left out where a slot in it is empty."""
        parts: list[Example | str] = []
        for piece in _SLOT.split(form):
            if piece.startswith("<"):
                inner = [
                    self._slot(bit[1:-1]) if bit.startswith("{") else bit for bit in _SLOT.split(piece[1:-1]) if bit
                ]
                parts += inner if all(inner) else []
            else:
                parts.append(self._slot(piece[1:-1]) if piece.startswith("{") else piece)
        return Example.join(parts)

    def _slot(self, slot: str) -> Example:
        """{value}, {field:value} or {field:=literal text}."""
        field, _, name = (
            slot.rpartition(":") if ":=" not in slot else (slot.partition(":")[0], "", slot.partition(":")[2])
        )
        field = field or (name if name in _FIELDS else "")
        if name in self.missing or field in self.missing:
            return Example()
        form = ""
        if name.startswith("="):
            value = Example.of("", name[1:])
        elif name == "editor":
            value = self.people.editors()
        elif name == "person":
            value = Example.of("", " ".join(self.people.stranger()))
        elif name.startswith("any "):
            value = self.fill(form := self.habits.any(name[4:]))
        elif name in FORMS:
            value = self.fill(form := self.habits.form(name))
        else:
            value = Example.of("", self.values.get(name))
        if "{" in form and not any(map(str.isalnum, value.text.plain)):  # Only the punctuation around a missing value.
            return Example()
        if not field:
            return value
        style = self.habits.pick(f"{field} look", _LOOKS.get(field, (_N,)))
        if field == "venue" and self._title_style() == _I and self.habits.has("one italic field", 0.7):
            style &= ~_I
        linked = field == "venue" and self.habits.has("linked venues", 0.06)
        return Example.of(field, value).styled(style, _LINK if linked else "")

    def _title_style(self) -> Style:
        return self.habits.pick("title style", (_N,) * 13 + (_B,) * 4 + (_I,) * 3)

    def entry(self, kind: str) -> Example:
        habits = self.habits
        self.kind = kind
        order = habits.form("cjk order" if self.chinese else "order")
        if kind in ("review", "talk", "magazine") and habits.has("unsigned", 0.5):
            order = order.replace("A", "")
        if kind != "journal" and "T" not in order:
            order = "A T S"
        absent = {
            "volume": 0.15,
            "issue": 0.3,
            "pages": 0.45 if kind == "conference" else 0.15,
            "place": 0.4,
            "date": 0.08,
        }
        self.missing = {
            name for name, share in absent.items() if habits.has(f"no {name}", share) or habits.chance(0.06)
        }
        status = kind in ("journal", "conference", "chapter", "book") and habits.chance(0.1)
        status = status and not self.stage
        self.missing |= {"volume", "pages"} if status or self.stage or habits.chance(0.05) else set()
        self.missing |= {"date"} if self.undated else set()
        self.missing |= {"issue"} if "volume" in self.missing else set()
        self.missing |= {"date"} if (status or kind == "unpublished") and habits.chance(0.6) else set()
        blocks = {"T": self._title(), "A": Example.of("author", self.people.authors()), "W": self._with()}
        blocks["A"] = blocks["A"].styled(habits.pick("authors look", (_N,) * 20 + (_I,)))
        if kind == "book" and self.chinese:
            blocks["A"] += habits.pick("cjk role", ("", " 著", "著", " 主编"))
        elif kind == "book" and habits.chance(0.3):
            blocks["A"] = Example.of("editor", blocks["A"]) + habits.form("editors after")
        if "D" in order:
            date = self._slot("note:any status") if status and "date" in self.missing else self._slot("date:year")
            status = status and "date" not in self.missing
            blocks["D"] = (("(" + date + ")") if habits.has("year in brackets", 0.5) else date) if date else date
            self.missing.add("date")
        blocks["S"] = self.source(status)
        blocks |= {letter: self.fill(habits.form(name)) for letter, name in _EXTRA_BLOCKS.items() if letter in order}
        entry = self._joined([(letter, blocks[letter]) for letter in order.split() if blocks[letter]])
        if kind in ("conference", "journal") and habits.has("tags", 0.12):
            entry = self.fill(habits.form("leading tag")).styled(habits.pick("tag look", (_B, _N))) + entry
        if habits.has("labels", 0.04) and habits.chance(0.7):
            label = habits.any("leading label")
            entry = Example.of("note", label.rstrip(".,:\t\n")) + label[len(label.rstrip(".,:\t\n")) :] + " " + entry
        entry = self._with_remarks(entry)
        if habits.has("stray breaks", 0.08) and (
            spaces := [at for at, char in enumerate(entry.text.plain) if char == " "]
        ):
            at = habits.random.choice(spaces)
            entry = Example(
                Text(f"{entry.text.plain[:at]}\n{entry.text.plain[at + 1 :]}", entry.text.spans), entry.fields
            )
        if habits.has("all linked", 0.02):
            entry = entry.styled(link=_LINK)
        return Example(Text(entry.text.plain), entry.fields) if self.plain else entry

    def bare_title(self) -> Example:
        """An entry of a list of work in progress: a title, perhaps with co-authors and a status."""
        habits, self.kind, self.missing = self.habits, "unpublished", set()
        entry = self._title()
        if habits.has("co-authors", 0.7) and (others := self._with()):
            entry += habits.pick("before with", (" ", " ", ", ", "\n")) + others
        if habits.has("status", 0.4) and not self.stage:
            entry += habits.pick("before status", (" (", " (", ". (", "\n(")) + self._slot("note:unpublished") + ")"
        return entry

    def _title(self) -> Example:
        habits = self.habits
        title = Example.of("title", self.values.title(self.kind))
        if self.kind == "review":
            title = Example.of("title", self.fill(habits.form("review title")).text)
            return title if not habits.has("quoted reviews", 0.2) else "“" + title + "”"
        whole_book = self.kind in ("book", "thesis") and habits.has("italic books", 0.8)
        style = _I if whole_book else self._title_style()
        linked = habits.has("linked titles", 0.2) and habits.chance(0.85)
        title = title.styled(style, habits.pick("title link", (_LINK, _TARGETS["PDF"], _TARGETS["DOI"])) * linked)
        if self.chinese and self.kind == "book":
            title = "《" + title + "》"
        elif self.chinese and habits.has("corner quotes", 0.3):
            title = "「" + title + "」"
        elif habits.has("quotes", 0.33) and not whole_book:
            left, right = habits.form("quotes").split()
            title = left + title + right
        if habits.has("medium codes", 0.3 if self.chinese else 0.02):
            title += habits.form("medium")
        if habits.has("translations", 0.015):
            left, right = habits.pick("translation brackets", ("[]", "[]", "()"))
            title += f" {left}" + self._slot("note:translation") + right
        return title

    def _with(self) -> Example:
        if self.habits.chance(0.25):
            return Example()
        before, after = self.habits.form("cjk with" if self.chinese else "with").split("@")
        return before + Example.of("author", self.people.authors(with_owner=False)) + after

    def source(self, status: bool) -> Example:
        habits = self.habits
        name = f"cjk {self.kind}" if self.chinese and f"cjk {self.kind}" in FORMS else f"{self.kind} source"
        if self.kind == "journal" and "date" in self.missing and habits.has("usual locator", 0.6):
            name = "undated journal source"
        if self.stage and self.kind == "unpublished":
            return self.fill(habits.pick("staged source", ("", "", "<{date}>", "{venue}", "({venue})", "{arxiv}")))
        varied = self.kind == "unpublished" or (self.kind not in ("journal", "conference") and habits.chance(0.3))
        source = self.fill(habits.any(name) if varied else habits.form(name))
        if status and self.kind != "book" and habits.chance(0.5):
            source = self._slot("note:any status before") + " " + source
        elif status:
            source += self.fill(habits.any("status after"))
        start = len(source.text) - len(source.text.plain.lstrip(" ,.;:"))
        fields = tuple(field._replace(start=field.start - start, end=field.end - start) for field in source.fields)
        link = _LINK + "source" if habits.has("linked sources", 0.05) else ""
        return Example(source.text[start:], fields).styled(habits.pick("source look", (_N,) * 14 + (_I,)), link)

    def _joined(self, blocks: list[tuple[str, Example]]) -> Example:
        habits = self.habits
        manner = habits.form("manner after title" if blocks[0][0] in "TS" else "manner")
        if manner == "labels":
            blocks = [
                (letter, habits.form(f"label {letter}") + block if letter in "ATSD" else block)
                for letter, block in blocks
            ]
        entry = blocks[0][1]
        for (before, _), (letter, block) in pairwise(blocks):
            joint = habits.form(f"{manner} joint", before + letter)
            last, first = entry.text.plain[-1], block.text.plain[0]
            if self.chinese:
                joint = habits.form("cjk joint", before)
            elif first == "(" and habits.has(f"bare bracket {letter}", 0.75):
                joint = " "
            elif before == "D" and entry.fields and entry.fields[0].name == "date" and habits.has("margin year", 0.7):
                joint = habits.pick("margin", ("\t", "\t", " ", ": ", ": ", "\n"))
            elif before == "A" and letter != "D" and habits.has("colon after authors", 0.07):
                joint = ": "
            elif letter == "K":
                joint = habits.pick("before kind", ("\t", "\t", " | ", "\n"))
            elif "\n" not in joint and self._needs_no_stop(entry, block, before):
                joint = " "
            if last in '”"’' and joint[0] in ".," and habits.has("stop inside quotes", 0.6):
                entry = Example(entry.text[:-1] + joint[0] + last, entry.fields)
                joint = joint[1:]
            elif last in ".?" and (joint[0] == "." or last == "?") and habits.chance(0.9):
                joint = joint.lstrip(".,") or " "
            entry += joint + block
        return entry + ("." if habits.has("final stop", 0.7) and entry.text.plain[-1] not in '.”"' else "")

    def _needs_no_stop(self, entry: Example, block: Example, before: str) -> bool:
        """Whether a mere space parts the two: a quotation ends, the look changes, or the stop is forgotten."""
        habits = self.habits
        if entry.text.plain[-1] in '”"’)' or block.text.plain[0] in '“"':
            return habits.has(f"bare {before}", 0.25)
        if not self.plain and entry.text[-1:].spans != block.text[:1].spans:
            return habits.has(f"style alone {before}", 0.15)
        return habits.chance(0.02) or (before == "D" and habits.has("bare year", 0.15))

    def _with_remarks(self, entry: Example) -> Example:
        habits = self.habits
        for name, share, often in (
            ("identifier", 0.35, 0.8),
            ("links", 0.25, 0.9),
            ("remark", 0.4, 0.35),
            ("description", 0.1, 0.8),
        ):
            if habits.has(name, share) and habits.chance(often):
                joint = "\n" if name == "description" else habits.form("remark joint", name)
                entry += joint + self.remark(name)
        return entry

    def remark(self, name: str) -> Example:
        habits = self.habits
        if name == "identifier":
            return self.fill(habits.form("identifier"))
        if name == "links":
            left, right, joint = habits.form("link row").split("@")
            labels = [self.fill(habits.any("link label")).text.plain for _ in range(habits.random.randint(1, 3))]
            links = [Text(left) + Text.of(label, link=_TARGETS.get(label, _LINK + label)) + right for label in labels]
            return Example.of("note", Text.join(links, joint))
        self.missing = set()
        note = Example.of("note", self.fill(habits.any(name)).text).styled(
            habits.pick(f"{name} style", (_N, _N, _N, _B, _I))
        )
        left, right = habits.pick("remark brackets", ("()", "()", "[]", "  ", "  ")) if name == "remark" else "  "
        return left.strip() + note + right.strip()

    def citing_card(self, kind: str) -> Example:
        """A title and a venue, then a whole reference that alone names the authors, as some site themes set it."""
        habits, self.kind, self.missing = self.habits, kind, set()
        title = Example.of("title", self.values.title(kind))
        venue = self._slot("venue" if kind == "journal" else "venue:conference")
        year = self._slot("date:year")
        card = title.styled(Style.BOLD, _LINK) + "\nPublished in " + venue + ", " + year
        card += "\n" + self.remark("description") if habits.has("teasers", 0.6) else ""
        if habits.chance(0.12):
            return card
        card += "\nRecommended citation: " + Example.of("author", self.people.authors())
        said = (year.text.plain, title.text.plain, venue.text.plain)
        card += habits.pick("citation", (' ({}). "{}." {}', ". ({}). {}. {}", ', {}, "{}," {}')).format(*said)
        card += self.fill(habits.form("locator")) if kind == "journal" else "."
        return card + "\n" + self.remark("links") if habits.has("links", 0.6) else card

    def linked_title(self) -> Example:
        """A title whose link, a DOI, is all that shows it to be published."""
        title = Example.of("title", self.values.title("journal")).styled(link=_TARGETS["DOI"])
        return title + "\n" + Example.of("author", self.people.authors()) if self.habits.has("signed", 0.7) else title

    def other(self, kind: str) -> Example:
        """An entry that is no work, such as a grant or a course."""
        self.kind = kind
        lacking = {"note": 0.4, "number": 0.5, "date": 0.08, "publisher": 0.3 * (kind == "prize")}
        self.missing = {name for name, share in lacking.items() if self.habits.has(f"no {name}", share)}
        entry = self.fill(self.habits.form(f"{kind} source"))
        return Example(Text(entry.text.plain), entry.fields) if self.plain else entry


_LOOKS = {
    "venue": (_I,) * 11 + (_N,) * 5 + (_B, _B, _B | _I),
    "title": (_N,) * 4 + (_B, _I),
    "volume": (_N,) * 6 + (_B, _I),
    "date": (_N,) * 12 + (_B,),
    "note": (_N,) * 5 + (_I, _I, _B),
    "publisher": (_N,) * 12 + (_I,),
    "genre": (_N,) * 5 + (_I,),
}
