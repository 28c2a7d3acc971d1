"""What a phrase counts or measures, with a left-out noun or unit filled in from what came before."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from msgspec.structs import replace

from wordstep.frames.refusal import refuse
from wordstep.frames.statements import STATES, Amount, Kind
from wordstep.frames.syntax import Phrase
from wordstep.lexicon.meanings import MEASURING, MODIFIERS, NOUNS, SCALES, VERBS, Scale
from wordstep.lexicon.units import rate_unit, unit_of
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.phrases import (
    asks_with,
    has,
    is_definite,
    is_measured,
    is_named,
    is_plural,
    is_rest,
    is_what,
    norm,
    noun,
    number,
    sense,
)
from wordstep.reader.compose.referents import concept_of, sorts_of

NUMBER = Kind(dimension="number")
PERCENT = Kind(dimension="number", unit="percent")
_FUNDS = NOUNS["money"] | NOUNS["savings"] - NOUNS["rest"] | NOUNS["income"] - {"sale"}
_DEFAULT_UNITS = {"money": "dollar", "time": "year"}
_UNSAID = frozenset({"other"}).union(*(MODIFIERS[cue] for cue in ("total", "left", "equal", "extra", "period")))


@cache
def unit_kind(name: str) -> Kind:
    unit = rate[0] if (rate := rate_unit(name)) else unit_of(name)
    assert unit is not None, name
    if unit.coin:
        return Kind(unit.name, "count", unit.name, singular=unit.name, plural=unit.plural)
    return Kind("", unit.dimension, unit.name, singular=unit.name, plural=unit.plural)


def kind_of(draft: Draft, phrase: Phrase, verb: str = "") -> Kind:
    lemma = noun(phrase)
    if phrase.conjuncts:
        options = tuple(kind_of(draft, member, verb) for member in phrase.conjuncts)
        words = " and ".join(option.plural for option in options)
        return replace(options[0], noun="", stuff="", sorts=frozenset(), options=options, singular=words, plural=words)
    if not is_named(phrase) or lemma in NOUNS["rest"] or (lemma in NOUNS["counting"] and number(phrase) is None):
        return _left_out(draft, phrase, verb)
    if rate := rate_unit(lemma):
        return unit_kind(rate[0].name)
    if lemma in NOUNS["daily"]:
        return replace(unit_kind("day"), singular=lemma, plural=draft.lexicon.plural(lemma))
    if has(phrase, "unit", "coin"):
        return _of_stuff(draft, phrase, unit_kind(lemma))
    if not _is_counted(phrase) and (measured := _as_measured(draft, phrase)):
        return measured
    return counted(draft, phrase)


def _said(phrase: Phrase) -> str:
    """The modifiers as a label says them, with a space after."""
    words = [word for word in phrase.modifiers if word.norm not in _UNSAID]
    return "".join(f"{word.norm if word.span[0] == phrase.span[0] else word.text} " for word in words)


def counted(draft: Draft, phrase: Phrase) -> Kind:
    assert phrase.head is not None
    lexicon, lemma = draft.lexicon, phrase.head.lemma
    before = (f"{draft.words(phrase.size.span)} " if phrase.size else "") + _said(phrase)
    plural = phrase.head.norm if phrase.head.sense == "plural" else lexicon.plural(lemma)
    kind = Kind(
        lexicon.canonical_noun(lemma), sorts=sorts_of(draft, phrase), singular=before + lemma, plural=before + plural
    )
    listed = [word.norm.split()[::2] for word in phrase.modifiers if word.sense == "coordinated"]
    if listed:  # "red and green pegs"
        kind = replace(
            kind, options=tuple(replace(kind, sorts=kind.sorts | {concept_of(draft, each)}) for each in listed[0])
        )
    return _of_stuff(draft, phrase, kind)


def _of_stuff(draft: Draft, phrase: Phrase, kind: Kind) -> Kind:
    inner = phrase.of
    if (
        inner is None
        or inner.head is None
        or has(inner, "pronoun", "unit")
        or number(inner) is not None
        or (kind.dimension == "money" and noun(inner) in _FUNDS)
    ):
        return kind if kind.dimension == "count" else replace(kind, sorts=sorts_of(draft, phrase))
    words = "" if is_measured(inner) else f" of {draft.words(inner.span)}"
    stuff, sorts = draft.lexicon.canonical_noun(noun(inner)), sorts_of(draft, phrase) | sorts_of(draft, inner)
    return replace(kind, stuff=stuff, sorts=sorts, singular=kind.singular + words, plural=kind.plural + words)


def _as_measured(draft: Draft, phrase: Phrase) -> Kind | None:
    """ "How much flour" and "half of the rope" are in the unit that the story measures that stuff in."""
    stuff = draft.lexicon.canonical_noun(noun(phrase))
    if asks_with(phrase, "many"):
        return None
    if stuff in _FUNDS or stuff == "time":
        return in_use(draft, Scale("time" if stuff == "time" else "money"))
    known = _measure_of(draft, phrase, stuff)
    if known is None or known.dimension == "number":
        return None
    base = unit_kind(known.unit) if known.unit else plain_kind(draft, known.noun)
    of = f" of {_said(phrase)}{phrase.head.norm}" if phrase.head and known.dimension != "money" else ""
    return replace(
        base, stuff=stuff, sorts=sorts_of(draft, phrase), singular=base.singular + of, plural=base.plural + of
    )


def plain_kind(draft: Draft, lemma: str) -> Kind:
    return Kind(lemma, singular=lemma, plural=draft.lexicon.plural(lemma) if lemma else "")


def latest(draft: Draft, fits: Callable[[Kind], bool]) -> Kind | None:
    """The last kind that fits, among those of the story's amounts and then among their denominators."""
    amounts = [amount for _, amount in draft.recent()]
    kinds = (*reversed(draft.kinds), *(each.kind for each in amounts), *(per for each in amounts for per in each.per))
    return next(filter(fits, kinds), None)


