"""Comparisons: a = k * b + d, where b is described as a is, but for what the standard swaps."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.frames.graph import Operation
from wordstep.frames.refusal import refuse
from wordstep.frames.statements import STATES, Amount, Equal, Slot
from wordstep.frames.syntax import Number, Phrase, Word, cover
from wordstep.lexicon.meanings import LESS, SCALES
from wordstep.reader import labels
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.kinds import NUMBER, PERCENT, is_money
from wordstep.reader.compose.phrases import (
    as_object,
    asks_with,
    is_attribute,
    is_named,
    is_plural,
    is_same_amount,
    norm,
    noun,
    sense,
)
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.spots import Spot
from wordstep.reader.compose.standards import standard_of

Tell = Callable[[Draft, Predication], list[int]]
_HOLDERS: tuple[Slot, ...] = ("agent", "place")


class Degree(NamedTuple):
    word: Word | None = None  # "more", "as", "taller"
    delta: Number | None = None
    factor: Number | None = None
    asked: bool = False
    vague: Word | None = None

    @property
    def sign(self) -> int:
        return -1 if norm(self.word) in LESS else 1


def compare(draft: Draft, predication: Predication, spot: Spot, amount: Amount, tell: Tell) -> int | None:
    than = _than(predication, spot)
    has_standard = than is not None or repeats_last(draft, predication, spot)
    degree = _degree(predication, spot, has_standard)
    if degree is None or not (has_standard or _implies_standard(draft, degree, amount)):
        return None
    if than is None and _is_share_added(degree, amount):
        return _add_share(draft, spot, degree, amount)
    follows_on = _is_previous(than) if than is not None else not degree.asked
    deeds = {each.verb.partition(" ")[0] for _, each in draft.recent()}
    standard = None if than is None or follows_on else standard_of(predication, spot, than, deeds)
    if standard is not None and is_said_of_last(draft, predication):
        return _compare_last(draft, predication, spot, degree, standard, tell)
    actor = draft.add(replace(amount, status="referred", rule="comparison"))
    if predication.rule == "nested":
        draft.revise(actor, status="bare", label=labels.interim(amount.kind))
    if standard is not None:
        reference = told_beside(draft, actor, standard, tell)
        _check_kind_is_clear(draft, spot.phrase, draft.amounts[reference])
    else:
        _check_holder_is_clear(draft, spot.phrase, draft.amounts[actor], is_implied=than is None and follows_on)
        reference = previous(draft, actor, spot.phrase.span) if follows_on else _unnamed_rival(draft, actor)
    _settle_actor(draft, actor, reference, spot, degree)
    if degree.asked:
        _share_time(draft, actor, reference)
    _relate(draft, predication, spot, degree, actor, reference)
    return actor


def _check_kind_is_clear(draft: Draft, phrase: Phrase, reference: Amount) -> None:
    """ "3 more than Bo" does not say of what, if Bo has things of several kinds."""
    holders = {agent.key for agent in reference.marked("agent")}
    if is_named(phrase) or phrase.of or reference.kind.dimension != "count" or reference.effect != "holds":
        return
    told = [each for _, each in draft.recent() if each.status == "told" and "weak" not in each.cues]
    held = [each for each in told if each.effect == "holds" and holders & {a.key for a in each.marked("agent")}]
    kinds = {each.kind.noun: each.kind.plural for each in reversed(held) if each.kind.dimension == "count"}
    if len(kinds) > 1 and told[0].span[0] < draft.tokens[0].span[0]:
        raise refuse("ambiguous", f"This could be about {' or '.join(kinds.values())}. Name the things.", phrase.span)


def _check_holder_is_clear(draft: Draft, phrase: Phrase, actor: Amount, is_implied: bool) -> None:
    """After Al's count and Bo's, Cy's "3 more" may be more than either."""
    told = [(index, each) for index, each in draft.recent() if each is not actor and each.status != "bare"][:2]
    alike = [each for index, each in told if (each.verb, each.kind) == (actor.verb, actor.kind) and draft.value(index)]
    if is_implied and len({agent.key for each in (actor, *alike) for agent in each.marked("agent")[:1]}) == 3:
        raise refuse("unresolved_reference", "I cannot tell whose amount this is compared with.", phrase.span)


