"""Questions. The asked phrase goes back to where its answer would stand."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Clause, Part, Phrase, Word
from wordstep.reader.grammar.clauses import disagreement
from wordstep.reader.grammar.features import (
    FINITE,
    degree_of,
    has_trait,
    head_is,
    is_asked,
    is_bare,
    is_definite,
    is_person,
    is_simple_present,
    lemma_is,
    numeral_of,
    objects_of,
    sense_is,
    verb_has,
    verb_is,
    word_is,
)
from wordstep.reader.grammar.parts import Parts, per_period
from wordstep.reader.grammar.subjects import is_other_tense_of_cost, what_remains
from wordstep.reader.grammar.verbs import governed
from wordstep.reader.rules import Family, Marked

RULES = Family()


@RULES.rule("Wh -> exactly? NP", good=["how many shells", "what"], bad=["5 shells"])
def asked_phrase(exactly: Word | None, phrase: Phrase) -> Phrase | None:
    if not is_asked(phrase):
        return None
    return replace(phrase, span=(exactly.span[0], phrase.span[1])) if exactly else phrase


@RULES.rule("Wh -> Wh PP|Degree|WhPart", good=["how much older", "how many more figs than plums"])
def extended(phrase: Phrase, part: Part) -> Phrase | Marked | None:
    if phrase.relative or has_trait(phrase, "pronoun"):
        return None
    degree = degree_of(phrase)
    if word_is(part, "as") and degree is not None and degree.sense == "as":
        part = replace(part, kind="than")
    built = replace(phrase, span=(phrase.span[0], part.span[1]), parts=(*phrase.parts, part))
    plain_degree = part.kind == "degree" and part.word is not None and part.word.sense != "comparative"
    return Marked(built, 2) if plain_degree and phrase.head is None and part.phrase is None else built


@RULES.rule("WhPart -> than NP")
def standard(word: Word, phrase: Phrase) -> Part:
    return Part("than", word, phrase)


RULES.rule("WhPart -> a|an|each|every NOUN", good=["a night"], bad=["a shell"])(per_period)


@RULES.rule("WhPart -> ADVERB|ADJECTIVE", mark=1)
def asked_adverb(word: Word) -> Part | None:
    if word.sense == "plain":
        return None if word.norm in ("left", "remaining") else Part("adjective", word)
    return Part("adverb", word) if word.sense in ("total", "left") else None


@RULES.rule("WhPart -> Counted", mark=3, good=["2 feet"], bad=["2 figs"])
def asked_size(length: Phrase) -> Part | None:
    """ "How many tiles 2 feet on a side are needed?"."""
    return Part("extent", phrase=length) if has_trait(length, "length") and numeral_of(length) else None


@RULES.rule("Wh -> Wh Inset", good=["how much, in cents,"])
def asked_with_inset(phrase: Phrase, parts: Parts) -> Phrase | None:
    if phrase.relative:
        return None
    return replace(phrase, span=(phrase.span[0], parts[-1].span[1]), parts=phrase.parts + parts)


@RULES.rule("WhPart -> apart|away|ago|later|earlier|FromNow", good=["apart", "ago", "from now"])
def asked_distance(word: Word) -> Part:
    return Part("particle" if word.sense == "particle" else "adverb", word)


@RULES.rule("Wh -> Wh RELATIVE Predicate|Plain", mark=1, good=["how many of the pupils who swim"])
def asked_relative(phrase: Phrase, word: Word, clause: Clause) -> Phrase | None:
    if phrase.relative or clause.form not in FINITE:
        return None
    return replace(
        phrase, span=(phrase.span[0], clause.span[1]), relative=replace(clause, link="relative", joiners=(word,))
    )


@RULES.rule("Wh -> Wh Plain", mark=4, good=["how many of the figs she picked"], bad=["how many figs she picked"])
def asked_contact_relative(phrase: Phrase, clause: Clause) -> Phrase | None:
    someone = clause.subject is not None and has_trait(clause.subject, "pronoun", "name")
    if phrase.relative or phrase.of is None or not is_definite(phrase.of) or not someone or objects_of(clause.parts):
        return None
    return replace(phrase, span=(phrase.span[0], clause.span[1]), relative=replace(clause, link="relative"))


@RULES.rule("Wh -> Wh Gerund", mark=3, good=["how many bags holding 5 figs each"], bad=["how much holding 5 figs"])
def asked_participle(phrase: Phrase, clause: Clause) -> Phrase | None:
    if phrase.relative or phrase.head is None or clause.auxiliaries or not clause.parts:
        return None
    return replace(phrase, span=(phrase.span[0], clause.span[1]), relative=replace(clause, link="relative"))


@RULES.rule("Question -> Wh Predicate", good=["how many birds flew away", "what is the total cost"])
def subject_question(phrase: Phrase, clause: Clause) -> Marked | None:
    if clause.form not in FINITE or clause.verb is None or _has_its_own_subject(phrase, clause):
        return None
    if clause.form == "past" and is_other_tense_of_cost(phrase, clause):
        return None
    mark = 7 if verb_is(clause, "do") and clause.parts else 0
    mark += 2 * (phrase.head is None and phrase.of is None and is_simple_present(clause))
    mark += 0 if verb_is(clause, "be") else disagreement(phrase, clause) // 2
    mark += verb_is(clause, "be") and any(map(_ends_in_a_participle, objects_of(clause.parts[:1])))
    mark += any(sense_is(part, "total", "average") and part.span[0] == clause.span[0] for part in clause.fronted)
    return Marked(replace(clause, span=(phrase.span[0], clause.span[1]), subject=phrase, question=True), mark)


def _ends_in_a_participle(phrase: Phrase) -> bool:
    """In "how many is the owner ordering?", nothing is an "owner ordering"."""
    return bool(phrase.modifiers) and phrase.head is not None and phrase.head.norm.endswith("ing")


def _has_its_own_subject(asked: Phrase, clause: Clause) -> bool:
    """In "what does each pay?" the subject is "each"."""
    if verb_is(clause, "do") and clause.negation is None:
        return all(word_is(part, "each") for part in clause.parts) or not (clause.auxiliaries or _may_act(asked))
    if verb_is(clause, "have") and not clause.parts and not clause.negation:
        return True
    if not clause.auxiliaries or not any(word_is(part, "each") for part in clause.fronted):
        return False
    lacks_object = verb_is(clause, "have", "get", "receive", "pay") and not objects_of(clause.parts)
    return clause.auxiliaries[0].lemma == "do" or asked.scale is not None or lacks_object


def _may_act(asked: Phrase) -> bool:
    return asked.scale is None and (is_person(asked) or asked.of is not None)


@RULES.rule("Inverted -> MODAL|BE|HAVE|DO NEGATION? Subject Predicate", good=["did she eat", "will there be"])
def inverted(auxiliary: Word, negation: Word | None, subject: Phrase, rest: Clause) -> Marked | None:
    built = governed(auxiliary, rest)
    if built is None or is_asked(subject) or (negation and rest.negation):
        return None
    clause, mark = built if isinstance(built, Marked) else (built, 0)
    if clause.form not in FINITE:
        return None
    mark += disagreement(subject, clause) // 2
    return Marked(replace(clause, subject=subject, negation=negation or clause.negation), mark)


@RULES.rule("Inverted -> BE Subject able", good=["was she able"])
def inverted_able(verb: Word, subject: Phrase, able: Word) -> Clause:
    parts = (Part("adjective", able),)
    return Clause((verb.span[0], able.span[1]), subject=subject, verb=verb, form=verb.sense, parts=parts)


@RULES.rule("Question -> Wh BE he|she|they|we|i Parts?", good=["how old is she now"])
def pronoun_question(phrase: Phrase, verb: Word, pronoun: Word, parts: tuple[Part, ...] | None) -> Marked | None:
    subject = Phrase(pronoun.span, replace(pronoun, traits=frozenset({"pronoun"})))
    end = parts[-1].span[1] if parts else pronoun.span[1]
    if any(part.kind in ("object", "adjective") for part in parts or ()):
        return None
    return object_question(
        phrase, Clause((verb.span[0], end), subject=subject, verb=verb, form=verb.sense, parts=parts or ())
    )


@RULES.rule("Question -> Wh BE Subject ADJECTIVE for|of|with", mark=3, good=["how many dogs is she responsible for"])
def asked_after_adjective(phrase: Phrase, be: Word, subject: Phrase, adjective: Word, word: Word) -> Clause:
    parts = (Part("adjective", adjective), Part("preposition", word, phrase))
    return Clause((phrase.span[0], word.span[1]), subject=subject, verb=be, form=be.sense, parts=parts, question=True)


@RULES.rule("Question -> Wh", mark=5, good=["how many shells in all"], bad=["how many"])
def verbless_question(phrase: Phrase) -> Clause | None:
    if (
        not (phrase.scale or has_trait(phrase, "time") or (phrase.head and phrase.parts))
        or phrase.relative
        or phrase.amount is None
    ):
        return None
    verb = Word((phrase.span[1], phrase.span[1]), "", "are", "be", "present")
    return Clause(phrase.span, subject=phrase, verb=verb, form="present", question=True)


@RULES.rule(
    "Question -> Wh Inverted", good=["how many figs did she give Ravi"], bad=["how many figs did she eat 3 plums"]
)
@RULES.rule("Embedded -> Wh Plain", good=["how many figs she ate"])
def object_question(phrase: Phrase, clause: Clause) -> Marked | None:
    nothing_asked = phrase.head is None and phrase.scale is None
    if nothing_asked and verb_is(clause, "do") and not clause.parts and not clause.auxiliaries:
        return None
    mark = _room_for_object(phrase, clause)
    if mark is None:
        return None
    clause = what_remains(phrase, clause) if phrase.amount else clause
    parts = (*clause.parts, Part("asked", phrase=phrase))
    return Marked(replace(clause, span=(phrase.span[0], clause.span[1]), parts=parts, question=True), mark)


def _room_for_object(asked: Phrase, clause: Clause) -> int | None:
    """The mark for asking this beside the objects that the clause has; None if there is no place for it."""
    objects = objects_of(clause.parts)
    says_how = any(sense_is(part, "comparative") for part in asked.parts) or asked.scale or lemma_is(asked, "time")
    if not objects or says_how or has_trait(asked, "time"):
        return 3 * ((clause.passive and head_is(asked, "what")) or any(map(_spans_a_time, objects)))
    if any(sense_is(part, "stranded") for part in clause.parts) or _ends_in_by(clause):
        return 1
    if len(objects) > 1:
        return None
    if verb_has(clause, "two_objects"):
        return 0 if is_person(objects[0]) else 3
    return 2 if has_trait(asked, "length") and not numeral_of(objects[0]) else None  # "did she ride her bike"


def _spans_a_time(phrase: Phrase) -> bool:
    """In "how far does he jog over 4 weeks?" and "how many hours does he jog a week?", the time is no object."""
    opening = phrase.amount.hedge if phrase.amount else phrase.determiner
    return opening is not None and opening.norm in ("over", "a", "an") and has_trait(phrase, "time")


def _ends_in_by(clause: Clause) -> bool:
    return clause.parts[-1].kind == "particle" and word_is(clause.parts[-1], "by")


@RULES.rule("Question -> PREPOSITION Wh Inverted", good=["in how many days will she finish"])
@RULES.rule("Question -> PREPOSITION Wh Copular", mark=2, good=["by how much is the oak taller"])
def preposition_question(word: Word, phrase: Phrase, clause: Clause) -> Clause:
    parts = (*clause.parts, Part("preposition", word, phrase))
    return replace(clause, span=(word.span[0], clause.span[1]), parts=parts, question=True)


@RULES.rule("Copular -> BE NEGATION? Subject Parts?", good=["is 91 a prime number", "are there enough seats"])
def copular(be: Word, negation: Word | None, subject: Phrase, parts: Parts | None) -> Marked | None:
    objects = objects_of(parts or ())
    if be.sense not in ("present", "past") or is_asked(subject) or len(objects) > 1:
        return None
    span = be.span[0], parts[-1].span[1] if parts else subject.span[1]
    clause = Clause(span, subject=subject, verb=be, form=be.sense, negation=negation, parts=parts or ())
    splits_subject = bool(objects) and is_bare(objects[0]) and not has_trait(subject, "pronoun")
    return Marked(clause, disagreement(subject, clause) // 2 + 2 * splits_subject + 1)


# An inquiry asks for no amount. Its words also begin relatives, so it stands only where `sentences.py` lets it.


@RULES.rule("Inquiry -> Inverted|Copular", good=["does she have enough", "is the oak taller"], bad=["is she"])
def yes_or_no(clause: Clause) -> Clause | None:
    return replace(clause, question=True) if clause.parts or clause.auxiliaries else None


@RULES.rule("WhoOrWhich -> who|whom|which")
def who(word: Word) -> Phrase:
    if word.norm == "which":
        return Phrase(word.span, determiner=word)
    return Phrase(word.span, replace(word, lemma="who", sense="who", traits=frozenset({"pronoun"})))


@RULES.rule("WhoOrWhich -> which of NP", good=["which of the two"])
def which_of(which: Word, _of: Word, among: Phrase) -> Phrase:
    return Phrase((which.span[0], among.span[1]), determiner=which, of=among)


@RULES.rule("Inquiry -> WhoOrWhich Predicate", good=["who has more", "which is heavier"], bad=["who having more"])
def who_does(asked: Phrase, clause: Clause) -> Clause | None:
    if clause.form not in FINITE or clause.form == "base":
        return None
    return replace(clause, span=(asked.span[0], clause.span[1]), subject=asked, question=True)


RULES.rule("Inquiry -> WhoOrWhich Inverted", good=["which should she buy"])(object_question)


@RULES.rule("Inquiry -> when Inverted|Copular", good=["when does it end", "when is the bus due"], bad=["when it ends"])
def at_what_time(when: Word, clause: Clause) -> Marked | None:
    """ "When" asks what "what time" does."""
    time = replace(when, lemma="time", sense="singular", traits=frozenset({"time"}))
    return object_question(Phrase(when.span, time, determiner=replace(when, norm="what", lemma="what")), clause)


@RULES.rule("Question -> Wh Plain", mark=4, good=["how many figs she has"])
def uninverted_question(phrase: Phrase, clause: Clause) -> Marked | None:
    return object_question(phrase, clause)


RULES.rule("Embedded -> Wh Predicate", good=["how many are left"])(subject_question)


@RULES.rule("Embedded -> Wh to Predicate", good=["how many to buy"])
def infinitive_question(phrase: Phrase, _to: Word, clause: Clause) -> Marked | None:
    return object_question(phrase, clause) if clause.form == "base" else None


@RULES.rule("Command -> Front? Predicate", mark=3, good=["Find the total cost"], bad=["Found the total cost"])
def command(front: tuple[Part, ...] | None, clause: Clause) -> Marked | None:
    if clause.form != "base":
        return None
    span = front[0].span[0] if front else clause.span[0], clause.span[1]
    built = replace(clause, span=span, fronted=(front or ()) + clause.fronted, link="command")
    opens = clause.verb is not None and clause.verb.text.istitle()
    if front and clause.span[0] - front[-1].span[1] < 2 and front[-1].phrase is not None:
        return Marked(built, 1)  # "Due to a discount | offer"
    return Marked(built, -2 * (opens and verb_has(clause, "question_takers")))  # Nobody is called "Find".


@RULES.rule("Command -> can|could|would|will you Predicate", mark=-1, good=["Can you find the total cost"])
@RULES.rule("Command -> let 's Predicate", good=["Let's find the total cost"])
def polite_command(_modal: Word, _you: Word, clause: Clause) -> Marked | None:
    return command(None, clause)
