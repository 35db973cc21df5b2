"""Options that commands share. Block markers are parsed with `selection` and `styling` too."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from cvformat.api.output_options import WriteOptions, for_page
from cvformat.api.registry import READERS, WRITERS
from cvformat.api.works import words
from cvformat.model import CvformatError, Location
from cvformat.styling.options import ENGINES, GROUPINGS, NUMBERINGS, SHOWN, SORTS

if TYPE_CHECKING:
    from cvformat.online.chat import LanguageModel, Watcher

Function = TypeVar("Function", bound=Callable[..., Any])
Values = Mapping[str, Any]  # What click passes to a command, by the names of its parameters.


def _together(*decorators: Callable[[Any], Any]) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def _choice(*names: str, among: Collection[str], help: str) -> Callable[[Any], Any]:
    """An option whose choices stand in its help, where they can be wrapped."""
    choices = click.Choice(list(among), case_sensitive=False)
    return click.option(*names, type=choices, metavar="NAME", help=f"{help}: {', '.join(among)}.")


def _list(*names: str, help: str) -> Callable[[Any], Any]:
    """An option that may be repeated, or given as a list with commas."""

    def lowered(ctx: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...] | None:
        return words(map(str.lower, values)) or None

    return click.option(*names, multiple=True, callback=lowered, metavar="LIST", help=help)


_flag = partial(click.option, is_flag=True, default=None)  # One that is not given is not passed on.
_repeatable = partial(click.option, multiple=True)


class _Input(click.Path):
    """What is wrong with a file is said where it is opened, as a diagnostic."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if str(value).lower().startswith(("http://", "https://")):
            hint = "download it, or save the page from a browser, and give the file"
            raise CvformatError("cannot-read", "a web address is not read", Location(file=value), hint)
        return value


INPUT = _Input()
OUTPUT = click.Path(allow_dash=True, readable=False, path_type=Path)

