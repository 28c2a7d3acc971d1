"""The marks of a lot: what its own phrase and its clause say of it, beside its labels."""

from __future__ import annotations

from wordstep.frames.syntax import Amount, Phrase
from wordstep.solver.verifier.second_reading.mentions import Mention, is_rest, is_single, kind_of
from wordstep.solver.verifier.second_reading.nouns import scale_words
from wordstep.solver.verifier.second_reading.scenes import Scene, head_of
from wordstep.solver.verifier.second_reading.words import measured_by


def nouns_and_modifiers(*phrases: Phrase | None) -> set[str]:
    return {word.norm for phrase in phrases if phrase for word in (*phrase.modifiers, phrase.head) if word}


def _looks_back(mention: Mention, scene: Scene) -> bool:
    """ "How many did she have before?" """
    is_asked = mention.phrase.amount and mention.phrase.amount.asked
    return bool(
        is_asked
        and scene.act == "have"
        and (
            "earlier" in scene.flags
            or scene.phrases("before")
            or (
                scene.phrases("ago")
                and "old" not in scale_words(mention, scene)
                and "age" not in scale_words(mention, scene)
            )
        )
    )


def _is_somebody(phrase: Phrase | None) -> bool:
    return bool(phrase and phrase.head and not phrase.amount and phrase.head.traits & {"name", "person"})


def _restates(scene: Scene) -> bool:
    """ "That is 4 more than ...", "This price is ...", "..., which is ..."."""
    subject = scene.subject
    is_this = subject and subject.determiner and subject.determiner.norm == "this" and measured_by(head_of(subject))
    is_a_gloss = scene.link == "relative" and not scene.phrases("subject") and not _is_somebody(subject)
    return (scene.verb == "be" and bool(is_this or is_a_gloss)) or _is_an_afterthought(scene)


def _is_an_afterthought(scene: Scene) -> bool:
    """ "Bo has 10 pens, 4 more than he needs"."""
    is_joined = any(flag.startswith("joined by") for flag in scene.flags)
    is_bare = len(scene.slots) == 1 and not scene.slots[0].phrase.head
    return bool(scene.parallel) and len(scene.standards) == 1 and is_bare and not is_joined


def marks_of(mention: Mention, scene: Scene) -> set[str]:
    phrase = mention.phrase
    words = nouns_and_modifiers(phrase, mention.outer, scene.subject)
    truths = {
        "total": words & {"total", "combined", "sum"},
        "start": words & {"original", "initial", "starting"}
        or (scene.act == "have" and any(word.norm == "before" for word in scene.adverbs))
        or _looks_back(mention, scene),
        "end": words & {"final"},
        "implied": not phrase.amount and not is_rest(phrase),
        "definite": phrase.determiner
        and (
            phrase.determiner.sense in ("definite", "possessive")
            or phrase.determiner.norm in ("these", "those", "that")
        ),
        "of a pronoun": head_of(scene.subject) in ("he", "she"),
        "of several": head_of(scene.subject) in ("they", "we"),
        "need": scene.act == "need",
        "plan": scene.act == "want",
        "restates": _restates(scene),
        "named": mention.slot.key == "subject" and scene.verb == "be" and scene.phrases("object"),
        "predicated": mention.slot.key == "subject"
        and scene.verb == "be"
        and (scene.adjectives or scene.phrases("object")),
        "rest": is_rest(phrase) and not phrase.amount,
        "part": _is_an_aside(mention, scene),
        f"as {mention.slot.key}": True,
        mention.role: mention.role,
    }
    marks = {name for name, holds in truths.items() if holds}
    marks |= _amount_marks(mention, phrase.amount, words) if phrase.amount else set()
    return marks - {"part"} if "multiplied" in scene.flags else marks


def _amount_marks(mention: Mention, amount: Amount, words: set[str]) -> set[str]:
    phrase, slot, sense = mention.phrase, mention.slot, amount.degree.sense if amount.degree else ""
    truths = {
        "total": amount.total,
        "left": amount.asked and (words & {"remaining", "leftover"} or sense == "extra"),
        "asked": amount.asked,
        "of them": head_of(phrase.of) in ("them", "they", "those", "these"),
        "percent": amount.number and amount.number.percent,
        "how many times": amount.asked and amount.degree and any(word.norm == "times" for word in amount.cues),
        "more": sense in ("more", "extra"),
        "implied": is_single(phrase) and slot.sense in ("place", "source") and not kind_of(phrase).dimension,
        "vague": (amount.quantifier and amount.quantifier.sense == "vague") or amount == Amount(degree=amount.degree),
        "part": (_is_a_subset(mention, amount) and not sense) or slot.key == "including",
    }
    return {name for name, holds in truths.items() if holds}


def _is_a_subset(mention: Mention, amount: Amount) -> bool:
    """ "4 of them", "4 flew away"; but not "a family of 4"."""
    phrase = mention.phrase
    is_a_bare_subject = mention.slot.key == "subject" and amount.number and mention.role != "content"
    return phrase.head is None and bool(phrase.of or is_a_bare_subject) and not kind_of(phrase).dimension


def _is_an_aside(mention: Mention, scene: Scene) -> bool:
    """ "15 pets, including 6 rabbits" and "20 pies, 8 with cherries" tell a part."""
    if scene.verb == "include" and scene.link == "ing":
        return True
    model, phrase = scene.parallel, mention.phrase
    is_bare = phrase.amount and phrase.amount.number and not (phrase.head or phrase.amount.degree)
    is_joined = any(flag.startswith("joined by") for flag in scene.flags)
    return bool(model and is_bare and not is_joined and scene.phrases("with") and not model.phrases("with"))
