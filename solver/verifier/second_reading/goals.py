"""What the question asks for, as a term."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.solver.verifier.second_reading.balances import settle
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.drafts import Draft, with_guessed_kind
from wordstep.solver.verifier.second_reading.kinds import AGE, UNNAMED, Kind, size
from wordstep.solver.verifier.second_reading.labels import Labels
from wordstep.solver.verifier.second_reading.lots import Lot, Per
from wordstep.solver.verifier.second_reading.matching import by_deed, clash, narrow
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.sums import amount, gather
from wordstep.solver.verifier.second_reading.terms import ONE, Term, apply, total
from wordstep.solver.verifier.second_reading.words import measured_by


def wanted(sheet: Sheet, asked: Draft) -> Lot:
    """The asked lot, with the kind and the unit that the question leaves to the story."""
    want = asked.lot
    told = [lot for lot in sheet.lots if not lot.has("implied") or lot.kind.dimension]
    kinds = [*(lot.kind for lot in told), *(per.kind for lot in told for per in lot.per)]
    kind = sheet.choose("asked kind", _kinds_meant(sheet, asked, told, kinds))
    if kind.dimension and not kind.noun:
        kind = _unit_meant(sheet, asked, kind, told)
    labels = want.labels
    if want.kind.noun and not want.kind.dimension and kind.noun != want.kind.noun:
        labels = labels.adding("sort", [frozenset({want.kind.noun})])
    relation = want.relation
    if relation and relation.base and relation.base.kind == want.kind:
        relation = replace(relation, base=replace(relation.base, kind=kind))
    elif relation and relation.base and kind.dimension and not relation.base.kind.dimension:
        named = relation.base.labels.adding("sort", [frozenset({relation.base.kind.noun})])
        relation = replace(relation, base=replace(relation.base, kind=kind, labels=named))
    act = want.act
    if kind.dimension == "money" and want.kind == UNNAMED:
        act = {"make": "get", "sell": "get", "buy": "pay"}.get(act, act)
    return replace(want, kind=kind, labels=labels, relation=relation, act=act)


def _kinds_meant(sheet: Sheet, asked: Draft, told: list[Lot], kinds: list[Kind]) -> list[tuple[Kind, int]]:
    want, phrase = asked.lot, asked.mention.phrase
    kind, dimensions = want.kind, {each.dimension for each in kinds}
    cues = {word.norm for word in phrase.amount.cues} if phrase.amount else set()
    scale = phrase.scale or asked.scene.degree
    if scale and scale.lemma == "long" and not kind.noun:
        is_time = "time" in dimensions and (want.verb != "be" or "length" not in dimensions)
        return [(Kind("", "time" if is_time else "length"), 0)]
    if kind.dimension == "speed":
        return [(Kind("", "length"), 0)]
    if kind.dimension == "time" and kind.noun == "year" and AGE in kinds:
        return [(AGE, 0), (kind, 1)]
    if kind.dimension or (kind.noun and "many" in cues):
        return [(kind, 0)]
    if kind.noun:
        holding = [lot.kind for lot in told if kind.noun in lot.labels.words | {lot.kind.noun}]
        holding = holding or ([] if "much" not in cues else [each for each in kinds if each.dimension])
        holding.sort(key=lambda each: not each.dimension)
        return [(each._replace(stuff=""), rank > 0) for rank, each in enumerate(dict.fromkeys(holding))] or [(kind, 0)]
    dimension = measured_by(want.verb) or ("money" if "many" not in cues else "")
    if dimension in dimensions - {""} or (dimension == "money" and any(_is_coin(each) for each in kinds)):
        return [(Kind("", dimension), 0)]
    guess = with_guessed_kind(want, told, sheet.story.notes)
    return [(guess.kind, 0), *((other, 1) for other in guess.other_kinds)]


def _is_coin(kind: Kind) -> bool:
    return kind.noun in ("penny", "nickel", "dime", "quarter")


def _unit_meant(sheet: Sheet, asked: Draft, kind: Kind, told: list[Lot]) -> Kind:
    for slot in (slot for scene in asked.scene.root.family() for slot in scene.slots if slot.key == "in"):
        head = slot.phrase.head
        if head and kind.dimension in head.traits and not slot.phrase.amount and not slot.phrase.determiner:
            return Kind(head.lemma, kind.dimension)
    own = [lot.kind for lot in told if lot.kind.dimension == kind.dimension and lot.kind.noun]
    under = [per.kind for lot in told for per in lot.per if per.kind.dimension == kind.dimension]
    units = own or under
    if kind.dimension == "money":
        return max(units, key=size, default=Kind("dollar", "money"))
    return units[0]._replace(stuff="") if units else kind


def goal_term(sheet: Sheet, want: Lot) -> Term:
    if want.relation and want.relation.how == "compare":
        return _difference(sheet, want)
    if want.per:
        return _rate(sheet, want)
    if want.kind.dimension == "money" and (term := _money_kept(sheet, want)):
        return term
    return quantity(sheet, want)


def quantity(sheet: Sheet, want: Lot) -> Term:
    """Either the story's lots add up to it, or it is one more lot, which a balance settles."""
    is_denominator = any(sheet.fits(want.kind, per.kind) for lot in sheet.lots for per in lot.per if not per.soft)
    is_told = any(sheet.fits(lot.kind, want.kind) and not lot.has("implied", "vague") for lot in sheet.lots)
    options = [("sum", 0), ("unknown", 0 if is_denominator and not is_told else 1)]
    if want.has("need") and is_told and want.has("more", "still", "left"):
        options = [("sum", 2), ("unknown", 0)]
    if want.has("left") and _may_leave_over(sheet):
        options.append(("left over", 0))
    way = sheet.choose(("goal", want.id), options)
    if way == "left over":
        return _left_over(sheet, want)
    if way == "unknown":
        return unknown(sheet, want).term + want.shift
    lots = gather(sheet, want)
    term = amount(sheet, want, lots)
    people = len(want.labels.facets.get("who", ())) or 1
    return total([term, *[want.shift] * people])


