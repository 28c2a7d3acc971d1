"""The labels that a clause gives to its amounts."""

from __future__ import annotations

from wordstep.frames.syntax import Phrase
from wordstep.solver.verifier.second_reading.cast import Cast
from wordstep.solver.verifier.second_reading.labels import NO_WORDS, Labels, Words
from wordstep.solver.verifier.second_reading.mentions import is_each, is_rest, kind_of
from wordstep.solver.verifier.second_reading.scenes import Scene, Slot, head_of, is_counted
from wordstep.solver.verifier.second_reading.words import aspect_of, listed, measured_by

_SLOTS = {"goal": "to", "source": "from", "place": "place", "for": "for", "among": "to", "with": "with"}
_DAYS = ("relative", "weekday", "weekdays", "month")
_THIRD_PERSONS = ("him", "her", "he", "she")
_TRANSFERS = ("give", "sell", "pay", "bring", "buy", "make", "get", "share")


def is_time(phrase: Phrase) -> bool:
    if phrase.conjuncts:
        return is_time(phrase.conjuncts[-1])
    is_dated = phrase.head and ("time" in phrase.head.traits or phrase.head.sense in _DAYS)
    return bool(is_dated and not _is_whose(phrase))


def _is_whose(phrase: Phrase) -> bool:
    """ "The lifespan of a bat" is no date."""
    return bool(phrase.of and not is_time(phrase.of) and phrase.head and "unit" not in phrase.head.traits)


def slot_name(slot: Slot, scene: Scene, cast: Cast) -> str:
    if slot.key == "time" or is_time(slot.phrase):
        return "hour" if head_of(slot.phrase) in listed("hours") else "when"
    if slot.key == "holder" or (slot.key == "by" and "passive" in scene.flags):
        return "who"
    if slot.key == "subject":
        receives = "passive" in scene.flags and scene.verb not in listed("levying")
        return "to" if receives and cast.is_person(slot.phrase) else "who"
    if slot.key == "object":
        is_recipient = cast.is_person(slot.phrase) and scene.act in _TRANSFERS
        return "to" if is_recipient else "who" if cast.is_person(slot.phrase) else "for"
    return _SLOTS.get(slot.sense, "with")


def clause_labels(scene: Scene, cast: Cast) -> Labels:
    """From all that the clause says beside its amounts. A gap or an infinitive inherits what it leaves unsaid."""
    labels = Labels()
    slots = list(scene.slots)
    if scene.subject and not scene.phrases("subject"):
        slots.append(Slot("subject", "", scene.subject))
    for slot in slots:
        labels = _with_slot(labels, slot, scene, cast)
    adjectives = [cast.stem(word) for word in scene.adjectives if not measured_by(word.lemma)]
    adjectives += [word.norm for word in scene.adverbs if word.norm in ("right", "wrong") and scene.verb == "get"]
    labels = labels.adding("sort", [frozenset(adjectives) - listed("idle")])
    labels = labels.adding("when", [frozenset(word.lemma for word in scene.adverbs if word.sense in _DAYS)])
    for tail in scene.tails:
        if (
            not tail.has_amount
            and tail.link != "than"
            and not (tail.link == "ing" and any(each.amount for each in tail.phrases("object")))
        ):
            labels = _with_tail(labels, tail, cast)
    return labels


def _is_label(slot: Slot, scene: Scene) -> bool:
    phrase, head = slot.phrase, head_of(slot.phrase)
    if slot.sense == "per" or slot.key in ("a", "an", "each", "asked", "apposition") or head in listed("rest"):
        return False
    if phrase is scene.multiple or _only_names_the_amount(slot) or (slot.key == "with" and head in _THIRD_PERSONS):
        return False
    if phrase.amount and slot.key == "object" and not scene.phrases("asked"):
        return False
    return not is_counted(phrase) or bool(slot.key == "subject" and scene.phrases("object", "asked") and phrase.head)


def _only_names_the_amount(slot: Slot) -> bool:
    """ "At a speed of", "in meters"."""
    phrase, head = slot.phrase, head_of(slot.phrase)
    if phrase.owner:
        return False
    if (
        (measured_by(head) or head in ("rate", "pace"))
        and slot.key != "subject"
        and (not phrase.of or slot.key == "at")
    ):
        return True
    is_particular = phrase.modifiers or (phrase.determiner and phrase.determiner.norm == "this")
    return bool(kind_of(phrase).dimension) and (is_counted(phrase) or is_each(phrase) or not is_particular)


def _is_an_amount(phrase: Phrase) -> bool:
    return is_counted(phrase) or is_rest(phrase)


def _with_slot(labels: Labels, slot: Slot, scene: Scene, cast: Cast) -> Labels:
    phrase = slot.phrase
    if not _is_label(slot, scene):
        return labels
    if slot.key == "subject" and head_of(phrase) in listed("counting") and phrase.of:
        phrase = phrase.of
        if not measured_by(head_of(phrase)) and not phrase.conjuncts:
            return labels.adding("sort", [cast.sorts(phrase)]).adding("who", cast.owner(phrase))
    if slot.key == "subject" and _is_a_measure_of_something(phrase):
        return labels.adding("who", cast.describe(phrase.of) if phrase.of else ()).adding("who", cast.owner(phrase))
    if slot.key == "object" and scene.verb == "be" and scene.subject and _is_an_amount(scene.subject):
        return labels.adding("sort", cast.describe(phrase))
    name = slot_name(slot, scene, cast)
    return _with_phrase(labels, name, phrase, scene, cast).adding(name, [_side_of(slot, name)])


def _side_of(slot: Slot, name: str) -> Words:
    """The small word that tells "before noon" from "after noon", and "this year" from "last year"."""
    if slot.key in ("before", "after", "outside"):
        return frozenset({slot.key})
    determiner = slot.phrase.determiner
    return frozenset({"this"}) if name == "when" and determiner and determiner.norm == "this" else NO_WORDS


def _is_a_measure_of_something(phrase: Phrase) -> bool:
    is_whose = phrase.of or phrase.owner or (phrase.determiner and phrase.determiner.sense == "possessive")
    return bool(measured_by(head_of(phrase)) and (is_whose or aspect_of(head_of(phrase))))


def _with_phrase(labels: Labels, name: str, phrase: Phrase, scene: Scene, cast: Cast) -> Labels:
    """What "Jo's bag" holds is Jo's, but what "Jo's dog" eats is the dog's."""
    owner, words = cast.owner(phrase), cast.describe(phrase)
    if name == "hour" and phrase.determiner and phrase.determiner.norm == "this":
        labels = labels.adding("when", [frozenset({"today"})])
    if name != "who":
        return labels.adding(name, words).adding("owner", owner if phrase.owner else ())
    if cast.is_person(phrase) or not owner:
        return labels.adding("who", words)
    if phrase.head and ("animal" in phrase.head.traits or scene.act not in ("have", "cost", "rise", "fall")):
        return labels.adding("who", words).adding("who", owner if phrase.owner else ())
    return labels.adding("who", owner).adding("sort", words)


def _with_tail(labels: Labels, tail: Scene, cast: Cast) -> Labels:
    inner = clause_labels(tail, cast)
    if tail.act != "have":
        labels = labels.adding("doing", [frozenset({tail.verb})])
    for name, facet in inner.facets.items():
        if name != "who" or (tail.phrases("subject") and "who" not in labels.facets):
            labels = labels.adding(name, facet)
    return labels
