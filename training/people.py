"""Lists of authors and editors, as people type them."""

import re

from cvformat.model import Style, Text
from training.habits import Habits
from training.material import Material, Person


class People:
    """One owner and their circle of co-authors."""

    def __init__(self, habits: Habits, material: Material, chinese: bool) -> None:
        self.habits, self.material, self.chinese = habits, material, chinese
        self.source = habits.random.choice(("dblp", "dblp", "crossref", "crossref", "mixed"))
        self.owner = self.stranger()
        self.circle = [self.stranger() for _ in range(8)]

    def stranger(self) -> Person:
        choice, values = self.habits.random.choice, self.material.values
        if self.chinese:
            return choice(values["cjk given"]), choice(values["cjk family"])
        if self.source == "mixed":
            given, family = (
                choice(values["given"]),
                choice(self.material.people["dblp"] if self.habits.chance(0.6) else self.material.people["crossref"])[
                    1
                ],
            )
        else:
            given, family = choice(self.material.people[self.source])
        if self.habits.chance(0.05):
            family = f"{self.habits.any('particle')} {family}"
        elif self.habits.chance(0.05):
            family += choice(" -") + choice(values["family"])
        elif self.habits.chance(0.03):  # Many surnames are ordinary words.
            family = choice([word for word in choice(values["title"]).split() if word.isalpha()] or ["Long"]).title()
        if self.habits.chance(0.01):
            family = f"de {choice(values['family'])} {family}"
        if self.habits.chance(0.15) and " " not in given:
            given += f" {choice('ABCDEFGHJKLMNPRSTW')}."
        return given, family

    def authors(self, with_owner: bool = True) -> Text:
        habits, random = self.habits, self.habits.random
        count = random.choice(habits.pick("team", ((0, 0, 1), (0, 1, 1, 2, 3), (1, 2, 3, 4), (1, 2, 3, 4, 5, 6, 9))))
        others = [random.choice(self.circle) if habits.chance(0.4) else self.stranger() for _ in range(count)]
        people = list(dict.fromkeys(others))
        if with_owner:
            people.insert(random.choice((0, random.randint(0, len(people)))), self.owner)
            return self._listed(people, habits.form("name form"), "authors")
        return self._listed(people[:4] or [self.stranger()], habits.form("plain name form"), "with")

    def editors(self) -> Text:
        people = [self.stranger() for _ in range(self.habits.random.choice((1, 2, 2, 3)))]
        form = self.habits.form("plain name form" if self.habits.has("plain editors", 0.7) else "name form")
        return self._listed(people, form, "editors")

    def _listed(self, people: list[Person], form: str, use: str) -> Text:
        habits = self.habits
        first_form, _, other_form = form.partition(" / ")
        names = [
            self._name(person, other_form if index and other_form else first_form, use)
            for index, person in enumerate(people)
        ]
        if use == "authors" and habits.chance(0.025):
            topic = habits.random.choice(self.material.conferences)[0]
            names.insert(
                habits.random.choice((0, len(names), len(names))), Text(habits.any("consortium").format(topic))
            )
        separator = habits.pick("cjk comma", ("，", "、", ", ")) if self.chinese else habits.form("name separator")
        if len(names) > 3 and habits.chance(0.04):
            names.insert(-1, Text(habits.form("ellipsis")))
        if use == "authors" and habits.has("cuts", 0.25) and habits.chance(0.4):
            return Text.join(names[: habits.pick("cut at", (1, 3, 6))], separator) + habits.form("et al")
        if len(names) == 1 or self.chinese:
            return Text.join(names, separator)
        joint = (
            habits.form("and", use)
            if use == "authors" or habits.chance(0.15)
            else habits.pick("and2", (" and ", " & ", ", and "))
        )
        if len(names) == 2 and "," not in first_form and len(joint) > 2:
            joint = joint.lstrip(",")
        return (
            Text.join(names[:-1], separator)
            + (joint.replace(",", separator.strip(), 1) if separator == "; " else joint)
            + names[-1]
        )

    def _name(self, person: Person, form: str, use: str) -> Text:
        habits = self.habits
        given, family = person
        letters = [part[0].upper() for part in re.split(r"[ .\-]+", given) if part][:3]
        dotted = [f"{letter}." for letter in letters]
        glue = "-" if "-" in given and habits.has("hyphens", 0.7) else ""
        text = family + given if self.chinese else form.format(
            given=given, family=family, FAMILY=family.upper(), AB=glue.join(letters), A_B=" ".join(letters),
            dots=glue.join(dotted), spaced=(glue or " ").join(dotted), undotted=given.replace(".", ""),
        )  # fmt: skip
        if habits.chance(0.006):
            text += habits.any("name suffix")
        if use == "authors" and habits.has("marks", 0.25) and habits.chance(0.2):
            text += habits.form("mark")
        if person == self.owner:
            return Text.of(
                text, habits.pick("owner look", (Style.BOLD,) * 6 + (Style.NONE,) * 4 + (Style.UNDERLINE, Style.ITALIC))
            )
        return Text.of(
            text, link="https://example.org" if habits.has("linked names", 0.08) and habits.chance(0.7) else ""
        )
