"""Levels that may be below zero: temperatures, heights from sea level, balances and scores."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.statements import STATES, Amount, Kind, Stated
from wordstep.frames.syntax import Part, Phrase
from wordstep.lexicon.signs import shows
from wordstep.reader.compose import idioms
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.events import cues_of
from wordstep.reader.compose.phrases import as_object, has, norm, noun, number
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.telling import tell
from wordstep.reader.compose.topics import wordings
from wordstep.reader.compose.topics.wordings import equate, parts_of, within, words_of, worked

LEVEL, RISE, FALL = "level", "rise", "fall"


def _datum(predication: Predication) -> Part | None:
    """ "Below sea level", "above zero"."""
    placing = [part for part in parts_of(predication) if shows(frozenset({norm(part.word)}), "under", "over")]
    return next((part for part in placing if part.phrase is None or _is_datum(part.phrase)), None)


def _is_datum(phrase: Phrase) -> bool:
    size = number(phrase)
    return (size is not None and size.value == 0) or shows(frozenset({noun(phrase)}), "datum")


def _is_under(predication: Predication) -> bool:
    datum = _datum(predication)
    return shows(frozenset({norm(datum.word)}) if datum else words_of(predication), "under" if datum else "debt")


def _shows_a_level(predication: Predication) -> bool:
    phrases = within(predication)
    is_negative = any((size := number(each)) and size.value < 0 for each in phrases)
    is_placed = _datum(predication) is not None and any(has(each, "unit") for each in phrases)
    return is_negative or is_placed or shows(words_of(predication), "signed")


def _direction(predication: Predication) -> str:
    """A particle or a comparative decides before the verb does: "climbs down"."""
    bare = Predication(predication.span, parts=[part for part in parts_of(predication) if part.phrase is None])
    for words in (
        words_of(bare),
        words_of(Predication(predication.span, verb=predication.verb)),
        words_of(predication),
    ):
        if len(ways := [way for way, sign in ((RISE, "rising"), (FALL, "falling")) if shows(words, sign)]) == 1:
            return ways[0]
    return ""


def level(draft: Draft, predication: Predication) -> bool:
    if _shows_a_level(predication):
        draft.signs |= {"signed"}
    if "signed" not in draft.signs or predication.standard or predication.denied:
        return False
    if predication.question:
        return wordings.asked_phrase(predication) is not None and _ask(draft, predication)
    datum, way = _datum(predication), _direction(predication) or (RISE if predication.lemma == "change" else "")
    is_under = _is_under(predication) and (datum is not None or not way)
    ends = [part for part in predication.parts if norm(part.word) in ("from", "to") and number(part.phrase)]
    parts = [part for part in predication.parts if part is not datum and part not in ends and part.kind != "degree"]
    for part in ends:
        plain = predication.with_verb("be").but(parts=[as_object(part.phrase)], group=())
        draft.revise(
            tell(draft, plain)[0],
            rule=LEVEL,
            signed=True,
            cues=frozenset({"start" if norm(part.word) == "from" else "now"}),
        )
    for index in tell(draft, idioms.RULES.apply(predication.but(parts=parts))):
        if (draft.amounts[index].kind.dimension != "time" and not draft.amounts[index].per) or (
            way and "beside" not in draft.amounts[index].cues
        ):
            _place(draft, index, way if datum is None else "", is_under)
    return True


def _place(draft: Draft, index: int, way: str, is_under: bool) -> None:
    amount = draft.amounts[index]
    if way and not is_under:
        draft.revise(index, rule=way, signed=True, effect="gains" if way == RISE else "loses")
    elif amount.effect in (*STATES, "none") or is_under:
        draft.revise(index, rule=LEVEL, signed=True, effect="holds")
    else:
        draft.revise(index, signed=True)
    last = draft.statements[-1] if draft.statements else None
    if is_under and isinstance(last, Stated) and last.amount == index:
        draft.statements[-1] = replace(last, value=-abs(last.value))
        draft.revise(index, label=wordings.label("the level, counted from zero,", amount.kind))


def _ask(draft: Draft, predication: Predication) -> bool:
    words, span, asked = words_of(predication), predication.span, wordings.asked_phrase(predication)
    assert asked is not None
    told = [
        (index, each) for index, each in enumerate(draft.amounts) if each.status == "told" and "weak" not in each.cues
    ]
    if (
        not told
        or shows(words, "mean", "unit_rate")
        or any(number(each) and has(each, "unit") and not has(each, "time") for each in within(predication))
    ):
        return False
    unit = wordings.asked_unit(predication)
    kinds = sorted(
        (each for _, each in told),
        key=lambda each: (each.kind.unit == "degree", not each.signed, each.effect not in STATES),
    )
    kind = replace(kinds[0].kind, sorts=frozenset(), aspect="")
    if unit is not None and unit.dimension != kind.dimension:
        return False
    kind = unit if unit and kind.dimension != "temperature" else kind
    alike = [
        (index, each) for index, each in told if each.kind.dimension == kind.dimension and each.kind.noun == kind.noun
    ]
    for index, each in alike:  # A bare degree is on the story's scale.
        draft.revise(
            index, signed=True, kind=replace(each.kind, unit=kind.unit) if each.kind.unit == "degree" else each.kind
        )
    if len(alike) == 2 and all(each.effect in STATES for _, each in alike):
        return _gap(draft, predication, [index for index, _ in alike], kind)
    if not (shows(words, "level", "change") or _datum(predication) or noun(asked) == kind.noun != ""):
        return False
    tell(
        draft,
        predication.but(
            subject=None, parts=[part for part in predication.adjuncts if number(part.phrase)], question=False
        ),
    )
    name, rule = ("the change", "net change") if shows(words, "change") else ("the level", "level")
    cues = cues_of(predication, asked) | ({"start"} if shows(words, "at_first") else set())
    index = draft.add(
        Amount(kind, wordings.label(name, kind), span, rule, "referred", draft.event, cues=cues, signed=True)
    )
    if _is_under(predication):
        depth = worked(draft, "the distance below zero", kind, span)
        draft.revise(depth, signed=False)
        index = equate(draft, "sum", depth, (index,), "level", "", (-1,))
    draft.ask(index, span)
    return True


def _gap(draft: Draft, predication: Predication, levels: list[int], kind: Kind) -> bool:
    """A change has a sign, and a rise, a fall or a difference has none."""
    words, span = words_of(predication), predication.span
    if not shows(words, "change", "apart", "rising", "falling"):
        return False
    if shows(words, "change") and not shows(words, "apart"):
        index = equate(draft, "sum", worked(draft, "the change", kind, span), levels[::-1], "level", "", (1, -1))
    else:
        index = draft.equate(
            "distance", "comparison", "difference", worked(draft, "the difference", kind, span), levels, span
        )
    draft.ask(index, span)
    return True
