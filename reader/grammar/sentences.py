"""A sentence is a row of clauses, each joined to the one before by a link."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Clause, Part, Phrase, Sentence, Word
from wordstep.reader.grammar.features import (
    FINITE,
    head_is,
    is_asked,
    is_bare,
    is_quantified,
    is_simple_present,
    lacks_noun,
    numeral_of,
    objects_of,
    sense_is,
    verb_has,
    verb_is,
    word_is,
)
from wordstep.reader.grammar.parts import Parts, counts_times
from wordstep.reader.grammar.subjects import as_participle
from wordstep.reader.rules import Family, Marked

RULES = Family()

Joint = tuple[str, tuple[Word, ...]]
_NO_JOINT: Joint = ("main", ())


def linked(clause: Clause, link: str, *words: Word | None) -> Clause:
    return replace(clause, link=link, joiners=tuple(word for word in words if word is not None))


def last_phrase(chain: Sentence) -> Phrase | None:
    for part in reversed(chain[-1].parts):
        if part.kind != "asked":
            return part.phrase
    return None


def is_bare_auxiliary(clause: Clause) -> bool:
    return not clause.parts and clause.verb is not None and clause.verb.lemma in ("be", "have", "do")


def awaits_main(chain: Sentence) -> bool:
    """Is all so far a condition, or the like, whose main clause is still to come?"""
    return all(clause.link not in ("main", "command") for clause in chain)


@RULES.rule("Joint -> ,|;|:|—|–")
def pause(_sign: Word) -> Joint:
    return _NO_JOINT


@RULES.rule("Joint -> ,|;? COORDINATOR so? ,?", good=["and", ", but"])
def coordinator(_sign: Word | None, word: Word, _so: Word | None, _comma: Word | None) -> Joint:
    return word.sense, (word,)


@RULES.rule("Opener -> COORDINATOR ,?", good=["But,"])
def opener(word: Word, _comma: Word | None) -> Word:
    return word


@RULES.rule("Joint -> SUBORDINATOR", good=["if"])
def lone_subordinator(word: Word) -> Joint:
    return word.sense, (word,)


@RULES.rule("Joint -> that SUBORDINATOR", good=["that if"])
def reported_subordinator(that: Word, word: Word) -> Joint:
    return word.sense, (that, word)


@RULES.rule("Joint -> COORDINATOR Front? SUBORDINATOR", good=["and then when"])
def coordinated_subordinator(first: Word, front: Parts | None, word: Word) -> Joint | None:
    return subordinator(None, first, front, word)


@RULES.rule("Joint -> ,|; COORDINATOR? Front? SUBORDINATOR", good=[", and then when"])
def subordinator(_sign: Word | None, first: Word | None, front: Parts | None, word: Word) -> Joint | None:
    adverbs = [part.word for part in front or () if part.kind == "adverb" and part.word]
    if len(adverbs) < len(front or ()):
        return None
    return word.sense, (*filter(None, [first]), *adverbs, word)


# Opening a sentence


@RULES.rule("Chain -> Opener? Finite|Command", good=["Noor has 7 shells", "But she lost 2"])
def opening(word: Word | None, clause: Clause) -> Sentence:
    return (replace(clause, joiners=(word,)) if word else clause,)


@RULES.rule("Chain -> Opener? Front? SUBORDINATOR ,? Finite", good=["If she has 5", "On Monday, when she had 5"])
def subordinate_opening(
    first: Word | None, front: Parts | None, word: Word, comma: Word | None, clause: Clause
) -> Sentence | None:
    if (comma and not clause.fronted) or (clause.question and word.sense in ("before", "after")):
        return None
    return (linked(replace(clause, fronted=(front or ()) + clause.fronted), word.sense, first, word),)


@RULES.rule("Chain -> Opener? Front? Inquiry", mark=2, good=["Does she have enough", "In all, who has more"])
def inquiry_opening(word: Word | None, front: Parts | None, clause: Clause) -> Sentence | None:
    if any(part.phrase and is_asked(part.phrase) for part in front or ()):
        return None
    return opening(word, replace(clause, fronted=(front or ()) + clause.fronted))


@RULES.rule(
    "Chain -> Predicate , Finite", mark=4, good=["Tired from the walk, she slept"], bad=["swam 3 laps, she slept"]
)
def passive_opening(clause: Clause, _comma: Word, main: Clause) -> Sentence | None:
    reduced = as_participle(clause)
    return (linked(reduced, "ing"), main) if reduced and reduced.passive else None


@RULES.rule(
    "Chain -> Opener? Front? SUBORDINATOR|PREPOSITION? Gerund", good=["After eating 3 figs", "But, by eating 3"]
)
def participle_opening(first: Word | None, front: Parts | None, word: Word | None, clause: Clause) -> Marked:
    return Marked(
        (linked(replace(clause, fronted=(front or ()) + clause.fronted), "ing", first, word),),
        -1 if word and clause.parts else 0 if word else 1,
    )


@RULES.rule("To -> to")
@RULES.rule("To -> in order to", mark=-2)
@RULES.rule("To -> so as to", mark=-2)
def infinitive_marker(*words: Word) -> Word:
    return words[-1]


@RULES.rule("Chain -> Opener? Front? To Predicate", good=["To bake a cake", "But to bake a cake"])
def infinitive_opening(first: Word | None, front: Parts | None, to: Word, clause: Clause) -> Sentence | None:
    if clause.form != "base":
        return None
    return (linked(replace(clause, fronted=(front or ()) + clause.fronted), "to", first, to),)


# Going on


@RULES.rule("Chain -> Chain Joint Finite", good=["Noor has 5 and Ravi has 3", "If she has 5, how many are left"])
def next_clause(chain: Sentence, joint: Joint, clause: Clause) -> Marked | None:
    if clause.question and joint[0] in ("before", "after"):
        return None
    built = (*chain, linked(clause, joint[0], *joint[1]))
    spliced = joint is _NO_JOINT and all(earlier.link == "main" for earlier in chain) and not clause.question
    bare_present = (
        clause.form == "base"
        and not clause.auxiliaries
        and chain[-1].form == "past"
        and not clause.question
        and all(part.kind != "object" for part in clause.parts)
        and clause.subject is not None
        and is_quantified(clause.subject)
    )
    mark = spliced + 3 * bare_present  # "made 13 cards and 2 doves vanish"
    echo = max(_echo(earlier, clause) for earlier in chain) if joint[0] in ("main", "and") else 0
    return Marked(built, mark - echo)


def _echo(earlier: Clause, clause: Clause) -> int:
    """What comes off the mark of a verb that is known by its being repeated: "6 live here and 5 more live there"."""
    if earlier.verb is None or clause.verb is None or clause.subject is None:
        return 0
    if earlier.verb.norm != clause.verb.norm or clause.fronted or not is_simple_present(clause):
        return 0
    return 2 if lacks_noun(clause.subject) else int(not objects_of(clause.parts))


@RULES.rule("Chain -> Chain - Finite", good=["She has 5 - he has 3"], bad=["She has 5 - 3"])
def after_dash(chain: Sentence, dash: Word, clause: Clause) -> Marked | None:
    return next_clause(chain, _NO_JOINT, clause) if dash.span[1] < clause.span[0] else None


@RULES.rule(
    "Chain -> Chain Joint Front? Inquiry",
    mark=2,
    good=["If she has 5, who has more"],
    bad=["She ate 5 and does she swim"],
)
def next_inquiry(chain: Sentence, joint: Joint, front: Parts | None, clause: Clause) -> Sentence | None:
    after_a_question = joint[0] == "and" and any(earlier.question for earlier in chain)
    if not (after_a_question or (joint is _NO_JOINT and awaits_main(chain))):
        return None
    return *chain, linked(replace(clause, fronted=(front or ()) + clause.fronted), joint[0], *joint[1])


@RULES.rule("Chain -> Chain Joint Command", mark=1, good=["If she has 5, find the total"])
def next_command(chain: Sentence, joint: Joint, clause: Clause) -> Sentence | None:
    if joint[0] not in ("main", "and") or (joint[0] == "and" and chain[0].link != "command"):
        return None
    return (*chain, replace(clause, joiners=joint[1])) if chain[0].link != "main" or len(chain) > 1 else None


@RULES.rule(
    "Chain -> Chain ,? if|when Predicate",
    mark=2,
    good=["How many does each get if shared equally"],
    bad=["She has 5 if shares"],
)
def elliptical_condition(chain: Sentence, _comma: Word | None, word: Word, clause: Clause) -> Sentence | None:
    """ "if shared equally" is "if they are shared equally"."""
    if clause.form != "participle" or any(part.kind == "object" for part in clause.parts):
        return None
    they = Phrase(word.span, replace(word, norm="they", lemma="they", sense="plural", traits=frozenset({"pronoun"})))
    return (*chain, linked(replace(clause, subject=they, passive=True, form="present"), "if", word))


@RULES.rule("Chain -> if|when Predicate", mark=2, good=["If shared equally"], bad=["If shared 3 figs 4"])
def elliptical_opening(word: Word, clause: Clause) -> Sentence | None:
    return elliptical_condition((), None, word, clause)


@RULES.rule("Chain -> Chain Joint Front? Predicate", good=["She ate 3 and sold 2", "She ate 3, then sold 2"])
def shared_subject(chain: Sentence, joint: Joint, front: Parts | None, clause: Clause) -> Marked | None:
    link = "and" if joint is _NO_JOINT else joint[0]
    if link not in ("and", "or") or (front and len(front) == 1 and front[0].kind in ("adverb", "manner")):
        return None  # A lone adverb belongs to the verb group.
    if clause.verb is not None and (clause.verb.norm == "'s" or (clause.verb.norm == "combined" and not clause.parts)):
        return None  # "and at Noor's home", "on Monday and Tuesday combined"
    mark = _form_mark(chain, clause)
    if mark is None:
        return None
    if joint is _NO_JOINT:
        mark += 1 + 4 * (clause.form == "base" and verb_has(clause, "question_takers") and chain[0].link == "if")
    if clause.form == "ing" and chain[-1].link == "ing" and link == "and":
        link = "ing"  # "went skating and skiing"
    mark += (not clause.parts) + _own_subject_mark(front, clause)
    return Marked((*chain, linked(replace(clause, fronted=(front or ()) + clause.fronted), link, *joint[1])), mark)


def _own_subject_mark(front: Parts | None, clause: Clause) -> int:
    """The mark for a word that is more likely the verb's own subject: "and each | pays", "and after it | stops"."""
    if clause.fronted and word_is(clause.fronted[0], "each", "both"):
        return 4
    return 2 if front and head_is(front[-1].phrase, "it", "you") and clause.span[0] - front[-1].span[1] < 2 else 0


