"""What a predication's verb does with an amount, by the verb's frame in the lexicon."""

from __future__ import annotations

from typing import NamedTuple, cast

from wordstep.frames.statements import STATES, Cue, Effect, Flow, Kind, Mark, Mode, Referent
from wordstep.frames.syntax import Part, Phrase
from wordstep.lexicon.meanings import FRAMES, MEASURING, VERBS, VerbFrame
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.phrases import adverbs, has, is_each, is_measured, is_person, norm, noun, sense
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.spots import Spot

_ADVERB_CUES: dict[str, Cue] = {
    "total": "total", "start": "start", "earlier": "start", "now": "now", "end": "now", "left": "left", "still": "left",
    "equally": "equal", "fully": "full", "later": "later",
}  # fmt: skip
_EDGES: dict[str, Cue] = {"start": "start", "beginning": "start", "end": "now"}
_CLASS_CUES: dict[str, Cue] = {"arrive": "generic", "remain": "left", "sell": "traded", "buy": "traded"}
_CLASS_MODES: dict[str, Mode] = {"need": "needed", "want": "planned"}
_PARTY_SLOTS = {"place": ("place", "recipient"), "recipient": ("recipient", "place")}


class Event(NamedTuple):
    verb: str
    effect: Effect
    flow: Flow
    mode: Mode
    cues: frozenset[Cue]
    verb_class: str


def cues_of(predication: Predication, theme: Phrase) -> frozenset[Cue]:
    parts = [*predication.parts, *theme.parts]
    cues = {_ADVERB_CUES[each] for each in adverbs(parts) if each in _ADVERB_CUES}
    edges = [noun(part.phrase) for part in parts if norm(part.word) not in ("off", "from", "to", "on", "onto")]
    cues |= {_EDGES[edge] for edge in edges if edge in _EDGES}
    is_before = any(norm(part.word) == "before" and not is_measured(part.phrase) for part in parts)
    is_before |= "past" in predication.cues and any(norm(part.word) == "already" for part in parts)
    is_after = any(norm(part.word) == "after" for part in parts)
    if predication.lemma in ("have", "be") and (is_before or is_after):
        cues.add("start" if is_before else "now")
    return predication.cues | cues


def verb_class(draft: Draft, predication: Predication, is_transitive: bool) -> tuple[str, str]:
    """The verb with its particle, and its class."""
    lemma, lexicon = predication.lemma, draft.lexicon
    if not is_transitive and _says_home(predication):
        return lemma, "arrive" if lemma in ("come", "arrive") else "leave"
    particles = [part for part in predication.parts if part.kind == "particle"]
    for part in particles or predication.parts:
        is_particle = part.kind == "particle"
        if part.word is None or not (is_particle or _may_be_particle(predication, part, is_transitive)):
            continue
        particle = {"onto": "on", "into": "in"}.get(part.word.norm) or part.word.norm.split()[0]
        if found := lexicon.verb_class(lemma, particle, is_transitive):
            return lemma if found == "travel" else f"{lemma} {particle}", found
        if _goes_out(draft, lemma, particle, is_transitive) or (is_particle and _sends_away(draft, lemma, particle)):
            return f"{lemma} {particle}", "remove" if is_transitive else "leave"
    return lemma, lexicon.verb_class(lemma, "", is_transitive) or ""


def _may_be_particle(predication: Predication, part: Part, is_transitive: bool) -> bool:
    if is_going_on(predication) and norm(part.word) in ("in", "on") and predication.lemma != "get":
        return False  # Those who "were swimming in the canal" were there already.
    return part.kind == "preposition" and (not is_transitive or norm(part.word) == "off")


def _verb_as_used(draft: Draft, predication: Predication, is_subject: bool) -> tuple[str, str]:
    """A verb whose object only says how far is used as one that has none."""
    verb, name = verb_class(draft, predication, predication.passive or not is_subject)
    is_extent = not name and all(has(each, "unit") for each in predication.objects)  # "rose 2 feet"
    if (predication.passive or not is_subject) and (is_extent or not predication.objects):
        alone = verb_class(draft, predication, False)
        verb, name = alone if not name or (alone[1] in ("rise", "fall") and not predication.passive) else (verb, name)
    return verb, name


