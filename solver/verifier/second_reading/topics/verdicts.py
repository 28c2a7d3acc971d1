"""Questions that are answered in words: who or which, and yes or no."""

from __future__ import annotations

from fractions import Fraction

from msgspec.structs import replace

from wordstep.frames.syntax import Phrase
from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.balances import settle
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import Kind
from wordstep.solver.verifier.second_reading.labels import Labels, Words
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.rates import lots_of
from wordstep.solver.verifier.second_reading.relations import relate
from wordstep.solver.verifier.second_reading.scenes import Scene, head_of, within
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.stock import level
from wordstep.solver.verifier.second_reading.sums import amount
from wordstep.solver.verifier.second_reading.terms import Term, apply, number, total
from wordstep.solver.verifier.second_reading.words import listed, measured_by


def _is_who(phrase: Phrase) -> bool:
    return head_of(phrase) == "who" or bool(phrase.determiner and phrase.determiner.norm in ("which", "whose"))


def verdicts(sheet: Sheet) -> Answer | None:
    story = sheet.story
    question = next((scene for scene in reversed(story.scenes) if "question" in scene.flags and not scene.host), None)
    if question is None or story.asked or question.link == "command":
        return None
    sheet.lots = [lot for lot in sheet.lots if not (lot.has("question") and not lot.term.used)]
    relate(sheet)
    if any(_is_who(inner) for slot in question.slots for inner in within(slot.phrase)):
        return None if "often" in story.question_words else _who(sheet, question)
    return _whether(sheet, question)


def _settled(sheet: Sheet, term: Term) -> Fraction:
    settle(sheet, term)
    value = sheet.value(term)
    if value is None:
        raise Stuck
    return value


def _kinds(sheet: Sheet) -> list[Kind]:
    kinds: list[Kind] = []
    for lot in sheet.lots:
        if not lot.has("implied", "vague") and not any(sheet.fits(lot.kind, kind) for kind in kinds):
            kinds.append(lot.kind._replace(stuff=""))
    return kinds


def _rivals(lots: list[Lot]) -> tuple[str, list[Words]]:
    """The slot that tells the lots apart, and its values."""
    for slot in ("who", "sort", "place", "when", "for", "to"):
        values = list(dict.fromkeys(filter(None, (lot.labels.slot(slot) for lot in lots))))
        if len(values) > 1:
            return slot, values
    raise Stuck


def _who(sheet: Sheet, question: Scene) -> Answer:
    words, kinds = sheet.story.question_words, _kinds(sheet)
    dimensions = set(map(measured_by, words)) - {""}
    is_top = {lot.kind[:2] for lot in sheet.lots if lot.is_rate}
    options = [
        (kind, 0 if kind.noun in words or kind.dimension in dimensions else 1 if kind[:2] in is_top else 2)
        for kind in kinds
    ]
    kind = sheet.choose("compared kind", options)
    lots = [lot for lot in lots_of(sheet, kind) if not lot.has("implied", "vague")]
    slot, rivals = _rivals(lots)
    terms = [_score(sheet, question, lots, slot, rival) for rival in rivals]
    values = [_settled(sheet, term) for term in terms]
    is_least = not words.isdisjoint(listed("lesser") | listed("least"))
    is_least ^= kind.dimension == "time" and not words.isdisjoint(("fast", "quick", "slow"))
    best = (min if is_least else max)(values)
    if values.count(best) > 1 or (
        words.isdisjoint(listed("ranking") | listed("lesser") | listed("greatest")) and not dimensions
    ):
        raise Stuck
    return Answer(
        apply("min" if is_least else "max", *terms), words=_spelled(sheet, rivals[values.index(best)]), signed=True
    )


def _score(sheet: Sheet, question: Scene, lots: list[Lot], slot: str, rival: Words) -> Term:
    words = sheet.story.question_words
    own = [lot for lot in lots if lot.labels.slot(slot) == rival]
    if "area" in words and len(own) == 2:
        return own[0].term * own[1].term
    if not words.isdisjoint(("average", "mean")):
        return total(lot.term for lot in own) / number(len(own))
    under = [
        lot
        for lot in sheet.lots
        if lot.clause == own[0].clause and not sheet.fits(lot.kind, own[0].kind) and lot.term.used
    ]
    if under and not own[0].has("derived") and not words.isdisjoint(listed("unit_rates")):
        return own[0].term / under[0].term
    if question.act == "have" and slot == "who":
        want = Lot(-own[0].id, 0, 0, own[0].kind, labels=Labels().adding(slot, [rival]), verb="have", act="have")
        return amount(sheet, want.marked("now"), lots)
    return total(lot.term for lot in own)


def _spelled(sheet: Sheet, words: Words) -> str:
    for phrase in (inner for scene in sheet.story.scenes for slot in scene.slots for inner in within(slot.phrase)):
        told = [word for word in (*phrase.modifiers, phrase.head) if word]
        if words <= {form for word in told for form in (word.lemma, sheet.story.notes.cast.stem(word))}:
            return " ".join(word.text for word in told)
    raise Stuck


def _whether(sheet: Sheet, question: Scene) -> Answer:
    """Whether a supply covers a demand, or a number shares out evenly."""
    words = sheet.story.question_words
    told = [lot for lot in sheet.lots if lot.term.used and not lot.has("implied")]
    if not words.isdisjoint(("equally", "evenly")) and len(told) == 2:
        rest = apply("remainder", *(lot.term for lot in sorted(told, key=lambda lot: -lot.term.value)))
        return Answer(rest, words="no" if _settled(sheet, rest) else "yes")
    if "able" not in question.flags and words.isdisjoint(listed("sufficing")):
        raise Stuck
    accounts = [[lot for lot in lots_of(sheet, kind) if not lot.has("implied", "vague")] for kind in _kinds(sheet)]
    options = [(lots, 0) for lots in accounts if len(lots) > 1] or [(told, 1)] * (len(told) == 2)
    options = options or [
        ([lots[0], lot], 1)
        for lots in accounts
        for lot in told
        if lots and lots[0].has("derived") and not lots[0].sources >> lot.id & 1
    ]
    spare = _spare(sheet, sheet.choose("account", options))
    return Answer(spare, words="yes" if _settled(sheet, spare) >= 0 else "no", signed=True)


def _spare(sheet: Sheet, lots: list[Lot]) -> Term:
    demands = [
        lot for lot in lots if lot.has("need", "plan", "question") or lot.act in ("cost", "pay") or "goal" in lot.cues
    ]
    demands = demands if 0 < len(demands) < len(lots) else lots[-1:]
    supplies = [lot for lot in lots if all(lot is not each for each in demands)]
    held = level(sheet, supplies, replace(supplies[0], labels=Labels(), marks=frozenset())).term
    if held is None:
        raise Stuck
    return held - total(lot.term for lot in demands)