def _form_mark(chain: Sentence, clause: Clause) -> int | None:
    """Verbs that share a subject mostly share their form."""
    forms = {earlier.form for earlier in chain} | {earlier.verb.sense for earlier in chain if earlier.verb}
    if clause.form in forms:
        return int(clause.form not in FINITE)
    if clause.form not in FINITE:
        return None
    return 3 + (not clause.parts) if clause.form == "base" else int(clause.form == "past" and "base" in forms)


@RULES.rule("Chain -> Chain then Predicate|Parts", mark=2, good=["She ate 3 then sold 2"])
def then_without_and(chain: Sentence, then: Word, rest: Clause | Parts) -> Marked | None:
    adverb = Part("adverb", then)
    if isinstance(rest, Clause):
        return shared_subject(chain, ("and", ()), None, replace(rest, fronted=(adverb, *rest.fronted)))
    return gap(chain, ("and", ()), None, (adverb, *rest))


@RULES.rule(
    "Chain -> Chain Joint NEGATION? Parts", mark=1, good=["She gave 7 to Tim and 4 to Ravi"], bad=["She ate 3 and the"]
)
def gap(chain: Sentence, joint: Joint, negation: Word | None, parts: Parts) -> Marked | None:
    last = chain[-1]
    trails = last.link in ("to", "relative") or (last.link == "ing" and not last.joiners)
    model = chain[-2] if trails and not last.parts and len(chain) > 1 else last
    if joint[0] not in ("main", "and", "or") or not model.parts:
        return None
    if parts[0].kind == "particle" and word_is(parts[0], "in", "on", "by") and objects_of(parts[1:2]):
        return None  # It is a preposition.
    mark = _parallel_mark(model, parts, joined=bool(joint[1]))
    if mark is None:
        return None
    span = parts[0].span[0], parts[-1].span[1]
    link = "or" if joint[0] == "or" else "gap"
    return Marked((*chain, Clause(span, link, joint[1], negation=negation, parts=parts)), mark)


