"""Terms, date formats and ordinals of one language (CSL 1.0.2, "Locale Fallback")."""

from __future__ import annotations

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from xml.etree.ElementTree import Element

from cvformat.styling.csl.style import CslStyle, read_xml

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_FORM_FALLBACK = {"symbol": "short", "verb-short": "verb", "short": "long", "verb": "long"}


def package_folder(package: str) -> Path:
    """Where a package's data is, without the cost of importing it."""
    spec = find_spec(package)
    assert spec and spec.origin, f"{package} is a dependency"
    return Path(spec.origin).parent


@cache
def locale_files() -> dict[str, Path]:
    """The file for each tag in lower case. A bare language stands for its primary dialect."""
    folder = package_folder("citeproc") / "data" / "locales"
    files = {path.stem.removeprefix("locales-").lower(): path for path in sorted(folder.glob("locales-*.xml"))}
    primary = json.loads((folder / "locales.json").read_bytes())["primary-dialects"]
    return {language: files[tag.lower()] for language, tag in primary.items() if tag.lower() in files} | files


_read_locale = cache(read_xml)


class Locale:
    def __init__(self, style: CslStyle) -> None:
        files = locale_files()
        tag = style.language.lower().replace("_", "-").partition("-x-")[0]
        self.language = tag.partition("-")[0]
        path = files.get(tag) or files.get(self.language) or files["en-us"]
        self.tag = path.stem.removeprefix("locales-")
        self.dates: dict[str, Element] = {}
        self._options: dict[str, str] = {}
        self._terms: dict[tuple[str, str, str], Element] = {}
        for file in dict.fromkeys((files["en-us"], path)):
            self._add(_read_locale(file))
        for wanted in dict.fromkeys(("", self.language, tag if "-" in tag else self.tag.lower())):
            for element in style.root.findall("locale"):
                if element.get(_XML_LANG, "").lower() == wanted:
                    self._add(element)
        self.quotes = (
            (self.term("open-quote"), self.term("close-quote")),
            (self.term("open-inner-quote"), self.term("close-inner-quote")),
        )
        self.punctuation_in_quote = self.option("punctuation-in-quote")

    def _add(self, locale: Element) -> None:
        terms = locale.findall("terms/term")
        replaces_ordinals = any(term.get("name") == "ordinal" for term in terms)
        if replaces_ordinals:
            self._terms = {key: term for key, term in self._terms.items() if not key[0].startswith("ordinal")}
        for term in terms:
            key = term.get("name", ""), term.get("form", "long"), term.get("gender-form", "")
            # CSL 1.0's four ordinals, which lack the default term, can only reword those of the language.
            if replaces_ordinals or not key[0].startswith("ordinal") or key in self._terms:
                self._terms[key] = term
        for options in locale.findall("style-options"):
            self._options |= options.attrib
        self.dates |= {date.get("form", ""): date for date in locale.findall("date")}

    def option(self, name: str) -> bool:
        return self._options.get(name) == "true"

    def term(self, name: str, form: str = "long", *, plural: bool = False, gender: str = "") -> str:
        term = self._find(name, form, gender)
        if term is None:
            return self.term(name, _FORM_FALLBACK[form], plural=plural) if form in _FORM_FALLBACK else ""
        return term.findtext("multiple" if plural else "single", "") if len(term) else term.text or ""

    def _find(self, name: str, form: str, gender: str) -> Element | None:
        for key in ((name, form, gender), (name, form, ""), (name, form, "masculine")):
            if key in self._terms:
                return self._terms[key]
        return None

    def gender(self, noun: str) -> str:
        term = self._terms.get((noun, "long", ""))
        return "" if term is None else term.get("gender", "")

    def ordinal(self, number: int, gender: str = "") -> str:
        """The number with its suffix (CSL 1.0.2, "Ordinal Suffixes")."""
        for last in (number % 100, number % 10):
            term = self._find(f"ordinal-{last:02}", "long", gender)
            if term is not None:
                match = term.get("match", "last-digit" if last < 10 else "last-two-digits")
                if last == {"whole-number": number, "last-two-digits": number % 100}.get(match, number % 10):
                    return f"{number}{term.text or ''}"
        return f"{number}{self.term('ordinal', gender=gender)}"

    def long_ordinal(self, number: int, gender: str = "") -> str:
        return self.term(f"long-ordinal-{number:02}", gender=gender) or self.ordinal(number, gender)
