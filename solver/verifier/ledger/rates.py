"""Units cancel: what is said of each is multiplied out or is asked of each, and so is what is said of several times."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from wordstep.frames.base import Span
from wordstep.lexicon.harmless import GROUPS
from wordstep.lexicon.units import conversion
from wordstep.solver.verifier.ledger.clauses import Mention, Saying, dimension_of
from wordstep.solver.verifier.ledger.entries import WordUse, interpreted, unspent
from wordstep.solver.verifier.ledger.proof import MULTIPLYING, Term
from wordstep.solver.verifier.ledger.story import Story

_PERIODS = {"annual": "year", "yearly": "year", "monthly": "month", "weekly": "week"}


def _spend_both(story: Story, givens: Counter[Span]) -> Iterator[WordUse]:
    """ "Al and Bo both brought 4" says it of each."""
    for word in (part.word for saying in story.counted if saying.numbered for part in saying.parts if part.word):
        if word.norm == "both":
            yield interpreted(word.span, _counts_both(story, givens), "rate")


def _compared_with_all(story: Story) -> Iterator[WordUse]:
    """To be twice what is "in all the rows" is not to be twice what is in each."""
    proof = story.proof
    compared = [each.operands for each in proof.relations if each.schema == "comparison"]
    bases = {proof.graph.quantities[each].measure.per for operands in compared for each in operands} - {""}
    for standard in (each for saying in story.counted for each in saying.standards if each.kind in bases):
        if standard.amount.quantifier is not None and standard.amount.quantifier.sense == "all":
            yield unspent(standard.span, "rate")


def spend_rates(story: Story) -> Iterator[WordUse]:
    question, does = story.question, story.proof.does
    givens = Counter(given.spans[0] for given in story.proof.givens.values() if given.spans)
    told = [saying for saying in story.told if saying.bases and saying in story.live]
    bases = Counter(noun for saying in told for _, noun in saying.bases)
    for saying in filter(story.counted.__contains__, told):
        is_spent = _is_distributed(story, saying, givens) and not _shares_its_things(story, saying)
        for span, noun in saying.bases:
            is_echo = question.is_of_each or noun in question.lemmas
            yield interpreted(span, is_spent and _is_cancelled(story, noun, bases[noun]), "rate", is_echo)
    yield from _spend_both(story, givens)
    yield from _compared_with_all(story)
    for span, noun in (base for saying in question.sayings for base in saying.bases):
        is_worked_out = does("multiplication", "conversion") and (dimension_of(noun) != "time" or _is_timed(story))
        yield interpreted(span, is_worked_out, "rate", bool(told) or noun in story.counted_lemmas)


def _is_timed(story: Story) -> bool:
    """The proof has a time or is told so much in a time, or the story tells of days to take the mean over."""
    bases = [story.proof.graph.quantities[each].measure.per for each in story.proof.givens]
    is_dated = any(mention.has("time") for saying in story.told for mention in saying.mentions)
    return is_dated or "time" in story.dimensions or "time" in map(dimension_of, bases)


def _is_distributed(story: Story, saying: Saying, givens: Counter[Span]) -> bool:
    """ "Bo and Al have 5 each" needs no product: it gives a value to two quantities, or to the one that is asked."""
    is_repeated = any(givens[number.span] > 1 for each in saying.numbered for number in each.numbers)
    is_multiplied = story.proof.does("multiplication") and _all_are_multiplied(story, saying)
    is_multiplied = is_multiplied and (_has_a_factor(story, saying) or all(noun for _, noun in saying.bases))
    return is_repeated or is_multiplied or _is_asked_of_one(story, saying)


def _shares_its_things(story: Story, saying: Saying) -> bool:
    """If each child sees "the 7 lions", there are no more lions for that, and no more of what each lion has."""
    others = {noun for each in story.counted if each is not saying for _, noun in each.bases}
    known = [each for each in saying.objects if each in story.used and each.article == "definite"]
    return any(each.noun in others for each in known)


def _has_a_factor(story: Story, saying: Saying) -> bool:
    """Some number of the clause itself enters a product or comes out of one, and not only a number of another."""
    proof = story.proof
    own = [each for mention in saying.numbered for each in map(story.quantity_of, mention.numbers) if each is not None]
    is_compared = [relation.schema == "comparison" for each in own for relation in proof.uses[each]]
    results = {each.result for each in proof.relations if each.operation in MULTIPLYING}
    return not own or any(is_compared) or any(each in proof.multiplied or each in results for each in own)


def _is_cancelled(story: Story, base: str, rates: int) -> bool:
    """Where the question names a time, so much a day needs a count of days, or another rate to be divided by."""
    is_timed = "time" in story.dimensions or base in story.kinds
    asks_period = any(each.has("time") for each in story.question.mentions)
    return dimension_of(base) != "time" or is_timed or not asks_period or (rates > 1 and story.proof.does("division"))


def _all_are_multiplied(story: Story, saying: Saying) -> bool:
    """What "each got" covers all that they got: $6 for lunch, and $2 for fares."""
    if (
        not saying.subject
        or not (saying.subject.article == "each" or saying.says("each"))
        or saying.subject.phrase.conjuncts
    ):
        return True
    twins = [each for each in saying.dependents if each.link == "gap" and not each.bases and len(each.objects) == 1]
    numbers = [n for each in twins for mention in each.objects for n in mention.numbers]
    return all(each is None or each in story.proof.multiplied for each in map(story.quantity_of, numbers))


def _is_asked_of_one(story: Story, saying: Saying) -> bool:
    members = saying.subject.phrase.conjuncts if saying.subject else ()
    return any(each.head and each.head.lemma in story.question.lemmas for each in members)


def _narrows_the_week(mention: Mention, is_idle: bool) -> bool:
    """As "on Mondays" and "every day that the shop opens" do."""
    saying = mention.saying
    is_described = mention is saying.mentions[-1] and any(each.link == "relative" for each in saying.dependents)
    if mention.noun == "day" and mention.article == "each" and (mention.phrase.relative or is_described):
        return True
    return _names_some_days(mention) and (not is_idle or _is_plural(mention))


def spend_occasions(story: Story, idle: set[Saying]) -> Iterator[WordUse]:
    """A list of days says how often, and a time in the question says for how long."""
    constants = {given.constant for given in story.proof.givens.values()}
    for saying in story.sayings:
        if saying.verb and saying in story.counted and "day/hour" in constants and _is_waking(story, saying):
            yield unspent(saying.verb.span, "occasions")
        for mention in saying.mentions:
            if "week/day" in constants and _narrows_the_week(mention, saying in idle):
                yield unspent(mention.span, "occasions")
            elif saying in story.live and _is_one_place(story, mention):
                yield unspent(mention.span, "overlap")
            elif saying.asks and _is_a_stretch(story, mention) and mention.noun not in story.counted_lemmas:
                yield interpreted(mention.span, _runs_over_time(story, saying), "occasions")
            elif not saying.asks:
                yield from _told_occasion(story, mention)


def _told_occasion(story: Story, mention: Mention) -> Iterator[WordUse]:
    saying = mention.saying
    if saying in story.counted and _lists_occasions(mention):
        yield interpreted(mention.span, _covers_the_list(story, mention), "occasions")
    elif mention.vague and saying.bases and mention.dimension == "time" and saying not in story.counted:
        yield unspent(mention.span, "vague_amount")
    elif _is_one_unit(story, mention):
        yield unspent(mention.span, "unused_number")


def _is_waking(story: Story, saying: Saying) -> bool:
    """No one does it for all 24 hours of a day."""
    is_someone = saying.subject is not None and (
        saying.subject.has("name", "person") or saying.subject.pronoun in ("male", "female")
    )
    is_a_deed = is_someone and not saying.is_state and saying.lemma not in GROUPS["ceaseless"]
    return is_a_deed or "night" in saying.lemmas or saying.lemma in GROUPS["waking"]


def _names_some_days(mention: Mention) -> bool:
    head = mention.phrase.head
    return head is not None and (head.sense in ("weekday", "weekdays") or mention.noun in GROUPS["some_days"])


def _is_one_place(story: Story, mention: Mention) -> bool:
    """Things "in one pan" or "on the same line" may take their time together."""
    if mention.slot not in ("in", "on") or mention.dimension or story.proof.asked.dimension != "time":
        return False
    is_the_vessel = mention.is_definite and mention.saying.lemma in GROUPS["processes"]
    is_one = is_the_vessel or "same" in mention.modifiers or any(number.value == 1 for number in mention.numbers)
    return is_one and mention not in story.used and story.proof.does("each", "steady rate") and not mention.has("time")


def _is_a_stretch(story: Story, mention: Mention) -> bool:
    """As "in a year" is, and the "next year" of an age; but not "in years" or "that year"."""
    is_shift = "old" in mention.saying.lemmas and not mention.sorts.isdisjoint(("next", "last"))
    is_time = mention.dimension == "time" and not mention.phrase.amount and mention.place != "subject"
    return is_time and (is_shift or mention.article == "indefinite" or _is_longer_than_told(story, mention))


def _is_longer_than_told(story: Story, period: Mention) -> bool:
    """ "For the week", in a story of so much a day."""
    return period.article == "definite" and not period.sorts and period.noun != "day" and "daily" in story.told_words


def _runs_over_time(story: Story, saying: Saying) -> bool:
    if "old" in saying.lemmas:
        return story.proof.does("change", "ages")
    return "time" in story.dimensions or "time" in map(dimension_of, story.proof.bases)


def _lists_occasions(mention: Mention) -> bool:
    """As "on Monday and Friday" and "to school and back" do."""
    heads = [each.head for each in mention.phrase.conjuncts if each.head and each.amount is None]
    if len(heads) < 2 or mention.slot in ("subject", "object"):
        return False
    are_times = all("time" in each.traits or each.lemma in GROUPS["meals"] for each in heads)
    return are_times or heads[-1].lemma in ("back", "home")


def _covers_the_list(story: Story, mention: Mention) -> bool:
    """The proof counts the list, or takes the number for a whole that the question asks a part of."""
    members = {each.head.lemma for each in mention.phrase.conjuncts if each.head}
    is_split = not members.isdisjoint(story.question.lemmas) and story.proof.does("subtraction")
    return is_split or mention.saying.is_total or mention.saying.says("respectively") or story.has_given(mention.span)


def _is_one_unit(story: Story, mention: Mention) -> bool:
    """Where the proof is about times, "an hour" is a number too."""
    if mention.article != "indefinite" or mention.slot not in ("object", "for", "extent") or mention.saying.numbered:
        return False
    is_base = mention.phrase.of is not None or mention.saying.link == "to"
    return (
        not (is_base or mention.sorts) and mention.dimension in story.dimensions and not story.has_given(mention.span)
    )


def _raises(story: Story, terms: list[Term]) -> list[Mention]:
    """A raise is of the rate, so it is no term beside what the rate comes to."""
    told = [story.terms[quantity] for _, quantity in terms if quantity in story.terms]
    return [each for each in told if each.top.noun in GROUPS["raises"]]


def check_parallel_rates(story: Story) -> Iterator[WordUse]:
    """Amounts that are told alike are worked alike: one is not counted once beside another that is multiplied out."""
    proof = story.proof
    products = [each for each in proof.relations if each.rule == "each" and each.operation == "product"]
    rates = {each.result: story.terms.get(each.operands[0]) for each in products if proof.values[each.operands[1]] != 1}
    for _, terms in proof.sums:
        verbs = {
            (sign, rate.saying.lemma) for sign, each in terms if (rate := rates.get(each)) and rate.slot == "object"
        }
        if any(quantity in rates for _, quantity in terms):
            yield from (unspent(each.span, "rate") for each in _raises(story, terms))
        for sign, quantity in terms if verbs else ():
            mention = story.terms.get(quantity)
            if mention and (sign, mention.saying.lemma) in verbs and _may_recur(mention):
                yield unspent(mention.numbers[0].span, "rate")


def _may_recur(mention: Mention) -> bool:
    """It is told as a habit or a price, and not as one occasion."""
    saying = mention.saying
    clause = saying.host.clause if saying.link == "gap" and saying.host else saying.clause
    is_dated = any(each.has("time") and not each.numbers for each in saying.mentions) or saying.says("later", "also")
    is_habit = clause.form in ("s", "present", "base") and not saying.is_state and saying.link != "relative"
    return is_habit and not (is_dated or mention.amount.degree or saying.is_total)


def _is_plural(days: Mention) -> bool:
    return days.phrase.head is not None and days.phrase.head.norm != days.noun


def _periods(saying: Saying) -> list[tuple[Span, str]]:
    periods = [(each.span, each.noun) for each in saying.mentions if each.dimension == "time" and not each.sorts]
    return periods + [(word.span, _PERIODS[word.lemma]) for word in saying.words if word.lemma in _PERIODS]


def check_periods(story: Story) -> Iterator[WordUse]:
    """So much a month, where the text speaks of a year and the proof has none, is likely to be counted too seldom."""
    proof = story.proof
    units = {each.unit for each in proof.measures if each.dimension == "time"} | proof.bases
    rated = {noun for saying in story.counted for _, noun in saying.bases if dimension_of(noun) == "time"}
    if not rated or any(each.dimension == "time" and not each.per for each in proof.measures):
        return
    for saying in story.sayings:
        for span, period in _periods(saying):
            if period not in units | rated and all((conversion(period, each) or 0) > 1 for each in rated):
                yield unspent(span, "occasions")


def _counts_both(story: Story, givens: Counter[Span]) -> bool:
    proof = story.proof
    is_listed = any(given.source == "listed" for given in proof.givens.values())
    is_of_them = any(each.pronoun == "plural" for each in story.question.mentions) and not proof.computes
    is_of_one = not (is_of_them or story.question.says("total") or "total" in story.question.lemmas)
    return is_listed or max(givens.values(), default=0) > 1 or is_of_one or proof.does("addition")
