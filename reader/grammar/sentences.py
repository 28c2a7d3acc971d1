"""A sentence is a row of clauses, each joined to the one before by a link."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Clause, Part, Phrase, Sentence, Word
from wordstep.reader.grammar.clauses import FINITE
from wordstep.reader.grammar.features import has_trait, is_asked, is_quantified, numeral_of
from wordstep.reader.grammar.parts import Parts
from wordstep.reader.rules import Family, Marked

RULES = Family()

Joint = tuple[str, tuple[Word, ...]]
_NO_JOINT: Joint = ("main", ())


def _linked(clause: Clause, link: str, *words: Word | None) -> Clause:
    return replace(clause, link=link, joiners=tuple(word for word in words if word is not None))


def _last_phrase(chain: Sentence) -> Phrase | None:
    for part in reversed(chain[-1].parts):
        if part.kind != "asked":
            return part.phrase
    return None


def _is_bare_auxiliary(clause: Clause) -> bool:
    return not clause.parts and clause.verb is not None and clause.verb.lemma in ("be", "have", "do")


def _verb_has(clause: Clause, trait: str) -> bool:
    return clause.verb is not None and trait in clause.verb.traits


@RULES.rule("Joint -> ,|;|:|-|—|–")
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


@RULES.rule("Chain -> Opener? Front? SUBORDINATOR Finite", good=["If she has 5", "On Monday, when she had 5"])
def subordinate_opening(first: Word | None, front: Parts | None, word: Word, clause: Clause) -> Sentence:
    return (_linked(replace(clause, fronted=(front or ()) + clause.fronted), word.sense, first, word),)


@RULES.rule("Chain -> Front? SUBORDINATOR|PREPOSITION? Gerund", good=["After eating 3 figs"])
def participle_opening(front: Parts | None, word: Word | None, clause: Clause) -> Marked:
    return Marked(
        (_linked(replace(clause, fronted=(front or ()) + clause.fronted), "ing", word),),
        -1 if word and clause.parts else 0 if word else 1,
    )


@RULES.rule("To -> to")
@RULES.rule("To -> in order to", mark=-2)
@RULES.rule("To -> so as to", mark=-2)
def infinitive_marker(*words: Word) -> Word:
    return words[-1]


@RULES.rule("Chain -> Front? To Predicate", good=["To bake a cake"])
def infinitive_opening(front: Parts | None, to: Word, clause: Clause) -> Sentence | None:
    return (
        (_linked(replace(clause, fronted=(front or ()) + clause.fronted), "to", to),) if clause.form == "base" else None
    )


# Going on


@RULES.rule("Chain -> Chain Joint Finite", good=["Noor has 5 and Ravi has 3", "If she has 5, how many are left"])
def next_clause(chain: Sentence, joint: Joint, clause: Clause) -> Marked | None:
    if clause.question and joint[0] in ("before", "after"):
        return None
    built = (*chain, _linked(clause, joint[0], *joint[1]))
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
    return Marked(built, spliced + 3 * bare_present)  # "made 13 cards and 2 doves vanish"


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
    return (*chain, _linked(replace(clause, subject=they, passive=True, form="present"), "if", word))


@RULES.rule("Chain -> if|when Predicate", mark=2, good=["If shared equally"], bad=["If shared 3 figs 4"])
def elliptical_opening(word: Word, clause: Clause) -> Sentence | None:
    return elliptical_condition((), None, word, clause)


@RULES.rule("Chain -> Chain Joint Front? Predicate", good=["She ate 3 and sold 2", "She ate 3, then sold 2"])
def shared_subject(chain: Sentence, joint: Joint, front: Parts | None, clause: Clause) -> Marked | None:
    link = "and" if joint is _NO_JOINT else joint[0]
    if link not in ("and", "or") or (
        front and all(part.kind in ("adverb", "manner") for part in front) and len(front) < 2
    ):
        return None  # A lone adverb belongs to the verb group.
    if clause.verb is not None and clause.verb.norm == "combined" and not clause.parts:
        return None  # "on Monday and Tuesday combined"
    forms = {earlier.form for earlier in chain} | {earlier.verb.sense for earlier in chain if earlier.verb}
    if clause.form not in forms and clause.form not in FINITE:
        return None
    mark = (clause.form not in forms and clause.form == "base") * 3 + (joint is _NO_JOINT) + (clause.form not in FINITE)
    mark += not clause.parts
    return Marked((*chain, _linked(replace(clause, fronted=(front or ()) + clause.fronted), link, *joint[1])), mark)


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
    if joint[0] not in ("main", "and", "or") or not chain[-1].parts:
        return None
    phrases = [part.phrase for part in parts if part.kind == "object" and part.phrase]
    if any(map(is_asked, phrases)):
        return None
    if any(map(is_quantified, phrases)):
        mark = 0
    elif (parts[0].kind == "preposition" and joint[1]) or (
        joint[1] and len(parts) > 1 and phrases and any(p.phrase and is_quantified(p.phrase) for p in parts)
    ):
        mark = 1
    else:
        return None
    span = parts[0].span[0], parts[-1].span[1]
    link = "or" if joint[0] == "or" else "gap"
    return Marked((*chain, Clause(span, link, joint[1], negation=negation, parts=parts)), mark)


@RULES.rule("Chain -> Chain Counted|Money Adjunct", mark=5, good=["She ate 3 figs today 4 figs yesterday"])
def gap_without_comma(chain: Sentence, phrase: Phrase, part: Part) -> Marked | None:
    parts = chain[-1].parts
    if len(parts) < 2 or parts[-1].kind != part.kind or phrase.head is None:
        return None
    return gap(chain, _NO_JOINT, None, (Part("object", phrase=phrase), part))


@RULES.rule("Chain -> Chain ,|and? To Predicate", good=["She wants to buy 3 figs"], bad=["She wants to bought 3"])
def infinitive(chain: Sentence, comma: Word | None, to: Word, clause: Clause) -> Marked | None:
    if clause.form != "base":
        return None
    # "to school" and "to work" are places before they are verbs.
    has_object = any(part.kind == "object" for part in clause.parts)
    doubtful = (
        not has_object and clause.verb is not None and clause.verb.lemma in ("school", "work", "class", "market", "bed")
    )
    listed = (
        chain[-1].link == "to"
        and (phrase := _last_phrase(chain)) is not None
        and bool(phrase.conjuncts)
        and numeral_of(phrase.conjuncts[-1]) is not None
        and numeral_of(phrase.conjuncts[0]) is None
    )  # "6 to make a ring and 9 to make a chain"
    return Marked((*chain, _linked(clause, "to", to)), bool(comma) + 2 * doubtful - has_object + 4 * listed)


@RULES.rule("Chain -> Chain NEGATION To Predicate?", good=["She decided not to buy it"])
def negated_infinitive(chain: Sentence, negation: Word, to: Word, clause: Clause | None) -> Marked | None:
    left_out = Clause((negation.span[0], to.span[1]), verb=replace(to, lemma="do", sense="base"), form="base")
    return infinitive(chain, None, to, replace(clause or left_out, negation=negation))


@RULES.rule("Chain -> Chain Predicate", mark=2, good=["She saw 3 ducks swim", "She counted the figs sold"])
def bare_verb(chain: Sentence, clause: Clause) -> Marked | None:
    if clause.form == "base" and _verb_has(chain[-1], "bare_infinitive"):
        return Marked((*chain, _linked(clause, "to")), 0)
    counts = [
        numeral_of(_last_phrase(chain)),
        clause.parts and clause.parts[0].kind == "object" and numeral_of(clause.parts[0].phrase),
    ]
    if clause.form == chain[-1].form == "past" and all(counts) and not clause.auxiliaries and not chain[-1].question:
        return Marked((*chain, _linked(clause, "and")), 1)  # "won 18 games lost 11 games", with no comma
    if (
        clause.form != "participle"
        or _is_bare_auxiliary(chain[-1])
        or (phrase := _last_phrase(chain)) is None
        or has_trait(phrase, "pronoun")
        or clause.auxiliaries
    ):
        return None
    if any(part.kind == "object" for part in clause.parts) and not _verb_has(clause, "two_objects"):
        return None
    return Marked((*chain, _linked(replace(clause, passive=True), "relative")), int(has_trait(phrase, "name")))


@RULES.rule("Chain -> Chain ,? SUBORDINATOR|PREPOSITION|of? Gerund", good=["She won 5 by playing darts"])
def participle(chain: Sentence, comma: Word | None, word: Word | None, clause: Clause) -> Marked | None:
    if (word is None and comma is None and _is_bare_auxiliary(chain[-1])) or (
        word is not None and word.norm in ("off", "up", "down", "over", "around")
    ):
        return None
    before = _last_phrase(chain)
    # "pieces of clothing" and "4 seating sections" are noun phrases.
    a_noun = (
        not any(part.kind == "object" for part in clause.parts)
        if word and word.norm == "of"
        else (
            not (word or comma)
            and before is not None
            and before.head is None
            and before.of is None
            and bool(clause.parts)
            and clause.parts[0].kind == "object"
        )
    )
    return Marked(
        (*chain, _linked(clause, "ing", word)), 3 if a_noun else -1 if word and clause.parts else 0 if word else 1
    )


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
def absolute(chain: Sentence, _comma: Word | None, word: Word, subject: Phrase | None, clause: Clause) -> Marked | None:
    if word.norm == "each":
        if subject is not None and (subject.determiner or (subject.amount and subject.head)):
            return None
        subject = (
            Phrase(word.span, determiner=word) if subject is None else replace(subject, determiner=word, amount=None)
        )
    elif subject is None:
        return None
    clause = replace(clause, span=(word.span[0], clause.span[1]))
    return Marked((*chain, _linked(replace(clause, subject=subject), "and", word if word.norm == "with" else None)), -2)


@RULES.rule("Chain -> Chain ,? PREPOSITION? RELATIVE Predicate|Finite", good=["She has 5 hens that lay eggs"])
def relative(chain: Sentence, _comma: Word | None, before: Word | None, word: Word, clause: Clause) -> Marked | None:
    if (
        clause.form not in FINITE
        or clause.question
        or (before and (word.norm not in ("which", "whom") or not clause.subject))
    ):
        return None
    listed = (phrase := _last_phrase(chain)) is not None and bool(phrase.conjuncts)
    return Marked((*chain, _linked(clause, "relative", before, word)), 3 * (listed and chain[-1].link == "relative"))


@RULES.rule("Chain -> Chain ,? worth Counted|Money each|apiece", mark=-4, good=["She has 9 stamps worth 5 cents each"])
def worth_each(chain: Sentence, _comma: Word | None, worth: Word, value: Phrase, each: Word) -> Sentence | None:
    """ "20 questions worth 5 points each" is "20 questions that are worth 5 points each"."""
    parts = (Part("particle", worth), Part("object", phrase=value), Part("adverb", replace(each, sense="each")))
    verb = Word((worth.span[0], worth.span[0]), "", "are", "be", "present")
    clause = Clause((worth.span[0], each.span[1]), "relative", verb=verb, form="present", parts=parts)
    return (*chain, clause) if numeral_of(value) and _last_phrase(chain) is not None else None


@RULES.rule("Chain -> Chain ,? Counted|each of which|whom Predicate", good=["She has 9 figs, 3 of which are ripe"])
def partitive_relative(
    chain: Sentence, _comma: Word | None, part: Phrase | Word, _of: Word, which: Word, clause: Clause
) -> Sentence | None:
    phrase = part if isinstance(part, Phrase) else Phrase(part.span, determiner=part)
    them = Phrase(which.span, replace(which, sense="plural", traits=frozenset({"pronoun"})))
    subject = replace(phrase, span=(part.span[0], which.span[1]), of=them)
    return (*chain, _linked(replace(clause, subject=subject), "and")) if clause.form in FINITE else None


@RULES.rule(
    "Chain -> Chain Plain|Question", mark=1, good=["She ate the figs she picked", "If she has 5 how many are left"]
)
def no_joint(chain: Sentence, clause: Clause) -> Marked | None:
    """A relative with no "that", the object of "notice", or a main clause with its comma or stop left out."""
    subject, last = clause.subject, chain[-1]
    if subject is None or (_is_bare_auxiliary(last) and not clause.question):
        return None
    opens = subject.determiner or subject.head
    capital = opens is not None and opens.text[:1].isupper() and "name" not in opens.traits and opens.norm != "i"
    waiting = all(earlier.link != "main" for earlier in chain) and chain[0].link != "command"
    if clause.question:
        return Marked((*chain, clause), 0 if waiting else 2)
    if (
        numeral_of(subject)
        and clause.verb
        and any(
            earlier.verb and earlier.verb.norm == clause.verb.norm and numeral_of(earlier.subject) for earlier in chain
        )
    ):
        return Marked((*chain, clause), -1)  # A list of like clauses, with its commas left out.
    if capital or waiting:
        return Marked((*chain, clause), 0 if capital or has_trait(subject, "pronoun", "name") else 1)
    if _verb_has(last, "clause_takers") and not any(part.kind == "object" for part in last.parts):
        return Marked((*chain, _linked(clause, "relative")), -1)
    if any(part.kind == "object" for part in clause.parts) and not _verb_has(clause, "two_objects"):
        return Marked((*chain, clause), 4)
    if _last_phrase(chain) is None:
        return Marked((*chain, clause), 2 if last.verb is not None and last.verb.lemma == "be" else 4)
    return Marked((*chain, _linked(clause, "relative")), 0 if has_trait(subject, "pronoun", "name") else 2)


@RULES.rule("Chain -> Chain ,|PREPOSITION? Embedded", good=["Find how many figs she ate"])
def embedded(chain: Sentence, _word: Word | None, clause: Clause) -> Sentence | None:
    last = chain[-1]
    takes = last.link == "command" or _verb_has(last, "clause_takers") or last.link == "to" or last.link == "main"
    quantified = any(part.phrase and is_quantified(part.phrase) for part in last.parts)
    return (*chain, _linked(clause, "embedded")) if takes and not quantified and not _is_bare_auxiliary(last) else None


# The standard of a comparison


@RULES.rule("Than -> than|as")
@RULES.rule("Than -> compared to|with", mark=-2)
@RULES.rule("Than -> more than", mark=3)
def than(*words: Word) -> Word:
    return replace(words[-1], span=(words[0].span[0], words[-1].span[1]))


def _compares(chain: Sentence, word: Word) -> bool:
    for clause in chain:
        phrases = [clause.subject, *(part.phrase for part in clause.parts)]
        if word.norm != "as" and any(part.kind == "degree" for part in clause.parts):
            return True
        for phrase in filter(None, phrases):
            degree = phrase.amount.degree if phrase.amount else None
            if degree is not None and (degree.sense == "as" or word.norm != "as"):
                return True
            if word.norm != "as" and any(part.kind == "degree" for part in phrase.parts):
                return True
            if word.norm == "than" and phrase.amount is not None and phrase.amount.asked and phrase.scale is None:
                return True  # "More" is left out.
            if word.norm == "as" and phrase.of is not None and phrase.amount is not None and phrase.head is None:
                return bool(phrase.amount.factor or (phrase.amount.number and phrase.amount.number.value < 1))
            if word.norm == "as" and any(modifier.norm == "same" for modifier in phrase.modifiers):
                return True
    return False


@RULES.rule(
    "Chain -> Chain ,? Than Parts",
    mark=-1,
    good=["She has 3 more than Ravi", "She ran twice as far as on Monday"],
    bad=["She has 3 than Ravi"],
)
def phrasal_standard(chain: Sentence, _comma: Word | None, word: Word, parts: Parts) -> Sentence | None:
    span = parts[0].span[0], parts[-1].span[1]
    if parts[0].kind == "particle" and len(parts) > 1:
        return None
    return (*chain, Clause(span, "than", (word,), parts=parts)) if _compares(chain, word) else None


@RULES.rule(
    "Chain -> Chain ,? Than what? Plain|Predicate",
    mark=-1,
    good=["She has 3 more than Ravi has", "More came than left"],
)
def clausal_standard(
    chain: Sentence, _comma: Word | None, word: Word, what: Word | None, clause: Clause
) -> Marked | None:
    under_do = chain[-1].question and any(
        auxiliary.lemma == "do" for auxiliary in chain[-1].auxiliaries
    )  # "did he win than lose"
    if not _compares(chain, word) or (clause.form == "base" and clause.subject is None and not under_do):
        return None
    if (
        any(part.kind == "object" and numeral_of(part.phrase) for part in clause.parts)
        and clause.subject is not None
        and clause.subject.conjuncts
    ):
        return None  # In "more than Ben and his aunt raked 2", a new clause begins at "and".
    if clause.subject is None and clause.verb is not None and clause.verb.lemma == "be" and not clause.parts:
        return None
    return Marked(
        (*chain, _linked(clause, "than", word)),
        -bool(what)
        + 2 * (clause.subject is None)
        + (clause.form == "participle")
        + 3 * (clause.subject is None and clause.form == "base"),
    )


@RULES.rule("Chain -> Chain Than he|she|they|we|i", good=["She has 3 more than he"])
def pronoun_standard(chain: Sentence, word: Word, pronoun: Word) -> Sentence | None:
    phrase = Phrase(pronoun.span, replace(pronoun, traits=frozenset({"pronoun"})))
    return phrasal_standard(chain, None, word, (Part("object", phrase=phrase),))


@RULES.rule("Stop -> .|?|!|...|…|:")
@RULES.rule('Stop -> Stop .|?|!|"')
def stop(*_signs: Word) -> bool:
    return True


@RULES.rule("Sentence -> Chain ,? Stop?", good=["Noor has 7 shells.", "If she has 7."], bad=["After eating 3 figs."])
def sentence(chain: Sentence, _comma: Word | None, _stop: bool | None) -> Sentence | None:
    return chain if any(clause.subject or clause.link == "command" for clause in chain) else None
