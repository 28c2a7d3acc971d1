"""Subjects. Whatever describes one stays inside its phrase, as `parts` and a `relative`."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Clause, Part, Phrase, Word
from wordstep.reader.grammar.features import (
    FINITE,
    degree_of,
    has_trait,
    head_is,
    is_asked,
    is_bare,
    is_definite,
    is_quantified,
    is_time,
    lacks_noun,
    names_a_destination,
    number_of,
    numeral_of,
    objects_of,
    verb_has,
    verb_is,
    word_is,
)
from wordstep.reader.grammar.parts import Parts
from wordstep.reader.rules import Family, Marked

RULES = Family()


_OBJECT_PRONOUNS = ("him", "her", "them", "me", "us")
_OPEN_PRONOUNS = ("everyone", "someone", "something")


@RULES.rule("Subject -> NP|List", good=["Noor and Ravi"], bad=["them"])
def subject(phrase: Phrase) -> Phrase | Marked | None:
    head = phrase.head
    if head is not None and (head.norm in _OBJECT_PRONOUNS or head.sense == "self"):
        return None
    return Marked(phrase, 2) if is_time(phrase) else phrase


def _takes_more(phrase: Phrase) -> bool:
    closed = has_trait(phrase, "pronoun") and phrase.head is not None and phrase.head.sense not in _OPEN_PRONOUNS
    return not phrase.relative and not closed


@RULES.rule("Subject -> Subject PP", good=["the shells in the box", "everyone in the class"], bad=["she in the box"])
def with_part(phrase: Phrase, part: Part) -> Phrase | None:
    someone_follows = part.phrase is not None and has_trait(part.phrase, "pronoun", "male", "female")
    if phrase.parts and phrase.parts[-1].kind == "than":
        return None  # The standard takes it.
    opens_a_clause = word_is(part, "after", "before") and someone_follows and is_quantified(phrase)
    if not _takes_more(phrase) or opens_a_clause:
        return None
    return replace(phrase, span=(phrase.span[0], part.span[1]), parts=(*phrase.parts, part))


@RULES.rule("Subject -> Subject left|remaining", mark=1, good=["the shells left"])
def remaining_subject(phrase: Phrase, word: Word) -> Phrase | None:
    return with_part(phrase, Part("adverb", replace(word, sense="left")))


@RULES.rule(
    "Subject -> Subject ADVERB PP", mark=2, good=["the cats originally on the farm"], bad=["the cats too on it"]
)
def subject_at_a_stage(phrase: Phrase, adverb: Word, place: Part) -> Phrase | None:
    dated = with_part(phrase, Part("adverb", adverb)) if adverb.sense in ("start", "now", "still", "already") else None
    return dated and with_part(dated, place)


@RULES.rule("Subject -> Subject worth Money", mark=-1, good=["a car worth $900"])
def valued_subject(phrase: Phrase, worth: Word, value: Phrase) -> Phrase | None:
    return with_part(phrase, Part("preposition", replace(worth, sense="for"), value))


@RULES.rule("Subject -> Subject DAY|Time", mark=1, good=["the price last year"])
def dated_subject(phrase: Phrase, time: Word | Part) -> Phrase | None:
    if isinstance(time, Word):
        time = Part("time", phrase=Phrase(time.span, replace(time, traits=frozenset({"time", "day"}))))
    return with_part(phrase, time)


@RULES.rule("Time -> this|last|next|each|every NOUN")
def short_time(word: Word, noun: Word) -> Part | None:
    span = word.span[0], noun.span[1]
    phrase = Phrase(span, noun, (word,)) if word.norm in ("last", "next") else Phrase(span, noun, (), word)
    return Part("time", phrase=phrase) if "time" in noun.traits else None


@RULES.rule("Gerund -> Predicate")
def gerund(clause: Clause) -> Clause | None:
    return clause if clause.form == "ing" else None


@RULES.rule("Subject -> there", good=["there"])
@RULES.rule("Subject -> here", mark=3, good=["here"])
def existential(word: Word) -> Phrase:
    return Phrase(word.span, replace(word, sense="there", traits=frozenset({"pronoun", "label"})))


def with_relative(phrase: Phrase, clause: Clause, link: str, word: Word | None = None) -> Phrase | None:
    if not _takes_more(phrase):
        return None
    relative = replace(what_remains(phrase, clause), link=link, joiners=(word,) if word else ())
    return replace(phrase, span=(phrase.span[0], clause.span[1]), relative=relative)


def what_remains(host: Phrase, clause: Clause) -> Clause:
    """In "the money she had left", nobody has gone away."""
    verb = clause.verb
    if verb is None or verb.norm != "left" or clause.subject is None or clause.parts or len(clause.auxiliaries) != 1:
        return clause
    if clause.auxiliaries[0].lemma != "have" or has_trait(host, "place", "time"):
        return clause
    left = Part("adverb", Word(verb.span, verb.text, verb.norm, verb.norm, "left"))
    return replace(clause, verb=clause.auxiliaries[0], auxiliaries=(), parts=(left,))


def as_participle(clause: Clause) -> Clause | None:
    """The clause as a description with no auxiliary, "riding the bus" or "sold on Monday", if it can be one."""
    if clause.form == "ing":
        return clause
    if clause.form != "participle" or clause.auxiliaries or verb_is(clause, "come", "become"):
        return None
    objects = objects_of(clause.parts)
    return replace(clause, passive=True) if len(objects) <= verb_has(clause, "namers") else None


@RULES.rule("Subject -> Subject RELATIVE|where Predicate|Plain", good=["the pupils who swim", "the figs that Noor ate"])
def relative_subject(phrase: Phrase, word: Word, clause: Clause) -> Phrase | None:
    if clause.form not in FINITE or is_other_tense_of_cost(phrase, clause) or _stops_at_be(clause):
        return None
    return with_relative(phrase, clause, "relative", word)


def _stops_at_be(clause: Clause) -> bool:
    """ "the rope that he is | using"."""
    return verb_is(clause, "be") and not (clause.parts or clause.negation or head_is(clause.subject, "there"))


@RULES.rule("Front -> Front? PP RELATIVE|where Predicate|Plain ,", good=["In a jar that holds 50 beads,"])
def front_with_relative(before: Parts | None, part: Part, word: Word, clause: Clause, _comma: Word) -> Parts | None:
    described = part.phrase and relative_subject(part.phrase, word, clause)
    return (*(before or ()), replace(part, phrase=described)) if described else None


@RULES.rule("Front -> Front? PP Plain ,?", good=["For every photo he takes"], bad=["In the park he walks"])
def front_for_each(before: Parts | None, part: Part, clause: Clause, _comma: Word | None) -> Parts | None:
    each = part.phrase and part.phrase.determiner
    if not (word_is(part, "for") and part.phrase and each and each.sense == "each") or objects_of(clause.parts):
        return None
    described = with_relative(part.phrase, clause, "relative")
    return (*(before or ()), replace(part, phrase=described)) if described else None


@RULES.rule(
    "Front -> Front? PP of Gerund ,", mark=1, good=["After an hour of picking figs,"], bad=["In a box of eating a fig,"]
)
def front_of_doing(before: Parts | None, part: Part, of: Word, clause: Clause, _comma: Word) -> Parts | None:
    if part.phrase is None or not has_trait(part.phrase, "time") or not clause.parts:
        return None
    described = with_relative(part.phrase, clause, "ing", of)
    return (*(before or ()), replace(part, phrase=described)) if described else None


def is_other_tense_of_cost(host: Phrase | None, clause: Clause) -> bool:
    """A price is a state, so "pens cost $2" is read once, in the present; "a pen cost $2" can only be past."""
    if clause.auxiliaries or not verb_is(clause, "cost") or host is None:
        return False
    return clause.form == ("base" if number_of(clause.subject or host) == "singular" else "past")


@RULES.rule("Subject -> Subject Plain", mark=2, good=["the figs she ate"], bad=["she she ate"])
def contact_relative(phrase: Phrase, clause: Clause) -> Phrase | Marked | None:
    if has_trait(phrase, "name") or clause.subject is None or is_asked(phrase):
        return None
    built = with_relative(phrase, clause, "relative")
    if built is None or has_trait(clause.subject, "pronoun", "name") or opens_with_whose(clause):
        return built
    return Marked(built, 2 + 3 * (is_bare(clause.subject) and lacks_noun(phrase)))


def opens_with_whose(clause: Clause) -> bool:
    determiner = clause.subject.determiner if clause.subject else None
    return determiner is not None and determiner.norm == "whose"


@RULES.rule("Subject -> Subject Predicate", mark=2, good=["the figs sold on Monday", "a cat named Rex"])
def participle_subject(phrase: Phrase, clause: Clause) -> Phrase | Marked | None:
    if clause.form in FINITE:
        return None
    reduced = as_participle(clause)
    if phrase.relative and clause.form == "ing" and verb_has(phrase.relative, "gerund_takers"):
        return _relative_goes_on(phrase, phrase.relative, replace(clause, link="ing"))
    if reduced is None or has_trait(phrase, "name") or (clause.auxiliaries and not clause.passive):
        return None
    built = with_relative(phrase, reduced, "relative")
    return Marked(built, -2) if built and reduced.passive and objects_of(reduced.parts) else built


@RULES.rule(
    "Subject -> Subject of|for Gerund", mark=2, good=["the cost of painting a wall"], bad=["a jar of eating a fig"]
)
def subject_of_doing(phrase: Phrase, word: Word, clause: Clause) -> Phrase | None:
    return with_relative(phrase, clause, "ing", word) if clause.parts and is_definite(phrase) else None


@RULES.rule("Subject -> Subject to Predicate", mark=3, good=["the time to paint a wall"], bad=["Noor to paint a wall"])
def subject_to_do(phrase: Phrase, to: Word, clause: Clause) -> Phrase | None:
    if clause.form != "base" or names_a_destination(clause):
        return None
    if phrase.relative:
        return _relative_goes_on(phrase, phrase.relative, replace(clause, link="to", joiners=(to,)))
    return with_relative(phrase, clause, "to", to) if phrase.determiner or phrase.owner else None


def _relative_goes_on(phrase: Phrase, relative: Clause, clause: Clause) -> Phrase | None:
    """In "the time she spends reading", the last clause is an object of the relative, built as a gerund is."""
    if (
        relative.link != "relative"
        or relative.form not in FINITE
        or any(inner.relative for inner in objects_of(relative.parts))
    ):
        return None
    parts = (*relative.parts, Part("object", phrase=Phrase(clause.span, relative=clause)))
    longer = replace(relative, span=(relative.span[0], clause.span[1]), parts=parts)
    return replace(phrase, span=(phrase.span[0], clause.span[1]), relative=longer)


@RULES.rule("Subject -> Counted than Subject", good=["4 less than the number of hens"], bad=["4 hens than the ducks"])
def compared_subject(phrase: Phrase, than: Word, standard: Phrase) -> Phrase | None:
    fits = degree_of(phrase) and numeral_of(phrase) and not phrase.head and not has_trait(standard, "pronoun")
    return with_part(phrase, Part("than", than, standard)) if fits else None


@RULES.rule("Subject -> Gerund", mark=3, good=["painting a wall"])
def gerund_subject(clause: Clause) -> Phrase:
    return Phrase(clause.span, relative=replace(clause, link="ing"))
