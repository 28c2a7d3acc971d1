"""What the rules ask about a phrase in order to tell whether it fits."""

from __future__ import annotations

from wordstep.frames.syntax import Number, Phrase

_TIME_MODIFIERS = {"last", "next", "first", "following", "previous", "other", "same"}
_PLURAL_PRONOUNS = {"plural", "speaker", "speakers", "hearer"}


def has_trait(phrase: Phrase, *traits: str) -> bool:
    return phrase.head is not None and not phrase.head.traits.isdisjoint(traits)


def number_of(phrase: Phrase) -> str:
    """singular, plural or both."""
    head = phrase.head
    if phrase.conjuncts:
        return "plural"
    if head is None or "label" in head.traits or head.norm == "what":
        return "both"
    if "pronoun" in head.traits:
        return "plural" if head.sense in _PLURAL_PRONOUNS else "singular"
    return "singular" if "name" in head.traits else head.sense if head.sense in ("singular", "plural") else "both"


def is_definite(phrase: Phrase) -> bool:
    determiner = phrase.determiner
    return phrase.owner is not None or (determiner is not None and determiner.sense in ("definite", "possessive"))


def is_quantified(phrase: Phrase) -> bool:
    if phrase.conjuncts and phrase.amount is None and phrase.determiner is None:
        return is_quantified(phrase.conjuncts[0])
    if phrase.head is not None and (phrase.head.lemma in ("rest", "remainder") or phrase.head.norm == "others"):
        return True
    if (phrase.determiner is not None and phrase.determiner.sense == "indefinite") or names_the_others(phrase):
        return True
    return phrase.amount is not None and not is_definite(phrase)


def names_the_others(phrase: Phrase) -> bool:
    """ "the other times", with no number: those that are left over."""
    plain = (
        phrase.amount is None
        and phrase.determiner is not None
        and phrase.determiner.norm == "the"
        and phrase.head is not None
    )
    return (
        plain
        and number_of(phrase) == "plural"
        and any(word.norm == "other" for word in phrase.modifiers)
        and not has_trait(phrase, "person")
    )


def is_money(phrase: Phrase) -> bool:
    return has_trait(phrase, "money") and not has_trait(phrase, "coin")


def is_person(phrase: Phrase) -> bool:
    """Could it receive something?"""
    if phrase.conjuncts:
        return is_person(phrase.conjuncts[0])
    if phrase.head is None:
        return phrase.of is None or is_person(phrase.of)
    return has_trait(phrase, "person", "name", "pronoun", "animal", "group")


def is_asked(phrase: Phrase) -> bool:
    if phrase.amount is not None and phrase.amount.asked:
        return True
    word = phrase.determiner or phrase.head
    return word is not None and word.norm in ("what", "which")


def is_time(phrase: Phrase) -> bool:
    """Can it say when or how often with no preposition? ("last week", "every day", "3 times")"""
    head = phrase.head
    if head is None or (phrase.amount is not None and (phrase.amount.hedge or phrase.amount.asked)):
        return False
    if "day" in head.traits:
        return head.sense != "month" or bool(phrase.determiner or phrase.modifiers)
    if "time" not in head.traits and head.lemma != "time":
        return False
    if phrase.determiner is not None:
        opening = phrase.determiner
        return (
            opening.sense == "each"
            or opening.norm in ("this", "that")
            or (opening.norm == "the" and bool(phrase.modifiers))
        )
    if phrase.amount is not None:
        number = phrase.amount.number
        return number is not None and (
            head.lemma == "time"
            or (number.value == 1 and ("unit" not in head.traits or (head.lemma == "day" and bool(phrase.modifiers))))
        )
    return any(word.norm in _TIME_MODIFIERS for word in phrase.modifiers)


def numeral_of(phrase: Phrase | None) -> Number | None:
    return phrase.amount.number if phrase is not None and phrase.amount is not None else None


def asks_how_much(phrase: Phrase) -> bool:
    return phrase.amount is not None and any(word.norm == "much" for word in phrase.amount.cues)
