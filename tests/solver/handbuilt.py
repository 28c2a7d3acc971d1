"""Builds a graph and its text together, so that spans are right by construction."""

from fractions import Fraction

from wordstep.frames.graph import Given, Graph, Label, Measure, Quantity, Relation, SetAside
from wordstep.frames.reading import Reading
from wordstep.lexicon.units import constant
from wordstep.solver.verifier.quantities import verify_quantities
from wordstep.solver.verifier.tokens import TokenizedText

SHELLS = Measure("shell", "count")
NUMBER = Measure("", "number")
DOLLARS = Measure("dollar", "money")
PERCENT = Measure("percent", "number")
BLANK = Label("", "", "", "")


def verify(reading, solution):
    """The verifier's checks on the arithmetic. These graphs tell no story for the ledger or the second reading."""
    verify_quantities(TokenizedText(reading.text), reading.graphs, solution)


def has(subject, noun="shell", verb="has", tail="", plural=None):
    return Label(subject, verb, noun, plural or (f"{noun}s" if noun else ""), tail)


class Story:
    def __init__(self):
        self.text = ""
        self.quantities, self.givens, self.relations, self.set_aside = [], [], [], []

    def write(self, words):
        span = (len(self.text), len(self.text) + len(words))
        self.text += f"{words} "
        return span

    def unknown(self, label=BLANK, measure=SHELLS, domain="count", vague=None):
        span = self.write("shells")
        vague = vague and self.write(vague)
        self.quantities.append(Quantity(label, measure, domain, (span,), vague))
        return len(self.quantities) - 1

    def given(self, value, label=BLANK, measure=SHELLS, domain="count", written=None):
        if written is None:
            written = str(value).lstrip("-") if domain == "signed" else str(value)
        span = self.write(written)
        quantity = self.unknown(label, measure, domain)
        self.givens.append(Given(quantity, Fraction(value), "text", (span,)))
        return quantity

    def number(self, value, written=None):
        return self.given(value, BLANK, NUMBER, "signed", written)

    def constant(self, name, measure=NUMBER):
        self.quantities.append(Quantity(BLANK, measure, "amount", ()))
        self.givens.append(Given(len(self.quantities) - 1, constant(name), "constant", (), name))
        return len(self.quantities) - 1

    def relate(self, result, operation, *operands, signs=None, schema="formula", assumptions=(), note=""):
        signs = signs or ((1,) * len(operands) if operation == "sum" else ())
        span = self.write("so")
        self.relations.append(Relation(operation, schema, result, operands, signs, (span,), assumptions, note))
        return result

    def aside(self, quantity, about, asked):
        self.set_aside.append(SetAside(quantity, "other_kind", about, asked))

    def ask(self, asked, form=None):
        question = self.write("How many?")
        parts = (self.quantities, self.givens, self.relations)
        graph = Graph(*map(tuple, parts), asked, question, tuple(self.set_aside), form)
        return Reading(self.text, (graph,), ())


def shells_example():
    """The result shown in the manual, with its real text."""
    text = "Noor has 7 shells. Ravi has 4 more shells than Noor. How many shells does Ravi have?"
    quantities = (
        Quantity(has("Noor"), SHELLS, "count", ((0, 18),)),
        Quantity(has("Ravi", tail="more than Noor"), SHELLS, "count", ((19, 52),)),
        Quantity(has("Ravi"), SHELLS, "count", ((19, 52),)),
    )
    givens = (Given(0, Fraction(7), "text", ((9, 10),)), Given(1, Fraction(4), "text", ((28, 29),)))
    relation = Relation("sum", "comparison", 2, (0, 1), (1, 1), ((19, 52),))
    return Reading(text, (Graph(quantities, givens, (relation,), 2, (53, 84), ()),), ())


def sum_and_difference():
    story = Story()
    noor, ravi = story.unknown(has("Noor")), story.unknown(has("Ravi"))
    story.relate(ravi, "sum", noor, story.given(4), schema="comparison")
    story.relate(story.given(20, has("they", verb="have", tail="in all")), "sum", noor, ravi, schema="parts")
    return story.ask(ravi)


def two_purchases():
    """2 pens and 3 pads cost $13; 3 pens and 2 pads cost $12."""
    story = Story()
    pen, pad = (story.unknown(has(f"a {name}", "dollar", "costs"), DOLLARS, "amount") for name in ("pen", "pad"))
    for name, signs, total in (("Noor", (2, 3), 13), ("Ravi", (3, 2), 12)):
        story.relate(story.given(total, has(name, "dollar", "paid"), DOLLARS, "amount"), "sum", pen, pad, signs=signs)
    return story.ask(pen)
