"""Noun phrases. Only "of" attaches here; other prepositional phrases stay loose in their clause."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Amount, Number, Part, Phrase, Word
from wordstep.lexicon.numbers import read_number
from wordstep.lexicon.units import unit_of
from wordstep.reader.grammar.amounts import Spanned
from wordstep.reader.grammar.features import (
    has_trait,
    is_asked,
    is_definite,
    is_money,
    is_person,
    is_quantified,
    number_of,
    numeral_of,
)
from wordstep.reader.grammar.fixed_phrases import fuse
from wordstep.reader.grammar.nominals import Modifiers, listed, spelled_as
from wordstep.reader.rules import Family, Marked

RULES = Family()


_NUMBERED = {
    "room",
    "class",
    "team",
    "group",
    "grade",
    "day",
    "week",
    "level",
    "route",
    "bus",
    "box",
    "store",
    "table",
    "chapter",
    "troop",
}
_MEASURE_COMPARATIVES = {
    "lighter",
    "shorter",
    "cooler",
    "warmer",
    "longer",
    "taller",
    "heavier",
    "higher",
    "lower",
    "farther",
    "further",
    "older",
}
_EXTENTS = {"long", "wide", "tall", "high", "deep", "thick"}


# Determiners and amounts


@RULES.rule("Core -> Nominal", good=["shells", "water"])
def bare(phrase: Phrase) -> Phrase | Marked:
    if phrase.size or (phrase.head is not None and phrase.head.norm == "dozens"):
        return Marked(phrase, 3)
    mass = phrase.head is not None and "mass" in phrase.head.traits
    return Marked(phrase, 1 if mass else 2) if number_of(phrase) == "singular" else phrase


@RULES.rule("Core -> what percent", good=["what percent"])
def what_percent(what: Word, percent: Word) -> Phrase:
    return Phrase((what.span[0], percent.span[1]), replace(percent, sense="singular"), determiner=what)


@RULES.rule("Core -> Determiner ORDINAL|last|other half", mark=-2, good=["the first half"])
def one_half(determiner: Word | Phrase, which: Word, half: Word) -> Phrase:
    head = replace(half, sense="singular", traits=frozenset({"name", "label", "place"}))
    return _determined(determiner, Phrase((which.span[0], half.span[1]), head, spelled_as(which)))


@RULES.rule("NP -> Core Counted ADJECTIVE", mark=0, good=["a rope 54 feet long"], bad=["a rope 54 figs long"])
def measured_thing(thing: Phrase, measure: Phrase, scale: Word) -> Phrase | None:
    if (
        thing.size
        or thing.head is None
        or not is_quantified(thing)
        or is_person(thing)
        or not has_trait(measure, "length")
    ):
        return None
    return (
        replace(thing, span=(thing.span[0], scale.span[1]), size=replace(measure, scale=_scale(scale)))
        if scale.lemma in _EXTENTS
        else None
    )


@RULES.rule("Core -> them|us all", good=["them all"])
def them_all(pronoun: Word, every: Word) -> Phrase:
    return Phrase((pronoun.span[0], every.span[1]), amount=Amount(quantifier=every), of=named(pronoun))


@RULES.rule("Core -> everyone|everybody else", good=["everyone else"])
def everyone_else(first: Word, last: Word) -> Phrase:
    return Phrase((first.span[0], last.span[1]), replace(fuse(first, last), lemma="rest"))


@RULES.rule("Core -> what is|was left over?", mark=-2, good=["what is left"], bad=["what is lost"])
def what_is_left(what: Word, _be: Word, left: Word, over: Word | None) -> Phrase:
    rest = replace(fuse(what, _be, left, over), lemma="rest")
    return Phrase(rest.span, rest)


@RULES.rule("NP -> Counted by|x|× Counted", mark=-2, good=["6 feet by 10 feet"], bad=["6 figs by 10 feet"])
def dimensions(length: Phrase, word: Word, width: Phrase) -> Phrase | None:
    if not has_trait(width, "length") or not (length.head is None or has_trait(length, "length")):
        return None
    sides = tuple(
        replace(side, head=side.head or width.head, scale=replace(word, lemma=name, sense="aspect"))
        for side, name in ((length, "length"), (width, "width"))
    )
    return Phrase((length.span[0], width.span[1]), conjuncts=sides)


@RULES.rule("Core -> Name|PRONOUN|CLOCK|what", good=["Noor", "she"])
def named(word: Word) -> Phrase:
    return Phrase(word.span, word if word.traits else replace(word, traits=frozenset({"pronoun"})))


@RULES.rule("Core -> this|last|next|every|each|the? DAY", good=["Monday", "last May"])
def day(before: Word | None, word: Word) -> Phrase:
    head = replace(word, traits=frozenset({"time", "day"}))
    if before is None:
        return Phrase(word.span, head)
    span = before.span[0], word.span[1]
    return Phrase(span, head, spelled_as(before)) if before.norm in ("last", "next") else Phrase(span, head, (), before)


@RULES.rule("Core -> CLOCK|NUMBER am|pm|a.m|p.m|o'clock", mark=-2, good=["9 a.m."])
def clock_time(hour: Word, half: Word) -> Phrase:
    return named(fuse(hour, half, sense="clock", traits=frozenset({"time", "label"})))


@RULES.rule("Core -> NOUN|NAME|DAY #? NUMBER", mark=3, good=["day 2", "Route 66"])
def numbered(kind: Word, _sign: Word | None, label: Word) -> Marked | None:
    value = read_number((label.norm,))
    if kind.sense == "plural" or kind.norm == "a" or value is None or value.denominator > 1:
        return None
    titled = kind.text[:1].isupper() and kind.lemma in _NUMBERED
    return Marked(named(fuse(kind, label, traits=(kind.traits & {"time"}) | {"name", "label"})), -4 * titled)


@RULES.rule("Money -> CURRENCY Number dollars?", good=["$4.50", "£3 million"])
def money(sign: Word, count: Number, spelled: Word | None) -> Marked:
    return Marked(Phrase((sign.span[0], (spelled or count).span[1]), sign, amount=Amount(count)), -2 * bool(spelled))


@RULES.rule("Money -> Number CURRENCY", mark=1, good=["50¢"])
def money_after(count: Number, sign: Word) -> Phrase:
    return Phrase((count.span[0], sign.span[1]), sign, amount=Amount(count))


@RULES.rule("Core -> HEDGE|another? Money", good=["$5", "about $5", "another $5"])
def sum_of_money(word: Word | None, phrase: Phrase) -> Phrase | Marked:
    if word is None or phrase.amount is None:
        return phrase
    extra = word.norm == "another"
    amount = (
        replace(phrase.amount, degree=replace(word, sense="extra")) if extra else replace(phrase.amount, hedge=word)
    )
    return Marked(replace(phrase, span=(word.span[0], phrase.span[1]), amount=amount), -1)


@RULES.rule("Counted -> Amount Nominal|Kinds", good=["5 red shells", "some water"])
def counted(spanned: Spanned, phrase: Phrase) -> Phrase | Marked:
    amount, span = spanned
    built = replace(phrase, span=(span[0], phrase.span[1]), amount=amount)
    opening = phrase.modifiers[0] if phrase.modifiers else phrase.head
    if (
        amount.asked
        and amount.cues[-1].norm == "much"
        and opening is not None
        and opening.norm in _MEASURE_COMPARATIVES
    ):
        return Marked(built, 4)  # "how much lighter" is about no lighter.
    if amount.asked and opening is not None and opening.norm in ("will", "can", "may"):
        return Marked(built, 6)
    if has_trait(phrase, "time") and any(word.norm in ("last", "next") for word in phrase.modifiers):
        return Marked(built, 4)  # "47 last week"
    if (
        phrase.modifiers
        and amount.number
        and (period := unit_of(phrase.modifiers[0].norm))
        and period.dimension == "time"
        and phrase.modifiers[0].norm == period.plural
    ):
        return Marked(built, 6)  # "3 hours ironing shirts" counts no shirts.
    if amount.number is None or phrase.head is None:
        return Marked(built, 1 + (number_of(phrase.conjuncts[0]) == "singular")) if amount.number else built
    value, form = amount.number.value, number_of(phrase)
    if (
        phrase.modifiers
        and not has_trait(phrase, "unit")
        and (unit := unit_of(phrase.modifiers[0].norm))
        and unit.dimension in ("length", "mass", "volume")
        and not phrase.size
    ):
        return Marked(
            built, 4 * (phrase.modifiers[0].norm not in ("foot", "yard", "cup", "pound", "stone"))
        )  # "8 cm strips" gives their size.
    if amount.number.percent:
        return Marked(built, 0 if amount.degree else 2)
    if value.denominator > 1:
        return Marked(built, int(value < 1 and "unit" not in phrase.head.traits))
    return Marked(built, 2) if form == ("plural" if value == 1 else "singular") else built


@RULES.rule("Counted -> Amount Adjective?", mark=1, good=["5", "4 more", "86 yellow"])
def noun_left_out(spanned: Spanned, modifiers: Modifiers | None) -> Phrase | None:
    amount, span = spanned
    if modifiers and amount.asked and amount.cues[-1].norm == "much" and modifiers[0].norm.endswith("er"):
        return None  # "how much taller" asks for a difference.
    end = modifiers[-1].span[1] if modifiers else span[1]
    return Phrase((span[0], end), modifiers=modifiers or (), amount=amount)


@RULES.rule("Counted -> Number of? a|an Nominal", mark=-1, good=["half a mile", "3/4 of an inch"], bad=["3 a day"])
def part_of_one(count: Number, _of: Word | None, _article: Word, phrase: Phrase) -> Phrase | None:
    if count.value.denominator == 1 or (count.value > 1 and _of is None):
        return None
    return replace(phrase, span=(count.span[0], phrase.span[1]), amount=Amount(count))


RULES.alias("Core -> Counted")
RULES.alias("Determiner -> DETERMINER|what|which|whose")


@RULES.rule("Determiner -> Core 's|'", good=["Noor's", "the boys'"], bad=["she's"])
def possessor(owner: Phrase, sign: Word) -> Phrase | None:
    if owner.head is None or "pronoun" in owner.head.traits or (sign.norm == "'" and not owner.head.norm.endswith("s")):
        return None
    return owner


def _determined(determiner: Word | Phrase, phrase: Phrase) -> Phrase:
    span = determiner.span[0], phrase.span[1]
    if isinstance(determiner, Phrase):
        return replace(phrase, span=span, owner=determiner)
    return replace(phrase, span=span, determiner=determiner)


@RULES.rule("Core -> Determiner Nominal|Kinds", good=["the shells", "Noor's hat"], bad=["the"])
def determined(determiner: Word | Phrase, phrase: Phrase) -> Phrase | Marked:
    built = _determined(determiner, phrase)
    wants_one = isinstance(determiner, Word) and (
        determiner.sense in ("indefinite", "each") or determiner.norm in ("this", "that")
    )
    ordinal = (
        isinstance(determiner, Word)
        and determiner.norm == "the"
        and phrase.head
        and phrase.head.norm == "second"
        and not phrase.modifiers
    )
    return Marked(built, 4) if ordinal or (wants_one and number_of(phrase) == "plural") else built


@RULES.rule("Core -> Determiner Adjective? Counted|Money", good=["her 3 cousins", "the first six cows"], bad=["a 5"])
def determined_count(determiner: Word | Phrase, modifiers: Modifiers | None, phrase: Phrase) -> Phrase | Marked | None:
    amount = phrase.amount
    if amount is None or amount.asked or (amount.number is None and amount.quantifier is None):
        return None
    if isinstance(determiner, Word) and determiner.sense == "indefinite" and not modifiers:
        return None
    if modifiers and modifiers[0].norm == "worth":
        return None
    if isinstance(determiner, Word) and determiner.norm in ("that", "this") and not is_money(phrase):
        return None
    built = _determined(determiner, replace(phrase, modifiers=(modifiers or ()) + phrase.modifiers))
    return Marked(built, 3) if isinstance(determiner, Word) and determiner.norm == "each" else built


@RULES.rule("Core -> Determiner Adjective", mark=2, good=["the first", "the other"])
def determined_adjective(determiner: Word | Phrase, modifiers: Modifiers) -> Phrase | None:
    if modifiers[-1].norm == "total" or (isinstance(determiner, Word) and determiner.sense == "indefinite"):
        return None
    return _determined(determiner, Phrase((modifiers[0].span[0], modifiers[-1].span[1]), modifiers=modifiers))


@RULES.rule("Core -> Determiner left Noun?", mark=1, good=["the left side", "the left"])
def on_the_left(determiner: Word | Phrase, left: Word, noun: Word | None) -> Phrase:
    side = noun or replace(left, lemma="side", sense="singular")
    return _determined(determiner, Phrase((left.span[0], side.span[1]), side, spelled_as(left)))


@RULES.rule("Core -> the most|least", mark=1, good=["the most"])
def extreme(article: Word, word: Word) -> Phrase | None:
    return determined_adjective(article, spelled_as(word))


@RULES.rule("Core -> Determiner one|ones?", mark=1, good=["each", "those", "Noor's", "each one"], bad=["the", "my"])
def determiner_alone(determiner: Word | Phrase, one: Word | None) -> Marked | None:
    if one is not None:
        return Marked(_determined(determiner, Phrase(one.span, replace(one, lemma="one", sense="both"))), -2)
    if isinstance(determiner, Word) and determiner.norm not in ("each", "this", "that", "these", "those", "his"):
        return None
    unusual = isinstance(determiner, Phrase) or determiner.norm in ("that", "his")
    return Marked(_determined(determiner, Phrase(determiner.span)), 2 * unusual)


@RULES.rule("Core -> the|Determiner Name", mark=2, good=["the Nile"])
def determined_name(determiner: Word | Phrase, name: Word) -> Phrase:
    return _determined(determiner, Phrase(name.span, name))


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


@RULES.rule("Core -> As ADJECTIVE|MANNER", good=["twice as old", "as far"])
def as_measured(degree: Spanned, scale: Word) -> Phrase:
    return Phrase((degree[1][0], scale.span[1]), amount=degree[0], scale=_scale(scale))


@RULES.rule("Core -> Factor COMPARATIVE", mark=-1, good=["3 times older"])
def times_comparative(factor: Spanned, scale: Word) -> Phrase:
    amount = replace(factor[0], degree=replace(scale, sense="comparative"))
    return Phrase((factor[1][0], scale.span[1]), amount=amount, scale=_scale(scale))


@RULES.rule("Core -> how ADJECTIVE|MANNER", good=["how old", "how far"])
def how_measured(how: Word, scale: Word) -> Phrase:
    return Phrase((how.span[0], scale.span[1]), amount=Amount(asked=True, cues=(how,)), scale=_scale(scale))


def _scale(word: Word) -> Word:
    return Word(word.span, word.text, word.norm, word.lemma)


# Whole phrases

RULES.alias("NP -> Core")


@RULES.rule("NP -> Core of NP|List", good=["3 cups of flour", "5 of them", "the cost of a hat and a scarf"])
def of_phrase(phrase: Phrase, _of: Word, inner: Phrase) -> Marked | None:
    head = phrase.head
    if phrase.of or (head is not None and "pronoun" in head.traits):
        return None
    mark = 2 if head is not None and head.traits & {"coin", "name"} else -1 if head is None else 0
    mark += 3 * (head is None and bool(phrase.modifiers) and phrase.determiner is None)
    if head is not None and head.lemma == "total" and inner.conjuncts:
        mark -= 4
    if (
        head is not None
        and head.lemma == "difference"
        and not (inner.conjuncts or inner.amount or (inner.of and inner.of.conjuncts))
    ):
        mark += 3  # A difference is of two things.
    if (
        head is not None
        and head.lemma == "difference"
        and inner.conjuncts
        and inner.conjuncts[0].of
        and not inner.conjuncts[-1].of
    ):
        mark += 2
    if (inner.head is not None and inner.head.norm == "her") or (
        inner.conjuncts and is_quantified(inner) and is_quantified(phrase) and (head is None or head.lemma != "total")
    ):
        mark += 2
    elif inner.conjuncts and not is_quantified(inner.conjuncts[-1]) and inner.conjuncts[-1].of:
        mark += 1
    return Marked(replace(phrase, span=(phrase.span[0], inner.span[1]), of=inner), mark)


@RULES.rule("NP -> Core full of NP", mark=-3, good=["2 jars full of olives"], bad=["she full of olives"])
def full_of(container: Phrase, _full: Word, of: Word, contents: Phrase) -> Marked | None:
    return of_phrase(container, of, contents) if container.head is not None else None


@RULES.rule("NP -> Factor|Share NP", good=["twice Noor's age", "half the shells"], bad=["twice shells"])
def multiple_of(factor: Spanned, inner: Phrase) -> Phrase | None:
    amount, span = factor
    if amount.asked or not (is_definite(inner) or (inner.head is not None and inner.head.norm == "what")):
        return None
    if amount.factor is not None and (amount.factor.percent or amount.factor.value < 1):
        amount = Amount(amount.factor)
    return Phrase((span[0], inner.span[1]), amount=amount, of=inner)


@RULES.rule("NP -> Factor|Share that many|much|amount", mark=-2, good=["twice that many"])
def multiple_of_that(factor: Spanned, that: Word, many: Word) -> Phrase:
    span = that.span[0], many.span[1]
    return Phrase((factor[1][0], span[1]), amount=factor[0], of=Phrase(span, determiner=that))


@RULES.rule("NP -> all|both NP", good=["all the jars", "all 5 jars"])
def all_of(every: Word, inner: Phrase) -> Phrase | None:
    if not (is_definite(inner) or (inner.amount and inner.amount.number and not is_money(inner)) or inner.conjuncts):
        return None
    return Phrase((every.span[0], inner.span[1]), amount=Amount(quantifier=every), of=inner)


@RULES.rule("List -> both|either? NP|NPs ,? and|or|&|plus NP", good=["Noor and Ravi", "3 figs, 4 plums and a pear"])
def coordination(
    _both: Word | None, before: Phrase | tuple[Phrase, ...], comma: Word | None, word: Word, last: Phrase
) -> Marked:
    members = listed(before, word, last)
    mark = 2 if comma and len(members) == 2 else 0
    if len({(is_quantified(member), is_money(member)) for member in members}) > 1:
        mark += 1 if all(is_person(member) and member.head for member in members) else 4
    elif members[0].determiner and not (last.determiner or last.owner or last.amount or is_person(last)):
        mark += 1
    if is_asked(members[0]):
        mark += 3
    if (
        members[0].amount
        and members[0].amount.quantifier
        and last.head is None
        and last.of is None
        and numeral_of(last)
    ):
        mark += 2  # "to buy some toys and 7 to ..."
    if is_quantified(members[0]) and members[0].head and last.head is None and last.amount and last.amount.degree:
        mark += 3
    span = (_both or members[0]).span[0], last.span[1]
    return Marked(
        Phrase(span, conjuncts=members, conjunction=replace(word, sense="or" if word.norm == "or" else "and")), mark
    )
