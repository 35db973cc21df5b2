"""The values that fill the slots of forms.txt."""

import re
from string import ascii_uppercase

from cvformat.model import Style, Text
from training.generator.habits import Habits
from training.generator.material import Material

_SMALL = frozenset("a an and as at by for from in of on or the to via with".split())


def title_case(text: str) -> str:
    words = text.split()
    return " ".join(
        word if index and word in _SMALL else word[:1].upper() + word[1:] for index, word in enumerate(words)
    )


def sentence_case(text: str) -> str:
    return re.sub(r"(?<=[\w,][ -])[A-Z][a-z]+\b", lambda match: match[0].lower(), text)


class Values:
    def __init__(self, habits: Habits, material: Material, chinese: bool) -> None:
        self.habits, self.material, self.chinese, self.random = habits, material, chinese, habits.random
        self.computing = habits.chance(0.3)
        self.journals = [self._journal() for _ in range(8)]

    def get(self, name: str) -> Text | str:
        """A slot is filled by the method of its name, by a number ("1-60"), or else from the material."""
        if bounds := re.fullmatch(r"(\d+)-(\d+)", name):
            return str(self.random.randint(int(bounds[1]), int(bounds[2]))).zfill(len(bounds[1]))
        if method := getattr(self, name.replace(" ", "_"), None):
            return method()  # type: ignore[no-any-return]
        return self._one(name.removeprefix("real "))

    def _one(self, name: str) -> str:
        return self.random.choice(self.material.values[name])

    def title(self, kind: str) -> Text:
        habits = self.habits
        if self.chinese:
            return Text(self._one("cjk title"))
        computing = (self.computing or kind in ("conference", "patent")) and habits.chance(0.8)
        title = self._one(
            "book" if kind == "book" or habits.chance(0.08) else "computing title" if computing else "title"
        )
        if habits.chance(0.08):  # Titles that hold what looks like the end of a title.
            title += habits.any("inside title") + self._one("book")
        elif habits.chance(0.05):
            title += habits.any("title ending").format(self.random.randint(1850, 2024), self._one("place"))
        elif habits.chance(0.04):
            title = self.topic()
        elif habits.chance(0.03):
            title = f"{self.acronym()}{habits.any('name joint')}{title}"
        elif habits.chance(0.02):
            title = f"“{self.topic()}”: {title}"
        elif habits.chance(0.025):  # Its first words might be one more author.
            names = {"family": self._one("family"), "given": self._one("given"), "acronym": self.acronym()}
            title = habits.any("title opening").format(**names) + title
        case = habits.pick("case", (str, str, title_case, title_case, sentence_case) * 12 + (str.upper,))
        text = Text(case(title))
        if habits.chance(0.04) and (words := list(re.finditer(r"\w+ \w+", text.plain))):  # A species, a book.
            start, end = self.random.choice(words).span()
            text = text[:start] + text[start:end].styled(Style.ITALIC) + text[end:]
        return text

    def topic(self) -> str:
        """A few words of some title."""
        words = re.split(r"[:,.?(]", self._one("computing title" if self.computing else "title"))[0].split()
        words = words[-self.random.randint(2, 4) :] or ["Methods"]
        return title_case(" ".join(words[1:] if words[0].lower() in _SMALL and len(words) > 1 else words))

    def phrase(self) -> str:
        return sentence_case("a " + re.split(r"[:.?]", self._one("computing title" if self.computing else "title"))[0])[
            2:
        ]

    def _journal(self) -> str:
        if self.chinese:
            return self._one("cjk venue")
        if self.habits.chance(0.35):
            return self._one("journal")
        if self.habits.chance(0.25):
            return self.habits.any("new journal").format(self.topic())
        name, short = self.random.choice(self.material.journals)
        return self.habits.pick("journal form", (name, name, name, name, short, short.replace(".", "")))

    def journal_name(self) -> str:
        return self.random.choice(self.journals)

    def book_title(self) -> Text:
        return Text.of(
            title_case(self._one("book")), Style.ITALIC if self.habits.has("italic books", 0.8) else Style.NONE
        )

    def handbook(self) -> Text:
        name = self.habits.any("handbook name").format(self.topic())
        return Text.of(name, Style.ITALIC if self.habits.has("italic books", 0.8) else Style.NONE)

    def conference_name(self) -> str:
        if self.habits.chance(0.5):
            return self.random.choice(self.material.conferences)[1]
        return self.habits.any("new conference").format(self.topic(), self.acronym())

    def acronym(self) -> str:
        if self.habits.chance(0.6):
            return self.random.choice(self.material.conferences)[0]
        return "".join(self.random.choices(ascii_uppercase, k=self.random.randint(3, 5))) + self.habits.any(
            "acronym ending"
        )

    def bold_acronym(self) -> Text:
        return Text.of(self.acronym(), Style.BOLD if self.habits.has("bold acronyms", 0.35) else Style.NONE)

    def ordinal(self) -> str:
        number = self.random.randint(1, 60)
        return f"{number}{'th' if 10 < number < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"

    def year(self) -> str:
        lettered = self.habits.has("lettered years", 0.04) and self.habits.chance(0.6)
        return str(self.random.randint(1985, 2028)) + (self.random.choice("abcd") if lettered else "")

    def volume(self) -> str:
        if self.habits.has("roman volumes", 0.015):
            return self.random.choice(("", "X", "XX", "XXX", "XL", "L", "LX")) + self.random.choice(
                "I II III IV V VI VII IX".split()
            )
        return str(self.random.randint(1, self.random.choice((9, 60, 60, 150, 999)))) + self.habits.any("volume ending")

    def issue(self) -> str:
        number = self.random.randint(1, self.random.choice((4, 4, 12, 12, 52, 8000 if self.habits.chance(0.2) else 6)))
        return self.habits.any("issue form").format(number, number + 1)

    def pages(self) -> str:
        first = self.random.randint(1, self.random.choice((30, 300, 999, 3000, 20000)))
        if self.habits.chance(0.25):
            return self.habits.any("article number").format(first, self.random.randint(1000, 999999), self.year())
        last = str(first + self.random.randint(1, 35))
        return f"{first}{self.habits.form('dash')}{last[-2:] if self.habits.has('short pages', 0.15) else last}"
