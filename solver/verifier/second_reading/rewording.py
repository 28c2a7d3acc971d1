"""Rewrites the scenes of some set phrases as the plain ones that say the same."""

from __future__ import annotations

from fractions import Fraction
from itertools import permutations

from msgspec.structs import replace

from wordstep.frames.syntax import Amount, Number, Phrase, Word
from wordstep.solver.verifier.second_reading.scenes import Scene, Slot, head_of, is_counted
from wordstep.solver.verifier.second_reading.words import batch_size, group_size, listed

_GROWTHS = {"halve": -50, "double": 100, "triple": 200, "quadruple": 300}
_ONCE = {"past", "present", "later", "same subject", "joined by and", "joined by then"}


def reword(row: list[Scene]) -> None:
    for scene in row:
        for rule in (
            _margin,
            _margin_asked,
            _still_to_go,
            _left_with,
            _in_groups,
            _in_batches,
            _cut_to,
            _brought_to,
            _putting_on,
            _room_for,
            _letting_go,
            _multiplied,
        ):
            rule(scene)
    for supposed, outcome in permutations(row, 2):
        _supposition(supposed, outcome)


def _margin(scene: Scene) -> None:
    """ "Al beat Bo by 4 points" is "Al scored 4 more points than Bo"."""
    is_losing = scene.verb == "trail" or (scene.verb == "lose" and bool(scene.phrases("to")))
    if not (is_losing or scene.verb in listed("outdoing")):
        return
    rivals = [slot for slot in scene.slots if slot.key in ("object", "to") and not is_counted(slot.phrase)]
    if not rivals or not any(map(is_counted, scene.phrases("by"))):
        return
    scene.slots.remove(rivals[0])
    if head_of(rivals[0].phrase) in listed("goals"):
        scene.flags.add("beyond")
        return
    word = "less" if is_losing else "more"
    scene.verb, scene.act, scene.degree = "score", "get", Word(rivals[0].phrase.span, word, word, word, word)
    scene.standards.append(Scene(scene.sentence, "than", slots=[rivals[0]._replace(key="object")]))
    scene.flags.add("margin")


def _margin_asked(scene: Scene) -> None:
    """ "By how many did they win?" asks how many more, and "How many over the goal?" how far past it."""
    if "question" not in scene.flags:
        return
    margins = [each for each in scene.phrases("by") if each.amount and each.amount.asked]
    if margins and scene.verb in ("win", "lose", "lead") and not scene.phrases("object"):
        scene.verb, scene.act, scene.degree = "score", "get", Word(margins[0].span, "more", "more", "more", "more")
    if any(head_of(each) in listed("goals") for each in scene.phrases("over", "above", "past", "beyond")):
        scene.flags.add("beyond")


def _still_to_go(scene: Scene) -> None:
    if scene.act == "have" and any(tail.verb in ("go", "spare") and not tail.slots for tail in scene.tails):
        scene.flags.add("left")
        scene.tails = [tail for tail in scene.tails if tail.slots]


def _left_with(scene: Scene) -> None:
    """ "That left her with $9" and "How many are left with Bo?" tell what that person has."""
    if not (scene.verb == "leave" or "left" in scene.flags) or not (partners := scene.phrases("with")):
        return
    people = [each for each in scene.phrases("object") if _is_somebody(each)]
    if _is_somebody(partners[0]):
        scene.slots = [slot._replace(key="holder") if slot.key == "with" else slot for slot in scene.slots]
    elif (
        scene.verb == "leave"
        and (scene.phrases("object") or "same subject" not in scene.flags)
        and is_counted(partners[0])
        and not is_counted(scene.subject or partners[0])
    ):
        scene.subject = people[0] if people else scene.subject
        scene.slots = [Slot("object", "", partners[0])]
        scene.verb = scene.act = "have"
        scene.flags.add("left" if people or "question" in scene.flags or scene.link == "if" else "start")


def _is_somebody(phrase: Phrase) -> bool:
    head = phrase.head
    return bool(head and not phrase.amount and (head.norm in ("him", "her", "me") or head.traits & {"name", "person"}))


def _brought_to(scene: Scene) -> None:
    """ "That brought her collection to 40" tells how things now stand."""
    if scene.verb != "bring" or any(map(is_counted, scene.phrases("object"))):
        return
    if any(map(is_counted, scene.phrases("to", "up to"))):
        scene.verb = scene.act = "have"
        scene.subject, scene.slots = (
            None,
            [slot._replace(key="object") for slot in scene.slots if is_counted(slot.phrase)],
        )
        scene.flags.add("now")


