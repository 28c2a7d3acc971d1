"""What the rest of the story changes about a lot: it repeats another, shares its rate, or is a total of others."""

from __future__ import annotations

from collections import Counter
from itertools import pairwise

from msgspec.structs import replace

from wordstep.solver.verifier.second_reading.drafts import Notes
from wordstep.solver.verifier.second_reading.kinds import AGE, Kind, size
from wordstep.solver.verifier.second_reading.lots import Lot, Per, is_one_list

_MAX_KIN = 24


def in_context(notes: Notes, asked: Lot | None) -> list[Lot]:
    lots = [lot for lot in notes.lots if not _is_a_bare_rest(lot, notes.lots)]
    lots = _sharing_times(_sharing_rates(_told_once(_ones_like_their_fellows(lots), notes)))
    lots = _siblings_on_a_par(lots)
    lots = [_as_told_before(lot, lots, notes) if lot.has("part") else lot for lot in lots]
    lots = [_with_the_scores_verb(lot, lots) if lot.has("margin") else lot for lot in lots]
    lots = [_with_its_keeper(lot, lots, notes) if lot.has("of a pronoun") else lot for lot in lots]
    lots = [replace(lot, per=()) if _is_only_meant_for(lot, lots) else lot for lot in lots]
    lots = _with_a_supply(lots, asked) if asked else lots
    lots = _outcome_last(lots, asked) if asked and asked.has("start") else lots
    lots = [_as_total(lot, lots, notes) if lot.value and lot.has("total", "of several") else lot for lot in lots]
    return [lot.marked("total", "covering") if _covers_another(lot, lots[:_MAX_KIN], notes) else lot for lot in lots]


def optional_numbers(notes: Notes) -> int:
    """The numbers that may go unused: a one, "the 3 days", "dinner for two", and a count of what is told one by one."""
    told = [lot for lot in notes.lots if lot.value and not lot.per]
    counts = [lot for lot in told if lot.kind.dimension in ("", "time")]
    sizes, alone = _row_lengths(notes), Counter(lot.kind[:2] for lot in told if not lot.has("definite"))
    recaps = [lot for lot in counts if lot.has("definite") or (lot.term.value in sizes and alone[lot.kind[:2]] == 1)]
    idle = [
        lot for lot in notes.lots if lot.value and (lot.has("implied") or _is_a_party(lot) or _is_a_passing_age(lot))
    ]
    return sum({lot.term.used for lot in (*recaps, *idle)}) | notes.repeated | notes.ones


def _row_lengths(notes: Notes) -> set[int]:
    """How many amounts there are of each kind, how many names, and the two of "one ... the other"."""
    rows = Counter(lot.kind.dimension or lot.kind.noun for lot in notes.lots if not lot.has("implied"))
    pair = [2] if any("other" in lot.cues for lot in notes.lots) else []
    return {*rows.values(), len(notes.cast.names), *pair}


def _is_a_party(lot: Lot) -> bool:
    return lot.kind.noun == "person" and lot.has("as for") and "hour" in lot.labels.facets


def _is_a_bare_rest(lot: Lot, lots: list[Lot]) -> bool:
    """ "There are 70 girls and the rest are boys" gives no amount, where there is no whole."""
    if not (lot.has("rest") and lot.has("guessed") and lot.is_state):
        return False
    earlier = [other for other in lots if other.id < lot.id and not other.has("implied")]
    return len(earlier) == 1 and earlier[0].is_state and not earlier[0].relation


def _told_once(lots: list[Lot], notes: Notes) -> list[Lot]:
    first: dict[object, Lot] = {}
    renamed: dict[int | None, int] = {}
    for lot in (lot for lot in lots if lot.value and lot.term.op == "number" and lot.term.value > 1):
        earlier = first.setdefault((lot.term.value, lot.kind[:2], *(per.kind.noun for per in lot.per)), lot)
        if earlier.clause != lot.clause and _points_back(lot, earlier):
            notes.repeated |= lot.term.used
            renamed[lot.id] = earlier.id
    if not renamed:
        return lots
    kept = (lot for lot in lots if lot.id not in renamed)
    return [
        replace(lot, per=tuple(replace(per, count=renamed.get(per.count, per.count)) for per in lot.per))
        for lot in kept
    ]


