"""Reads reStructuredText, with what Sphinx and Pelican add to it, by way of HTML."""

import re
from collections.abc import Iterator
from html import escape
from itertools import groupby

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser
from docutils.transforms import references

from cvformat.documents.document import Document
from cvformat.documents.html.layout import LINE_ATTRIBUTE, WRAP_ATTRIBUTE, Layout
from cvformat.documents.html.tree import parse
from cvformat.model import CvformatError, Report
from cvformat.source import Source

# docutils' time grows with a paragraph's length times its markup.
LONGEST_PARAGRAPH = 100_000  # Characters.
MOST_MARKS = 2_000  # Of one paragraph.
_PARAGRAPH_END = re.compile(r"\n(?=[ \t]*+\n)")

_TAGS = {
    **{"paragraph": "p", "emphasis": "i", "title_reference": "i", "strong": "b", "literal": "code", "rubric": "h4"},
    **{"superscript": "sup", "subscript": "sub", "bullet_list": "ul", "enumerated_list": "ol", "list_item": "li"},
    **{"definition_list": "dl", "term": "dt", "definition": "dd", "field_list": "dl", "field_name": "dt"},
    **{"field_body": "dd", "block_quote": "blockquote", "literal_block": "pre", "transition": "hr", "image": "img"},
    **{"table": "table", "row": "tr", "entry": "td", "line_block": "div", "container": "div", "caption": "p"},
    **{"footnote": "li", "citation": "li", "topic": "div", "sidebar": "div", "figure": "div", "admonition": "div"},
}
_UNSEEN = (nodes.comment, nodes.substitution_definition, nodes.pending, nodes.label, nodes.footnote_reference)
_META_FIELDS = {"title": "title", "author": "author", "authors": "author"}
_SETTINGS = frozenset("slug status orphan save_as template tags category tocdepth".split())
_ROLE = re.compile(r":([\w:.+-]+):`(.*?)(?:\s*<([^<>]*)>)?`", re.DOTALL)
_ROLE_PREFIXES = {"doi": "doi:", "arxiv": "arXiv:", "pmid": "PMID: "}
# Sphinx's directives whose content is text on the page, and those that give it a title.
_WRAPPER = re.compile(
    r"(?m)^( *\.\. +)(?:only|hlist|cssclass|rst-class|grid|grid-item|card|grid-item-card|panels|tab-set|tabs)"
    r"::.*((?:\n +:[\w-]+:.*)*)"
)
_TITLED = re.compile(r"(?m)^( *\.\. +)(?:dropdown|tab|tab-item|collapse)::( +\S.*)((?:\n +:[\w-]+:.*)*)")
# Where an initial or a year would be taken for a list's number.
_NO_ENUMERATOR = re.compile(r"(?m)^ *+(?:(?:[-*+•]|(?:#|\d{1,3})[.)]) ++)?(?=[A-Z]\. |\(?\d{4}[.)] )")
_LONGEST_TERM = 40  # Characters. A longer one is the first line of an entry with a hanging indent.
_SIDE_MATTER = re.compile(r"(?i)abstract|bibtex")
# Markup that docutils leaves as text, because a space or a letter touches it.
_LOOSE_LINK = re.compile(r"`([^`<>]{0,500}?) ?&lt;((?:[^`&\s]|&amp;){1,1000})&gt; ?`_{0,2}")
_LOOSE_BOLD = re.compile(r"\*\*([^*<]{1,300})\*\*")


def read(source: Source, report: Report) -> Document:
    _check_paragraphs(source)
    try:
        tree = _parse(source.text)
        meta = list(_take_meta(tree))
        html = "".join(_html(tree, level=0))
    except RecursionError:
        raise CvformatError("limit", "lists or quotations nest too deep", source.at(), "indent less") from None
    layout = Layout(parse(html, source, report), source, converted=True)
    return Document(lines=layout.composer.lines(), meta=(*meta, *layout.meta))


def _check_paragraphs(source: Source) -> None:
    line = 1
    for paragraph in _PARAGRAPH_END.split(source.text):
        if len(paragraph) > LONGEST_PARAGRAPH or sum(map(paragraph.count, "*`:|_[")) > MOST_MARKS:
            message = f"a paragraph has more than {LONGEST_PARAGRAPH:,} characters or {MOST_MARKS:,} marks of markup"
            raise CvformatError("limit", message, source.at(line), "put empty lines between the entries")
        line += paragraph.count("\n") + 1


def _parse(text: str) -> nodes.document:
    settings = frontend.get_default_settings(Parser)
    settings.file_insertion_enabled = False
    settings.report_level = settings.halt_level = 5  # Above the most severe message: none is printed or raised.
    settings.syntax_highlight = "none"
    settings.line_length_limit = LONGEST_PARAGRAPH
    text = _WRAPPER.sub(lambda match: f"{match[1]}container::" + "\n" * match[2].count("\n"), text)
    text = _TITLED.sub(_titled, text)
    text = _NO_ENUMERATOR.sub(r"\g<0>\\", text)
    tree = utils.new_document("", settings)
    Parser().parse(text, tree)
    for transform in (
        references.Substitutions,
        references.PropagateTargets,
        references.AnonymousHyperlinks,
        references.IndirectHyperlinks,
        references.ExternalTargets,
    ):
        transform(tree).apply()
    _mend_hanging_indents(tree)
    return tree


