"""Works to a BibTeX or BibLaTeX file."""

import re
from collections import Counter
from dataclasses import replace
from urllib.parse import quote

from cvformat.formats.bibtex import entry_types, field_names, review, typesetting
from cvformat.formats.bibtex.commands import Command, read_commands
from cvformat.formats.bibtex.entry import BibEntry, StringName
from cvformat.formats.bibtex.from_work import fields_of
from cvformat.formats.bibtex.repeats import add_repeats
from cvformat.formats.bibtex.to_work import FORMAT, to_work
from cvformat.formats.extras import in_order
from cvformat.formats.keys import citation_keys
from cvformat.formats.losses import Losses
from cvformat.markup import latex
from cvformat.markup.latex.braces import balance
from cvformat.model import Extra, Record, Report, Work

_LEGAL_NAME = re.compile(r"[a-z_][a-z0-9_:.+/-]*")
_ADDRESSES = {"url", "doi", "eprint", *field_names.LINKS}
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_FIRST = "author editor translator title subtitle journal journaltitle booktitle date year month day".split()
_RANKS = {name: rank for rank, name in enumerate(_FIRST)}


def write(record: Record, report: Report, *, dialect: str = "bibtex", ascii: bool = False) -> str:
    keys = citation_keys(record.works, report, ascii=ascii)
    writer = _Writer(record.works, keys, dialect, ascii)
    blocks = [writer.block(work, key) for work, key in zip(record.works, keys, strict=True)]
    if preamble := "\n".join([*map(str, writer.commands.values()), *writer.needs.definitions]):
        blocks.insert(0, f'@preamble{{"{writer.to_ascii(preamble) if ascii else preamble}"}}\n')
    for (old, new), count in writer.renamed.items():
        message = f"the field {old[:60]!r} of the extras cannot be written under that name ({count} in all)"
        report.warn("field-renamed", message, hint=f"its value is in {new[:60]!r}")
    if writer.beyond_ascii:
        message = f"LaTeX has no command for {' '.join(list(writer.beyond_ascii)[:10])}"
        report.warn("not-ascii", message, hint="they are written as \\char, which needs XeTeX or LuaTeX")
    writer.needs.tell(report)
    writer.losses.tell(record, report)
    return "\n".join(blocks)


def write_entry(work: Work, *, dialect: str = "bibtex", ascii: bool = False) -> str:
    """One work as an entry alone, without the `@preamble` that a file may have for it."""
    keys = citation_keys((work,), Report(), ascii=ascii)
    return _Writer((work,), keys, dialect, ascii).block(work, keys[0]).rstrip()


