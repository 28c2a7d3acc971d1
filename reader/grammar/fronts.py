"""What stands before the subject: "On Monday,", "Of the rest,", "3 days a week,"."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Part, Phrase, Word
from wordstep.lexicon.closed import NOUN_FRAMES
from wordstep.reader.grammar.features import (
    has_trait,
    head_is,
    is_bare,
    is_time,
    numeral_of,
    sense_is,
    word_is,
)
from wordstep.reader.grammar.nominals import spelled_as
from wordstep.reader.grammar.parts import Parts, afterwards, per_period, splits_a_phrase
from wordstep.reader.rules import Family, Marked

RULES = Family()


@RULES.rule("Front -> Adjunct ,?", good=["On Monday,", "Then"])
def front(part: Part, comma: Word | None) -> Marked | None:
    return _fronted((), part, comma)


def _fronted(parts: Parts, part: Part, comma: Word | None) -> Marked | None:
    last = part.phrase.conjuncts[-1] if part.phrase and part.phrase.conjuncts else None
    if sense_is(part, "left") or (comma is None and head_is(last, "her")):
        return None  # "With Noor and her | friends"
    opens_a_clause = comma is None and part.phrase is None and word_is(part, "before")
    return Marked((*parts, part), 2 * opens_a_clause)  # "Before she left"


@RULES.rule("Front -> ADJECTIVE PP? ,", mark=4, good=["Curious,", "Happy with it,"], bad=["Curious"])
def front_adjective(word: Word, part: Part | None, _comma: Word) -> Parts | None:
    return None if "participle" in word.traits else (Part("adjective", word), *filter(None, [part]))


@RULES.rule("Front -> SUBORDINATOR|second|third ,", mark=2, good=["Shortly after,", "Second,"], bad=["If,"])
def front_afterwards(word: Word, _comma: Word) -> Parts | None:
    return (afterwards(word),) if word.sense == "after" or word.norm in ("second", "third") else None


@RULES.rule("Front -> of NP ,", mark=3, good=["Of the rest,"], bad=["Of figs,"])
def front_whole(of: Word, whole: Phrase, _comma: Word) -> Parts | None:
    return None if is_bare(whole) else (Part("preposition", replace(of, sense="source"), whole),)


@RULES.rule("Front -> every Counted ,", mark=1, good=["Every 6 feet,"], bad=["Every 6 figs,"])
def front_interval(every: Word, length: Phrase, _comma: Word) -> Parts | None:
    return (Part("preposition", replace(every, sense="per"), length),) if has_trait(length, "length") else None


@RULES.rule("Front -> one|another NOUN ,", mark=2, good=["One week,"], bad=["One fig,"])
def front_occasion(one: Word, period: Word, _comma: Word) -> Parts | None:
    """It says which week, and measures nothing."""
    phrase = Phrase((one.span[0], period.span[1]), period, spelled_as(one))
    return (Part("time", phrase=phrase),) if {"time", "unit"} <= period.traits and period.sense != "plural" else None


@RULES.rule("Front -> each|every NOUN ,?", mark=4, good=["Each round,"], bad=["Each pupil,"])
def front_each_occasion(each: Word, event: Word, _comma: Word | None) -> Parts | None:
    phrase = Phrase((each.span[0], event.span[1]), event, determiner=each)
    return (Part("time", phrase=phrase),) if event.lemma in NOUN_FRAMES["occasions"] else None


@RULES.rule("Front -> Counted a|an|per|each|every NOUN ,?", mark=1, good=["3 days a week,"], bad=["3 figs a week,"])
def front_frequency(count: Phrase, word: Word, period: Word, _comma: Word | None) -> Parts | None:
    rate = per_period(word, period)
    how_often = has_trait(count, "time") and numeral_of(count) and not is_time(count)
    return (Part("time", phrase=count), rate) if rate and how_often else None


@RULES.rule("Front -> there|here ,?", mark=3, good=["There"])
def front_place(word: Word, _comma: Word | None) -> Parts:
    return (Part("particle", word),)


@RULES.rule("Front -> down|out|up|over|back PP ,?", mark=1, good=["Down at the gym,"])
def front_direction(_way: Word, place: Part, _comma: Word | None) -> Parts:
    return (replace(place, word=place.word and replace(place.word, span=(_way.span[0], place.word.span[1]))),)


@RULES.rule("Front -> Front Adjunct ,?", good=["Last week, at the fair,"])
def longer_front(parts: Parts, part: Part, comma: Word | None) -> Marked | None:
    return None if splits_a_phrase(parts[-1], part) else _fronted(parts, part, comma)


@RULES.rule(
    "Front -> Front but|and PP ,", mark=3, good=["After lunch, but before class,"], bad=["Then but before class,"]
)
def coordinated_front(parts: Parts, _and: Word, part: Part, _comma: Word) -> Parts | None:
    return (*parts, part) if sense_is(parts[-1], "after", "before") and sense_is(part, "after", "before") else None
