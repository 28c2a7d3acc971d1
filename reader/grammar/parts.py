"""What follows a verb, or stands before the subject: objects, prepositional phrases, adverbs, particles."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Amount, Number, Part, Phrase, Word
from wordstep.lexicon.numbers import word_value
from wordstep.reader.grammar.features import (
    has_trait,
    is_money,
    is_person,
    is_quantified,
    is_time,
    number_of,
    numeral_of,
)
from wordstep.reader.grammar.fixed_phrases import fuse
from wordstep.reader.rules import Family, Marked

RULES = Family()

Parts = tuple[Part, ...]
_SUBJECT_PRONOUNS = {"i", "he", "she", "we", "they"}
_RATHER_PARTICLES = {"up", "down", "off", "along", "around", "past"}


def _is_subject_form(phrase: Phrase) -> bool:
    if not phrase.conjuncts:
        return phrase.head is not None and phrase.head.norm in _SUBJECT_PRONOUNS
    return any(member.head is not None and member.head.norm in _SUBJECT_PRONOUNS for member in phrase.conjuncts)


def _may_be_a_verb(phrase: Phrase) -> bool:
    bare = not (phrase.determiner or phrase.owner or phrase.amount or phrase.modifiers or phrase.of or phrase.conjuncts)
    return bare and number_of(phrase) != "plural" and not has_trait(phrase, "place", "name", "pronoun", "day", "person")


@RULES.rule("PP -> PREPOSITION NP|List", good=["in the box", "to Noor and Ravi"], bad=["to she"])
def prepositional(word: Word, phrase: Phrase) -> Marked | None:
    if _is_subject_form(phrase) and not phrase.conjuncts:
        return None
    mark = int(word.norm in _RATHER_PARTICLES) + 3 * _is_subject_form(phrase)
    if phrase.conjuncts and is_quantified(phrase):
        lone_place = (
            word.norm in ("in", "under", "at", "by", "near", "behind", "from", "into")
            and (
                phrase.conjuncts[0].amount is None
                or (has_trait(phrase.conjuncts[0], "time") and not has_trait(phrase.conjuncts[-1], "time"))
            )
            and numeral_of(phrase.conjuncts[-1])
        )
        mark += 2 * bool(phrase.conjuncts[-1].head is None or lone_place)  # "3 in a jar and 4 figs ..."
    elif word.norm == "to" and _may_be_a_verb(phrase):
        mark += 2  # "letters to stamp"
    elif phrase.determiner is None and phrase.amount is None and number_of(phrase) == "singular":
        mark -= has_trait(phrase, "time", "place", "unit", "mass") and not has_trait(phrase, "name", "day")
    return Marked(Part("preposition", word, phrase), mark - (word.sense == "per"))


@RULES.rule("PP -> in|by|since|during NUMBER", mark=-1, good=["in 2019"])
def in_a_year(word: Word, year: Word) -> Part | None:
    if not (len(year.norm) == 4 and year.norm.isdigit() and "1700" <= year.norm <= "2100"):
        return None
    head = replace(year, traits=frozenset({"time", "name", "label"}))
    return Part("preposition", replace(word, sense="place"), Phrase(year.span, head))


@RULES.rule("PP -> at a time", mark=-3, good=["at a time"])
def at_a_time(at: Word, _article: Word, time: Word) -> Part:
    return Part(
        "preposition", replace(at, sense="per"), Phrase(time.span, replace(time, lemma="trip", sense="singular"))
    )


@RULES.rule("PP -> in|on|from|at a ORDINAL", mark=-1, good=["in a third"])
def in_another(word: Word, article: Word, which: Word) -> Part:
    phrase = Phrase((article.span[0], which.span[1]), modifiers=(which,), determiner=replace(article, sense="definite"))
    return Part("preposition", word, phrase)


@RULES.rule("Adjunct -> ADVERB|PERIOD", good=["in all", "daily"])
def adverb(word: Word) -> Part:
    return Part("period" if word.sense in ("hour", "day", "week", "month", "year") else "adverb", word)


@RULES.rule("Adjunct -> MANNER", good=["quickly"])
def manner(word: Word) -> Part:
    return Part("manner", word)


@RULES.rule("Part -> after", mark=4, good=["after"])
def afterwards(word: Word) -> Part:
    """ "12 before lunch and 7 after"."""
    return Part("adverb", replace(word, sense="later"))


@RULES.rule("Adjunct -> NP", mark=-1, good=["last week", "every day"], bad=["the shells"])
def time_phrase(phrase: Phrase) -> Part | None:
    return Part("time", phrase=phrase) if is_time(phrase) else None


@RULES.rule("Adjunct -> the next|first|second|following", mark=3, good=["the next"])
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
    return Part("shift", word, phrase) if has_trait(phrase, "time") and is_quantified(phrase) else None


RULES.rule("FromNow -> from now")(fuse)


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
def direct_object(phrase: Phrase) -> Part | None:
    return None if _is_subject_form(phrase) else Part("object", phrase=phrase)


@RULES.rule("Part -> PARTICLE", good=["away", "there"])
def particle(word: Word) -> Part | Marked:
    part = Part("particle", word)
    return (
        Marked(part, 1)
        if word.norm in ("in", "on", "by", "over", "through", "inside", "outside", "behind", "across")
        else part
    )


@RULES.rule("Part -> with|for|to|from|into|at|of|among|between|about", mark=3, good=["with"])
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


@RULES.rule("Part -> Predicative", good=["red", "too small"])
def predicative(word: Word) -> Part:
    return Part("adjective", word)


@RULES.rule("Predicative -> ADJECTIVE|SUPERLATIVE enough?")
def predicative_adjective(word: Word, enough: Word | None) -> Marked | None:
    if word.norm in ("left", "remaining"):
        return None
    return Marked(fuse(word, enough) if enough else word, 2 * ("participle" in word.traits))


@RULES.rule("Predicative -> too|so|very|really|pretty ADJECTIVE", mark=-1)
@RULES.rule("Predicative -> Predicative and|or ADJECTIVE")
def longer_predicative(*words: Word) -> Word:
    return fuse(*words, sense="coordinated" if len(words) > 2 else "")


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


@RULES.rule("Part -> , Adjunct", mark=2, good=[", in dollars"])
@RULES.rule("Part -> ( Part )", mark=1, good=["(in cents)"])
def set_off(_before: Word, part: Part, _after: Word | None = None) -> Part:
    return part


@RULES.rule("Part -> :|-|—|–|, NP|List", mark=3, good=[": 3 figs and 4 plums"])
def enumeration(sign: Word, phrase: Phrase) -> Marked | None:
    if _is_subject_form(phrase):
        return None
    return Marked(Part("apposition", phrase=phrase), 1 if sign.norm == "," else -2)


@RULES.rule("Parts -> Part")
def first_part(part: Part) -> Parts | Marked | None:
    rate = (
        part.kind == "apposition" and part.phrase is not None and part.phrase.head is None and bool(part.phrase.parts)
    )  # "gave 10 to a friend"
    return None if part.word is not None and part.word.norm == "each" else Marked((part,), 2) if rate else (part,)


@RULES.rule(
    "Parts -> Parts Part", good=["Ravi 5 shells", "$3 a pound", "5 shells to Ravi"], bad=["5 figs 3 plums 2 pears"]
)
def next_part(parts: Parts, part: Part) -> Parts | Marked | None:
    last = parts[-1]
    if last.kind == "particle" and last.word is not None and last.word.sense == "stranded" and part.kind == "object":
        return None
    if (
        last.kind == "particle"
        and part.kind in ("time", "shift")
        and last.word
        and last.word.norm in ("on", "in", "by", "over", "through")
    ):
        return None
    if (
        last.kind == "particle"
        and last.word
        and last.word.norm in ("in", "on", "to", "for")
        and part.kind == "adverb"
        and part.word
        and part.word.norm == "each"
    ):
        return None
    if part.kind == "object" and part.phrase is not None:
        return _next_object(parts, part, part.phrase)
    if part.kind in ("degree", "adjective", "manner") and last.phrase is not None and _lacks_noun(last.phrase):
        percent = last.phrase.amount and last.phrase.amount.number and last.phrase.amount.number.percent
        if not (percent and part.word is not None and part.word.sense == "comparative"):
            return Marked((*parts, part), 2)
    if part.kind == "adjective" and last.phrase is not None and not has_trait(last.phrase, "unit"):
        return Marked((*parts, part), 1 if last.kind == "preposition" and parts[0].kind != "object" else 2)
    if part.kind == "preposition" and part.word is not None:
        repeats = [p.phrase for p in parts if p.word is not None and p.word.norm == part.word.norm and p.phrase]
        if any(phrase.conjuncts and (is_quantified(phrase) or numeral_of(phrase.conjuncts[-1])) for phrase in repeats):
            return Marked((*parts, part), 3)
    return (*parts, part)


def _lacks_noun(phrase: Phrase) -> bool:
    return phrase.head is None and phrase.of is None and not phrase.conjuncts


def _next_object(parts: Parts, part: Part, phrase: Phrase) -> Parts | Marked | None:
    last = parts[-1]
    determiner = phrase.determiner
    measured = last.phrase if last.phrase is not None else parts[-2].phrase if len(parts) > 1 else None
    if (
        last.kind == "particle"
        and last.word is not None
        and last.word.norm in ("off", "on", "in", "around", "along", "through", "by", "over")
        and len(parts) > 1
        and parts[-2].kind == "object"
    ):
        return None
    if determiner is not None and determiner.sense in ("indefinite", "each") and measured and is_quantified(measured):
        plain = not phrase.modifiers and phrase.of is None and phrase.head is not None
        if has_trait(phrase, "unit") or (
            plain and (has_trait(phrase, "time") or is_money(measured.conjuncts[0] if measured.conjuncts else measured))
        ):
            per = Part("preposition", replace(determiner, sense="per"), replace(phrase, determiner=None))
            return Marked((*parts, per), int(determiner.sense == "each"))
    objects = [earlier.phrase for earlier in parts if earlier.kind == "object" and earlier.phrase]
    if objects and last.word is not None and last.word.norm == "worth":
        return (
            None
            if determiner or phrase.conjuncts or (numeral_of(phrase) and not is_money(phrase))
            else Marked((*parts[:-1], Part("preposition", replace(last.word, sense="for"), phrase)), -2)
        )
    if len(objects) > 1:
        return None
    if (
        last.kind == "adverb"
        and last.word is not None
        and last.word.norm in ("first", "right", "well", "before")
        and not is_quantified(phrase)
    ):
        return None
    if (
        objects
        and last.kind == "object"
        and objects[0].head
        and not numeral_of(objects[0])
        and phrase.amount
        and has_trait(phrase, "unit")
        and has_trait(phrase, "time", "length")
        and phrase.of is None
        and not is_person(objects[0])
    ):
        return Marked(
            (*parts, Part("time" if has_trait(phrase, "time") else "extent", phrase=phrase)),
            int(is_quantified(objects[0])),
        )  # "rode her bike 4 miles"
    if (
        objects
        and numeral_of(objects[0])
        and not is_person(objects[0])
        and numeral_of(phrase.conjuncts[0] if phrase.conjuncts else phrase)
    ):
        return None  # A list with its commas left out.
    if objects:
        if last.kind not in ("object", "particle", "adverb") or (_lacks_noun(objects[0]) and objects[0].amount):
            return None
        return Marked((*parts, part), 0 if is_person(objects[0]) else 3)
    if (
        last.kind == "preposition"
        and last.phrase is not None
        and last.phrase.head is not None
        and last.phrase.head.norm == "her"
    ):
        return None
    if last.kind in ("preposition", "time", "adjective", "degree") or any(
        earlier.kind == "preposition" for earlier in parts
    ):
        return Marked((*parts, part), 3) if is_quantified(phrase) else None
    return (*parts, part)


@RULES.rule("Front -> Adjunct ,?", good=["On Monday,", "Then"])
def front(part: Part, _comma: Word | None) -> Parts | None:
    return None if part.word is not None and part.word.sense == "left" else (part,)


@RULES.rule("Front -> there|here ,?", mark=3, good=["There"])
def front_place(word: Word, _comma: Word | None) -> Parts:
    return (Part("particle", word),)


@RULES.rule("Front -> down|out|up|over|back PP ,?", mark=1, good=["Down at the gym,"])
def front_direction(_way: Word, place: Part, _comma: Word | None) -> Parts:
    return (replace(place, word=place.word and replace(place.word, span=(_way.span[0], place.word.span[1]))),)


@RULES.rule("Front -> Front Adjunct ,?", good=["Last week, at the fair,"])
def longer_front(parts: Parts, part: Part, _comma: Word | None) -> Parts | None:
    return None if part.word is not None and part.word.sense == "left" else (*parts, part)


@RULES.rule("Adjunct -> a|an NOUN", mark=2, good=["a night"], bad=["a shell"])
def per_period(article: Word, period: Word) -> Part | None:
    """In "how many does he burn a night?" the amount is not beside its period."""
    phrase = Phrase(period.span, period)
    return (
        Part("preposition", replace(article, sense="per"), phrase)
        if "time" in period.traits and period.sense != "plural"
        else None
    )
