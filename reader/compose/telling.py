"""Adds the amounts of one predication, each by the first construction that takes it."""

from __future__ import annotations

from collections.abc import Callable

from msgspec.structs import replace

from wordstep.frames.statements import Amount, Kind
from wordstep.lexicon.meanings import NOUNS
from wordstep.reader.compose import comparisons, counts, shares
from wordstep.reader.compose.denominators import share_period
from wordstep.reader.compose.describing import describe
from wordstep.reader.compose.distribution import distribute
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.ellipsis import holders_of
from wordstep.reader.compose.kinds import kind_of, latest
from wordstep.reader.compose.phrases import POINTED, is_named, is_rest, is_same_amount, noun
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.spots import Spot, spots_of

Valuer = Callable[[Draft, Predication, Spot, Amount], int | None]
"""Adds the amount with what fixes its value, and gives its id; or None if the spot is not of its construction."""


def tell(draft: Draft, predication: Predication) -> list[int]:
    """The ids of the amounts, the theme first."""
    spots = [spot for spot in spots_of(predication) if not _is_idle_rest(draft, spot)]
    distribute(predication, spots)
    spots = [spot for spot in spots if not _is_idle_sameness(draft, predication, spot)]
    for spot in sorted(spots, key=lambda spot: spot.over is not None):
        draft.doer = noun(predication.subject) if spot.part is not None else ""
        draft.holders = holders_of(draft, predication, spot)
        is_theme = spot.whole is spots[0].whole
        if spot.over is not None and spot.over.index is None:
            spot.over = None
        amount = describe(draft, predication, spot, is_theme)
        amount = replace(amount, over=spot.over.index) if spot.over is not None else amount
        amount = share_period(draft, amount) if is_theme and not predication.question else amount
        spot.index = _value(draft, predication, spot, amount)
        draft.holders = frozenset()
        _settle_kinds(draft, predication, amount)
    if predication.host is None or not draft.kinds:
        _remember(draft, [spot.index for spot in spots if spot.whole is spots[0].whole and spot.index != draft.asked])
    return [spot.index for spot in spots if spot.index is not None]


def _value(draft: Draft, predication: Predication, spot: Spot, amount: Amount) -> int:
    for valuer in _VALUERS if spot.phrase.amount is not POINTED else ():
        if (index := valuer(draft, predication, spot, amount)) is not None:
            return index
    return counts.plain(draft, predication, spot, amount)


def _compared(draft: Draft, predication: Predication, spot: Spot, amount: Amount) -> int | None:
    return comparisons.compare(draft, predication, spot, amount, tell)


def _shared(draft: Draft, predication: Predication, spot: Spot, amount: Amount) -> int | None:
    return shares.share(draft, predication, spot, amount, tell)


def _remember(draft: Draft, themes: list[int | None]) -> None:
    """A left-out noun stands for the last theme; after a list of kinds, for all of them."""
    kinds = [_known_contents(draft, index) or _whole_kind(draft, index) for index in themes if index is not None]
    is_named = bool(draft.kinds) and bool(draft.kinds[-1].noun or draft.kinds[-1].unit)
    if is_named and all(draft.amounts[index].vague for index in themes if index is not None):
        draft.kinds[-1:-1] = kinds  # "Some pies" does not displace what was counted.
    elif len({kind.noun for kind in kinds}) > 1 and all(kind.dimension == "count" for kind in kinds):
        draft.kinds += [*kinds, Kind(plural=" and ".join(kind.plural for kind in kinds))]
    elif len(kinds) > 1:
        draft.kinds.append(replace(kinds[-1], sorts=frozenset.intersection(*(kind.sorts for kind in kinds))))
    else:
        draft.kinds += kinds


def _whole_kind(draft: Draft, index: int) -> Kind:
    """After "3 of the figs are ripe", a left-out noun stands for figs, and not for ripe ones."""
    part = draft.amounts[index]
    whole = draft.amounts[part.whole[0]].kind if part.whole and part.whole[0] >= 0 else None
    if whole is not None and (whole.noun, whole.unit) == (part.kind.noun, part.kind.unit):
        return whole
    return draft.kinds[-1] if part.whole and draft.kinds and draft.kinds[-1].noun == part.kind.noun else part.kind


def _is_idle_rest(draft: Draft, spot: Spot) -> bool:
    """ "The other villages" is no amount, if villages were never counted."""
    if not is_rest(spot.phrase) or (
        (not is_named(spot.phrase) or noun(spot.phrase) in NOUNS["rest"]) and spot.phrase.of is None
    ):
        return False
    kind = kind_of(draft, spot.phrase)
    return not latest(
        draft,
        lambda known: (known.noun, known.unit) == (kind.noun, kind.unit) or draft.lexicon.may_be(known.noun, kind.noun),
    )


_VALUERS: tuple[Valuer, ...] = (_compared, _shared, counts.contents, counts.joined, counts.retold)


def _is_idle_sameness(draft: Draft, predication: Predication, spot: Spot) -> bool:
    """ "They pay an equal amount" gives no amount of its own."""
    if not is_same_amount(spot.phrase):
        return False
    has_standard = predication.standard or spot.phrase.parts or comparisons.repeats_last(draft, predication, spot)
    is_told = any(each.per and each.kind.noun == noun(spot.phrase.of) for _, each in draft.recent())
    return not has_standard and (is_told or not spot.per or (spot.part is not None and spot.part.kind == "apposition"))


def _known_contents(draft: Draft, index: int) -> Kind | None:
    """In a story of ties, "2 packs of 6" leave the ties in view, and not the packs."""
    rates = [each for each in draft.amounts[index + 1 : index + 2] if each.rule == "contents" and each.over == index]
    return next((rate.kind for rate in rates if rate.kind.noun and rate.kind in draft.kinds[-1:]), None)


def _settle_kinds(draft: Draft, predication: Predication, amount: Amount) -> None:
    """An amount may say what earlier ones were amounts of."""
    draft.settle_unit(amount.kind)
    if not predication.question and not amount.per:
        draft.settle_stuff(amount.kind)
