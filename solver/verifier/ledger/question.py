"""The question's words hold of what the proof adds up."""

from __future__ import annotations

from collections.abc import Iterator

from wordstep.lexicon.harmless import GROUPS
from wordstep.lexicon.units import conversion
from wordstep.solver.verifier.ledger.clauses import Mention, Saying, is_ordinal
from wordstep.solver.verifier.ledger.entries import WordUse, unspent
from wordstep.solver.verifier.ledger.proof import OF_PLAIN_STORIES
from wordstep.solver.verifier.ledger.restating import check_restated
from wordstep.solver.verifier.ledger.story import Story
from wordstep.solver.verifier.ledger.totals import LOOSE_VERBS, check_total, other_terms


def check_question(story: Story) -> Iterator[WordUse]:
    proof = story.proof
    for mention in story.question.mentions:
        if _asks_a_margin(mention) and not proof.does(
            "subtraction", "division", "percent", "formula", "multiplication"
        ):
            yield unspent(mention.span, "not_a_total")
        if mention.phrase.head is not None and (doubt := _doubt(story, mention)):
            yield unspent(mention.phrase.head.span, doubt)
        elif _asks_a_price_in_goods(story, mention):
            yield unspent(mention.span, "asked_unit")
    yield from _check_alternatives(story)
    if not proof.computes:
        yield from check_restated(story)
    elif not proof.does("formula"):
        yield from _check_sorts(story)
        yield from _check_predicate(story)
        yield from _check_conditions(story)
        yield from check_total(story)
        yield from _check_use(story)
        yield from _check_evenness(story)
        yield from _check_outside(story)
        yield from _check_settings(story)
        for relation, terms in proof.sums:
            yield from (unspent(mention.span, "other_term") for mention in other_terms(story, relation, terms))


def _asks_another_unit(story: Story, mention: Mention) -> bool:
    is_bare_in = mention.slot == "in" and not mention.phrase.amount and not mention.article
    if (mention.amount.asked or is_bare_in) and conversion(mention.noun, story.proof.asked.unit) not in (None, 1):
        return True
    if not mention.amount.asked:
        return False
    scale = mention.phrase.scale if story.proof.asked.dimension == "count" and not mention.noun else None
    if scale and scale.lemma not in story.told_words:
        return True
    return "dozen" in (mention.noun, *mention.modifiers) and not _counts_dozens(story)


def _asks_a_price_in_goods(story: Story, mention: Mention) -> bool:
    is_a_price = mention.amount.asked and not mention.noun and mention.saying.lemma in ("pay", "cost")
    return is_a_price and story.proof.asked.dimension in ("mass", "length", "volume", "area")


def _asks_a_margin(mention: Mention) -> bool:
    return mention.amount.asked and mention.slot == "by"


def _doubt(story: Story, mention: Mention) -> str:
    if _asks_another_unit(story, mention):
        return "asked_unit"
    if mention.amount.asked and mention.noun in GROUPS["sortals"] and mention.noun not in story.counted_lemmas:
        return "sorts"
    if (
        mention.amount.asked
        and mention.noun in GROUPS["fenceposts"]
        and story.proof.asked.dimension == "count"
        and _divides_a_length(story)
    ):
        return "not_told"
    if mention.phrase.head and mention.phrase.head.sense == "weekday":
        return "other_term" * _is_other_day(story, mention)
    if mention.noun in story.told_words:
        return ""
    return "stranger" * _is_stranger(story, mention) or "not_a_total" * _is_no_total(story, mention)


def _divides_a_length(story: Story) -> bool:
    return "length" in story.dimensions and story.proof.does("division") and not story.proof.does("sum")


def _counts_dozens(story: Story) -> bool:
    givens = story.proof.givens.values()
    return story.proof.asked.unit == "dozen" or any(each.source != "text" and each.value == 12 for each in givens)


def _is_other_day(story: Story, day: Mention) -> bool:
    """What was done "before Tuesday" leaves Tuesday out, and no sum of other days is Wednesday's."""
    if story.question.is_state or story.proof.does("subtraction", "multiplication"):
        return False
    if day.slot in ("before", "after"):
        return day.noun in story.counted_lemmas
    days = [each for saying in story.counted for each in saying.words if each.sense == "weekday"]
    return day.noun not in story.told_words and len(days) > 1 and story.proof.does("addition")


