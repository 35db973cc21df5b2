"""The splitter's features: what a row holds, how it is set, and how the rows that are set like it behave."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from cvformat.documents.document import Line
from cvformat.extract.heading_lines import look_of
from cvformat.extract.rows import Row
from cvformat.extract.vocabulary import vocabulary
from cvformat.model import Style

_LETTERS = {"author": "A", "editor": "A", "title": "T", "venue": "S", "publisher": "S", "genre": "S", "date": "D"}
_LETTERS |= {"volume": "L", "pages": "L", "doi": "X", "arxiv": "X", "tag": "G"}
_LONGEST_UNIT = 8  # Rows. It keeps the work linear.


class Setting(NamedTuple):
    """How a row is set, apart from what it says. Of two rows, the greater has the stronger break above it."""

    heading: int
    height: int  # Minus the depth in lists.
    marker: str
    start: int
    gap: bool


class Group(NamedTuple):
    """The rows that are set alike, as candidates for being the first rows of the entries."""

    whole: int  # How many of them open a stretch that holds one citation.
    features: str


def row_features(rows: Sequence[Row]) -> list[list[str]]:
    contents = [_content(row) for row in rows]
    settings = [setting_of(row.line) for row in rows]
    leads = [_lead(row) for row in rows]
    looks = [outward_look(row) for row in rows]
    openings = [(look, _first(row)) for row, look in zip(rows, looks, strict=True)]
    groups = {name: _groups(keys, contents) for name, keys in (("s", settings), ("l", looks), ("o", openings))}
    best = max(range(len(rows)), key=lambda index: (groups["l"][index].whole, settings[index], -index))
    usual_first = Counter(
        _first(row) for row, look in zip(rows, looks, strict=True) if look == looks[best]
    ).most_common(1)[0][0]
    shared = [0, *(_shared_boxes(*pair) for pair in pairwise(rows))]
    padded, features = ["^", "^", *contents, "$", "$"], []
    for index, row in enumerate(rows):
        far_before, before, own, after, _ = padded[index : index + 5]
        setting, first, short = settings[index], _first(row), _short(own)
        above, below = _relation(rows, settings, index - 1, index), _relation(rows, settings, index, index + 1)
        behind, ahead = _units(contents, index, lambda other, least=setting: settings[other] >= least)  # type: ignore[misc]
        since, until = _units(contents, index, lambda other, look=looks[index]: looks[other] == look)  # type: ignore[misc]
        beside_best = _relation(rows, settings, best, index)
        like_best = f"{looks[index] == looks[best]:d}{leads[index] == leads[best]:d}{first == usual_first:d}"
        alone = [
            f"set={bool(setting.heading):d} {setting.marker} {setting.start} {setting.gap:d}",
            f"above={above}",
            f"below={below}",
            f"best={beside_best}",
            f"like={like_best} {min(groups['l'][best].whole, 3)}",
            f"lead={leads[index]} {leads[best]}",
            f"behind={behind}",
            f"ahead={ahead}",
            f"since={since}",
            f"until={until}",
            f"first={first} {usual_first}",
            f"box={_box_change(shared, index)}",
            f"twin={_twin(rows[index - 1], row) if index else '^'} {above[:1]}",
            f"margin={bool(row.margin):d}{row.margin_leads:d}{row.under_year:d}",
            *(f"{name}={group[index].features}" for name, group in groups.items()),
            *_wording(row),
        ]
        features.append([
            *alone,
            *(f"{feature}|{short}" for feature in alone),
            f"c={own} {first}",
            f"c-={before} {own}",
            f"c+={own} {after}",
            f"c--={_short(far_before)} {_short(before)} {short}",
            f"c-+={_short(before)} {short} {_short(after)}",
            f"units={behind} {ahead}",
            f"units={behind} {ahead[:1]} {above[:1]} {like_best[:1]}",
            f"likes={since} {until}",
            f"around={above[:1]} {below[:1]} {short}",
            f"place={above[:1]} {like_best} {_short(before)}",
            f"joint={_ending(rows[index - 1]) if index else '^'} {_beginning(row)} {above[:1]}",
        ])  # fmt: skip
    return features


def outward_look(row: Row) -> Hashable:
    """All that a reader sees of a row before reading it."""
    return setting_of(row.line), round(row.line.indent / 1.5), _lead(row)


def _content(row: Row) -> str:
    """A letter for each sort of field: Authors, Title, Source, Date, Locator, identifier (X), taG; or Prose."""
    return "P" if row.is_prose else "".join(sorted({_LETTERS[name] for name in row.has if name in _LETTERS}))


def _short(content: str) -> str:
    return content.replace("D", "").replace("L", "").replace("X", "") or content[:1]


def _first(row: Row) -> str:
    return row.tagged.fields[0].name if row.tagged.fields else ""


def _shared_boxes(before: Row, row: Row) -> int:
    pairs = zip(before.lines[-1].boxes, row.line.boxes, strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def _box_change(shared: list[int], index: int) -> str:
    """Whether the break above a row leaves more boxes than those near it: the edge of a card does."""
    before, after = shared[max(index - 4, 1) : index], shared[index + 1 : index + 5]
    if not index or len({*before, shared[index], *after}) == 1:
        return ""
    return "".join(
        "^" if not near else "<" if shared[index] < min(near) else "=" if shared[index] == min(near) else ">"
        for near in (before, after)
    )


def _twin(before: Row, row: Row) -> str:
    """Whether two rows begin and end alike, as entries of one list do and the parts of one entry do not."""
    first, second = before.text.plain, row.text.plain
    return f"{first[:4] == second[:4]:d}{first[-8:] == second[-8:]:d}{_content(before) == _content(row):d}"


def setting_of(line: Line) -> Setting:
    marker = line.marker and ("numbered" if any(map(str.isdigit, line.marker)) else "bullet")
    return Setting(line.heading and 10 - line.heading, -line.depth, marker, int(line.start), line.gap > 0.25)


def _lead(row: Row) -> str:
    """The look of a row's first words, unless they are names, of which one is often bold."""
    plain = row.text.plain
    if _first(row) == "author":
        return "names"
    start = len(plain) - len(plain.lstrip("“\"‘'[ "))
    span = next((span for span in row.text.spans if span.start <= start < span.end), None)
    style = span.style if span else Style.NONE
    return "b" * bool(style & Style.BOLD) + "i" * bool(style & Style.ITALIC) + "q" * (plain[0] in '“"‘„')


