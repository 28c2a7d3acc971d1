from fractions import Fraction

import pytest
from handbuilt import DOLLARS, NUMBER, PERCENT, SHELLS, Story, has, shells_example, verify
from msgspec.structs import replace

from wordstep.frames.graph import Measure
from wordstep.frames.solution import Step
from wordstep.realizer import RealizerError, realize
from wordstep.solver import solve

NOOR, RAVI = has("Noor"), has("Ravi")
FEET = Measure("foot", "length")


def comparison(how, actor, reference, size, labels=(RAVI, NOOR), measure=SHELLS):
    """None marks the asked amount."""
    story = Story()
    size_measure = {"times": NUMBER, "percent": PERCENT}.get(how, measure)
    parts = ((actor, labels[0], measure), (reference, labels[1], measure), (size, has("", ""), size_measure))
    ids = [
        story.unknown(label, unit, "amount") if value is None else story.given(value, label, unit, "amount")
        for value, label, unit in parts
    ]
    if how in ("more", "fewer"):
        story.relate(ids[0], "sum", ids[1], ids[2], signs=(1, 1 if how == "more" else -1), schema="comparison")
    else:
        story.relate(ids[0], "product" if how == "times" else "percent", ids[2], ids[1], schema="comparison")
    return story.ask(ids[(actor, reference, size).index(None)])


def told(reading):
    solution = solve(reading)
    verify(reading, solution)
    step = realize(reading, solution).steps[-2]
    return f"{step.text} | {step.equation}"


def test_the_whole_result():
    explanation = realize(shells_example(), solve(shells_example()))
    assert explanation.assumptions == ()
    assert explanation.steps == (
        Step("Noor has 7 shells.", None, ((0, 18),), "given"),
        Step(
            "Ravi has 4 more shells than Noor, giving Ravi a total of 11 shells.",
            "7 + 4 = 11", ((19, 52),), "comparison", "add", ("7", "4"), "11",
        ),
        Step("Ravi has 11 shells.", None, ((53, 84),), "answer"),
    )  # fmt: skip


@pytest.mark.parametrize(
    ("how", "size", "step"),
    [
        ("more", 3, "Ravi has 3 more shells than Noor, giving Ravi a total of 11 shells. | 8 + 3 = 11"),
        ("more", 1, "Ravi has 1 more shell than Noor, giving Ravi a total of 9 shells. | 8 + 1 = 9"),
        ("fewer", 7, "Ravi has 7 fewer shells than Noor, leaving Ravi with a total of 1 shell. | 8 - 7 = 1"),
        ("times", 2, "Ravi has 2 times as many shells as Noor, giving Ravi a total of 16 shells. | 2 × 8 = 16"),
        ("times", "1/2", "Ravi has half as many shells as Noor, giving Ravi a total of 4 shells. | 1/2 × 8 = 4"),
        ("times", "3/4", "Ravi has 3/4 as many shells as Noor, giving Ravi a total of 6 shells. | 3/4 × 8 = 6"),
        ("times", "1.5", "Ravi has 1.5 times as many shells as Noor, giving Ravi a total of 12 shells. | 1.5 × 8 = 12"),
        ("percent", 25, "Ravi has 25% as many shells as Noor, giving Ravi a total of 2 shells. | 25% × 8 = 2"),
    ],
)
def test_forward(how, size, step):
    assert told(comparison(how, None, 8, size)) == step


@pytest.mark.parametrize(
    ("how", "size", "fact", "action", "rest"),
    [
        ("more", 3, "3 more shells than", "take 3 from 12", "9 shells. | 12 - 3 = 9"),
        ("fewer", 3, "3 fewer shells than", "add 12 and 3", "15 shells. | 12 + 3 = 15"),
        ("times", 2, "2 times as many shells as", "divide 12 by 2", "6 shells. | 12 ÷ 2 = 6"),
        ("times", "3/4", "3/4 as many shells as", "divide 12 by 3/4", "16 shells. | 12 ÷ (3/4) = 16"),
        ("percent", 50, "50% as many shells as", "divide 12 by 50 and multiply by 100",
         "24 shells. | 12 ÷ 50 × 100 = 24"),
    ],
)  # fmt: skip
def test_backwards(how, size, fact, action, rest):
    expected = f"Ravi has {fact} Noor, so work backwards: {action} to find that Noor has {rest}"
    assert told(comparison(how, 12, None, size)) == expected


