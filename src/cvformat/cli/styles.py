"""`cvformat styles`."""

import click

from cvformat.cli.console import counted, emit, say
from cvformat.model import CvformatError
from cvformat.styling import catalog

_NAME_WIDTH = 44


@click.command()
@click.argument("words", nargs=-1)
def styles(words: tuple[str, ...]) -> None:
    """Search the citation styles by name and title, or list them all.

    Any name that is printed can be given to --style.

    \b
    Examples:
      cvformat styles chicago
      cvformat styles journal neuroscience
    """
    query = " ".join(words)
    found = catalog.search(query)
    if not found:
        similar = " or ".join(catalog.suggestions(query))
        raise CvformatError(
            "no-styles",
            f"no style matches {query!r}",
            hint=f"did you mean {similar}?" if similar else "try fewer words",
        )
    width = min(max(len(style.name) for style in found), _NAME_WIDTH)
    emit("".join(f"{style.name:{width}}  {style.title}\n" for style in found))
    say(counted(len(found), "style"))