def event_of(draft: Draft, predication: Predication, theme: Phrase, kind: Kind, marks: tuple[Mark, ...]) -> Event:
    is_subject = theme is predication.subject
    verb, name = _verb_as_used(draft, predication, is_subject)
    frame = _motion(predication, verb, is_subject) or _frame(predication, name, kind, is_subject)
    if _sets_aside(predication) and _is_stocked(draft, kind, verb):
        frame = FRAMES["remove"]
    cues: set[Cue] = {_CLASS_CUES[name]} if name in _CLASS_CUES else set()
    cues |= {"generic"} if verb in VERBS["generic"] else {"left"} if verb == "keep" else set()
    cues |= {"generic"} if kind.dimension == "time" and verb in VERBS["lasting"] else set()
    gainer, loser = (_party(marks, slot, is_subject) for slot in (frame.gainer, frame.loser))
    if frame.effect == "gains":
        gainer = next((each for slot, each in marks if slot == "recipient" and "person" in each.classes), gainer)
    flow = Flow(
        gainer, loser, -1 if verb in VERBS["harvesting"] else None if verb in VERBS["returning"] else frame.drift
    )
    return Event(
        verb, cast(Effect, frame.effect), flow, _CLASS_MODES.get(name, predication.mode), frozenset(cues), name
    )


def _frame(predication: Predication, name: str, kind: Kind, is_subject: bool) -> VerbFrame:
    lemma, is_doer = predication.lemma, is_subject and not predication.passive
    if lemma in ("keep", "count") or (is_doer and _says_who_is_there(predication, name)):
        return VerbFrame("holds")
    if is_doer and _acts_on_something(predication, name):
        return VerbFrame("holds" if lemma == "have" else "none", drift=0)
    if not is_subject and (frame := _frame_of_object(predication, name, kind)):
        return frame
    if kind.dimension == "time" and not kind.aspect and lemma in VERBS["lasting"]:
        return VerbFrame("none", drift=0)
    if lemma == "save" and kind.dimension not in ("money", "count"):
        return VerbFrame("unknown")  # To save a pound of fudge is to set it aside.
    if lemma in MEASURING and not is_subject and _is_measuring(predication, kind):
        return FRAMES["cost"] if kind.dimension == "money" and lemma == "be" else VerbFrame("measures")
    return FRAMES.get(name, VerbFrame("unknown"))


def _frame_of_object(predication: Predication, name: str, kind: Kind) -> VerbFrame | None:
    if predication.lemma == "leave" and predication.objects:  # It is not the doer who goes, but these that stay.
        return FRAMES["pay"] if kind.dimension == "money" else VerbFrame("unknown")
    if name == "buy" and kind.dimension == "money":  # "$6 worth of buttons"
        return FRAMES["pay"]
    if predication.lemma in VERBS["letting_go"] and not predication.adjuncts and kind.dimension == "count":
        return FRAMES["consume"] if is_person(predication.subject) or has(predication.subject, "pronoun") else None
    if predication.lemma in VERBS["yielding"] and _is_a_source(predication):
        return FRAMES["make"]
    return VerbFrame("holds") if not name and _is_container(predication) else None


def _sets_aside(predication: Predication) -> bool:
    """To take things "to the bank" or "back home", or to save them "for later", is not to get them."""
    words = {norm(part.word) for part in predication.adjuncts}
    if predication.question or any(sense(part.word) == "source" for part in predication.adjuncts):
        return False
    if predication.lemma == "save":
        return "for" in words and not any(each.amount and each.amount.degree for each in predication.objects)
    is_carried = "to" in words or ("back" in words and _says_home(predication))
    return predication.lemma == "take" and is_carried and is_person(predication.subject)


def _is_stocked(draft: Draft, kind: Kind, verb: str) -> bool:
    earlier = [each for _, each in draft.recent() if each.kind.noun == kind.noun and "weak" not in each.cues]
    return kind.dimension == "count" and bool(earlier) and all(each.verb != verb for each in earlier)


def _is_a_source(predication: Predication) -> bool:
    subject = predication.subject
    is_thing = has(subject, "animal", "plant") or (is_each(subject) and not is_person(subject))
    has_receiver = any(part.kind == "particle" or norm(part.word) == "to" for part in predication.parts)
    return is_thing and bool(noun(subject)) and len(predication.objects) == 1 and not has_receiver


def _is_container(predication: Predication) -> bool:
    """A van that carries 9 crates holds them, but Bo who carries them moves them."""
    return predication.lemma in VERBS["holding"] and not is_person(predication.subject)


def _is_measuring(predication: Predication, kind: Kind) -> bool:
    """A cake takes 3 eggs and a walk takes an hour, but Bo takes 3 eggs away."""
    subject = predication.subject
    is_taker = subject is None or predication.passive or (is_person(subject) and not is_each(subject))
    is_taker = is_taker or any(part.kind == "particle" or sense(part.word) == "source" for part in predication.parts)
    return predication.lemma != "take" or kind.dimension == "time" or not is_taker


