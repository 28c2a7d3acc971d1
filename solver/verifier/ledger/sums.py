"""The proof in symbols: no amount enters a sum twice, kinds cancel, and words give the signs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from wordstep.frames.base import Span
from wordstep.frames.graph import Relation
from wordstep.frames.syntax import Word
from wordstep.lexicon.harmless import GROUPS
from wordstep.lexicon.units import rate_unit
from wordstep.solver.verifier.ledger.clauses import Mention, Saying, dimension_of
from wordstep.solver.verifier.ledger.entries import WordUse, unspent
from wordstep.solver.verifier.ledger.proof import Term, is_plain_sum
from wordstep.solver.verifier.ledger.story import Story


def check_sums(story: Story) -> Iterator[WordUse]:
    for relation, terms in story.proof.sums:
        yield from _check_directions(story, relation, terms)
        for term, count in Counter(terms).items():
            if count > 1:
                yield unspent(_span(story, term.quantity), "two_routes")
        yield from _check_retelling(story, terms)
        yield from _check_overlap(story, terms)
        yield from _check_terms(story, relation, terms)
        yield from _check_cancelling(story, terms)
    yield from _check_crossing(story)
    for relation in story.proof.relations:
        if is_plain_sum(relation):
            yield from _check_kinds(story, relation)
        if relation.rule == "each" and relation.operation == "product" and _is_intensive(story, relation):
            yield unspent(_span(story, relation.result), "kinds_differ")
        if relation.operation == "sum":
            yield from _check_signs(story, relation)
            yield from _check_shares(story, relation)


def _span(story: Story, quantity: int) -> Span:
    graph, given = story.proof.graph, story.proof.givens.get(quantity)
    return (*(given.spans if given else ()), *graph.quantities[quantity].spans, graph.question)[0]


def _is_intensive(story: Story, product: Relation) -> bool:
    """A speed, a temperature, an age or a time spent together is not shared out among those who have it, nor added."""
    whole, count = story.terms.get(product.result), story.terms.get(product.operands[1])
    if count is None or "unit" in count.traits:
        return False
    if whole is None:
        return (
            "old" in story.asked_lemmas
            and story.asked_lemmas.isdisjoint(GROUPS["counting"])
            and count.slot == "subject"
            and not any(each.says("total") for each in story.question)
        )
    dimension = dimension_of(whole.noun)
    is_speed = bool(rate_unit(whole.noun)) or (dimension == "length" and whole.slot == "at")
    is_together = dimension in ("time", "length") and whole.saying is count.saying and count.slot == "subject"
    return (
        is_speed
        or dimension == "temperature"
        or (is_together and "total" not in whole.saying.lemmas and not whole.saying.says("total"))
    )


def _check_kinds(story: Story, relation: Relation) -> Iterator[WordUse]:
    quantities, lexicon = story.proof.graph.quantities, story.lexicon
    whole = quantities[relation.result].measure
    for operand in relation.operands:
        part = quantities[operand].measure
        if whole.dimension == part.dimension == "count" and whole.unit and part.unit and whole.unit != part.unit:
            mention = story.terms.get(operand)
            names = {part.unit, *((mention.kind, *mention.sorts) if mention else ())}
            if GROUPS["anything"].isdisjoint((whole.unit, part.unit)) and not any(
                lexicon.may_be(name, whole.unit) or lexicon.may_be(whole.unit, name) for name in sorted(names)
            ):
                yield unspent(_span(story, operand), "kinds_differ")


def _check_signs(story: Story, relation: Relation) -> Iterator[WordUse]:
    """ "Less" takes away and "more" adds."""
    for sign, operand in zip(relation.signs, relation.operands, strict=True):
        if (mention := story.terms.get(operand)) is None or (degree := _degree(mention)) is None:
            continue
        is_less = degree.norm in GROUPS["less"]
        is_delta = relation.schema == "comparison" and operand == relation.operands[-1]
        if (is_delta and is_less != (sign < 0)) or (relation.schema != "comparison" and is_less and sign > 0):
            yield unspent(degree.span, "direction")
        elif is_delta and _is_turned_round(mention, story.terms.get(relation.operands[0])):
            yield unspent(degree.span, "direction")


def _is_turned_round(delta: Mention, reference: Mention | None) -> bool:
    """ "Bo has 3 more than Al" is not measured from Bo's own amount."""
    actor = delta.saying.holder
    standards = [each for member in delta.saying.dependents if member.link == "than" for each in member.mentions]
    is_against_another = any("name" in each.traits and each.noun != actor for each in standards)
    is_named = delta.saying.clause.subject is not None and delta.saying.link != "relative" and bool(actor)
    return (
        is_named
        and is_against_another
        and reference is not None
        and reference.saying.holder == actor
        and not delta.saying.subject.owner
        and "name" in delta.saying.subject.head.traits
    )


