"""Notations that patterns find before the networks read, each to become one word: identifiers, addresses, counts."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cvformat.normalize.identifiers import ARXIV_ID, trim_address


class Found(NamedTuple):
    start: int
    end: int
    kind: str
    value: str


@dataclass(frozen=True)
class Notation:
    """A notation. It is tried only on text that holds one of its lower-case cues; the tests run its examples."""

    kind: str
    cues: tuple[str, ...]
    source: str
    finds: dict[str, str]
    ignores: tuple[str, ...] = ()

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(self.source)

    def find(self, text: str) -> list[Found]:
        found = []
        for match in self.pattern.finditer(text):
            group = match.lastgroup or 0
            value, end = match[group], match.end()
            if self.kind in ("url", "doi"):
                value = trim_address(value)
                end = match.start(group) + len(value)
            found.append(Found(match.start(), end, self.kind, value))
        return found


_RATE = r"(?:[~≈<] ?)?\d{1,5}(?:\.\d+)? ?%|\d{1,5} ?(?:/|out of) ?[\d,]{1,6}\d"
_MEANING = (
    r"(?:equal(?:ly)?[ -]contrib\w+|contrib\w+ equally|(?:co-?|joint |shared |equal )(?:first|lead|senior|last)[ -]"
    r"auth\w+|(?:co-?)?correspond\w+ auth\w+|alphabetical(?:ly)?(?: order\w*)?|共同一作|共同第一作者|通讯作者)"
)

NOTATIONS = (
    Notation(
        "doi",
        ("10.",),
        r"(?:(?i:doi)\b[\s:：./]{0,3})?(?:(?:https?://)?(?:dx\.|www\.)?doi(?:\.org/|:) ?)?(?:doi:)?"
        r"(?<![\w=])(?<!\w\.)(?:(?<=doi/)(?<!/doi/)|(?<![^g]/))"
        r"(?P<value>10\.\d{4,9}/ ?(?:(?!\.10\.\d{4,9}/)[^\s\"“”，。；\[\]]|\[\d{1,5}:[^\s\[\]]{1,12}\])+)",
        finds={
            "doi: 10.1000/a(1)b.": "10.1000/a(1)b",
            "(https://doi.org/10.1000/xyz)": "10.1000/xyz",
            "https://doi: 10.1000/xyz": "10.1000/xyz",
            "29(2).10.1000/xyz": "10.1000/xyz",
            "doi:10.1000/xyz.10.1000/xyz": "10.1000/xyz",
            "doi:10.1000/xyz[IF: 2.1]": "10.1000/xyz",
            "10.1000/0001-0002(1999)007[0011:AB]2.0.CO;2": "10.1000/0001-0002(1999)007[0011:AB]2.0.CO;2",
        },
        ignores=("https://press.example/article/10.1000/xyz",),
    ),
    Notation(
        "mistyped",
        ("doi",),
        r"(?i)\bdoi ?: ?(?!10\.\d{4,9}/|http)\d[\d.]{3,12}/[^\s,;]+",
        finds={"doi:110.1000/xyz, 2017": "doi:110.1000/xyz"},
        ignores=("doi: 10.1000/xyz",),
    ),
    Notation("urn", ("urn:",), r"\burn:[a-z]+:\S*\w", finds={"(urn:nbn:de:101:1-2016).": "urn:nbn:de:101:1-2016"}),
    Notation(
        "url",
        ("://", "www.", ".org/", ".com/"),
        r"(?P<value>(?:https?://|ftp://|\bwww\.|\b(?:arxiv\.org|github\.com|ssrn\.com)/)"
        r"(?:(?!\.10\.\d{4,9}/)[^\s\"“”<>，。；\]])+)",
        finds={"See www.example.org/a_(b).": "www.example.org/a_(b)"},
    ),
    Notation(
        "arxiv",
        ("arxiv", "/"),
        rf"(?:(?i:arxiv)(?: (?i:preprint|e-?prints?|id))?[\s:,.]{{0,3}}(?:(?:abs|[a-z.A-Z-]{{2,9}})/(?=\d{{4}}\.))?"
        rf"|\babs/|(?<![/\w])(?=[a-z-]+(?:\.[A-Z]{{2}})?/\d{{7}}\b))"
        rf"(?P<value>{ARXIV_ID})(?: ?\[[a-z][\w.-]{{1,18}}\])?",
        finds={"arXiv:2101.00001 [cs.LG]": "2101.00001", "hep-th/9901001": "hep-th/9901001"},
    ),
    Notation(
        "arxiv",
        ("[0", "[1", "[2", ", 2", ", 1"),
        r"\[(?P<value>[0-2]\d(?:0[1-9]|1[0-2])\.\d{4,5})\]"
        r"|(?<=, )(?P<first>[12]\d(?:0[1-9]|1[0-2])\.[0-3]\d{4})\b(?!\.?\d)",
        finds={"[2101.00001] Phys. Rev. D": "2101.00001", "2021, 2101.00001.": "2101.00001"},
    ),
    Notation("pmcid", ("pmc",), r"(?:(?i:pmcid):? ?)?(?P<value>PMC\d{5,9})", finds={"PMCID: PMC12345": "PMC12345"}),
    Notation(
        "pmid",
        ("pmid", "pubmed"),
        r"(?i)\b(?:(?:pubmed )?pmid|pubmed(?: id)?)[:# ]{0,3}(?P<value>\d{5,9})",
        finds={"PubMed PMID: 123456": "123456"},
    ),
    Notation(
        "isbn",
        ("isbn",),
        r"(?i)\b(?:e-?)?isbn(?:[- ]?1[03]\b)?(?: no)?[:.： –-]{0,3}(?P<value>\d[\d–-]{8,15}[\dx])",
        finds={"ISBN 978-3-16-148410-0": "978-3-16-148410-0"},
    ),
    Notation(
        "issn",
        ("issn",),
        r"(?i)\b(?:[ep]-?)?issn(?: ?\((?:print|online)\))?(?: no)?[:.： –-]{0,3}(?P<value>\d{4} ?[–-]? ?\d{3}[\dx])",
        finds={"ISSN: 1234-567X": "1234-567X"},
    ),
    Notation(
        "acceptance",
        ("accept",),
        rf"(?i)\baccept(?:ance|ed)?\.? (?:rate|ratio)[:=\s]{{0,3}}(?P<value>{_RATE})"
        rf"(?: ?[=≈,] ?(?:{_RATE})| \((?:{_RATE})\))?"
        rf"|(?<![\d.])(?P<first>{_RATE}) accept(?:ance|ed)(?: rate)?",
        finds={"Acceptance rate: 31/140": "31/140", "18.5% acceptance rate": "18.5%"},
        ignores=("The acceptance rate of proposals in MCMC",),
    ),
    Notation(
        "citations",
        ("cit",),
        r"(?i)\b(?:citations?(?: count)? ?[:=] ?|cited by:? |times cited:? )(?P<value>\d[\d,]{0,6}(?<!,))\+?"
        r"|(?<=[(\[,;.] |[\s\S][(\[\n\t])(?P<first>\d[\d,]{0,6})\+? (?:citations?|cites)\b",
        finds={"(Citation: 233)": "233", "A. [12 citations]": "12"},
        ignores=("A study of 300 citations",),
    ),
    Notation(
        "count",
        ("author", "others", "more"),
        r"(?i)(?<![\d-])(?P<value>\d{1,4})\+? "
        r"(?:(?:other |additional |more )?(?:co-?)?authors|others|more(?=[.,)\]]))\b",
        finds={"et al. (92 authors)": "92"},
    ),
    Notation(
        "rank",
        ("if", "impact", "ccf", "core", "jcr", "sjr", "sci"),
        r"(?:\b(?:20\d\d |5-year )?(?:J?IF|(?i:impact factor)|SJR)(?: ?\(?20\d\d\)?)?[:=：\s]{0,3}\d{1,3}[.,]\d+"
        r"(?:[;,] Q[1-4](?:[;,] \d+/\d+)?)?|\bJCR rank(?: \(20\d\d\))?:? \d+/\d+(?: \([QD]\d\))?"
        r"|\bCCF[ -]?(?:[Rr]ank )?[ABC]\b"
        r"|\bCORE[ :-]{1,2}(?:[Rr]ank )?[ABC]\b\*?|\b(?:JCR|S?SCI)[ :-]{0,2}Q[1-4]\b|(?<=[(（])S?SCIE?(?=[),，）]))",
        finds={"(IF: 4.2)": "IF: 4.2", "(CCF B)": "CCF B", "JCR rank 6/70 (Q1).": "JCR rank 6/70 (Q1)"},
    ),
    Notation(
        "legend",
        ("equal", "auth", "alphab", "作"),
        rf"(?i)(?P<value>(?:[*∗†‡§¶#+^✉]{{1,3}}[ :=]{{0,3}}"
        rf"(?:(?:denotes?|indicates?|means|these|both|the|authors?) ){{0,3}})?"
        rf"\b{_MEANING})",
        finds={"[*: equally-contributed]": "*: equally-contributed", "(† co-first authors)": "† co-first authors"},
    ),
)


def find_notations(plain: str) -> list[Found]:
    """Every notation in the text, in order and without overlaps."""
    plain = plain.replace("\r", " ")
    lower = plain.lower()
    found: list[Found] = []
    for notation in NOTATIONS:
        for cue in notation.cues:
            if cue in lower:
                found += notation.find(plain)
                break
    kept: list[Found] = []
    for item in sorted(found, key=lambda item: (item.start, -item.end)):
        if not kept or kept[-1].end <= item.start:
            kept.append(item)
    return kept