def _is_stranger(story: Story, mention: Mention) -> bool:
    """Someone whom only the question names."""
    if mention.slot not in ("subject", "owner", "with") or mention.phrase.head is None:
        return False
    if mention.has("name"):
        return bool(story.names) and story.told_words.isdisjoint(mention.noun.split())
    is_someones = mention.phrase.owner is not None or mention.article == "possessive"
    return is_someones and mention.has("person") and mention.phrase.head.sense == "singular"


def _is_no_total(story: Story, mention: Mention) -> bool:
    """No sum answers "What was her record?", nor what "the contents" of a full and an empty crate weigh."""
    saying, proof = mention.saying, story.proof
    is_asked = saying.lemma == "be" and "what" in saying.lemmas and mention.slot in ("subject", "object")
    is_asked = is_asked or (mention.slot == "subject" and _are_of_one_thing(story))
    only_adds = proof.does("addition") and not proof.does("subtraction", "multiplication", "formula")
    is_total = saying.is_total or "combined" in mention.modifiers or not GROUPS["totals"].isdisjoint(saying.lemmas)
    return is_asked and mention.is_definite and only_adds and not is_total and proof.graph.form is None


def _are_of_one_thing(story: Story) -> bool:
    """The terms measure one thing in two opposite states."""
    subjects = [each.saying.subject for each in story.used if each.saying.subject]
    states = sorted(word for each in subjects for word in each.modifiers)
    return len({each.noun for each in subjects}) == 1 and len(states) == 2 and story.lexicon.complements(*states)


def _check_alternatives(story: Story) -> Iterator[WordUse]:
    """Where the rest are "blue or green", the text does not say how many are blue."""
    tokens, asked = story.text.tokens, story.question.lemmas
    for place in range(1, len(tokens) - 1):
        saying = story.owners[place]
        if tokens[place].norm == "or" and saying in story.counted and saying and not saying.asks:
            is_one_asked = (tokens[place - 1].norm in asked) != (tokens[place + 1].norm in asked)
            yield from [unspent(tokens[place].span, "alternative")] if is_one_asked else ()


def _check_sorts(story: Story) -> Iterator[WordUse]:
    """A sort that only the question names is what is left of a whole, or is not known."""
    is_split = any(each.saying.clause.negation or (each.slot == "subject" and each.phrase.of) for each in story.used)
    may_be_rest = is_split or story.proof.does("rest", "multiplication")
    for mention in story.question.mentions:
        if story.proof.does("comparison"):
            is_sorted = mention.slot == "subject" and mention.noun in story.told_words
        else:
            is_sorted = mention.amount.asked
        colours = [word for word in mention.phrase.modifiers if word.lemma in GROUPS["colours"]]
        for word in (colours if may_be_rest else mention.phrase.modifiers) if is_sorted else ():
            if (
                word.lemma in mention.sorts
                and not is_ordinal(word)
                and story.told_words.isdisjoint((word.lemma, word.norm))
            ):
                yield unspent(word.span, "sorts")


def _check_predicate(story: Story) -> Iterator[WordUse]:
    """What an event leaves of a whole need not have "danced", nor be "red"."""
    proof, question = story.proof, story.question
    only_subtracts = proof.does("subtraction") and not proof.does("multiplication", "shortfall", "comparison")
    if not only_subtracts or not question.sayings or question.is_denied or question.says("left", "still"):
        return
    asking = question.sayings[0]
    is_split = any(
        each.slot == "subject" and each.saying.lemma == "be" for each in story.used if each is not story.first_term
    )
    words = [] if is_split else [part.word for part in asking.parts if part.kind == "adjective"]
    for word in filter(None, (*words, None if _is_any_change(story, asking) else asking.verb)):
        is_told = word.lemma in story.told_words or any(
            story.lexicon.same_verb(word.lemma, v.lemma) for v in story.counted
        )
        if not is_told and word.lemma not in GROUPS["remainders"] and not word.lemma.startswith(("un", "non")):
            yield unspent(word.span, "not_told")