def _unnamed_rival(draft: Draft, actor: int) -> int:
    amount = draft.amounts[actor]
    return draft.add(replace(amount, kind=replace(amount.kind, sorts=frozenset()), marks=(), unlike=actor))


def _settle_actor(draft: Draft, actor: int, reference: int, spot: Spot, degree: Degree) -> None:
    """What the standard shows of the amount that is compared with it."""
    if draft.amounts[reference].status == "bare":
        _describe_as_interim(draft, actor, reference, is_named(spot.phrase))
    elif not is_named(spot.phrase):
        adopt_kind(draft, actor, reference)
    amount = draft.amounts[actor]
    is_one_more_deed = amount.status == "referred" and amount.effect not in STATES and not amount.firm
    if is_one_more_deed and not degree.asked:
        draft.revise(actor, status="told")
    elif (
        amount.status == "referred"
        and not (amount.firm or degree.asked)
        and _has_own_holder(amount, draft.amounts[reference])
    ):
        draft.revise(actor, firm=frozenset(agent.key for agent in amount.marked("agent")))
    elif amount.status == "referred" and not (amount.firm or degree.asked) and draft.amounts[reference].marked("time"):
        draft.revise(actor, status="told", cues=amount.cues | {"now"})  # "8 more than last year"


def adopt_kind(draft: Draft, actor: int, reference: int) -> None:
    """ "6 more than twice the number of pies" are pies, unless the clause has named its own things."""
    own, kind = draft.amounts[actor], draft.amounts[reference].kind
    if own.kind.dimension == "count" and not own.kind.noun and kind.plural:
        draft.revise(actor, kind=kind, label=replace(own.label, singular=kind.singular, plural=kind.plural))


def _than(predication: Predication, spot: Spot) -> Predication | None:
    inner = next((part for part in spot.phrase.parts if part.kind == "than"), None)
    return Predication(inner.span, "than", parts=[as_object(inner.phrase)]) if inner else predication.standard


def _degree(predication: Predication, spot: Spot, has_standard: bool) -> Degree | None:
    phrase, said = spot.phrase, spot.phrase.amount
    if said is None:
        return Degree() if is_same_amount(phrase) and has_standard else None
    following = [part for part in predication.parts if part.span[0] >= phrase.span[1]]
    degrees = [part.word for part in (*phrase.parts, *following[: None if said.asked else 1]) if part.kind == "degree"]
    word = degrees[0] if degrees else said.degree
    is_implied = said.asked and has_standard
    if (word is None and not is_implied) or (sense(word) == "extra" and not has_standard):
        return None
    return Degree(word, said.number, said.factor, said.asked, said.hedge or said.quantifier)


def _implies_standard(draft: Draft, degree: Degree, amount: Amount) -> bool:
    """With no "than", "3 more" adds to what there is, unless it is a state of someone else."""
    earlier = [each for _, each in draft.recent() if _is_commensurate(each, amount)]
    is_more = sense(degree.word) == "more"
    is_growth = sense(degree.word) == "comparative" and amount.effect in ("gains", "loses") and not degree.asked
    if not earlier or is_growth or ((is_more or degree.asked) and not _may_compare(degree, amount)):
        return False
    if not is_more or degree.factor or (degree.delta and degree.delta.percent):
        return True
    if degree.asked:
        return _has_rivals(earlier, amount)
    return _is_state_of_another(amount, earlier[0]) or _is_price_of_another(amount, earlier[0])