inputs = click.argument("inputs", nargs=-1, required=True, type=INPUT)
output = click.option("-o", "--output", type=OUTPUT, help="Write to this file.")
verbose = click.option("-v", "--verbose", is_flag=True, help="Print every note, such as each skipped line.")
strict = click.option("--strict", is_flag=True, help="If there is a warning, exit 1 and write no file.")
me = _repeatable("--me", metavar="NAME", help="Whose works these are, if the input does not say. Repeatable.")
offline_reading = _together(
    _choice("-f", "--from", "source_format", among=READERS, help="The input's format, if not what it seems"),
    click.option("--talks", is_flag=True, help="Also read the talks and posters in a CV."),
)
model = _together(
    click.option("--model", metavar="NAME", help="Have this language model read a CV too. Its lists are sent to it."),
    click.option(
        "--model-url", metavar="URL", help="The model's OpenAI-compatible address, if not CVFORMAT_MODEL_URL."
    ),
)
reading = _together(offline_reading, model)
online = _together(
    click.option("--online", is_flag=True, help="Fill in missing DOIs and fields from Crossref."),
    click.option("--mailto", metavar="ADDRESS", help="With --online: your e-mail address, for Crossref."),
)
selection = _together(
    click.option("--since", metavar="DATE", help="Only works of this year or date, or later."),
    click.option("--until", metavar="DATE", help="Only works of this year or date, or earlier."),
    click.option("--last", metavar="PERIOD", help="Only works of the last years or months, such as 5y or 48m."),
    click.option("--as-of", metavar="DATE", help="With --last: count back from this day, not from today."),
    _list(
        "--type", "types", help="Only these: journal, conference, preprint, talk, or a CSL type such as book or patent."
    ),
    _list("--status", "statuses", help="Only these: published, 'in press', submitted, 'in preparation'."),
    _repeatable(
        "--where",
        metavar="FIELD=VALUE",
        help="Only works with this author, section, keyword, venue or other field, such as selected=true. Repeatable.",
    ),
    click.option("--limit", type=click.IntRange(1), metavar="N", help="Only the newest N of the selected works."),
)
styling = _together(
    click.option("--style", metavar="STYLE", help="A name that 'cvformat styles' lists, or a .csl or .bst file."),
    click.option("--locale", metavar="TAG", help="The language of the style's words, such as de-DE."),
    _choice("--engine", among=ENGINES, help="What applies a CSL style"),
    _list("--group-by", help=f"Put the works under headings, by one or two of: {', '.join(GROUPINGS)}."),
    _flag("--counts", help="Put the number of works after each heading."),
    _choice("--sort", among=SORTS, help="The order"),
    _choice("--number", among=NUMBERINGS, help="How to count, across groups"),
    _flag("--restart", help="Count anew in each group."),
    click.option("--prefix", metavar="LIST", help="Numbers such as J3: auto, one prefix, or one for each --type."),
    me,
    _repeatable("--underline", metavar="NAME", help="Underline a person, or those in @FILE. Repeatable."),
    click.option("--underline-legend", metavar="TEXT", help="What an underline means, such as 'my student'."),
    _list("--show", help=f"Add: {', '.join(SHOWN)}."),
    click.option("--template", metavar="FILE", help="A Jinja template for one entry, or 'cards'."),
    _flag("--hugo", help="Markdown for Hugo, with no tags for sub- and superscripts."),
    _repeatable("--link-base", metavar="URL", help="Complete relative links; pdf=URL only those."),
    click.option(
        "--heading-level", type=click.IntRange(1, 6), metavar="N", help="Of the groups' headings; 2 if not given."
    ),
)
page = _together(
    _flag("--standalone", help="A whole HTML page or LaTeX file, not a fragment."),
    click.option("--title", metavar="TEXT", help="Of a standalone page or a Word file."),
    click.option("--reference-doc", type=click.Path(), help="A Word file to take the styles from."),
)
writing = _together(
    _choice("-t", "--to", among=WRITERS, help="The output's format, if not what its suffix says"),
    _flag("--ascii", help="Spell BibTeX in ASCII, for old TeX."),
    _flag("--emails", help="Let e-mail addresses into ORCID or RenderCV."),
    selection,
    styling,
    page,
    online,
    strict,
    verbose,
)


def _given(values: Values, names: Iterable[str]) -> dict[str, Any]:
    """Those of the named options that the user gave."""
    return {name: values[name] for name in names if values.get(name) not in (None, ())}


def chosen_reading(values: Values) -> dict[str, Any]:
    """The arguments for `cvformat.read`. Whoever selects talks wants them read."""
    wants_talks = not {"talk", "speech"}.isdisjoint(values.get("types") or ())
    return {"me": values["me"], "talks": values["talks"] or wants_talks}


def chosen_model(values: Values, watcher: Watcher) -> LanguageModel | None:
    if not values.get("model"):
        if values.get("model_url"):
            raise click.UsageError("--model-url needs --model")
        return None
    from cvformat.online.chat import LanguageModel

    return LanguageModel(values["model"], values["model_url"] or "", watcher)


def chosen_selection(values: Values) -> dict[str, Any]:
    """The conditions for `select_each`. Inputs that stay apart in the output each have their own limit."""
    conditions = _given(values, ("since", "until", "last", "as_of", "types", "statuses", "where", "limit"))
    stay_apart = values.get("output_dir") or "person" in (values.get("group_by") or ())
    return conditions | ({"each": True} if stay_apart and "limit" in conditions else {})


def chosen_writing(values: Values) -> dict[str, Any]:
    """The arguments for `cvformat.write`. The types have been selected, so only groups and prefixes need them."""
    ordered = values.get("group_by") or values.get("prefix")
    given = _given(values, (name for name in WriteOptions.__annotations__ if ordered or name != "types"))
    return for_page({"me": ()} | given, values.get("output") if values.get("to") in (None, "markdown") else None)


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"