def _relation(rows: Sequence[Row], settings: list[Setting], first: int, second: int) -> str:
    """How the second row's break, depth, indent and size compare with the first's, and whether it leaves its box."""
    if first < 0 or second >= len(rows):
        return "edge"
    one, other = rows[first].line, rows[second].line
    strength = "=" if settings[first] == settings[second] else "+" if settings[second] > settings[first] else "-"
    changes = (other.depth - one.depth) * 2, (other.indent - one.indent) * 1.2, (other.size - one.size) * 12
    boxes = (
        ""
        if second != first + 1
        else "same"
        if one.boxes == other.boxes
        else "inner"
        if one.boxes[:-1] != other.boxes[:-1]
        else "next"
    )
    return strength + "".join("+" if change > 1 else "-" if change < -1 else "=" for change in changes) + boxes


def _unit(contents: Sequence[str]) -> str:
    """How many titles some rows hold, and what else."""
    titles = min(sum("T" in content for content in contents), 2)
    letters = set("".join(contents).replace("X", "S").replace("G", "S"))
    return f"{titles}{''.join(sorted(letters & set('ASD')))}{'+' * (len(contents) > 1)}" if contents else "^"


def _units(contents: list[str], index: int, cuts: Callable[[int], bool]) -> tuple[str, str]:
    """What stands before and after a row's break, as far as the next such cut."""
    lowest, highest = max(index - _LONGEST_UNIT, 0), min(index + _LONGEST_UNIT, len(contents))
    start = next((other for other in range(index - 1, lowest, -1) if cuts(other)), lowest)
    end = next((other for other in range(index + 1, highest) if cuts(other)), highest)
    return _unit(contents[start:index]), _unit(contents[index:end])


def _groups(keys: Sequence[Hashable], contents: list[str]) -> list[Group]:
    """For each row, the group of those with its key."""
    members: dict[Hashable, list[int]] = defaultdict(list)
    for index, key in enumerate(keys):
        members[key].append(index)
    groups = {}
    for key, indices in members.items():
        units = [
            _unit(contents[start : min(end, start + _LONGEST_UNIT)])
            for start, end in zip(indices, [*indices[1:], len(keys)], strict=True)
        ]
        whole = sum(unit[0] == "1" and ("A" in unit or "S" in unit) for unit in units)
        titled = sum("T" in contents[index] for index in indices)
        shares = "".join(str(round(3 * count / len(indices))) for count in (whole, titled))
        groups[key] = Group(whole, f"{min(len(indices), 5) // 2}{shares}")
    return [groups[key] for key in keys]


def _wording(row: Row) -> list[str]:
    plain, look = row.text.plain, look_of(row.line)
    words = plain[:400].split()
    lower = sum(word.islower() for word in words) / len(words)
    noted = sum(field.end - field.start for field in row.tagged.all("note")) / len(plain)
    titles = row.tagged.all("title")
    said = vocabulary("remarks").found(plain[:200]) & {"elsewhere", "award", "in press", "submitted", "in preparation"}
    prose = sum(vocabulary("words").meanings.get(word.lower()) == "prose" for word in words)
    linked = sum(span.end - span.start for span in row.text.spans if span.link) / len(plain)
    return [
        f"length={len(plain).bit_length()} {round(3 * lower)}",
        f"words={min(len(words), 9)} {_ending(row)}",
        f"begins={_beginning(row)}",
        f"look={look.bold:d}{look.other:d}{look.capitals:d}{look.size > 1.1:d} {len(words) > 5:d}",
        f"noted={round(3 * noted)} {min(prose, 3)}",
        f"titles={min(len(titles), 2)} {round(3 * titles[0].confidence) if titles else ''}",
        f"linked={round(2 * linked + 0.49)} {len(words) > 4:d}",
        *(f"says={meaning}" for meaning in sorted(said)),
    ]


def _beginning(row: Row) -> str:
    word = re.split(r"(?<=.)\W", row.text.plain[:20], maxsplit=1)[0]
    cue = vocabulary("words").meanings.get(word.lower(), "")
    return cue + ("a" if word[0].islower() else "A" if word[0].isalpha() else "1" if word[0].isdigit() else word[0])


def _ending(row: Row) -> str:
    last = row.text.plain[-1]
    return "a" if last.isalpha() else "1" if last.isdigit() else last