def _is_any_change(story: Story, asking: Saying) -> bool:
    """The verb says little, or asks what two counts differ by, or names a told deed in other words."""
    first, way = story.first_term, story.direction(asking)
    if first is None or story.last_outcome > first.span[0] or first.saying.says("left", "now") or first.saying.is_total:
        return True
    is_loose = asking.lemma in LOOSE_VERBS - {"sell", "buy"} or asking.lemma in GROUPS["asking"] | GROUPS["phases"]
    return (
        is_loose
        or way == "held"
        or story.verb_class(asking) in ("remain", "cost")
        or any(story.direction(each) == way != "" for each in story.told)
    )


def check_outcome(story: Story) -> Iterator[WordUse]:
    """A story of several steps in whole numbers is set to come out even, and to leave something."""
    proof = story.proof
    value = proof.values[proof.graph.asked]
    if (
        value is None
        or proof.graph.form
        or story.reading.is_directed
        or not proof.is_involved
        or not proof.names <= OF_PLAIN_STORIES
    ):
        return
    is_in_bits = value.denominator > 1 and (proof.asked.dimension != "money" or (value * 100).denominator > 1)
    is_measured_in_bits = any(given.value.denominator > 1 for given in proof.givens.values())
    if (is_in_bits and not is_measured_in_bits and proof.asked.dimension != "number") or (
        value == 0 and proof.does("division")
    ):
        yield unspent(proof.graph.question, "uneven")


def _told_in_its_place(story: Story, asked: Mention) -> list[str]:
    sayings = [member for each in story.used for member in each.saying.family if member.lemma == asked.saying.lemma]
    return [each.noun for saying in sayings for each in saying.mentions if each.slot == asked.slot and not each.numbers]


def _check_settings(story: Story) -> Iterator[WordUse]:
    """What was spent on soap is no part of what was spent on fruit, and none of it was spent on hats."""
    for asked in story.question.mentions:
        is_new = asked.noun not in story.told_words and not (asked.amount.asked or asked.numbers or asked.has("time"))
        if not (asked.noun and is_new and asked.slot in ("object", "on", "for") and _is_a_thing(story, asked.noun)):
            continue
        told = _told_in_its_place(story, asked)
        is_picked = any(story.lexicon.is_a(noun, asked.noun) for noun in told)
        if any((is_picked or _is_a_thing(story, noun)) and not story.lexicon.may_be(noun, asked.noun) for noun in told):
            yield unspent(asked.span, "other_term")


def _is_a_thing(story: Story, noun: str) -> bool:
    return any(story.lexicon.is_a(noun, kind) for kind in ("food", "item", "animal", "plant"))


def _check_conditions(story: Story) -> Iterator[WordUse]:
    """The "awake" of "how long is the cat awake", where the text tells only how long it sleeps."""
    question = story.question
    if not question.sayings or question.is_denied or story.proof.does("subtraction", "division", "comparison"):
        return
    asking = question.sayings[0]
    said = [part.word for part in asking.parts if part.kind == "adjective" and part.word and asking.lemma == "be"]
    for word in said:
        if word.lemma in GROUPS["complements"] and word.lemma not in story.told_words:
            yield unspent(word.span, "not_told")


def _check_use(story: Story) -> Iterator[WordUse]:
    """What things were made "with" is what was used, and is no stock that the use came out of."""
    asking = story.question.sayings[0] if story.question.sayings else None
    is_made_with = any(each.slot == "with" and story.verb_class(each.saying) == "make" for each in story.used)
    if asking and asking.verb and asking.lemma == "use" and is_made_with and story.proof.does("change"):
        yield unspent(asking.verb.span, "not_told")


def _check_evenness(story: Story) -> Iterator[WordUse]:
    """Things that are "not the same size" have no equal shares."""
    for saying in story.told if story.proof.does("division") else ():
        if saying.clause.negation and not saying.lemmas.isdisjoint(("same", "equal", "identical")):
            yield unspent(saying.span, "negation")


def _check_outside(story: Story) -> Iterator[WordUse]:
    """Those who are "out of the pool" are not what is left of those who were in it."""
    first = story.first_term
    inside = {each.noun for each in first.saying.mentions if each.slot in ("in", "on")} if first else set()
    for mention in story.question.mentions if story.question.is_state and story.changes else ():
        if mention.slot in ("out of", "off", "outside") and mention.noun in inside:
            yield unspent(mention.span, "not_told")