def _parallel_mark(model: Clause, parts: Parts, joined: bool) -> int | None:
    """Parts stand for a clause when they hold an amount, or after "and" begin with a preposition."""
    objects = objects_of(parts)
    if any(map(is_asked, objects)) or any(map(is_bare, objects[1:])):
        return None
    if any(map(is_quantified, objects)) or (counts_times(parts[0]) and any(map(counts_times, model.parts))):
        return int(len(objects) > len(objects_of(model.parts)) and len(objects) > 1)
    amounts = [part for part in parts if part.phrase and is_quantified(part.phrase)]
    if joined:
        return 1 if parts[0].kind == "preposition" or (objects and amounts) else None
    # "a hat for $4, socks for $2"
    echoed = {part.word.norm for part in model.parts if part.word and numeral_of(part.phrase)}
    return 1 if objects and any(word_is(part, *echoed) for part in amounts) else None


@RULES.rule("Chain -> Chain Counted|Money Adjunct", mark=5, good=["She ate 3 figs today 4 figs yesterday"])
def gap_without_comma(chain: Sentence, phrase: Phrase, part: Part) -> Marked | None:
    parts = chain[-1].parts
    if len(parts) < 2 or parts[-1].kind != part.kind or phrase.head is None:
        return None
    return gap(chain, _NO_JOINT, None, (Part("object", phrase=phrase), part))


