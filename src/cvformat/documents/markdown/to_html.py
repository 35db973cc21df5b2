"""Parsed Markdown as HTML that knows its source lines, so that the HTML inside it nests as it does on the page."""

import re
from collections.abc import Iterator
from html import escape

from markdown_it.token import Token

from cvformat.documents.html.layout import LINE_ATTRIBUTE, WRAP_ATTRIBUTE
from cvformat.documents.markdown.emphasis import pair
from cvformat.model import Style, Text

_TAGS = {Style.BOLD: "b", Style.ITALIC: "i", Style.UNDERLINE: "u", Style.SUPERSCRIPT: "sup", Style.SUBSCRIPT: "sub"}
_TAB = '<span style="float: right"></span>'
_DASH = re.compile(r"(?<=[\d ])---?(?=[\d ])")  # Most renderers set these as dashes.
_START_TAG = re.compile(r"\A<[a-zA-Z][\w-]*")
_CLASS = re.compile(r"(?<![^\s{:])\.([\w-]+)")
_STYLE = re.compile(r"""\bstyle=(?:"[^"<>]*"|'[^'<>]*')""")


def to_html(tokens: list[Token], numbers: list[int]) -> str:
    """`numbers` gives the source line of each line that was parsed."""
    html: list[str] = []
    numbers_typed: dict[int, str] = {}  # That of the last item at each level.
    last_paragraph = 0  # Where it starts in `html`.
    cited = {mark.content for token in tokens for mark in token.children or () if mark.type == "footnote_mark"}
    for index, token in enumerate(tokens):
        at = f' {LINE_ATTRIBUTE}="{numbers[token.map[0]]}"' if token.map else ""
        match token.type:
            case "inline":
                html += _inline(token, numbers)
            case "paragraph_open":
                last_paragraph = len(html)
                html.append(f"<p{at}{_block_attributes(tokens[index + 1])}>")
            case "list_item_open" if len(token.info) == 4:  # "2019. Title" starts with a year, not a number.
                html.append(f'<li{at} style="list-style: none">{token.info}{token.markup} ')
                tokens[index + 1].meta["continues"] = tokens[index + 1].type == "paragraph_open"
            case "list_item_open":
                counted = token.info == numbers_typed.get(token.level)  # A list typed as 1, 1, 1.
                numbers_typed[token.level] = token.info
                html.append(f'<li{at} value="{"" if counted else token.info}">')
            case "ordered_list_open":
                numbers_typed.pop(token.level + 1, "")
                html.append("<ol>")
            case "definition_open":
                html.append(_definition_start(html, tokens[index - 1].type if index else "", last_paragraph))
            case "definition_close":
                goes_on = index + 1 < len(tokens) and tokens[index + 1].type == "definition_open"
                html.append("</dd>" if goes_on else "</dd></dl>")
            case "footnote_open":  # A note that nothing refers to is not shown.
                html.append("<aside><small>" if token.info in cited else "<aside hidden><small>")
            case "footnote_close":
                html.append("</small></aside>")
            case "div":
                html.append(f"<div{_attributes(token.info)}>" if token.info else "</div>")
            case "html_block":
                html.append(f"<span{at}></span>{token.content}")
            case "fence" if token.info.strip() == "{=html}":
                html.append(f"<span{at}></span>{token.content}")
            case "fence":
                if not token.info.lstrip().startswith("{"):  # Otherwise a program that R Markdown or Quarto runs.
                    html.append(f"<pre{at}>\n{escape(token.content)}</pre>")
            case _:
                html.append(f"</{token.tag}>" if token.nesting < 0 else f"<{token.tag}{at}>")
        if token.meta.get("continues"):
            html.pop()
    return "".join(html)


def _definition_start(html: list[str], previous: str, last_paragraph: int) -> str:
    if previous == "paragraph_close":
        html[last_paragraph] = "<dl><dt" + html[last_paragraph].removeprefix("<p")
        html[-1] = "</dt>"
    return "<dd>" if previous in ("paragraph_close", "definition_close") else "<dl><dd>"


