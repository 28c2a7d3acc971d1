"""Clauses that lean on the one before: infinitives, participles, relatives and embedded questions."""

from __future__ import annotations

from fractions import Fraction

from msgspec.structs import replace

from wordstep.frames.syntax import Amount, Clause, Number, Part, Phrase, Sentence, Word
from wordstep.lexicon.closed import NOUN_FRAMES
from wordstep.reader.grammar.features import (
    FINITE,
    has_trait,
    head_is,
    is_asked,
    is_bare,
    is_quantified,
    lacks_noun,
    lemma_is,
    names_a_destination,
    numeral_of,
    objects_of,
    verb_has,
    verb_is,
    word_is,
)
from wordstep.reader.grammar.nominals import spelled_as
from wordstep.reader.grammar.sentences import Joint, awaits_main, is_bare_auxiliary, last_phrase, linked
from wordstep.reader.grammar.subjects import as_participle, is_other_tense_of_cost, opens_with_whose, what_remains
from wordstep.reader.rules import Family, Marked

RULES = Family()

_OPENS_A_PARTICIPLE = ("on", "in", "by", "already", "initially", "originally", "currently", "still")


@RULES.rule("Chain -> Chain ,|and? To Predicate", good=["She wants to buy 3 figs"], bad=["She wants to bought 3"])
def infinitive(chain: Sentence, comma: Word | None, to: Word, clause: Clause) -> Marked | None:
    if clause.form != "base":
        return None
    mark = bool(comma) + 3 * (names_a_destination(clause) and _leads_somewhere(chain)) - bool(objects_of(clause.parts))
    return Marked((*chain, linked(clause, "to", to)), mark + 4 * _ends_in_the_next_amount(chain))


def _leads_somewhere(chain: Sentence) -> bool:
    """ "drives to work" and "on the way to work" do, but "has to work" and "has 3 hours to work" do not."""
    host = last_phrase(chain)
    return verb_has(chain[-1], "goers") or (host is not None and not has_trait(host, "time"))


def _ends_in_the_next_amount(chain: Sentence) -> bool:
    """In "6 to make a ring and 9 to make a chain", "a ring and 9" is no list."""
    phrase = last_phrase(chain)
    if chain[-1].link != "to" or phrase is None or not phrase.conjuncts:
        return False
    return numeral_of(phrase.conjuncts[-1]) is not None and numeral_of(phrase.conjuncts[0]) is None


@RULES.rule("Chain -> Chain NEGATION To Predicate?", good=["She decided not to buy it"])
def negated_infinitive(chain: Sentence, negation: Word, to: Word, clause: Clause | None) -> Marked | None:
    left_out = Clause((negation.span[0], to.span[1]), verb=replace(to, lemma="do", sense="base"), form="base")
    return infinitive(chain, None, to, replace(clause or left_out, negation=negation))


@RULES.rule("Chain -> Chain Predicate", mark=2, good=["She saw 3 ducks swim", "She counted the figs sold"])
def bare_verb(chain: Sentence, clause: Clause) -> Marked | None:
    last, host = chain[-1], last_phrase(chain)
    if clause.form == "base" and verb_has(last, "bare_infinitive"):
        return Marked((*chain, linked(clause, "to")), verb_has(last, "clause_takers"))
    if host is None or clause.auxiliaries:
        return None
    if clause.form == "base" and verb_is(last, "have") and has_trait(host, "person") and clause.parts:
        return Marked((*chain, linked(clause, "to")), 2)  # "had 14 pupils sign up"
    if clause.form == last.form == "past" and _both_count(host, clause) and not last.question:
        return Marked((*chain, linked(clause, "and")), 1)  # "won 18 games lost 11 games", with no comma
    if clause.form != "participle" or has_trait(host, "pronoun") or is_bare_auxiliary(last) or verb_is(clause, "come"):
        return None
    if objects_of(clause.parts) and not verb_has(clause, "two_objects"):
        return None
    return Marked((*chain, linked(replace(clause, passive=True), "relative")), int(has_trait(host, "name")))


def _both_count(host: Phrase, clause: Clause) -> bool:
    return bool(numeral_of(host) and any(map(numeral_of, objects_of(clause.parts[:1]))))


