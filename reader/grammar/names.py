"""Phrases that name one thing: "Monday", "May 3rd", "9 a.m.", "Route 66", "box A", "her friend Ravi"."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Amount, Number, Part, Phrase, Word
from wordstep.lexicon.closed import NOUN_FRAMES
from wordstep.lexicon.numbers import read_number
from wordstep.reader.grammar.features import is_definite, is_figure
from wordstep.reader.grammar.fixed_phrases import fuse
from wordstep.reader.grammar.nominals import Modifiers, spelled_as
from wordstep.reader.grammar.noun_phrases import named, with_determiner
from wordstep.reader.rules import Family, Marked

RULES = Family()


@RULES.rule("Core -> this|last|next|every|each|the? DAY", good=["Monday", "last May"])
def day(before: Word | None, word: Word) -> Phrase:
    head = replace(word, traits=frozenset({"time", "day"}))
    if before is None:
        return Phrase(word.span, head)
    span = before.span[0], word.span[1]
    return Phrase(span, head, spelled_as(before)) if before.norm in ("last", "next") else Phrase(span, head, (), before)


@RULES.rule("Core -> CLOCK|NUMBER|Dial am|pm|a.m|p.m|o'clock|noon|midnight", mark=-2, good=["9 a.m.", "12 noon"])
def clock_time(hour: Word, half: Word) -> Phrase:
    return named(fuse(hour, half, sense="clock", traits=frozenset({"time", "label"})))


@RULES.rule(
    "Dial -> a? quarter|half past|after|to NUMBER", good=["a quarter past 3", "half past six"], bad=["half to 6"]
)
def dial_share(article: Word | None, share: Word, side: Word, hour: Word) -> Word | None:
    if share.norm == "half" and (article or side.norm != "past"):
        return None
    return _on_the_dial(15 if share.norm == "quarter" else 30, side, hour, article, share)


@RULES.rule(
    "Dial -> Number minutes? past|to NUMBER", good=["10 minutes to 4", "20 past 7"], bad=["10 to 4", "70 past 7"]
)
def dial_minutes(count: Number, unit: Word | None, side: Word, hour: Word) -> Word | None:
    if count.value.denominator > 1 or not 0 < count.value < 60 or (side.norm == "to" and unit is None):
        return None
    figure = str(count.value)
    return _on_the_dial(int(count.value), side, hour, Word(count.span, figure, figure, figure), unit)


def _on_the_dial(minutes: int, side: Word, hour: Word, *opening: Word | None) -> Word | None:
    """The time in words, with the norm that it has in figures: "3:15"."""
    value = read_number((hour.norm,))
    if value is None or value.denominator > 1 or not 1 <= value <= 12:
        return None
    if side.norm == "to" and value == 12:
        return None  # With "p.m." after it, it would fall in the wrong half of the day.
    norm = f"{int(value) - 1 or 12}:{60 - minutes:02}" if side.norm == "to" else f"{value}:{minutes:02}"
    return replace(fuse(*opening, side, hour, traits=frozenset({"time"})), norm=norm, lemma=norm)


RULES.rule("Core -> Dial", mark=-1, good=["half past six"])(named)


@RULES.rule("Core -> NOUN|NAME|DAY #|-? NUMBER", mark=3, good=["day 2", "Route 66"], bad=["shells 2", "take 7"])
def numbered(kind: Word, sign: Word | None, label: Word) -> Marked | None:
    value = read_number((label.norm,))
    if kind.sense == "plural" or kind.norm == "a" or value is None or value.denominator > 1:
        return None
    listed, capital = kind.lemma in NOUN_FRAMES["numbered"], kind.text[:1].isupper()
    if not (listed or sign or (capital and kind.traits.isdisjoint(("male", "female")))):
        return None
    name = fuse(kind, label, traits=(kind.traits & {"time"}) | {"name", "label"})
    return Marked(named(name), -4 * (listed and capital))


@RULES.rule("Core -> Determiner Name", mark=2, good=["the Nile"])
def determined_name(determiner: Word | Phrase, name: Word) -> Marked:
    """ "The Bronx" is a name, but "an Airbnb", "the UFO" and "the Chens" are nouns."""
    proper = isinstance(determiner, Word) and determiner.norm == "the" and name.text.istitle() and name.norm[-1] != "s"
    mark = 0 if " " in name.norm else -1 if proper else 1
    return Marked(with_determiner(determiner, Phrase(name.span, name)), mark)


@RULES.rule("Core -> Core Name", mark=0, good=["her friend Ravi"])
def named_person(role: Phrase, name: Word) -> Phrase | None:
    if (
        role.head is None
        or "name" in role.head.traits
        or not role.head.traits & {"person", "animal"}
        or not is_definite(role)
        or role.amount
    ):
        return None
    return Phrase((role.span[0], name.span[1]), name, parts=(Part("apposition", phrase=role),))


@RULES.rule("Core -> Name the NOUN|NAME", mark=1, good=["Rex the dog"], bad=["Rex the shells"])
def person_with_role(name: Word, article: Word, role: Word) -> Marked | None:
    titled = role.text[:1].isupper()
    if role.sense == "plural" or not (titled or role.traits & {"person", "animal"}):
        return None
    described = Phrase(
        (article.span[0], role.span[1]), replace(role, traits=role.traits - {"name"}), determiner=article
    )
    return Marked(
        Phrase((name.span[0], role.span[1]), name, parts=(Part("apposition", phrase=described),)), -3 * titled
    )


@RULES.rule("Core -> DAY the? ORDINAL", mark=-2, good=["July 4th", "May the first"], bad=["Monday 4th"])
def date(month: Word, article: Word | None, which: Word) -> Phrase | None:
    name = fuse(month, article, which, traits=frozenset({"time", "name", "label"}))
    return named(name) if month.sense == "month" else None


@RULES.rule("Core -> the year NUMBER", mark=-1, good=["the year 2020"], bad=["the year five"])
def the_year(article: Word, year: Word, figure: Word) -> Phrase | None:
    name = fuse(article, year, figure, traits=frozenset({"time", "name", "label"}))
    return named(name) if len(figure.norm) == 4 and figure.norm.isdigit() else None


@RULES.rule("Core -> NOUN LETTER", mark=-2, good=["box A", "city B"], bad=["boxes A", "box a"])
def lettered(kind: Word, letter: Word) -> Phrase | None:
    if kind.sense == "plural" or "unit" in kind.traits or not letter.text.isupper() or letter.norm == "i":
        return None
    return named(fuse(kind, letter, traits=frozenset({"name"})))


@RULES.rule(
    "NP -> the|these Adjective? NOUN :? Number|List", good=["the number 68", "the data 6, 10, 11"], bad=["the hats 68"]
)
def named_figures(
    article: Word, modifiers: Modifiers | None, noun: Word, _colon: Word | None, figures: Number | Phrase
) -> Marked | None:
    if noun.lemma not in NOUN_FRAMES["figures"]:
        return None
    if isinstance(figures, Number):
        figures = Phrase(figures.span, amount=Amount(figures))
    if not all(map(is_figure, figures.conjuncts)) or bool(figures.conjuncts) == (noun.sense == "singular"):
        return None
    role = Phrase((article.span[0], noun.span[1]), noun, modifiers or (), article)
    return Marked(replace(figures, span=(role.span[0], figures.span[1]), parts=(Part("apposition", phrase=role),)), -1)


@RULES.rule("Core -> the nearest|closest NUMBER", good=["the nearest tenth"], bad=["the nearest of"])
def decimal_place(article: Word, nearest: Word, place: Word) -> Phrase | None:
    if not place.norm.isalpha():
        return None
    return Phrase((article.span[0], place.span[1]), replace(place, sense="singular"), spelled_as(nearest), article)
