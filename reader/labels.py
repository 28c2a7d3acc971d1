"""How to say an amount that the text does not say: a product, a sum, a stock between two changes."""

from __future__ import annotations

from itertools import pairwise

from msgspec.structs import replace

from wordstep.frames.graph import Label
from wordstep.frames.statements import Amount, Kind, Mark, Referent
from wordstep.lexicon.units import unit_of
from wordstep.lexicon.vocabulary import Lexicon

BARE = Label("", "", "", "")
FACTOR = Label("the factor", "is", "", "")
WHOLE = Label("the whole", "is", "", "")
SHARE = Label("the share", "is", "", "")
_SINGULAR = {"are": "is", "were": "was", "have": "has"}


def nouns(kind: Kind) -> Label:
    """An amount of this kind, with nothing said of it."""
    return Label("", "", kind.singular, kind.plural)


def in_unit(label: Label, old: str, new: str) -> Label:
    """The same amount in another unit: "feet of rope" becomes "inches of rope"."""
    unit, former = unit_of(new), unit_of(old)
    if unit is None:
        return label
    rest = label.plural.removeprefix(former.plural) if former and label.plural.startswith(former.plural) else ""
    return replace(label, singular=unit.name + rest, plural=unit.plural + rest)


def rate(kind: Kind, per: Kind) -> Label:
    return Label("that", "is", kind.singular, kind.plural, f"per {per.singular or per.noun}")


def product(rate: Amount, count: Amount, per: tuple[Kind, ...]) -> Label:
    """What a rate comes to over a count."""
    each = " ".join(f"per {kind.singular or kind.noun}" for kind in per)
    link = "in" if rate.verb in ("hold", "contain") else _place_of_each(rate.label) or "for"
    tail = each or f"{link} the {count.kind.plural or 'parts'}"
    return Label("there", "are", rate.kind.singular, rate.kind.plural, tail, is_loose=True)


def _place_of_each(label: Label) -> str:
    """The "on" of "6 books on each shelf"."""
    places = (word for word, following in pairwise(label.tail.split()) if following in ("each", "every", "it"))
    return next((word for word in places if word in ("in", "on", "at")), "")


def total(kind: Kind) -> Label:
    """A sum takes its kind from one of its terms, so it drops that term's "white" or "large"."""
    return Label("there", "are", _unsorted(kind.singular, kind), _unsorted(kind.plural, kind), "in all", is_loose=True)


def _unsorted(words: str, kind: Kind) -> str:
    head, link, stuff = words.partition(" of ")
    if kind.dimension != "count" or not kind.noun:
        return words
    return " ".join(head.split()[-len(kind.noun.split()) :]) + link + stuff


def midway(stock: Amount) -> Label:
    """A stock after some of its changes."""
    holders = [holder for holder in stock.marked("agent") if "name" in holder.classes]
    if holders and stock.effect == "holds":
        return Label(
            holders[0].words, "then had" if _is_past(stock) else "then has", stock.kind.singular, stock.kind.plural
        )
    return Label("there", "are then", stock.kind.singular, stock.kind.plural, is_loose=True)


def _is_past(amount: Amount) -> bool:
    return "past" in amount.cues or amount.label.verb.partition(" ")[0] in ("had", "was", "were")


def remaining(kind: Kind) -> Label:
    return Label("there", "are", kind.singular, kind.plural, "left")


def per_unit(unit: str) -> str:
    return f"per {unit}"


def thing_mark(concepts: frozenset[str], kind: Kind) -> Mark:
    """What a product is the product for."""
    return Mark("thing", Referent(" ".join(sorted(concepts)), kind.plural, kind.noun, concepts))


def events(amount: Amount, asked: Amount) -> tuple[str, str]:
    """What each of two amounts of one kind is about."""
    own, wanted = (" ".join(filter(None, (each.label.verb, each.label.tail))) for each in (amount, asked))
    return (own, wanted) if own != wanted else ("", "something else")


