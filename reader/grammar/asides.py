"""What commas, dashes and brackets set off: "Noor, a baker,", "(in cents)", "(which has 30 days)"."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Clause, Part, Phrase, Sentence, Word
from wordstep.reader.grammar.clauses import plain_clause
from wordstep.reader.grammar.dependents import relative
from wordstep.reader.grammar.features import has_trait, is_definite, is_figure, sense_is, word_is
from wordstep.reader.grammar.of_phrases import with_last_of
from wordstep.reader.grammar.parts import Parts, is_subject_form
from wordstep.reader.grammar.sentences import linked
from wordstep.reader.grammar.subjects import as_participle, relative_subject, with_part, with_relative
from wordstep.reader.rules import Family, Marked

RULES = Family()


@RULES.rule("Part -> , Adjunct", mark=2, good=[", in dollars"])
def set_off(_comma: Word, part: Part) -> Part:
    return part


@RULES.rule("Part -> :|-|—|–|,|; NP|List", mark=3, good=[": 3 figs and 4 plums"])
def enumeration(sign: Word, phrase: Phrase) -> Marked | None:
    if is_subject_form(phrase) or (sign.norm == ";" and not phrase.conjuncts):
        return None
    if sign.norm == "-" and (sign.span[1] == phrase.span[0] or is_figure(phrase)):
        return None  # It is a hyphen or a minus.
    return Marked(
        Part("apposition", phrase=phrase),
        1 if sign.norm in ",;" else -2 - all(map(is_figure, phrase.conjuncts or [phrase])),
    )


@RULES.rule("Parts -> Parts , up|down PP", mark=1, good=["48 bikes, down from 60"], bad=["48 bikes, down of 60"])
def earlier_level(parts: Parts, _comma: Word, way: Word, level: Part) -> Parts | None:
    return (*parts, Part("particle", way), level) if word_is(level, "from") else None


@RULES.rule("Part -> , Naming", good=[", let's call it x"])
def named_aside(_comma: Word, letter: Phrase) -> Part:
    return Part("apposition", phrase=letter)


@RULES.rule("Inset -> , PP PP? ,", good=[", in cents,", ", in miles per hour,"])
@RULES.rule("Inset -> ( PP PP? )")
def inset(_open: Word, part: Part, rate: Part | None, _close: Word) -> Parts | None:
    return (part,) if rate is None else (part, rate) if sense_is(rate, "per") else None


@RULES.rule("Parts -> Parts ( PP PP )", mark=1, good=["the speed (in miles per hour)"])
def bracketed_rate(parts: Parts, opening: Word, unit: Part, rate: Part, closing: Word) -> Parts | None:
    aside = inset(opening, unit, rate, closing)
    return aside and parts + aside


@RULES.rule("Gloss -> NP|List|Naming")
def gloss(phrase: Phrase) -> Phrase | None:
    return None if is_subject_form(phrase) else phrase


@RULES.rule("Gloss -> Gloss Adjunct|Predicative|each", good=["8 legs each", "90 pages in all", "5 m long"])
def longer_gloss(phrase: Phrase, more: Part | Word) -> Phrase | None:
    if isinstance(more, Word):
        more = Part("adverb" if more.norm == "each" else "adjective", more)
    if (more.kind == "adjective" and not has_trait(phrase, "unit")) or (is_figure(phrase) and word_is(more, "/")):
        return None
    return replace(phrase, span=(phrase.span[0], more.span[1]), parts=(*phrase.parts, more))


@RULES.rule("Bracket -> ( Adjunct )", good=["(in cents)"])
@RULES.rule("Bracket -> ( Predicative )", mark=1)
def bracketed(_open: Word, part: Part | Word, _close: Word) -> Part:
    return Part("adjective", part) if isinstance(part, Word) else part


@RULES.rule("Bracket -> ( or|i.e? ,? Gloss )", good=["(8 legs each)", "(or 1/4 of a dollar)"], bad=["(she)"])
def bracketed_gloss(_open: Word, _or: Word | None, _comma: Word | None, phrase: Phrase, _close: Word) -> Part:
    return Part("apposition", phrase=phrase)


RULES.alias("Part -> Bracket", mark=1)


@RULES.rule("NP -> Core Bracket", mark=2, good=["spiders (8 legs each)"])
def glossed(phrase: Phrase, part: Part) -> Phrase | None:
    """For a member of a list; elsewhere the aside is a part of its clause or subject."""
    return with_part(phrase, part)


@RULES.rule("Subject -> Subject Bracket", mark=1, good=["a hexagon (a 6-sided shape)"])
def glossed_subject(phrase: Phrase, part: Part) -> Phrase | None:
    return None if phrase.conjuncts and phrase.conjuncts[0].parts else with_part(phrase, part)


RULES.rule("Subject -> Subject Emphasis", good=["the bar itself"])(with_part)


@RULES.rule("Subject -> Subject Inset of NP|List", good=["the cost, in dollars, of a hat"])
def inset_subject(phrase: Phrase, parts: Parts, _of: Word, inner: Phrase) -> Phrase | None:
    return with_last_of(replace(phrase, parts=parts), inner) if is_definite(phrase) and not phrase.parts else None


@RULES.rule("Subject -> Subject , Gloss ,", mark=1, good=["Noor, a baker,", "her dog, Rex,"])
@RULES.rule("Subject -> Subject , NP", mark=6, good=["Noor, a baker"])
def apposition(phrase: Phrase, _open: Word, other: Phrase, close: Word | None = None) -> Phrase | None:
    if close is None and not (_names(phrase, other) or _names(other, phrase)):
        return None
    return with_part(phrase, Part("apposition", phrase=other))


def _names(name: Phrase, role: Phrase) -> bool:
    return has_trait(name, "name") and has_trait(role, "person", "animal") and role.amount is None


@RULES.rule("Subject -> Subject , RELATIVE Predicate|Plain ,", good=["Noor, who has 5 shells,"])
@RULES.rule("Subject -> Subject ( RELATIVE Predicate|Plain )", good=["Noor (who has 5 shells)"])
def aside_relative(phrase: Phrase, _open: Word, word: Word, clause: Clause, _close: Word) -> Phrase | None:
    return relative_subject(phrase, word, clause)


@RULES.rule("Subject -> Subject , Predicate ,", mark=2, good=["Noor, riding her bike,", "the sum, written as x,"])
def aside_participle(phrase: Phrase, _open: Word, clause: Clause, _close: Word) -> Phrase | None:
    reduced = as_participle(clause)
    return with_relative(phrase, reduced, "relative") if reduced else None


@RULES.rule("Plain -> Subject , Adjunct , Predicate", mark=1, good=["Noor, on average, reads 5 books"])
def interrupted(subject: Phrase, _open: Word, part: Part, _close: Word, clause: Clause) -> Marked | None:
    return plain_clause(subject, replace(clause, fronted=(part, *clause.fronted)))


@RULES.rule("Chain -> Chain ( Chain .? )", mark=2, good=["She has 9 figs (3 are ripe)"], bad=["She has 9 (eat 3)"])
def bracketed_clauses(
    chain: Sentence, _open: Word, aside: Sentence, _stop: Word | None, _close: Word
) -> Sentence | None:
    return None if aside[0].link == "command" else (*chain, *aside)


@RULES.rule("Chain -> Chain ( RELATIVE Predicate|Plain )", good=["She got $5 (which is the smaller share)"])
def bracketed_relative(chain: Sentence, _open: Word, word: Word, clause: Clause, _close: Word) -> Marked | None:
    return relative(chain, None, None, word, clause)


@RULES.rule("Chain -> Chain ( Predicate )", mark=2, good=["She has some figs (written as x)"])
def bracketed_participle(chain: Sentence, _open: Word, clause: Clause, _close: Word) -> Sentence | None:
    reduced = as_participle(clause)
    return (*chain, linked(reduced, "relative" if reduced.passive else "ing")) if reduced else None


@RULES.rule("Sentence -> ( Sentence ) Stop?", good=["(There are 4 cups in a quart.)"])
def bracketed_sentence(_open: Word, chain: Sentence, _close: Word, _stop: bool | None) -> Sentence:
    return chain
