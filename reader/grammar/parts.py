"""What stands beside a verb: objects, prepositional phrases, adverbs, particles."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Amount, Number, Part, Phrase, Word
from wordstep.lexicon.closed import NOUN_FRAMES
from wordstep.lexicon.numbers import word_value
from wordstep.reader.grammar.features import (
    degree_of,
    first_member,
    has_trait,
    is_asked,
    is_bare,
    is_quantified,
    is_time,
    lacks_noun,
    lemma_is,
    number_of,
    numeral_of,
    word_is,
)
from wordstep.reader.grammar.fixed_phrases import fuse
from wordstep.reader.grammar.nominals import spelled_as
from wordstep.reader.rules import Family, Marked

RULES = Family()

Parts = tuple[Part, ...]
_SUBJECT_PRONOUNS = {"i", "he", "she", "we", "they"}
_PHRASE_OPENERS = ("each", "one day", "only", "just", "exactly")
_PLACES = {"in", "under", "at", "by", "near", "behind", "from", "into"}
_RATHER_PARTICLES = {"up", "down", "off", "along", "around", "past"}


def is_subject_form(phrase: Phrase) -> bool:
    if not phrase.conjuncts:
        return phrase.head is not None and phrase.head.norm in _SUBJECT_PRONOUNS
    return any(member.head is not None and member.head.norm in _SUBJECT_PRONOUNS for member in phrase.conjuncts)


def _may_be_a_verb(phrase: Phrase) -> bool:
    alone = is_bare(phrase) and not (phrase.modifiers or phrase.of) and number_of(phrase) != "plural"
    return (
        alone
        and (has_trait(phrase, "also_verb") or not has_trait(phrase, "time"))
        and not has_trait(phrase, "place", "person")
        and not lemma_is(phrase, *NOUN_FRAMES["destinations"])
    )


def _may_be_a_clause(phrase: Phrase) -> bool:
    """ "until the tower falls"."""
    return (
        bool(phrase.modifiers)
        and phrase.amount is None
        and number_of(phrase) == "plural"
        and has_trait(phrase, "also_verb")
    )


@RULES.rule("PP -> PREPOSITION NP|List", good=["in the box", "to Noor and Ravi"], bad=["to she"])
def prepositional(word: Word, phrase: Phrase) -> Marked | None:
    if is_subject_form(phrase) and not phrase.conjuncts:
        return None
    mark = int(word.norm in _RATHER_PARTICLES) + 3 * is_subject_form(phrase) - (word.sense == "per")
    if word.norm in ("from", "by") and phrase.amount and phrase.amount.hedge and phrase.amount.hedge.norm == "to":
        return None  # "from 40 to 54" is a change, and no range.
    if phrase.conjuncts:
        mark += 2 * _goes_on_with_the_clause(word, phrase)
    elif word.norm == "to" and _may_be_a_verb(phrase):
        mark += 2  # "letters to stamp"
    elif word.sense in ("before", "after") and _may_be_a_clause(phrase):
        mark += 2
    elif is_bare(phrase) and number_of(phrase) == "singular" and word.norm not in _RATHER_PARTICLES:
        # "At school" needs no article, but "to raise money" is an infinitive.
        mark -= has_trait(phrase, "time", "place", "unit") or (has_trait(phrase, "mass") and word.norm != "to")
    return Marked(Part("preposition", word, phrase), mark)


def _goes_on_with_the_clause(word: Word, members: Phrase) -> bool:
    """In "3 in a jar and 4 figs on a plate" and "$2 per bag and figs for $1", the last member is outside the phrase."""
    first, last = members.conjuncts[0], members.conjuncts[-1]
    if not is_quantified(members):
        return word.sense == "per"
    if first.amount is None and degree_of(last):
        return True
    lone_place = first.amount is None or (has_trait(first, "time") and not has_trait(last, "time"))
    return last.head is None or (word.norm in _PLACES and lone_place and numeral_of(last) is not None)


@RULES.rule("PP -> PREPOSITION only|just|exactly|precisely NP", good=["for only $5"], bad=["for only she"])
def narrowed_prepositional(word: Word, focus: Word, phrase: Phrase) -> Marked | None:
    first = first_member(phrase)
    if first.amount is not None:
        first = replace(first, amount=replace(first.amount, cues=(*first.amount.cues, focus)))
    elif first.head is not None:
        first = replace(first, modifiers=(*spelled_as(focus), *first.modifiers))
    else:
        return None
    narrowed = replace(phrase, conjuncts=(first, *phrase.conjuncts[1:])) if phrase.conjuncts else first
    return prepositional(word, replace(narrowed, span=(focus.span[0], phrase.span[1])))


@RULES.rule("PP -> in|by|since|during NUMBER", mark=-1, good=["in 2019"])
def in_a_year(word: Word, year: Word) -> Part | None:
    if not (len(year.norm) == 4 and year.norm.isdigit() and "1700" <= year.norm <= "2100"):
        return None
    head = replace(year, traits=frozenset({"time", "name", "label"}))
    return Part("preposition", replace(word, sense="place"), Phrase(year.span, head))


@RULES.rule("PP -> between NUMBER and NUMBER", mark=-3, good=["between 2010 and 2020"])
def between_years(word: Word, first: Word, conjunction: Word, last: Word) -> Part | None:
    years = tuple(part.phrase for year in (first, last) if (part := in_a_year(word, year)) and part.phrase)
    both = Phrase((first.span[0], last.span[1]), conjuncts=years, conjunction=conjunction)
    return Part("preposition", word, both) if len(years) == 2 else None


@RULES.rule("PP -> from there|here", good=["from there"])
def from_there(word: Word, place: Word) -> Part:
    return Part("preposition", word, Phrase(place.span, replace(place, traits=frozenset({"pronoun", "place"}))))


@RULES.rule("PP -> given|assuming NP|List", mark=4, good=["given a square", "assuming a 5-day week"])
def given(word: Word, phrase: Phrase) -> Part | None:
    return Part("preposition", replace(word, sense="topic"), phrase) if phrase.determiner else None


@RULES.rule("PP -> from PP", mark=3, good=["from across the street"], bad=["from to the street"])
def from_a_place(word: Word, place: Part) -> Part | None:
    if place.word is None or place.word.sense != "place":
        return None
    return replace(place, word=fuse(word, place.word, sense="source"))


@RULES.rule("PP -> while|when PP", mark=3, good=["while at the beach"], bad=["while of the beach"])
def while_there(word: Word, place: Part) -> Part | None:
    if place.word is None or place.word.sense != "place":
        return None
    return replace(place, word=replace(place.word, span=(word.span[0], place.word.span[1])))


@RULES.rule("PP -> under|below|over|above|at|from Counted old", good=["under 12 years old"], bad=["under 12 figs old"])
def at_an_age(word: Word, age: Phrase, old: Word) -> Part | None:
    aged = replace(age, span=(age.span[0], old.span[1]), scale=spelled_as(old)[0])
    return Part("preposition", word, aged) if has_trait(age, "time") else None


@RULES.rule("PP -> at a time", mark=-3, good=["at a time"])
def at_a_time(at: Word, _article: Word, time: Word) -> Part:
    return Part(
        "preposition", replace(at, sense="per"), Phrase(time.span, replace(time, lemma="trip", sense="singular"))
    )


@RULES.rule("PP -> in|on|from|at a ORDINAL", mark=-1, good=["in a third"])
def in_another(word: Word, article: Word, which: Word) -> Part:
    phrase = Phrase((article.span[0], which.span[1]), modifiers=(which,), determiner=replace(article, sense="definite"))
    return Part("preposition", word, phrase)


@RULES.rule("PP -> in NP", mark=-2, good=["in all 3 jars"], bad=["in all 3 of"])
def in_all_of_them(word: Word, phrase: Phrase) -> Part | None:
    """Before a counted noun, "in all" is no adverb."""
    is_all = (
        phrase.amount is not None and phrase.amount.quantifier is not None and phrase.amount.quantifier.norm == "all"
    )
    is_counted = phrase.of is not None and phrase.of.head is not None and phrase.of.amount is not None
    return Part("preposition", replace(word, sense="place"), phrase) if is_all and is_counted else None


@RULES.rule("Adjunct -> ADVERB|PERIOD", good=["in all", "daily"])
def adverb(word: Word) -> Part:
    return Part("period" if word.sense in ("hour", "day", "week", "month", "year") else "adverb", word)


@RULES.rule("Adjunct -> MANNER", good=["quickly"])
def manner(word: Word) -> Part | None:
    return None if word.norm == "left" else Part("manner", word)


@RULES.rule("Part -> after", mark=4, good=["after"])
def afterwards(word: Word) -> Part:
    """ "12 before lunch and 7 after"."""
    return Part("adverb", replace(word, sense="later"))


@RULES.rule("Adjunct -> NP", mark=-1, good=["last week", "every day"], bad=["the shells"])
def time_phrase(phrase: Phrase) -> Part | None:
    return Part("time", phrase=phrase) if is_time(phrase) else None


@RULES.rule("Adjunct -> List", mark=2, good=["Monday and Friday"], bad=["figs and plums"])
def listed_days(days: Phrase) -> Part | None:
    return Part("time", phrase=days) if all(has_trait(day, "day") for day in days.conjuncts) else None


@RULES.rule("Adjunct -> the following", mark=4, good=["the following"])
@RULES.rule("Adjunct -> the next|first|second|third|fourth|fifth|last", mark=3, good=["the next"])
def time_left_out(article: Word, which: Word) -> Part:
    return Part("time", phrase=Phrase((article.span[0], which.span[1]), modifiers=(which,), determiner=article))


@RULES.rule("Adjunct -> the NOUN after|before that|yesterday|tomorrow?", mark=-2, good=["the day after that"])
def time_beside(article: Word, unit: Word, side: Word, point: Word | None) -> Part | None:
    name = fuse(side, point)
    phrase = Phrase((article.span[0], name.span[1]), unit, (name,), article)
    return Part("time", phrase=phrase) if "time" in unit.traits else None


@RULES.rule("Adjunct -> NP ago|later|earlier", mark=-1, good=["3 years ago"], bad=["3 shells ago"])
@RULES.rule("Adjunct -> NP FromNow", mark=-1, good=["2 years from now"])
def time_shift(phrase: Phrase, word: Word) -> Part | None:
    fits = has_trait(phrase, "time") and is_quantified(phrase) and not is_asked(phrase)
    return Part("shift", word, phrase) if fits else None


RULES.rule("FromNow -> from now|today")(fuse)


@RULES.rule("Adjunct -> once|twice|thrice", mark=1, good=["twice"])
def frequency(word: Word) -> Part | None:
    value = word_value("one" if word.norm == "once" else word.norm)
    if value is None:
        return None
    head = Word(word.span, "times", "times", "time", "plural")
    return Part("time", phrase=Phrase(word.span, head, amount=Amount(Number(value, word.span))))


RULES.alias("Adjunct -> PP")
RULES.alias("Part -> Adjunct")


@RULES.rule("Part -> NP|List", good=["5 shells"], bad=["she"])
def direct_object(phrase: Phrase) -> Part | Marked | None:
    if is_subject_form(phrase):
        return None
    part = Part("object", None, phrase)
    return Marked(part, 1) if is_time(phrase) or _is_a_bearing(phrase) else part


def _is_a_bearing(phrase: Phrase) -> bool:
    return phrase.head is not None and phrase.head.norm in NOUN_FRAMES["bearings"] and is_bare(phrase)


@RULES.rule("Part -> PARTICLE", good=["away", "there"])
def particle(word: Word) -> Part | Marked:
    part = Part("particle", word)
    return (
        Marked(part, 1)
        if word.norm in ("in", "on", "by", "over", "through", "inside", "outside", "behind", "across")
        else part
    )


@RULES.rule("Part -> with|for|to|from|into|at|among|between|about|of", mark=3, good=["with"])
def stranded_preposition(word: Word) -> Part:
    return Part("particle", replace(word, sense="stranded"))


@RULES.rule("Part -> worth", mark=-1, good=["worth"])
def worth(word: Word) -> Part:
    return Part("particle", word)


@RULES.rule("Part -> ,? Number to a|an|the Noun", mark=1, good=["12 to a row"])
@RULES.rule("Part -> , Number in|on|to|for each|every Noun?", good=[", 11 on each"])
def so_many_each(_comma: Word | None, count: Number, word: Word, each: Word, noun: Word | None) -> Part:
    group = Phrase((each.span[0], (noun or each).span[1]), noun, determiner=replace(each, sense="each"))
    rate = Part("preposition", replace(word, sense="per"), group)
    return Part("apposition", phrase=Phrase((count.span[0], group.span[1]), amount=Amount(count), parts=(rate,)))


@RULES.rule("Part -> each", good=["each"])
def floating_each(word: Word) -> Part:
    return Part("adverb", word)


@RULES.rule("Emphasis -> himself|herself|itself|themselves|myself", good=["herself"])
def emphasis(word: Word) -> Part:
    """ "She ate 3 herself" says no more than "she ate 3"."""
    return Part("adverb", replace(word, sense="harmless"))


RULES.alias("Part -> Emphasis", mark=2)


@RULES.rule("Part -> of NP|List", mark=4, good=["of equal length"], bad=["of she"])
def of_after_verb(of: Word, phrase: Phrase) -> Part | None:
    """ "are of equal length", "is tired of it"; after a noun, "of" belongs to the noun."""
    return None if is_subject_form(phrase) else Part("preposition", replace(of, sense="topic"), phrase)


@RULES.rule("Part -> when|if ADJECTIVE", mark=3, good=["when empty"])
def in_a_state(when: Word, state: Word) -> Part:
    return Part("adjective", fuse(when, state))


@RULES.rule("Part -> Predicative", good=["red", "too small"])
def predicative(word: Word) -> Part:
    return Part("adjective", word)


@RULES.rule("Predicative -> ADJECTIVE|SUPERLATIVE enough?")
def predicative_adjective(word: Word, enough: Word | None) -> Marked | None:
    if word.norm in ("left", "remaining", "half"):
        return None
    return Marked(fuse(word, enough) if enough else word, 2 * ("participle" in word.traits or word.norm == "due"))


RULES.alias("Predicative -> about|near", mark=3, good=["about"])  # "is about to leave"


@RULES.rule("Predicative -> too|very|really|pretty ADJECTIVE", mark=-1)
@RULES.rule("Predicative -> so ADJECTIVE")
@RULES.rule("Predicative -> way|much|far too ADJECTIVE", mark=-2, good=["far too big"])
@RULES.rule("Predicative -> Predicative and|or ADJECTIVE")
@RULES.rule("Predicative -> either ADJECTIVE or ADJECTIVE", mark=-1)
@RULES.rule("Predicative -> either? Adjectives ,? and|or ADJECTIVE", mark=-1, good=["red, green or blue"])
def longer_predicative(*words: Word | None) -> Word:
    given = [word for word in words if word and word.norm != ","]
    return fuse(*given, sense="coordinated" if given[-2].norm in ("and", "or") else "")


@RULES.rule("Degree -> COMPARATIVE", good=["older"])
def comparative(word: Word) -> Part | None:
    return (
        None
        if word.norm in ("later", "earlier")
        else Part("degree", replace(word, sense="comparative", traits=frozenset()))
    )


@RULES.rule("Degree -> DEGREE ADJECTIVE?", good=["more", "less expensive"])
def degree(word: Word, scale: Word | None) -> Part:
    return Part("degree", word, Phrase(scale.span, scale=scale) if scale else None)


RULES.alias("Part -> Degree")


def splits_a_phrase(last: Part, part: Part) -> bool:
    """Do these two parts cut through one plainer phrase? "in | one day", "last | Monday", "3 times | more"."""
    kind, after = part.kind, part.word.norm if part.word else ""
    if after == "of" and part.phrase is None and last.kind == "object":
        return not _is_extreme(last.phrase)  # "Which does it have the most of?"
    if after == "of":
        return last.kind != "adjective" and not word_is(last, "up", "left", "left over")
    if kind == "degree" or after == "as":
        return counts_times(last)
    if last.word is None or last.phrase is not None:
        return False
    before, stranded = last.word.norm, last.word.sense == "stranded"
    if kind == "object":
        return stranded or before in ("to start", "to begin", "to start with", "to begin with")
    if kind in ("time", "shift"):
        return before in ("on", "in", "by", "over", "through", "last", "next")
    if kind == "adjective":
        return stranded or before == "too" or (before == "each" and after not in ("equal", *NOUN_FRAMES["extents"]))
    return after in _PHRASE_OPENERS and (stranded or before in ("in", "on", "by"))


def _is_extreme(phrase: Phrase | None) -> bool:
    if phrase is None or not lacks_noun(phrase):
        return False
    words = (*phrase.modifiers, phrase.amount and phrase.amount.quantifier, degree_of(phrase))
    return any(word and word.norm in ("most", "least", "fewest", "more", "fewer", "less") for word in words)


@RULES.rule("Adjunct -> a|an NOUN", mark=2, good=["a night"], bad=["a shell"])
def per_period(article: Word, period: Word) -> Part | None:
    """In "how many does he burn a night?" the amount is not beside its period."""
    phrase = Phrase(period.span, period)
    return (
        Part("preposition", replace(article, sense="per"), phrase)
        if "time" in period.traits and period.sense != "plural"
        else None
    )


def counts_times(part: Part) -> bool:
    return part.kind == "time" and lemma_is(part.phrase, "time") and numeral_of(part.phrase) is not None
