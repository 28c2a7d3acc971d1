"""Finite clauses: a subject with its predicate, and what may stand before them."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Clause, Part, Phrase, Word
from wordstep.reader.grammar.features import (
    FINITE,
    has_trait,
    head_is,
    is_asked,
    is_bare,
    is_person,
    is_quantified,
    is_simple_present,
    is_time,
    lacks_noun,
    number_of,
    objects_of,
    verb_is,
    word_is,
)
from wordstep.reader.grammar.parts import Parts, counts_times
from wordstep.reader.grammar.subjects import is_other_tense_of_cost
from wordstep.reader.rules import Family, Marked

RULES = Family()

_NUMBER_OF_FORM = {"s": "singular", "base": "plural"}
_ANIMATE = frozenset({"person", "animal", "vehicle", "name", "pronoun", "group"})
_NUMBER_OF_BE = {"is": "singular", "are": "plural"}


def disagreement(subject: Phrase, clause: Clause) -> int:
    """The mark for a verb that does not agree with its subject; people do slip, so it is not fatal."""
    first = clause.auxiliaries[0] if clause.auxiliaries else clause.verb
    if first is None or first.norm in ("there", "was", "am"):
        return 0
    wanted = _NUMBER_OF_FORM.get(clause.form) or _NUMBER_OF_BE.get(first.norm)
    return 4 if wanted and number_of(subject) not in (wanted, "both") and not has_trait(subject, "unit", "group") else 0


@RULES.rule("Plain -> Subject Predicate", good=["Noor has 7 shells", "there are 5"], bad=["Noor eating"])
def plain_clause(phrase: Phrase, clause: Clause) -> Marked | None:
    if clause.form not in FINITE or is_asked(phrase) or _is_no_clause(phrase, clause):
        return None
    mark = 0 if clause.form in ("past", "modal") else disagreement(phrase, clause) + _noun_for_verb(phrase, clause)
    mark += _participle_for_verb(phrase, clause)
    return Marked(replace(clause, span=(phrase.span[0], clause.span[1]), subject=phrase), mark)


def _is_no_clause(phrase: Phrase, clause: Clause) -> bool:
    verb, head = clause.verb, phrase.head.norm if phrase.head else ""
    if verb is None or (head in ("there", "here") and verb.lemma not in ("be", "remain", "have", "need", "use", "go")):
        return True
    if head == "a" and clause.form == "base":
        return True  # "A truck with ..."
    if verb.norm == "'s":
        owned = objects_of(clause.parts[:1]) and is_bare(objects_of(clause.parts)[0])
        return not clause.parts or bool(owned and not has_trait(phrase, "pronoun"))
    if verb.norm in ("combined", "totaled"):
        return not clause.parts and not clause.auxiliaries
    return verb.lemma == "cost" and is_other_tense_of_cost(phrase, clause)


def _noun_for_verb(phrase: Phrase, clause: Clause) -> int:
    """The mark for a verb that may well be the last noun of its subject: "4 perch", "the candy store"."""
    first = clause.auxiliaries[0] if clause.auxiliaries else clause.verb
    if first is not None and first.norm == "be":
        return 4  # "her earning will | be"
    if not is_simple_present(clause) or verb_is(clause, "have"):
        return 0
    if lacks_noun(phrase):
        acts = phrase.determiner and clause.form == "s" and any(map(is_quantified, objects_of(clause.parts)))
        return 0 if acts or verb_is(clause, "do") else 2
    return (not objects_of(clause.parts)) + 2 * (has_trait(phrase, "unit") and not verb_is(clause, "cost"))


def _participle_for_verb(phrase: Phrase, clause: Clause) -> int:
    """The mark for a past tense that more likely describes: "3 pencils left", "the distance traveled by Ravi"."""
    if len(clause.parts) == 1 and verb_is(clause, "have") and word_is(clause.parts[0], "left"):
        return 3  # "5 guests had left"
    if (
        clause.form != "past"
        or clause.auxiliaries
        or phrase.head is None
        or not phrase.head.traits.isdisjoint(_ANIMATE)
    ):
        return 0
    if not clause.parts:
        return 3 * verb_is(clause, "leave")
    first = clause.parts[0]
    by_someone = word_is(first, "by") and first.phrase is not None and first.phrase.amount is None
    return 3 * by_someone


@RULES.rule("Plain -> Subject , Predicate", mark=5, good=["the figs that she ate, were ripe"], bad=["she, ate 5"])
def comma_before_verb(phrase: Phrase, _comma: Word, clause: Clause) -> Marked | None:
    """People often put a comma after a long subject."""
    return plain_clause(phrase, clause) if phrase.relative and verb_is(clause, "be", "have", "cost") else None


@RULES.rule("Finite -> of|Among Subject ,? Plain", good=["Of the 20 cups, 5 are red"], bad=["Of cups, she has red"])
def whole_first(_of: Word, whole: Phrase, _comma: Word | None, clause: Clause) -> Clause | None:
    part = clause.subject
    if part is None or part.amount is None or part.of is not None:
        return None
    narrowed = replace(whole, modifiers=whole.modifiers + part.modifiers) if part.head else whole
    return replace(
        clause, span=(_of.span[0], clause.span[1]), subject=replace(part, head=None, modifiers=(), of=narrowed)
    )


@RULES.rule("Among -> out of", mark=-3)
def out_of(out: Word, _of: Word) -> Word:
    return out


@RULES.rule("Finite -> PP BE|VERB NP|List", mark=2, good=["On the tray are 16 cups"], bad=["On the tray ate 16 cups"])
def place_first(place: Part, verb: Word, things: Phrase) -> Marked | None:
    if (
        verb.lemma not in ("be", "hang", "sit", "stand", "lie", "live")
        or verb.sense not in FINITE
        or not is_quantified(things)
    ):
        return None
    clause = Clause((place.span[0], things.span[1]), subject=things, verb=verb, form=verb.sense, fronted=(place,))
    return Marked(clause, 4 * (verb.norm == "stand"))  # "At a lemonade stand 12 children ..."


@RULES.rule("Finite -> next|first|last PP? BE NP|List", mark=3, good=["Next on the list is a lamp"])
def order_first(order: Word, place: Part | None, be: Word, thing: Phrase) -> Clause:
    front = (Part("adverb", order), *filter(None, [place]))
    return Clause((order.span[0], thing.span[1]), subject=thing, verb=be, form=be.sense, fronted=front)


@RULES.rule("Finite -> NP ,? Plain", mark=7, good=["the other figs he sold"], bad=["the other figs he ate 3 plums"])
def object_first(thing: Phrase, _comma: Word | None, clause: Clause) -> Clause | None:
    subject = clause.subject
    if subject is None or not has_trait(subject, "name", "pronoun") or head_is(subject, "there") or clause.passive:
        return None
    if (
        objects_of(clause.parts)
        or has_trait(thing, "male", "female", "pronoun")
        or is_asked(thing)
        or is_time(thing)
        or is_bare(thing)
    ):
        return None
    return replace(clause, span=(thing.span[0], clause.span[1]), parts=(Part("object", phrase=thing), *clause.parts))


@RULES.rule("Finite -> Front? Plain|Question", good=["On Monday, Noor ate 3 figs"])
def fronted(front: Parts | None, clause: Clause) -> Clause | Marked:
    if front is None:
        return clause
    built = replace(clause, span=(front[0].span[0], clause.span[1]), fronted=front + clause.fronted)
    # A capital "How" opens a sentence of its own, though the stop before it is missing.
    phrases = (clause.subject, *(part.phrase for part in clause.parts)) if clause.question else ()
    opens = any(
        phrase and phrase.amount and phrase.amount.asked and phrase.amount.cues[0].text == "How" for phrase in phrases
    )
    one_phrase = clause.subject is not None and is_bare(clause.subject) and _wants_a_noun(front[-1], clause.subject)
    multiplies = clause.subject is not None and _multiplies(front[-1], clause.subject)
    return Marked(built, 3 * (opens or multiplies) + one_phrase)


def _wants_a_noun(part: Part, subject: Phrase) -> bool:
    """ "First | place", "With 7% | tax", with no comma between."""
    adjacent = subject.span[0] - part.span[1] < 2
    return adjacent and (lacks_noun(part.phrase) if part.phrase else word_is(part, "first"))


def _multiplies(part: Part, subject: Phrase) -> bool:
    """ "Three times | the sum", with no comma between."""
    worked_out = bool(subject.conjuncts and subject.head)
    return counts_times(part) and (worked_out or (subject.span[0] - part.span[1] < 2 and not is_person(subject)))
