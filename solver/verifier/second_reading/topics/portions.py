"""Questions that ask for a percentage, a fraction, a chance or a count of combinations."""

from __future__ import annotations

from functools import reduce

from msgspec.structs import replace

from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.balances import settle
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.drafts import Draft
from wordstep.solver.verifier.second_reading.goals import quantity
from wordstep.solver.verifier.second_reading.kinds import UNNAMED, Kind, converted
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.mentions import kind_of
from wordstep.solver.verifier.second_reading.rates import lots_of
from wordstep.solver.verifier.second_reading.relations import relate
from wordstep.solver.verifier.second_reading.scenes import head_of
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import ONE, Term, apply, number, total
from wordstep.solver.verifier.second_reading.words import listed


def portions(sheet: Sheet) -> Answer | None:
    asked = sheet.story.asked
    if asked is None:
        return None
    head, words = head_of(asked.mention.phrase), sheet.story.question_words
    if head in listed("combinations"):
        return _combinations(sheet)
    if head not in listed("portions") and asked.lot.kind.dimension != "percent":
        return None
    is_percent = not words.isdisjoint(("percent", "percentage"))
    if head in ("probability", "chance", "likelihood"):
        term = _chance(sheet, asked)
    elif is_percent and not words.isdisjoint(listed("changes")):
        term = _change(sheet)
    else:
        term = _part_of_whole(sheet, asked)
    settle(sheet, term)
    return Answer(term * number(100), "percent") if is_percent else Answer(term)


def _told(sheet: Sheet) -> list[Lot]:
    return [lot for lot in sheet.lots if not lot.has("implied", "vague") and (lot.term.used or lot.relation)]


def _combinations(sheet: Sheet) -> Answer:
    counts = [lot.term for lot in _told(sheet) if lot.term.value > 1]
    counts += [
        number(ways)
        for word, ways in (("coin", 2), ("die", 6))
        if sheet.story.mentions[word] and not (word == "die" and "side" in sheet.story.words)
    ]
    if len(counts) < 2:
        raise Stuck
    return Answer(reduce(Term.__mul__, counts))


def _change(sheet: Sheet) -> Term:
    relate(sheet)
    lots = [lot for lot in _told(sheet) if lot.kind.noun != "dozen"]
    if len(lots) != 2:
        raise Stuck
    old, new = sorted(lots, key=lambda lot: not (lot.has("start") or lot.cues & listed("original")))
    if "error" in sheet.story.question_words and not new.cues & {"guess", "estimate"}:
        old, new = new, old
    value = converted(new.term, new.kind, old.kind)
    is_step = new.has("as by", "more", "off") or (new.act in ("rise", "fall")) or new.heads & listed("changes")
    return (value if is_step else apply("abs", value - old.term)) / old.term


def _kind_shared(sheet: Sheet, asked: Draft) -> Kind:
    of, told = asked.mention.phrase.of, _told(sheet)
    kind = kind_of(of) if of else UNNAMED
    if not told:
        raise Stuck
    is_told = any(sheet.fits(lot.kind, kind, 1) for lot in told) and kind != UNNAMED
    return kind if is_told else told[-1].kind._replace(stuff="")


def _part_of_whole(sheet: Sheet, asked: Draft) -> Term:
    told, of = _told(sheet), asked.mention.phrase.of
    if told and all(0 < lot.term.value < 1 or lot.relation for lot in told):
        return _of_one(sheet, asked, told)
    relate(sheet)
    kind = _kind_shared(sheet, asked)
    labels = asked.lot.labels
    if of and not of.amount:
        named = sheet.story.notes.cast.describe(of)
        labels = labels.without("sort").adding("sort", [labels.slot("sort").difference(*named)])
    lots = [lot for lot in lots_of(sheet, kind, 1) if not lot.has("implied", "vague")]
    whole = _whole(sheet, lots)
    want = replace(asked.lot, kind=kind, labels=labels, per=(), marks=asked.lot.marks - {"part"})
    if len(lots) == 2 and not want.has("left", "not") and sheet.prefer("the other", _is_the_part(lots, want), 2):
        return min(lots, key=lambda lot: sheet.value(lot.term) or 0).term / whole
    return quantity(sheet, _by_own_noun(sheet, want)) / whole


