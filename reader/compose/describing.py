"""Describes the amount at a spot: its kind, its event, its denominators, and how to say it."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.statements import STATES, Amount, Cue, Flow, Kind, Mark
from wordstep.frames.syntax import Phrase
from wordstep.lexicon.meanings import MODIFIERS, NOUNS
from wordstep.reader.compose.denominators import denominators, typical_of
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.events import Event, beside, cues_of, event_of, is_going_on
from wordstep.reader.compose.labelling import label_of
from wordstep.reader.compose.marks import deed, marks_of
from wordstep.reader.compose.measuring import kind_at
from wordstep.reader.compose.phrases import (
    is_definite,
    is_indefinite,
    is_measured,
    is_modified,
    is_time,
    norm,
    number,
)
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.referents import concept_of, resolve
from wordstep.reader.compose.spots import Spot

_MODIFIER_CUES: tuple[Cue, ...] = ("total", "left", "start", "now", "equal", "extra", "full")


def describe(draft: Draft, predication: Predication, spot: Spot, is_theme: bool) -> Amount:
    kind = kind_at(draft, predication, spot)
    marks = marks_of(draft, predication, spot.whole)
    event = event_of(draft, predication, spot.whole, kind, marks)
    if not (is_theme and _is_argument(spot, event)):
        event = beside(event, spot, kind, marks)
    if spot.part is None and event.effect == "holds" and is_going_on(predication):
        marks += (deed(predication.lemma),)
    per = denominators(draft, spot, kind)
    cues = cues_of(predication, spot.phrase) | event.cues | spot.cues | _cues_of_place(predication, spot, is_theme)
    has_told_period = is_theme and not per and any(is_time(each) and _is_echo(each) for each in predication.phrases)
    if has_told_period or _covers_earlier_times(draft, event.verb, marks):
        cues |= {"total"}
    if "past" in cues and (_says_ago(predication) if predication.question else _looks_back(draft, kind, event, marks)):
        cues |= {"start"}
    typical = typical_of(draft, predication, spot, event, kind) if _may_have_typical(predication, per) else None
    amount = Amount(
        kind, label_of(draft, predication, spot, kind), predication.span, predication.rule or "amount", "told",
        draft.event, event.verb, event.effect, event.flow, event.mode, marks, per, typical, cues=cues,
    )  # fmt: skip
    return _predicated(draft, predication, spot, amount)


def _is_argument(spot: Spot, event: Event) -> bool:
    """Whether the verb is said of this amount, and it does not only say for how long or for how much."""
    if spot.part is None or spot.part.kind == "object":
        return True
    return event.verb_class in ("rise", "fall") or norm(spot.part.word) == "by"


def _cues_of_place(predication: Predication, spot: Spot, is_theme: bool) -> set[Cue]:
    holds: dict[Cue, bool] = {
        "beside": predication.host is not None or not is_theme,
        "doing": spot.part is None and not is_theme,
        "echo": _is_echo(spot.phrase),
        "ongoing": is_going_on(predication),
    }
    return {cue for cue in holds if holds[cue]} | {cue for cue in _MODIFIER_CUES if is_modified(spot.phrase, cue)}


def _predicated(draft: Draft, predication: Predication, spot: Spot, amount: Amount) -> Amount:
    """What is said of a counted subject is its sort: "7 were children", "8 were not red"."""
    said = {concept_of(draft, part.word.norm) for part in predication.parts if part.kind == "adjective" and part.word}
    if spot.part is None and predication.lemma == "be":
        referents = [resolve(draft, phrase) for phrase in predication.objects if not is_measured(phrase)]
        said = said.union(*(referent.concepts for referent in referents if referent))
        amount = replace(amount, marks=tuple(m for m in amount.marks if not frozenset() < m.referent.concepts <= said))
        if not predication.denied:
            return _affirmed(draft, predication, amount, said)
    if predication.denied:
        return _denied(amount, said)
    if spot.part is None and _tells_condition(draft, predication, amount):
        return replace(_sorted(amount, {amount.verb}), effect="holds")
    return amount


def _tells_condition(draft: Draft, predication: Predication, amount: Amount) -> bool:
    """ "8 were torn" says what they are like, and not what was done."""
    is_told = not predication.question or any(amount.verb in each.kind.sorts for _, each in draft.recent())
    return predication.passive and amount.effect == "unknown" and not amount.marks and is_told


def _denied(amount: Amount, said: set[str]) -> Amount:
    things = {concept for slot, referent in amount.marks if slot != "agent" for concept in referent.concepts}
    denies = said or (things if amount.effect == "holds" else {amount.verb})
    marks = tuple(mark for mark in amount.marks if mark.slot == "agent")
    return replace(amount, denies=frozenset(denies), effect="holds", verb="be", flow=Flow(), marks=marks)


def _sorted(amount: Amount, said: set[str]) -> Amount:
    kind = replace(amount.kind, sorts=amount.kind.sorts | said, options=())
    return replace(amount, kind=kind, cues=amount.cues | {"sorted"})


def _is_echo(phrase: Phrase) -> bool:
    count = number(phrase)
    return count is not None and is_definite(phrase) and count.value in (2, 3, 4, 5)


def _may_have_typical(predication: Predication, per: tuple[Kind, ...]) -> bool:
    """A rate is said of any one thing too only as in "a cow eats 9 pounds a day"."""
    is_of_any = predication.subject is not None and is_indefinite(predication.subject)
    return not per or (is_of_any and all(each.dimension == "time" for each in per))


def _covers_earlier_times(draft: Draft, verb: str, marks: tuple[Mark, ...]) -> bool:
    """What was done "over the weekend" takes in what was done on Saturday."""
    spans = [referent for slot, referent in marks if slot == "time" and referent.noun in NOUNS["spans"]]
    if not spans or not spans[0].concepts <= {spans[0].noun, "this"}:
        return False
    times = [time for _, each in draft.recent() if each.verb == verb for time in each.marked("time")]
    return len(times) > 1 and all("specific" in time.classes and time.noun != spans[0].noun for time in times)


def _looks_back(draft: Draft, kind: Kind, event: Event, marks: tuple[Mark, ...]) -> bool:
    """After "Bo is 50 inches tall", that "last year he was 48" tells how he started."""
    slots = dict(marks)
    if event.effect not in STATES or "time" not in slots or "last" not in slots["time"].concepts:
        return False
    present = [
        each for _, each in draft.recent() if each.cues.isdisjoint(("past", "future")) and not each.marked("time")
    ]
    return any(
        (each.kind, each.verb, each.marked("agent")) == (kind, event.verb, [slots.get("agent")]) for each in present
    )


def _says_ago(predication: Predication) -> bool:
    return any(part.kind == "shift" and norm(part.word) == "ago" for part in predication.parts)


def _undone(draft: Draft, said: set[str]) -> set[str]:
    """ "Unread" pages are those that were not read."""
    stems = {concept_of(draft, word[2:]) for word in said if word.startswith("un") and len(word) > 4}
    return stems & {each.verb for _, each in draft.recent()} if stems and not said & MODIFIERS["spare"] else set()


def _is_spare(draft: Draft, said: set[str]) -> bool:
    """The seats that are "empty" are those that are left, where the story has told of none that are."""
    return (
        bool(said)
        and said <= MODIFIERS["spare"]
        and all(said.isdisjoint(each.kind.sorts) for _, each in draft.recent())
    )


def _affirmed(draft: Draft, predication: Predication, amount: Amount, said: set[str]) -> Amount:
    if "left" not in amount.cues and (undone := _undone(draft, said)):
        return _denied(amount, undone)
    if predication.question and _is_spare(draft, said):
        return replace(amount, cues=amount.cues | {"left"})
    return _sorted(amount, said) if said else amount
