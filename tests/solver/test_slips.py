"""A sound reading or proof is given one slip, and the verifier names it."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

import wordstep
from wordstep.frames.forms import Rounding
from wordstep.frames.literal import Line
from wordstep.reader.literal.lowering import graph_of
from wordstep.solver.verifier import VerificationError


def verify(reading):
    wordstep.verify(reading, wordstep.solve(reading))


def sound(text):
    reading = wordstep.parse_problem(text)
    verify(reading)
    return reading


def with_graph(reading, **changes):
    return replace(reading, graphs=(replace(reading.graphs[0], **changes),))


@pytest.mark.parametrize(
    ("read", "written", "fault"),
    [
        ("What is 1 ÷ 4? Answer as a decimal.", "What is 1 ÷ 4? Answer as a percent.", "direction"),
        ("Round 7.6 feet to the nearest foot.", "Round 7.6 feet to the nearest yard.", "direction"),
        (
            "Three consecutive integers total 21. Find the first.",
            "Three consecutive integers total 21. Find the third.",
            "which number",
        ),
        ("What is 3 × 4?", "What is 3   4?", "does not say"),
    ],
)
def test_a_reading_is_held_to_each_word_of_its_text(read, written, fault):
    reading = sound(read)
    with pytest.raises(VerificationError, match=fault):
        verify(replace(reading, text=written))


def test_a_relation_may_not_have_an_operand_too_many():
    reading = sound("Ida has 3 jars. Each jar holds 4 figs. How many figs does she have?")
    solution = wordstep.solve(reading)
    padded = tuple(replace(each, operands=each.operands * 2) for each in reading.graphs[0].relations)
    with pytest.raises(VerificationError, match="wrong operands"):
        wordstep.verify(with_graph(reading, relations=padded), solution)


def test_a_division_may_not_be_worked_as_a_product():
    reading = sound("What is 12 ÷ 4?")
    graph = reading.graphs[0]
    term = graph.literal.lines[0].terms[0]
    (division,) = graph.relations
    product = replace(
        division, operation="product", result=term.quantity, operands=tuple(each.quantity for each in term.operands)
    )
    with pytest.raises(VerificationError, match="not what these words work out to"):
        verify(with_graph(reading, relations=(product,)))


def test_a_digit_may_not_be_given_the_worth_of_another_place():
    reading = sound("What is the value of the 6 in 3,642?")
    slipped = tuple(
        replace(each, value=each.value * 10) if each.value == 100 else each for each in reading.graphs[0].givens
    )
    with pytest.raises(VerificationError, match="not what these words work out to"):
        verify(with_graph(reading, givens=slipped))


def test_the_answer_may_not_be_a_step_on_the_way():
    reading = sound("What is 2 + 3 × 4?")
    product = reading.graphs[0].literal.lines[0].terms[0].operands[1]
    with pytest.raises(VerificationError, match="not to the question"):
        verify(with_graph(reading, asked=product.quantity))


def test_a_claim_may_not_be_tested_the_other_way_round():
    reading = sound("Is 9 greater than 4?")
    with pytest.raises(VerificationError, match="not to the question"):
        verify(with_graph(reading, form=replace(reading.graphs[0].form, claim="<")))


def test_one_letter_may_not_stand_for_two_numbers():
    reading = sound("Solve x + y = 10 and x - y = 4 for x.")
    text = reading.text.replace("y", "x")

    def renamed(term):
        return replace(term, name="x" if term.name == "y" else term.name, operands=tuple(map(renamed, term.operands)))

    stated = reading.graphs[0].literal
    lines = tuple(replace(line, terms=tuple(map(renamed, line.terms))) for line in stated.lines)
    with pytest.raises(VerificationError, match="each stand for one number"):
        verify(replace(with_graph(reading, literal=replace(stated, lines=lines)), text=text))


def test_a_square_does_not_fix_a_number_that_may_be_negative():
    reading = sound("The square of a positive number is 49. Find the number.")
    stated = reading.graphs[0].literal
    unsigned = with_graph(reading, literal=replace(stated, numbers=replace(stated.numbers, traits=frozenset())))
    with pytest.raises(VerificationError, match="Other numbers may fit"):
        verify(replace(unsigned, text=reading.text.replace("positive", " " * len("positive"))))


def test_times_binds_tightly_only_before_an_unknown():
    assert wordstep.parse_and_solve("60 divided by 3 times a number is 5. Find the number.").value == 4
    reading = sound("What is 24 divided by 2 times 3?")
    product = reading.graphs[0].literal.lines[0].terms[0]
    quotient, three = product.operands
    whole, two = quotient.operands
    divisor = replace(product, span=(two.span[0], three.span[1]), operands=(two, three))
    regrouped = replace(quotient, span=product.span, operands=(whole, divisor))
    with pytest.raises(VerificationError, match="does not say"):
        verify(replace(reading, graphs=(graph_of([Line("ask", product.span, (regrouped,))]),)))


def test_a_rounding_may_not_be_passed_over_for_an_answer_that_is_no_number():
    start = "Write the ratio 18:30 "
    reading = sound(start + "in simplest form.    ")
    solution = wordstep.solve(reading)
    (part,) = reading.parts
    text = start + "to the nearest tenth."
    rounded = replace(part, directions=(Rounding((len(start), len(text) - 1), Fraction(1, 10)),))
    with pytest.raises(VerificationError, match="form that the text directs"):
        wordstep.verify(replace(reading, text=text, parts=(rounded,)), solution)


def test_the_proof_of_one_rank_names_no_other_item():
    reading = sound("Al is taller than Bo. Bo is taller than Cy. Who is the tallest?")
    with pytest.raises(VerificationError, match="does not show"):
        wordstep.verify(reading, replace(wordstep.solve(reading), answer="bo"))


def test_a_name_in_the_question_must_be_in_its_claim():
    reading = sound("Al is taller than Bo. Is Al taller than Bo?")
    question = reading.graphs[0].question
    (claim,) = question.claims
    cut_short = replace(claim, span=(claim.span[0], reading.text.rindex(" Bo")))
    with pytest.raises(VerificationError, match="no part of the proof") as caught:
        verify(with_graph(reading, question=replace(question, claims=(cut_short,))))
    assert reading.text[slice(*caught.value.span)] == "Bo"
