"""Commands within a line: styles, links, formulas, accents and symbols."""

from cvformat.documents.latex import commands
from cvformat.documents.latex.macros import Macros
from cvformat.documents.latex.page import Page
from cvformat.documents.latex.tokens import Stream
from cvformat.documents.links import icon_label
from cvformat.markup.latex import decode, symbols
from cvformat.model import Style

# Commands whose argument is an address, and what they print before it.
_ADDRESSES = {"url": "", "nolinkurl": "", "path": "", "doi": "doi:", "arxiv": "arXiv:", "arXiv": "arXiv:"}
_RESOLVERS = {"doi": "https://doi.org/", "arxiv": "https://arxiv.org/abs/"}
_WORDS = {"bysame": "———", "and": ", ", "etal": "et al."} | symbols.LOGOS
_RESETTING = frozenset("rm normalfont bf it sc tt sl".split())  # The old switches replace the style.
_SWITCHED_OFF = {"upshape": Style.ITALIC, "mdseries": Style.BOLD}


def run(name: str, stream: Stream, page: Page, macros: Macros) -> bool:
    """Carries out a command, given without its backslash, if it is one of these."""
    return _style(name, stream, page) or _link(name, stream, page, macros) or _symbol(name, stream, page, macros)


def formula(closer: str, stream: Stream, page: Page, macros: Macros) -> None:
    """Sets the formula that has just been opened. A dollar sign that nothing closes is a dollar sign."""
    at = stream.at
    double = closer == "$" and stream.peek() == "$" and stream.take("$")
    tex = macros.expanded(stream.until(closer))
    if double and tex:
        stream.take("$")
    page.add(f"${tex}$" if tex else "\\$" * (closer == "$" and not double), at)


def _style(name: str, stream: Stream, page: Page) -> bool:
    if name in commands.WRAPPERS:
        stream.skip(commands.WRAPPERS[name])
        page.open_argument(stream)
    elif name in symbols.STYLE_COMMANDS:
        group, style = page.open_argument(stream), Style(symbols.STYLE_COMMANDS[name]) & ~Style.KEEP_CASE
        style = group.look.style ^ style if name == "emph" else group.look.style | style
        group.look = group.look._replace(style=Style.NONE if name == "textnormal" else style)
    elif name in symbols.STYLE_SWITCHES:
        kept = Style.NONE if name in _RESETTING else page.look.style & ~_SWITCHED_OFF.get(name, Style.NONE)
        page.restyle(page.look._replace(style=kept | Style(symbols.STYLE_SWITCHES[name])))
    elif name in commands.SIZES:
        page.restyle(page.look._replace(size=commands.SIZES[name]))
    elif name in ("MakeUppercase", "uppercase", "MakeTextUppercase"):
        page.open_argument(stream).upper = True
    elif name in symbols.ENCLOSURES:
        stream.skip("o")
        stream.push(symbols.ENCLOSURES[name][0], "{", stream.argument(), "}", symbols.ENCLOSURES[name][1])
    elif name == "texorpdfstring":
        shown, _ = stream.argument(), stream.argument()
        stream.push("{", shown, "}")
    else:
        return False
    return True


def _link(name: str, stream: Stream, page: Page, macros: Macros) -> bool:
    is_href = name == "href" or (name.lower().endswith("href") and stream.upcoming("{"))
    if not is_href and name not in _ADDRESSES:
        return False
    at = stream.at
    stream.option()
    written = macros.expanded(stream.argument()).replace("\\textunderscore", "_")
    address = decode("\\url{" + "".join(written.split()) + "}").plain
    if name in _RESOLVERS and stream.peek() == "{":  # The form \doi{id}{text}, from a file that is not at hand.
        is_href, address = True, _RESOLVERS[name] + address
    if is_href:
        group, composer = page.open_argument(stream), page.composer
        group.look = look = group.look._replace(link=address)
        before = composer.written
        group.on_close = lambda: composer.write(icon_label(address) * (composer.written == before), look, at)
    else:
        prefix = "" if "://" in address or address.lower().startswith(_ADDRESSES[name].lower()) else _ADDRESSES[name]
        page.flush().write(prefix + address, page.look._replace(link=address) if name == "url" else page.look, at)
    return True


def _symbol(name: str, stream: Stream, page: Page, macros: Macros) -> bool:
    at, following = stream.at, stream.peek()[:1]
    if name in ("(", "["):
        formula("\\)" if name == "(" else "\\]", stream, page, macros)
    elif name == "ensuremath":
        page.add(f"${macros.expanded(stream.argument())}$", at)
    elif name in symbols.ACCENTS or name in symbols.ALPHABETS or name == "symbol":
        page.add(f"\\{name}{{{macros.expanded(stream.argument())}}}", at)
    elif name in ("nicefrac", "sfrac"):
        stream.push(stream.argument(), "/", stream.argument())
    elif name == "xspace":
        page.add(" " * (following.isalnum() or following in ("(", "\\", "$")), at)
    elif name in symbols.SILENT or commands.ICON_NAME.fullmatch(name):
        stream.skip("o" * (following == "["))
    elif name in commands.JOURNALS:
        page.add(commands.JOURNALS[name] + " " * following.isalnum(), at)
    elif text := _WORDS.get(name) or symbols.symbol(name):
        page.flush().write(text, page.look, at)
    else:
        return False
    return True
