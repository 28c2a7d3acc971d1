"""The published example of a result, and the calls that lead to it."""

import json
from fractions import Fraction

import pytest

import wordstep

ANSWERED = "Noor has 7 shells. Ravi has 4 more shells than Noor. How many shells does Ravi have?"
REFUSED = "Noor had 7 shells. She lost some. How many shells does Noor have now?"


def printed(text):
    return json.loads(wordstep.parse_and_solve(text).to_json())


def test_the_answered_result():
    result = printed(ANSWERED)
    assert [(step["text"], step["equation"]) for step in result.pop("steps")] == [
        ("Noor has 7 shells.", None),
        ("Ravi has 4 more shells than Noor, giving Ravi a total of 11 shells.", "7 + 4 = 11"),
        ("Ravi has 11 shells.", None),
    ]
    assert result == {
        "status": "answered",
        "answer": "11",
        "unit": "shells",
        "front": "reader",
        "assumptions": [],
        "refusal": None,
        "sentences": [{"span": span, "parsed": True} for span in ([0, 18], [19, 52], [53, 84])],
        "version": 1,
    }


def test_each_step_points_at_its_sentence():
    assert [step["spans"] for step in printed(ANSWERED)["steps"]] == [[[0, 18]], [[19, 51]], [[53, 83]]]


def test_the_refused_result():
    assert printed(REFUSED) == {
        "status": "refused",
        "answer": None,
        "unit": None,
        "front": None,
        "steps": [],
        "assumptions": [],
        "refusal": {
            "code": "underdetermined",
            "message": "The text never says how many shells Noor lost.",
            "span": [28, 32],
            "expected": [],
            "fault": "text",
        },
        "sentences": [{"span": span, "parsed": True} for span in ([0, 18], [19, 33], [34, 69])],
        "version": 1,
    }


def test_the_stages_give_the_steps_of_the_whole():
    reading = wordstep.parse_problem(ANSWERED)
    trace = wordstep.solve(reading)
    assert wordstep.verify(reading, trace) is None
    assert tuple(wordstep.realize(reading, trace).steps) == wordstep.parse_and_solve(ANSWERED).steps


def test_a_stage_raises_the_refusal_of_the_whole():
    with pytest.raises(wordstep.RefusalError) as raised:
        wordstep.solve(wordstep.parse_problem(REFUSED))
    assert raised.value.refusal == wordstep.parse_and_solve(REFUSED).refusal


@pytest.mark.parametrize(
    ("text", "answer", "unit"),
    [
        ("A rope is 5 meters long. Ida cuts it into 2 equal pieces. How long is each piece?", "2.5", "meters"),
        ("Ida pours 13 liters of milk equally into 3 jugs. How many liters are in each jug?", "13/3", "liters"),
        ("Ida has 20 beads. 5 of the beads are red. What percent of the beads are red?", "25", "percent"),
        ("Ida has $3. She spends 50 cents. How much money does she have left?", "2.5", "dollars"),
        ("Ida has 80 cents. She spends 50 cents. How much money does she have left?", "30", "cents"),
        ("Ida has $3. She spends $2. How much money does she have left?", "1", "dollars"),
        ("Ida has $3. She spends $2. How many cents does she have left?", "100", "cents"),
    ],
)
def test_an_answer_is_exact_and_in_the_unit_asked_for(text, answer, unit):
    result = wordstep.parse_and_solve(text)
    assert (result.answer, result.unit, result.value) == (answer, unit, Fraction(answer)), str(result)
