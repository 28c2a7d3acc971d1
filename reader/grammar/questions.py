"""Questions. The asked phrase goes back to where its answer would stand."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Clause, Part, Phrase, Word
from wordstep.reader.grammar.clauses import FINITE, disagreement
from wordstep.reader.grammar.features import has_trait, is_asked, is_person
from wordstep.reader.grammar.parts import per_period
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


@RULES.rule("WhPart -> , PP ,", good=[", in cents,"])
def asked_aside(_open: Word, part: Part, _close: Word) -> Part:
    return part


@RULES.rule("Wh -> Wh RELATIVE Predicate|Plain", mark=1, good=["how many of the pupils who swim"])
def asked_relative(phrase: Phrase, word: Word, clause: Clause) -> Phrase | None:
    if phrase.relative or clause.form not in FINITE:
        return None
    return replace(
        phrase, span=(phrase.span[0], clause.span[1]), relative=replace(clause, link="relative", joiners=(word,))
    )


@RULES.rule("Question -> Wh Predicate", good=["how many birds flew away", "what is the total cost"])
def subject_question(phrase: Phrase, clause: Clause) -> Marked | None:
    if clause.form not in FINITE or clause.verb is None:
        return None
    if (
        clause.verb.lemma == "do"
        and clause.negation is None
        and all(part.word and part.word.norm == "each" for part in clause.parts)
    ):
        return None
    if (
        clause.auxiliaries
        and (
            clause.auxiliaries[0].lemma == "do"
            or phrase.scale
            or (
                clause.verb.lemma in ("have", "get", "receive", "pay")
                and not any(part.kind == "object" for part in clause.parts)
            )
        )
        and any(part.word and part.word.norm == "each" for part in clause.fronted)
    ):
        return None  # In "what does each pay?" the subject is "each".
    mark = 7 if clause.verb.lemma == "do" and clause.parts else 0
    mark += 2 * (phrase.head is None and phrase.of is None and clause.form in ("base", "s") and not clause.auxiliaries)
    if clause.verb.lemma != "be":
        mark += disagreement(phrase, clause) // 2
    return Marked(replace(clause, span=(phrase.span[0], clause.span[1]), subject=phrase, question=True), mark)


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


@RULES.rule("Inverted -> BE Subject able|supposed", good=["was she able"])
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


@RULES.rule("Question -> Wh", mark=5, good=["how many shells in all"], bad=["how many"])
def verbless_question(phrase: Phrase) -> Clause | None:
    if phrase.head is None or not phrase.parts or phrase.relative or phrase.amount is None:
        return None
    verb = Word((phrase.span[1], phrase.span[1]), "", "are", "be", "present")
    return Clause(phrase.span, subject=phrase, verb=verb, form="present", question=True)


@RULES.rule(
    "Question -> Wh Inverted", good=["how many figs did she give Ravi"], bad=["how many figs did she eat 3 plums"]
)
@RULES.rule("Embedded -> Wh Plain", good=["how many figs she ate"])
def object_question(phrase: Phrase, clause: Clause) -> Marked | None:
    objects = [part.phrase for part in clause.parts if part.kind == "object" and part.phrase]
    if (
        phrase.head is None
        and phrase.scale is None
        and not clause.parts
        and clause.verb is not None
        and clause.verb.lemma == "do"
        and not clause.auxiliaries
    ):
        return None
    mark = 3 if clause.passive and phrase.head is not None and phrase.head.norm == "what" else 0
    if (
        objects
        and clause.verb is not None
        and not (
            has_trait(phrase, "time")
            or phrase.scale
            or any(part.word and part.word.norm == "longer" for part in phrase.parts)
        )
    ):
        if phrase.head is not None and phrase.head.lemma == "time":
            mark = 0
        elif any(part.word is not None and part.word.sense == "stranded" for part in clause.parts):
            mark = 1
        elif len(objects) > 1 or "two_objects" not in clause.verb.traits:
            return None
        elif not is_person(objects[0]):
            mark = 3
    parts = (*clause.parts, Part("asked", phrase=phrase))
    return Marked(replace(clause, span=(phrase.span[0], clause.span[1]), parts=parts, question=True), mark)


@RULES.rule("Question -> PREPOSITION Wh Inverted", good=["in how many days will she finish"])
def preposition_question(word: Word, phrase: Phrase, clause: Clause) -> Clause:
    parts = (*clause.parts, Part("preposition", word, phrase))
    return replace(clause, span=(word.span[0], clause.span[1]), parts=parts, question=True)


@RULES.rule("Question -> Wh Plain", mark=4, good=["how many figs she has"])
def uninverted_question(phrase: Phrase, clause: Clause) -> Marked | None:
    return object_question(phrase, clause)


RULES.rule("Embedded -> Wh Predicate", good=["how many are left"])(subject_question)


@RULES.rule("Embedded -> Wh to Predicate", good=["how many to buy"])
def infinitive_question(phrase: Phrase, _to: Word, clause: Clause) -> Marked | None:
    return object_question(phrase, clause) if clause.form == "base" else None


@RULES.rule("Command -> Front? Predicate", mark=3, good=["Find the total cost"], bad=["Found the total cost"])
def command(front: tuple[Part, ...] | None, clause: Clause) -> Clause | None:
    return replace(clause, fronted=(front or ()) + clause.fronted, link="command") if clause.form == "base" else None


@RULES.rule("Command -> can|could|would|will you Predicate", good=["Can you find the total cost"])
def polite_command(_modal: Word, _you: Word, clause: Clause) -> Clause | None:
    return command(None, clause)
