"""What each token may stand for in a pattern. A slot takes no closed-class word but a personal pronoun."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Word
from wordstep.lexicon.closed import FUNCTION_WORDS, GUARDED_WORDS, closed_senses
from wordstep.lexicon.numbers import is_number_word, read_number, read_ordinal
from wordstep.lexicon.units import rate_unit, unit_of
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.word_classes import ClassedToken

_SUBJECT_PRONOUNS = {"he", "she", "they", "i", "we", "you"}
_OBJECT_PRONOUNS = {"him", "her", "them", "me", "us", "you"}
_VERB_SLOTS = {
    "have": "HAS",
    "get": "GAINS",
    "buy": "GAINS",
    "make": "GAINS",
    "consume": "LOSES",
    "pay": "LOSES",
    "sell": "LOSES",
    "give": "GIVES",
    "share": "SPLITS",
}
_MULTIPLYING_VERBS = {"double", "triple", "quadruple"}

Slots = dict[str, list[Word]]


def slots_of(classed: ClassedToken, lexicon: Lexicon) -> Slots:
    """The slots that the token can fill, each with the words that it would be there."""
    norm = classed.token.norm
    slots: Slots = {"HAS": classed.words("HAVE"), "CURRENCY": classed.words("CURRENCY")}
    pronouns = [replace(word, traits=frozenset({"pronoun"})) for word in classed.words("PRONOUN")]
    slots["SUBJECT"] = pronouns if norm in _SUBJECT_PRONOUNS else []
    slots["OBJECT"] = pronouns if norm in _OBJECT_PRONOUNS else []
    slots["MULTIPLIES"] = [verb for verb in classed.words("VERB") if verb.lemma in _MULTIPLYING_VERBS]
    if closed_senses(norm) or norm in GUARDED_WORDS or norm in FUNCTION_WORDS:
        pass
    elif is_number_word(norm):
        # "Quarter" may be a coin, and "dozen" needs a number before it.
        if not classed.words("NOUN") and read_number((norm,)) is not None:
            slots["NUMBER"] = classed.words("NUMBER")
    elif classed.token.kind == "word" and not read_ordinal(norm):
        slots |= _open_slots(classed, lexicon)
    return {name: words for name, words in slots.items() if words}


def _open_slots(classed: ClassedToken, lexicon: Lexicon) -> Slots:
    token = classed.token
    names = [word for name, word, mark in classed.entries if name == "NAME" and not mark]
    if not names and token.text[0].isupper():  # Only a name fits the slot, so "Wren" is no bird there.
        traits = frozenset({"name", lexicon.gender(token.norm) or "name"})
        names = [Word(token.span, token.text, token.norm, token.norm, traits=traits)]
    if names or not token.text.islower():
        return {"SUBJECT": names, "OBJECT": names}
    nouns = classed.words("NOUN")
    slots: Slots = {"NOUN": nouns or _plural_by_ending(classed)}
    if not (unit_of(token.norm) or rate_unit(token.norm)):  # "3 dollar bills" may be bills of 3 dollars.
        describing = [word for word in classed.words("ADJECTIVE", "NOUN") if word.sense in ("plain", "singular")]
        slots["MODIFIER"] = [Word(token.span, token.text, token.norm, token.norm)] if describing else []
    for verb in classed.words("VERB"):
        if slot := _VERB_SLOTS.get(lexicon.verb_class(verb.lemma) or ""):
            slots.setdefault(slot, []).append(verb)
    return slots


def _plural_by_ending(classed: ClassedToken) -> list[Word]:
    """English makes nouns of verbs freely. Where only a noun can stand, "7 unlocks" are seven things."""
    verbs = [verb for verb in classed.words("VERB") if verb.sense == "s"]
    return [replace(verb, sense="plural", traits=frozenset()) for verb in verbs]
