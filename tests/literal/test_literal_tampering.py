"""A literal answer has no second reading, so the verifier must catch each way in which the reader could slip."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

import wordstep
from wordstep.frames.forms import Rounding
from wordstep.frames.graph import Relation
from wordstep.frames.literal import Line
from wordstep.reader.literal.lowering import graph_of
from wordstep.solver.verifier import VerificationError


def verify(reading):
    wordstep.verify(reading, wordstep.solve(reading))


@pytest.mark.parametrize(
    ("read", "written"),
    [
        ("What is 12 + 5?", "What is 12 - 5?"),
        ("What is 12 + 5?", "What is 12 + 6?"),
        ("What is 5 less      12?", "What is 5 less than 12?"),
        ("Divide 20 by   4.", "Divide 20 into 4."),
        ("What is 9 more than 12?", "What is 9 less than 12?"),
        ("What is the mean of 1, 2 and 9?", "What is the mode of 1, 2 and 9?"),
        ("What is     3 + 4?", "What is not 3 + 4?"),
        ("What is   3 + 4?", "What is 2 3 + 4?"),
        ("Solve 2x = 8.", "Solve 2x < 8."),
        ("Solve x + x = 8.", "Solve x + y = 8."),
        ("Find      3 + 4.", "Round     3 + 4."),
        ("Change 2 feet  to inches.", "Change 2 yards to inches."),
        ("Is 3 a factor   of 6?", "Is 3 a multiple of 6?"),
        ("     is 17 less than 45?", "What is 17 less than 45?"),
        (
            "Two numbers total 9 and differ by 1. Find the larger .",
            "Two numbers total 9 and differ by 1. Find the smaller.",
        ),
        ("Three consecutive     integers total 21. Find them.", "Three consecutive odd integers total 21. Find them."),
        ("Two  numbers total 9 and differ by 1. Find them.", "Four numbers total 9 and differ by 1. Find them."),
        ("What is 3 + 4? A) 7 figs B) 9", "What is 3 + 4? A) 7 or 8 B) 9"),
    ],
)
def test_the_reading_of_one_text_does_not_pass_for_another(read, written):
    reading = wordstep.parse_problem(read)
    verify(reading)
    assert len(read) == len(written)
    with pytest.raises(VerificationError):
        verify(replace(reading, text=written))


def with_term(text, change):
    reading = wordstep.parse_problem(text)
    term = change(reading.graphs[0].literal.lines[0].terms[0])
    return replace(reading, graphs=(graph_of([Line("ask", term.span, (term,))]),))


def regrouped(term):
    """`a op (b op c)` for `(a op b) op c`, and the other way round."""
    left, right = term.operands
    if left.operands:
        a, b = left.operands
        return replace(
            left, span=term.span, operands=(a, replace(term, span=(b.span[0], right.span[1]), operands=(b, right)))
        )
    b, c = right.operands
    return replace(
        right, span=term.span, operands=(replace(term, span=(left.span[0], b.span[1]), operands=(left, b)), c)
    )


@pytest.mark.parametrize("text", ["2 + 3 × 4", "2 × 3 + 4", "9 - 3 - 2", "24 ÷ 4 ÷ 2", "2 × 3^2", "2 plus 3 times 4"])
def test_the_order_of_operations_is_checked(text):
    verify(with_term(text, lambda term: term))
    with pytest.raises(VerificationError, match="does not say"):
        verify(with_term(text, regrouped))


@pytest.mark.parametrize("text", ["9 - 3", "Subtract 3 from 9.", "What is 3 less than 9?", "8 ÷ 2", "2^3"])
def test_the_order_of_operands_is_checked(text):
    with pytest.raises(VerificationError, match="does not say"):
        verify(with_term(text, lambda term: replace(term, operands=term.operands[::-1])))


def test_a_graph_that_is_not_its_terms_is_caught():
    reading = wordstep.parse_problem("What is 9 - 3?")
    graph = reading.graphs[0]
    added = tuple(replace(relation, signs=(1, 1)) for relation in graph.relations)
    with pytest.raises(VerificationError, match="not what these words work out to"):
        verify(replace(reading, graphs=(replace(graph, relations=added),)))


def test_a_relation_that_the_text_does_not_state_proves_no_unknown():
    reading = wordstep.parse_problem("Solve x + y = 10 and x + x = 10 for y.")
    graph = reading.graphs[0]
    first, second, asked = graph.literal.lines
    x, y = (term.quantity for term in first.terms[0].operands)
    slipped = Relation("same", "formula", x, (y,), (), (first.span,))
    text = reading.text[: first.span[1]].ljust(second.span[1]) + reading.text[second.span[1] :]
    graph = replace(graph, relations=(*graph.relations, slipped), literal=replace(graph.literal, lines=(first, asked)))
    with pytest.raises(VerificationError, match="Other numbers may fit"):
        verify(replace(reading, text=text, graphs=(graph,)))


def test_a_story_cannot_pass_as_literal():
    reading = wordstep.parse_problem("        7 - 2      ")
    with pytest.raises(VerificationError) as caught:
        verify(replace(reading, text="Tia ate 7 - 2 figs."))
    assert caught.value.unspent


def test_a_rounding_to_another_place_is_caught():
    reading = wordstep.parse_problem("Round 3.456 to the nearest tenth.")
    (part,) = reading.parts
    misread = replace(part, directions=(Rounding(part.directions[0].span, Fraction(10)),))
    with pytest.raises(VerificationError, match="direction"):
        verify(replace(reading, parts=(misread,)))


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("Round 3.456 to the nearest tenth.", {"values": (Fraction("3.4"),), "written": "3.4", "answer": "3.4"}),
        ("What is 3 + 4? A) 6 B) 7", {"answer": "A"}),
        ("Which is a factor of 12? A) 5 B) 4", {"answer": "A"}),
        ("Write 0.5 as a percent.", {"values": (Fraction(5),), "written": "5", "answer": "5"}),
    ],
)
def test_a_wrongly_finished_answer_is_caught(text, change):
    reading = wordstep.parse_problem(text)
    solution = wordstep.solve(reading)
    wordstep.verify(reading, solution)
    part = replace(solution.parts[0], **change)
    value = solution.value and part.values[0]
    with pytest.raises(VerificationError):
        wordstep.verify(reading, replace(solution, parts=(part,), answer=part.answer, value=value))


def test_a_fact_cannot_be_left_out_as_a_direction():
    start = "Tia has 9 figs. She eats 2 figs. "
    reading = wordstep.parse_problem(start + " " * 17 + "How many figs are left? Show your work.")
    verify(reading)
    with pytest.raises(VerificationError) as caught:
        verify(replace(reading, text=start + "She eats 3 figs. How many figs are left? Show your work."))
    assert caught.value.unspent
