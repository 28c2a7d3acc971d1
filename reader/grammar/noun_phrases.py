"""The core of a noun phrase: its noun with a determiner, an amount or both."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Amount, Number, Phrase, Word
from wordstep.lexicon.closed import NOUN_FRAMES
from wordstep.lexicon.units import unit_of
from wordstep.reader.grammar.amounts import Spanned
from wordstep.reader.grammar.features import (
    has_trait,
    head_is,
    is_letter,
    is_money,
    lacks_noun,
    number_of,
    numeral_of,
)
from wordstep.reader.grammar.fixed_phrases import fuse
from wordstep.reader.grammar.nominals import Modifiers, spelled_as
from wordstep.reader.rules import Family, Marked

RULES = Family()


_MEASURE_COMPARATIVES = {
    "lighter", "shorter", "cooler", "warmer", "longer", "taller", "heavier", "higher", "lower", "farther", "further",
    "older",
}  # fmt: skip
_OPERATIONS = {"raised", "cubed", "squared", "divided", "multiplied", "added", "subtracted", "increased", "decreased"}
_UNITS_THAT_ARE_THINGS = {"foot", "yard", "cup", "pound", "stone"}


@RULES.rule("Core -> Nominal", good=["shells", "water"])
def bare(phrase: Phrase) -> Phrase | Marked:
    if phrase.size or (phrase.head is not None and phrase.head.norm == "dozens"):
        return Marked(phrase, 3)
    if head_is(phrase, "can", "will", "may") and not phrase.modifiers:
        return Marked(phrase, 6)
    mass = phrase.head is not None and "mass" in phrase.head.traits
    return Marked(phrase, 1 if mass else 2) if number_of(phrase) == "singular" else phrase


@RULES.rule("Core -> Determiner ORDINAL|last|other|top|bottom half", mark=-3, good=["the first half"])
@RULES.rule("Core -> Determiner ORDINAL|last third", mark=-3, good=["the last third"])
def one_half(determiner: Word | Phrase, which: Word, half: Word) -> Phrase:
    head = replace(half, sense="singular", traits=frozenset({"name", "label", "place"}))
    return with_determiner(determiner, Phrase((which.span[0], half.span[1]), head, spelled_as(which)))


@RULES.rule("Core -> them|us all|both", good=["them all"])
def them_all(pronoun: Word, every: Word) -> Phrase:
    return Phrase((pronoun.span[0], every.span[1]), amount=Amount(quantifier=every), of=named(pronoun))


@RULES.rule("Core -> everyone|everybody else", good=["everyone else"])
def everyone_else(first: Word, last: Word) -> Phrase:
    return Phrase((first.span[0], last.span[1]), replace(fuse(first, last), lemma="rest"))


@RULES.rule("Core -> what remains|remained", mark=-2, good=["what remains"])
@RULES.rule("Core -> what is|was left over?", mark=-2, good=["what is left"], bad=["what is lost"])
def what_is_left(*words: Word | None) -> Phrase:
    rest = replace(fuse(*words), lemma="rest")
    return Phrase(rest.span, rest)


@RULES.rule("Core -> Name|PRONOUN|CLOCK|what", good=["Noor", "she"])
def named(word: Word) -> Phrase:
    return Phrase(word.span, word if word.traits else replace(word, traits=frozenset({"pronoun"})))


@RULES.rule("Money -> CURRENCY Number dollars?", good=["$4.50", "£3 million"])
def money(sign: Word, count: Number, spelled: Word | None) -> Marked:
    return Marked(Phrase((sign.span[0], (spelled or count).span[1]), sign, amount=Amount(count)), -2 * bool(spelled))


@RULES.rule("Money -> Number CURRENCY", mark=1, good=["50¢"])
def money_after(count: Number, sign: Word) -> Phrase:
    return Phrase((count.span[0], sign.span[1]), sign, amount=Amount(count))


@RULES.rule("Money -> - Money", good=["-$7.50"], bad=["- $7.50"])
def debt(minus: Word, phrase: Phrase) -> Phrase | None:
    count = numeral_of(phrase)
    if count is None or count.value <= 0 or minus.span[1] != phrase.span[0]:
        return None
    span = minus.span[0], phrase.span[1]
    return replace(phrase, span=span, amount=Amount(Number(-count.value, (span[0], count.span[1]))))


@RULES.rule("Core -> HEDGE|another? Money", good=["$5", "about $5", "another $5"])
def sum_of_money(word: Word | None, phrase: Phrase) -> Phrase | Marked:
    if word is None or phrase.amount is None:
        return phrase
    extra = word.norm == "another"
    amount = (
        replace(phrase.amount, degree=replace(word, sense="extra")) if extra else replace(phrase.amount, hedge=word)
    )
    return Marked(replace(phrase, span=(word.span[0], phrase.span[1]), amount=amount), -1)


@RULES.rule("Core -> an|a EXTRA Money", mark=-2, good=["an extra $5"])
def extra_money(article: Word, extra: Word, phrase: Phrase) -> Phrase:
    return replace(phrase, span=(article.span[0], phrase.span[1]), amount=Amount(numeral_of(phrase), extra))


@RULES.rule("Counted -> Amount Nominal|Kinds", good=["5 red shells", "some water"], bad=["either figs or plums"])
def counted(spanned: Spanned, phrase: Phrase) -> Marked | None:
    amount, span = spanned
    opening = phrase.modifiers[0] if phrase.modifiers else phrase.head
    if opening is not None and opening.norm == "percent":
        return None
    if phrase.conjuncts and amount.quantifier and amount.quantifier.norm == "either":
        return None
    mark = (opening and _false_start(amount, opening, phrase)) or _miscount(amount, phrase)
    return Marked(replace(phrase, span=(span[0], phrase.span[1]), amount=amount), mark)


@RULES.rule("Counted -> Factor|Share that many|much Nominal", mark=-4, good=["twice that much rice"])
def counted_by_that(factor: Spanned, that: Word, many: Word, phrase: Phrase) -> Marked | None:
    """Before a noun, "twice that many" is "twice as many"."""
    amount = replace(factor[0], degree=replace(that, sense="as"), cues=(*factor[0].cues, many))
    return counted((amount, (factor[1][0], many.span[1])), phrase)


def _false_start(amount: Amount, opening: Word, phrase: Phrase) -> int:
    """The mark for an amount whose next word more likely does not begin the thing that it counts."""
    if amount.asked and amount.cues[-1].norm == "much" and opening.norm in _MEASURE_COMPARATIVES:
        return 4  # "how much lighter" is about no lighter.
    if amount.asked and opening.norm in ("will", "can", "may"):
        return 6
    if has_trait(phrase, "time") and any(word.norm in ("last", "next") for word in phrase.modifiers):
        return 4  # "47 last week"
    unit = unit_of(opening.norm) if phrase.modifiers and amount.number else None
    if unit and unit.dimension == "time" and opening.norm == unit.plural:
        return 6  # "3 hours ironing shirts" counts no shirts.
    sizes = unit and unit.dimension in ("length", "mass", "volume") and not (phrase.size or has_trait(phrase, "unit"))
    return 4 if sizes and opening.norm not in _UNITS_THAT_ARE_THINGS else 0  # "8 cm strips" gives their size.


def _miscount(amount: Amount, phrase: Phrase) -> int:
    """The mark for a number that does not suit its noun."""
    count = amount.number
    if count is None:
        a_little = amount.quantifier is not None and amount.quantifier.norm == "a little"
        return 3 * (a_little and has_trait(phrase, "person", "animal", "container", "place", "vehicle"))
    if phrase.head is None:
        return 1 + (number_of(phrase.conjuncts[0]) == "singular")
    if count.percent:
        return 0 if amount.degree else 2
    if count.value.denominator > 1:
        return int(count.value < 1 and "unit" not in phrase.head.traits)
    return 2 * (number_of(phrase) == ("plural" if count.value == 1 else "singular"))


@RULES.rule("Counted -> Amount Adjective?", mark=1, good=["5", "4 more", "86 yellow"], bad=["a lot of"])
def noun_left_out(spanned: Spanned, modifiers: Modifiers | None) -> Phrase | Marked | None:
    amount, span = spanned
    if amount.quantifier and amount.quantifier.norm.endswith(" of"):
        return None
    if not modifiers:
        return Phrase(span, amount=amount)
    by_how_much = (amount.asked and amount.cues[-1].norm == "much") or (amount.number and amount.number.percent)
    if modifiers[0].norm in ("remaining", "total", "combined", "leftover"):
        return None  # These are adverbs here.
    if by_how_much and modifiers[0].norm.endswith("er"):
        return None  # "how much taller" and "20% heavier" are differences.
    built = Phrase((span[0], modifiers[-1].span[1]), modifiers=modifiers, amount=amount)
    times_more = amount.factor and amount.degree and amount.degree.sense != "as"
    return Marked(built, 1) if times_more or modifiers[0].norm in _OPERATIONS else built


@RULES.rule("Counted -> a|an Number -? Noun?", mark=2, good=["a 1/4 cup", "a half-hour", "a 92"], bad=["a 3 cups"])
def article_and_number(article: Word, count: Number, hyphen: Word | None, unit: Word | None) -> Marked | None:
    """ "a 1/4 cup" is 1/4 cup, and to score "a 92" is to score 92."""
    if (count.value >= 1 or "unit" not in unit.traits) if unit else hyphen:
        return None
    return Marked(Phrase((article.span[0], (unit or count).span[1]), unit, amount=Amount(count)), 0 if unit else 4)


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


def with_determiner(determiner: Word | Phrase, phrase: Phrase) -> Phrase:
    span = determiner.span[0], phrase.span[1]
    if isinstance(determiner, Phrase):
        return replace(phrase, span=span, owner=determiner)
    return replace(phrase, span=span, determiner=determiner)


@RULES.rule("Core -> Determiner Nominal|Kinds", good=["the shells", "Noor's hat"], bad=["the"])
def determined(determiner: Word | Phrase, phrase: Phrase) -> Phrase | Marked:
    built = with_determiner(determiner, phrase)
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


@RULES.rule("Core -> such a|an Nominal", good=["such a set"])
def such_a(such: Word, article: Word, phrase: Phrase) -> Phrase:
    span = such.span[0], phrase.span[1]
    return replace(phrase, span=span, determiner=article, modifiers=spelled_as(such) + phrase.modifiers)


@RULES.rule(
    "Core -> Determiner Adjective? Counted|Money", good=["her 3 cousins", "the first six cows"], bad=["a 5 figs"]
)
def determined_count(determiner: Word | Phrase, modifiers: Modifiers | None, phrase: Phrase) -> Marked | None:
    amount = phrase.amount
    if amount is None or amount.asked or (amount.number is None and amount.quantifier is None):
        return None
    if (modifiers and _ends_before(phrase, modifiers)) or (is_letter(phrase) and phrase.head is None):
        return None
    mark = _counting_mark(determiner, bool(modifiers), phrase) if isinstance(determiner, Word) else 0
    if mark is None:
        return None
    return Marked(with_determiner(determiner, replace(phrase, modifiers=(modifiers or ()) + phrase.modifiers)), mark)


def _ends_before(count: Phrase, modifiers: Modifiers) -> bool:
    """ "the total | up to 9", "its base | 5 feet from the wall", "its worth | $5"."""
    one = numeral_of(count)
    if one is not None and one.value == 1 and lacks_noun(count):
        return True  # "the second one" counts nothing.
    measured = modifiers[-1].norm in NOUN_FRAMES["measures"] and has_trait(count, "unit")
    return bool(count.amount and count.amount.hedge) or modifiers[0].norm == "worth" or measured


def _counting_mark(determiner: Word, modified: bool, phrase: Phrase) -> int | None:
    """The mark for this determiner before a number: "a whopping 90", "that $5", "each 3 days"."""
    if determiner.sense == "indefinite":
        return 2 if modified else None
    if (determiner.norm in ("which", "each") and modified) or (
        determiner.norm in ("that", "this") and not is_money(phrase)
    ):
        return None
    grades = phrase.modifiers and phrase.amount and phrase.amount.quantifier and phrase.amount.quantifier.norm == "most"
    return 3 * bool(determiner.norm == "each" or grades)  # "the most useful tool"


@RULES.rule("Counted -> Amount NOUN 's|' Nominal", mark=-1, good=["3 children's tickets"], bad=["3 days' pay"])
def counted_sort(spanned: Spanned, owner: Word, sign: Word, phrase: Phrase) -> Marked | None:
    """ "3 children's tickets" counts the tickets."""
    if sign.norm == "'" and owner.norm not in NOUN_FRAMES["plural_modifiers"]:
        return None  # "3 neighbors' lawns"
    if "unit" in owner.traits or number_of(phrase) != "plural" or not (spanned[0].number or spanned[0].asked):
        return None
    return counted(
        spanned,
        replace(phrase, modifiers=(*spelled_as(replace(owner, span=(owner.span[0], sign.span[1]))), *phrase.modifiers)),
    )


@RULES.rule("Core -> Determiner Adjective", mark=2, good=["the first", "the other"])
def determined_adjective(determiner: Word | Phrase, modifiers: Modifiers) -> Phrase | None:
    if modifiers[-1].norm == "total" or (isinstance(determiner, Word) and determiner.sense == "indefinite"):
        return None
    return with_determiner(determiner, Phrase((modifiers[0].span[0], modifiers[-1].span[1]), modifiers=modifiers))


@RULES.rule("Core -> Determiner left Noun?", mark=1, good=["the left side", "the left"])
def on_the_left(determiner: Word | Phrase, left: Word, noun: Word | None) -> Phrase:
    side = noun or replace(left, lemma="side", sense="singular")
    return with_determiner(determiner, Phrase((left.span[0], side.span[1]), side, spelled_as(left)))


@RULES.rule("Core -> Determiner one|ones?", mark=1, good=["each", "those", "Noor's", "each one"], bad=["the", "my"])
def determiner_alone(determiner: Word | Phrase, one: Word | None) -> Marked | None:
    if one is not None:
        return Marked(with_determiner(determiner, Phrase(one.span, replace(one, lemma="one", sense="both"))), -2)
    if isinstance(determiner, Word) and determiner.norm not in ("each", "this", "that", "these", "those", "his"):
        return None
    unusual = isinstance(determiner, Phrase) or determiner.norm in ("that", "his")
    return Marked(with_determiner(determiner, Phrase(determiner.span)), 2 * unusual)


@RULES.rule("Core -> As ADJECTIVE|MANNER|often", good=["twice as old", "as far"])
def as_measured(degree: Spanned, scale: Word) -> Phrase:
    return Phrase((degree[1][0], scale.span[1]), amount=degree[0], scale=as_scale(scale))


@RULES.rule("Core -> Factor COMPARATIVE", mark=-1, good=["3 times older"])
def times_comparative(factor: Spanned, scale: Word) -> Phrase:
    amount = replace(factor[0], degree=replace(scale, sense="comparative"))
    return Phrase((factor[1][0], scale.span[1]), amount=amount, scale=as_scale(scale))


@RULES.rule("Core -> how ADJECTIVE|MANNER|often|soon", good=["how old", "how far"])
def how_measured(how: Word, scale: Word) -> Phrase:
    return Phrase((how.span[0], scale.span[1]), amount=Amount(asked=True, cues=(how,)), scale=as_scale(scale))


def as_scale(word: Word) -> Word:
    return Word(word.span, word.text, word.norm, word.lemma)
