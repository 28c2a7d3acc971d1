"""What the constructions ask about a phrase."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from wordstep.frames.syntax import Amount, Number, Part, Phrase, Word
from wordstep.lexicon.meanings import ATTRIBUTES, MODIFIERS, NOUNS

POINTED = Amount()
"""In place of an amount: the phrase points at one that is told elsewhere."""

ASKED = Amount(asked=True)
_AMOUNT_NOUNS = frozenset(ATTRIBUTES).union(
    *(NOUNS[name] for name in ("counting", "scoring", "income", "savings", "outlay"))
)


def noun(phrase: Phrase | None) -> str:
    return phrase.head.lemma if phrase is not None and phrase.head is not None else ""


def has(phrase: Phrase | None, *traits: str) -> bool:
    return phrase is not None and phrase.head is not None and not phrase.head.traits.isdisjoint(traits)


def norm(word: Word | None) -> str:
    return word.norm if word else ""


def sense(word: Word | None) -> str:
    return word.sense if word else ""


def number(phrase: Phrase | None) -> Number | None:
    return phrase.amount.number if phrase is not None and phrase.amount is not None else None


def one(article: Word) -> Number:
    return Number(Fraction(1), article.span)


def modifiers(phrase: Phrase) -> set[str]:
    return {word.norm for word in phrase.modifiers}


def is_modified(phrase: Phrase, cue: str) -> bool:
    return bool(phrase.modifiers) and not MODIFIERS[cue].isdisjoint(modifiers(phrase))


def asks_with(phrase: Phrase, word: str) -> bool:
    """Whether its amount is made with "much", "many" or "times"."""
    return phrase.amount is not None and any(cue.norm == word for cue in phrase.amount.cues)


def is_plural(phrase: Phrase) -> bool:
    is_pointed_out = norm(phrase.determiner) in ("these", "those") or norm(phrase.head) == "ones"
    return bool(phrase.conjuncts) or sense(phrase.head) in ("plural", "speakers") or is_pointed_out


def is_definite(phrase: Phrase) -> bool:
    return phrase.owner is not None or sense(phrase.determiner) in ("definite", "possessive")


def is_indefinite(phrase: Phrase) -> bool:
    return sense(phrase.determiner) == "indefinite"


def is_each(phrase: Phrase | None) -> bool:
    if phrase is None:
        return False
    determiner, head = phrase.determiner, phrase.head
    return (determiner is not None and determiner.sense == "each") or (head is not None and head.sense == "everyone")


def is_named(phrase: Phrase | None) -> bool:
    """Whether it has a noun of its own."""
    if phrase is None or has(phrase, "pronoun"):
        return False
    return noun(phrase) not in ("", "one", "half") or bool(phrase.conjuncts)


def is_person(phrase: Phrase | None) -> bool:
    if phrase is not None and phrase.conjuncts:
        return is_person(phrase.conjuncts[0])
    if phrase is not None and has(phrase, "pronoun"):
        return sense(phrase.head) not in ("thing", "there", "something", "nothing", "")
    return has(phrase, "person", "name", "animal", "group") and not has(phrase, "time", "label")


def is_what(phrase: Phrase | None) -> bool:
    return phrase is not None and phrase.head is not None and phrase.head.norm == "what"


def is_rest(phrase: Phrase) -> bool:
    """ "the rest", "the remaining figs", "the others"."""
    if phrase.amount is not None or not (phrase.modifiers or noun(phrase) in NOUNS["rest"]) or is_each(phrase):
        return False
    is_other = "other" in modifiers(phrase) and (is_plural(phrase) or noun(phrase) == "half") and is_definite(phrase)
    if norm(phrase.head) == "other":
        return False
    return noun(phrase) in NOUNS["rest"] or is_other or is_modified(phrase, "left")


def is_asked(phrase: Phrase | None) -> bool:
    if phrase is None:
        return False
    amount, head, determiner = phrase.amount, phrase.head, phrase.determiner
    if amount is not None and amount.asked:
        return True
    return (head is not None and head.norm == "what") or (determiner is not None and determiner.norm == "what")


def is_all(phrase: Phrase) -> bool:
    return phrase.amount is not None and sense(phrase.amount.quantifier) == "all" and phrase.amount.number is None


def is_measured(phrase: Phrase | None) -> bool:
    """Whether it says how much, or asks."""
    if phrase is None:
        return False
    if phrase.amount is not None:
        return is_measured(phrase.of) if is_all(phrase) else True
    if phrase.size is not None or is_asked(phrase) or is_rest(phrase) or any(map(is_measured, phrase.conjuncts)):
        return True
    return is_same_amount(phrase) or (phrase.of is not None and is_measured(phrase.of) and not is_definite(phrase.of))


def is_same_amount(phrase: Phrase) -> bool:
    """ "the same number of figs"."""
    return is_modified(phrase, "equal") and noun(phrase) in NOUNS["counting"]


def has_number(phrase: Phrase | None) -> bool:
    if phrase is None:
        return False
    inner = (phrase.size, phrase.of, *phrase.conjuncts)
    return bool(phrase.amount and (phrase.amount.number or phrase.amount.factor)) or any(map(has_number, inner))


def is_attribute(phrase: Phrase | None) -> bool:
    """Whether it names an amount of something else: "the cost of a hat", "Bo's age", "the number of figs"."""
    if phrase is None or has(phrase, "name") or number(phrase) is not None:
        return False
    return noun(phrase) in _AMOUNT_NOUNS and not is_each(phrase)


def is_time(phrase: Phrase | None) -> bool:
    if phrase is not None and phrase.conjuncts:
        return is_time(phrase.conjuncts[0])
    return has(phrase, "time", "day")


def adverbs(parts: Iterable[Part]) -> set[str]:
    """The senses of the adverbs among some parts."""
    return {part.word.sense for part in parts if part.kind == "adverb" and part.word is not None}


def as_object(phrase: Phrase | None) -> Part:
    return Part("object", phrase=phrase)


def is_single(phrase: Phrase | None) -> bool:
    """ "One table" and "another" pick a thing out, as an article would."""
    count = number(phrase)
    return count is not None and count.value == 1 and not count.percent and not has(phrase, "unit", "coin")


def times_as_much(phrase: Phrase) -> Phrase | None:
    """ "3 times Al's yard" as "3 times as much as Al's yard"."""
    said, thing = phrase.amount, phrase.of
    if said is None or said.factor is None or said.degree or phrase.head or thing is None or is_attribute(thing):
        return None
    if not is_definite(thing) or is_plural(thing) or is_rest(thing):
        return None
    word = Word(thing.span, "as", "as", "as", "as")
    return replace(phrase, amount=replace(said, degree=word), of=None, parts=(Part("than", word, thing),))