def last_kind(draft: Draft) -> Kind:
    if draft.kinds and draft.kinds[-1].noun in draft.holders:
        return _held_kind(draft)
    others = (kind for kind in reversed(draft.kinds) if kind.noun != draft.doer or not draft.doer)
    return next(others, draft.kinds[-1] if draft.kinds else Kind())


def _held_kind(draft: Draft) -> Kind:
    """The last things that were counted, packed or spoken of, other than those that hold them."""
    packed = [plain_kind(draft, kind.stuff) for kind in draft.kinds[-1:] if kind.stuff and kind.dimension == "count"]
    rates = [each.kind for _, each in draft.recent() if any(under.noun in draft.holders for under in each.unders)]
    things = [each for each in reversed(draft.referents) if "plural" in each.classes and "unit" not in each.classes]
    spoken = [plain_kind(draft, each.noun) for each in things if each.noun and "person" not in each.classes]
    kinds = (*rates[:1], *packed, *reversed(draft.kinds), *spoken)
    return next((kind for kind in kinds if kind.noun not in draft.holders and not is_money(kind)), Kind())


def is_money(kind: Kind) -> bool:
    return kind.dimension == "money" or bool(kind.noun and kind.unit)


def in_use(draft: Draft, scale: Scale) -> Kind:
    """The unit that the story uses for a dimension."""
    dimension = scale.dimension
    known = latest(draft, lambda kind: kind.dimension == dimension and kind.aspect == scale.aspect != "")
    known = known or latest(draft, lambda kind: kind.dimension == dimension and bool(kind.unit))
    unit = known.unit if known else _DEFAULT_UNITS.get(dimension, "")
    if unit == "cent" and latest(draft, lambda kind: kind.unit == "dollar"):
        unit = "dollar"
    if dimension == "money" and not latest(draft, is_money) and all(each.kind != "symbol" for each in draft.tokens):
        # The story pays in things of its own: tickets, tokens.
        paid = (amount.kind for _, amount in draft.recent() if amount.verb in VERBS["money"])
        return next(paid, unit_kind(unit))
    return replace(unit_kind(unit) if unit else Kind(dimension=dimension), aspect=scale.aspect)


