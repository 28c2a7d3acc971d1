"""From a match to the clause frames that the grammar would give the same sentence."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from wordstep.frames.syntax import Amount, Clause, Number, Part, Phrase, Sentence
from wordstep.lexicon.numbers import read_number, word_value
from wordstep.reader.fallback.matching import Match

_VERB_SLOTS = ("HAS", "GAINS", "LOSES", "GIVES", "MULTIPLIES", "SPLITS")
_TAKES_BASE_FORM = {"they", "we", "i", "you"}


class Misfit(Exception):
    """The words match the pattern, but their forms do not agree."""


def statement(match: Match) -> Iterator[Sentence]:
    """One reading for each form that the verb may be: "they split" is present or past."""
    subject = _subject(match)
    parts = [Part("object", phrase=_person(match, "receiver"))] if "receiver" in match else []
    parts.append(Part("object", phrase=_goods(match)))
    parts += _adverb(match, "evenly")
    if "preposition" in match:
        goal = _person(match, "recipient") if "recipient" in match else _counted(match, "inner_")
        parts.append(Part("preposition", match.word("preposition", "PREPOSITION"), goal))
    if "each" in match:
        parts.append(Part("adverb", match.word("each")))
    parts += _adverb(match, "adverb")
    fronted = tuple(_adverb(match, "opener"))
    span = (fronted[0].span if fronted else subject.span)[0], parts[-1].span[1]
    for verb in match.fillers("verb", *_VERB_SLOTS):
        if _agrees(subject, verb.sense):
            main = Clause(span, subject=subject, verb=verb, form=verb.sense, fronted=fronted, parts=tuple(parts))
            yield (main, _standard(match)) if "standard" in match else (main,)


def holder_question(match: Match) -> Iterator[Sentence]:
    subject = _each(match) if "each" in match else _subject(match)
    asked, auxiliary, adverbs = _asked(match), match.word("do", "DO"), _adverb(match, "adverb")
    for verb in match.fillers("verb", *_VERB_SLOTS):
        if verb.sense == "base" and _agrees(subject, auxiliary.sense):
            clause = Clause((asked.span[0], (adverbs[0] if adverbs else verb).span[1]), subject=subject, verb=verb)
            parts = (*adverbs, Part("asked", phrase=asked))
            yield (replace(clause, auxiliaries=(auxiliary,), form=auxiliary.sense, parts=parts, question=True),)


def group_question(match: Match) -> Iterator[Sentence]:
    asked, verb = _asked(match), match.word("be", "BE")
    place = Part("preposition", match.word("preposition", "PREPOSITION"), _each(match))
    span = asked.span[0], place.span[1]
    yield (Clause(span, subject=asked, verb=verb, form=verb.sense, parts=(place,), question=True),)


def _agrees(subject: Phrase, form: str) -> bool:
    several = subject.head is None or subject.head.norm in _TAKES_BASE_FORM
    return form in ("past", "base" if several else "s")


def _adverb(match: Match, group: str) -> list[Part]:
    return [Part("adverb", match.word(group, "ADVERB"))] if group in match else []


def _person(match: Match, group: str) -> Phrase:
    word = match.fillers(group, "SUBJECT", "OBJECT")[0]
    return Phrase(word.span, word)


def _subject(match: Match) -> Phrase:
    first = _person(match, "subject")
    if "partner" not in match:
        return first
    last = _person(match, "partner")
    return Phrase((first.span[0], last.span[1]), conjuncts=(first, last), conjunction=match.word("and"))


def _standard(match: Match) -> Clause:
    other = _person(match, "standard")
    return Clause(other.span, "than", (match.word("than"),), parts=(Part("object", phrase=other),))


def _number(match: Match, group: str) -> Number:
    word = match.word(group)
    value = word_value(word.norm) or read_number((word.norm,))
    assert value is not None
    return Number(value, word.span)


def _with_noun(match: Match, phrase: Phrase, prefix: str = "", singular: bool = False) -> Phrase:
    """The phrase with the noun that follows it, if there is one."""
    if prefix + "noun" not in match:
        return phrase
    forms = ("singular" if singular else "plural", "both")
    head = next((noun for noun in match.fillers(prefix + "noun", "NOUN") if noun.sense in forms), None)
    if head is None:
        raise Misfit
    modifiers = tuple(match.fillers(prefix + "modifier", "MODIFIER")) if prefix + "modifier" in match else ()
    return replace(phrase, span=(phrase.span[0], head.span[1]), head=head, modifiers=modifiers)


def _counted(match: Match, prefix: str = "") -> Phrase:
    count = _number(match, prefix + "count")
    degree = match.word("degree", "DEGREE") if "degree" in match else None
    phrase = Phrase((count.span[0], (degree or count).span[1]), amount=Amount(count, degree))
    return _with_noun(match, phrase, prefix, singular=count.value == 1)


def _goods(match: Match) -> Phrase:
    if "currency" in match:
        sign, count = match.fillers("currency", "CURRENCY")[0], _number(match, "sum")
        return Phrase((sign.span[0], count.span[1]), sign, amount=Amount(count))
    if "owner" in match:
        owner = match.word("owner", "DETERMINER")
        return _with_noun(match, Phrase(owner.span, determiner=owner))
    return _scaled(match) if "as" in match else _counted(match)


def _scaled(match: Match) -> Phrase:
    factor = _number(match, "factor")
    numeral = bool(match.fillers("factor", "NUMBER"))
    if not (numeral if "times" in match else not numeral or factor.value.denominator > 1):
        raise Misfit  # "twice times as many", "3 as many"
    cues = tuple(match.word(group) for group in ("times", "many") if group in match)
    amount = Amount(degree=replace(match.word("as"), sense="as"), factor=factor, cues=cues)
    return _with_noun(match, Phrase((factor.span[0], cues[-1].span[1]), amount=amount))


def _asked(match: Match) -> Phrase:
    how, many = match.word("how"), match.word("many")
    return _with_noun(match, Phrase((how.span[0], many.span[1]), amount=Amount(asked=True, cues=(how, many))))


def _each(match: Match) -> Phrase:
    each = match.word("each", "DETERMINER")
    return _with_noun(match, Phrase(each.span, determiner=each), "inner_", singular=True)
