"""Levels that may be below zero: temperatures, heights from sea level, balances and scores."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.statements import STATES, Amount, Cue, Kind, Stated
from wordstep.frames.syntax import Part, Phrase
from wordstep.lexicon.signs import shows
from wordstep.reader.compose import rewording
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.events import cues_of
from wordstep.reader.compose.marks import marks_of
from wordstep.reader.compose.phrases import as_object, has, norm, noun, number
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.telling import tell
from wordstep.reader.compose.topics import wordings
from wordstep.reader.compose.topics.wordings import equate, parts_of, within, words_of, worked

_ENDS: dict[str, Cue] = {"from": "start", "to": "now"}
_NAMES = {"temperature": "the temperature", "length": "the elevation", "money": "the balance"}
_EFFECTS = {"rising": "gains", "falling": "loses"}


def _datum(predication: Predication) -> Part | None:
    """ "Below sea level", "above zero"."""
    if not shows(words_of(predication), "under", "over"):
        return None
    placing = [part for part in parts_of(predication) if shows(frozenset({norm(part.word)}), "under", "over")]
    return next((part for part in placing if part.phrase is None or _is_datum(part.phrase)), None)


def _is_datum(phrase: Phrase) -> bool:
    size = number(phrase)
    return (size is not None and size.value == 0) or shows(frozenset({noun(phrase)}), "datum")


def _is_under(predication: Predication) -> bool:
    datum = _datum(predication)
    return shows(frozenset({norm(datum.word)}) if datum else words_of(predication), "under" if datum else "debt")


def _is_a_difference(phrase: Phrase) -> bool:
    return phrase.amount is not None and phrase.amount.degree is not None


def _shows_a_level(predication: Predication) -> bool:
    phrases = within(predication)
    is_negative = any(size.value < 0 and not _is_a_difference(each) for each in phrases if (size := number(each)))
    is_placed = _datum(predication) is not None and any(has(each, "unit") for each in phrases)
    is_net = "net" in words_of(predication) and any(word.norm == "net" for each in phrases for word in each.modifiers)
    return is_negative or is_placed or is_net or shows(words_of(predication), "signed")


def level(draft: Draft, predication: Predication) -> bool:
    if _shows_a_level(predication):
        draft.signs |= {"signed"}
    if "signed" not in draft.signs or predication.standard or predication.denied:
        return False
    if predication.question:
        return wordings.asks_amount(predication) and _ask(draft, predication)
    datum = _datum(predication)
    ends = [part for part in predication.parts if norm(part.word) in _ENDS and number(part.phrase)]
    for part in ends:
        index = tell(draft, predication.with_verb("be").but(parts=[as_object(part.phrase)], group=()))[0]
        draft.revise(index, rule="level", signed=True, cues=frozenset({_ENDS[norm(part.word)]}))
    parts = [part for part in predication.parts if part not in (datum, *ends) and part.kind != "degree"]
    for index in tell(draft, rewording.RULES.apply(predication.but(parts=parts))):
        if draft.amounts[index].kind.dimension != "time":
            _place(draft, index, predication)
    return True


def _place(draft: Draft, index: int, predication: Predication) -> None:
    """Makes an amount a level or a change of one, by what its predication says."""
    amount, last = draft.amounts[index], draft.statements[-1:]
    way = "rising" if predication.lemma == "change" else wordings.one_of(predication, *_EFFECTS)
    draft.revise(index, signed=True)
    is_start = "beside" in amount.cues and any(norm(part.word) == "at" for part in parts_of(predication))
    if way and _datum(predication) is None and not is_start:
        # What has happened since some time came before any level that is told.
        draft.revise(index, effect=_EFFECTS[way], event=-1 if "since" in words_of(predication) else amount.event)
    elif _is_under(predication) and last and isinstance(last[0], Stated) and last[0].amount == index:
        draft.statements[-1] = replace(last[0], value=-abs(last[0].value))
        label = wordings.label(_NAMES.get(amount.kind.dimension, "the level"), amount.kind)
        draft.revise(index, rule="level", effect="holds", label=label)
    elif amount.effect in (*STATES, "none"):
        draft.revise(index, rule="level", effect="holds", cues=amount.cues | {"start"} if is_start else amount.cues)


def _scale(draft: Draft, predication: Predication) -> tuple[Kind, list[int]] | None:
    """The kind that the story's levels are of, and the amounts of it. A bare degree is on the story's scale."""
    told = {
        index: each for index, each in enumerate(draft.amounts) if each.status == "told" and "weak" not in each.cues
    }
    surest = min(told.values(), key=lambda each: (not each.signed, each.kind.unit == "degree"), default=None)
    unit = wordings.asked_unit(predication)
    if surest is None or (unit and unit.dimension != surest.kind.dimension):
        return None
    kind = unit if unit and unit.unit != "degree" else replace(surest.kind, sorts=frozenset(), aspect="")
    alike = [
        index for index, each in told.items() if (each.kind.dimension, each.kind.noun) == (kind.dimension, kind.noun)
    ]
    for index in alike:
        draft.revise(index, signed=True, kind=kind if told[index].kind.unit == "degree" else told[index].kind)
    return kind, alike


def _ask(draft: Draft, predication: Predication) -> bool:
    words, span, asked = words_of(predication), predication.span, wordings.asked_phrase(predication)
    assert asked is not None
    if shows(words, "mean", "unit_rate") or (scale := _scale(draft, predication)) is None:
        return False
    kind, alike = scale
    if len(alike) == 2 and all(draft.amounts[index].effect in STATES for index in alike):
        return _gap(draft, predication, alike, kind)
    if not (shows(words, "level", "change") or _datum(predication) or noun(asked) == kind.noun != ""):
        return False
    _tell_duration(draft, predication)
    rule, cues = "net change" if shows(words, "change") else "level", cues_of(predication, asked)
    cues |= {"start"} if shows(words, "at_first") else frozenset[Cue]()
    times = tuple(mark for mark in marks_of(draft, predication, asked) if mark.slot == "time")
    label = wordings.label(_NAMES.get(kind.dimension, "the level") if rule == "level" else "the net change", kind)
    index = draft.add(Amount(kind, label, span, rule, "referred", draft.event, marks=times, cues=cues, signed=True))
    if _is_under(predication) and (_datum(predication) or "integer" not in draft.signs):  # A depth has no sign.
        index = equate(draft, "sum", worked(draft, "the distance below zero", kind, span), (index,), "level", "", (-1,))
        draft.revise(index, signed=False)
    draft.ask(index, span)
    return True


def _tell_duration(draft: Draft, question: Predication) -> None:
    """ "After 4 hours" is what a change by the hour is taken over."""
    timed = [part for part in question.adjuncts if number(part.phrase) and has(part.phrase, "time")]
    tell(draft, question.but(subject=None, parts=timed, question=False))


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