def _is_the_part(lots: list[Lot], want: Lot) -> bool:
    part = min(lots, key=lambda lot: lot.term.value)
    is_whole_told = (
        any(lot.has("whole", "total", "part", "as out of") for lot in lots) or lots[0].clause != lots[1].clause
    )
    return is_whole_told and not part.labels.clashes("sort", want.labels) and (part.verb == want.verb or want.is_state)


def _by_own_noun(sheet: Sheet, want: Lot) -> Lot:
    """ "What percent of the pupils are girls?" asks about the lots of girls."""
    named = [lot.kind for lot in sheet.lots if lot.kind.noun in want.labels.slot("sort")]
    return replace(want, kind=named[0], labels=want.labels.without("sort")) if named else want


def _whole(sheet: Sheet, lots: list[Lot]) -> Term:
    if not lots:
        raise Stuck
    marked = [lot for lot in lots if lot.has("whole", "total", "as out of", "content")]
    if len(marked) == 1:
        return marked[0].term
    first = [lot for lot in lots if lot.clause == lots[0].clause and not lot.has("part")]
    are_peers = all(
        not lot.has("part")
        and lot.verb == lots[0].verb
        and ("sort" in lot.labels.facets or lot.kind != lots[0].kind or lot is lots[0])
        for lot in lots
    )
    is_sorted = (
        "sort" in lots[0].labels.facets or len(first) > 1 or any(lot.kind.noun != lots[0].kind.noun for lot in lots)
    )
    if sheet.prefer("whole is the sum", (are_peers and is_sorted) or len(first) == len(lots), 1):
        return total(lot.term for lot in lots if not lot.has("part"))
    return total(lot.term for lot in first) if first[1:] else max(lots, key=lambda lot: sheet.value(lot.term) or 0).term


def _of_one(sheet: Sheet, asked: Draft, told: list[Lot]) -> Term:
    """When every amount is itself a fraction, the whole is 1."""
    kind = told[0].kind
    sheet.lots = []
    for lot in told:
        is_of_whole = (
            lot.relation
            and lot.relation.how == "share"
            and not (lot.relation.base and (lot.relation.base.has("rest") or lot.relation.base.verb))
        )
        value = lot.relation.factor if lot.relation and is_of_whole else lot.term
        sheet.add(
            replace(
                lot,
                kind=kind,
                value=value,
                per=(),
                relation=None if is_of_whole else lot.relation,
                marks=lot.marks - {"part"},
            )
        )
    want = replace(
        asked.lot, kind=kind, per=(), labels=asked.lot.labels.without("sort"), marks=asked.lot.marks - {"part"}
    )
    is_held = told[0].is_state and not told[0].has("as subject")
    is_rest = (
        want.has("left", "not")
        or any(lot.relation and lot.relation.how == "rest" for lot in told)
        or (
            (asked.lot.labels.slot("sort") - {kind.noun}).isdisjoint(told[0].labels.words | told[-1].labels.words)
            and all(lot.labels.clashes("sort", asked.lot.labels) for lot in told)
        )
    )
    if is_rest and not is_held:
        sheet.lots = [lot for lot in sheet.lots if not (lot.relation and lot.relation.how == "rest")]
        sheet.lots.insert(0, Lot(0, -1, 0, kind, ONE, verb="have", act="have"))
        relate(sheet)
        return total([ONE, *(-lot.term for lot in sheet.lots[1:])])
    relate(sheet)
    return quantity(sheet, want)


def _chance(sheet: Sheet, asked: Draft) -> Term:
    relate(sheet)
    lots = [
        lot
        for lot in _told(sheet)
        if (not lot.has("question") and lot.term.value != 1) or (lot.has("as object") and lot.is_state)
    ]
    words = sheet.story.question_words
    common = frozenset.intersection(*(_names(lot) for lot in lots)) if lots else frozenset()
    hits = [lot for lot in lots if (_names(lot) - common) & words]
    if len(lots) < 2 or not words.isdisjoint(("both", "two", "twice", "then")):
        raise Stuck
    whole = _whole(sheet, lots)
    hits = [lot for lot in hits if lot.term != whole] or [
        lot for lot in lots if lot.term != whole and len(lots) == 2 and not lot.labels.slot("sort")
    ]
    if not hits:
        raise Stuck
    part = total(lot.term for lot in hits)
    is_denied = any("not" in scene.flags for scene in asked.scene.family()) or "not" in words
    return (whole - part if is_denied else part) / whole


def _names(lot: Lot) -> frozenset[str]:
    return lot.labels.slot("sort") | {lot.kind.noun}