def _is_price_of_another(amount: Amount, last: Amount) -> bool:
    """After "a pen for $3", a pad "for $5 more" costs $8."""
    wares = [each.marked("thing", "purpose") for each in (amount, last) if each.kind.dimension == "money"]
    return len(wares) == 2 and all(wares) and wares[0] != wares[1] and amount.effect == last.effect == "loses"


def _is_state_of_another(amount: Amount, last: Amount) -> bool:
    agents, places = ([[each.key for each in side.marked(slot)] for side in (amount, last)] for slot in _HOLDERS)
    is_other = all(agents) and agents[0][0] != agents[1][0]
    is_elsewhere = all(places) and places[0] != places[1] and "specific" in amount.marked("place")[0].classes
    is_another_thing = (
        amount.effect != "holds" and amount.keys != last.keys and amount.cues.isdisjoint(("now", "later"))
    )
    return amount.effect in STATES and amount.effect == last.effect and (is_other or is_elsewhere or is_another_thing)


def _may_compare(degree: Degree, amount: Amount) -> bool:
    """ "How many more must he buy" asks what is lacking."""
    is_lack = amount.mode != "actual" or not amount.cues.isdisjoint(("left", "future", "able"))
    return bool(degree.factor) or not is_lack


def _is_previous(than: Predication) -> bool:
    """ "than that", "as before": the amount just told."""
    if than.verb is not None or (than.asides and not than.parts):
        return False
    return points_back(than.objects[0]) if than.objects else all(part.kind == "adverb" for part in than.parts)


def points_back(phrase: Phrase) -> bool:
    is_that = norm(phrase.determiner or phrase.head) in ("that", "this") and phrase.amount is None
    return is_that and (is_attribute(phrase) or (not is_named(phrase) and phrase.of is None))


def previous(draft: Draft, actor: int, span: Span) -> int:
    """The amount of the same kind that was last told, and not merely compared with."""
    found = _earlier_of_its_kind(draft, actor)
    compared = {each.result for each in draft.statements[-4:] if isinstance(each, Equal)}
    meant = next((index for index in found[:2] if index in compared), found[0] if found else None)
    if meant is None or _is_unsure_standard(draft, meant, draft.amounts[actor]):
        raise refuse("unresolved_reference", "I cannot tell what this is compared with.", span)
    return meant


def _standards(draft: Draft, actor: int) -> list[tuple[int, Amount]]:
    """The earlier amounts that a comparison may be made with, the latest first."""
    amount = draft.amounts[actor]
    earlier = [(index, each) for index, each in draft.recent() if index < actor]
    if amount.status == "bare":  # The "half as many" of "3 more than half as many" is not said of that very amount.
        earlier = [(index, each) for index, each in earlier if each.event != amount.event]
    return [(index, each) for index, each in earlier if "weak" not in each.cues] or earlier


def _earlier_of_its_kind(draft: Draft, actor: int) -> list[int]:
    amount = draft.amounts[actor]
    earlier = [
        (index, each) for index, each in _standards(draft, actor) if each.kind.dimension == amount.kind.dimension
    ]
    alike = [(index, each) for index, each in earlier if each.kind.noun == amount.kind.noun]
    is_deed = amount.effect not in STATES and "generic" not in amount.cues
    alike = [(index, each) for index, each in alike if is_deed and each.verb == amount.verb] or alike
    return [index for index, _ in alike] or [index for index, _ in earlier]


def _is_unsure_standard(draft: Draft, index: int, amount: Amount) -> bool:
    """In "6 dogs, half as many cats and twice as many birds", the birds may be twice the dogs or twice the cats."""
    standard = draft.amounts[index]
    is_in_list = standard.rule == "comparison" and not standard.firm and standard.span[0] >= draft.tokens[0].span[0]
    return is_in_list or (len(standard.per) != len(amount.per) and standard.verb != amount.verb)