def _in_groups(scene: Scene) -> None:
    """ "In pairs", "in eights" and "by the dozen" are "in groups of" so many."""
    for index, slot in enumerate(scene.slots):
        if slot.key not in ("by", "in", "into") or not scene.has_amount:
            continue
        phrase, head = slot.phrase, slot.phrase.head
        size = group_size(head.lemma) if head and not (phrase.amount or phrase.of or phrase.modifiers) else 0
        if head and size and (slot.key == "by" or head.sense == "plural"):
            content = Phrase(head.span, amount=Amount(Number(Fraction(size), head.span)))
            groups = replace(
                head, lemma="pair" if head.lemma == "pair" else "group", sense="plural", traits=frozenset()
            )
            scene.slots[index] = Slot("in", "place", Phrase(phrase.span, groups, of=content))


def _in_batches(scene: Scene) -> None:
    """ "How many dozen eggs" and "how many hundreds of eggs" ask for eggs, to be told so many at a time."""
    for index, slot in enumerate(scene.slots):
        phrase = slot.phrase
        if not (phrase.amount and phrase.amount.asked):
            continue
        words = [*phrase.modifiers, *filter(None, [phrase.head])]
        batch = next((word for word in words if batch_size(word.lemma)), None)
        if batch is None:
            continue
        others = tuple(word for word in phrase.modifiers if word is not batch and word.norm != "half")
        things = replace(phrase, modifiers=others)
        if batch is phrase.head:
            named = phrase.of or Phrase(phrase.span)
            things = replace(things, head=named.head, modifiers=(*others, *named.modifiers), of=named.of)
        scene.batch = batch_size(batch.lemma) // (2 if any(word.norm == "half" for word in words) else 1)
        scene.slots[index] = slot._replace(phrase=things)
        scene.subject = things if scene.subject is phrase else scene.subject


def _cut_to(scene: Scene) -> None:
    """What is "cut to $11" falls."""
    if (
        scene.verb in listed("lowering")
        and any(map(is_counted, scene.phrases("to", "by")))
        and not any(map(is_counted, scene.phrases("object")))
    ):
        scene.act = "fall"


def _putting_on(scene: Scene) -> None:
    if scene.verb not in ("put", "take"):
        return
    if scene.particle == "on" or (scene.phrases("on") and not scene.phrases("object")):
        scene.act = "get"


def _room_for(scene: Scene) -> None:
    """ "A shelf has room for 30 jars" is a number to be reached."""
    if scene.act == "have" and any(
        head_of(each) in ("room", "space") and not each.amount for each in scene.phrases("object", "subject")
    ):
        scene.flags |= {"need"} if any(map(is_counted, scene.phrases("for"))) else set()


def _letting_go(scene: Scene) -> None:
    if scene.verb == "let" and any(tail.verb == "go" for tail in scene.tails):
        scene.act, scene.tails = "consume", []


def _multiplied(scene: Scene) -> None:
    """ "He triples them" and "the number tripled" add 200% of what there then is."""
    whole = scene.slots[-1].phrase if scene.slots else None
    is_the_stock = whole and (head_of(whole) in ("them", "they", "number") and not (whole.of or whole.amount))
    is_just_once = all(slot.key in ("subject", "object") for slot in scene.slots) and scene.flags <= _ONCE
    if not (whole and is_the_stock and is_just_once and scene.verb in _GROWTHS and not scene.tails):
        return
    growth, span = _GROWTHS[scene.verb], whole.span
    stock = Phrase(span, Word(span, "rest", "rest", "rest"))
    share = Phrase(span, amount=Amount(Number(Fraction(abs(growth)), span, percent=True)), of=stock)
    scene.subject = None if scene.subject is whole else scene.subject
    scene.slots[-1] = Slot("object", "", share)
    scene.act = "rise" if growth > 0 else "fall"
    scene.flags.add("multiplied")


def _supposition(supposed: Scene, outcome: Scene) -> None:
    """ "If she had 5 more, she would have 22" tells of a change that starts from what she has."""
    degrees = [each.amount.degree for each in supposed.phrases("object") if each.amount and each.amount.degree]
    is_unreal = supposed.link == "if" and "past" in supposed.flags and "would" in outcome.flags
    if (
        is_unreal
        and degrees
        and outcome.act == "have"
        and outcome.has_amount
        and not (supposed.standards or outcome.standards or "question" in outcome.flags)
    ):
        if supposed.act == "have":
            supposed.verb = supposed.act = "consume" if degrees[0].sense == "less" else "get"
        supposed.flags |= {"supposed", "after"}
        outcome.flags |= {"supposed", "now"}
