"""Markdown for Hugo, which drops HTML tags unless a site's settings allow them."""

import re
from pathlib import Path

from cvformat.model import Report

_SHIFTED = {
    "sup": str.maketrans(
        "0123456789+-−–=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVWβγδθφχ./†‡§¶®™, ",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂᵝᵞᵟᶿᵠᵡ·ᐟ†‡§¶®™, ",
    ),
    "sub": str.maketrans("0123456789+-−–=()aehijklmnoprstuvxβγρφχ.,/ ", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓᵦᵧᵨᵩᵪ.,/ "),
}
_SETTINGS = ("hugo.*", "config.*", "config/_default/*")


def drops_tags(page: Path) -> bool:
    """Whether this is a Markdown page in the content of a Hugo site that does not allow HTML."""
    sites = (folder.parent for folder in page.absolute().parents if folder.name == "content")
    settings = [file for site in sites for pattern in _SETTINGS for file in site.glob(pattern) if file.is_file()]
    allowed = (re.search(rb'(?im)^[^#\n]*unsafe"?\s*[:=]\s*true', file.read_bytes()) for file in settings)
    return page.suffix.lower() in (".md", ".markdown", ".rmd") and bool(settings) and not any(allowed)


def without_tags(markdown: str, report: Report) -> str:
    """The Markdown with Unicode's raised and lowered letters, or where it has none, with "^" or "_" as in TeX."""

    def shifted(match: re.Match[str]) -> str:
        tag, text = match.groups()
        if all(ord(char) in _SHIFTED[tag] for char in text):
            return text.translate(_SHIFTED[tag])
        return ("&#94;" if tag == "sup" else "\\_") + (f"({text})" if text[1:] else text)

    if re.search(r"<u>|<div\b", markdown):
        hint = "set markup.goldmark.renderer.unsafe to true in the site's settings"
        report.warn("hugo-drops-html", "Hugo will leave out the underlines or the template's HTML", hint=hint)
    return re.sub(r"<(su[bp])>([^<]*)</\1>", shifted, markdown).replace("<br>", "<br> ")
