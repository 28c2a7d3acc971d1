"""Amounts that a number gives: plainly, as a size, for every so many, or for each of a list of people."""

from __future__ import annotations

from fractions import Fraction
from operator import attrgetter

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.frames.refusal import refuse
from wordstep.frames.statements import STATES, Amount, Flow, Kind, Mark, Referent, Stated
from wordstep.frames.syntax import Number, Phrase, Word, cover
from wordstep.lexicon.meanings import MODIFIERS, NOUNS, VERBS
from wordstep.reader import labels
from wordstep.reader.compose.draft import MEMORY, Draft
from wordstep.reader.compose.kinds import NUMBER, PERCENT, kind_of
from wordstep.reader.compose.phrases import (
    POINTED,
    has,
    is_asked,
    is_definite,
    is_measured,
    is_named,
    is_plural,
    is_time,
    norm,
    noun,
    number,
    sense,
)
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.shares import counted_whole, wholes
from wordstep.reader.compose.spots import Spot, is_in_two_units


def give(draft: Draft, index: int, phrase: Phrase) -> int:
    """States the phrase's number, unless a hedge or a vague word leaves the amount open."""
    said = phrase.amount
    if said is None:
        return index
    if said.number is not None and (said.hedge is None or _is_capacity(draft.amounts[index], said.hedge)):
        return draft.state(index, said.number)
    if said.quantifier is not None and said.quantifier.sense == "zero":
        return draft.state(index, Number(Fraction(0), said.quantifier.span))
    if said.quantifier is not None and said.quantifier.sense == "letter":
        draft.revise(index, letter=said.quantifier.norm)
    if (word := said.hedge or said.quantifier or said.degree) and sense(word) != "letter":
        draft.revise(index, vague=cover(word.span, said.number.span) if said.number else word.span)
    return index


def plain(draft: Draft, predication: Predication, spot: Spot, amount: Amount) -> int:
    phrase = spot.phrase
    amount = _with_degree(phrase, amount)
    if phrase.head is None and phrase.of is not None and (count := number(phrase.of)) and not phrase.of.conjuncts:
        amount = replace(amount, whole=(counted_whole(draft, amount, kind_of(draft, phrase.of), count),))
    else:
        amount = replace(amount, whole=wholes(draft, spot, amount))
    if phrase.amount is POINTED or is_asked(phrase):
        index = draft.add(replace(amount, status="referred"))
        if is_asked(phrase) and "dozen" in amount.kind.sorts:
            return _ask_dozens(draft, index, predication.span)
        return draft.ask(index, predication.span) if is_asked(phrase) else index
    if number(phrase) is not None:
        _retire_heading(draft, amount)
        _recall_duty(draft, amount)
        _check_running_count(draft, predication, amount)
    samples = [
        under for under in spot.per[bool(spot.over) :] if number(under) and (under.of is None or under.head is not None)
    ]
    if samples:
        return _for_every(draft, spot, amount, samples[0])
    return [give(draft, draft.add(each), phrase) for each in _each_member(draft, spot, amount) or [amount]][-1]


def _for_every(draft: Draft, spot: Spot, amount: Amount, under: Phrase) -> int:
    """ "2 figs every 3 days" is the rate that gives 2 figs in 3 days."""
    kind = amount.per[spot.per.index(under)]
    index = draft.add(replace(amount, label=labels.rate(amount.kind, kind), rule="for every"))
    label = replace(amount.label, tail=f"{amount.label.tail} {draft.words(under.span)}".strip())
    top = give(
        draft, draft.bare(index, per=tuple(each for each in amount.per if each is not kind), label=label), spot.phrase
    )
    bottom = give(draft, draft.add(Amount(kind, labels.BARE, under.span, "for every", "bare")), under)
    draft.equate("product", "rate", "for every", top, (index, bottom), amount.span)
    return index


def _each_member(draft: Draft, spot: Spot, amount: Amount) -> list[Amount]:
    """ "Bo and Al each have 5" says it of Bo, and of Al."""
    if not spot.per or spot.over is not None:
        return []
    under = spot.per[0]
    group = draft.resolved.get(under.span) or next(iter(amount.marked("agent")), None)
    is_over_group = bool(under.conjuncts) or noun(under) in ("", "one") or has(under, "pronoun")
    if group is None or not is_over_group or amount.per[0].noun != group.key:
        return []
    return [_of_member(draft, amount, group, member) for member in group.members]


def _of_member(draft: Draft, amount: Amount, group: Referent, member: Referent) -> Amount:
    marks = tuple(Mark(slot, member if referent == group else referent) for slot, referent in amount.marks)
    gainer, loser = (member if party == group else party for party in (amount.flow.gainer, amount.flow.loser))
    label = labels.of_member(amount.label, member, draft.lexicon) if group in amount.marked("agent") else amount.label
    return replace(amount, marks=marks, flow=Flow(gainer, loser, amount.flow.drift), per=amount.per[1:], label=label)


