"""Verb groups and predicates: "has", "will not be given", "picked up 5 shells"."""

from __future__ import annotations

from itertools import pairwise

from msgspec.structs import replace

from wordstep.frames.syntax import Clause, Part, Phrase, Word
from wordstep.reader.grammar.features import (
    first_member,
    has_trait,
    head_is,
    is_bare,
    is_quantified,
    numeral_of,
    objects_of,
    sense_is,
    word_is,
)
from wordstep.reader.grammar.parts import Parts
from wordstep.reader.rules import Family, Marked

RULES = Family()

_FOLLOWS = {"be": ("ing", "participle"), "have": ("participle",), "do": ("base",)}
_SURE_PARTICLES = {"up", "down", "out", "off", "away", "back", "aside", "apart", "along", "home", "there", "worth"}


@RULES.rule("Verbs -> VERB|BE|HAVE|DO", good=["eats", "is"])
def main_verb(verb: Word) -> Clause | None:
    if verb.norm in ("left", "remaining") and verb.sense in ("participle", "ing"):
        return None  # "are left" and "has left" say what remains; see `departed`.
    return Clause(verb.span, verb=verb, form=verb.sense)


@RULES.rule("Verbs -> HAVE already|just? left", mark=2, good=["have left"])
def departed(have: Word, _adverb: Word | None, left: Word) -> Clause:
    verb = replace(left, lemma="leave", sense="participle")
    return Clause((have.span[0], left.span[1]), verb=verb, auxiliaries=(have,), form=have.sense)


@RULES.rule("Verbs -> 's", mark=3, good=["'s"])
def contracted_is(word: Word) -> Clause | None:
    return main_verb(replace(word, lemma="be", sense="present"))


@RULES.rule("Verbs -> are|were each|all", mark=1, good=["are each"])
def are_each(verb: Word, each: Word) -> Clause:
    adverb = Part("adverb", replace(each, sense="each"))
    return Clause((verb.span[0], each.span[1]), verb=replace(verb, lemma="be"), form=verb.sense, fronted=(adverb,))


@RULES.rule("Verbs -> 's Verbs", mark=2, good=["'s sold", "'s selling"], bad=["'s sells"])
def contracted_auxiliary(word: Word, rest: Clause) -> Clause | Marked | None:
    return governed(replace(word, lemma="have" if rest.form == "participle" else "be", sense="s"), rest)


@RULES.rule("Verbs -> BE|DO|MODAL NEGATION", good=["is not", "did not"])
def negated_auxiliary(verb: Word, negation: Word) -> Marked:
    form = verb.sense if verb.lemma in ("be", "do") else "modal"
    return Marked(
        Clause((verb.span[0], negation.span[1]), verb=verb, form=form, negation=negation), 2 * (verb.lemma != "be")
    )


@RULES.rule("Verbs -> MODAL", mark=7, good=["can"])
def modal_alone(verb: Word) -> Clause:
    return Clause(verb.span, verb=verb, form="modal")


@RULES.rule("Verbs -> DO Verbs", good=["did not eat", "does have"], bad=["did eating"])
def with_do(do: Word, rest: Clause) -> Clause | Marked | None:
    """With no "not", "do" is more likely the main verb: "do volunteer work"."""
    built = governed(do, rest)
    return Marked(built, 2) if isinstance(built, Clause) and do.norm == "do" and rest.negation is None else built


@RULES.rule("Verbs -> MODAL|BE|HAVE Verbs", good=["will be given", "has eaten"], bad=["is eats", "can ate 5"])
def governed(auxiliary: Word, rest: Clause) -> Clause | Marked | None:
    """An auxiliary, with the rest of its verb group or its whole predicate."""
    modal = auxiliary.lemma not in _FOLLOWS
    verb = rest.auxiliaries[0] if rest.auxiliaries else rest.verb
    had = auxiliary.lemma == "have" and verb is not None and verb.norm == "had"
    if rest.form == "modal" or (auxiliary.lemma == "do" and rest.auxiliaries and rest.auxiliaries[0].lemma == "do"):
        return None
    built = replace(
        rest,
        span=(auxiliary.span[0], rest.span[1]),
        auxiliaries=(auxiliary, *rest.auxiliaries),
        form="modal" if modal else auxiliary.sense,
        passive=rest.passive or (auxiliary.lemma == "be" and rest.form == "participle"),
    )
    if had or rest.form in _FOLLOWS.get(auxiliary.lemma, ("base",)):
        stacked = auxiliary.lemma == "do" and rest.auxiliaries and rest.auxiliaries[0].lemma != "be"
        return Marked(built, 4) if stacked else built  # "did she have saved"
    slip = (modal or auxiliary.lemma == "do") and rest.form in ("s", "past")  # "did he bought"
    return Marked(built, 5) if slip else None


@RULES.rule("Verbs -> get|gets|got|getting VERB", mark=1, good=["got eaten"], bad=["got eats"])
def get_passive(get: Word, verb: Word) -> Clause | None:
    if verb.sense != "participle":
        return None
    form = {"get": "base", "gets": "s", "got": "past", "getting": "ing"}[get.norm]
    return Clause((get.span[0], verb.span[1]), verb=verb, form=form, passive=True)


