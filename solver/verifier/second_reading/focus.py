"""The question names one of several like amounts, and so passes over the others.

"Al has 4 figs and Bo has 6" is a table, and a question about Al has no use for Bo's row. Rows that a comparison, a
total or a "some" ties to the named one are kept.
"""

from __future__ import annotations

from collections.abc import Callable

from wordstep.solver.verifier.second_reading.drafts import Draft
from wordstep.solver.verifier.second_reading.kinds import POSSIBLY, Kind, Kinds
from wordstep.solver.verifier.second_reading.labels import NO_WORDS, Words
from wordstep.solver.verifier.second_reading.lots import Lot, is_one_list
from wordstep.solver.verifier.second_reading.story import Story
from wordstep.solver.verifier.second_reading.words import listed

_SETTINGS = ("place", "for", "to", "from", "with", "doing")
_MAX_ROWS = 30

View = Callable[[Lot], Words]


def _actors(lot: Lot) -> Words:
    return lot.labels.only("who", "owner", "to", "from").words if lot.labels.slot("who") else NO_WORDS


def _things(lot: Lot) -> Words:
    counted = (word for per in lot.per if not per.kind.dimension for word in (per.kind.noun, *per.sorts))
    return lot.labels.slot("sort").union(counted, lot.labels.slot("for") if lot.has("size") else ())


def _days(lot: Lot) -> Words:
    return lot.labels.slot("when")


def _hours(lot: Lot) -> Words:
    return lot.labels.slot("hour")


def _sides(lot: Lot) -> Words:
    return lot.labels.slot("aspect")


def _settings(lot: Lot) -> Words:
    return lot.labels.only(*_SETTINGS).words


def _deeds(lot: Lot) -> Words:
    return NO_WORDS if lot.is_state else frozenset({lot.verb})


def passed_over(story: Story) -> list[Lot]:
    told = [lot for lot in story.lots if not lot.has("implied")]
    if story.asked is None or len(told) > _MAX_ROWS:
        return []
    want, named = story.asked.lot, _named(story, story.asked)
    kept = told
    for view in _views(want, named):
        words = named if view is not _actors else NO_WORDS.union(*map(_actors, _compared_sides(want)))
        if len(set(map(view, kept)) - {NO_WORDS}) > 1:  # rivals differ
            kept = [lot for lot in kept if not _has_a_named_rival(lot, kept, view, words, want)]
    kept = [lot for lot in kept if not _is_an_idle_rate(lot, kept, story, named, want)]
    kept = [lot for lot in kept if not _is_another_kind(lot, kept, story.kinds, named, want)]
    return [lot for lot in told if lot not in kept]


def _compared_sides(want: Lot) -> list[Lot]:
    return [want, want.relation.base] if want.relation and want.relation.base else [want]


def _named(story: Story, asked: Draft) -> Words:
    """The words of the question, and of its conditions that give no amount."""
    sides = _compared_sides(asked.lot)
    words = NO_WORDS.union(*(side.names | _things(side) | {side.verb} for side in sides), story.script.asked)
    bare = (each for each in story.script.passages if each.sentence == asked.scene.sentence and not each.figures)
    return words.union(*(each.words for each in bare)) - {""}


def _is_held(want: Lot) -> bool:
    return want.has("left", "now", "still", "start", "end", "need", "not") or (want.is_state and want.verb != "be")


def _views(want: Lot, named: Words) -> list[View]:
    """Whatever is done to a stock, and whenever, counts toward what it holds."""
    if want.relation and not want.relation.base and not want.has("need"):
        return [_things] if want.labels.slot("who") else []
    if not named.isdisjoint(("change", "profit")):
        return [_things]
    if _is_held(want):
        return [_actors, _things, _sides]
    is_a_range = want.is_dated and not named.isdisjoint(("from", "through", "till", "until", "by"))
    return [_actors, _things, _sides, _deeds, *(() if is_a_range else (_days, _hours)), _settings]


def _has_a_named_rival(lot: Lot, lots: list[Lot], view: View, named: Words, want: Lot) -> bool:
    own = view(lot)
    if not own or (view is _actors and _concerns_others(lot, want)):
        return False
    kin = [other for other in lots if other.kind[:2] == lot.kind[:2]]
    rows = (other for other in kin if other is not lot and _are_parallel(lot, other, view))
    hits = [other for other in rows if _is_picked(view(other), own, named, view(want))]
    if not hits or any(_ties(other, view) for other in kin):
        return False
    has_a_supply = any(not other.per and not view(other) & named for other in kin)
    if has_a_supply and any(other.per for other in hits):
        return False  # both rates may draw on it
    return not any((own - view(other)) & named for other in hits)


