"""The order of the parts after a verb, and what a noun phrase is when it follows another part."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Part, Phrase, Word
from wordstep.lexicon.closed import NOUN_FRAMES
from wordstep.reader.grammar.features import (
    degree_of,
    first_member,
    has_trait,
    head_is,
    is_bare,
    is_definite,
    is_letter,
    is_money,
    is_person,
    is_quantified,
    lacks_noun,
    lemma_is,
    number_of,
    numeral_of,
    objects_of,
    sense_is,
    word_is,
)
from wordstep.reader.grammar.of_phrases import with_last_of
from wordstep.reader.grammar.parts import Parts, splits_a_phrase
from wordstep.reader.rules import Family, Marked

RULES = Family()


_PREPOSITIONS_TOO = ("off", "on", "in", "around", "along", "through", "by", "over")


@RULES.rule("Parts -> Part")
def first_part(part: Part) -> Parts | Marked | None:
    if word_is(part, "each"):
        return None
    if word_is(part, "a piece"):
        return Marked((part,), 2)  # With no amount before it, it is a thing.
    so_many_each = part.kind == "apposition" and part.phrase and part.phrase.head is None and part.phrase.parts
    return Marked((part,), 2) if so_many_each else (part,)  # "gave 10 to a friend"


@RULES.rule(
    "Parts -> Parts Part", good=["Ravi 5 shells", "$3 a pound", "5 shells to Ravi"], bad=["5 figs 3 plums 2 pears"]
)
def next_part(parts: Parts, part: Part) -> Parts | Marked | None:
    if splits_a_phrase(parts[-1], part):
        return None
    if part.kind == "object" and part.phrase is not None:
        return _next_phrase(parts, part, part.phrase)
    if part.kind == "preposition":
        return _unit_amid_of(parts, part) or Marked((*parts, part), _preposition_mark(parts, part))
    mark = _description_mark(parts, part)
    return Marked((*parts, part), mark) if mark else (*parts, part)


def _description_mark(parts: Parts, part: Part) -> int:
    """An adjective after a phrase more likely belongs to a noun, unless it names a scale: "8 pages long"."""
    last = parts[-1]
    if part.kind not in ("degree", "adjective", "manner") or last.phrase is None:
        return 0
    count = numeral_of(last.phrase)
    if lacks_noun(last.phrase) and not (count and count.percent and sense_is(part, "comparative")):
        return 2
    if part.kind != "adjective":
        return 0
    if has_trait(first_member(last.phrase), "unit"):
        return int(part.word is not None and part.word.norm.endswith("ed"))  # "9 acres covered with pines"
    if count and word_is(part, *NOUN_FRAMES["extents"]):
        return 1
    return 1 if last.kind == "preposition" and parts[0].kind != "object" else 2


def _preposition_mark(parts: Parts, part: Part) -> int:
    """The mark for a phrase that more likely belongs to a parallel clause, or is the standard of a comparison."""
    assert part.word is not None
    repeats = [earlier.phrase for earlier in parts if earlier.phrase and word_is(earlier, part.word.norm)]
    if any(phrase.conjuncts and (is_quantified(phrase) or numeral_of(phrase.conjuncts[-1])) for phrase in repeats):
        return 3
    if part.word.norm == "worth of" and parts[-1].phrase is not None and parts[-1].phrase.amount is None:
        return 2  # "the total worth of"
    if part.word.norm != "as":
        return 0
    degrees = [degree_of(phrase.conjuncts[-1]) for phrase in objects_of(parts) if phrase.conjuncts]
    return 4 * any(degree and degree.sense == "as" for degree in degrees)


def _unit_amid_of(parts: Parts, part: Part) -> Parts | None:
    """In "the length in meters of one side", the side has the length."""
    unit = part.phrase
    if unit is None or unit.of is None or not (word_is(part, "in") and is_bare(unit) and has_trait(unit, "unit")):
        return None
    if is_bare(unit.of) or unit.head is None:
        return None
    narrowed = replace(unit, span=(unit.span[0], unit.head.span[1]), of=None)
    return inset_before_of(parts, (replace(part, phrase=narrowed),), None, unit.of)


@RULES.rule("Parts -> Parts Inset of NP|List", good=["the cost, in dollars, of a hat"], bad=["away, in all, of a hat"])
def inset_before_of(parts: Parts, inset: Parts, _of: Word | None, inner: Phrase) -> Parts | None:
    last = parts[-1]
    if last.kind != "object" or last.phrase is None or not is_definite(last.phrase):
        return None
    return *parts[:-1], *inset, replace(last, phrase=with_last_of(last.phrase, inner))


def _next_phrase(parts: Parts, part: Part, phrase: Phrase) -> Parts | Marked | None:
    last = parts[-1]
    if last.kind == "particle" and word_is(last, *_PREPOSITIONS_TOO) and len(parts) > 1 and parts[-2].phrase:
        return None
    if rate := _rate(parts, phrase):
        return rate
    objects = objects_of(parts)
    if objects and last.kind == "particle" and word_is(last, "worth"):
        return _valued(parts, phrase)
    if len(objects) > 1 or _swallows_a_modifier(last, phrase):
        return None
    if objects:
        return _extent(parts, objects[0], phrase) or _second_object(parts, part, objects[0], phrase)
    if last.kind == "preposition" and head_is(last.phrase, "her"):
        return None
    if last.kind in ("time", "adjective", "degree") or any(earlier.kind == "preposition" for earlier in parts):
        return Marked((*parts, part), 4) if is_quantified(phrase) else None
    return (*parts, part)


def _swallows_a_modifier(last: Part, phrase: Phrase) -> bool:
    """ "first | place" and "after that | day" are each one phrase."""
    opening = word_is(last, "first", "right", "well", "before", "after that", "after this", "before that")
    return last.kind == "adverb" and opening and not is_quantified(phrase)


def _rate(parts: Parts, phrase: Phrase) -> Marked | None:
    """ "$3 a pound", "10 points each game"."""
    determiner = phrase.determiner
    if determiner is None or determiner.sense not in ("indefinite", "each"):
        return None
    measured = parts[-1].phrase or (parts[-2].phrase if len(parts) > 1 else None)
    if measured is None or not is_quantified(measured):
        return None
    each = determiner.sense == "each"
    plain = phrase.head is not None and not (phrase.modifiers or phrase.of or phrase.size)
    row = (*parts, Part("preposition", replace(determiner, sense="per"), replace(phrase, determiner=None)))
    if has_trait(phrase, "unit") or (plain and (_is_occasion(phrase) or is_money(first_member(measured)))):
        return Marked(row, int(each))
    if not (each and plain) or is_person(measured):
        return None
    if has_trait(measured, "unit") and not has_trait(phrase, "person"):
        return Marked(row, 2)  # "2 hours each class"
    return None if is_person(phrase) else Marked(row, 3)


def _is_occasion(phrase: Phrase) -> bool:
    return has_trait(phrase, "time") or lemma_is(phrase, *NOUN_FRAMES["occasions"])


def _valued(parts: Parts, phrase: Phrase) -> Marked | None:
    """ "a car worth $500", "$20 worth tickets"."""
    worth = parts[-1].word
    if worth is None or phrase.determiner or phrase.conjuncts:
        return None
    row = (*parts[:-1], Part("preposition", replace(worth, sense="for"), phrase))
    return Marked(row, 0 if numeral_of(phrase) and not is_money(phrase) else -2)


def _extent(parts: Parts, thing: Phrase, phrase: Phrase) -> Marked | None:
    """ "rode her bike 4 miles"."""
    if parts[-1].kind != "object" or thing.head is None or numeral_of(thing) or is_person(thing):
        return None
    value = phrase if phrase.conjunction else first_member(phrase)
    measures = has_trait(value, "unit") and has_trait(value, "time", "length")
    if not (value.amount and value.of is None and (measures or lemma_is(value, *NOUN_FRAMES["paces"]))):
        return None
    kind = "time" if has_trait(value, "time") else "extent"
    return Marked(
        (*parts, Part(kind, phrase=phrase)), is_quantified(thing) + 2 * bool(value.amount.hedge and kind == "time")
    )


def _second_object(parts: Parts, part: Part, first: Phrase, phrase: Phrase) -> Marked | None:
    if parts[-1].kind not in ("object", "particle", "adverb") or (
        lacks_noun(first) and (first.amount or first.modifiers)
    ):
        return None
    if is_letter(phrase) and phrase.head is None and not is_person(first):
        return Marked((*parts, replace(part, kind="apposition")), 2)  # "some water 'w'"
    if numeral_of(first) and not is_person(first) and numeral_of(first_member(phrase)):
        # A list with its commas left out, but for "and one carton 3 pounds".
        measured = has_trait(phrase, "unit") and not has_trait(first, "unit")
        return Marked((*parts, part), 5) if measured else None
    people = has_trait(first, "person") and number_of(first) == "plural"
    one_phrase = has_trait(phrase, "name") or (is_bare(phrase) and bool(first.amount) and not people)  # "12 tuna rolls"
    possessive = head_is(first, "her") and is_bare(phrase)  # "sold her books"
    return Marked((*parts, part), (0 if is_person(first) else 3) + 3 * one_phrase + possessive)