@pytest.mark.parametrize(
    ("how", "actor", "step"),
    [
        ("more", 11, "Take 8 from 11 to get 3. | 11 - 8 = 3"),
        ("fewer", 7, "Take 7 from 8 to get 1. | 8 - 7 = 1"),
        ("times", 24, "Divide 24 by 8 to get 3. | 24 ÷ 8 = 3"),
    ],
)
def test_the_gap_is_asked(how, actor, step):
    assert told(comparison(how, actor, 8, None)) == step


@pytest.mark.parametrize(
    ("labels", "measure", "text"),
    [
        ((NOOR, has("Noor", "stone")), SHELLS,
         "Noor has 3 fewer shells than stones, leaving Noor with a total of 5 shells."),
        ((has("I", verb="have"), NOOR), SHELLS,
         "I have 3 fewer shells than Noor, leaving me with a total of 5 shells."),
        ((has("Ravi", "dollar"), has("Noor", "dollar")), DOLLARS,
         "Ravi has $3 less than Noor, leaving Ravi with a total of $5."),
        ((has("Ravi", verb="sold"), NOOR), SHELLS, "Take 3 from 8 to get 5."),
        ((has("the pen", "dollar", "costs"), has("the pad", "dollar", "costs")), DOLLARS, "Take $3 from $8 to get $5."),
        ((has("the rope", "foot", "is", "long", "feet"), has("the pole", "foot", "is", "long", "feet")), FEET,
         "Take 3 from 8 to get 5."),
    ],
)  # fmt: skip
def test_other_things_compared(labels, measure, text):
    assert told(comparison("fewer", None, 8, 3, labels, measure)) == f"{text} | 8 - 3 = 5"


def chain():
    story = Story()
    ravi = story.relate(story.unknown(RAVI), "sum", story.given(8, NOOR), story.given(3), schema="comparison")
    return story.ask(story.relate(story.unknown(has("Mia")), "product", story.number(2), ravi, schema="comparison"))


def test_a_chain():
    assert [step.text for step in realize(chain(), solve(chain())).steps] == [
        "Noor has 8 shells.",
        "Ravi has 3 more shells than Noor, giving Ravi a total of 11 shells.",
        "Mia has 2 times as many shells as Ravi, giving Mia a total of 22 shells.",
        "Mia has 22 shells.",
    ]


def error_for(steps):
    solution = solve(chain())
    with pytest.raises(RealizerError) as caught:
        realize(chain(), replace(solution, derivations=(replace(solution.derivations[0], steps=steps),)))
    return str(caught.value)


@pytest.mark.parametrize(
    ("index", "changes", "message"),
    [
        (0, None, "The operand of a compare_additive step is not a Comparison."),
        (1, None, "The operand of a compare_multiplicative step is not a Comparison."),
        (0, {"delta": None}, "The Comparison of a compare_additive step has no delta."),
        (1, {"factor": None}, "The Comparison of a compare_multiplicative step has no factor."),
        (0, {"direction": "times"}, 'The direction "times" does not belong in a compare_additive step.'),
        (1, {"direction": "more"}, 'The direction "more" does not belong in a compare_multiplicative step.'),
        (0, {"reference": 0}, "The Comparison compares an actor with itself."),
        (0, {"delta": Fraction(9)}, "The Comparison's number is not the one that its relation has."),
        (0, {"direction": "fewer"}, "The Comparison is not the one that its relation makes."),
    ],
)
def test_a_faulty_hand_built_step(index, changes, message):
    steps = list(solve(chain()).steps)
    steps[index] = replace(steps[index], operand=replace(steps[index].operand, **changes) if changes else Fraction(3))
    assert error_for(tuple(steps)) == message


def test_a_reference_that_is_not_known_yet():
    message = "The reference actor Ravi is neither in the initial state nor derived before."
    assert error_for(solve(chain()).steps[::-1]) == message