def told_beside(draft: Draft, actor: int, standard: Predication, tell: Tell) -> int:
    """Adds the other side of a comparison."""
    kinds = list(draft.kinds)
    draft.kinds.append(draft.amounts[actor].kind)
    told = tell(draft, standard)
    draft.kinds = kinds
    if not told:
        raise refuse("unsupported", "I cannot tell what this is compared with.", standard.span)
    draft.set_apart(actor, told[0])
    for index in told[1:]:
        if draft.amounts[index].kind.dimension == "time":
            draft.revise(index, cues=draft.amounts[index].cues | {"shared"})
    return told[0]


def _relate(draft: Draft, predication: Predication, spot: Spot, degree: Degree, actor: int, reference: int) -> None:
    amount, than = draft.amounts[actor], predication.standard
    span = cover(predication.span, than.span) if than else predication.span
    if degree.asked and (sense(degree.word) == "as" or asks_with(spot.phrase, "times")):
        factor = draft.ask(draft.operand(NUMBER, span, "comparison"), span)
        draft.revise(factor, label=labels.FACTOR)
        draft.equate("product", "comparison", "comparison", actor, (factor, reference), span)
    elif degree.factor is not None:
        scale(draft, degree, actor, reference, span)
    elif not degree.asked and degree.delta is None and sense(degree.word) in ("as", ""):
        draft.equate("same", "comparison", "comparison", actor, (reference,), span)
    else:
        delta = _delta(draft, degree, amount, reference, span)
        is_turned = amount.kind.dimension == "time" and degree.word is not None and _is_of_speed(degree.word)
        draft.equate(
            "sum",
            "comparison",
            "comparison",
            actor,
            (reference, delta),
            span,
            (1, -degree.sign if is_turned else degree.sign),
        )


def _sized(draft: Draft, index: int, size: Number | None, degree: Degree) -> int:
    if size is not None and degree.vague is None:
        return draft.state(index, size)
    word = degree.vague or degree.word
    draft.revise(index, vague=word.span if word else None)
    return index


def factor_of(draft: Draft, size: Number, degree: Degree, span: Span) -> int:
    return _sized(draft, draft.operand(PERCENT if size.percent else NUMBER, span, "comparison"), size, degree)


def scale(draft: Draft, degree: Degree, actor: int, reference: int, span: Span) -> None:
    assert degree.factor is not None
    factor = factor_of(draft, degree.factor, degree, span)
    assumed = ("times_more",) if sense(degree.word) in ("more", "less", "comparative") else ()
    result, base = (reference, actor) if degree.sign < 0 else (actor, reference)
    operation: Operation = "percent" if degree.factor.percent else "product"
    draft.equate(operation, "comparison", "comparison", result, (factor, base), span, (), assumed)


def _delta(draft: Draft, degree: Degree, amount: Amount, reference: int, span: Span) -> int:
    size = degree.delta
    delta = draft.operand(amount.kind, span, "comparison", amount.per)
    is_share = size is not None and (size.percent or (0 < size.value < 1 and amount.kind.dimension == "count"))
    if not (is_share or degree.asked):
        return _sized(draft, delta, size, degree)
    draft.revise(delta, label=labels.difference(amount.kind))
    if size is None:
        return draft.ask(delta, span)
    operands = (factor_of(draft, size, degree, span), reference)
    return draft.equate("percent" if size.percent else "product", "fraction", "share", delta, operands, span)


def _is_commensurate(one: Amount, other: Amount) -> bool:
    return one.kind.dimension == other.kind.dimension or (is_money(one.kind) and is_money(other.kind))


def _has_rivals(earlier: list[Amount], asked: Amount) -> bool:
    """Whether the story tells the asked deed of two sorts or occasions, or like amounts of two people."""
    told = [each for each in earlier if each.status == "told" and "weak" not in each.cues]
    if "now" in asked.cues and [each.effect for each in told] == ["holds", "holds"] and "now" in told[0].cues:
        return True
    if len({(each.marks, each.kind) for each in told if each.verb == asked.verb and not each.vague}) > 1:
        return True
    agents = {agent.owner or agent.key for each in told for agent in each.marked("agent")}
    is_one_of_two = len(agents) == 2 and any(agent.key in agents for agent in asked.marked("agent"))
    return is_one_of_two and not any(each.vague for each in told)