def _party(marks: tuple[Mark, ...], slot: str, is_subject: bool) -> Referent | None:
    slots: tuple[str, ...] = _PARTY_SLOTS.get(slot, (slot,))
    if is_subject and slot in ("place", "source"):
        slots = (*slots, "thing", "place")  # "left the park", "joined the club"
    return next((mark.referent for wanted in slots for mark in marks if mark.slot == wanted), None)


def beside(event: Event, spot: Spot, kind: Kind, marks: tuple[Mark, ...]) -> Event:
    """A second measure of an event: what was paid for it, what it holds or is made with, or how long it took."""
    agent = next((mark.referent for mark in marks if mark.slot == "agent"), None)
    part, plain = spot.part, event._replace(cues=frozenset())
    word = norm(part.word) if part else ""
    if kind.dimension == "money" and (money := _money_beside(plain, word, agent)):
        return money
    if word in ("from", "out of") and kind.dimension == "count" and event.effect not in STATES:
        return plain._replace(verb="have", effect="holds", flow=Flow(), mode="actual", cues=frozenset({"start"}))
    if word == "with" and event.verb_class == "make" and kind.unit and kind.stuff:
        return Event("use", "loses", Flow(None, agent, -1), event.mode, frozenset({"generic"}), "consume")
    if (word == "with" and not _is_company(event, spot)) or (part and part.kind in ("within", "apposition")):
        return plain._replace(verb="have", effect="holds", flow=Flow(), mode="actual")
    return plain._replace(effect="measures" if event.effect in STATES else "none", flow=Flow(drift=0))


def _money_beside(event: Event, word: str, agent: Referent | None) -> Event | None:
    if event.verb_class == "buy":
        return event._replace(effect="loses", flow=Flow(None, agent, -1))
    if _is_paid_for(event, word):
        return event._replace(effect="gains", flow=Flow(agent, None, 1))
    return event._replace(effect="price", flow=Flow(drift=-1)) if word in ("for", "at", "worth of") else None


def _is_company(event: Event, spot: Spot) -> bool:
    """One who plays "with 4 friends" does not have them, but a set "with 4 soldiers in each" does."""
    return is_person(spot.phrase) and event.effect not in STATES and spot.over is None


def _is_paid_for(event: Event, word: str) -> bool:
    return event.verb_class == "sell" or (event.verb in VERBS["working"] and word in ("for", "at"))


def is_going_on(predication: Predication) -> bool:
    """ "9 children are dancing" counts those who are there."""
    group = predication.group
    return len(group) > 1 and group[0].lemma == "be" and sense(group[-1]) == "ing" and not predication.passive


def _says_who_is_there(predication: Predication, name: str) -> bool:
    is_posture = predication.lemma in VERBS["posture"] and name in ("", "act", "rise")
    return is_posture or (is_going_on(predication) and name in ("", "act", "travel"))


def _motion(predication: Predication, verb: str, is_subject: bool) -> VerbFrame | None:
    """To drag logs to the dam is to put them there, and to wash them off it is to remove them."""
    if verb == "cut" and _takes_a_length_off(predication):
        return FRAMES["remove"]
    if (
        verb not in VERBS["moving"]
        or (is_subject and not predication.passive)
        or any(has(each, "unit") for each in predication.objects)
    ):
        return None
    ends = [part for part in predication.parts if part.kind == "preposition"]
    if any(norm(part.word) in ("to", "into", "onto") for part in ends):
        return VerbFrame("puts", gainer="place", loser="source")
    return FRAMES["remove"] if any(sense(part.word) == "source" for part in ends) else None


def _takes_a_length_off(predication: Predication) -> bool:
    """ "2 feet from a rope" are gone from it, where "2 roses from the garden" are got."""
    is_from = [norm(part.word) for part in predication.adjuncts] == ["from"]
    return is_from and any(has(each, "unit") for each in predication.objects)


def _says_home(predication: Predication) -> bool:
    return any((norm(part.word) or noun(part.phrase)) == "home" for part in predication.parts)


def _goes_out(draft: Draft, lemma: str, particle: str, is_transitive: bool) -> bool:
    return particle == "out" and not is_transitive and draft.lexicon.verb_class(lemma, "", False) == "travel"


def _sends_away(draft: Draft, lemma: str, particle: str) -> bool:
    """Whether the particle has its plain sense, and makes no idiom with the verb."""
    return (
        particle in ("away", "off") and lemma not in ("have", "be") and particle not in draft.lexicon.particles(lemma)
    )


def _acts_on_something(predication: Predication, name: str) -> bool:
    return bool(predication.objects) and name not in ("arrive", "leave", "remain")