def _block_attributes(inline: Token) -> str:
    """Those of a paragraph: kramdown takes them from a line of their own above or below it."""
    children = inline.children or []
    for edge in (children[:2], children[:-3:-1]):
        if [token.type.removeprefix("soft").removeprefix("hard") for token in edge] == ["attributes", "break"]:
            return _attributes(edge[0].content)
    return ""


def _attributes(written: str) -> str:
    style = _STYLE.search(written)
    classes = " ".join(_CLASS.findall(written))
    if re.search(r"\b(?:underline|ul)\b", classes):
        return ' style="text-decoration: underline"'
    return f' class="{classes}"' + (f" {style[0]}" if style else "")


def _inline(inline: Token, numbers: list[int]) -> Iterator[str]:
    children = inline.children or []
    pair([token.meta["run"] for token in children if token.type == "marks"])
    line = inline.map[0] if inline.map else 0
    style = Style.NONE
    is_html = inline.meta.get("html", False)
    for index, token in enumerate(children):
        line += token.content.count("\n") + token.type.endswith("break")
        at = f'{LINE_ATTRIBUTE}="{numbers[min(line, len(numbers) - 1)]}"'
        if token.type == "marks":
            run = token.meta["run"]
            yield _styled(run.mark * run.length, style & ~run.toggles)
            style ^= run.toggles
        elif token.type == "hardbreak" and not _beside_br(children, index):
            yield f"<br {at}>"
        elif token.type.endswith("break"):
            before_tag = is_html and any(
                following.type == "html_inline" for following in children[index + 1 : index + 2]
            )
            yield " " if before_tag else f"<br {WRAP_ATTRIBUTE} {at}>"
        elif token.type == "html_inline" and is_html:
            yield _START_TAG.sub(rf"\g<0> {at} ", token.content, count=1)
        elif token.type == "link_close" and children[index - 1].type == "link_open":
            yield "<img></a>"  # Its icon was a shortcode.
        else:
            yield _content(token, style).replace(_TAB, " " if is_html else _TAB)


def _beside_br(tokens: list[Token], index: int) -> bool:
    """Spaces left at the end of a line next to a <br> were not meant as a second break."""
    near = tokens[max(index - 1, 0) : index + 2]
    return any(token.type == "html_inline" and token.content.lower().startswith(("<br", "</br")) for token in near)


def _content(token: Token, style: Style) -> str:
    match token.type:
        case "text":
            text = token.content if "://" in token.content else _DASH.sub("–", token.content)
            return _TAB.join(_styled(escape(cell), style) for cell in text.split("\t"))
        case "html_inline":
            return token.content
        case "footnote_mark":
            return token.markup.partition("]")[2]
        case "link_open":
            return f'<a href="{escape(str(token.attrs["href"]))}">'
        case "span_open":
            return f"<span{_attributes(str(token.attrs['attributes']))}>"
        case "link_close" | "span_close":
            return "</a>" if token.type == "link_close" else "</span>"
        case "s_open" | "s_close":
            return "<s>" if token.nesting > 0 else "</s>"
        case "image" | "emoji":
            return f'<img alt="{escape(token.content)}">'
        case "code_inline" | "sup" | "sub":
            tag = token.tag or token.type
            return _styled(f"<{tag}>{escape(token.content)}</{tag}>", style)
        case "math":
            return _styled(f'<math alttext="{escape(token.content)}"></math>', style)
        case "latex":
            return _styled(_latex(token.content), style)
    return ""


def _latex(command: str) -> str:
    from cvformat.markup.latex import decode

    if command in ("\\hfill", "\\newline", "\\linebreak"):
        return _TAB if command == "\\hfill" else "<br>"
    if re.match(r"\\(?:[vh]space|begin|end|set|pagestyle|thispagestyle|newpage|pagebreak|rule)", command):
        return " "
    text: Text = decode(command)
    return "".join(_styled(escape(part), span.style) for part, span in text.runs())


def _styled(html: str, style: Style) -> str:
    if style and html:
        for flag, tag in _TAGS.items():
            if flag & style:
                html = f"<{tag}>{html}</{tag}>"
    return html