def each(kind: Kind, holder: Kind, is_cost: bool) -> Label:
    verb = "costs" if is_cost else "has" if kind.dimension == "count" else "is"
    return Label(f"each {holder.noun or 'one'}", verb, kind.singular, kind.plural)


def difference(kind: Kind) -> Label:
    return Label("the difference", "is", kind.singular, kind.plural)


def of_member(label: Label, member: Referent, lexicon: Lexicon) -> Label:
    """What is said of each of a group, as said of one of them."""
    first, _, rest = label.verb.partition(" ")
    forms = {each.form: each.lemma for each in lexicon.analyses(first) if each.pos == "verb"}
    first = _SINGULAR.get(first) or (lexicon.inflect(first, "s") if "base" in forms and "past" not in forms else first)
    tail = " ".join(word for word in label.tail.split() if word not in ("each", "apiece"))
    return replace(label, subject=member.words, verb=f"{first} {rest}".strip(), tail=tail)


def interim(kind: Kind) -> Label:
    """A step within a comparison: the "twice as many" of "3 more than twice as many"."""
    return Label("that", "is", kind.singular, kind.plural)


SUPPLY, DEMAND = "the amount available", "the amount needed"
SOME_SIDES = "I can work out the way around a whole figure, but not along only some of its sides."
NO_FORMULA = "I know no formula that gives this from the measures of the figure as I read them."
NOT_ONE_LEVEL = "I can follow one level through its rises and falls, but I cannot read this text as that."
NO_SIDES = "I cannot tell which amount is there to be used here, and which is needed."
NO_PI = 'The answer is not an exact number unless the text gives pi a value. Add one, as in "Use 3.14 for pi."'


def named(subject: str, kind: Kind, tail: str = "") -> Label:
    """An amount that a topic has a name for: "the mean", "the third angle"."""
    return Label(subject, "is", kind.singular, kind.plural, tail)


def part(name: str, kind: Kind, figure: Referent | None = None, is_every: bool = False) -> Label:
    """A measure of a figure."""
    whose = "" if figure is None else f" of the {figure.noun}" if figure.noun else f" of {figure.words}"
    opening = "the" if name not in ("side", "leg", "edge") else "each" if is_every else "one"
    return named(f"{opening} {name}{whose}", kind)


def no_factor(one: Kind, other: Kind) -> str:
    return f"I know no exact factor between {one.plural} and {other.plural or 'the other measures'}."


NO_PRICE = "This is money that someone has, and I found no price to reckon the discount or the charge on."
WHICH_ADJUSTMENT = "The reader cannot tell which of the discounts or charges this asks for."


def step(name: str, base: Amount) -> Label:
    """A discount, a tax or a rise."""
    kind = base.kind if base.kind.dimension != "money" else Kind()
    per = " ".join(per_unit(each.singular or each.noun) for each in base.per)
    return Label(f"the {name}", "is", kind.singular, kind.plural, per)


def adjusted(name: str, base: Amount) -> Label:
    is_price = base.kind.dimension == "money" and base.effect in ("price", "loses")
    link = "with" if name in ("tax", "tip", "surcharge", "profit", "markup") and is_price else "after"
    return replace(step(name, base), subject=f"the {'price' if is_price else 'amount'} {link} the {name}")


def unadjusted(kind: Kind) -> Label:
    return Label("the original amount", "is", kind.singular, kind.plural)


def subtotal(kind: Kind) -> Label:
    return Label("the total", "is", kind.singular, kind.plural)


def parts_of(kind: Kind) -> Label:
    """A term of a ratio."""
    return Label(f"the {kind.plural or 'things'}", "make", "part", "parts")


def as_share(label: Label, kind: Kind, is_percent: bool) -> Label:
    """An amount that is reckoned as a share of a whole that the text does not count."""
    if label is WHOLE:
        return replace(label, singular="percent" * is_percent, plural="percent" * is_percent)
    words = "percent of the whole" if is_percent else "of the whole"
    return replace(label, singular=words, plural=words, is_loose=True)


def one_round(kind: Kind) -> Label:
    return Label("one more round of sharing", "takes", kind.singular, kind.plural)
