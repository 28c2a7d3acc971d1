"""Worked out in symbols, no amount enters a sum by two routes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from wordstep.lexicon.harmless import GROUPS
from wordstep.solver.verifier.ledger.clauses import Mention, Saying
from wordstep.solver.verifier.ledger.entries import WordUse, unspent
from wordstep.solver.verifier.ledger.overlaps import overlapping, seen_by_both
from wordstep.solver.verifier.ledger.proof import Term
from wordstep.solver.verifier.ledger.story import Story


def check_routes(story: Story) -> Iterator[WordUse]:
    proof = story.proof
    for relation, terms in proof.sums:
        yield from (unspent(proof.span(term.quantity), "two_routes") for term, n in Counter(terms).items() if n > 1)
        told = [(sign, story.terms[quantity]) for sign, quantity in terms if quantity in story.terms]
        yield from _retold(sorted(told, key=lambda each: each[1].span))
        yield from _frames(told)
        yield from _headings(story, [mention for sign, mention in told if sign > 0])
        yield from _short_of_members(story, story.terms.get(relation.result), len(terms))
        if all(term.sign > 0 for term in terms) and len(terms) > 1:
            yield from overlapping([mention for _, mention in told], proof.asked.dimension)
            yield from _parts_beside_wholes(story, [mention for _, mention in told])
            yield from seen_by_both(story, [mention for _, mention in told])
            yield from _totals_among(story, terms) if relation.schema == "parts" else ()
    yield from _crossed(story)
    wholes = Counter(each.result for each in proof.relations if each.schema == "parts" and each.result in proof.givens)
    yield from (unspent(proof.span(whole), "two_routes") for whole, count in wholes.items() if count > 1)


def _retold(terms: list[tuple[int, Mention]]) -> Iterator[WordUse]:
    seen: dict[tuple[int, Fraction], Mention] = {}
    for sign, mention in terms:
        number = mention.numbers[0]
        earlier = seen.get((sign, number.value))
        if (earlier and _tells_again(mention, earlier)) or (mention.slot != "subject" and "same" in mention.modifiers):
            yield unspent(number.span, "two_routes")
        seen[sign, number.value] = mention


def _frames(terms: list[tuple[int, Mention]]) -> Iterator[WordUse]:
    """The 20 minutes "in a 90-minute game", and 25 "out of 55", are part of it."""
    inside = {(sign, each.saying) for sign, each in terms if each.place in ("subject", "object")}
    for sign, mention in terms:
        is_size = mention.slot == "size" and any(
            each.saying is mention.saying and each.place != mention.place and other == sign for other, each in terms
        )
        is_frame = is_size or (mention.place in ("in", "during", "out of", "from") and (sign, mention.saying) in inside)
        is_a_part = _is_some_of_them(mention) and (sign, mention.saying.host) in inside
        if is_frame or is_a_part or _is_counted_in(mention, sign, terms):
            yield unspent(mention.numbers[0].span, "two_routes")


def _is_counted_in(mention: Mention, sign: int, terms: list[tuple[int, Mention]]) -> bool:
    """ "With the 12 new ones, it has 59" takes them in, and "a bag of 50 has 9 black ones" among the 50."""
    is_within = (mention.slot == "with" and mention.is_definite) or (mention.slot, mention.place) == ("of", "subject")
    held = [each for other, each in terms if other == sign and each.saying is mention.saying and each.slot == "object"]
    return is_within and mention.saying.is_state and bool(held)


def _is_some_of_them(mention: Mention) -> bool:
    """As the 8 of "20 pies, 8 with cherries" is."""
    saying = mention.saying
    is_aside = saying.link == "gap" and not saying.joiners and not mention.noun
    has_trait = any(each.slot == "with" for each in saying.mentions)
    return is_aside and has_trait and saying.host is not None and len(saying.host.dependents) == 1


def _short_of_members(story: Story, total: Mention | None, count: int) -> Iterator[WordUse]:
    """What three people have together is no sum of two of them."""
    subject = total.saying.subject if total and total.saying.is_total | ("combined" in total.saying.lemmas) else None
    if subject is None and total and total.saying.host:
        subject = total.saying.host.subject if "combined" in total.saying.host.lemmas else None
    if subject and len(subject.phrase.conjuncts) > count > 1 and story.proof.does("sum", "rest"):
        yield unspent(subject.span, "uncounted_thing")


def _tells_again(mention: Mention, earlier: Mention) -> bool:
    """As "so Bo received 6", "which is 12 eggs", "that $25" and "the book cost $10" do."""
    saying, before = mention.saying, earlier.saying
    is_gloss = mention.slot == "apposition" or (saying.lemma in ("be", "mean") and saying.link in ("relative", "gap"))
    is_gloss = is_gloss or any(each.lemma == "be" and not each.mentions for each in before.dependents)
    is_pointed_at = mention.article == "definite" and not mention.sorts
    is_said_again = (is_gloss and before.lemma != "be") or is_pointed_at or "so" in saying.joiners
    is_reworded = _is_the_other_side(saying, before) or _is_in_other_words(mention, earlier)
    return is_said_again or is_reworded or _tells_the_outlay_again(saying, earlier)


def _tells_the_outlay_again(saying: Saying, earlier: Mention) -> bool:
    """After "bought a $5 pen", both "the pen cost $5" and "paid $5" tell of that outlay."""
    subject, before = saying.subject, earlier.saying
    if saying.lemma == "pay":
        is_for_nothing_else = all(each.numbers or each is subject for each in saying.mentions)
        return is_for_nothing_else and earlier.slot in ("size", "for") and saying.holder == before.holder
    is_bought = subject is not None and subject.is_definite and subject.noun in before.lemmas
    return is_bought and saying.lemma == "cost" != before.lemma


def _is_in_other_words(mention: Mention, earlier: Mention) -> bool:
    """After "won 3 prizes", nothing says that the 3 of "took 3 prizes home" are others."""
    saying, before = mention.saying, earlier.saying
    is_further = mention.amount.degree or mention.article == "another" or saying.says("also", "later") or mention.sorts
    settings = [
        each for each in saying.mentions if each.slot not in ("subject", "in") and not each.numbers and each.noun
    ]
    is_one_doer = saying.holder == before.holder != "" or before.lemma == "cost"
    are_alike = mention.noun == earlier.noun != "" and not (saying.is_state or before.is_state)
    is_next = saying.sentence - before.sentence == (before.lemma != "cost")
    return are_alike and is_one_doer and is_next and saying.lemma != before.lemma and not (is_further or settings)


def _is_the_other_side(saying: Saying, before: Saying) -> bool:
    """ "Bo got 3 from Al" is "Al gave Bo 3"."""
    parties = [{each.noun for each in side.mentions if each.has("name")} for side in (saying, before)]
    return len(parties[0]) == 2 and parties[0] == parties[1] and saying.holder != before.holder


def _totals_among(story: Story, terms: list[Term]) -> Iterator[WordUse]:
    """What "they have together" holds the other terms already, whatever rate it is multiplied by."""
    for _, quantity in terms:
        products = [each for each in story.proof.uses[quantity] if each.rule == "each" and each.result == quantity]
        for mention in filter(None, map(story.terms.get, (quantity, *(q for each in products for q in each.operands)))):
            saying = mention.saying
            is_theirs = saying.subject is not None and saying.subject.pronoun == "plural"
            is_joint = is_theirs and saying.is_state and saying.says("total") and not saying.bases
            if is_joint or _spans_the_others(story, saying):
                yield unspent(mention.span, "two_routes")


def _crossed(story: Story) -> Iterator[WordUse]:
    """Two rates that each have their own count are not each multiplied by both."""
    pairs = [each.operands for each in story.proof.relations if each.operation == "product" and each.rule == "each"]
    pairs = [
        pair
        for pair in pairs
        if (pair[0] in story.terms and story.proof.graph.quantities[pair[1]].measure.dimension == "count")
        or all(each in story.terms for each in pair)
    ]
    rates, counts = Counter(rate for rate, _ in pairs), Counter(count for _, count in pairs)
    for rate, count in pairs:
        if rates[rate] > 1 and counts[count] > 1:
            yield unspent(story.proof.span(count), "two_routes")


def _spans_the_others(story: Story, total: Saying) -> bool:
    """What was sold "at the fair and the market" or "over both days" holds what was sold at one of them."""
    settings = [each for each in total.mentions if not each.top.numbers and each.place not in ("subject", "object")]
    is_of_both = any(each.amount.quantifier is not None and each.amount.quantifier.norm == "both" for each in settings)
    listed = {word for each in settings if each.slot == "conjunct" for word in each.sorts or {each.noun}}
    others = [each for each in story.counted if each is not total and each.lemma == total.lemma and not each.bases]
    is_named = total.is_total and any(not listed.isdisjoint(each.lemmas) for each in others)
    return bool(others) and (is_named or (is_of_both and not total.bases))


def _parts_beside_wholes(story: Story, terms: list[Mention]) -> Iterator[WordUse]:
    for whole, part in pairwise(sorted(terms, key=lambda each: each.span)):
        if (
            _is_said_to_be_of(part, whole, len(terms))
            or _is_its_price(part, whole)
            or _is_within_its_day(story, part, whole)
        ):
            yield unspent(part.span, "two_routes")


def _is_said_to_be_of(part: Mention, whole: Mention, terms: int) -> bool:
    """ "5 of them" are among the 17 that were just counted, and "$2 of it" is within the $6."""
    of = part.phrase.of
    if (
        of is None
        or of.head is None
        or "pronoun" not in of.head.traits
        or not whole.noun
        or whole.phrase.of
        or part.scales
    ):
        return False
    is_counted_again = terms == 2 and whole.saying.is_state and part.slot == "subject" and not part.noun
    return is_counted_again or part.saying.host is whole.saying


def _is_its_price(price: Mention, paid: Mention) -> bool:
    """What was paid "for a book that costs $12" is not paid on top of the $12."""
    saying = price.saying
    is_of_ware = saying.link == "relative" and saying.host is paid.saying and saying.lemma == "cost"
    return is_of_ware and paid.saying.lemma in ("pay", "spend") and paid.slot == "object"


def _is_within_its_day(story: Story, part: Mention, whole: Mention) -> bool:
    """What was read "before lunch" may be among what was read "today"."""
    times = whole.saying.lemmas, part.saying.lemmas
    hours = GROUPS["meals"] | GROUPS["hours"]
    is_whole_day = "today" in times[0] & story.question.lemmas and times[0].isdisjoint(hours)
    is_further = part.amount.degree is not None or part.saying.says("also", "later") or part.article == "another"
    is_alike = (part.saying.lemma, part.saying.holder) == (whole.saying.lemma, whole.saying.holder)
    return is_whole_day and is_alike and not times[1].isdisjoint(hours) and not is_further


def _headings(story: Story, added: list[Mention]) -> Iterator[WordUse]:
    """In "10 fruits: 6 apples and 4 pears" and "that makes 12", a total stands beside its own parts."""
    for mention in added:
        saying, subject = mention.saying, mention.saying.subject
        is_that = subject is not None and story.text.text[slice(*subject.span)].lower() in ("that", "this")
        is_restated = is_that and saying.lemma == "make" and not mention.amount.degree and bool(story.changes)
        if is_restated or _is_detailed(story, mention, added):
            yield unspent(mention.span, "two_routes")


def _is_detailed(story: Story, total: Mention, added: list[Mention]) -> bool:
    parts = [each for each in added if each is not total and total.saying in (each.saying, each.saying.host)]
    is_wider = total.kind == story.proof.asked.unit and not total.sorts
    is_wider = is_wider and all(each.kind != total.kind or each.sorts for each in parts)
    return len(parts) > 1 and is_wider and total.numbers[0].value == sum(each.numbers[0].value for each in parts)