def _left_out(draft: Draft, phrase: Phrase, verb: str) -> Kind:
    if measure := _same_measure(draft, phrase):
        return _of_stuff(draft, phrase, measure)
    if phrase.of is not None and (is_named(phrase.of) or phrase.of.of):
        kind = kind_of(draft, replace(phrase.of, amount=None), verb)
        return (
            _by_wider_name(draft, kind) if is_definite(phrase.of) and number(phrase) and not number(phrase.of) else kind
        )
    if phrase.of is not None and sense(phrase.of.head) == "speakers":
        return plain_kind(draft, "person")
    if phrase.scale is not None and phrase.scale.lemma in SCALES:
        return _on_scale(draft, SCALES[phrase.scale.lemma], verb)
    is_part = is_rest(phrase) or phrase.of is not None or (has(phrase, "pronoun") and not is_what(phrase))
    return _of_its_sort(draft, phrase, (_kind_of_part if is_part else _kind_for)(draft, phrase, verb))


def _kind_of_part(draft: Draft, phrase: Phrase, verb: str) -> Kind:
    if is_rest(phrase.of or phrase) and _means_money(draft, verb, asks_how_much=False):
        return in_use(draft, Scale("money"))  # What is spent of "the rest" is money, whatever was just bought.
    known = _last_done(draft, verb) if is_rest(phrase) else None
    return _widest(draft, known or _stock_kind(draft, _is_of_them(phrase)), phrase)


def _of_its_sort(draft: Draft, phrase: Phrase, known: Kind) -> Kind:
    """The kind whose noun is left out, under the phrase's own modifiers."""
    sorts = sorts_of(draft, phrase) - {"other"}
    if not sorts or known.dimension != "count":
        return replace(known, sorts=sorts or known.sorts)
    if all(_is_adjective(draft, sort) for sort in sorts):  # After "toy cars", "old ones" are old toy cars.
        sorts |= {sort for sort in known.sorts if not _is_adjective(draft, sort)}
    plain, said = plain_kind(draft, known.noun), _said(phrase)
    return replace(known, sorts=sorts, singular=(said + plain.singular).strip(), plural=(said + plain.plural).strip())


def _kind_for(draft: Draft, phrase: Phrase, verb: str) -> Kind:
    last, much, many = last_kind(draft), asks_with(phrase, "much"), asks_with(phrase, "many")
    if not many and _means_money(draft, verb, much):
        return in_use(draft, Scale("money"))
    if MEASURING.get(verb):
        return in_use(draft, Scale(MEASURING[verb]))
    if much:
        return latest(draft, lambda kind: kind.dimension not in ("count", "time")) or last
    if goods := _goods(draft, verb, many) or _to_be_done(draft, verb):
        _check_one_ware(draft, phrase)
        return goods
    if contents := _too_many_for(draft, last, phrase):
        return contents
    if many and last.dimension in ("money", "time"):
        return latest(draft, lambda kind: kind.dimension == "count") or last
    return last


def _means_money(draft: Draft, verb: str, asks_how_much: bool) -> bool:
    """What is paid or earned is money, and so is "how much" in a story of money that measures no stuff."""
    last = last_kind(draft)
    is_paid = verb in VERBS["money"] and (verb != "make" or asks_how_much)
    is_of_no_stuff = asks_how_much and last.dimension in ("count", "time")
    if is_paid and is_of_no_stuff and verb not in VERBS["lasting"]:
        return True
    return (is_paid or is_of_no_stuff or (asks_how_much and is_money(last))) and latest(draft, is_money) is not None


