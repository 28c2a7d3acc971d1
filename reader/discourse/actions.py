"""What a predication's verb does: its class, given its particle, its voice and what it is said of."""

from __future__ import annotations

from dataclasses import replace

from msgspec.structs import replace as changed

from wordstep.frames.syntax import Part, Phrase
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.discourse.predications import Predication
from wordstep.reader.grammar.features import has_trait, is_money, is_person, is_quantified

# Intransitive verbs that only say that something is somewhere.
_POSTURES = {"be", "sit", "stand", "lie", "live", "hang", "perch", "wait", "exist", "remain", "stay", "park", "fit"}
_MEASURING = {"weigh": "weight", "measure": "", "last": "duration", "total": "", "equal": ""}
_THINGS_DONE = {
    "photo",
    "picture",
    "photograph",
    "selfie",
    "video",
    "step",
    "shot",
    "test",
    "quiz",
    "exam",
    "turn",
    "trip",
    "nap",
    "class",
    "lesson",
    "course",
    "bite",
    "break",
    "ride",
    "walk",
    "shower",
    "bath",
    "note",
    "swing",
    "flight",
}
_PLAIN_PARTICLES = {
    "behind",
    "up",
    "back",
    "home",
    "there",
    "here",
    "along",
    "around",
    "over",
    "online",
    "inside",
    "outside",
    "in",
    "on",
    "down",
}


PICTURES = {"photo", "picture", "photograph", "selfie", "video"}


def in_active_voice(predication: Predication) -> Predication:
    if not predication.passive or predication.subject is None:
        return predication
    agent = next(
        (
            p
            for p in predication.parts
            if p.word and p.word.norm == "by" and p.phrase and not has_trait(p.phrase, "time", "unit")
        ),
        None,
    )
    parts = [part for part in predication.parts if part is not agent]
    if predication.objects():  # "He was given 7 shells"
        moved = Part("preposition", changed(predication.verb, norm="to", text="to", sense="goal"), predication.subject)
    else:
        moved = Part("object", phrase=predication.subject)
    return replace(predication, subject=agent.phrase if agent else None, parts=[moved, *parts], shares_subject=False)


def as_condition(predication: Predication, lexicon: Lexicon) -> Predication:
    """ "4 were broken" tells how they are, not what was done, unless the verb plainly moves things."""
    verb = predication.verb
    if verb.norm == "born":
        return replace(predication, verb=changed(verb, lemma="appear"), passive=False)
    if (
        not predication.passive
        or any(part.kind != "adverb" for part in predication.parts)
        or predication.mode != "actual"
    ):
        return predication
    if (
        predication.subject is None
        or not is_quantified(predication.subject)
        or (lexicon.verb_class(verb.lemma) not in (None, "act") and verb.lemma != "break")
    ):
        return predication
    if not any(analysis.pos == "adj" for analysis in lexicon.analyses(verb.norm)) or (
        predication.question and verb.lemma != "break" and not predication.negation and predication.tense == "past"
    ):
        return predication
    return replace(
        predication, verb=changed(verb, lemma="be"), passive=False, parts=[*predication.parts, Part("adjective", verb)]
    )