def is_said_of_last(draft: Draft, predication: Predication) -> bool:
    """ "That is 3 more than ...", or "12 figs, which is 3 more than ..."."""
    subject = predication.subject
    if predication.lemma != "be" or subject is None or predication.rule == "nested" or not draft.amounts:
        return False
    is_counted = predication.link == "relative" and draft.lexicon.same_noun(noun(subject), draft.amounts[-1].kind.noun)
    return points_back(subject) or (is_counted and is_plural(subject))


def _compare_last(
    draft: Draft, predication: Predication, spot: Spot, degree: Degree, standard: Predication, tell: Tell
) -> int:
    actor, last = next(draft.recent())
    reference = told_beside(draft, actor, standard, tell)
    if standard.lemma == "be":
        draft.revise(reference, verb=last.verb, effect=last.effect)
    draft.revise(actor, firm=last.firm)
    _relate(draft, predication, spot, degree, actor, reference)
    return actor


def repeats_last(draft: Draft, predication: Predication, spot: Spot) -> bool:
    """ "Then she baked the same amount" is as much as she last did."""
    last = next((each for _, each in draft.recent() if "weak" not in each.cues), None)
    is_single = predication.subject is None or not is_plural(predication.subject)
    is_alike = last is not None and last.verb == predication.lemma and not last.per
    return is_same_amount(spot.phrase) and is_alike and is_single and not spot.per


def _describe_as_interim(draft: Draft, actor: int, interim: int, is_named_itself: bool) -> None:
    """In "3 more than twice as many figs as Al", the inner comparison says what is counted, and against whom."""
    own, inner = draft.amounts[actor], draft.amounts[interim]
    kind = own.kind if is_named_itself or not inner.kind.plural else inner.kind
    label = replace(own.label, singular=kind.singular, plural=kind.plural)
    draft.revise(actor, kind=kind, label=label, firm=inner.firm, marks=tuple(dict.fromkeys(own.marks + inner.marks)))


def _is_share_added(degree: Degree, amount: Amount) -> bool:
    """To put in "20% more" is to add a fifth of what is there."""
    return degree.delta is not None and degree.delta.percent and degree.sign > 0 and amount.effect == "puts"


def _add_share(draft: Draft, spot: Spot, degree: Degree, amount: Amount) -> int:
    assert degree.delta is not None
    index = draft.add(replace(amount, rule="share", cues=amount.cues | {"extra"}))
    operands = (factor_of(draft, degree.delta, degree, amount.span), previous(draft, index, spot.phrase.span))
    return draft.equate("percent", "fraction", "share", index, operands, amount.span)


def _share_time(draft: Draft, actor: int, reference: int) -> None:
    """In "how many more did Bo score than Al this year", the year is that of both."""
    one, other = draft.amounts[actor], draft.amounts[reference]
    times = tuple(mark for mark in other.marks if mark.slot == "time")
    is_otherwise_apart = (
        one.verb != other.verb or one.kind != other.kind or one.marked("agent") != other.marked("agent")
    )
    if times and is_otherwise_apart and not one.marked("time") and one.cues.isdisjoint(("now", "left")):
        draft.revise(actor, marks=one.marks + times)


def _has_own_holder(amount: Amount, reference: Amount) -> bool:
    own, other = amount.marked("agent"), reference.marked("agent")
    return bool(own and other) and own[0] != other[0]


def _is_of_speed(word: Word) -> bool:
    """To be 4 seconds faster is to take 4 seconds less."""
    return word.lemma in SCALES and SCALES[word.lemma].dimension == "speed"
