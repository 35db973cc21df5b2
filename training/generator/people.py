"""Lists of authors and editors, as people type them."""

import re

from cvformat.model import Style
from cvformat.normalize.names import is_cjk
from training.example import Example
from training.generator.habits import Habits
from training.generator.material import Material, Person

_INITIALS = "ABCDEFGHIJKLMNOPRSTVWY"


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
            signs = [sign for sign in choice(values["cjk title"]) if is_cjk(sign) and sign > "\u3400"] or ["明"]
            given = (
                "".join(self.habits.random.choices(signs, k=choice((1, 2, 2, 2)))) if self.habits.chance(0.6) else ""
            )
            family = choice(values["cjk family"])
            return given or choice(values["cjk given"]), choice("김이박최정강조윤") if given > "\uac00" else family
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
        elif self.habits.chance(0.07):
            family += choice((" ", " ", " ", "-", "-", " y ", " e ")) + choice(values["family"])
        elif self.habits.chance(0.03):  # Many surnames are ordinary words.
            family = choice([word for word in choice(values["title"]).split() if word.isalpha()] or ["Long"]).title()
        if self.habits.chance(0.01):
            family = f"de {choice(values['family'])} {family}"
        if self.habits.chance(0.03):
            given += f" {choice(values['given'])}" + choice(
                ("", "", f" {choice(('de', 'da', 'dos'))} {choice(values['family'])}")
            )
        elif self.habits.chance(0.015):
            given = f"{choice(_INITIALS)}. {given.split()[0]}"
        if self.habits.chance(0.25) and given.count(" ") < 2:
            given += "".join(f" {choice(_INITIALS)}." for _ in range(choice((1, 1, 1, 1, 2))))
        return given, family

    def authors(self, with_owner: bool = True) -> Example:
        habits, random = self.habits, self.habits.random
        count = random.choice(habits.pick("team", ((0, 0, 1), (0, 1, 1, 2, 3), (1, 2, 3, 4), (1, 2, 3, 4, 5, 6, 9))))
        count = random.randint(12, 70) if habits.chance(0.006) else count
        others = [random.choice(self.circle) if habits.chance(0.4) else self.stranger() for _ in range(count)]
        people = list(dict.fromkeys(others))
        if with_owner:
            people.insert(random.choice((0, random.randint(0, len(people)))), self.owner)
            return self._listed(people, habits.form("name form"), "authors")
        return self._listed(people[:4] or [self.stranger()], habits.form("plain name form"), "with")

    def editors(self) -> Example:
        people = [self.stranger() for _ in range(self.habits.random.choice((1, 2, 2, 3)))]
        form = self.habits.form("plain name form" if self.habits.has("plain editors", 0.7) else "name form")
        return self._listed(people, form, "editors")

    def _listed(self, people: list[Person], form: str, use: str) -> Example:
        habits = self.habits
        first_form, _, other_form = form.partition(" / ")
        names = [
            self._name(person, other_form if index and other_form else first_form, use)
            for index, person in enumerate(people)
        ]
        if use == "authors" and habits.chance(0.035):
            topic = habits.random.choice(self.material.conferences)[0]
            before, _, body = (
                habits.any("consortium").format(topic, self.material.values["place"][len(topic) * 7]).rpartition("@")
            )
            group = before + Example.of("person", Example.of("literal", body))
            names.insert(len(names) if before else habits.random.choice((0, len(names))), group)
            names = [group] if not before and habits.chance(0.4) else names
        separator = (
            habits.pick("cjk comma", ("，", "、", ", ", "・")) if self.chinese else habits.form("name separator")
        )
        if len(names) > 3 and habits.chance(0.04):
            names.insert(-1, Example.of("", habits.form("ellipsis")))
        if use == "authors" and habits.has("cuts", 0.25) and habits.chance(0.4):
            kept = people[: habits.pick("cut at", (1, 3, 6))]
            before, named, after = habits.form("cjk et al" if self.chinese else "et al").partition("@")
            if named and self.owner in kept:
                return Example.join(names[: len(kept)], separator) + " et al."
            included = self._name(self.owner, other_form or first_form, use) if named else ""
            return Example.join(names[: len(kept)], separator) + before + included + after
        if len(names) > 2 and not self.chinese and habits.chance(0.025):  # A slip of the hand.
            names[:2] = [Example.join(names[:2], habits.any("slipped separator"))]
        if len(names) == 1 or self.chinese:
            return Example.join(names, separator)
        joint = (
            habits.form("and", use)
            if use == "authors" or habits.chance(0.15)
            else habits.pick("and2", (" and ", " & ", ", and "))
        )
        if len(names) == 2 and "," not in first_form and len(joint) > 2:
            joint = joint.lstrip(",")
        return (
            Example.join(names[:-1], separator)
            + (joint.replace(",", separator.strip(), 1) if separator == "; " else joint)
            + names[-1]
        )

    def _name(self, person: Person, form: str, use: str) -> Example:
        habits = self.habits
        given, family = person
        letters = [part[0].upper() for part in re.split(r"[ .\-]+", given) if part[:1].isupper()][:4] or ["A"]
        dotted = [f"{letter}." for letter in letters]
        glue = "-" if "-" in given and habits.has("hyphens", 0.7) else ""
        spellings = {
            "given": given, "AB": glue.join(letters), "A_B": " ".join(letters), "dots": glue.join(dotted),
            "spaced": (glue or " ").join(dotted), "undotted": given.replace(".", ""), "GIVEN": given.upper(),
            "open": ".".join(letters), "family": family, "FAMILY": family.upper(),
        }  # fmt: skip
        form = "{family}{given}" if self.chinese else form
        if self.chinese and habits.has("spaced cjk names", 0.15):
            form = "{family} {given}"
        elif not self.chinese and person != self.owner and habits.chance(0.012):
            form = "{family}"  # The whole name is one word.
        elif not self.chinese and habits.chance(0.012):  # One name of the list in another form.
            form = habits.any("plain name form") if habits.chance(0.6) else "{family}, {spaced}"
        particle, _, rest = family.rpartition(" ")
        if particle.islower() and form.startswith("{family},") and habits.has("particles last", 0.2):
            form, spellings = form + " {particle}", spellings | {"family": rest, "particle": particle}
        elif form.startswith("{given} ") and habits.chance(0.006):
            form = form.replace(" ", f" {habits.any('nickname')} ", 1)
        pieces = re.split(r"\{(\w+)\}", form)
        parts = [
            Example.of(slot.lower() if slot.lower() in ("family", "particle") else "given", spellings[slot])
            if index % 2 else slot
            for index, slot in enumerate(pieces)
        ]  # fmt: skip
        if habits.chance(0.01) and not self.chinese:
            place = 2 if form.startswith("{family}, ") and habits.chance(0.5) else len(parts)
            parts[place:place] = [
                habits.random.choice((" ", " ", ", ")),
                Example.of("suffix", habits.any("name suffix")),
            ]
        name = Example.of("person", Example.join(parts))
        if habits.has("degrees", 0.01) or habits.chance(0.003):
            before, after = habits.any("name aside").split("@")
            name = before + name + after
        if use == "authors" and habits.has("marks", 0.25) and habits.chance(0.2):
            mark = habits.form("mark")
            raised = Example.of("", mark).styled(Style.SUPERSCRIPT if habits.has("raised", 0.3) else Style.NONE)
            name = raised + name if habits.has("marks first", 0.1) and not mark.isalnum() else name + raised
        if person == self.owner:
            looks = (Style.BOLD,) * 6 + (Style.NONE,) * 4 + (Style.UNDERLINE, Style.ITALIC)
            return name.styled(habits.pick("owner look", looks))
        return name.styled(link="https://example.org" * (habits.has("linked names", 0.08) and habits.chance(0.7)))
