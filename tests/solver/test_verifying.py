import ast
from fractions import Fraction
from pathlib import Path

import pytest
from handbuilt import DOLLARS, NUMBER, SHELLS, Story, shells_example, sum_and_difference, two_purchases, verify
from msgspec.structs import replace

from wordstep.frames.graph import Given, Measure
from wordstep.frames.solution import Derivation, Solution, SolutionStep, System
from wordstep.solver import solve, verifier
from wordstep.solver.verifier import VerificationError

FEET, INCHES = Measure("foot", "length"), Measure("inch", "length")


def rejection(reading, solution=None):
    solution = solution or solve(reading)
    with pytest.raises(VerificationError) as caught:
        verify(reading, solution)
    return caught.value


def passes(reading):
    try:
        verify(reading, solve(reading))
    except VerificationError:
        return False
    return True


def changed(items, index, **changes):
    return tuple(replace(item, **changes) if place == index else item for place, item in enumerate(items))


def with_graph(reading, **changes):
    return replace(reading, graphs=changed(reading.graphs, 0, **changes))


def with_proof(solution, **changes):
    return replace(solution, derivations=changed(solution.derivations, 0, **changes))


def test_the_verifier_imports_no_solving_code():
    imported = {
        node.module
        for path in Path(verifier.__file__).parent.glob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("wordstep.solver")
    }
    assert imported and all(module.startswith("wordstep.solver.verifier") for module in imported)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"value": Fraction(8)}, '"7" does not say 8.'),
        ({"spans": ((28, 29),)}, '"4" does not say 7.'),
        ({"spans": ((9, 14),)}, '"7 she" does not say 7.'),
        ({"spans": ((9, 900),)}, "The span 9 to 900 is not in the text."),
        ({"spans": ()}, "The number 7 has no place in the text."),
        ({"source": "listed"}, "The text does not list 7 things."),
        ({"source": "constant", "constant": "dozen"}, 'The lexicon has no constant "dozen" equal to 7.'),
    ],
)
def test_a_tampered_number_or_span(changes, message):
    reading = shells_example()
    assert str(rejection(with_graph(reading, givens=changed(reading.graphs[0].givens, 0, **changes)))) == message


@pytest.mark.parametrize(
    ("written", "value", "domain", "is_sound"),
    [
        ("$3.50", "3.5", "amount", True),
        ("25%", 25, "amount", True),
        ("two and a half", "2.5", "amount", True),
        ("twice", 2, "amount", True),
        ("no", 0, "count", True),
        ("5", -5, "signed", True),
        ("-5", 5, "amount", False),
        ("3 4", 3, "count", False),
        ("25%", "0.25", "amount", False),
    ],
)
def test_how_a_number_may_be_written(written, value, domain, is_sound):
    story = Story()
    assert passes(story.ask(story.given(value, domain=domain, written=written))) == is_sound


@pytest.mark.parametrize(("written", "value", "span"), [("12", 1, (0, 1)), ("two hundred", 2, (0, 3))])
def test_part_of_a_number_is_not_the_number(written, value, span):
    story = Story()
    story.given(value, written=written)
    story.givens[0] = replace(story.givens[0], spans=(span,))
    assert not passes(story.ask(0))


def test_listed_things_are_counted_once_each():
    story = Story()
    noor, ravi = story.write("Noor"), story.write("Ravi")
    story.givens.append(Given(story.unknown(), Fraction(2), "listed", (noor, ravi)))
    assert passes(story.ask(0))
    story.givens[0] = replace(story.givens[0], spans=(noor, noor))
    assert not passes(story.ask(0))


@pytest.mark.parametrize(("measure", "is_sound"), [(("inch", "foot"), True), (("foot", "inch"), False)])
def test_a_conversion_constant_is_the_right_way_up(measure, is_sound):
    story = Story()
    assert passes(story.ask(story.constant("foot/inch", Measure(measure[0], "length", measure[1])))) == is_sound


