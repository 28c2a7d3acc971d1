"""Constructions that put a command, a question or a "there is" in the order of a plain clause."""

from __future__ import annotations

from wordstep.frames.syntax import Phrase, Word
from wordstep.lexicon.meanings import VERBS
from wordstep.reader.compose.constructions import Constructions
from wordstep.reader.compose.phrases import (
    as_object,
    asks_with,
    has,
    has_number,
    is_asked,
    is_attribute,
    is_measured,
    is_person,
    is_what,
    sense,
)
from wordstep.reader.compose.predications import Predication

RULES = Constructions()


@RULES.rule("command", good=["Find the cost of a hat.", "Calculate Bo's age."], bad=["Divide 8 figs into 2 piles."])
def command(predication: Predication) -> Predication | None:
    """To be told to find a thing is to be asked what it is."""
    is_order = predication.link == "command" or (predication.link == "and" and sense(predication.verb) == "base")
    if not is_order or predication.lemma not in VERBS["asking"] or not (objects := predication.objects):
        return None
    if has_number(objects[-1]) and not is_attribute(objects[-1]):
        return None
    what = Phrase(predication.span, Word(predication.span, "what", "what", "what", traits=frozenset({"pronoun"})))
    parts = [part for part in predication.parts if part.kind != "particle" and not has(part.phrase, "pronoun")]
    return predication.with_verb("be").but(subject=what, parts=parts, question=True, group=())


@RULES.rule("asked first", verbs=["be"], good=["What is the cost?", "How old is Bo?"], bad=["How many pegs are toys?"])
def asked_first(predication: Predication) -> Predication | None:
    """In "how old is Bo", Bo is the subject."""
    subject, objects = predication.subject, predication.objects
    if subject is None or not is_asked(subject) or len(objects) != 1:
        return None
    is_bare = subject.head is None and subject.of is None
    is_measure = is_bare and bool(subject.scale or subject.parts or asks_with(subject, "much"))
    if not (is_what(subject) or is_measure or has(subject, "unit")):
        return None
    return predication.but(subject=objects[0], parts=[as_object(subject), *predication.adjuncts])


@RULES.rule("existence", good=["There are 5 figs.", "There were 3 cats in a box."], bad=["They are 5 feet long."])
def existence(predication: Predication) -> Predication | None:
    """ "There are 5 figs in a box" is "5 figs are in a box"."""
    subject = predication.subject
    if subject is None or sense(subject.head) != "there" or not (objects := predication.objects):
        return None
    return predication.but(subject=objects[0], parts=[p for p in predication.parts if p.phrase is not objects[0]])


@RULES.rule(
    "having asked",
    verbs=["have"],
    good=["How many figs has Bo?", "How many more figs has Bo than Al?"],
    bad=["Who has Bo?"],
)
def having_asked(predication: Predication) -> Predication | None:
    """In "how many figs has Bo", Bo is the subject."""
    subject, objects = predication.subject, predication.objects
    if subject is None or not (subject.amount and subject.amount.asked):
        return None
    if (
        len(objects) != 1
        or is_measured(objects[0])
        or not has(objects[0], "name", "pronoun")
        or not is_person(objects[0])
    ):
        return None
    return predication.but(subject=objects[0], parts=[as_object(subject), *predication.adjuncts])
