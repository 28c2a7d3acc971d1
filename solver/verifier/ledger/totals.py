"""The question's words hold of a total, and of each term that it takes in."""

from __future__ import annotations

from collections.abc import Iterator

from wordstep.frames.graph import Relation
from wordstep.frames.syntax import Word
from wordstep.lexicon.harmless import GROUPS
from wordstep.solver.verifier.ledger.clauses import Mention, Saying
from wordstep.solver.verifier.ledger.entries import WordUse, unspent
from wordstep.solver.verifier.ledger.proof import Term
from wordstep.solver.verifier.ledger.story import Story

LOOSE_VERBS = GROUPS["stative"] | GROUPS["generic"]


def check_total(story: Story) -> Iterator[WordUse]:
    """A bare sum of what was spelt does not say what was "missed", nor one of shapes which "have corners"."""
    proof, question = story.proof, story.question
    if not question.sayings or not proof.names <= {"sum", "same", "parts", "identity", "addition", "change"}:
        return
    asking = question.sayings[0]
    is_new = asking.lemma not in story.told_words and not question.says("total")
    if asking.verb and is_new and _is_no_sum_of_the_told(story, asking):
        yield unspent(asking.verb.span, "not_told")
    yield from (unspent(word.span, "selector") for mention in question.mentions for word in _pickers(story, mention))
    yield from (unspent(each.span, "other_term") for each in _bounds(story))
    if question.says("start") and not question.is_state and not any(each.says("start") for each in story.counted):
        yield unspent(asking.span, "selector")
    yield from (unspent(each.span, "not_told") for each in _untold_traits(story, asking))


def _untold_traits(story: Story, asking: Saying) -> list[Mention]:
    is_of_owners = asking.lemma == "have" and asking.subject is not None and asking.subject.amount.asked
    named = [each for each in asking.objects if is_of_owners and each.noun and not each.amount.asked]
    return [each for each in named if each.noun not in story.told_words]


def _pickers(story: Story, mention: Mention) -> list[Word]:
    """The "record" of "his record time" and the "final" of "her final run" pick one amount, and ask for no sum."""
    if not mention.is_definite or mention.saying.lemma != "be" or mention.slot not in ("subject", "object"):
        return []
    is_an_event = mention.noun in {each.lemma for each in story.counted} | GROUPS["occasions"]
    new = [word for word in mention.phrase.modifiers if word.lemma not in story.told_words]
    return [word for word in new if word.lemma in GROUPS["picking"] or (word.lemma == "final" and is_an_event)]


def _bounds(story: Story) -> list[Saying]:
    """ "Since July began" leaves out what was told before July."""
    ordered = sorted(story.counted, key=lambda each: each.span)
    later = {word for each in ordered[1:] for word in each.lemmas} - (ordered[0].lemmas if ordered else set())
    around = [each for each in story.sayings if each.sentence in story.question.sentences]
    return [each for each in around if "since" in each.joiners and each.holder in later and not each.numbered]


def _is_no_sum_of_the_told(story: Story, asking: Saying) -> bool:
    """Its verb tells what fell short, or the terms are one state at two times, as in "knew 230, and then knew 415"."""
    times = {each.slot for saying in story.counted for each in saying.mentions}
    is_one_state = {"before", "after"} <= times and all(each.lemma in GROUPS["compatible"] for each in story.counted)
    return asking.lemma in GROUPS["falling_short"] or is_one_state


def other_terms(story: Story, relation: Relation, terms: list[Term]) -> Iterator[Mention]:
    mentions = [story.terms[term.quantity] for term in terms if term.quantity in story.terms]
    is_forward = relation.result not in story.proof.givens
    yield from _paid_by_others(story, terms) if is_forward else ()
    yield from _misfits(story, mentions) if relation.result == story.proof.graph.asked else ()
    if is_forward and all(term.sign > 0 for term in terms):
        is_whole = story.proof.does("division") and not any(each.has("name") for each in story.question.mentions)
        yield from () if is_whole else _strays(story, relation.schema == "parts", mentions)
        return
    yield from (each for each in mentions if _is_anothers(story, each))
    if is_forward and relation.schema in ("change", "transfer"):
        held = [each for each in mentions if each.saying.is_state]
        yield from _strays(story, True, held) if len(held) > 1 else ()