@RULES.rule("Verbs -> get|gets|got|getting rid of", mark=-2, good=["got rid of"])
def get_rid_of(get: Word, _rid: Word, of: Word) -> Clause | None:
    form = {"get": "base", "gets": "s", "got": "past", "getting": "ing"}[get.norm]
    return main_verb(Word((get.span[0], of.span[1]), get.text, get.norm, "discard", form))


@RULES.rule(
    "Verbs -> BE composed|comprised|made up? of",
    mark=-2,
    good=["is made up of", "is made of"],
    bad=["is composed up of"],
)
def made_up_of(be: Word, made: Word, up: Word | None, of: Word) -> Clause | None:
    verb = Word((be.span[0], of.span[1]), be.text, be.norm, "have", be.sense)
    return main_verb(verb) if made.norm == "made" or not up else None


@RULES.rule("Verbs -> consist|consists|consisted|consisting of", mark=-2, good=["consists of"])
def consist_of(consist: Word, of: Word) -> Clause | None:
    form = {"consist": "base", "consists": "s", "consisted": "past", "consisting": "ing"}[consist.norm]
    return main_verb(Word((consist.span[0], of.span[1]), consist.text, consist.norm, "contain", form))


@RULES.rule("Verbs -> add|adds|added|adding up to", mark=-3, good=["adds up to"])
def add_up_to(add: Word, _up: Word, to: Word) -> Clause | None:
    form = {"add": "base", "adds": "s", "added": "past", "adding": "ing"}[add.norm]
    return main_verb(Word((add.span[0], to.span[1]), add.text, add.norm, "total", form))


@RULES.rule("Verbs -> take|takes|took|taking|taken care of", mark=-2, good=["takes care of"])
def take_care_of(take: Word, _care: Word, of: Word) -> Clause | None:
    form = {"take": "base", "takes": "s", "took": "past", "taking": "ing", "taken": "participle"}[take.norm]
    return main_verb(Word((take.span[0], of.span[1]), take.text, take.norm, "tend", form))


@RULES.rule("Verbs -> NEGATION Verbs", good=["never ate"])
def negated(negation: Word, rest: Clause) -> Clause | None:
    return None if rest.negation else replace(rest, span=(negation.span[0], rest.span[1]), negation=negation)


@RULES.rule("Verbs -> ADVERB|MANNER|each|both|all|further Verbs", good=["already ate", "each get"], bad=["ago ate"])
def with_adverb(word: Word, rest: Clause) -> Clause | Marked | None:
    if word.sense in ("left", "free", "ago") or word.norm in ("to start", "to begin", "total"):
        return None
    part = Part("manner" if word.sense == "plain" else "adverb", word)
    built = replace(rest, span=(word.span[0], rest.span[1]), fronted=(part, *rest.fronted))
    return Marked(built, 1) if word.sense == "total" else built


def _needing(be: Word, short: Word, lack: Phrase, *others: Part) -> Clause | None:
    if lack.amount is None or lack.amount.degree is not None:
        return None
    more = replace(lack, amount=replace(lack.amount, degree=replace(short, sense="extra")))
    verb = replace(be, lemma="need")
    return Clause(
        (be.span[0], (others[-1] if others else short).span[1]),
        verb=verb,
        form=be.sense,
        parts=(Part("object", phrase=more), *others),
    )


@RULES.rule(
    "Predicate -> BE still? Core short Goal?",
    mark=-3,
    good=["is 4 stamps short", "is still $6 short of the fare"],
)
def falls_short(be: Word, _still: Word | None, lack: Phrase, short: Word, goal: Part | None) -> Clause | None:
    """To be 4 short is to need 4 more."""
    return _needing(be, short, lack, *filter(None, [goal])) if numeral_of(lack) else None


@RULES.rule("Goal -> of NP")
def goal(word: Word, phrase: Phrase) -> Part:
    return Part("preposition", replace(word, sense="for"), phrase)


@RULES.rule(
    "Question -> Wh BE Subject short Goal?", mark=-3, good=["how many stamps is she short"], bad=["what is she short"]
)
def asked_shortfall(lack: Phrase, be: Word, subject: Phrase, short: Word, goal: Part | None) -> Clause | None:
    clause = _needing(be, short, lack, *filter(None, [goal]))
    return clause and replace(clause, span=(lack.span[0], clause.span[1]), subject=subject, question=True)


@RULES.rule("Verbs -> once|since Verbs", mark=2, good=["once had", "since gained"], bad=["once has"])
def with_time_adverb(word: Word, rest: Clause) -> Clause | Marked | None:
    fits = rest.form == ("past" if word.norm == "once" else "participle")
    return with_adverb(replace(word, sense="start" if word.norm == "once" else "later"), rest) if fits else None


@RULES.rule("Predicate -> do|does|did|doing so", mark=1, good=["do so"])
def do_so(do: Word, so: Word) -> Clause:
    form = "ing" if do.norm == "doing" else do.sense
    this = Phrase(so.span, replace(so, sense="thing", traits=frozenset({"pronoun"})))
    verb = replace(do, lemma="do", sense=form)
    return Clause((do.span[0], so.span[1]), verb=verb, form=form, parts=(Part("object", phrase=this),))