class _Writer:
    def __init__(self, works: tuple[Work, ...], keys: list[str], dialect: str, ascii: bool) -> None:
        self.dialect, self.ascii = dialect, ascii
        self.keys = {work.key.lower(): key for work, key in zip(works[::-1], keys[::-1], strict=True) if work.key}
        self.children = {work.key.lower() for work in works if _extra(work, "crossref")}
        self.commands: dict[str, Command] = {}
        self.renamed: Counter[tuple[str, str]] = Counter()
        self.beyond_ascii: dict[str, None] = {}
        self.needs = typesetting.Needs(dialect)
        self.losses = Losses("BibLaTeX" if dialect == "biblatex" else "BibTeX")

    def block(self, work: Work, key: str) -> str:
        own = [extra for extra in work.extras if extra.format == FORMAT]
        commands = read_commands(extra.raw for extra in own if extra.name == field_names.PREAMBLE)
        self.commands |= commands
        entry = self.typed_entry(work, key)
        kept = [extra for extra in own if extra.name not in (field_names.PREAMBLE, field_names.ENTRY_TYPE)]
        self.add_model_fields(entry, work, kept, commands)
        written = [self.add_extra(entry, extra) for extra in kept]
        for name in sorted(extra.name for extra in written if extra.name in entry.fields):  # As the next trip has them.
            entry.fields[name] = entry.fields.pop(name)
        if self.ascii:
            entry.fields = {name: self.ascii_value(name, tex) for name, tex in entry.fields.items()}
        bare = dict(entry.fields)
        back = self.read_back(entry, commands)
        if back.type != work.type:
            if "entrysubtype" not in bare:
                bare["entrysubtype"] = entry_types.SUBTYPE_NAMES[work.type]
            elif (modern := entry_types.entry_type(work, "biblatex")) != entry.type:
                bare.setdefault("entrytype", modern)
            entry.fields = bare
            back = self.read_back(entry, commands)
        self.needs.add(entry, commands, work.origins[0].at if work.origins else None)
        if work.review:
            entry.fields[review.FIELD] = self.ascii_value("", review.write_reasons(work.review, entry))
        if written != kept:
            others = Counter(work.extras) - Counter(kept)
            work = replace(work, extras=in_order([*others.elements(), *written]))
        self.losses.compare(work, back)
        fields = sorted(entry.fields.items(), key=lambda field: _RANKS.get(field[0], len(_RANKS)))
        lines = (f"  {name} = {tex if isinstance(tex, StringName) else '{' + tex + '}'},\n" for name, tex in fields)
        return f"@{entry.type}{{{key},\n{''.join(lines)}}}\n"

    def read_back(self, entry: BibEntry, commands: dict[str, Command]) -> Work:
        """Complete the entry with its repeats, and give what a reader will make of it."""
        add_repeats(entry, self.dialect)
        return to_work(entry, commands, Report())

    def typed_entry(self, work: Work, key: str) -> BibEntry:
        """An entry of the type that the work came with, if the dialect has that type and it still fits the work."""
        usual, own = entry_types.entry_type(work, self.dialect), _extra(work, field_names.ENTRY_TYPE)
        if not re.fullmatch("[a-z][a-z0-9_]*", own) or own in ("comment", "string", "preamble", "xdata"):
            return BibEntry(usual, key)
        if entry_types.work_type(own, _extra(work, "entrysubtype"), work.venue.plain, work.arxiv) != work.type:
            return BibEntry(usual, key)
        if self.dialect == "bibtex" and own in entry_types.BIBLATEX - entry_types.CLASSIC:
            return BibEntry("proceedings" if own == "mvproceedings" else usual, key, {"entrytype": own})
        return BibEntry(own, key)

    def add_model_fields(self, entry: BibEntry, work: Work, kept: list[Extra], commands: dict[str, Command]) -> None:
        """Add the fields of the work, but for those that its extra fields already state."""
        stated = None
        if kept:
            stated = to_work(BibEntry(entry.type, fields={extra.name: extra.raw for extra in kept}), commands, Report())
        names = {extra.name for extra in kept}
        for field, fields in fields_of(work, entry.type, self.dialect):
            if field in field_names.CONTRIBUTORS.values() and stated and _same_names(work, stated, field):
                marked = [one.marks for one in getattr(stated, field)] == [one.marks for one in getattr(work, field)]
                fields = {
                    name: tex for name, tex in fields.items() if ("+an:" if marked else "+an") in name or "_aff" in name
                }
            elif field == "genre" and "type" not in names:
                pass  # An entry without `type` has its type's default genre, which the extra fields do not state.
            elif field and stated and getattr(stated, field) == getattr(work, field):
                continue
            for name, tex in fields.items():
                if tex.strip(" ") and not ("+an" in name and name in names):
                    tex = tex if isinstance(tex, StringName) else tex.strip()
                    entry.fields.setdefault(name, typesetting.spelled_out(name, tex, self.dialect))

    def add_extra(self, entry: BibEntry, extra: Extra) -> Extra:
        """Add an extra field under a name that is legal and free, and give it as it was written."""
        name, tex = extra.name.lower(), balance(extra.raw).strip()
        if not _LEGAL_NAME.fullmatch(name):
            name = re.sub(r"[^a-z0-9_]+", "-", name).strip("-")
            name = name if _LEGAL_NAME.fullmatch(name) else f"field-{name}".rstrip("-")
        if name == "crossref":
            if tex.lower() in self.keys and tex.lower() not in self.children:
                key = self.keys[tex.lower()]
                tex = tex if key.lower() == tex.lower() else key
            else:  # BibTeX stops at a parent that is missing, and has no grandparents. The fields are all here.
                name = "xref"
        if name in typesetting.PRINTED and (safe := typesetting.escaped(tex)) != tex:
            extra, tex = replace(extra, raw=safe), safe
        used = entry.add(name, tex) if tex else extra.name
        if used != extra.name:
            self.renamed[extra.name, used] += 1
        return replace(extra, name=used)

    def ascii_value(self, name: str, tex: str) -> str:
        if tex.isascii() or not self.ascii:
            return tex
        return _NOT_ASCII.sub(lambda char: quote(char[0]), tex) if name in _ADDRESSES else self.to_ascii(tex)

    def to_ascii(self, tex: str) -> str:
        tex = latex.to_ascii(tex)
        self.beyond_ascii |= dict.fromkeys(_NOT_ASCII.findall(tex))
        return _NOT_ASCII.sub(lambda char: f'{{\\char"{ord(char[0]):04X}}}', tex)


def _extra(work: Work, name: str) -> str:
    return next((extra.raw for extra in work.extras if extra.name == name and extra.format == FORMAT), "")


def _same_names(work: Work, stated: Work, field: str) -> bool:
    names, others = ([person.name for person in getattr(one, field)] for one in (work, stated))
    return names == others and (field != "authors" or work.authors_cut_at == stated.authors_cut_at)