@pytest.mark.parametrize(
    ("operation", "result", "first", "second", "is_sound"),
    [
        ("sum", FEET, FEET, FEET, True),
        ("sum", FEET, FEET, NUMBER, True),
        ("sum", Measure("thing", "count"), SHELLS, Measure("stone", "count"), True),
        ("sum", FEET, FEET, INCHES, False),
        ("sum", INCHES, FEET, FEET, False),
        ("sum", SHELLS, SHELLS, DOLLARS, False),
        ("distance", FEET, FEET, Measure("foot", "length", "second"), False),
        ("product", DOLLARS, Measure("dollar", "money", "foot"), FEET, True),
        ("product", DOLLARS, Measure("dollar", "money", "box"), SHELLS, True),
        ("product", DOLLARS, Measure("dollar", "money", "foot"), INCHES, False),
        ("product", DOLLARS, Measure("cent", "money", "foot"), FEET, False),
        ("product", Measure("foot", "length", "hour"), Measure("minute", "time", "hour"),
         Measure("foot", "length", "minute"), True),
        ("product", Measure("square foot", "area"), FEET, FEET, True),
        ("product", Measure("square foot", "area"), FEET, INCHES, False),
        ("product", INCHES, NUMBER, FEET, False),
        ("floor", SHELLS, FEET, FEET, True),
        ("floor", SHELLS, FEET, INCHES, False),
    ],
)  # fmt: skip
def test_units(operation, result, first, second, is_sound):
    story = Story()
    operands = story.given(6, measure=first), story.given(2, measure=second)
    assert passes(story.ask(story.relate(story.unknown(measure=result), operation, *operands))) == is_sound


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"value": Fraction(12), "answer": "12"}, "The steps do not lead to the answer."),
        ({"answer": "12"}, "The written answer is not the value that was proved."),
        ({"unit": "dollars"}, "The answer is not in the unit that the question asks for."),
        ({"assumptions": ("Pigs fly.",)}, "The assumptions shown are not those that the steps rest on."),
        ({"derivations": ()}, "The solution does not have one proof for each reading."),
    ],
)
def test_a_tampered_answer(changes, message):
    reading = shells_example()
    assert str(rejection(reading, replace(solve(reading), **changes))) == message


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"value": Fraction(12)}, "does not follow from the text"),
        ({"value": 11.0}, "has no exact value"),
        ({"inputs": (0,)}, "does not follow from the text"),
        ({"inputs": (0, 2)}, "uses a value that is not known yet"),
        ({"target": 0}, "finds nothing new"),
        ({"relation": 3}, "uses a fact that the text does not give"),
        ({"relation": None}, "rests on nothing in the text"),
        ({"lemma": "eat"}, "names the wrong lemma"),
        ({"operand": None}, "is not the kind of step that it claims to be"),
        ({"kind": "subtract", "lemma": "subtract", "operand": None}, "is not the kind of step that it claims to be"),
    ],
)
def test_a_tampered_step(changes, fault):
    reading = shells_example()
    solution = solve(reading)
    tampered = with_proof(solution, steps=changed(solution.steps, 0, **changes))
    assert str(rejection(reading, tampered)) == f"Step 1 {fault}."


def test_a_dropped_step_or_a_reworded_comparison():
    reading = shells_example()
    solution = solve(reading)
    assert "do not lead" in str(rejection(reading, with_proof(solution, steps=())))
    fewer = changed(solution.steps, 0, operand=replace(solution.steps[0].operand, direction="fewer"))
    assert "not the kind" in str(rejection(reading, with_proof(solution, steps=fewer)))


@pytest.mark.parametrize("make", [sum_and_difference, two_purchases])
def test_a_tampered_certificate(make):
    reading = make()
    solution = solve(reading)
    system = solution.steps[0].operand
    shifted = replace(system.equations[0].form, constant=Fraction(1))
    forgeries = [
        replace(system, equations=changed(system.equations, 0, multiplier=Fraction(7))),
        replace(system, equations=changed(system.equations, 0, form=shifted)),
        replace(system, equations=system.equations[1:]),
        replace(system, letters=()),
    ]
    if system.expressions:
        forgeries.append(replace(system, expressions=changed(system.expressions, 0, form=shifted)))
    for forgery in forgeries:
        tampered = with_proof(solution, steps=changed(solution.steps, 0, operand=forgery))
        assert str(rejection(reading, tampered)) == "Step 1 does not follow from its equations."


def claim(step, values):
    return Solution(step.value, str(step.value), None, (), (Derivation((step,), tuple(map(Fraction, values))),))


@pytest.mark.parametrize(
    ("operation", "kind", "lemma", "result", "other", "value"),
    [
        ("product", "divide", "divide", 0, 0, 5),
        ("distance", "difference", "difference", 3, 10, 7),
        ("floor", "round_down", "fit", 3, 5, 17),
        ("product", "square_root", "root", 49, None, 7),
    ],
)
def test_a_value_that_fits_but_is_not_the_only_one(operation, kind, lemma, result, other, value):
    story = Story()
    asked = story.unknown(measure=NUMBER, domain="signed")
    story.relate(story.number(result), operation, asked, asked if other is None else story.number(other))
    values = [value, result] if other is None else [value, result, other]
    step = SolutionStep(kind, lemma, asked, Fraction(value), tuple(range(1, len(values))), 0)
    assert str(rejection(story.ask(asked), claim(step, values))) == "Step 1 does not follow from the text."


def test_one_solution_of_many_has_no_certificate():
    story = Story()
    a, b = story.unknown(measure=NUMBER), story.unknown(measure=NUMBER)
    story.relate(story.number(5), "sum", a, b)
    step = SolutionStep("eliminate", "solve", a, Fraction(2), (2,), None, System((a, b), (), ()))
    assert "does not follow" in str(rejection(story.ask(a), claim(step, [2, 3, 5])))


@pytest.mark.parametrize(
    ("left", "message"),
    [
        (Fraction(-2), "-2 is not a possible count."),
        (Fraction(2), "The values do not fit what the text says here."),
        (None, "The solution leaves out a value that the text fixes."),
    ],
)
def test_a_fault_beside_the_steps_cannot_be_hidden(left, message):
    story = Story()
    story.relate(story.unknown(), "sum", story.given(3), story.given(5), signs=(1, -1))
    solution = Solution(Fraction(3), "3", "shells", (), (Derivation((), (left, Fraction(3), Fraction(5))),))
    assert str(rejection(story.ask(1), solution)) == message


def test_every_candidate_is_checked():
    reading = shells_example()
    graph = reading.graphs[0]
    misplaced = replace(graph, givens=tuple(replace(given, spans=((0, 4),)) for given in graph.givens))
    assert rejection(replace(reading, graphs=(graph, misplaced))).span == (0, 4)