def _points_back(lot: Lot, earlier: Lot) -> bool:
    """ "In the 30 days" and a second "$10 bills" tell nothing new."""
    if not lot.labels.slot("sort") - {"original"} <= earlier.names:
        return False
    if lot.has("size"):
        return lot.is_rate and earlier.has("size")
    if lot.has("question") and earlier.has("need", "plan"):
        return True
    is_beside_the_verb = not lot.has("as subject", "as object")
    return (
        lot.has("whole", "restates")
        or (lot.has("definite") and is_beside_the_verb)
        or lot.marks >= {"question", "as for"}
    )


def _ones_like_their_fellows(lots: list[Lot]) -> list[Lot]:
    """In "3 miles in 1 hour and 8 miles in 4 hours" the 1 hour is spent as the 4 are, and is no base of a rate."""
    ones = _measures_with_a_plain_fellow(lots[:_MAX_KIN])
    bases = {per.count for lot in lots for per in lot.per if per.soft and per.count in ones}
    lots = [lot.unmarked("implied") if lot.id in bases else lot for lot in lots]
    return [replace(lot, per=tuple(per for per in lot.per if not (per.soft and per.count in bases))) for lot in lots]


def _measures_with_a_plain_fellow(lots: list[Lot]) -> set[int]:
    pairs = [(one, two) for one, two in pairwise(lots) if one.clause == two.clause and two.kind.dimension]
    plain = {_shape(*pair) for pair in pairs if not any(lot.per or lot.has("implied", "question") for lot in pair)}
    return {two.id for one, two in pairs if _shape(one, two) in plain and two.value and two.term.used}


def _shape(amount: Lot, measure: Lot) -> tuple[str, ...]:
    return amount.verb, amount.kind.noun, measure.kind.noun


def _sharing_rates(lots: list[Lot]) -> list[Lot]:
    """ "Each day she reads 5 pages and writes 2", "... and 2 more every day": one marker serves both clauses."""
    lots = list(lots)
    pairs = list(pairwise(index for index, lot in enumerate(lots) if not lot.has("implied")))
    for at, on in pairs:
        if carried := _carried_on(lots[at], lots[on]):
            lots[on] = replace(lots[on], per=(*lots[on].per, *carried))
    for at, on in reversed(pairs):
        one, two = lots[at], lots[on]
        is_parallel = (_is_continued(one, two) and two.has("gap")) or _are_habits(one, two)
        if is_parallel and not (one.is_rate or one.relation) and one.kind[:2] == two.kind[:2]:
            shared = (per for per in two.per if per.is_period and not per.early and not (per.count and one.is_dated))
            lots[at] = replace(one, per=(*one.per, *shared))
    return lots


def _carried_on(one: Lot, two: Lot) -> list[Per]:
    is_alike = two.has("gap") or one.kind[:2] == two.kind[:2]
    early = [per for per in one.per if per.early and (per.is_period or not two.has("together"))]
    if early and is_alike and _is_continued(one, two) and not two.is_rate and not two.has("left"):
        return early
    return [per for per in one.per if per.is_period] if _is_an_echo(one, two) else []


def _outcome_last(lots: list[Lot], asked: Lot) -> list[Lot]:
    """ "There are 9 figs. Bo added 4. How many were there before?": the present comes after the past."""
    told = [lot for lot in lots if not lot.has("implied")]
    if len(told) < 2 or not (told[0].is_state and told[0].has("present")) or told[0].has("start", "vague"):
        return lots
    if not all(lot.has("past") and not lot.is_state for lot in told[1:]):
        return lots
    return [*(lot for lot in lots if lot is not told[0]), replace(told[0], at=asked.at).marked("now")]


