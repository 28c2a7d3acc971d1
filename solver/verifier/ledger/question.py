"""The question's words hold of what the proof adds up."""

from __future__ import annotations

from collections.abc import Iterator

from wordstep.frames.graph import Relation
from wordstep.lexicon.harmless import GROUPS
from wordstep.lexicon.units import conversion
from wordstep.solver.verifier.ledger.clauses import Mention, dimension_of
from wordstep.solver.verifier.ledger.entries import WordUse, unspent
from wordstep.solver.verifier.ledger.story import Story

_LOOSE_VERBS = GROUPS["stative"] | GROUPS["generic"]


def check_question(story: Story) -> Iterator[WordUse]:
    for mention in story.asked_mentions:
        if mention.phrase.head is not None and (doubt := _doubt(story, mention)):
            yield unspent(mention.phrase.head.span, doubt)
    for mention in story.asked_mentions:
        is_pair = mention.slot == "subject" and len(mention.phrase.conjuncts) > 1 and not mention.saying.bases
        if is_pair and _has_one_holder(story, mention):
            yield unspent(mention.phrase.span, "stranger")
    if not story.proof.computes:
        yield from _check_restated(story)
    elif "formula" not in story.proof.names:
        yield from _check_sorts(story)
        for relation, terms in story.proof.sums:
            mentions = [story.terms[term.quantity] for term in terms if term.quantity in story.terms]
            is_total = all(term.sign > 0 for term in terms) and relation.result not in story.proof.givens
            if is_total and "division" in story.proof.names:
                continue
            strays = _strays(story, relation, mentions) if is_total else _held_by_others(story, mentions)
            yield from (unspent(mention.phrase.span, "other_term") for mention in strays)


def _doubt(story: Story, mention: Mention) -> str:
    if _names_another_unit(story, mention):
        return "asked_unit"
    if _is_no_total(story, mention):
        return "not_a_total"
    if mention.is_asked and mention.noun in GROUPS["sortals"] and mention.noun not in story.counted_lemmas:
        return "sorts"
    if mention.slot in ("before", "after") and mention.noun in story.occasions:
        return "other_term"  # "Before Tuesday" leaves Tuesday out.
    return "stranger" if mention.noun not in story.told_lemmas and _is_stranger(story, mention) else ""


def _has_one_holder(story: Story, subject: Mention) -> bool:
    """The question is about two, and the proof has only what is told of one."""
    is_single = story.proof.names.isdisjoint(("addition", "subtraction", "comparison", "division"))
    told = [each.saying.subject for each in story.terms.values() if not each.saying.asks]
    return is_single and all(each and each.head and "name" in each.head.traits for each in told)


def _is_no_total(story: Story, mention: Mention) -> bool:
    """ "What was her record?" is not answered by adding up."""
    saying = mention.saying
    if (
        saying.lemma != "be"
        or mention.slot not in ("subject", "object")
        or not mention.is_definite
        or "what" not in saying.lemmas
    ):
        return False
    only_adds = "addition" in story.proof.names and story.proof.names.isdisjoint(
        ("subtraction", "multiplication", "formula")
    )
    is_total = (
        not GROUPS["totals"].isdisjoint(saying.lemmas) or "combined" in story.asked_norms or bool(saying.says("total"))
    )
    return only_adds and not is_total and mention.noun not in story.told_lemmas and story.proof.graph.form is None


def _names_another_unit(story: Story, mention: Mention) -> bool:
    is_named = mention.is_asked or (
        mention.slot == "in" and not mention.phrase.amount and not mention.phrase.determiner
    )
    return is_named and conversion(mention.noun, story.proof.asked.unit) not in (None, 1)


