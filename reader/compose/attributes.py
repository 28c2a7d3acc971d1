"""Nouns that name an amount: "the number of figs that Bo ate", "the cost of a hat", "Bo's age"."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.statements import Cue
from wordstep.frames.syntax import Amount, Part, Phrase, Word
from wordstep.lexicon.meanings import ATTRIBUTES, MODIFIERS, NOUNS
from wordstep.reader.compose.phrases import (
    POINTED,
    as_object,
    has,
    is_attribute,
    is_named,
    is_person,
    modifiers,
    noun,
    number,
)
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.pronouns import POSSESSORS

_MONEY_VERBS = {"income": "earn", "savings": "have", "outlay": "pay"}
_CUES: tuple[Cue, ...] = ("total", "left", "start", "now", "least")
_PLAIN = frozenset({"new"}).union(*MODIFIERS.values())


def about(phrase: Phrase, setting: Predication) -> Predication | None:
    """The plain predication whose amount the phrase names. Its amount is POINTED, for `valued` to fill in."""
    if not is_attribute(phrase):
        return None
    cues = {cue for cue in _CUES if not MODIFIERS[cue].isdisjoint(modifiers(phrase) | {noun(phrase)})}
    setting = setting.but(parts=[*setting.parts, *phrase.parts], cues=setting.cues | cues, group=())
    if noun(phrase) in NOUNS["scoring"] and phrase.head is not None:
        points = replace(phrase.head, lemma="point", norm="points", sense="plural")
        return _counted(replace(phrase, of=Phrase(phrase.span, points), owner=phrase.of or phrase.owner), setting)
    return _counted(phrase, setting) if noun(phrase) in NOUNS["counting"] else _measured(phrase, setting)


def _counted(phrase: Phrase, setting: Predication) -> Predication:
    things = phrase.of or Phrase(phrase.span)
    if things.conjuncts and is_attribute(last := things.conjuncts[-1]) and all(each.owner for each in things.conjuncts):
        things = replace(last, owner=things)
    if inner := about(things, setting):
        return inner
    owner = _owner(things) or _owner(phrase)
    theme = replace(things, amount=POINTED, determiner=None, owner=None, parts=())
    setting = setting.but(parts=[*setting.parts, *things.parts])
    if told := _told_by_relative(setting, theme):
        return told
    return _saying(setting, "have", owner, theme) if owner else _saying(setting, "be", theme, None)


def _told_by_relative(setting: Predication, theme: Phrase) -> Predication | None:
    """ "The number of figs that Bo ate" takes its verb from the relative clause."""
    relative = next((each for each in setting.asides if each.link == "relative"), None)
    if relative is None:
        return None
    parts = [part for part in relative.parts if part.span[0] >= relative.span[0]]
    is_subject = relative.subject is not None and relative.subject.span[0] < relative.span[0]
    relative.rule = "taken over"
    if relative.lemma == "do" and setting.lemma != "be":
        relative = relative.but(verb=setting.verb, group=())
    return relative.but(
        span=setting.span,
        link=setting.link,
        subject=theme if is_subject else relative.subject,
        parts=[*([] if is_subject else [as_object(theme)]), *parts, *setting.parts],
        question=setting.question,
        cues=relative.cues | (setting.cues - {"past"}),
        standard=setting.standard,
        asides=[each for each in setting.asides if each is not relative],
        host=None,
        rule="",
    )


def _measured(phrase: Phrase, setting: Predication) -> Predication:
    assert phrase.head is not None
    money = next((verb for group, verb in _MONEY_VERBS.items() if noun(phrase) in NOUNS[group]), "")
    scale = replace(phrase.head, lemma="price" if money else phrase.head.lemma, sense="attribute")
    periods = tuple(word for word in phrase.modifiers if word.norm in MODIFIERS["period"])
    theme = Phrase(phrase.span, amount=POINTED, scale=scale, modifiers=periods)
    if phrase.of is None and (told := _told_by_relative(setting, theme)):
        return told
    if phrase.of is not None and not is_person(phrase.of):
        money = ""
    verb = money or ("cost" if ATTRIBUTES[scale.lemma].dimension == "money" else "be")
    holder = phrase.of or _owner(phrase) or _named_by_modifier(phrase)
    end = (phrase.of or phrase.head).span[1]
    return _saying(setting, verb, holder, theme).but(group=(Word((phrase.span[0], end), "", "", "", "named"),))


def _named_by_modifier(phrase: Phrase) -> Phrase | None:
    """ "The ticket price" is the price of the ticket."""
    words = [word for word in phrase.modifiers if word.norm not in _PLAIN]
    return Phrase(words[-1].span, words[-1], tuple(words[:-1])) if words else None


def _owner(phrase: Phrase) -> Phrase | None:
    word = phrase.determiner
    if word is not None and word.norm in POSSESSORS:
        return Phrase(word.span, replace(word, sense=POSSESSORS[word.norm], traits=frozenset({"pronoun"})))
    return phrase.owner


def _saying(setting: Predication, lemma: str, subject: Phrase | None, theme: Phrase | None) -> Predication:
    return setting.with_verb(lemma).but(subject=subject, parts=([as_object(theme)] if theme else []) + setting.parts)


def valued(predication: Predication, value: Phrase) -> Predication:
    """Puts a value where the predication only points."""
    slot = next(phrase for phrase in predication.phrases if phrase.amount is POINTED)
    is_list = len(value.conjuncts) > 1 and all(number(each) for each in value.conjuncts)
    if is_list and not has(value.conjuncts[0], "unit", "coin"):
        return predication.swapped(slot, value)
    return predication.swapped(slot, _filled(slot, value))


def _filled(slot: Phrase, value: Phrase) -> Phrase:
    if value.conjuncts and value.amount is None:
        return replace(
            value,
            conjuncts=tuple(_filled(slot, each) for each in value.conjuncts) if value.conjunction else value.conjuncts,
        )
    if has(value, "unit", "coin") or (not is_named(slot) and value.head is not None):
        stuff = replace(slot, amount=None) if is_named(slot) and not has(slot, "unit") else slot.of
        periods = () if is_named(slot) else slot.modifiers
        filled = replace(value, scale=slot.scale or value.scale, of=value.of or stuff)
        filled = replace(filled, modifiers=(*value.modifiers, *periods))
    elif value.of is not None and value.head is None:
        filled = replace(slot, amount=value.amount or Amount(), span=value.span, parts=(Part("share", phrase=value),))
    else:
        filled = replace(slot, amount=value.amount, parts=value.parts, span=value.span)
    return filled


def picked_by_relative(things: Phrase, setting: Predication) -> Predication | None:
    """ "The figs that Bo has left", as an amount, is the number of them."""
    relative = next((each for each in setting.asides if each.link == "relative"), None)
    if relative is None or relative.is_measured or things.amount is not None or not is_named(things):
        return None
    is_next = 0 <= relative.span[0] - (things.head or things).span[1] <= 2
    return _told_by_relative(setting, replace(things, amount=POINTED, determiner=None, parts=())) if is_next else None