def joined(draft: Draft, predication: Predication, spot: Spot, amount: Amount) -> int | None:
    """ "Bo and his 3 friends" are 4 people, and "4 feet 7 inches" is one length."""
    members = spot.phrase.conjuncts
    if not members or spot.phrase.amount is not None:
        return None
    counts = [member for member in members if is_measured(member)]
    terms = [give(draft, draft.operand(kind_of(draft, each), each.span, "sum"), each) for each in counts]
    if not is_in_two_units(spot.phrase):
        people = Kind(singular="person", plural="people")
        amount = replace(amount, kind=people, label=labels.total(people))
        named = [member.span for member in members if not is_measured(member)]
        terms.insert(0, draft.add(Amount(people, labels.BARE, named[0], "sum", "bare")))
        draft.statements.append(Stated(terms[0], Fraction(len(named)), tuple(named), "listed"))
    return draft.equate("sum", "parts", "sum", draft.add(amount), terms, spot.phrase.span, [1] * len(terms))


def contents(draft: Draft, predication: Predication, spot: Spot, amount: Amount) -> int | None:
    """ "3 boxes of 6 eggs" and "two 5-pound bags" give a count, and a rate that is said of it."""
    phrase = spot.phrase
    is_filled = phrase.head is not None and phrase.of is not None and not is_definite(phrase.of)
    inner = phrase.size or ((phrase.of.size or phrase.of) if is_filled and phrase.of else None)
    size = number(inner)
    if inner is None or size is None:
        return None
    holder, kind = amount.kind, PERCENT if size.percent else _kind_inside(draft, predication, spot, inner)
    if phrase.size is not None and kind.dimension != "money":
        kind = replace(kind, stuff=holder.stuff)
    if phrase.amount is None and not is_plural(phrase):
        return give(draft, draft.add(_sized(amount, kind, phrase)), inner)
    count = plain(draft, predication, spot, amount) if phrase.amount is not None else None
    is_cost = kind.dimension == "money" and noun(phrase) not in NOUNS["tender"]
    rate = Amount(
        kind, labels.each(kind, holder, is_cost), phrase.span, "contents", event=amount.event, verb="have",
        effect="price" if is_cost else "holds", flow=Flow(drift=-1 if is_cost else None), per=(holder,), over=count,
    )  # fmt: skip
    index = give(draft, draft.add(rate), inner)
    return index if count is None else count


def _sized(amount: Amount, kind: Kind, phrase: Phrase) -> Amount:
    """ "A 5-pound bag" and "a box of 6 eggs" are as much as their size, and may stand for any such."""
    holder = amount.kind
    label = replace(amount.label, singular=kind.singular, plural=kind.plural)
    if kind.dimension == "money" and "traded" in amount.cues:
        paid = Flow(amount.flow.loser, amount.flow.gainer, -1 if amount.effect == "gains" else 1)
        amount = replace(amount, effect="loses" if amount.effect == "gains" else "gains", flow=paid)
    elif kind.dimension == "money" and amount.effect == "holds" and holder.noun in NOUNS["outlay"]:
        amount = replace(amount, effect="price", flow=Flow(drift=-1))
    elif kind.dimension == "count" and amount.effect == "none" and amount.verb == "cost":
        amount = replace(amount, verb="have", effect="holds")  # "A pack of 4 costs $6."
    marks = (*amount.marks, labels.thing_mark(holder.sorts | {holder.noun}, holder))
    return replace(amount, kind=kind, label=label, marks=marks, typical=None if amount.per else holder)


def retold(draft: Draft, predication: Predication, spot: Spot, amount: Amount) -> int | None:
    """ "The 12 chairs" are those that were counted before."""
    count = number(spot.phrase)
    is_in_question = (predication.host or predication).question and not spot.per
    if count is None or not (
        is_definite(spot.phrase)
        or (is_in_question and spot.is_count)
        or (spot.whole.of is spot.phrase and spot.whole.head is None)
    ):
        return None
    for index, earlier in draft.recent():
        is_alike = (earlier.kind.noun, earlier.kind.unit) == (amount.kind.noun, amount.kind.unit)
        if is_alike and earlier.event != amount.event and draft.value(index) == count.value and not earlier.per:
            return draft.state(index, count)
    return None


def _asks_surplus(phrase: Phrase, amount: Amount) -> bool:
    """ "How many extra did she pick" asks what was left over."""
    is_extra = phrase.amount is not None and norm(phrase.amount.degree) == "extra"
    return is_extra and is_asked(phrase) and amount.mode == "actual" and amount.effect in ("holds", "gains", "unknown")


def _as_surplus(amount: Amount) -> Amount:
    return replace(amount, verb="have", effect="holds", flow=Flow(), cues=amount.cues - {"extra"} | {"left"})


def _packed(predication: Predication, spot: Spot) -> Phrase | None:
    """What "boxes of 6" are boxes of: the things that the clause is about."""
    things = [each for each in (*predication.objects, predication.subject) if each and each is not spot.whole]
    named = (each.of if each.of is not None and not is_plural(each) else each for each in things)
    return next((each for each in named if is_plural(each) and is_named(each) and not each.conjuncts), None)


