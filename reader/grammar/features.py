"""What the rules ask about a phrase in order to tell whether it fits."""

from __future__ import annotations

from wordstep.frames.syntax import Amount, Clause, Number, Part, Phrase, Word
from wordstep.lexicon.closed import NOUN_FRAMES, closed_classes
from wordstep.lexicon.numbers import read_ordinal

FINITE = ("base", "s", "present", "past", "modal")
_TIME_TRAITS = frozenset({"time", "day"})
_TIME_MODIFIERS = {"last", "next", "first", "following", "previous", "other", "same"}
_STRETCH_MODIFIERS = {"whole", "entire", "past", "coming", "remaining", "final", "initial", "subsequent", "prior"}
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
    head, amount = phrase.head, phrase.amount
    if head is None or (head.traits.isdisjoint(_TIME_TRAITS) and head.lemma != "time"):
        return False
    if amount is not None and (amount.hedge or amount.asked):
        return False
    if "day" in head.traits:
        return head.sense != "month" or bool(phrase.determiner or phrase.modifiers)
    if phrase.determiner is not None:
        return _points_at_a_time(phrase.determiner, phrase)
    if amount is not None:
        return _counts_occasions(amount, head, phrase)
    return any(word.norm in _TIME_MODIFIERS or "DAY" in closed_classes(word.norm) for word in phrase.modifiers)


def _points_at_a_time(determiner: Word, phrase: Phrase) -> bool:
    """ "each day", "that week" and "the next morning" do, but "the arrival time" and "the first water break" do not."""
    if determiner.sense == "each" or determiner.norm in ("this", "that"):
        return True
    modifiers = phrase.modifiers if has_trait(phrase, "unit") else phrase.modifiers[-1:]
    opens = determiner.norm == "the" or (determiner.sense == "possessive" and has_trait(phrase, "unit"))
    return opens and any(map(_places_in_time, modifiers))


def _places_in_time(modifier: Word) -> bool:
    norm = modifier.norm.partition(" ")[0]
    return norm in _TIME_MODIFIERS or norm in _STRETCH_MODIFIERS or bool(read_ordinal(norm))


def _counts_occasions(amount: Amount, head: Word, phrase: Phrase) -> bool:
    """ "3 times", "one evening", "one sunny day", "all day"."""
    if amount.number is None:
        sense = amount.quantifier.sense if amount.quantifier else ""
        return (sense == "vague" and head.norm == "times") or (sense == "all" and head.sense != "plural")
    no_measure = "unit" not in head.traits or (head.lemma == "day" and bool(phrase.modifiers))
    return (head.lemma == "time" and not amount.number.percent) or (amount.number.value == 1 and no_measure)


def numeral_of(phrase: Phrase | None) -> Number | None:
    return phrase.amount.number if phrase is not None and phrase.amount is not None else None


def is_bare(phrase: Phrase) -> bool:
    """A common noun with nothing before it but modifiers: "ripe plums"."""
    determined = phrase.determiner or phrase.owner or phrase.amount
    return phrase.head is not None and not determined and not has_trait(phrase, "name", "pronoun", "day")


def lacks_noun(phrase: Phrase) -> bool:
    return phrase.head is None and phrase.of is None and not phrase.conjuncts


def is_figure(phrase: Phrase) -> bool:
    """A number and nothing else."""
    return lacks_noun(phrase) and numeral_of(phrase) is not None and not (phrase.determiner or phrase.modifiers)


def head_is(phrase: Phrase | None, *norms: str) -> bool:
    return phrase is not None and phrase.head is not None and phrase.head.norm in norms


def lemma_is(phrase: Phrase | None, *lemmas: str) -> bool:
    return phrase is not None and phrase.head is not None and phrase.head.lemma in lemmas


def first_member(phrase: Phrase) -> Phrase:
    return phrase.conjuncts[0] if phrase.conjuncts else phrase


def degree_of(phrase: Phrase | None) -> Word | None:
    return phrase.amount.degree if phrase is not None and phrase.amount is not None else None


def word_is(part: Part, *norms: str) -> bool:
    return part.word is not None and part.word.norm in norms


def sense_is(part: Part, *senses: str) -> bool:
    return part.word is not None and part.word.sense in senses


def objects_of(parts: tuple[Part, ...]) -> list[Phrase]:
    objects = []  # A loop, since a comprehension costs a call and most rows have one part or none.
    for part in parts:
        if part.kind == "object" and part.phrase is not None:
            objects.append(part.phrase)
    return objects


def verb_is(clause: Clause, *lemmas: str) -> bool:
    return clause.verb is not None and clause.verb.lemma in lemmas


def verb_has(clause: Clause, trait: str) -> bool:
    return clause.verb is not None and trait in clause.verb.traits


def is_simple_present(clause: Clause) -> bool:
    """Such a verb is spelt like a noun: "stamp", "stamps"."""
    return clause.form in ("base", "s") and not clause.auxiliaries


def is_letter(phrase: Phrase) -> bool:
    """Is its amount a letter that stands for an unknown?"""
    quantifier = phrase.amount.quantifier if phrase.amount else None
    return quantifier is not None and quantifier.sense == "letter"


def names_a_destination(infinitive: Clause) -> bool:
    """ "to school" and "to work" are places before they are verbs."""
    return verb_is(infinitive, *NOUN_FRAMES["destinations"]) and all(map(is_time, objects_of(infinitive.parts)))