def _degree(mention: Mention) -> Word | None:
    """The "fewer" of "3 fewer", or the "younger" of "3 years younger"."""
    end, amount = mention.phrase.span[1], mention.phrase.amount
    after = [part.word for part in mention.saying.parts if part.kind == "degree" and 0 <= part.span[0] - end < 3]
    return amount.degree if amount and amount.degree else after[0] if after else None


def _check_crossing(story: Story) -> Iterator[WordUse]:
    """Two rates that each have their own count are not each multiplied by both."""
    pairs = [each.operands for each in story.proof.relations if each.operation == "product" and each.rule == "each"]
    pairs = [pair for pair in pairs if all(operand in story.terms for operand in pair)]
    rates, counts = Counter(rate for rate, _ in pairs), Counter(count for _, count in pairs)
    for rate, count in pairs:
        if rates[rate] > 1 and counts[count] > 1:
            yield unspent(_span(story, count), "two_routes")


def _check_retelling(story: Story, terms: list[Term]) -> Iterator[WordUse]:
    seen: dict[tuple[int, Fraction], Mention] = {}
    told = [(sign, story.terms[quantity]) for sign, quantity in terms if quantity in story.terms]
    for sign, mention in sorted(told, key=lambda each: each[1].phrase.span):
        earlier = seen.get((sign, mention.numbers[0].value))
        if earlier is not None and _tells_again(mention, earlier):
            yield unspent(mention.numbers[0].span, "two_routes")
        if mention.slot != "subject" and any(word.lemma == "same" for word in mention.phrase.modifiers):
            yield unspent(mention.numbers[0].span, "two_routes")
        seen[sign, mention.numbers[0].value] = mention


def _tells_again(mention: Mention, earlier: Mention) -> bool:
    """ "So Bo received 6", "that is, 12 eggs" and "that $25"."""
    saying, determiner = mention.saying, mention.phrase.determiner
    is_gloss = mention.slot == "apposition" or (saying.lemma in ("be", "mean") and saying.link in ("relative", "gap"))
    is_gloss = is_gloss and earlier.saying.lemma != "be"
    is_pointed_at = determiner is not None and determiner.sense == "definite" and not mention.sorts
    subject = saying.mentions[0]
    is_its_price = (
        saying.lemma == "cost"
        and subject.is_definite
        and subject.noun in earlier.saying.lemmas
        and earlier.saying.lemma != "cost"
    )
    return is_its_price or is_gloss or is_pointed_at or any(word.norm == "so" for word in saying.clause.joiners)


def _check_overlap(story: Story, terms: list[Term]) -> Iterator[WordUse]:
    """Those who like one thing may like another too, and a total of them counts some twice."""
    if any(term.sign < 0 for term in terms):
        return
    mentions = [story.terms[term.quantity] for term in terms if term.quantity in story.terms]
    habits = [
        saying
        for mention in mentions
        if "person" in mention.traits or not mention.noun
        for saying in _said_of(mention)
        if _is_compatible(saying)
    ]
    if len(habits) > 1 and "only" not in habits[1].lemmas:
        yield unspent(habits[1].span, "overlap")


def _check_cancelling(story: Story, terms: list[Term]) -> Iterator[WordUse]:
    """Times that run together do not add, and nor do steps north and south, for where one ends up."""
    sayings = [story.terms[each].saying for sign, each in terms if sign > 0 and each in story.terms]
    holders = Counter(saying.holder for saying in sayings)
    for saying in sayings if story.proof.asked.dimension == "time" else ():
        for word in saying.clause.joiners:
            if word.norm == "while" and holders[saying.holder] > 1 and saying.lemma != sayings[0].lemma:
                yield unspent(word.span, "overlap")
    ways = {word.lemma: word for saying in sayings for word in saying.words}
    for one, other in map(str.split, sorted(GROUPS["opposites"])):
        if one in ways and other in ways and story.asks_state and story.proof.asked.dimension == "length":
            yield unspent(ways[other].span, "direction")


