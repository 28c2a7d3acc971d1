import pytest
from attempts import answered, outcome, refused

from wordstep.evals.baseline import progress_since
from wordstep.evals.case import Case, CaseError
from wordstep.evals.comparison import compare_fronts
from wordstep.evals.golds import load_errata, plain_gold
from wordstep.evals.matching import matches, verdict_on
from wordstep.evals.outcomes import percent, total, total_by_set
from wordstep.evals.report import Report, Setup, load_report
from wordstep.frames.options import Options


@pytest.mark.parametrize(
    ("answer", "gold", "expected"),
    [
        ("12", "12.0", True),
        ("13/3", "4.33", True),
        ("13/3", "4.333333333333333", True),
        ("13/3", "4.3", False),
        ("13/3", "4.34", False),
        ("0.3", "0.30000000000000004", True),
        ("12", "13", False),
        ("B", "b", True),
        ("12", "1/0", False),
        ("12", "1e999999999", False),
    ],
)
def test_a_gold_may_be_a_float_or_rounded_to_two_places(answer, gold, expected):
    assert matches(answer, gold) is expected


def test_money_matches_in_the_other_unit_only_when_the_question_names_none():
    half_dollar = answered("0.5", "dollars")
    assert verdict_on(Case("1", "s", "It costs 50 cents. How much is it?", "50"), half_dollar) == "right"
    assert verdict_on(Case("1", "s", "It costs 50 cents. How many dollars is it?", "50"), half_dollar) == "wrong"


def test_any_answer_to_a_problem_without_one_is_wrong():
    case = Case("1", "s", "How many?", None)
    assert (verdict_on(case, answered("0")), verdict_on(case, refused())) == ("wrong", "refused")


@pytest.mark.parametrize(
    ("written", "gold"),
    [
        (7, "7"),
        ("2.50", "2.50"),
        (["26"], "26"),
        ("9 (figs)", "9"),
        ("4.33 (feet)", "4.33"),
        ("$1,200.50", "1200.50"),
        ("25%", "25%"),
        ("None", None),
        ("3 + 4 = <<3+4=7>>7 figs.\n#### 1,007", "1007"),
        ("#### -4", "-4"),
        ("Imogen", "Imogen"),
        ("3:45", "3:45"),
        ("4 (boxes); 2 (figs)", "4 (boxes); 2 (figs)"),
        ("(B)", "b"),
        (True, "yes"),
        ("east_gate, west_gate", "east_gate, west_gate"),
        ("", None),
        (None, None),
    ],
)
def test_golds_as_people_write_them(written, gold):
    assert plain_gold(written) == gold


def test_errata_name_the_line_at_fault():
    assert load_errata(b'{"id": 3, "gold": 2.50}\n\n{"id": "x", "gold": null}\n') == {"3": "2.50", "x": None}
    with pytest.raises(CaseError, match="line 2"):
        load_errata(b'{"id": 3, "gold": 2}\n{"id": 4}\n')


def test_totals():
    outcomes = [outcome("a", "1", "1"), outcome("b", "1", "2"), outcome("c", None, None, set="open")]
    totals = total(outcomes)
    assert (totals.cases, totals.with_gold, totals.right, totals.wrong, totals.refused) == (3, 2, 1, 1, 1)
    assert (totals.parsed_sentences, totals.sentences, totals.causes) == (3, 4, [("underdetermined", 1)])
    assert {name: totals.cases for name, totals in total_by_set(outcomes).items()} == {"open": 1, "own": 2}
    assert [percent(2, 3), percent(1, 16), percent(3, 3), percent(0, 0)] == ["66.7%", "6.3%", "100.0%", "-"]


def test_fronts_side_by_side():
    answers = {"reader": ["1", "1", None, "1"], "regex": ["1", None, "1", "2"], "hybrid": [None] * 4}
    runs = {
        front: [outcome(text, "1", answer) for text, answer in zip("abcd", given, strict=True)]
        for front, given in answers.items()
    }
    comparison = compare_fronts(runs)
    assert [(one.front, one.totals.right, one.alone) for one in comparison.fronts] == [
        ("reader", 3, 1),
        ("regex", 2, 1),
        ("hybrid", 0, 0),
    ]
    assert [split.case.id for split in comparison.admitted_by_one] == ["b", "c"]
    assert [split.answers for split in comparison.disagreements] == [{"reader": "1", "regex": "2", "hybrid": None}]


def test_a_baseline_is_paired_by_text_whatever_the_order():
    before = {"gain": None, "loss": "1", "turn": "1", "withdrawal": "2", "same": "1", "gone": "1"}
    after = {"new": "2", "same": "1", "withdrawal": None, "turn": "2", "loss": None, "gain": "1"}
    progress = progress_since(
        *([outcome(text, "1", answer) for text, answer in run.items()] for run in (before, after))
    )
    assert [[shift.after.case.text for shift in shifts] for shifts in progress.groups.values()] == [
        ["gain"],
        ["loss"],
        ["turn"],
        ["withdrawal"],
    ]
    assert (progress.added, progress.removed) == (1, 1)


def test_a_stored_report_loads_again_and_a_foreign_one_is_named():
    outcomes = (outcome("a", "1", "1"), outcome("b", "1", None))
    report = Report(setup=Setup("1", "sum", "auto", Options()), totals=total(outcomes), sets={}, outcomes=outcomes)
    stored = report.canonical_bytes()
    assert load_report(stored) == report
    for broken, cause in [
        (stored[:-9], "not a whole report"),
        (b"\xff[]", "not a whole report"),
        (stored.replace(b'"version":1', b'"version":2'), "version 2"),
        (stored.replace(b'"totals"', b'"sums"'), "damaged"),
    ]:
        with pytest.raises(CaseError, match=cause):
            load_report(broken)