@RULES.rule(
    "Chain -> Chain ,? and Wh",
    mark=1,
    good=["Who saved more, and how much more"],
)
def asked_gap(chain: Sentence, _comma: Word | None, word: Word, asked: Phrase) -> Sentence | None:
    clause = Clause(asked.span, "gap", (word,), parts=(Part("asked", phrase=asked),), question=True)
    return (*chain, clause) if any(earlier.question for earlier in chain) else None


@RULES.rule("Stop -> .|?|!|...|…|:")
def stop(sign: Word) -> bool:
    """Whether it ends a question."""
    return sign.norm == "?"


@RULES.rule('Stop -> Stop .|?|!|"')
def longer_stop(asks: bool, sign: Word) -> bool:
    return asks or stop(sign)


@RULES.rule("Sentence -> Chain ,? Stop?", good=["Noor has 7 shells.", "If she has 7."], bad=["After eating 3 figs."])
def sentence(chain: Sentence, _comma: Word | None, question_mark: bool | None) -> Marked | None:
    if not any(clause.subject or clause.link == "command" for clause in chain) or _dangles(chain[0]):
        return None
    if question_mark:
        if any(clause.question or clause.link == "command" for clause in chain):
            return Marked(chain, 0)
        return Marked(tuple(map(_asked_in_place, chain)), 4)
    if any(map(_is_inquiry, chain)):
        return Marked(chain, 3) if question_mark is None else None
    return Marked(chain, 0)


def _asked_in_place(clause: Clause) -> Clause:
    """ "She has how many?" is "How many does she have?", and "9 is what part?" is "What part is 9?"."""
    if clause.subject is not None and clause.link == "main" and _asks_within(clause.subject):
        return replace(clause, question=True)
    for place, part in enumerate(clause.parts):
        if part.phrase is None or part.kind == "apposition" or not is_asked(part.phrase):
            continue
        others = clause.parts[:place] + clause.parts[place + 1 :]
        if part.kind == "object" and verb_is(clause, "be") and clause.subject and not head_is(clause.subject, "there"):
            parts = (Part("object", phrase=clause.subject), *others)
            return replace(clause, subject=part.phrase, parts=parts, question=True)
        asked = replace(part, kind="asked") if part.kind == "object" else part
        return replace(clause, parts=(*others, asked), question=True)
    return clause


def _asks_within(subject: Phrase) -> bool:
    """ "whose garden", "20% of what number"."""
    whose = subject.determiner is not None and subject.determiner.norm == "whose"
    return whose or (subject.of is not None and is_asked(subject.of))


def _is_inquiry(clause: Clause) -> bool:
    phrases = (clause.subject, *(part.phrase for part in clause.parts))
    return clause.question and not any(phrase and is_asked(phrase) for phrase in phrases)


def _dangles(clause: Clause) -> bool:
    """A preposition with no phrase needs a question, a relative or a passive to supply one."""
    return not (clause.question or clause.passive) and any(sense_is(part, "stranded") for part in clause.parts)
