"""Words give the signs: "less" takes away, and a holder's gains and losses stand on opposite sides."""

from __future__ import annotations

from collections.abc import Iterator

from wordstep.frames.graph import Relation
from wordstep.frames.syntax import Word
from wordstep.lexicon.harmless import GROUPS
from wordstep.solver.verifier.ledger.clauses import Mention, Saying
from wordstep.solver.verifier.ledger.entries import WordUse, unspent
from wordstep.solver.verifier.ledger.proof import Term
from wordstep.solver.verifier.ledger.story import Story

_LEVELS = {"rise": 1, "fall": -1}
_WAYS = {"get": 1, "give": -1, "consume": -1, "pay": -1}


def check_signs(story: Story) -> Iterator[WordUse]:
    for relation in story.proof.relations:
        if relation.operation == "sum":
            yield from _degrees(story, relation)
    for relation, terms in story.proof.sums:
        yield from _sides(story, relation, terms)
        told = [(sign, story.terms[quantity]) for sign, quantity in terms if quantity in story.terms]
        yield from (unspent(each.saying.span, "direction") for sign, each in told if _is_against(story, each, sign))
        yield from (unspent(each.span, "direction") for each in _ends_of_a_range(told))
        if (relation.schema == "change" or story.question.is_state) and relation.result not in story.proof.givens:
            yield from _levels(story, terms)
        asks_how_far = any(each.slot == "from" or each.phrase.scale for each in story.question.mentions)
        if asks_how_far and (story.question.is_state or "apart" in story.question.lemmas):
            yield from _opposites([mention for sign, mention in told if sign > 0])


def _is_against(story: Story, mention: Mention, sign: int) -> bool:
    if _is_elsewhere(story, mention, sign):
        return True
    return _is_no_loss(story, mention) if sign < 0 else _is_a_price(story, mention) or _is_no_gain(story, mention)


def _degrees(story: Story, relation: Relation) -> Iterator[WordUse]:
    for sign, operand in zip(relation.signs, relation.operands, strict=True):
        if (mention := story.terms.get(operand)) is None or (degree := _degree(mention)) is None:
            continue
        is_less = degree.norm in GROUPS["less"]
        if degree.norm in ("faster", "quicker", "slower") and mention.dimension == "time":
            is_less = not is_less
        if relation.schema != "comparison":
            is_wrong = is_less and sign > 0
        else:
            is_turned = is_less != (sign < 0) or _is_own(mention, story.terms.get(relation.operands[0]))
            is_wrong = is_turned and operand == relation.operands[-1]
        if is_wrong:
            yield unspent(degree.span, "direction")


def _degree(mention: Mention) -> Word | None:
    """The "fewer" of "3 fewer", or the "younger" of "3 years younger"."""
    after = (part for part in mention.saying.parts if part.kind == "degree" and part.span[0] - mention.span[1] == 1)
    return mention.amount.degree or next((part.word for part in after), None)


def _is_own(delta: Mention, reference: Mention | None) -> bool:
    """When Bo has 3 more than Al, they are not counted from Bo's own amount."""
    saying, actor = delta.saying, delta.saying.subject
    if reference is None or actor is None or not actor.has("name") or saying.link == "relative":
        return False
    is_against_another = any(each.has("name") and each.noun != actor.noun for each in saying.standards[:1])
    is_against_another = is_against_another and reference.saying.link != "relative"
    return is_against_another and actor.phrase.owner is None and reference.saying.holder == actor.noun


def _sides(story: Story, relation: Relation, terms: list[Term]) -> Iterator[WordUse]:
    if not (story.question.is_state or story.proof.does("rest", "change")) or relation.schema == "shortfall":
        return
    sides: dict[str, int] = {}
    for place, (sign, quantity) in enumerate((*terms, Term(-1, relation.result))):
        if (mention := story.terms.get(quantity) or story.unknowns.get(quantity)) is None:
            continue
        way = _way(story, mention, is_start=place == 0 and relation.schema in ("change", "transfer"))
        if way and sides.setdefault(mention.saying.holder, sign * way) != sign * way:
            yield unspent(mention.saying.span, "direction")


def _way(story: Story, mention: Mention, is_start: bool) -> int:
    """1 for what its holder starts with or gets, -1 for what it loses, and 0 where the words do not say."""
    saying, clause, name = mention.saying, mention.saying.clause, story.verb_class(mention.saying)
    if (
        mention.slot not in ("object", "conjunct")
        or mention.place != "object"
        or not saying.holder
        or clause.passive
        or clause.negation
        or saying.is_total
    ):
        return 0
    if saying.host in story.embedders and saying.host and story.verb_class(saying.host) in ("want", "need"):
        return 0
    if name != "have":
        return 0 if saying.link == "gap" else _WAYS.get(name, 0)
    is_forward = story.question.is_state and not story.question.is_of_the_past
    is_first = is_start and mention is story.first_term and not saying.says("now", "left", "end")
    return int(is_forward and is_first and not story.proof.does("rest", "shortfall"))