@RULES.rule("Predicate -> Verbs Parts?", good=["gave Ravi 5 shells", "picked up 3"], bad=["ate Ravi 5 shells"])
def predicate(verbs: Clause, parts: Parts | None) -> Clause | Marked | None:
    verb = verbs.verb
    if verbs.fronted and _ends_in_each(verbs):
        return _each_is(verbs, parts) if parts else None
    if parts is None or verb is None:
        return verbs
    objects = objects_of(parts)
    if len(objects) > 1 and (kind := _circumstance(verb, objects[1])):
        parts = tuple(replace(part, kind=kind) if part.phrase is objects[1] else part for part in parts)
        objects = objects[:1]
    if not _takes(verb, parts, len(objects)):
        return None
    mark = _objects_mark(verbs, verb, parts, objects) if objects else 0
    if objects and len(parts) > 1:
        mark += _particles_mark(verb, parts)
    mark += word_is(parts[0], "combined") if verb.lemma == "be" else parts[0].kind == "adjective"
    return Marked(replace(verbs, span=(verbs.span[0], parts[-1].span[1]), parts=parts), mark)


def _takes(verb: Word, parts: Parts, objects: int) -> bool:
    if word_is(parts[0], "of") and verb.lemma not in ("be", "have") and "of_takers" not in verb.traits:
        return False  # "a pack of" has no verb in it.
    return objects <= (0 if verb.lemma == "lie" else 2 if "two_objects" in verb.traits else 1)


def _circumstance(verb: Word, phrase: Phrase) -> str | None:
    """The kind of part that a second object really is, if it says how far or how long: "drove him 5 miles"."""
    takes_two = "two_objects" in verb.traits
    if phrase.head is None and phrase.amount is not None and phrase.amount.factor and phrase.amount.degree:
        # "threw the ball twice as far" has one object, but "takes him twice as long" two.
        return "extent" if not takes_two or (phrase.scale is not None and phrase.scale.lemma != "long") else None
    value = phrase if phrase.conjunction else first_member(phrase)
    if takes_two or value.amount is None or value.of is not None or not has_trait(value, "unit"):
        return None
    return "time" if has_trait(value, "time") else "extent" if has_trait(value, "length") else None


def _ends_in_each(verbs: Clause) -> bool:
    return verbs.fronted[-1].span[1] == verbs.span[1] and sense_is(verbs.fronted[-1], "each")


def _each_is(verbs: Clause, parts: Parts) -> Marked | None:
    """ "are all 10 pages long", "are each equal"."""
    first = parts[0]
    if (first.kind == "object" and numeral_of(first.phrase)) or word_is(first, "equal"):
        return Marked(replace(verbs, span=(verbs.span[0], parts[-1].span[1]), parts=parts), -2)
    return None


def _objects_mark(verbs: Clause, verb: Word, parts: Parts, objects: list[Phrase]) -> int:
    first = objects[0]
    leads = parts[0].phrase is first or (parts[0].kind == "particle" and parts[1].phrase is first)
    mark = 2 * (leads and _opens_with_its_verb(verb, first_member(first)))
    if verb.lemma == "have" and word_is(parts[0], "left") and not is_quantified(first):
        return mark + 4  # "have left the park"
    if "two_objects" not in verb.traits:
        return mark + 3 * verbs.passive
    if len(objects) == 1:
        return mark + bool(first.amount and first.determiner and first.determiner.norm == "her")  # "gave her 5 shells"
    receives = head_is(first, "her") and is_bare(objects[1]) and "recipient" in verb.traits  # "gave her books"
    return mark - receives + 2 * any(word_is(part, "to") for part in parts)


def _opens_with_its_verb(verb: Word, phrase: Phrase) -> bool:
    """ "were picking carrots", "goes fishing" and "has planted corn" have no object that begins with that word."""
    if not is_bare(phrase) or phrase.head is None:
        return False
    opening = phrase.modifiers[0] if phrase.modifiers else phrase.head
    if verb.lemma == "have":
        return bool(phrase.modifiers) and opening.norm.endswith("ed") and len(opening.norm) > len("red")
    goes_on = "gerund_takers" in verb.traits or (verb.lemma == "be" and bool(phrase.modifiers))
    return goes_on and opening.norm.endswith("ing")


def _particles_mark(verb: Word, parts: Parts) -> int:
    """A particle before an object is more likely its preposition, unless the verb is known to take it."""
    mark = 0
    for part, after in pairwise(parts):
        if part.kind == "particle" and after.kind == "object" and part.word and after.phrase:
            takes = part.word.norm in verb.traits and part is parts[0] and is_quantified(after.phrase)
            # "comes in 2 days", "goes on 12 gallons"
            when = (has_trait(after.phrase, "time") and verb.lemma != "put") or verb.lemma in ("go", "come")
            mark += 0 if part.word.norm in _SURE_PARTICLES else -3 if takes and after.phrase.amount and not when else 3
    return mark
