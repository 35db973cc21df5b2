"""Random edits of a CV and of its list, between runs of `sync`, against a model of what the list must hold."""

import re
import shutil
import tempfile
from itertools import count
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

import cvformat
from cvformat import Origin, Record, Work

TITLES = """Moss growth on north walls|Lichen under street lamps|Ferns of railway cuttings|Spore traps for citizens
|Gardens in gutters|Algae as a record of rainfall|Why liverworts avoid concrete|A census of chimney fungi""".split("|")
FIELDS = ("title", "journal", "year", "volume")
PICK = st.integers(0, 50)


class Loop(RuleBasedStateMachine):
    """A work is known by its pages. The list is edited as text, as its owner would."""

    @initialize()
    def start(self):
        self.folder = Path(tempfile.mkdtemp())
        self.list, self.state = self.folder / "pubs.bib", self.folder / "pubs.bib.sync"
        self.numbers = count(1)
        self.cv, self.read, self.wanted, self.comments = {}, {}, {}, []
        for _ in range(3):
            self.add_to_cv()
        self.sync()

    def teardown(self):
        shutil.rmtree(self.folder)

    def record(self):
        works = []
        for pages, values in self.cv.items():
            text = "Okafor, A. ({year}). {title}. {journal}, {volume}, ".format(**values) + pages
            own = {"title": values["title"], "venue": values["journal"], "issued": values["year"]}
            origin = Origin(text=text, fields=(("author", 0, 10),))
            works.append(
                Work(
                    type="article-journal",
                    authors=["A. Okafor"],
                    volume=values["volume"],
                    pages=pages,
                    origins=(origin,),
                    **own,
                )
            )
        return Record(works=works)

    def rewrite(self, pages, change):
        blocks = self.list.read_text().split("\n\n")
        self.list.write_text("\n\n".join(change(block) if f"{{{pages}}}" in block else block for block in blocks))

    @rule()
    def add_to_cv(self):
        n = next(self.numbers)
        title = TITLES[n % len(TITLES)].strip() + (f", part {n}" if n >= len(TITLES) else "")
        self.cv[f"{n}01"] = {"title": title, "journal": "Northern Flora", "year": "2020", "volume": "4"}

    @precondition(lambda self: len(self.cv) > 1)
    @rule(pick=PICK)
    def remove_from_cv(self, pick):
        del self.cv[list(self.cv)[pick % len(self.cv)]]

    @rule()
    def reorder_cv(self):
        self.cv = dict(reversed(self.cv.items()))

    @rule(pick=PICK, field=st.sampled_from(FIELDS))
    def change_cv(self, pick, field):
        pages = list(self.cv)[pick % len(self.cv)]
        if self.cv[pages] == self.read.get(pages, self.cv[pages]):  # A work of which all is changed is another work.
            old = self.cv[pages][field]
            self.cv[pages] = self.cv[pages] | {field: str(int(old) + 1) if old.isdigit() else f"{old} again"}

    @precondition(lambda self: self.wanted)
    @rule(pick=PICK, field=st.sampled_from(FIELDS), remove=st.booleans())
    def change_list(self, pick, field, remove):
        pages = list(self.wanted)[pick % len(self.wanted)]
        if self.wanted[pages][field]:
            value = "" if remove else str(1900 + next(self.numbers)) if field in FIELDS[2:] else "Mine"
            self.wanted[pages] = self.wanted[pages] | {field: value}
            self.rewrite(pages, lambda block: re.sub(rf"\n *{field} *=.*", value and f"\n{field}={{{value}}},", block))

    @precondition(lambda self: self.wanted)
    @rule(pick=PICK)
    def change_key(self, pick):
        pages = list(self.wanted)[pick % len(self.wanted)]
        key = f"mine{next(self.numbers)}"
        self.wanted[pages] = self.wanted[pages] | {"key": key}
        self.rewrite(pages, lambda block: re.sub(r"(@\w+\{)[^,]*", rf"\g<1>{key}", block))

    @precondition(lambda self: self.wanted)
    @rule(pick=PICK)
    def delete_from_list(self, pick):
        pages = list(self.wanted)[pick % len(self.wanted)]
        del self.wanted[pages]
        self.rewrite(pages, lambda block: "")

    @rule()
    def add_to_list(self):
        n = next(self.numbers)
        self.comments.append(f"% Added by hand, {n}.\n@book{{hand{n}, title = {{Notebook {n}}}, pages = {{{n}02}}}}")
        self.list.write_text(f"{self.comments[-1]}\n\n{self.list.read_text()}")

    @rule()
    def reorder_list(self):
        self.list.write_text("\n\n".join(reversed(self.list.read_text().split("\n\n"))))

    @rule(mishap=st.sampled_from(["", "", "cut off", "lost"]))
    def sync(self, mishap=""):
        state = self.state.read_bytes() if mishap else b""
        for pages, values in self.cv.items():
            if pages not in self.read:
                self.wanted[pages] = values
            elif pages in self.wanted:
                own, old = self.wanted[pages], self.read[pages]
                self.wanted[pages] = own | {name: values[name] for name in FIELDS if own[name] == old[name]}
        self.read |= self.cv
        cvformat.sync(self.record(), self.list)
        if mishap == "cut off":
            self.state.write_bytes(state)
        elif mishap:
            self.state.unlink()
        first = self.list.read_bytes()
        assert not cvformat.sync(self.record(), self.list).stale
        second = self.state.read_bytes()
        assert str(cvformat.sync(self.record(), self.list)) == "up to date"
        assert (self.list.read_bytes(), self.state.read_bytes()) == (first, second)
        self.check_list()

    def check_list(self):
        works = [work for work in cvformat.read(self.list).works if not work.key.startswith("hand")]
        assert sorted(work.pages for work in works) == sorted(self.wanted)
        for work in works:
            values = (work.title.plain, work.venue.plain, str(work.year or ""), work.volume)
            assert {"key": work.key} | self.wanted[work.pages] == dict(zip(FIELDS, values, strict=True), key=work.key)
        assert all(comment in self.list.read_text() for comment in self.comments)


TestLoop = Loop.TestCase
TestLoop.settings = settings(
    max_examples=30,
    stateful_step_count=25,
    deadline=None,
    phases=[Phase.generate],
    report_multiple_bugs=False,
)