def unknown(sheet: Sheet, want: Lot) -> Lot:
    """Enters the asked amount where it belongs in the order of events."""
    kin = [lot for lot in sheet.lots if sheet.fits(lot.kind, want.kind) and not lot.has("implied")]
    vague = [lot for lot in kin if lot.has("vague") and lot.is_state == want.is_state and not clash(lot, want)]
    vague = by_deed(sheet, vague, want)[0]
    lot = replace(want, relation=None, marks=want.marks - {"part", "total", "question"})
    if vague:
        sheet.remove(vague[0])
        return sheet.add(replace(lot, at=vague[0].at, act=vague[0].act, labels=want.labels.over(vague[0].labels)))
    states = [
        each for each in sheet.lots if each.is_state and not each.has("start", "part", "implied") and not each.per
    ]
    if want.is_state and _is_about_the_start(want, kin):
        return sheet.add(replace(lot, at=-1).marked("start"))
    if not want.is_state and states and any(each.at < states[-1].at for each in sheet.lots):
        lot = replace(lot, at=states[-1].at - 1)
    return sheet.add(lot)


def _is_about_the_start(want: Lot, kin: list[Lot]) -> bool:
    if want.has("start", "earlier", "as before") or "before" in want.labels.words:
        return True
    is_changed = any(not lot.is_state for lot in kin)
    return want.has("past") and not want.has("left", "now", "end") and is_changed and not kin[0].is_state


def _may_leave_over(sheet: Sheet) -> bool:
    words = sheet.story.words
    is_shared = not words.isdisjoint(("equally", "evenly", "same", "equal", "share", "divide", "split", "each"))
    return is_shared or any(not per.soft or lot.act == "cost" for lot in sheet.lots for per in lot.per)


def _left_over(sheet: Sheet, want: Lot) -> Term:
    rates = [lot for lot in sheet.lots if lot.per and sheet.fits(lot.kind, want.kind)]
    groups = [lot for lot in sheet.lots if not lot.per and not sheet.fits(lot.kind, want.kind) and lot.term.used]
    divisors = [lot for lot in rates if not any(sheet.fits(each.kind, lot.per[0].kind) for each in groups)]
    divisor = sheet.choose("divisor", [(lot, 0 if rates else 1) for lot in (divisors if rates else groups)])
    sheet.remove(divisor)
    supply = amount(sheet, replace(want, marks=frozenset({"now"}), labels=Labels()), gather(sheet, want))
    return apply("remainder", supply, divisor.term)


