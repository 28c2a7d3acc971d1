"""The class of a clause's verb: what it does to a stock."""

from __future__ import annotations

from wordstep.lexicon.vocabulary import Lexicon
from wordstep.solver.verifier.second_reading.scenes import Scene, is_counted
from wordstep.solver.verifier.second_reading.words import listed

_BOARDING = {("on", "hop"), ("on", "climb"), ("on", "jump")}


def act_of(scene: Scene, lexicon: Lexicon) -> str:
    verb = scene.verb
    if verb in ("start", "begin", "end") and (scene.particle == "with" or scene.phrases("with")):
        scene.flags.add("end" if verb == "end" else "start")
        return "have"
    if _tells_what_remains(scene):
        scene.flags.add("left")
        return "have"
    if verb == "leave" and _counts_its_object(scene) and scene.phrases("in", "on"):
        return "put"
    if verb == "call" and scene.phrases("for"):
        return "need"
    if _counts_starters(scene) or (verb in listed("stative") and scene.particle not in ("out", "off")):
        return "have"
    return _class_of(scene, lexicon)


def _tells_what_remains(scene: Scene) -> bool:
    """ "16 are left", "took 9, leaving 16", "took 9 and left 16"."""
    if scene.verb != "leave":
        return scene.verb == "remain"
    is_outcome = "passive" in scene.flags or (scene.link == "ing" and _counts_its_object(scene))
    has_only_an_amount = [slot.key for slot in scene.slots] == ["object"] and scene.has_amount
    return is_outcome or ("same subject" in scene.flags and has_only_an_amount)


def _counts_starters(scene: Scene) -> bool:
    """ "40 runners started" tells how many there were."""
    is_bare = not scene.slots[1:] and not scene.tails
    return scene.verb in ("start", "begin") and is_bare and bool(scene.subject and is_counted(scene.subject))


def _counts_its_object(scene: Scene) -> bool:
    return any(map(is_counted, scene.phrases("object")))


def _class_of(scene: Scene, lexicon: Lexicon) -> str:
    verb, transitive = scene.verb, bool(scene.phrases("object", "asked")) or "passive" in scene.flags
    if act := _class_by_particle(scene, transitive):
        return act
    is_light = not transitive and lexicon.verb_class(verb, "", transitive) is None
    keys = (slot.key.split()[0] for slot in scene.slots)
    particles = [
        scene.particle,
        *(key for key in keys if key in ("off", "out") or is_light or (key, verb) in _BOARDING),
    ]
    found = (lexicon.verb_class(verb, particle, transitive) for particle in particles if particle)
    act = next(filter(None, found), "") or lexicon.verb_class(verb, "", transitive) or ""
    return _class_in_context(scene, act, transitive) or act or _usual_class(verb)


def _class_by_particle(scene: Scene, transitive: bool) -> str:
    if scene.particle == "out" and not transitive and scene.verb in listed("moving"):
        return "leave"
    is_taken_out = scene.verb in ("take", "knock") and scene.particle == "out" and "passive" in scene.flags
    return "remove" if is_taken_out or scene.particle == "aside" else ""


def _class_in_context(scene: Scene, act: str, transitive: bool) -> str:
    """For a verb with no effect of its own."""
    if transitive:
        return "remove" if (act, scene.particle) in (("", "away"), ("", "off"), ("act", "out"), ("act", "off")) else ""
    if act not in ("", "travel", "act"):
        return ""
    if scene.particle in ("home", "away", "off", "out"):
        return "leave"
    return "have" if "progressive" in scene.flags and scene.subject and scene.subject.amount else ""


def _usual_class(verb: str) -> str:
    if verb == "rise":
        return verb
    return "get" if verb in listed("gaining") else "consume" if verb in listed("losing") else ""
