"""The `cs:names` element: lists of names with "and", "et al.", labels and substitutes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

from cvformat.styling.csl.casing import recase
from cvformat.styling.csl.item import Context, Creator, Renderer
from cvformat.styling.csl.marked import ALPHABETIC, CLOSE, Marks, affix, attributes_of, seamed, unmarked, wrapper
from cvformat.styling.csl.name import name_formatter

if TYPE_CHECKING:
    from cvformat.styling.csl.elements import Compiler

ELLIPSIS = "… "
_INHERITED_AS = {"name-form": "form", "name-delimiter": "delimiter"}
_INHERITED = frozenset(
    "and delimiter-precedes-et-al delimiter-precedes-last demote-non-dropping-particle et-al-min et-al-use-first "
    "et-al-use-last et-al-subsequent-min et-al-subsequent-use-first initialize initialize-with initialize-with-hyphen "
    "name-as-sort-order sort-separator name-form name-delimiter names-delimiter subsequent-author-substitute "
    "subsequent-author-substitute-rule".split()
)


def inherited_options(*elements: Element) -> dict[str, str]:
    """The options that the style and its citation or bibliography set for every name."""
    return {
        _INHERITED_AS.get(name, name): value
        for element in elements
        for name, value in element.items()
        if name in _INHERITED
    }


class NameList:
    """Writes the names of one variable, as a `cs:name` and a `cs:et-al` ask."""

    def __init__(self, element: Element, compiler: Compiler) -> None:
        name, et_al = element.find("name"), element.find("et-al")
        locale, purpose, strip_periods = compiler.locale, compiler.purpose, compiler.strip_periods
        self.options = options = {**compiler.name_options, **attributes_of(name), **compiler.name_overrides}
        self._compiler = compiler
        self.substitute = options.get("subsequent-author-substitute")
        self._rule = options.get("subsequent-author-substitute-rule", "complete-all")
        self._substitutes = purpose == "entry" and self.substitute is not None
        self._format = name_formatter(options, name, locale, sorting=purpose == "sort", strip_periods=strip_periods)
        self._wrap = wrapper(attributes_of(name))  # As in citeproc-js: around each name.
        self._suffix = affix(attributes_of(name), "suffix")
        self._delimiter = affix(options, "delimiter", ", ")
        self._and = {"text": locale.term("and"), "symbol": "&"}.get(
            "" if purpose == "sort" else options.get("and", ""), ""
        )
        self._et_al = "" if purpose == "sort" else locale.term(attributes_of(et_al).get("term", "et-al"))
        self._wrap_et_al = wrapper(attributes_of(et_al))
        if strip_periods:
            self._et_al = self._et_al.replace(".", "")
        subsequent = "subsequent-" if purpose == "compare" else ""
        self._minimum, self._first = (
            _count(options.get(f"et-al-{subsequent}{option}") or options.get(f"et-al-{option}"))
            for option in ("min", "use-first")
        )
        self._use_last = options.get("et-al-use-last") == "true"
        self._inverted = options.get("name-as-sort-order")

    def shown(self, names: list[Creator], at_least: int = 0, cut_at: int | None = None) -> Sequence[int]:
        """The indexes of the names that are printed."""
        total = len(names)
        if self._minimum is None or self._first is None or total < max(self._minimum, self._first + 1, at_least + 1):
            return range(total)
        first = max(self._first, at_least)
        shown = set(range(first))
        if self._use_last and first and cut_at != total:
            shown = {*range(max(min(first, total - 2), 1)), total - 1}
        if self._compiler.show_bold and first:
            shown |= {index for index, name in enumerate(names) if name.look}
        return sorted(shown)

    def write(self, names: list[Creator], context: Context, cut_at: int | None) -> str:
        at_least, given = context.expansion or (0, ())
        context.expansion = None
        shown = self.shown(names, at_least, cut_at)
        if not shown:
            return ""
        texts = [
            self._format(
                names[index], context.item, self._is_inverted(index), given[index] if index < len(given) else 0
            )
            for index in shown
        ]
        has_more = shown[-1] < len(names) - 1 or cut_at == len(names)
        repeated = self._repeated([names[index] for index in shown], has_more, context) if self._substitutes else 0
        if repeated and self._rule == "complete-all":
            return self.substitute or ""
        parts = []
        for position, (index, text) in enumerate(zip(shown, texts, strict=True)):
            if position and (index == cut_at or shown[position - 1] != index - 1):
                parts.append(self._delimiter + ELLIPSIS)
            elif position and index == len(names) - 1 and self._and and not has_more:
                joint = self._joint("delimiter-precedes-last", names, shown[:position], self._and)
                parts.append(joint + self._and + (" " if _is_spaced(self._and) else ""))
            elif position:
                parts.append(self._delimiter)
            if position < repeated:
                text = self.substitute or ""
            elif self._compiler.purpose == "entry":
                text = names[index].look + text + CLOSE * len(names[index].look) + names[index].marks
            parts.append(self._wrap(text))
        if has_more and self._et_al:
            parts += [
                self._joint("delimiter-precedes-et-al", names, shown, self._et_al),
                self._wrap_et_al(self._et_al),
                self._suffix,
            ]
        return "".join(parts)

    def _is_inverted(self, index: int) -> bool:
        return self._inverted == "all" or (self._inverted == "first" and index == 0)

    def _joint(self, option: str, names: list[Creator], before: Sequence[int], term: str) -> str:
        """What stands between the names `before` and the "and" or "et al." that follows them."""
        rule = self.options.get(option)
        if rule == "after-inverted-name":
            delimited = self._is_inverted(before[-1]) and not names[before[-1]].literal
        else:
            delimited = rule == "always" or (rule != "never" and len(before) > 1)
        if _is_spaced(term):
            return self._delimiter if delimited else seamed(" ")
        return self._delimiter if delimited and (rule == "always" or term == self._et_al) else ""

    def _repeated(self, names: list[Creator], has_more: bool, context: Context) -> int:
        """How many names repeat those that open the entry above, and give way to `subsequent-author-substitute`."""
        if context.first_names is not None:
            return 0
        context.first_names = [name.whole for name in names] + [ELLIPSIS] * has_more
        if self._rule.startswith("complete"):
            return len(names) if context.first_names == context.previous_names else 0
        pairs = list(zip(context.first_names[: len(names)], context.previous_names or (), strict=False))
        same = next((index for index, (name, previous) in enumerate(pairs) if name != previous), len(pairs))
        return min(same, 1) if self._rule == "partial-first" else same


def _count(value: str | None) -> int | None:
    return int(value) if value and value.strip().isdecimal() and len(value) < 10 else None


def _is_spaced(term: str) -> bool:
    return term[0] == "&" or bool(ALPHABETIC.match(term))


def label_writer(label: Element, compiler: Compiler) -> Callable[[str, bool, Marks], str]:
    """What writes a `cs:label` for a term, given whether its variable is plural."""
    wrap = wrapper(attributes_of(label, "variable"))
    form, case, rule = label.get("form", "long"), label.get("text-case"), label.get("plural")
    strip_periods = compiler.strip_periods or label.get("strip-periods") == "true"
    written: dict[tuple[str, bool], str] = {}

    def write(term: str, plural: bool, marks: Marks) -> str:
        if (term, plural) not in written:
            text = compiler.locale.term(term, form, plural=rule == "always" or (plural and rule != "never"))
            text = text.replace(".", "") if strip_periods else text
            written[term, plural] = text and wrap(seamed(recase(text, case, marks) if case else text))
        return written[term, plural]

    return write


def compile_names(element: Element, substitutes: list[Renderer], compiler: Compiler) -> Renderer:
    names, variables = NameList(element, compiler), element.get("variable", "").split()
    wrap = wrapper(attributes_of(element, "variable"))
    delimiter = affix(element.attrib, "delimiter", names.options.get("names-delimiter", ""))
    tags = [child.tag for child in element]
    label = element.find("label") if compiler.purpose != "sort" else None
    write_label = None if label is None else label_writer(label, compiler)
    label_first = "name" in tags and "label" in tags[: tags.index("name")]
    is_pair = sorted(variables) == ["editor", "translator"]
    can_combine = is_pair and write_label and write_label("editortranslator", False, Marks())

    def labelled_list(variable: str, term: str, context: Context) -> str:
        creators = context.item.names[variable]
        cut_at = context.item.authors_cut_at if variable == "author" else None
        text = names.write(creators, context, cut_at)
        if not write_label or not (text or context.first_names):
            return text
        label_text = write_label(term, len(creators) > 1 or cut_at is not None, context.item.marks)
        return label_text + text if label_first else text + label_text

    def substituted(context: Context) -> str:
        out: list[str] = []
        outer, context.substituting = context.substituting, True
        found, context.found = context.found, False
        for substitute in substitutes:
            substitute(context, out)
            if out or context.found:
                break
        context.substituting, context.found = outer, found or context.found
        text = "".join(out)
        # Only a variable can repeat: two works by "Anonymous" are not by one author.
        if text and context.suppressed and context.first_names is None and names.substitute is not None:
            context.first_names = [unmarked(text)]
            if context.first_names == context.previous_names:
                return names.substitute
        return text

    def render(context: Context, out: list[str]) -> None:
        lists = context.item.names
        present = [variable for variable in variables if context.takes(variable) and lists.get(variable)]
        if not present:
            context.called = True
            text = substituted(context) if substitutes else ""
        elif names.options.get("form") == "count":
            text = str(sum(len(names.shown(lists[variable])) for variable in present))
        elif can_combine and len(present) == 2 and lists["editor"] == lists["translator"]:
            text = labelled_list("editor", "editortranslator", context)
        else:
            text = delimiter.join(filter(None, [labelled_list(variable, variable, context) for variable in present]))
        context.found = context.found or bool(present)
        if text and context.lead is None and not context.substituting:
            context.lead = text
            if context.hides_lead:
                context.found, text = True, ""
        if text:
            context.started = True
            out.append(wrap(text))

    return render
