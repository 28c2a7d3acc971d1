"""The regular spelling rules of English inflection. The tables hold the exceptions."""

from __future__ import annotations

VERB_FORMS = ("base", "s", "past", "participle", "ing")
_VOWELS = "aeiou"


def _ends_in_consonant_y(word: str) -> bool:
    return len(word) > 1 and word[-1] == "y" and word[-2] not in _VOWELS


def _doubles_last_letter(word: str) -> bool:
    """True for one syllable that ends in one vowel and one consonant: stop, but not open or look."""
    stem = word.rpartition("-")[2].replace("qu", "q")
    vowels = [index for index, letter in enumerate(stem) if letter in _VOWELS]
    return vowels == [len(stem) - 2] and stem[-1] not in "wxy"


def with_s(word: str) -> str:
    if _ends_in_consonant_y(word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


def without_s(word: str) -> str:
    """Undo `with_s`, unless the word ends as singulars do: glass, cactus, axis."""
    if len(word) < 3 or not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "zzes", "ches", "shes")) else word[:-1]


def with_ending(word: str, ending: str) -> str:
    """Add "ed", "er" or "est"."""
    if word.endswith("e"):
        return word + ending[1:]
    if _ends_in_consonant_y(word):
        return word[:-1] + "i" + ending
    return word + word[-1] + ending if _doubles_last_letter(word) else word + ending


def with_ing(word: str) -> str:
    if word.endswith("ie"):
        return word[:-2] + "ying"
    if word.endswith("e") and not word.endswith(("ee", "oe", "ye")):
        return word[:-1] + "ing"
    return word + word[-1] + "ing" if _doubles_last_letter(word) else word + "ing"


def regular_form(lemma: str, form: str) -> str:
    """The plural of a noun, or one of `VERB_FORMS`."""
    if form == "base":
        return lemma
    if form in ("plural", "s"):
        return with_s(lemma)
    if form in ("past", "participle"):
        return with_ending(lemma, "ed")
    if form == "ing":
        return with_ing(lemma)
    raise ValueError(f"{form!r} is not a form: use plural, {', '.join(VERB_FORMS)}")
