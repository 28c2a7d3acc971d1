"""The marks that tell an amount from others: who, where, when, and what for."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.refusal import refuse
from wordstep.frames.statements import STATES, Mark, Referent, Slot
from wordstep.frames.syntax import Part, Phrase
from wordstep.lexicon.meanings import NOUNS
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.phrases import (
    has,
    is_attribute,
    is_each,
    is_named,
    is_person,
    is_single,
    is_time,
    norm,
    noun,
    number,
    sense,
)
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.referents import concept_of, first_ones, owner_of, resolve

_SLOTS: dict[str, Slot] = {"place": "place", "source": "source", "for": "purpose", "among": "recipient"}
_UNMARKED = ("degree", "than", "share", "shift", "apposition")


def marks_of(draft: Draft, predication: Predication, theme: Phrase | None) -> tuple[Mark, ...]:
    """A mark for each phrase but the theme. The agent ends up the most salient referent."""
    marks = _subject_marks(draft, predication, theme)
    besides = sorted(marks[0].referent.keys) if marks else []
    inner = [part for phrase in predication.phrases for part in phrase.parts]
    for part in (*predication.parts, *inner):
        marks += _part_marks(draft, predication, part, theme, besides)
    is_standard = theme is not None and _names_standard(theme)
    for aside in predication.asides:
        marks += [] if is_standard and aside.link == "relative" else _aside_marks(draft, aside, theme)
    is_taken = draft.lexicon.verb_class(predication.lemma) == "take" and predication.lemma not in ("take", "withdraw")
    if (
        theme is not None
        and not is_standard
        and (owner := _owner(draft, theme))
        and not (is_taken and owner.key in besides)
    ):
        is_held = theme is predication.subject and all(mark.slot != "agent" for mark in marks)
        marks.append(Mark("agent" if is_held else "source", owner))
    for mark in marks:
        if mark.slot == "agent":
            draft.mention(mark.referent)
    return tuple(dict.fromkeys(marks))


def _subject_marks(draft: Draft, predication: Predication, theme: Phrase | None) -> list[Mark]:
    subject = predication.subject
    if subject is None or _is_empty(predication, subject):
        return []
    for part in predication.parts:
        if part.phrase is not None and part.phrase.owner is not None and part.span[1] <= subject.span[0]:
            resolve(draft, part.phrase)  # "For Bo's birthday, he ..."
    others = [*predication.phrases, *(predication.standard.phrases if predication.standard else ())]
    referent = resolve(
        draft, subject, [norm(each.head) for each in others if has(each, "name") and each is not subject]
    )
    if referent is None or subject is theme:
        return []
    if rival := _rival_subject(predication):
        resolve(draft, rival, [referent.key])
    is_given_to = predication.passive and bool(predication.objects) and is_person(subject)
    return [Mark("recipient" if is_given_to else "agent", referent)]


def _is_empty(predication: Predication, subject: Phrase) -> bool:
    """Whether a pronoun stands for no one: "it takes 3 hours", "they cost $2 each"."""
    if not has(subject, "pronoun"):
        return False
    if sense(subject.head) == "plural":
        return predication.lemma in ("cost", "weigh")
    has_more = bool(predication.asides) or len(predication.parts) > 1
    is_impersonal = predication.lemma in ("take", "rain", "snow") or (predication.lemma == "cost" and has_more)
    return sense(subject.head) == "thing" and is_impersonal


def _owner(draft: Draft, theme: Phrase) -> Referent | None:
    return owner_of(draft, theme) or (_owner(draft, theme.of) if theme.of is not None else None)


def _part_marks(
    draft: Draft, predication: Predication, part: Part, theme: Phrase | None, besides: list[str]
) -> list[Mark]:
    phrase = part.phrase
    if part.word is not None and (part.kind in ("adjective", "manner") or _is_a_side(part)):
        return [deed(concept_of(draft, part.word.norm))]
    if phrase is not None and phrase is not theme and (firsts := first_ones(draft, phrase)):
        return [Mark(_slot(predication, part, firsts.members[0]), firsts)]
    if phrase is None or phrase is theme or part.kind in _UNMARKED or not _tells_apart(part, phrase):
        return []
    if norm(part.word) == "before" and predication.lemma in ("have", "be") and not is_time(phrase):
        _check_occasion(draft, phrase)
        return []  # It says that this is the first count, and the event is told elsewhere.
    referent = resolve(draft, phrase, besides)
    if referent is not None and norm(part.word) in ("before", "after") and referent.noun in NOUNS["hours"]:
        side = frozenset({norm(part.word)})
        referent = replace(referent, key=f"{norm(part.word)} {referent.key}", concepts=referent.concepts | side)
    return [Mark(_slot(predication, part, referent), referent)] if referent else []


def _is_a_side(part: Part) -> bool:
    return part.phrase is None and norm(part.word) in NOUNS["sides"]


def _check_occasion(draft: Draft, phrase: Phrase) -> None:
    """Nothing says whether "before the war" is before a change that came "during the drive"."""
    times = [time for _, each in draft.recent() if each.effect not in STATES for time in each.marked("time")]
    occasions = {time.noun for time in times if time.classes.isdisjoint(("time", "day"))}
    if occasions and draft.lexicon.canonical_noun(noun(phrase)) not in occasions:
        raise refuse("unsupported", "I cannot tell when this was.", phrase.span)


def _tells_apart(part: Part, phrase: Phrase) -> bool:
    """ "On the first day" does, but not "for 3 days", "each day", "in it" or "in stock"."""
    if part.kind == "preposition" and norm(phrase.head) == "it" and sense(part.word) == "place":
        return False
    if (
        sense(part.word) == "per"
        or noun(phrase) in NOUNS["idle"]
        or (number(phrase) and phrase.head is None and not is_single(phrase))
    ):
        return False
    if is_each(phrase) and not is_named(phrase) and phrase.of is None:
        return False
    if is_time(phrase) and (is_each(phrase) or number(phrase)):
        return False
    is_pointed_out = bool(phrase.modifiers) or norm(phrase.determiner) in ("this", "that")
    return not has(phrase, "unit", "coin") or (is_time(phrase) and is_pointed_out)


def _slot(predication: Predication, part: Part, referent: Referent) -> Slot:
    kind = sense(part.word)
    if not referent.classes.isdisjoint(("time", "day")) or kind in ("after", "before") or norm(part.word) == "during":
        return "time"
    is_live = not referent.classes.isdisjoint(("person", "animal", "group"))
    if part.kind == "object" and len(predication.objects) > 1 and is_live:
        return "agent" if predication.lemma in ("take", "cost") else "recipient"
    if kind == "by" and predication.passive:
        return "agent"
    if kind == "goal" or (kind == "with" and predication.lemma == "share"):
        return "recipient" if is_live else "place"
    return _SLOTS.get(kind, "thing")


def deed(concept: str) -> Mark:
    return Mark("deed", Referent(concept, concept, concepts=frozenset({concept})))


def _aside_marks(draft: Draft, aside: Predication, theme: Phrase | None) -> list[Mark]:
    """What a dependent clause adds: its verb, and the things that it names."""
    marks = [] if aside.lemma in ("be", "have", "do", "") else [deed(aside.lemma)]
    for part in aside.parts:
        if part.span[0] >= aside.span[0]:
            found = _part_marks(draft, aside, part, theme, [])
            marks += [Mark("time" if mark.slot == "time" else "thing", mark.referent) for mark in found]
    return marks


def _rival_subject(predication: Predication) -> Phrase | None:
    """In "Bo has more than he has", where nothing else differs, "he" is not Bo."""
    than = predication.standard
    if than is None or than.parts or than.lemma not in ("do", predication.lemma) or than.cues != predication.cues:
        return None
    return than.subject if has(than.subject, "pronoun") else None


def _names_standard(theme: Phrase) -> bool:
    """In "twice Bo's age" and "half the number that he ate", the words describe the other amount."""
    named = theme.of if theme.head is None and theme.of is not None else theme
    return theme.amount is not None and bool(theme.amount.factor or theme.amount.number) and is_attribute(named)
