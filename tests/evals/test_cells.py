"""A gold or a claim as a spreadsheet stores it is read rightly, or is a bad row that names it."""

import datetime
import hashlib
import json

import openpyxl
import pyarrow.parquet
import pytest
from attempts import answered

from wordstep.evals.case import Case
from wordstep.evals.golds import plain_gold
from wordstep.evals.matching import verdict_on


def story(first, second):
    return f"Ida has {first} liters of oil. She buys {second} liters of oil. How many liters of oil does Ida have now?"


SOUND = story(2, 3)


@pytest.fixture
def judged(wordstep):
    """What `eval` and `check` make of the file's first row: both verdicts, or the one message."""

    def judge(name):
        report = json.loads(wordstep("eval", name, "--json").stdout)
        line = json.loads(wordstep("check", name).stdout.splitlines()[0])
        if report["bad_rows"]:
            assert report["bad_rows"][0]["message"] == line["message"]
            return line["message"]
        return report["outcomes"][0]["verdict"], line["verdict"]

    return judge


@pytest.fixture
def table(tmp_path, judged):
    def judge(text, cell, separator=";", names=("question", "answer")):
        rows = [names, (text, cell), (SOUND, "5")]
        (tmp_path / "a.csv").write_text("".join(separator.join(row) + "\n" for row in rows), encoding="utf-8")
        return judged("a.csv")

    return judge


@pytest.mark.parametrize(
    "cell", ["2,400", "2 400", "2\u202f400", "2'400", "2.400,00", "2,400.00", "2.4E+03", "2,4E+03", "'2400", "+2400"]
)
def test_thousands(table, cell):
    assert table(story(2000, 400), cell) == ("right", "confirmed")
    assert table(story(2000, 4000), cell) == ("wrong", "contradicted")


@pytest.mark.parametrize("cell", ["3,5", "3,50", "3½", "3 1/2", "3,5 liters", "3.5000002"])
def test_parts(table, cell):
    assert table(story(1, 2.5), cell) == ("right", "confirmed")
    assert table(story(1, 8.5), cell) == ("wrong", "contradicted")


@pytest.mark.parametrize(
    ("text", "cell", "cause"),
    [
        (story(2000, 400), "2.400", "may mean 2400"),
        (story(2, 0.375), "2,375", "may mean 2.375"),
        (story(2000000, 345678), "2.35E+06", "fewer digits"),
        (SOUND, "=2+3", "a formula"),
        (SOUND, "#DIV/0!", "error"),
        (SOUND, "#N/A", "error"),
        (SOUND, "n/a", "missing"),
        (SOUND, "3-Apr", "a date"),
        (SOUND, "3/4/2025", "a date"),
    ],
)
def test_a_cell_in_doubt_is_named(table, text, cell, cause):
    message = table(text, cell)
    assert f'"answer" holds "{cell}"' in message
    assert cause in message


def test_a_number_cut_at_its_comma_is_named(table):
    names = ("question", "answer", "note")
    assert "cut in two" in table(story(2000, 400), "2,400", ",", names)
    assert table(story(2000, 400), "2400,400", ",", names) == ("right", "confirmed")
    assert table(story(2000, 400), "3,400", ",", names) == ("wrong", "contradicted")


def test_two_answer_columns_that_differ_are_named(wordstep, tmp_path):
    (tmp_path / "a.csv").write_text(f"question,answer,Answer\n{SOUND},5,6\n")
    for command in ("eval", "check"):
        run = wordstep(command, "a.csv")
        assert (run.exit_code, "is given twice" in run.output) == (2, True)


def test_a_float32_is_the_number_that_was_stored(judged):
    def stored(text, value):
        answers = pyarrow.array([float(value), 5], pyarrow.float32())
        pyarrow.parquet.write_table(pyarrow.table({"question": [text, SOUND], "answer": answers}), "a.parquet")
        return judged("a.parquet")

    assert stored(story(0.2, 0.5), 0.7) == ("right", "confirmed")
    assert stored(story(0.2, 0.6), 0.7) == ("wrong", "contradicted")
    assert "lost digits" in stored(story(123456780, 9), 123456789)