def _paid_by_others(story: Story, terms: list[Term]) -> list[Mention]:
    added = [story.terms[quantity] for sign, quantity in terms if sign > 0 and quantity in story.terms]
    return [each for each in added if _is_paid_by_another(story, each)]


def _misfits(story: Story, mentions: list[Mention]) -> list[Mention]:
    """The terms that are no piece of what is asked, where others are."""
    misfits = [each for each in mentions if _is_no_piece(story, each)]
    return misfits if len(misfits) < len(mentions) else []


def _strays(story: Story, are_holdings: bool, mentions: list[Mention]) -> Iterator[Mention]:
    """Where the question picks some terms of a total by a word, those that have a rival word in its place."""
    asked, described = story.question.lemmas, [story.described[mention] for mention in mentions]
    sorts = {word for each in described for word in each.sort} & asked
    verbs = {saying.lemma for saying in story.question.sayings}
    deeds = {word for each in described for word in each.deed - LOOSE_VERBS} & verbs
    is_of_all = not are_holdings or any(each.pronoun == "plural" for each in story.question.mentions)
    names = set() if is_of_all else asked & story.names
    for mention, own in zip(mentions, described, strict=True):
        holder = own.holder & story.names if mention.saying.is_state else set()
        rivals = [(sorts, own.sort), (deeds, own.deed - LOOSE_VERBS), (names, holder)]
        if any(picked and mine and mine.isdisjoint(asked) and picked.isdisjoint(own.words) for picked, mine in rivals):
            yield mention


def _is_no_piece(story: Story, mention: Mention) -> bool:
    """A carrot is no "piece of fruit"."""
    kinds = [each.kind for each in story.question.mentions if each.amount.asked and each.noun == "piece" != each.kind]
    is_named = bool(mention.kind) and mention.kind not in GROUPS["anything"]
    if kinds and mention.noun in ("pair", "set"):
        return True
    return is_named and any(not story.lexicon.may_be(mention.kind, k) and k not in mention.sorts for k in kinds)


def _is_anothers(story: Story, mention: Mention) -> bool:
    """What is spent of "Al's figs" or of "his own money" comes out of no stock but its owner's."""
    saying, holder = mention.saying, story.question.holder
    if holder and holder not in story.names and story.first_term:
        holder = story.first_term.saying.holder
    is_payment = story.verb_class(saying) in ("buy", "pay") and mention.dimension == "money"
    is_outlay = is_payment or story.direction(saying) == "out"
    return (
        story.question.is_state
        and holder in story.names
        and is_outlay
        and bool(_owners(mention, is_payment) - {holder})
    )


def _owners(spent: Mention, is_payment: bool) -> set[str]:
    saying = spent.saying
    things = [each for each in saying.mentions if each.top is spent.top or each.noun in GROUPS["money"]]
    owners = {each.phrase.owner.head.lemma for each in things if each.phrase.owner and each.phrase.owner.head}
    is_payer = (
        is_payment
        and saying.subject is not None
        and (saying.subject.has("person", "name") or saying.subject.article == "possessive")
    )
    return owners | {saying.holder} if is_payer or any("own" in each.modifiers for each in things) else owners


def _is_paid_by_another(story: Story, term: Mention) -> bool:
    """What Al's firm pays is no part of what Al pays."""
    question, payer = story.question, term.saying.subject
    asking = question.sayings[0] if question.sayings else None
    if (
        asking is None
        or payer is None
        or asking.subject is None
        or not asking.lemma == term.saying.lemma in GROUPS["paying"] - {"cost"}
    ):
        return False
    is_one = asking.subject.has("name") or asking.subject.pronoun in ("male", "female")
    return (
        is_one
        and bool(payer.noun)
        and payer.noun != question.holder != ""
        and not story.proof.does("comparison")
        and not payer.phrase.conjuncts
    )