@RULES.rule("Chain -> Chain , Predicate", good=["She has some figs, written as x"], bad=["She has 5, eaten 3 figs"])
def participle_after_comma(chain: Sentence, _comma: Word, clause: Clause) -> Marked | None:
    reduced = as_participle(clause)
    if reduced is None or not reduced.passive or not reduced.parts:
        return None
    # "She went out, walked to the shop and ..." goes on with its subject.
    goes_on = chain[-1].form == "past" and not chain[-1].question and not word_is(reduced.parts[0], "by", "as")
    return Marked((*chain, linked(reduced, "relative")), 2 * goes_on)


@RULES.rule("Chain -> Chain ,? SUBORDINATOR|PREPOSITION|of? Gerund", good=["She won 5 by playing darts"])
def participle(chain: Sentence, comma: Word | None, word: Word | None, clause: Clause) -> Marked | None:
    if word is None:
        mark = 1 if comma else _unannounced_participle(chain, clause)
    elif word.norm in ("off", "up", "down", "over", "around", "per"):
        mark = None
    else:
        mark = 3 if word.norm == "of" and _is_contents(last_phrase(chain), clause) else -bool(clause.parts)
    return None if mark is None else Marked((*chain, linked(clause, "ing", word)), mark)


@RULES.rule("Chain -> Chain ,? COORDINATOR SUBORDINATOR|by Gerund", good=["She had 9, but after eating 3"])
def coordinated_participle(chain: Sentence, _comma: Word | None, first: Word, word: Word, clause: Clause) -> Marked:
    return Marked((*chain, linked(clause, "ing", first, word)), -bool(clause.parts))


def _is_contents(host: Phrase | None, clause: Clause) -> bool:
    """ "pieces of clothing" and "2 cups of sparkling water" are noun phrases."""
    objects = objects_of(clause.parts)
    holds = host is not None and has_trait(host, "unit", "container", "classifier") and not has_trait(host, "time")
    if lemma_is(host, *NOUN_FRAMES["of_doing"]) and clause.parts:
        return False
    return not objects or ((holds or lemma_is(host, "number", "amount")) and is_bare(objects[0]))


def _unannounced_participle(chain: Sentence, clause: Clause) -> int | None:
    last, host = chain[-1], last_phrase(chain)
    if is_bare_auxiliary(last) or (host is not None and head_is(host.of or host, "her")):
        return None
    if last.parts and word_is(last.parts[-1], "to start", "to begin"):
        return None  # It is an infinitive.
    if last.parts and last.parts[-1].phrase is None and word_is(last.parts[-1], *_OPENS_A_PARTICIPLE):
        return 3
    if not last.parts:
        return 1 if verb_has(last, "gerund_takers") or last.question else 2  # "collects trading cards"
    counts_its_object = host is not None and host.head is None and host.of is None and objects_of(clause.parts[:1])
    return 3 if counts_its_object else 1  # "4 seating sections"


@RULES.rule("Participle -> Predicate", mark=1)
def filled_with(clause: Clause) -> Clause | None:
    """ "each filled with 5 figs" is "each holding 5 figs"."""
    first = clause.parts[0] if clause.parts else None
    if (
        clause.form != "participle"
        or clause.verb is None
        or first is None
        or first.word is None
        or first.word.norm != "with"
    ):
        return None
    return replace(
        clause,
        verb=replace(clause.verb, lemma="hold"),
        form="ing",
        parts=(Part("object", phrase=first.phrase), *clause.parts[1:]),
    )


@RULES.rule("Chain -> Chain ,? each|with NP? Gerund|Participle", mark=1, good=["She has 3 bags, each holding 5"])
def absolute(chain: Sentence, comma: Word | None, word: Word, subject: Phrase | None, clause: Clause) -> Marked | None:
    if word.norm == "each":
        if subject is not None and (subject.determiner or (subject.amount and subject.head)):
            return None
        subject = (
            Phrase(word.span, determiner=word) if subject is None else replace(subject, determiner=word, amount=None)
        )
    elif subject is None or (lacks_noun(subject) and any(map(is_bare, objects_of(clause.parts[:1])))):
        return None  # "with 24 building blocks"
    clause = replace(clause, span=(word.span[0], clause.span[1]))
    joiner = word if word.norm == "with" else None
    completes_the_verb = (
        joiner and not comma and not any(part.phrase for part in chain[-1].parts)
    )  # "are mixed with nuts costing $2"
    return Marked((*chain, linked(replace(clause, subject=subject), "and", joiner)), 2 if completes_the_verb else -2)


