"""Says one quantity: as a number, as an amount, as a statement, or as a thing to be found."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from wordstep.frames.graph import Graph, Label, Measure
from wordstep.lexicon.clock import write_clock
from wordstep.lexicon.meanings import ATTRIBUTES
from wordstep.lexicon.numbers import format_number
from wordstep.lexicon.units import unit_of
from wordstep.realizer.errors import RealizerError
from wordstep.realizer.notation import Notation

if TYPE_CHECKING:
    from wordstep.lexicon.vocabulary import Lexicon

_CURRENCY_SIGNS = {"dollar": "$", "pound sterling": "£", "euro": "€", "rupee": "₹", "yen": "¥"}
_SINGULAR_VERBS = {"are": "is", "were": "was", "have": "has", "do": "does"}
_UNCHANGING_VERBS = ("is", "was", "has", "had", "did", "will", "would", "can", "could", "must", "should", "may")
_PLACES = {
    "0.001": "thousandth", "0.01": "hundredth", "0.1": "tenth", "1": "whole number", "10": "ten", "100": "hundred",
    "1000": "thousand", "10000": "ten thousand", "100000": "hundred thousand", "1000000": "million",
}  # fmt: skip
_RESULTS = ("the difference", "the total", "the mean", "the increase", "the decrease")
_ATTRIBUTE_OF = {"length": "length", "mass": "weight"}
BE = ("is", "are", "was", "were", "am", "will be")
_HAVING = (*BE, "be", "has", "have", "had")


def join(*parts: str) -> str:
    return " ".join(filter(None, map(str.strip, parts)))


def article(noun: str) -> str:
    return "an" if noun.startswith((*"aeio", "hour")) else "a"


def _definite(words: str) -> str:
    """What the story brings in as "a library" is "the library" from then on."""
    first, _, rest = words.partition(" ")
    return f"the {rest}" if first in ("a", "an") else words


def _is_a_time(noun: str) -> bool:
    return (unit := unit_of(noun)) is not None and unit.dimension == "time"


def listed(parts: Sequence[str]) -> str:
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if len(parts) > 1 else parts[0]


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}{'' if words.endswith(('.', '…')) else '.'}"


def bracket(term: str) -> str:
    """A term as it must be written next to a sign: 6 ÷ (3/4), 5 - (-2), 3 - (x + 1)."""
    return f"({term})" if "/" in term or " " in term or term.startswith("-") else term


def place_name(place: Fraction) -> str:
    """What follows "to the nearest"."""
    return _PLACES.get(format_number(place), format_number(place))


class Wording:
    def __init__(self, text: str, graph: Graph, values: Sequence[Fraction | None], lexicon: Lexicon | None) -> None:
        self.graph = graph
        self._values = values
        self._lexicon = lexicon
        self.text = text
        self._notation = Notation(text, graph, values)
        self.answering: frozenset[int] = frozenset()  # the quantities that the last step is about to state

    @property
    def lexicon(self) -> Lexicon:
        if self._lexicon is None:
            from wordstep.lexicon.vocabulary import default_lexicon

            self._lexicon = default_lexicon()
        return self._lexicon

    @cached_property
    def _capitals(self) -> dict[str, str]:
        """How the text writes its DVDs and TVs, which a label has in lower case."""
        words = (word.strip(".,;:?!") for word in self.text.split() if not word[1:].islower())
        stems = {word.removesuffix("s") for word in words if word.isalpha() and word[:2].isupper() and len(word) > 1}
        return {} if self.text.isupper() else {stem.lower() + end: stem + end for stem in stems for end in ("", "s")}

    def label(self, quantity: int) -> Label:
        return self.graph.quantities[quantity].label

    def measure(self, quantity: int) -> Measure:
        return self.graph.quantities[quantity].measure

    def value(self, quantity: int) -> Fraction:
        value = self._values[quantity]
        if value is None:
            raise RealizerError(f"A step needs {self.description(quantity)}, which has no value.")
        return value

    def symbol(self, quantity: int) -> str:
        """The currency or percent sign that the quantity is written with, if any."""
        measure = self.graph.quantities[quantity].measure
        if measure.dimension == "money":
            return _CURRENCY_SIGNS.get(measure.unit, "")
        return "%" if measure.unit == "percent" else ""

    def number(self, quantity: int) -> str:
        """As it stands in an equation."""
        return self.like(quantity, self.value(quantity))

    def like(self, quantity: int, value: Fraction) -> str:
        """`value`, written in the style of the quantity."""
        if value.denominator == 1 and not self._notation.is_written_over(quantity):
            measure = self.graph.quantities[quantity].measure
            return (
                write_clock(value.numerator, measure.unit)
                if measure.dimension == "clock"
                else self._notation.whole(value.numerator)
            )
        if self.symbol(quantity) not in ("", "%"):
            digits = format_number(value)
            return f"{digits}0" if digits[-2:-1] == "." else digits
        return self._notation.write(quantity, value)

    def coefficient(self, value: Fraction) -> str:
        """Of a letter. It is a fraction where the text writes a part as one: half of x is (1/2)x."""
        has_fractions = any("/" in self.number(given.quantity) for given in self.graph.givens)
        return str(value) if has_fractions else format_number(value)

    def figure(self, quantity: int, value: Fraction | None = None) -> str:
        """As it stands in a sentence, with no noun: 7, $3.50, 25%."""
        number = self.like(quantity, self.value(quantity) if value is None else value)
        symbol = self.symbol(quantity)
        if not symbol or symbol == "%":
            return number + symbol
        if "/" in number:
            one, many = self._unit_names(quantity)
            return f"{number} of {article(one)} {one}" if 0 < Fraction(number) < 1 else f"{number} {many}"
        return f"-{symbol}{number[1:]}" if number.startswith("-") else symbol + number

    def _unit_names(self, quantity: int) -> tuple[str, str]:
        measure = self.graph.quantities[quantity].measure
        if measure.unit == "percent":
            return "percent", "percent"
        unit = None if measure.dimension in ("count", "number") else unit_of(measure.unit)
        return ("", "") if unit is None else (unit.name, unit.plural)

    def noun(self, quantity: int, is_one: bool = False) -> str:
        label = self.label(quantity)
        if label.plural:
            noun = label.singular if is_one and label.singular else label.plural
            noun = self._as_the_story_has_it(noun) if "then" in label.verb.split() else noun
            if quantity in self._mixed:
                noun = " ".join(word for word in noun.split() if word not in self._mixed[quantity])
            return " ".join(self._capitals.get(word, word) for word in noun.split()) if self._capitals else noun
        return self._unit_names(quantity)[0 if is_one else 1]

    @cached_property
    def _mixed(self) -> dict[int, set[str]]:
        """For a stock, the sorts that it took over from a change: 20 figs and 9 new ones are not 29 new figs."""
        asking = self.text[slice(*self.graph.question)].lower().split()
        told = {given.quantity for given in self.graph.givens}
        mixed: dict[int, set[str]] = {}
        for relation in self.graph.relations:
            if relation.schema in ("change", "transfer") and relation.result not in told:
                *sorts, head = self.label(relation.result).plural.partition(" of ")[0].split() or [""]
                first = relation.operands[0]
                start = set(self.label(first).plural.split()) - mixed.get(first, set())
                mixed[relation.result] = set(sorts) - start - set(asking) if head in start else set()
        return mixed

    def _as_the_story_has_it(self, noun: str) -> str:
        """For a stock midway. The "good" of "how many good games" holds only once all the changes are made."""
        things, link, stuff = noun.partition(" of ")
        *sorts, head = things.split()
        return " ".join([*(sort for sort in sorts if sort.lower() in self._story), head]) + link + stuff

    @cached_property
    def _story(self) -> str:
        start, end = self.graph.question
        return (self.text[:start] + self.text[end:]).lower()

    def is_one(self, quantity: int) -> bool:
        """Whether its noun is in the singular, as it is after 1 and after 3/4."""
        value = self.value(quantity)
        return value == 1 or (0 < value < 1 and "/" in self.number(quantity))

    def amount(self, quantity: int) -> str:
        """7 shells, 1 shell, $3.50, 25% of the votes."""
        if self.symbol(quantity):
            return join(self.figure(quantity), self.after_unit(quantity))
        noun = self.noun(quantity, self.is_one(quantity))
        if noun[:1].isdigit() or noun[:1] == "$":  # "18 30-pound crates" is hard to read.
            noun = noun.partition(" ")[2]
        is_a_part = self.is_one(quantity) and self.value(quantity) != 1
        if is_a_part and noun and not noun.startswith("of "):
            return f"{self.number(quantity)} of {article(noun)} {noun}"
        return join(self.number(quantity), noun)

    def measured(self, quantity: int) -> str:
        """With its unit, but not what it is of: 3 cups, $3.50, 7."""
        if self.symbol(quantity):
            return self.figure(quantity)
        return join(self.number(quantity), self._unit_names(quantity)[0 if self.is_one(quantity) else 1])

    def rate(self, quantity: int) -> str:
        """The amount, and what it is for each of: 32 miles per hour."""
        per = self.measure(quantity).per
        return join(self.amount(quantity), "each time" if per == "time" else per and f"per {per}")

    def has_sentence(self, quantity: int) -> bool:
        """Whether its label makes a sentence that is worth telling."""
        label = self.label(quantity)
        if label.is_loose or label.subject in ("that", f"the {label.plural}") or not (label.subject or label.verb):
            return False
        if label.tail.startswith("left ") and label.verb.rpartition(" ")[2] not in _HAVING:
            return False  # "Ida ate 6 figs left from Monday": it is the whole that was left, and not her share of it.
        if quantity in self._mistakable:
            return False
        if not label.subject and label.verb in ("time", *ATTRIBUTES):
            return False  # A parse took the noun of "half as much time" for a verb.
        return label.subject != "there" or (self.measure(quantity).dimension == "count" and bool(label.plural))

    @cached_property
    def _mistakable(self) -> set[int]:
        """Derived parts whose words would do for the whole: "Al ate 8 figs", of one who ate 12 in all."""
        deeds = {place: deed for place, value in enumerate(self._values) if value and (deed := self._deed(place))}
        greatest: dict[tuple[str, ...], Fraction] = {}
        for place, deed in deeds.items():
            greatest[deed] = max(greatest.get(deed, self.value(place)), self.value(place))
        stated = {self.graph.asked, *(given.quantity for given in self.graph.givens)}
        smaller = (place for place, deed in deeds.items() if self.value(place) < greatest[deed])
        return {place for place in smaller if not self.label(place).tail} - stated

    def _deed(self, quantity: int) -> tuple[str, ...] | None:
        """Who does what to which things, in any tense. A state is none."""
        label = self.label(quantity)
        if not label.subject or not label.verb or label.verb.split()[-1] in _HAVING:
            return None
        first, _, rest = label.verb.partition(" ")
        lemma = next((each.lemma for each in self.lexicon.analyses(first) if each.pos == "verb"), first)
        return label.subject, lemma, rest, label.plural

    def plainly(self, quantity: int) -> str:
        """The amount with no sentence around it. It is bare if the last step is about to say what it is, or if it is
        only half of a comparison: the "twice as many" of "3 more than twice as many" counts no real things."""
        label = self.label(quantity)
        is_halfway = label.subject == "that" and not label.tail and self.measure(quantity).dimension == "count"
        return self.figure(quantity) if quantity in self.answering or is_halfway else self.rate(quantity)

    def is_told_plainly(self, quantity: int) -> bool:
        return quantity in self.answering or not self.has_sentence(quantity)

    def outcome(self, quantity: int) -> str:
        """What follows "add 7 and 4"."""
        if self.is_told_plainly(quantity):
            return f"to get {self.plainly(quantity)}"
        return f"to find that {self.as_met_before(quantity, self.statement(quantity))}"

    def as_met_before(self, quantity: int, statement: str) -> str:
        """With "the shop" for "a shop". What "a pen costs" holds for any pen, and stays."""
        return statement if self.label(quantity).verb in ("cost", "costs", "weighs") else _definite(statement)

    def consequence(self, quantity: int) -> str:
        """What follows a reason that already has the value in it."""
        return "" if self.is_told_plainly(quantity) else f", so {self.statement(quantity)}"

    def after_unit(self, quantity: int) -> str:
        """What is left of the noun when a symbol has said the unit: "in change" of "dollars in change"."""
        noun, unit = self.noun(quantity), self._unit_names(quantity)[1]
        return noun.removeprefix(unit).strip() if noun.startswith(unit) else noun.partition(" ")[2]

    def statement(self, quantity: int) -> str:
        """Noor has 7 shells; with no capital and no stop."""
        return self.clause(quantity, self.amount(quantity), self.is_one(quantity))

    def _tail(self, quantity: int) -> str:
        """With the "per hour" or the "old" that the label leaves out."""
        label, measure = self.label(quantity), self.measure(quantity)
        said = f"{label.subject} {label.verb} {label.plural} {label.tail}".lower().split()
        if _is_a_time(measure.per) and {measure.per, "per", "each", "every"}.isdisjoint(said):
            return label.tail if any(word.endswith("ly") for word in said) else join(f"per {measure.per}", label.tail)
        is_someone = label.subject.istitle() or "person" in self.lexicon.noun_classes(label.subject.rpartition(" ")[2])
        is_age = measure.unit in ("year", "month") and label.verb in BE and is_someone and "old" not in said
        return join("old", label.tail) if is_age else label.tail

    def clause(self, quantity: int, amount: str, is_one: bool = False) -> str:
        label = self.label(quantity)
        subject, verb = label.subject, label.verb
        if subject and subject != "there":
            verb = "are" if verb == "is" and self._is_plural(subject) else verb or "is"
            return join(subject, verb, amount, self._tail(quantity))
        if not subject and not verb and not self.noun(quantity):
            return join("the number", label.tail, "is", amount)
        agreed = self.singular(verb or "are") if is_one else verb or "are"
        if subject or not verb:
            return join("there", agreed, amount, label.tail)
        return join(amount, agreed, label.tail)

    def _is_plural(self, subject: str) -> bool:
        """Whether it is "the" and a noun that can only be plural."""
        forms = {each.form for each in self.lexicon.analyses(subject.removeprefix("the ")) if each.pos == "noun"}
        return subject.startswith("the ") and forms == {"plural"}

    def singular(self, verb: str) -> str:
        """A plural verb, made to agree with one thing."""
        head, _, rest = verb.partition(" ")
        if head in _SINGULAR_VERBS or head in _UNCHANGING_VERBS:
            return join(_SINGULAR_VERBS.get(head, head), rest)
        lemmas = {each.form: each.lemma for each in self.lexicon.analyses(head) if each.pos == "verb"}
        # A form that may be either ("put", "hit") is taken as past, the usual tense of a story.
        if "base" in lemmas and "past" not in lemmas:
            return join(self.lexicon.inflect(lemmas["base"], "s"), rest)
        return verb

    def description(self, quantity: int) -> str:
        """The quantity with no value: the number of shells that Noor has."""
        label, noun = self.label(quantity), self.noun(quantity)
        if noun.startswith("of "):
            clause = "" if label.subject == "there" else join(label.subject, label.verb)
            return join("the fraction", noun, clause and f"that {clause}", label.tail)
        if noun and (label.subject in (f"the {noun}", "the time in question") or any(map(str.isdigit, label.subject))):
            return join("the number of", noun, label.tail if label.verb in BE else "")
        if label.subject in ("", "there"):
            head = f"the number of {noun}" if noun else "the number"
            has_clause = label.verb and not label.subject
            return join(head, f"that {label.verb}" if has_clause else "", label.tail)
        if label.verb in BE or not label.verb:
            return self._measure_of_subject(quantity)
        if label.verb in ("cost", "costs") and noun:
            return f"{join('the cost of', label.subject, label.tail)}, in {noun}"
        head = f"the number of {noun}" if noun else "the amount"
        return join(head, "that", _definite(label.subject), label.verb, label.tail)

    def _measure_of_subject(self, quantity: int) -> str:
        label, noun = self.label(quantity), self.noun(quantity)
        if not noun:
            return join(label.subject, label.tail)
        if label.tail == "old":
            whose = "my" if label.subject == "I" else f"{label.subject}'s"
            return f"{whose} age in {noun}" if label.subject.istitle() else f"the age of {label.subject}"
        if not label.tail and (noun == self._unit_names(quantity)[1] or label.subject in _RESULTS):
            attribute = _ATTRIBUTE_OF.get(self.measure(quantity).dimension)
            is_a_thing = attribute and "'s " in label.subject and label.subject.split()[-1] not in ATTRIBUTES
            if self.symbol(quantity) not in ("", "%") and self.lexicon.is_a(label.subject.split()[-1], "item"):
                attribute, is_a_thing = "cost", True
            return f"the {attribute} of {label.subject}, in {noun}" if is_a_thing else f"{label.subject}, in {noun}"
        if not label.tail and label.subject.endswith((" share", "original amount")):
            return f"the number of {noun} in {label.subject}"
        return join("how many", noun, label.tail, label.subject, label.verb or "is")