def _is_capacity(amount: Amount, hedge: Word) -> bool:
    """ "A box holds up to 9" gives just what it holds when full."""
    return hedge.norm in MODIFIERS["ceiling"] and amount.verb in VERBS["holding"] and bool(amount.unders)


def _retire_heading(draft: Draft, amount: Amount) -> None:
    """ "They bought some fruit" only announces what "Bo bought 3 figs" goes on to tell."""
    if not any(map(attrgetter("vague"), draft.amounts[-MEMORY:])):
        return
    agents = frozenset().union(*(agent.keys for agent in amount.marked("agent")))
    for index, earlier in draft.recent():
        if not earlier.vague:
            continue
        is_same_deed = earlier.verb == amount.verb and earlier.effect not in STATES and not earlier.marked("time")
        is_theirs = any(not agents.isdisjoint(agent.keys) for agent in earlier.marked("agent"))
        is_wider = draft.lexicon.may_be(amount.kind.noun, earlier.kind.noun) and earlier.kind.sorts <= amount.kind.sorts
        is_new = not amount.cues.isdisjoint(("extra", "later")) or earlier.span[0] >= draft.tokens[0].span[0]
        if is_same_deed and is_theirs and is_wider and not is_new and _may_announce(earlier):
            draft.revise(index, status="bare")


def _may_announce(vague: Amount) -> bool:
    """ "Then Bo lost some" is a step of the story, and not a heading."""
    return not vague.whole and "later" not in vague.cues


def _check_running_count(draft: Draft, predication: Predication, amount: Amount) -> None:
    """ "By Friday she had sewn 86" takes in what was counted before, so the two do not add."""
    by = next((part for part in predication.parts if norm(part.word) == "by" and is_time(part.phrase)), None)
    if by is None or amount.effect in STATES or "extra" in amount.cues:
        return
    if any((each.verb, each.kind.noun) == (amount.verb, amount.kind.noun) for _, each in draft.recent()):
        raise refuse("unsupported", "I cannot tell whether this count takes in the earlier one.", by.span)


def _is_to_be_done(held: Amount, verb: str) -> bool:
    deeds = [each.key for slot, each in held.marks if slot == "deed"]
    return verb in deeds or (bool(deeds) and verb in VERBS["progress"])


def _recall_duty(draft: Draft, amount: Amount) -> None:
    """ "Bo had to read 40 pages" and "he has 40 to read" were only goals, if he is then said to have read 15."""
    if amount.mode != "actual" or amount.effect in STATES or not amount.cues.isdisjoint(("extra", "obliged")):
        return
    for index, earlier in draft.recent():
        if earlier.kind.noun != amount.kind.noun:
            continue
        is_same_deed = earlier.verb == amount.verb or (amount.verb in VERBS["progress"] and earlier.kind == amount.kind)
        is_duty = is_same_deed and ("obliged" in earlier.cues or earlier.mode != "actual")
        is_begun = is_same_deed and "past" in amount.cues - earlier.cues and "ongoing" in earlier.cues
        is_to_do = earlier.effect == "holds" and _is_to_be_done(earlier, amount.verb)
        if is_duty or is_begun or is_to_do:
            mode = "needed" if earlier.mode == "actual" and not is_to_do else earlier.mode
            draft.revise(index, mode=mode, cues=earlier.cues | {"task"})


def _kind_inside(draft: Draft, predication: Predication, spot: Spot, inner: Phrase) -> Kind:
    if inner is spot.phrase.size and inner.head is None:
        return Kind()
    if inner.head is None and noun(spot.phrase) in NOUNS["bodies"]:
        return Kind("person", singular="person", plural="people")
    return kind_of(draft, inner if is_named(inner) else _packed(predication, spot) or inner)


def _with_degree(phrase: Phrase, amount: Amount) -> Amount:
    """A "more" with no standard makes the amount a further one, or a surplus."""
    extra = replace(amount, cues=amount.cues | {"extra"})
    if phrase.amount is not None and phrase.amount.degree is not None:
        return _as_surplus(amount) if _asks_surplus(phrase, amount) else extra
    asks_farther = is_asked(phrase) and any(part.kind == "degree" for part in phrase.parts)
    return extra if asks_farther else amount


def _ask_dozens(draft: Draft, things: int, span: Span) -> int:
    """ "How many dozen eggs" asks for a twelfth of the eggs."""
    asked = draft.amounts[things]
    singular, plural = (words.removeprefix("dozen ") for words in (asked.kind.singular, asked.kind.plural))
    kind = replace(asked.kind, sorts=asked.kind.sorts - {"dozen"}, singular=singular, plural=plural)
    draft.revise(things, kind=kind, label=replace(asked.label, singular=singular, plural=plural))
    label = replace(asked.label, singular=asked.kind.plural)
    dozens = draft.add(Amount(Kind("dozen", singular="dozen", plural="dozen"), label, span, "dozens", "bare"))
    size = draft.operand(NUMBER, span, "dozens")
    draft.statements.append(Stated(size, Fraction(12), (), "constant", "dozen"))
    draft.equate("product", "formula", "dozens", things, (size, draft.ask(dozens, span)), span)
    return things