@RULES.rule("OneOfTwo -> one|another|both")
@RULES.rule("OneOfTwo -> the other|first|second")
def one_of_two(*words: Word) -> Phrase:
    span = words[0].span[0], words[-1].span[1]
    if len(words) > 1:
        return Phrase(span, modifiers=spelled_as(words[1]), determiner=words[0])
    if words[0].norm == "both":
        return Phrase(span, amount=Amount(quantifier=words[0]))
    extra = replace(words[0], sense="extra") if words[0].norm == "another" else None
    return Phrase(span, amount=Amount(Number(Fraction(1), span), extra))


@RULES.rule(
    "Chain -> Chain Joint OneOfTwo Gerund",
    mark=-1,
    good=["Two cars leave, one going east"],
    bad=["She has 5 if one going east"],
)
def absolute_of_one(chain: Sentence, joint: Joint, subject: Phrase, clause: Clause) -> Sentence | None:
    if joint[0] not in ("main", "and") or not clause.parts or (joint[1] and chain[-1].form != "ing"):
        return None
    return *chain, linked(replace(clause, span=(subject.span[0], clause.span[1]), subject=subject), "and", *joint[1])


@RULES.rule("Chain -> Chain ,? worth Counted|Money each|apiece", mark=-4, good=["She has 9 stamps worth 5 cents each"])
def worth_each(chain: Sentence, _comma: Word | None, worth: Word, value: Phrase, each: Word) -> Sentence | None:
    """ "20 questions worth 5 points each" is "20 questions that are worth 5 points each"."""
    parts = (Part("particle", worth), Part("object", phrase=value), Part("adverb", replace(each, sense="each")))
    verb = Word((worth.span[0], worth.span[0]), "", "are", "be", "present")
    clause = Clause((worth.span[0], each.span[1]), "relative", verb=verb, form="present", parts=parts)
    return (*chain, clause) if numeral_of(value) and last_phrase(chain) is not None else None


@RULES.rule("Chain -> Chain ,? and? Counted|each of which|whom Predicate", good=["She has 9 figs, 3 of which are ripe"])
def partitive_relative(
    chain: Sentence, _comma: Word | None, _and: Word | None, part: Phrase | Word, _of: Word, which: Word, clause: Clause
) -> Sentence | None:
    phrase = part if isinstance(part, Phrase) else Phrase(part.span, determiner=part)
    them = Phrase(which.span, replace(which, sense="plural", traits=frozenset({"pronoun"})))
    subject = replace(phrase, span=(part.span[0], which.span[1]), of=them)
    other_tense = verb_is(clause, "cost") and clause.form == ("past" if phrase.amount else "base")
    return (
        (*chain, linked(replace(clause, subject=subject), "and")) if clause.form in FINITE and not other_tense else None
    )


@RULES.rule("Chain -> Chain ,? PREPOSITION? RELATIVE Predicate|Finite", good=["She has 5 hens that lay eggs"])
def relative(chain: Sentence, _comma: Word | None, before: Word | None, word: Word, clause: Clause) -> Marked | None:
    host = last_phrase(chain)
    if clause.form not in FINITE or clause.question:
        return None
    if before and (word.norm not in ("which", "whom") or not clause.subject):
        return None
    if host is not None:
        if is_other_tense_of_cost(host.conjuncts[-1] if host.conjuncts else host, clause):
            return None
        clause = what_remains(host, clause)
    in_a_list = host is not None and bool(host.conjuncts) and chain[-1].link == "relative"
    determines = word.norm == "that" and clause.subject is None and _awaits_a_phrase(chain[-1])
    return Marked((*chain, linked(clause, "relative", before, word)), 3 * (in_a_list or determines))


def _awaits_a_phrase(clause: Clause) -> bool:
    """ "subtract | that result", "10 times | that price"."""
    return not clause.parts or lemma_is(clause.parts[-1].phrase, "time")