def _is_stranger(story: Story, mention: Mention) -> bool:
    """Someone, or some day, that only the question names."""
    head, determiner = mention.phrase.head, mention.phrase.determiner
    assert head is not None
    if head.sense == "weekday":
        return (
            not story.proof.names.isdisjoint(("addition",))
            and story.proof.names.isdisjoint(("subtraction", "multiplication"))
            and not story.asks_state
            and bool(story.occasions)
        )
    if mention.slot not in ("subject", "owner"):
        return False
    if "name" in mention.traits:
        told = {word for lemma in story.names for word in lemma.split()}
        return (
            told.isdisjoint(mention.noun.split()) and bool(told) and story.told_lemmas.isdisjoint(mention.noun.split())
        )
    is_owned = bool(mention.phrase.owner) or (determiner is not None and determiner.sense == "possessive")
    return is_owned and "person" in mention.traits and head.sense == "singular"


def _check_restated(story: Story) -> Iterator[WordUse]:
    """With no arithmetic, the question must ask for just what a clause tells."""
    lexicon, told = story.lexicon, story.counted_lemmas
    verbs = [saying.verb for saying in story.question]
    phrases = [mention.phrase for mention in story.asked_mentions]
    for word in filter(None, (*verbs, *(each for phrase in phrases for each in (phrase.head, *phrase.modifiers)))):
        is_state = word.lemma in GROUPS["stative"] and not GROUPS["stative"].isdisjoint(told)
        is_outlay = word.lemma in GROUPS["paying"] and not GROUPS["paying"].isdisjoint(told)
        if "pronoun" in word.traits or word.lemma in told or word.lemma in GROUPS["asking"] or is_state or is_outlay:
            continue
        if not any(lexicon.same_verb(word.lemma, each) or lexicon.is_a(each, word.lemma) for each in sorted(told)):
            yield unspent(word.span, "not_restated")


def _check_sorts(story: Story) -> Iterator[WordUse]:
    """A sort that only the question names is what is left of a whole, or is not known."""
    if (
        not story.proof.names.isdisjoint(("rest", "multiplication", "comparison"))
        or story.denying
        or any(each.slot == "subject" and each.phrase.of for each in story.terms.values())
    ):
        return
    for mention in story.asked_mentions:
        for word in mention.phrase.modifiers if mention.is_asked else ():
            if (
                word.lemma in mention.sorts
                and word.lemma not in story.told_lemmas
                and word.norm not in story.told_norms
            ):
                yield unspent(word.span, "sorts")


def _strays(story: Story, relation: Relation, mentions: list[Mention]) -> Iterator[Mention]:
    """Where the question picks some terms of a total by a word, those that have a rival word in its place."""
    asked, described = story.asked_lemmas, [story.described[mention] for mention in mentions]
    sorts = {word for each in described for word in each.sort} & asked
    deeds = {word for each in described for word in each.deed - _LOOSE_VERBS} & asked
    names = {each.noun for each in story.asked_mentions if "name" in each.traits} & story.names
    is_of_all = any(each.is_they for each in story.asked_mentions)
    for mention, own in zip(mentions, described, strict=True):
        rivals = [(sorts, own.sort), (deeds, own.deed - _LOOSE_VERBS)]
        if relation.schema == "parts" and not is_of_all and mention.saying.lemma in GROUPS["stative"]:
            rivals.append((names, own.holder & story.names))
        if any(picked and mine and mine.isdisjoint(asked) and picked.isdisjoint(own.words) for picked, mine in rivals):
            yield mention


def _held_by_others(story: Story, mentions: list[Mention]) -> Iterator[Mention]:
    """ "Two of Al's figs" and "his own money" come out of no stock but their owner's."""
    holder = story.question[0].holder if story.question and story.asks_state else ""
    if holder not in story.names and story.first_term:
        holder = story.first_term.saying.holder if holder else ""
    for mention in mentions if holder in story.names else ():
        saying = mention.saying
        if story.direction(saying) != "out" and story.verb_class(saying) != "buy":
            continue
        things = [each for each in saying.mentions if each.top is mention.top or each.noun in GROUPS["money"]]
        owners = {each.phrase.owner.head.lemma for each in things if each.phrase.owner and each.phrase.owner.head}
        if any(word.lemma == "own" for each in things for word in each.phrase.modifiers):
            owners.add(saying.holder)
        if owners - {holder} and not (
            story.verb_class(saying) == "buy" and mention.kind in story.kinds - {"$"} and not dimension_of(mention.kind)
        ):
            yield mention
