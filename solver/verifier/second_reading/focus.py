"""The question names one of several like amounts, and so passes over the others.

"Al has 4 figs and Bo has 6" is a table, and a question about Al has no use for Bo's row. Rows that a comparison, a
total or a "some" ties to the named one are kept.
"""

from __future__ import annotations

from collections.abc import Callable

from wordstep.solver.verifier.second_reading.drafts import Draft
from wordstep.solver.verifier.second_reading.kinds import POSSIBLY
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
        kept = [lot for lot in kept if not _has_a_named_rival(lot, kept, view, words, want)]
    kept = [lot for lot in kept if not _is_an_idle_rate(lot, kept, story, named)]
    kept = [lot for lot in kept if not _is_another_kind(lot, kept, story, named)]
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
    kin = [other for other in lots if other.kind[:2] == lot.kind[:2]]
    own = view(lot)
    if (
        not own
        or (view is _actors and lot.has("goal"))
        or any(_ties(other, view) for other in kin)
        or (_is_held(want) and _is_a_transfer(lot, view))
    ):
        return False
    rows = [other for other in kin if _are_parallel(lot, other, view)]
    hits = [other for other in rows if _is_picked(view(other), own, named, view(want))]
    if any(other.per for other in hits) and any(not other.per and not view(other) & named for other in kin):
        return False  # the rates draw on one supply
    return bool(hits) and not any((own - view(other)) & named for other in hits)


def _is_picked(words: Words, rival: Words, named: Words, wanted: Words) -> bool:
    telling = words - rival
    return bool(rival - words and telling & named) and (telling <= named or bool(wanted and wanted <= words))


def _is_a_transfer(lot: Lot, view: View) -> bool:
    return view is _actors and lot.act in ("give", "pay", "sell", "take")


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


def _is_an_idle_rate(lot: Lot, lots: list[Lot], story: Story, named: Words) -> bool:
    """Nothing else speaks of what it is for each of, and the story has other amounts to work with."""
    if not lot.per or lot.relation or lot.has("particular") or not _is_unspoken(lot, story, named):
        return False
    kin = [other for other in lots if other is not lot and other.kind[:2] == lot.kind[:2]]
    if any(other.per and not _is_unspoken(other, story, named) and not other.has("particular") for other in kin):
        return not lot.per[0].is_period
    is_alone = len(kin) > 1 and not any(other.per for other in kin)
    is_idle = is_alone or (
        story.asked is not None
        and story.asked.lot.kind.noun != ""
        and not any(story.kinds.fits(kind, story.asked.lot.kind, POSSIBLY) for kind in (lot.kind, lot.per[0].kind))
        and not kin
    )
    is_idle = is_idle or (
        story.asked is not None
        and story.asked.lot.kind == lot.kind
        and bool(story.asked.lot.relation or story.asked.lot.per)
        and bool(kin)
        and not any(other.per for other in kin)
    )
    return lot.is_rate and is_idle and not lot.has("question", "past")


def _is_unspoken(rate: Lot, story: Story, named: Words) -> bool:
    assert story.asked is not None
    want = story.asked.lot
    dimensions = {lot.kind.dimension for lot in (*story.lots, want)} | {"time" if want.is_dated or want.per else ""}
    got = {lot.kind.noun for lot in story.lots if not lot.has("implied") or lot.has("as object")}
    return all(
        story.mentions[per.kind.noun] == 1
        and per.kind.noun not in named | got
        and per.kind.dimension not in dimensions - {""}
        for per in rate.per
    )


def _is_another_kind(lot: Lot, lots: list[Lot], story: Story, named: Words) -> bool:
    """It is listed beside a thing that the question names, and no rate or comparison leads from it."""
    if lot.kind.dimension or lot.per or lot.relation or lot.has("guessed") or {lot.kind.noun, lot.kind.stuff} & named:
        return False
    wanted = [other.kind for other in (*lots, *([story.asked.lot] if story.asked else [])) if other.kind.noun in named]
    linked = [per.kind for other in lots for per in other.per] + [
        other.kind for other in lots if other.per or other.relation
    ]
    linked += [other.relation.base.kind for other in lots if other.relation and other.relation.base]
    if any(story.kinds.fits(lot.kind, kind, POSSIBLY) for kind in (*wanted, *linked)):
        return False
    if (
        story.asked
        and story.asked.lot.kind.noun
        and not any(other.kind.noun == story.asked.lot.kind.noun for other in lots)
        and not linked
    ):
        return False
    beside = (
        other for other in lots if other.kind.noun in named and not other.kind.dimension and not other.has("as of")
    )
    return any(is_one_list(lot, other) or is_one_list(other, lot) for other in beside)