def _mend_hanging_indents(tree: nodes.document) -> None:
    """Joins the lines that docutils takes for a term and its definition, only because the second is indented."""
    for item in list(tree.findall(nodes.definition_list_item)):
        term, definition = item.children[0], item.children[-1]
        hangs = len(term.astext()) > _LONGEST_TERM or isinstance(item.parent.parent, nodes.list_item)
        if hangs and isinstance(first := next(iter(definition.children), None), nodes.paragraph):
            head = [node for part in item.children[:-1] for node in (nodes.Text(" : "), *part.children)][1:]
            first[:0] = [*head, nodes.Text("\n")]
            first.line = term.line
            item[:] = definition.children


def _titled(match: re.Match[str]) -> str:
    directive = "hidden::" if _SIDE_MATTER.search(match[2]) else f"admonition::{match[2]}"
    return match[1] + directive + "\n" * match[3].count("\n")


def _take_meta(tree: nodes.document) -> Iterator[tuple[str, str]]:
    """Takes out the fields at the top of the file, which are a site generator's settings."""
    top = tree[0] if len(tree) and isinstance(tree[0], nodes.section) else tree
    for node in top.children[:2]:
        if isinstance(node, nodes.field_list):
            fields = {field.children[0].astext().lower(): field.children[1].astext() for field in node.children}
            yield from ((_META_FIELDS[name], value) for name, value in fields.items() if name in _META_FIELDS)
            if fields.keys() & _SETTINGS or fields.keys() <= _META_FIELDS.keys():
                node.clear()


def _html(node: nodes.Node, level: int) -> Iterator[str]:
    if isinstance(node, nodes.problematic):
        yield _problem(node.astext())
    elif isinstance(node, nodes.raw):
        yield node.astext() if "html" in node.get("format", "") else ""
    elif isinstance(node, nodes.math | nodes.math_block):
        yield f'<math alttext="{escape(node.astext())}"></math>'
    elif isinstance(node, nodes.system_message):
        yield from _rejected(node)
    elif isinstance(node, nodes.Element) and not isinstance(node, _UNSEEN):
        level += isinstance(node, nodes.section)
        tag = f"h{min(level or 4, 6)}" if isinstance(node, nodes.title) else _TAGS.get(node.tagname, "")
        tag = "a" if "refuri" in node and node.children else tag or ("span" if isinstance(node, nodes.Inline) else "")
        line = node.line - isinstance(node, nodes.title) if node.line else 0
        at = f' {LINE_ATTRIBUTE}="{line}"' if line and not isinstance(node, nodes.Inline) else ""
        yield f"<{tag}{at}{_attributes(node)}>" if tag else f"<span{at}></span>" * isinstance(node, nodes.line)
        for is_text, children in groupby(node.children, _is_text):
            if is_text:
                yield _text("".join(child.astext() for child in children), verbatim=tag == "pre")
            else:
                yield from (html for child in children for html in _html(child, level))
        yield f"</{tag}>" if tag else "<br>" * isinstance(node, nodes.line)


def _is_text(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Text) or (isinstance(node, nodes.problematic) and node.astext() in ("*", "**"))


def _attributes(node: nodes.Element) -> str:
    classes = " ".join(node["classes"])
    attributes = {"href": node.get("refuri"), "alt": node.get("alt"), "start": node.get("start"), "class": classes}
    if "underline" in classes:
        attributes["style"] = "text-decoration: underline"
    if isinstance(node, nodes.footnote | nodes.citation):
        attributes["style"] = "list-style: none"
    return "".join(f' {name}="{escape(str(value))}"' for name, value in attributes.items() if value)


def _text(text: str, *, verbatim: bool = False) -> str:
    if verbatim:
        return escape(text)
    html = _LOOSE_BOLD.sub(r"<b>\1</b>", escape(text))
    return _LOOSE_LINK.sub(r'<a href="\2">\1</a>', html).replace("\n", f"<br {WRAP_ATTRIBUTE}>")


def _problem(written: str) -> str:
    """Inline markup that docutils could not resolve: a role of Sphinx's, a link without a target."""
    if role := _ROLE.fullmatch(written):
        if role[1].startswith("cite"):
            return ""
        text = _text(role[2] if role[3] else _ROLE_PREFIXES.get(role[1].lower(), "") + role[2])
        target = f"https://doi.org/{role[3]}" if role[1] == "doi" and role[3] else role[3]
        return f'<a href="{escape(target)}">{text}</a>' if target else text
    return "" if written.startswith("|") else _text(written.rstrip("_").strip("`"))


def _rejected(message: nodes.system_message) -> Iterator[str]:
    """The text of a block that docutils gave up on, such as a malformed table. An unknown directive shows nothing."""
    for block in message.findall(nodes.literal_block):
        if message["level"] > 2 and not block.astext().lstrip().startswith(".."):
            lines = (line.strip("|+=-~ ") for line in block.astext().split("\n"))
            yield f'<p {LINE_ATTRIBUTE}="{message.get("line", 1)}">' + "<br>".join(map(_text, lines)) + "</p>"