def _difference(sheet: Sheet, want: Lot) -> Term:
    assert want.relation is not None
    base, own = want.relation.base, replace(want, relation=None)
    if base is None:
        return _unsaid_difference(sheet, own)
    sides = [replace(side, per=want.per, marks=side.marks - {"more", "need"}) for side in (own, base)]
    if want.per and sheet.allow("difference of rates", 0):
        sides = [replace(side, per=()) for side in sides]
    terms = [_rate(sheet, side) if side.per else _side(sheet, side) for side in sides]
    if terms[0] == terms[1]:
        raise Stuck
    return apply("abs", terms[0] - terms[1])


def _side(sheet: Sheet, side: Lot) -> Term:
    if sheet.allow(("unknown side", side.id), 2):
        return unknown(sheet, side).term
    return amount(sheet, side, gather(sheet, side))


def _unsaid_difference(sheet: Sheet, want: Lot) -> Term:
    """ "How many more?" with no standard: what is still wanting, or the gap to the one rival."""
    is_wanting = want.has("need", "future", "able", "plan") or "doing" in want.labels.facets
    if sheet.choose("more", ((True, 0 if is_wanting else 1), (False, 2 if is_wanting else 0))):
        return quantity(sheet, want.marked("need", "more")) if not want.per else _rate(sheet, want)
    lots = gather(sheet, want)
    if len(lots) < 2:
        lots = [lot for lot in sheet.lots if not lot.has("implied", "vague") and not lot.per]
    own = narrow(sheet, lots, want)[0] if len(lots) != 2 else lots[:1]
    others = [lot for lot in lots if all(lot is not each for each in own)]
    if not others:
        raise Stuck
    return apply("abs", total(lot.term for lot in own) - total(lot.term for lot in others))


def _rate(sheet: Sheet, want: Lot) -> Term:
    """An amount for one of something: what the story's rates give for one, or a whole shared out."""
    per, others = want.per[0], want.per[1:]
    is_given = any(
        sheet.fits(each.kind, per.kind) or sheet.fits(per.kind, each.kind) for lot in sheet.lots for each in lot.per
    )
    is_counted = any(sheet.fits(lot.kind, per.kind) and not lot.has("implied") for lot in sheet.lots)
    options = [("for one", 0 if is_given else 3), ("unknown", int(is_given and not is_counted)), ("divided", 1)]
    options += [("plain", 0 if per.soft else 3)]
    way = sheet.choose(("rate", want.id, len(others)), options)
    rest = replace(want, per=others)
    if way == "unknown":
        return unknown(sheet, replace(want, per=tuple(replace(each, soft=False) for each in want.per))).term
    if way == "for one":
        labels = Labels().adding("sort", [per.sorts])
        sheet.add(
            Lot(sheet.story.notes.new_id(), want.at, want.clause, per.kind, ONE, labels=labels).marked(
                "question", "unit"
            )
        )
    if way != "divided":
        return _rate(sheet, rest) if others else amount(sheet, rest, gather(sheet, rest))
    shared = replace(rest, labels=rest.labels.without("who", "place", "to"))
    whole = _rate(sheet, shared) if others else amount(sheet, shared, gather(sheet, shared))
    return whole / _count(sheet, want, per)


def _count(sheet: Sheet, want: Lot, per: Per) -> Term:
    counted = Lot(-want.id, want.at, want.clause, per.kind, labels=Labels().adding("sort", [per.sorts]))
    lots = [lot for lot in gather(sheet, counted) if lot.kind[:2] != want.kind[:2]]
    return amount(sheet, counted, lots)


def _money_kept(sheet: Sheet, want: Lot) -> Term | None:
    """Change is what was handed over less the bill, and profit is takings less costs."""
    words = sheet.story.question_words
    if words.isdisjoint(("change", "profit", "back")):
        return None
    lots = gather(sheet, want)
    if len(lots) < 2:
        return None
    if "profit" in words:
        return total(lot.term if lot.act == "get" else -lot.term for lot in lots)
    for lot in lots:
        settle(sheet, lot.term)
    paid = [lot for lot in lots if lot.has("as with") or lot.act in ("give", "have")]
    paid = paid or [max(lots, key=lambda lot: sheet.value(lot.term) or 0)]
    return total([*(lot.term for lot in paid), *(-lot.term for lot in lots if lot not in paid)])
