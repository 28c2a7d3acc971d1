"""What only the question tells of. A story may say it in other words, but not where it tells of something else."""

from __future__ import annotations

from collections.abc import Sequence

from wordstep.frames.statements import STATES, Amount, Discourse
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.infer.relate import concepts


def asks_of_a_stranger(story: Discourse, lexicon: Lexicon) -> bool:
    told = [each for each in story.amounts if each.event < story.events and each.status != "bare"]
    asked = [each for each in story.amounts if each.event == story.events and each.status == "referred"]
    heard = frozenset().union(*(concepts(each) | each.denies for each in told))
    for amount in asked:
        said = _said_of(amount)
        if _is_overlap(amount, told):
            return True
        if not said or any(_is_akin(lexicon, own, other) for own in said for other in heard):
            continue
        if _is_side_of_contrast(amount, asked) or _has_rivals(amount, told) or _only_some_left(amount, told):
            return True
    return False


def _is_akin(lexicon: Lexicon, word: str, other: str) -> bool:
    return word == other or lexicon.same_verb(word, other) or lexicon.complements(word, other)


def _is_overlap(amount: Amount, told: Sequence[Amount]) -> bool:
    """Those that got a collar and a tag are neither those that got a collar, nor the rest."""
    wanted = [group for group in amount.marked("thing") if group.members]
    parts = [thing for each in told if each.whole and each.verb == amount.verb for thing in each.marked("thing")]
    return any(thing.keys < group.keys for group in wanted for thing in parts)


def _said_of(amount: Amount) -> frozenset[str]:
    """The deed or the condition that picks out the things, where it is not just that they are still there."""
    if not amount.cues.isdisjoint(("left", "now", "start")) or amount.mode != "actual" or amount.denies:
        return frozenset()
    if amount.effect == "price":
        return amount.typical.sorts if amount.typical else frozenset()
    if amount.effect not in STATES:
        return frozenset({amount.verb} if "past" in amount.cues and "generic" not in amount.cues else ())
    deeds = {deed.key for deed in amount.marked("deed")} & {amount.verb}
    return amount.kind.sorts | deeds if "sorted" in amount.cues else frozenset(deeds)


def _is_side_of_contrast(amount: Amount, asked: Sequence[Amount]) -> bool:
    """In "how many more got on than got off", the deed or the condition is all that tells the two apart."""
    others = [each for each in asked if each is not amount and each.marks == amount.marks]
    if amount.effect in STATES:
        return all("sorted" in each.cues for each in (amount, *others)) and bool(others)
    return any(each.verb != amount.verb for each in others)


def _has_rivals(amount: Amount, told: Sequence[Amount]) -> bool:
    """A zoo pass is neither of two other passes."""
    nouns = [each.typical.noun for each in told if each.typical and each.effect == "price"]
    return amount.effect == "price" and amount.typical is not None and nouns.count(amount.typical.noun) > 1


def _only_some_left(amount: Amount, told: Sequence[Amount]) -> bool:
    """That some wilted, or did not come, says nothing of what the others are or did."""
    alike = [each for each in told if each.kind.noun == amount.kind.noun != ""]
    is_gone = [bool(each.denies) or (each.effect == "removes" and not each.marked("agent")) for each in alike[1:]]
    is_accounted_for = any(each.vague or each.per or each.rule == "rest" or "left" in each.cues for each in told)
    return (bool(is_gone) or (len(told) == 1 and "sorted" in amount.cues)) and all(is_gone) and not is_accounted_for
