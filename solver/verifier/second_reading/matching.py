"""Picks the lots that a description is about. A word counts only where the story draws a contrast."""

from __future__ import annotations

from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.sheet import Sheet

FIRM_SLOTS = ("sort", "who", "when")
_SLOTS = (*FIRM_SLOTS, "to", "from", "for", "place", "doing", "owner", "with")
_GAINS = frozenset({"get", "take", "buy", "make", "bring", "arrive", "rise"})
_LOSSES = frozenset({"give", "sell", "pay", "consume", "remove", "leave", "fall"})


def clash(lot: Lot, want: Lot, slots: tuple[str, ...] = FIRM_SLOTS) -> bool:
    return any(lot.labels.clashes(slot, want.labels) for slot in slots)


def _says(lot: Lot, want: Lot, slot: str) -> bool:
    facet = want.labels.facets[slot]
    if slot == "who" and "who" in lot.labels.facets and want.act not in ("get", "have", ""):
        return any(words <= lot.labels.slot("who") for words in facet)
    return lot.labels.says(facet) or any(words <= lot.labels.words | {lot.kind.noun, lot.verb} for words in facet)


def narrow(sheet: Sheet, lots: list[Lot], want: Lot, slots: tuple[str, ...] = _SLOTS) -> tuple[list[Lot], int]:
    """The lots that fit best, and the strain of the words that none of them bears out."""
    strain = 0
    sheet.spend(len(lots))
    for slot in (slot for slot in slots if slot in want.labels.facets and lots):
        hits = [lot for lot in lots if _says(lot, want, slot)]
        silent = [lot for lot in lots if not _says(lot, want, slot) and not lot.labels.clashes(slot, want.labels)]
        if hits:
            addable = [lot for lot in silent if not lot.has("total")]
            keep = addable and sheet.allow(("silent", want.id, slot), 3 if slot == "sort" else 1)
            lots = sorted([*hits, *addable], key=_order) if keep else hits
        elif silent:
            strain += slot in FIRM_SLOTS and len(silent) < len(lots)
            keep = slot not in FIRM_SLOTS and len(silent) < len(lots) and sheet.allow(("rivals", want.id, slot), 1)
            lots = lots if keep else silent
        else:
            strain += 3 if slot in FIRM_SLOTS else 0
            wanted = want.labels.slot(slot)
            most = max(len(wanted & lot.labels.words) for lot in lots)
            lots = [lot for lot in lots if len(wanted & lot.labels.words) == most]
    return lots, strain


def _order(lot: Lot) -> tuple[int, int]:
    return lot.at, lot.id


def _likeness(sheet: Sheet, lot: Lot, want: Lot) -> int:
    """3 for the same deed, 2 for one of its class, 1 for one in the same direction."""
    if lot.has("not", "unreal") != want.has("not"):
        return -1
    if sheet.lexicon.same_verb(lot.verb, want.verb) or want.verb in lot.labels.words:
        return 3
    if lot.verb in want.labels.slot("doing"):
        return 3
    if {lot.act, want.act} <= {"pay", "cost"}:
        return 3
    is_received = want.act == "get" and lot.act in ("give", "pay") and lot.labels.slot("to") & want.labels.slot("who")
    if (lot.act == want.act and lot.act) or is_received:
        return 2
    return int({lot.act, want.act} <= _GAINS or {lot.act, want.act} <= _LOSSES)


def by_deed(sheet: Sheet, lots: list[Lot], want: Lot) -> tuple[list[Lot], int]:
    """The lots of the wanted verb; failing that, of the nearest to it, at a strain."""
    if not want.verb or not lots:
        return lots, 0
    likeness = [_likeness(sheet, lot, want) for lot in lots]
    best = max(likeness)
    if best < 0:
        return [], 0
    levels = sorted({level for level in likeness if level >= 0}, reverse=True)
    widenings = [(level, 0 if level == best else 1 if level == 2 or want.act == "" else 3) for level in levels]
    least = sheet.choose(("deed", want.id), widenings) if len(levels) > 1 else best
    return [lot for lot, level in zip(lots, likeness, strict=True) if level >= least], (2, 1, 0, 0)[best]