def verb_and_action(predication: Predication, lexicon: Lexicon) -> tuple[str, str]:
    """The verb, with its particle where that gives it another sense, and its class ("" for none)."""
    lemma, objects = predication.verb.lemma, predication.objects()
    transitive = bool(objects)
    subject = predication.subject
    if (
        lemma in ("weigh", "measure")
        and is_person(subject or Phrase(predication.span))
        and objects
        and all(p.head and not has_trait(p, "unit") for p in objects)
    ):
        return lemma, "act"  # "weighed two puppies"
    if lemma == "stay" and any(part.word and part.word.norm == "home" for part in predication.parts):
        return "stay home", "leave"
    if (
        lemma == "be"
        and predication.verb.norm == "been"
        and any(part.word and part.word.norm == "to" for part in predication.parts)
    ):
        return "attend", "act"
    if lemma == "leave" and any(p.amount and p.modifiers and p.head is None for p in objects):
        return "leave as", ""  # "left 44 plain" says how they stay.
    if lemma == "survive":
        return lemma, "have"
    if lemma in _MEASURING or lemma in ("be", "have") or (lemma in _POSTURES and not transitive):
        return ("have" if lemma == "have" else lemma), "have"
    start = predication.verb.span[0]
    # What follows a second verb is that verb's: the "up" of "went in to warm up".
    end = min((p.span[0] for p in predication.parts if p.kind == "activity" and p.span[0] > start), default=10**9)
    after = [
        p for p in predication.parts if p.word and p.kind in ("particle", "preposition") and start < p.span[0] < end
    ]
    for part in after:
        assert part.word is not None
        if (
            part.kind == "preposition"
            and part.word.norm not in ("off", "out of", "off of", "away from")
            and (transitive or part is not after[0])
        ):
            continue
        if any(map(is_money, objects)) and lemma in ("make", "earn"):
            break
        if (
            part.kind == "preposition"
            and part.word.norm in ("in", "on")
            and (
                predication.ongoing
                or lemma in ("swim", "walk", "run", "fly", "drive", "go")
                or (lemma == "come" and predication.tense == "present")
            )
        ):
            continue  # To swim in a lake is not to enter it.
        particle = part.word.norm.split()[0].removesuffix("to") if part.word.norm != "to" else "to"
        for as_transitive in (
            ()
            if any(has_trait(p, "length") for p in objects) and lexicon.verb_class(lemma) == "travel"
            else (transitive, False)
            if part.kind == "particle" and particle in ("on", "off")
            else (transitive,)
        ):
            if action := lexicon.verb_class(lemma, particle, as_transitive):
                return f"{lemma} {particle}", action
        if (
            transitive
            and particle in ("back", "out", "away", "off")
            and lexicon.verb_class(lemma, "", True) == "travel"
            and any(has_trait(p, "length") for p in objects)
        ):
            return lemma, "travel"  # "rowed a mile back"
        if (lemma, particle) == ("throw", "back"):
            return "throw back", "consume"
        if part.kind == "particle" and part.word.sense == "particle" and particle not in _PLAIN_PARTICLES:
            unclassed = lexicon.verb_class(lemma, "", transitive) in (
                None,
                "travel",
                "act",
            ) and particle not in lexicon.particles(lemma)
            gone = particle == "away" or (particle in ("off", "out") and unclassed)
            return f"{lemma} {particle}", ("remove" if transitive else "leave") if gone else ""
    action = lexicon.verb_class(lemma, "", transitive) or ""
    if not action and predication.passive and lexicon.verb_class(lemma, "", False) == "arrive":
        return lemma, "put"  # "4 are enrolled"
    if (
        not action
        and not transitive
        and lexicon.verb_class(lemma, "", True) == "act"
        and subject is not None
        and subject.amount
    ):
        return lemma, "act"
    if (
        action in ("", "travel")
        and not transitive
        and subject is not None
        and (moved := _movement(predication, after, bool(action)))
    ):
        return lemma, moved
    nouns = {phrase.head.lemma for one in objects for phrase in one.conjuncts or (one,) if phrase.head}
    if (
        lemma == "take"
        and nouns & _THINGS_DONE
        and not any(part.word and part.word.sense == "source" for part in after)
    ):
        return lemma, "make" if nouns & PICTURES else ""
    if lemma in ("cut", "slice", "saw", "break", "sort", "arrange", "separate", "group", "organize") and any(
        p.word and p.word.norm == "into" for p in after
    ):
        return lemma, "share"
    if action == "remain":
        return lemma, "have"
    if lemma in ("seat", "accommodate") and subject is None and predication.mode == "able":
        return "hold", "have"  # "how many can be seated?"
    carries = lemma in ("seat", "carry", "store", "accommodate", "sleep") or (
        lemma == "take" and predication.mode == "able"
    )
    if (lemma == "fit" and predication.tense != "past") or (
        carries and _is_thing(subject) and not any(has_trait(p, "time") for p in objects)
    ):
        return "hold", "have"
    if lemma == "take" and (
        any(has_trait(p, "time") or (p.scale and p.scale.lemma == "long") for p in objects) or _is_thing(subject)
    ):
        return lemma, "need"
    if (
        lemma == "go"
        and not transitive
        and any(
            part.word and part.word.norm in ("inside", "outside") and part.kind == "particle"
            for part in predication.parts
        )
    ):
        return "go home", "leave"
    if lemma == "go" and not transitive:
        homeward = any(part.word and part.word.norm == "home" for part in predication.parts)
        return ("go home", "leave") if homeward else (lemma, "")
    if lemma in ("make", "raise", "collect", "gain") and any(map(is_money, objects)):
        return lemma, "get"
    return lemma, action


def _is_thing(subject: Phrase | None) -> bool:
    if subject is None:
        return False
    if subject.head is not None and subject.head.lemma in ("rest", "remainder", "other"):
        return False
    if subject.head is not None and subject.head.lemma in ("batch", "set", "bunch", "load"):
        return True
    return (
        not is_person(subject)
        or (subject.head is not None and subject.head.norm == "it")
        or (subject.head is None and bool(subject.relative))
    )


def measured_aspect(verb: str) -> str:
    return _MEASURING.get(verb, "")


def _movement(predication: Predication, after: list[Part], travels: bool) -> str:
    """Things that sail "in" or climb "aboard" arrive, and those that roll "out of" a place leave it."""
    words = {part.word.norm for part in after if part.word}
    particles = {part.word.norm for part in after if part.word and part.kind == "particle"}
    if not is_quantified(predication.subject or Phrase(predication.span)) and not predication.question:
        return ""
    if words & {"out of", "off", "off of", "away from"}:
        return "leave"
    further = (
        predication.subject is not None
        and predication.subject.amount is not None
        and predication.subject.amount.degree is not None
    )
    inward = particles & {"in", "aboard", "onboard", "inside"} or (
        further and (words & {"into", "onto"} or particles & {"over", "up", "on", "down"})
    )
    return "arrive" if inward and (travels or further) else ""
