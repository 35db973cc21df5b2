"""Notations that are found before tagging, each to become one token: identifiers, addresses and remarks."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cvformat.extract.vocabulary import vocabulary
from cvformat.model import Text
from cvformat.normalize.identifiers import ARXIV_ID, trim_address


class Found(NamedTuple):
    start: int
    end: int
    kind: str
    value: str


@dataclass(frozen=True)
class Recogniser:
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

RECOGNISERS = (
    Recogniser(
        "doi",
        ("10.",),
        r"(?:(?i:doi)\b[\s:：./]{0,3})?(?:(?:https?://)?(?:dx\.|www\.)?doi(?:\.org/|:) ?)?(?:doi:)?"
        r"(?<![\w=])(?<!\w\.)(?:(?<=doi/)(?<!/doi/)|(?<![^g]/))(?P<value>10\.\d{4,9}/ ?[^\s\"“”，。；\]]+)",
        finds={
            "doi: 10.1000/a(1)b.": "10.1000/a(1)b",
            "(https://doi.org/10.1000/xyz)": "10.1000/xyz",
            "https://doi: 10.1000/xyz": "10.1000/xyz",
            "29(2).10.1000/xyz": "10.1000/xyz",
        },
        ignores=("https://press.example/article/10.1000/xyz",),
    ),
    Recogniser(
        "mistyped",
        ("doi",),
        r"(?i)\bdoi ?: ?(?!10\.\d{4,9}/|http)\d[\d.]{3,12}/[^\s,;]+",
        finds={"doi:110.1000/xyz, 2017": "doi:110.1000/xyz"},
        ignores=("doi: 10.1000/xyz",),
    ),
    Recogniser("urn", ("urn:",), r"\burn:[a-z]+:\S*\w", finds={"(urn:nbn:de:101:1-2016).": "urn:nbn:de:101:1-2016"}),
    Recogniser(
        "url",
        ("://", "www.", ".org/", ".com/"),
        r"(?P<value>(?:https?://|ftp://|\bwww\.|\b(?:arxiv\.org|github\.com|ssrn\.com)/)[^\s\"“”<>，。；\]]+)",
        finds={"See www.example.org/a_(b).": "www.example.org/a_(b)"},
    ),
    Recogniser(
        "arxiv",
        ("arxiv", "/"),
        rf"(?:(?i:arxiv)(?: (?i:preprint|e-?prints?|id))?[\s:,]{{0,3}}(?:(?:abs|[a-z.A-Z-]{{2,9}})/(?=\d{{4}}\.))?"
        rf"|\babs/|(?<![/\w])(?=[a-z-]+(?:\.[A-Z]{{2}})?/\d{{7}}\b))"
        rf"(?P<value>{ARXIV_ID})(?: ?\[[a-z][\w.-]{{1,18}}\])?",
        finds={"arXiv:2101.00001 [cs.LG]": "2101.00001", "hep-th/9901001": "hep-th/9901001"},
    ),
    Recogniser(
        "arxiv",
        ("[0", "[1", "[2", ", 2", ", 1"),
        r"\[(?P<value>[0-2]\d(?:0[1-9]|1[0-2])\.\d{4,5})\]"
        r"|(?<=, )(?P<first>[12]\d(?:0[1-9]|1[0-2])\.[0-3]\d{4})\b(?!\.?\d)",
        finds={"[2101.00001] Phys. Rev. D": "2101.00001", "2021, 2101.00001.": "2101.00001"},
    ),
    Recogniser(
        "length",
        ("words", "chapters", "views", "downloads", "figures", "+", "pp)", "pp.)"),
        r"(?<![\w,])(?:\d[\d,]{0,6} (?:words|chapters|views|downloads|figures)(?=[.,;)\]]|$)"
        r"|[xvil]{1,7} ?\+ ?\d+ (?:pages|pp)|(?<=\()\d+ ?pp\.?(?=\)))",
        finds={"7,000 words.": "7,000 words", "xiv + 238 pages": "xiv + 238 pages", "0680 (7pp)": "7pp"},
        ignores=("Worth 1000 words or more",),
    ),
    Recogniser(
        "medium",
        ("[j", "[c]", "[m]", "[d]", "[p]", "[r]"),
        r"(?<=[^\s\[(])\[[JCMDPR](?:/OL)?\]|(?<=\w )\[[JCMP](?:/OL)?\](?=[./])",  # The kind of work, in GB/T 7714.
        finds={"Moss on walls[J]. Ecology": "[J]", "Moss [C]//Proc.": "[C]"},
        ignores=("[J] Moss on walls",),
    ),
    Recogniser("pmcid", ("pmc",), r"(?:(?i:pmcid):? ?)?(?P<value>PMC\d{5,9})", finds={"PMCID: PMC12345": "PMC12345"}),
    Recogniser(
        "pmid",
        ("pmid", "pubmed"),
        r"(?i)\b(?:(?:pubmed )?pmid|pubmed(?: id)?)[:# ]{0,3}(?P<value>\d{5,9})",
        finds={"PubMed PMID: 123456": "123456"},
    ),
    Recogniser(
        "isbn",
        ("isbn",),
        r"(?i)\b(?:e-?)?isbn(?:[- ]?1[03]\b)?(?: no)?[:.： –-]{0,3}(?P<value>\d[\d–-]{8,15}[\dx])",
        finds={"ISBN 978-3-16-148410-0": "978-3-16-148410-0"},
    ),
    Recogniser(
        "issn",
        ("issn",),
        r"(?i)\b(?:[ep]-?)?issn(?: ?\((?:print|online)\))?(?: no)?[:.： –-]{0,3}(?P<value>\d{4} ?[–-]? ?\d{3}[\dx])",
        finds={"ISSN: 1234-567X": "1234-567X"},
    ),
    Recogniser(
        "acceptance",
        ("accept",),
        rf"(?i)\baccept(?:ance|ed)?\.? (?:rate|ratio)[:=\s]{{0,3}}(?P<value>{_RATE})"
        rf"(?: ?[=≈,] ?(?:{_RATE})| \((?:{_RATE})\))?"
        rf"|(?<![\d.])(?P<first>{_RATE}) accept(?:ance|ed)(?: rate)?",
        finds={"Acceptance rate: 31/140": "31/140", "18.5% acceptance rate": "18.5%"},
        ignores=("The acceptance rate of proposals in MCMC",),
    ),
    Recogniser(
        "citations",
        ("cit",),
        r"(?i)\b(?:citations?(?: count)? ?[:=] ?|cited by:? |times cited:? )(?P<value>\d[\d,]{0,6}(?<!,))\+?"
        r"|(?<=[(\[,;.] |[\s\S][(\[\n\t])(?P<first>\d[\d,]{0,6})\+? (?:citations?|cites)\b",
        finds={"(Citation: 233)": "233", "A. [12 citations]": "12"},
        ignores=("A study of 300 citations",),
    ),
    Recogniser(
        "count",
        ("author", "others", "more"),
        r"(?i)(?<![\d-])(?P<value>\d{1,4})\+? "
        r"(?:(?:other |additional |more )?(?:co-?)?authors|others|more(?=[.,)\]]))\b",
        finds={"et al. (92 authors)": "92"},
    ),
    Recogniser(
        "rank",
        ("if", "impact", "ccf", "core", "jcr", "sjr", "sci"),
        r"(?:\b(?:20\d\d |5-year )?(?:J?IF|(?i:impact factor)|SJR)(?: ?\(?20\d\d\)?)?[:=：\s]{0,3}\d{1,3}[.,]\d+"
        r"(?:[;,] Q[1-4](?:[;,] \d+/\d+)?)?|\bJCR rank(?: \(20\d\d\))?:? \d+/\d+(?: \([QD]\d\))?"
        r"|\bCCF[ -]?(?:[Rr]ank )?[ABC]\b"
        r"|\bCORE[ :-]{1,2}(?:[Rr]ank )?[ABC]\b\*?|\b(?:JCR|S?SCI)[ :-]{0,2}Q[1-4]\b|(?<=[(（])S?SCIE?(?=[),，）]))",
        finds={"(IF: 4.2)": "IF: 4.2", "(CCF B)": "CCF B", "JCR rank 6/70 (Q1).": "JCR rank 6/70 (Q1)"},
    ),
    Recogniser(
        "legend",
        ("equal", "auth", "alphab", "作"),
        rf"(?i)(?P<value>(?:[*∗†‡§¶#+^✉]{{1,3}}[ :=]{{0,3}}"
        rf"(?:(?:denotes?|indicates?|means|these|both|the|authors?) ){{0,3}})?"
        rf"\b{_MEANING})",
        finds={"[*: equally-contributed]": "*: equally-contributed", "(† co-first authors)": "† co-first authors"},
    ),
)

_BRACKETED = re.compile(r"\[([^\[\]\n]{1,40})\]|\((?i:(pdf|link|code|html))\)")


def recognise(text: Text) -> list[Found]:
    """All that is recognised, in order and without overlaps."""
    plain, lower = text.plain, text.plain.lower()
    found: list[Found] = []
    for recogniser in RECOGNISERS:
        for cue in recogniser.cues:
            if cue in lower:
                found += recogniser.find(plain)
                break
    if text.spans or "[" in plain:
        found += _link_labels(text)
    kept: list[Found] = []
    for item in sorted(found, key=lambda item: (item.start, -item.end)):
        if not kept or kept[-1].end <= item.start:
            kept.append(item)
    return kept


def link_name(label: str) -> str:
    """The name of the link that has this label ("code" for "GitHub repo"), or "" for other words."""
    meanings = [phrase.meaning for phrase in vocabulary("links").read(label)] if len(label) <= 40 else []
    names = [meaning for meaning in meanings if meaning != "filler"]
    return next((name for name in names if name != "paper"), "paper") if names and all(names) else ""


def links_of(text: Text) -> list[Found]:
    """Each link whole, however many styles it holds, with its target as the value."""
    links: list[Found] = []
    for span in text.spans:
        if span.link and links and links[-1].value == span.link and span.start - links[-1].end <= 1:
            links[-1] = links[-1]._replace(end=span.end)
        elif span.link:
            links.append(Found(span.start, span.end, "link", span.link))
    return links


def _link_labels(text: Text) -> list[Found]:
    places = [(link.start, link.end) for link in links_of(text)]
    places += [match.span() for match in _BRACKETED.finditer(text.plain)]
    labels = [(start, end, text.plain[start:end]) for start, end in places]
    return [
        Found(start, end, "label", label)
        for start, end, label in labels
        if link_name(label) and not any(map(str.isdigit, label))
    ]