def _is_picked(words: Words, rival: Words, named: Words, wanted: Words) -> bool:
    telling = words - rival
    return bool(rival - words and telling & named) and (telling <= named or bool(wanted and wanted <= words))


def _concerns_others(lot: Lot, want: Lot) -> bool:
    """A goal may be anybody's, and a transfer changes the stock of somebody beside its doer."""
    return lot.has("goal") or (_is_held(want) and lot.act in ("give", "pay", "sell", "take"))


def _ties(lot: Lot, view: View) -> bool:
    is_whole = lot.is_joint and (view not in (_actors, _things, _deeds) or not view(lot) or lot.labels.has_list)
    return bool(lot.relation) or is_whole or lot.has("vague", "part", "whole") or lot.act in ("rise", "fall")


def _are_parallel(lot: Lot, other: Lot, view: View) -> bool:
    if view in (_things, _sides):
        return not lot.has("more")
    if bool(lot.per) != bool(other.per):
        return False
    if view is _deeds:
        is_own_deed = lot.act in ("", "act", "travel") and lot.verb not in listed("light")
        return (lot.act != other.act or is_own_deed) and not (lot.has("more") or other.has("more"))
    return lot.verb == other.verb or lot.act == other.act != ""


def _is_an_idle_rate(lot: Lot, lots: list[Lot], story: Story, named: Words, want: Lot) -> bool:
    """Nothing else speaks of what it is for each of, and the story has other amounts to work with."""
    if not lot.per or lot.relation or lot.has("particular") or not _is_unspoken(lot, story, named, want):
        return False
    kin = [other for other in lots if other is not lot and other.kind[:2] == lot.kind[:2]]
    rates = [other for other in kin if other.per]
    if any(not _is_unspoken(other, story, named, want) and not other.has("particular") for other in rates):
        return not lot.per[0].is_period and all(
            other.labels.slot("who") != lot.labels.slot("who") or other.per[-1].soft for other in rates
        )
    return lot.is_rate and not rates and not lot.has("question", "past") and _is_needless(lot, kin, story.kinds, want)


def _is_needless(rate: Lot, kin: list[Lot], kinds: Kinds, want: Lot) -> bool:
    """The plain amounts of its kind suffice, or the question is of another kind altogether."""
    if kin:
        return len(kin) > 1 or (want.kind == rate.kind and bool(want.relation or want.per))
    sides = (rate.kind, rate.per[0].kind)
    return bool(want.kind.noun) and not any(kinds.fits(kind, want.kind, POSSIBLY) for kind in sides)


def _is_unspoken(rate: Lot, story: Story, named: Words, want: Lot) -> bool:
    dimensions = {lot.kind.dimension for lot in (*story.lots, want)} | {"time" if want.is_dated or want.per else ""}
    got = {lot.kind.noun for lot in story.lots if not lot.has("implied") or lot.has("as object")}
    return all(
        story.mentions[per.kind.noun] == 1
        and per.kind.noun not in named | got
        and per.kind.dimension not in dimensions - {""}
        for per in rate.per
    )


def _is_another_kind(lot: Lot, lots: list[Lot], kinds: Kinds, named: Words, want: Lot) -> bool:
    """It is listed beside a thing that the question names, and no rate or comparison leads from it."""
    if lot.kind.dimension or lot.per or lot.relation or lot.has("guessed") or {lot.kind.noun, lot.kind.stuff} & named:
        return False
    things = [other for other in lots if other.kind.noun in named and not other.kind.dimension]
    linked = _linked_kinds(lots)
    if any(kinds.fits(lot.kind, kind, POSSIBLY) for kind in (*linked, *(each.kind for each in things))):
        return False
    if want.kind.noun and _may_take_in(want, lot, lots, kinds, bool(linked)):
        return False
    return any(is_one_list(lot, other) or is_one_list(other, lot) for other in things)


def _linked_kinds(lots: list[Lot]) -> list[Kind]:
    """The two sides of each rate and of each comparison."""
    linked = [kind for lot in lots if lot.per or lot.relation for kind in (lot.kind, *(per.kind for per in lot.per))]
    return linked + [lot.relation.base.kind for lot in lots if lot.relation and lot.relation.base]


def _may_take_in(want: Lot, lot: Lot, lots: list[Lot], kinds: Kinds, has_links: bool) -> bool:
    """An asked noun that nothing tells or leads to may be another name for any kind."""
    is_untold = not has_links and all(other.kind.noun != want.kind.noun for other in lots)
    return is_untold or kinds.fits(lot.kind, want.kind, POSSIBLY)