@RULES.rule(
    "Chain -> Chain Plain|Question", mark=1, good=["She ate the figs she picked", "If she has 5 how many are left"]
)
def no_joint(chain: Sentence, clause: Clause) -> Marked | None:
    """A relative with no "that", the object of "notice", or a main clause with its comma or stop left out."""
    subject = clause.subject
    if subject is None or (is_bare_auxiliary(chain[-1]) and not clause.question):
        return None
    if clause.question:
        return Marked((*chain, clause), 0 if awaits_main(chain) else 2)
    mark = _cuts_a_phrase(chain[-1], subject)
    if opens_with_whose(clause):
        return Marked((*chain, linked(clause, "relative")), mark)
    if _repeats_a_clause(chain, clause):
        return Marked((*chain, clause), -1)  # A list of like clauses, with its commas left out.
    if _opens_with_a_capital(subject):
        return Marked((*chain, clause), mark)
    if awaits_main(chain):
        return Marked((*chain, clause), mark + (not has_trait(subject, "pronoun", "name")))
    return _after_a_main_clause(chain, clause, subject, mark)


def _after_a_main_clause(chain: Sentence, clause: Clause, subject: Phrase, mark: int) -> Marked:
    last, host = chain[-1], last_phrase(chain)
    if host is not None and is_asked(host) and host.amount:
        mark += 1  # It opens an embedded question.
    if last.parts and word_is(last.parts[-1], "sure", "certain"):
        return Marked((*chain, linked(clause, "relative")), -1)
    if verb_has(last, "clause_takers") and not objects_of(last.parts):
        # One is told to find a thing, not that something is so.
        return Marked(
            (*chain, linked(clause, "relative")),
            3 if last.link == "command" and verb_has(last, "question_takers") else -1,
        )
    if objects_of(clause.parts) and not verb_has(clause, "two_objects"):
        return Marked((*chain, clause), mark + 4)
    if host is None:
        return Marked((*chain, clause), mark + (2 if verb_is(last, "be") else 4))
    mark += 0 if has_trait(subject, "pronoun", "name") else 2
    return Marked((*chain, linked(what_remains(host, clause), "relative")), mark)


def _cuts_a_phrase(last: Clause, subject: Phrase) -> int:
    """The mark for a subject that more likely ends what went before: "has 12 | sections", "painting | a wall"."""
    if not last.parts:
        return 4 * (last.link == "ing" and not last.joiners and not has_trait(subject, "pronoun"))
    if last.link == "gap" and not objects_of(last.parts):
        return 3  # "and after an hour | she ..."
    before = last.parts[-1].phrase
    return 3 * (before is not None and is_bare(subject) and lacks_noun(before))


def _repeats_a_clause(chain: Sentence, clause: Clause) -> bool:
    verb = clause.verb
    if verb is None or not numeral_of(clause.subject):
        return False
    return any(earlier.verb and earlier.verb.norm == verb.norm and numeral_of(earlier.subject) for earlier in chain)


def _opens_with_a_capital(subject: Phrase) -> bool:
    word = subject.determiner or subject.head
    return word is not None and word.text[:1].isupper() and "name" not in word.traits and word.norm != "i"


@RULES.rule("Chain -> Chain ,|PREPOSITION? Embedded", good=["Find how many figs she ate"])
def embedded(chain: Sentence, word: Word | None, clause: Clause) -> Marked | None:
    last = chain[-1]
    asks = last.link == "command" or verb_has(last, "question_takers")
    if is_bare_auxiliary(last) or any(part.phrase and is_quantified(part.phrase) for part in last.parts):
        return None
    if not (asks or verb_has(last, "clause_takers") or last.link in ("to", "main")):
        return None
    after_comma = word is not None and word.norm == ","
    return Marked((*chain, linked(clause, "embedded")), int(not asks or after_comma))


@RULES.rule(
    "Chain -> Chain how|whether to Predicate", good=["She learned how to knit"], bad=["She learned how to knits"]
)
@RULES.rule("Chain -> Chain how|why Plain", mark=2, good=["She asked why he left"])
def embedded_manner(chain: Sentence, word: Word, *rest: Word | Clause) -> Sentence | None:
    clause = rest[-1]
    assert isinstance(clause, Clause)
    return (*chain, linked(clause, "embedded", word)) if clause.subject or clause.form == "base" else None