@pytest.mark.parametrize(
    ("text", "value", "number_format", "expected"),
    [
        (story(0.1, 0.25), 0.35, "0%", "35%"),
        (story(0.1, 0.25), 0.35, '0.00"%"', "0.35"),
        (SOUND, "=2+3", "General", "(B2) is a formula with no stored value"),
        (SOUND, datetime.date(2025, 3, 4), "d-mmm", "(B2) is the date"),
        (SOUND, "#REF!", "General", "(B2) holds the error #REF!"),
    ],
)
def test_a_workbook_cell(wordstep, text, value, number_format, expected):
    book = openpyxl.Workbook()
    for row in (["question", "answer"], [text, value], [SOUND, 5]):
        book.active.append(row)
    book.active["B2"].number_format = number_format
    book.save("a.xlsx")
    report = json.loads(wordstep("eval", "a.xlsx", "--json").stdout)
    found = report["bad_rows"][0]["message"] if report["bad_rows"] else report["outcomes"][0]["case"]["gold"]
    assert expected in found
    assert report["totals"]["wrong"] == 0


def test_a_problem_that_is_an_unworked_formula_is_an_error_row(wordstep):
    book = openpyxl.Workbook()
    for row in (["question"], ['="How many?"'], [SOUND]):
        book.active.append(row)
    book.save("a.xlsx")
    assert [json.loads(line)["status"] for line in wordstep("batch", "a.xlsx").stdout.splitlines()] == [
        "error",
        "answered",
    ]


@pytest.mark.parametrize(
    ("gold", "answer", "unit", "verdict"),
    [
        ("35%", "35", "percent", "right"),
        ("0.35", "35", "percent", "right"),
        ("35%", "0.35", None, "right"),
        ("0.35", "35", "figs", "wrong"),
        ("0.699999988079071", "0.7", None, "right"),
        ("123456.78", "123456.79", "dollars", "wrong"),
        ("12,34,567", "1234567", None, "right"),
        ("$7.-", "7", "dollars", "right"),
        ("7:50 AM", "7:50 a.m.", None, "right"),
        ("7:50 PM", "7:50 a.m.", None, "wrong"),
        ("The blue van", "blue van", None, "right"),
        ("None", "7", None, "wrong"),
    ],
)
def test_other_forms_of_a_gold(gold, answer, unit, verdict):
    assert verdict_on(Case("1", "own", "How many dollars?", plain_gold(gold)), answered(answer, unit)) == verdict


def test_a_claim_in_a_list_is_its_item(wordstep, save):
    save("a.jsonl", {"text": SOUND, "claim": ["5"]}, {"text": SOUND, "claim": {"out": "5"}})
    listed, nested = map(json.loads, wordstep("check", "a.jsonl").stdout.splitlines())
    assert (listed["verdict"], "claim.PART" in nested["message"]) == ("confirmed", True)


def test_errata_for_an_id_that_two_problems_have_are_refused(wordstep, save):
    save("one.jsonl", {"id": 1, "text": SOUND, "gold": 6})
    save("two.jsonl", {"id": 1, "text": story(4, 4), "gold": 8})
    save("errata.jsonl", {"id": 1, "gold": 5})
    run = wordstep("eval", "one.jsonl", "two.jsonl", "--errata", "errata.jsonl")
    assert (run.exit_code, 'correct the id "1"' in run.stderr) == (2, True)
    assert wordstep("eval", "one.jsonl", "--errata", "errata.jsonl").exit_code == 0


@pytest.mark.parametrize("content", [f"{SOUND},5\n", f"question,answer\n{SOUND},=Ida\n"], ids=["no header", "no gold"])
def test_no_error_quotes_a_sealed_file(wordstep, tmp_path, content):
    (tmp_path / "a.csv").write_text(content)
    run = wordstep("eval", "a.csv", "--sealed", hashlib.sha256(content.encode()).hexdigest())
    assert (run.exit_code, "ida" in run.output.lower()) == (2, False)