def _goods(draft: Draft, verb: str, is_asked: bool) -> Kind | None:
    """After what one thing costs or takes, those that are bought, sold, had or made are such things."""
    price = _price_in_view(draft)
    if price is None:
        return None
    is_afforded = is_asked and verb in ("buy", "make", "afford") and price.effect in ("price", "measures")
    is_traded = draft.lexicon.verb_class(verb) in ("buy", "sell") and last_kind(draft).dimension == "money"
    is_stocked = verb == "have" and price.verb == "sell" and price is draft.amounts[-1] and is_money(price.kind)
    is_ware = (is_traded or is_stocked) and price.unders[0].dimension == "count"
    return price.unders[0] if is_afforded or is_ware else None


def _price_in_view(draft: Draft) -> Amount | None:
    """The rate just told, or the price of what money was just spent on."""
    last = draft.amounts[-1] if draft.amounts else None
    if last is None or last.per or not is_money(last.kind) or last.effect == "price":
        return last if last is not None and last.unders else None
    wares = {mark.referent.noun for mark in last.marks}
    prices = (each for _, each in draft.recent() if each.effect == "price" and each.unders)
    return next((each for each in prices if each.unders[0].noun in wares), last if last.unders else None)


def _check_one_ware(draft: Draft, phrase: Phrase) -> None:
    """After the prices of two things, "Bo bought 4" does not say of which."""
    last = draft.amounts[-2:]
    wares = [each.unders[0] for each in last if each.effect == "price" and each.unders]
    if len({(ware.noun, ware.sorts) for ware in wares}) > 1 and number(phrase) and not phrase.modifiers:
        message = f"I cannot tell whether these are {wares[0].plural} or {wares[1].plural}. Name them."
        raise refuse("unresolved_reference", message, phrase.span)


def _on_scale(draft: Draft, scale: Scale, verb: str) -> Kind:
    """ "How long" is a time, unless it is said of a thing that the story gives a length."""
    has_length = latest(draft, lambda kind: kind.dimension == "length")
    is_of_thing = has_length and verb in ("be", "have", "measure", "grow")
    if scale.aspect == "length" and not is_of_thing and latest(draft, lambda kind: kind.dimension == "time"):
        return in_use(draft, Scale("time"))
    if scale.dimension in ("speed", "length") and not has_length and draft.amounts:
        return last_kind(draft)
    return in_use(draft, Scale("length") if scale.dimension == "speed" else scale)


def _stock_kind(draft: Draft, is_counted: bool) -> Kind:
    """ "Them" and "the rest" are things that were told as so many, and not as so many each."""
    rates = _passed_rates(draft)
    kinds = [kind for kind in reversed(draft.kinds) if kind not in rates]
    gone_by = {each.kind for _, each in draft.recent() if each.effect == "none" and each.kind.dimension != "count"}
    kinds = [kind for kind in kinds if kind not in gone_by or not is_counted] or kinds
    if is_counted and (price := _price_in_view(draft)) and price.effect == "price" and all(map(is_money, kinds)):
        return price.unders[0]
    return next((kind for kind in kinds if kind.noun != draft.doer or not draft.doer), last_kind(draft))


def _passed_rates(draft: Draft) -> set[Kind]:
    """The kinds of the rates and prices, unless a deed was just told, whose things are still in view."""
    last = draft.amounts[-1] if draft.amounts else None
    if last is not None and last.event >= draft.event - 2 and last.effect not in ("price", "measures"):
        return set()
    return {amount.kind for _, amount in draft.recent() if amount.per or amount.effect == "price"}


def _is_counted(phrase: Phrase) -> bool:
    count = number(phrase)
    return count is not None and not count.percent