def _is_an_echo(one: Lot, two: Lot) -> bool:
    """ "Jo swims 12 laps a day and Bo swims 9"."""
    is_parallel = one.sentence == two.sentence and (one.verb, one.kind[:2]) == (two.verb, two.kind[:2])
    is_anothers_habit = two.has("present") and not two.is_state and two.labels.clashes("who", one.labels)
    is_untimed = not two.is_dated and not any(size(Kind(word, "time")) for word in two.cues - two.heads)
    return (
        is_parallel and (two.has("guessed") or (is_anothers_habit and is_untimed)) and not (two.is_rate or two.relation)
    )


def _is_continued(one: Lot, two: Lot) -> bool:
    return (
        one.sentence == two.sentence
        and one.clause != two.clause
        and (two.has("same subject") or _has_early_period(one, two))
    )


def _has_early_period(one: Lot, two: Lot) -> bool:
    """ "Every year 2 hatch but one dies"."""
    return one.kind[:2] == two.kind[:2] and not two.is_state and any(per.is_period and per.early for per in one.per)


def _as_total(lot: Lot, lots: list[Lot], notes: Notes) -> Lot:
    """ "Bo won a total of 9" covers nobody else's, and "they had 9" covers everybody's."""
    kin = [each for other in lots[:_MAX_KIN] for each in (other, other.relation and other.relation.base) if each]
    kin = [other for other in kin if other.kind[:2] == lot.kind[:2] and other.id != lot.id]
    people = notes.cast.people
    fellows = [other for other in kin if other.act == lot.act and other.labels.slot("who") in people]
    if not lot.has("total"):
        return lot.marked("total") if len({other.labels.slot("who") for other in fellows}) > 1 else lot
    is_ones_own = lot.labels.slot("who") in people and any(each.labels.clashes("who", lot.labels) for each in fellows)
    return lot.unmarked("total") if is_ones_own or _is_of_one_compared_sort(lot, kin) else lot


def _is_of_one_compared_sort(lot: Lot, kin: list[Lot]) -> bool:
    sort = lot.labels.facets.get("sort", ())
    is_compared = len(sort) == 1 and any(other.relation and other.labels.says(sort) for other in kin)
    return is_compared and any(other.labels.clashes("sort", lot.labels) for other in kin)


def _sharing_times(lots: list[Lot]) -> list[Lot]:
    """ "She swam 6 laps and ran 9 on Friday": one time serves both deeds."""
    lots = list(lots)
    for at, on in pairwise(index for index, lot in enumerate(lots) if not lot.has("implied")):
        one, two = lots[at], lots[on]
        are_two_deeds = (one.verb, one.kind) != (two.verb, two.kind) and not (one.is_state or two.is_state)
        if not (are_two_deeds and _is_continued(one, two)) or two.has("later") or one.is_dated == two.is_dated:
            continue
        index, told = (on, one) if one.is_dated else (at, two)
        lots[index] = replace(lots[index], labels=lots[index].labels.over(told.labels.only("when", "hour")))
    return lots


def _covers_another(lot: Lot, lots: list[Lot], notes: Notes) -> bool:
    """What is done "over the weekend" or "in the two days", or by "three friends", takes in what is told of one."""
    if not lot.value or lot.per or lot.has("implied", "more", "part"):
        return False
    kin = [
        other
        for other in lots
        if (other.kind[:2], other.verb) == (lot.kind[:2], lot.verb) and other.clause != lot.clause
    ]
    kin = [other for other in kin if not other.per and not other.has("implied", "more")]
    counts = [
        other for other in lots if other.clause == lot.clause and other.kind != lot.kind and not other.has("implied")
    ]
    return any(_is_within(other, lot, counts, notes) for other in kin)


def _is_within(part: Lot, whole: Lot, counts: list[Lot], notes: Notes) -> bool:
    who, when = part.labels.slot("who"), part.labels.slot("when")
    for count in counts:
        if (
            count.has("as subject")
            and who != whole.labels.slot("who")
            and (
                count.kind.noun in part.labels.words
                or (
                    who in notes.cast.names
                    and "person" in notes.lexicon.noun_classes(count.kind.noun)
                    and not part.is_state
                )
            )
        ):
            return not part.has("as with") and count.term.value > 1 if count.value else False
    if part.labels.clashes("who", whole.labels):
        return False
    if whole.labels.slot("when") == {"weekend"}:
        return not when.isdisjoint(("saturday", "sunday"))
    return "day" in whole.cues and not whole.is_dated and not counts and "hour" in part.labels.facets


