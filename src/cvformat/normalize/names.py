"""One typed name, in any order, to a `Name`."""

import re
from functools import lru_cache

from cvformat.model import Name

PARTICLES = frozenset(
    "af al av ben bin binti da dal dalla das de degli dei del dela della den der des di do dos du el la las le "
    "los op ten ter 't ’t ul van vande vanden vander vom von zu zum zur".split()
)
_SUFFIXES = frozenset("Jr Jr. Sr Sr. Jnr Jnr. Snr Snr. II III IV 2nd 3rd".split())
# Family names of two characters. A name of four characters is taken to have one, listed or not.
_LONG_CJK_FAMILIES = frozenset(
    "欧阳 歐陽 司马 司馬 诸葛 諸葛 上官 司徒 夏侯 皇甫 令狐 慕容 东方 東方 公孙 公孫 尉迟 尉遲 端木 南宫 南宮 "
    "남궁 황보 제갈 선우 佐藤 鈴木 高橋 田中 伊藤 渡辺 山本 中村 小林 加藤 吉田 山田 山口 松本 井上".split()
)
_CJK_BODIES = ("院", "所", "公司", "大学", "大學", "中心", "学会", "协会", "局", "部")


def is_cjk(text: str) -> bool:
    """Whether the text is all Chinese, Japanese or Korean characters."""
    return not text.isascii() and all("\u2e80" <= char <= "\ud7af" for char in text)


def divide_cjk_name(text: str) -> Name | None:
    """The family and given name of "林美玲" or "山川 花子". None for any other kind of text."""
    words = text.split()
    if not 0 < len(words) < 3 or not is_cjk("".join(words)):
        return None
    if len(words) == 2:
        return Name(family=words[0], given=words[1])
    (whole,) = words
    if not 1 < len(whole) < 5 or (len(whole) > 2 and whole.endswith(_CJK_BODIES)):
        return None
    cut = 2 if len(whole) == 4 or (len(whole) == 3 and whole[:2] in _LONG_CJK_FAMILIES) else 1
    return Name(family=whole[:cut], given=whole[cut:])


def is_suffix(word: str) -> bool:
    return word in _SUFFIXES


@lru_cache(maxsize=20_000)
def is_initials(word: str) -> bool:
    """Whether a word is such as "A", "A.B.", "J.-P.", "Y-h.", "A.McN." or "ABC"."""
    parts = [part for part in re.split(r"[.\-‐‑]", re.sub(r"Mc(?=[A-Z]\b)", "", word)) if part]
    if not parts or not parts[0][0].isupper() or not all(part.isalpha() for part in parts):
        return False
    if all(len(part) == 1 for part in parts):
        return True
    letters = "".join(parts)
    return (letters.isupper() and len(letters) <= 3) or (word.endswith(".") and all(len(part) <= 2 for part in parts))


def make_name(given: str, surname: str, suffix: str = "") -> Name:
    """A name from its two halves. Lower-case words at the start of the surname become its particle."""
    words = surname.split()
    count = next((i for i, word in enumerate(words[:-1]) if not word.lstrip("'’")[:1].islower()), len(words) - 1)
    return Name(given=given, particle=" ".join(words[:count]), family=" ".join(words[count:]), suffix=suffix)


def parse_name(text: str) -> Name:
    """Read "Ada N. Okafor", "Okafor, Ada N.", "Okafor AN", "J. van der Meer Jr." or "林美玲"."""
    if name := divide_cjk_name(text):
        return name
    parts = [part.split() for part in text.split(",") if part.strip()]
    suffix = ""
    for words in parts:
        if is_suffix(words[-1]) and sum(map(len, parts)) > 2 and not suffix:
            suffix = words.pop()
    parts = [words for words in parts if words]
    if not parts:
        return Name()
    if len(parts) > 1:
        surname, given = parts[0], [word for words in parts[1:] for word in words]
        while len(given) > 1 and given[-1] in PARTICLES:  # "Meer, J. van der"
            surname.insert(0, given.pop())
        return make_name(" ".join(given), " ".join(surname), suffix)
    given, surname = _halves(parts[0])
    return make_name(" ".join(given), " ".join(surname), suffix)


def _halves(words: list[str]) -> tuple[list[str], list[str]]:
    """The given names and the surname of a name without a comma."""
    if all(word in PARTICLES for word in words[:-1]) and not (len(words) > 1 and is_initials(words[-1])):
        return [], words
    if len(words) > 2 and words[-1] in PARTICLES and is_initials(words[-2]) and not is_initials(words[0]):
        return _halves([words[-1], *words[:-1]])  # "Meer J van"
    if len(words) == 2 and is_cjk(words[0][0] + words[1][0]):
        return words[1:], words[:1]
    if is_initials(words[-1]) and (not is_initials(words[0]) or ("." in words[-1] and "." not in words[0])):
        cut = next(i for i in range(1, len(words)) if all(map(is_initials, words[i:])))
        return words[cut:], words[:cut]
    cut = len(words) - 1
    for index in range(1, len(words) - 1):
        word = words[index]
        if is_initials(words[index + 1]):  # "L. dos A. Lind"
            continue
        if word in PARTICLES or (word.lower() in PARTICLES and word not in ("Ben", "Bin", "Al", "Do")):
            return words[:index], words[index:]
    if is_initials(words[0]):  # After the last initial comes the surname: "M. Garcia Marquez".
        cut = min(cut, max(i for i, word in enumerate(words) if is_initials(word)) + 1)
        if cut == 1 and len(words) == 3:  # More often a middle name in use: "J. Alan Smith".
            cut = 2
    return words[:cut], words[cut:]