def _widest(draft: Draft, kind: Kind, phrase: Phrase) -> Kind:
    """ "The rest" is of all the things of that noun that were counted, and not of the sort last named."""
    told = [each.kind for _, each in draft.recent() if each.kind.noun == kind.noun and each.kind.sorts < kind.sorts]
    return told[-1] if told and is_rest(phrase) else kind


def _measure_of(draft: Draft, phrase: Phrase, stuff: str) -> Kind | None:
    """What the story last measured a stuff in; None if it counts such things outright."""
    lexicon = draft.lexicon
    told = [amount.kind for _, amount in draft.recent() if "weak" not in amount.cues]
    if any(kind.dimension == "count" and lexicon.is_a(kind.noun, stuff) for kind in told):
        return None
    is_mass = not is_plural(phrase)
    measures = (kind for kind in told if is_mass or kind.dimension != "count")
    known = next((kind for kind in measures if lexicon.is_a(kind.stuff, stuff)), None)
    if known is None and asks_with(phrase, "much"):
        known = latest(draft, lambda kind: kind.dimension not in ("count", "time", "number"))
    return known


def _to_be_done(draft: Draft, verb: str) -> Kind | None:
    """After "9 shelves to dust", to dust 5 is to dust shelves."""
    held = (each for _, each in draft.recent() if each.effect == "holds" and not each.per)
    tasks = [each.kind for each in held if any(deed.key == verb for deed in each.marked("deed"))]
    return tasks[0] if len({kind.noun for kind in tasks}) == 1 else None


def _is_of_them(phrase: Phrase) -> bool:
    """ "6 of them" counts things, and not the miles or hours that went by."""
    count = number(phrase)
    return phrase.of is not None and norm(phrase.of.head) == "them" and count is not None and count.value >= 1


def _is_adjective(draft: Draft, word: str) -> bool:
    return not word.isalpha() or any(each.pos == "adj" for each in draft.lexicon.analyses(word))


def _same_measure(draft: Draft, phrase: Phrase) -> Kind | None:
    """After "4 crates of limes", "3 of kiwis" are crates."""
    stuff, last, count = phrase.of, draft.amounts[-1].kind if draft.amounts else Kind(), number(phrase)
    if stuff is None or phrase.head or count is None or count.percent or count.value < 1 or not last.stuff:
        return None
    is_bare = is_named(stuff) and not (stuff.determiner or stuff.owner or stuff.amount)
    return (unit_kind(last.unit) if last.unit else plain_kind(draft, last.noun)) if is_bare else None


def _too_many_for(draft: Draft, holders: Kind, phrase: Phrase) -> Kind | None:
    """After "5 trays of 12 rolls", to eat 17 is to eat rolls."""
    count = number(phrase)
    rate = next((each for _, each in draft.recent() if each.over is not None and each.per[:1] == (holders,)), None)
    if (
        count is None
        or rate is None
        or rate.over is None
        or rate.kind.dimension != "count"
        or (phrase.amount and phrase.amount.degree)
    ):
        return None
    return rate.kind if count.value > (draft.value(rate.over) or count.value) else None


def _by_wider_name(draft: Draft, kind: Kind) -> Kind:
    """After 42 tulips, "13 of the flowers" are tulips."""
    told = {each.kind.noun: each.kind for _, each in draft.recent() if "weak" not in each.cues}
    narrower = [each for noun, each in told.items() if noun and draft.lexicon.is_a(noun, kind.noun)]
    return (
        replace(narrower[0], sorts=kind.sorts) if len(narrower) == 1 and kind.noun and kind.noun not in told else kind
    )


def _last_done(draft: Draft, verb: str) -> Kind | None:
    """After "Bo has painted 7", to paint the rest is to paint more of those things."""
    done = (each for _, each in draft.recent() if each.verb == verb and each.effect not in STATES and not each.per)
    kinds = [each.kind for each in done if each.kind.dimension == "count" and "weak" not in each.cues]
    return kinds[0] if len({kind.noun for kind in kinds}) == 1 else None