def _are_habits(one: Lot, two: Lot) -> bool:
    """ "Al needs 2 sacks and Bo needs 4 sacks a week"."""
    is_alike = one.sentence == two.sentence and one.verb == two.verb and not one.is_state
    return is_alike and one.has("present") and two.has("present") and not (one.per or one.relation)


def _with_a_supply(lots: list[Lot], asked: Lot) -> list[Lot]:
    """In "45 pupils and 9 seats on each bus. How many buses?" only the last of the list is for each bus."""
    told = [lot for lot in lots if not lot.has("implied")]
    if (
        len(told) != 2
        or not is_one_list(*told)
        or not all(lot.per and lot.per[0].kind.noun == asked.kind.noun for lot in told)
    ):
        return lots
    return [replace(lot, per=()) if lot is told[0] else lot for lot in lots]


def _as_told_before(part: Lot, lots: list[Lot], notes: Notes) -> Lot:
    """After "42 tulips", "13 of the flowers" are tulips."""
    kinds = {lot.kind for lot in lots[:_MAX_KIN] if lot.id < part.id and not lot.has("implied")}
    if part.kind.dimension or any(kind.noun == part.kind.noun for kind in kinds):
        return part
    meant = [kind for kind in kinds if kind.noun and notes.lexicon.is_a(kind.noun, part.kind.noun)]
    return replace(part, kind=meant[0]) if len(meant) == 1 else part


def _with_its_keeper(lot: Lot, lots: list[Lot], notes: Notes) -> Lot:
    """The "she" of "now she has 11" is the one whose stock was told, though another has acted since."""
    earlier = [other for other in lots[:_MAX_KIN] if other.id < lot.id and other.kind == lot.kind]
    if not (lot.is_state and lot.has("now", "left") and earlier and earlier[0].is_state):
        return lot
    who, keeper = lot.labels.slot("who"), earlier[0].labels.slot("who")
    is_a_keeper_too = any(who == other.labels.slot("who" if other.is_state else "to") for other in earlier)
    if is_a_keeper_too or keeper not in notes.cast.people or notes.cast.differ(who, keeper):
        return lot
    return replace(lot, labels=earlier[0].labels.only("who").over(lot.labels))


def _with_the_scores_verb(margin: Lot, lots: list[Lot]) -> Lot:
    """Whoever "leads by 4" has, runs or scores more, as the story has it."""
    told = next((lot for lot in lots if lot.value and lot.kind == margin.kind), margin)
    return replace(margin, verb=told.verb, act=told.act)


def _siblings_on_a_par(lots: list[Lot]) -> list[Lot]:
    return lots[:1] + [lot.unmarked("part") if _is_a_sibling(lot, before) else lot for before, lot in pairwise(lots)]


def _is_a_sibling(lot: Lot, before: Lot) -> bool:
    """In "41 guests are dancing and 16 are resting" the 16 are not some of the 41."""
    if before.sentence != lot.sentence or lot.relation or lot.has("of them") or not lot.has("guessed"):
        return False
    are_busy = before.is_state and lot.is_state and "be" not in (before.verb, lot.verb)
    return before.has("as subject") and not before.has("part", "whole") and (are_busy or lot.has("already"))


def _is_only_meant_for(lot: Lot, lots: list[Lot]) -> bool:
    """ "36 eggs for omelets" is a supply, in a story that tells how many go in each."""
    if len(lot.per) != 1 or not lot.per[0].soft or lot.per[0].count or lot.act == "cost":
        return False
    rates = (other for other in lots[:_MAX_KIN] if other.kind == lot.kind and other.is_rate)
    return any((per.kind, per.sorts) == (lot.per[0].kind, lot.per[0].sorts) for other in rates for per in other.per)


def _is_a_passing_age(lot: Lot) -> bool:
    """ "A 10-year-old goat", "Owen, who is 9"."""
    return lot.kind == AGE and lot.has("size", "restrictive")