def _levels(story: Story, terms: list[Term]) -> Iterator[WordUse]:
    """What rises is added and what falls is taken away, also at so much a year."""
    for sign, quantity in terms if len(terms) > 1 and not story.question.is_of_the_past else ():
        rates = [
            each.operands[0] for each in story.proof.uses[quantity] if each.rule == "each" and each.result == quantity
        ]
        for mention in filter(None, map(story.terms.get, (quantity, *rates))):
            if mention.slot == "by" and _LEVELS.get(story.verb_class(mention.saying), sign) != sign:
                yield unspent(mention.saying.span, "direction")


def _is_a_price(story: Story, mention: Mention) -> bool:
    """To take or get "a $6 ride" is not to gain $6."""
    is_size = mention.slot == "size" and mention.dimension == "money" and mention.top.noun not in GROUPS["tender"]
    is_stock = story.question.is_state and not story.question.is_of_the_past and mention.saying in story.changes
    return is_size and is_stock and story.verb_class(mention.saying) in ("get", "take")


def _is_no_gain(story: Story, mention: Mention) -> bool:
    """To grow "to 20" is not to grow by it, what is gathered leaves its place, and what lands leaves the air."""
    saying, question, first = mention.saying, story.question, story.first_term
    if saying not in story.changes or not question.is_state or question.is_of_the_past or first is None:
        return False
    places = {each.noun for each in question.mentions if each.slot in ("in", "on", "at")}
    name = story.verb_class(saying)
    if saying.lemma == "land":
        return bool(places & GROUPS["aloft"])
    is_from_there = any(each.slot == "from" and (each.pronoun or each.noun in places) for each in saying.mentions)
    is_gathered = name in ("get", "take") and first.saying.holder in places and places.isdisjoint(saying.lemmas)
    is_by_another = saying.subject is not None and saying.subject.has("person", "name") and not saying.dependents
    return is_from_there or (is_gathered and is_by_another) or (name == "rise" and mention.slot == "to")


def _is_no_loss(story: Story, mention: Mention) -> bool:
    """A need is not taken from what there is, and nor are those who only do something."""
    question, name = story.question, story.verb_class(mention.saying)
    if name == "need":
        is_lack = mention.amount.degree is not None or mention.saying.says("still")
        asks_lack = "need" in question.lemmas and any(each.amount.degree for each in question.mentions)
        return asks_lack and not is_lack and mention.place == "object"
    if mention.saying.lemma == "leave" and len(mention.saying.objects) == 2:
        return mention.saying.holder != question.holder  # "They left him 11."
    if _comes_down_to_it(story, mention.saying):
        return True
    if mention.saying.lemma in ("lend", "loan"):
        return "own" in question.lemmas
    if name != "act" or mention.slot != "subject" or mention.saying.clause.negation or question.is_denied:
        return False
    return question.lemmas <= {"be", "there", *(each.noun for each in question.mentions if each.amount.asked)}


def _comes_down_to_it(story: Story, change: Saying) -> bool:
    """Snow that falls is more snow, and what is dropped or thrown away is more on the floor or in the trash."""
    is_asked_below = any(each.slot in ("in", "on") and each.noun in GROUPS["below"] for each in story.question.mentions)
    is_weather = change.lemma == "fall" and not story.kinds.isdisjoint(GROUPS["falling"])
    return is_weather or (is_asked_below and change.lemma in GROUPS["dropping"])


def _is_elsewhere(story: Story, movers: Mention, sign: int) -> bool:
    """Those who leave another place are no loss to this one, and those who go to another are no gain."""
    first, saying = story.first_term, movers.saying
    if movers.slot != "subject" or first is None or not story.question.is_state or saying not in story.changes:
        return False
    here = {each.noun for each in story.question.mentions if each.slot in ("in", "on", "at")} & first.saying.lemmas
    slots = ("object", "into", "onto", "on") if sign > 0 else ("object", "from", "out of", "off", "of")
    ends = {
        each.noun
        for each in saying.mentions
        if each.slot in slots and each.top is not movers and (each.is_definite or each.has("place"))
    }
    ends |= {"home"} & saying.lemmas if sign > 0 else set()
    is_named_with_it = not ends.isdisjoint(first.saying.lemmas) and (sign > 0 or saying.lemma != "fall")
    return bool(ends and here) and not is_named_with_it and here.isdisjoint(saying.lemmas)


def _opposites(added: list[Mention]) -> Iterator[WordUse]:
    """Miles north and miles south or east do not add up to where one is, nor do two people's miles from one place."""
    words = {word.lemma: word for mention in added for word in mention.saying.words}
    for ways in map(str.split, sorted(GROUPS["ways"])):
        yield from [unspent(words[way].span, "direction") for way in ways if way in words][1:]
    origins = [each for mention in added for each in mention.saying.mentions if each.slot == "from"]
    is_one_place = len({each.noun for each in origins}) == 1 < len({each.saying.holder for each in origins})
    if is_one_place and "opposite" not in words:
        yield unspent(origins[-1].span, "direction")


def _ends_of_a_range(told: list[tuple[int, Mention]]) -> Iterator[Mention]:
    """The 15 and the 11 of "from $15 to $11" are not added."""
    starts = {(sign, each.saying, each.noun) for sign, each in told if each.slot in ("from", "object")}
    return (each for sign, each in told if each.slot == "to" and (sign, each.saying, each.noun) in starts)