def _check_terms(story: Story, relation: Relation, terms: list[Term]) -> Iterator[WordUse]:
    adds = sum(sign > 0 for sign, _ in terms) > 1 and relation.schema == "parts"
    for sign, quantity in terms:
        factors = [
            each
            for product in story.proof.uses[quantity]
            if product.rule == "each" and product.result == quantity
            for each in product.operands
        ]
        for mention in filter(None, map(story.terms.get, (quantity, *factors))):
            saying = mention.saying
            if (
                adds
                and sign > 0
                and saying.says("total")
                and saying.lemma in GROUPS["stative"]
                and saying.mentions[0].is_they
                and not saying.bases
            ):
                yield unspent(mention.phrase.span, "two_routes")
            elif quantity in story.terms and (
                _is_elsewhere(story, mention, sign) or (sign < 0 and _is_not_taken_away(story, mention))
            ):
                yield unspent(saying.span, "direction")


def _is_not_taken_away(story: Story, mention: Mention) -> bool:
    """A need is no loss, nor are those who only do something, nor those who leave another place."""
    saying, name = mention.saying, story.verb_class(mention.saying)
    if name == "need":
        is_lack = mention.phrase.amount is not None and mention.phrase.amount.degree is not None
        return (
            not is_lack
            and mention.place == "object"
            and any(story.verb_class(each) == "need" for each in story.question)
            and "more" in story.asked_norms
            and not saying.says("still")
        )
    if (
        not story.asks_state
        or mention.slot != "subject"
        or story.denying
        or any(each.says("left", "still") for each in story.question)
    ):
        return False
    return name == "act" and story.asked_lemmas <= {
        "be",
        "there",
        *(each.noun for each in story.asked_mentions if each.is_asked),
    }


def _is_elsewhere(story: Story, mention: Mention, sign: int) -> bool:
    """Those who leave another place are no loss to this one, and those who go to another are no gain."""
    places = {each.noun for each in story.asked_mentions if each.slot in ("in", "on", "at") and each.is_definite}
    first, saying = story.first_term, mention.saying
    if not story.asks_state or not places or first is None or saying not in story.changes or mention.slot != "subject":
        return False
    slots = ("into", "onto", "on", "object") if sign > 0 else ("from", "out of", "off", "of", "object")
    ends = {
        each.noun for each in saying.mentions if each.slot in slots and each.is_definite and each.top is not mention
    }
    here = places & first.saying.lemmas
    return bool(ends and here) and ends.isdisjoint(first.saying.lemmas) and here.isdisjoint(saying.lemmas)


def _said_of(mention: Mention) -> list[Saying]:
    if mention.slot == "subject":
        return [mention.saying]
    return [each for each in mention.saying.dependents if each.link == "relative" and not each.numbered]


def _is_compatible(saying: Saying) -> bool:
    is_habit = saying.lemma in GROUPS["compatible"] and bool(saying.objects)
    is_skill = any(word.norm == "can" for word in saying.clause.auxiliaries)
    return (is_habit or is_skill) and not saying.clause.negation and len(saying.numbered) < 2


def _check_shares(story: Story, relation: Relation) -> Iterator[WordUse]:
    """ "Half of the figs" is no term of a sum beside a whole number."""
    mentions = [story.terms[each] for each in relation.operands if each in story.terms]
    shares = [each for each in mentions if each.scales and each.phrase.of is not None and not each.noun]
    wholes = [each for each in mentions if not each.scales and each.numbers[0].value.denominator == 1]
    if shares and any(each.numbers[0].value > 1 for each in wholes):
        yield unspent(shares[0].numbers[0].span, "kinds_differ")


def _check_directions(story: Story, relation: Relation, terms: list[Term]) -> Iterator[WordUse]:
    """What a holder starts with and gets stands on one side of the equation, and what it loses on the other."""
    sides: dict[str, int] = {}
    told = [(sign, story.terms.get(each) or story.unknowns.get(each)) for sign, each in (*terms, (-1, relation.result))]
    for place, (sign, mention) in enumerate(told):
        way = _way(story, mention, is_start=place == 0 and relation.schema in ("change", "transfer")) if mention else 0
        if mention and way and sides.setdefault(mention.saying.holder, sign * way) != sign * way:
            yield unspent(mention.saying.span, "direction")


def _way(story: Story, mention: Mention, is_start: bool) -> int:
    saying = mention.saying
    if (
        saying.says("total")
        or "total" in saying.lemmas
        or not story.asks_state
        and story.proof.names.isdisjoint(("rest", "change"))
    ):
        return 0
    if mention.place != "object" or saying.clause.passive or saying.clause.negation or not saying.holder:
        return 0
    name = story.verb_class(saying)
    if name == "have":
        is_forward = (
            story.asks_state and story.proof.names.isdisjoint(("rest", "shortfall")) and mention is story.first_term
        )
        return int(is_start and is_forward and not saying.says("now", "left", "end") and not story.asks_start)
    return {"get": 1, "give": -1, "consume": -1, "pay": -1}.get(name, 0)
