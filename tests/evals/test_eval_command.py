import csv
import gzip
import hashlib
import io
import json

import pytest
from attempts import outcome

from wordstep import Refusal
from wordstep.cli.report_text import report_lines
from wordstep.evals.causes import cause_of, rank_causes
from wordstep.evals.comparison import compare_fronts
from wordstep.evals.outcomes import total
from wordstep.evals.report import Report, Setup
from wordstep.frames.options import Options

STORY = "Noor has 7 shells. She finds 4 more shells."
QUESTION = "How many shells does Noor have now?"
PLAIN = f"{STORY} {QUESTION}"
VAGUE = f"Noor has 7 shells. She loses some shells. {QUESTION}"
RIGHT = {"id": "right", "text": PLAIN, "gold": "11"}
MISLABELLED = {"id": "mislabelled", "text": PLAIN.replace("4", "5"), "gold": "13"}
OPEN = {"id": "open", "text": VAGUE, "gold": None}

XML = f"""<?xml version="1.0" encoding="UTF-8" ?>
<Machine-Reading-Corpus-File><ProblemSet>
  <Problem ID="own-1" Grade="1">
    <Body>{STORY}</Body>
    <Question>{QUESTION} </Question>
    <Answer>11 (shells)</Answer>
  </Problem>
</ProblemSet></Machine-Reading-Corpus-File>
"""


def table(delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([["Problem", "Answer"], [PLAIN, 11]])
    return text.getvalue()


FILES = {
    "gsm8k.jsonl": json.dumps({"question": PLAIN, "answer": "She has 7+4 = <<7+4=11>>11.\n#### 11"}).encode(),
    "svamp.json": json.dumps([{"ID": "own-1", "Body": STORY, "Question": QUESTION, "Answer": 11.0}], indent=4).encode(),
    "mawps.json": json.dumps([{"iIndex": 2, "lSolutions": ["11"], "sQuestion": PLAIN}], indent=4).encode(),
    "asdiv.xml": XML.encode(),
    "asdiv.xml.gz": gzip.compress(XML.encode()),
    "own.jsonl.gz": gzip.compress(json.dumps(RIGHT).encode()),
    "semicolons.csv": table(";").encode("utf-8-sig"),
    "wide.tsv": table("\t").encode("utf-16"),
}


def cases_of(run):
    return [(one["case"]["text"], one["verdict"]) for one in json.loads(run.stdout)["outcomes"]]


@pytest.mark.parametrize("name", FILES)
def test_each_format_opens_as_it_is(wordstep, tmp_path, name):
    (tmp_path / name).write_bytes(FILES[name])
    run = wordstep("eval", name, "--json")
    assert (run.exit_code, cases_of(run)) == (0, [(PLAIN, "right")])


def test_parquet_and_xlsx_open(wordstep):
    import openpyxl
    import pyarrow.parquet

    pyarrow.parquet.write_table(pyarrow.table({"question": [PLAIN], "answer": [11.0]}), "own.parquet")
    book = openpyxl.Workbook()
    for row in (["Question", "Gold"], [PLAIN, 11]):
        book.active.append(row)
    book.save("own.xlsx")
    assert cases_of(wordstep("eval", "own.parquet", "own.xlsx", "--json")) == [(PLAIN, "right")] * 2


def test_the_summary_counts_and_lists_wrong_answers(wordstep, save):
    save("own.jsonl", RIGHT, MISLABELLED, OPEN)
    run = wordstep("eval", "own.jsonl")
    assert run.exit_code == 1
    assert run.stdout.splitlines()[1].split() == ["own", "3", "1", "50.0%", "1", "1", "100.0%"]
    assert "underdetermined" in run.stdout
    assert "mislabelled: answered 12, gold 13" in run.stdout
    assert run.stderr == ""


def test_equal_input_gives_equal_bytes_wherever_it_lies(wordstep, save, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    for name in ("own.jsonl", "elsewhere/own.jsonl"):
        save(name, RIGHT, MISLABELLED, OPEN)
    first = wordstep("eval", "own.jsonl", "--json").stdout
    assert first == wordstep("eval", "elsewhere/own.jsonl", "--json", "--jobs", "2").stdout
    assert (json.loads(first)["format"], json.loads(first)["version"]) == ("wordstep-eval", 1)


def test_errata_correct_a_gold(wordstep, save):
    save("own.jsonl", RIGHT, MISLABELLED)
    save("errata.jsonl", {"id": "mislabelled", "gold": "12", "why": "7 + 5"}, {"id": "elsewhere", "gold": "1"})
    run = wordstep("eval", "own.jsonl", "--errata", "errata.jsonl")
    assert run.exit_code == 0
    assert "Golds corrected by errata: 1" in run.stdout


def test_a_baseline_shows_what_moved(wordstep, save, tmp_path):
    save("own.jsonl", RIGHT, MISLABELLED)
    (tmp_path / "before.json").write_text(wordstep("eval", "own.jsonl", "--json").stdout)
    save("own.jsonl", MISLABELLED | {"gold": "12"}, RIGHT | {"gold": "10"}, OPEN)
    shown = wordstep("eval", "own.jsonl", "--baseline", "before.json").stdout
    assert "1 gained, 0 lost, 1 turned wrong" in shown
    assert "1 only in this run" in shown


def test_compare_runs_each_front(wordstep, save):
    save("own.jsonl", RIGHT, OPEN)
    fronts = json.loads(wordstep("eval", "own.jsonl", "--compare", "--json").stdout)["comparison"]["fronts"]
    assert [column["front"] for column in fronts] == ["reader", "hybrid", "regex"]
    for column in fronts:
        alone = json.loads(wordstep("eval", "own.jsonl", "--front", column["front"], "--json").stdout)
        assert column["totals"] == alone["totals"]


def test_compare_lists_what_only_the_fallback_admits_and_not_what_only_the_reader_does():
    answers = {"reader": ["1", None], "hybrid": [None, "2"], "regex": [None, "2"]}
    runs = {front: list(map(outcome, ["Reader's", "Fallback's"], "12", given)) for front, given in answers.items()}
    setup = Setup("0", "sum", "auto", Options())
    report = Report(setup=setup, totals=total(runs["reader"]), sets={}, comparison=compare_fronts(runs))
    shown = "\n".join(report_lines(report))
    assert "Only the fallback admits (1):\n  Fallback's: hybrid 2, regex 2, gold 2" in shown
    assert "Reader's" not in shown


def test_refusals_are_ranked_by_word_or_rule_and_apart_by_fault():
    def cause(text, code, message, at):
        return cause_of(text, Refusal(code, message, (text.index(at), text.index(at) + len(at))))

    causes = [
        cause("Al lost a few figs.", "underdetermined", "It never says how many figs Al loses. Say so.", "a few"),
        cause("Bo ate some nuts.", "underdetermined", "It never says how many nuts Bo eats.", "some nuts"),
        cause("Bo Zorbed 2.", "unknown_word", '"Zorbed" is unknown.', "Zorbed"),
    ]
    assert [(each.cause.fault, str(each.cause), each.cases) for each in rank_causes(causes)] == [
        ("text", "It never says how many …", 2),
        ("reader", '"zorbed"', 1),
    ]


def test_unused_numbers_are_one_cause_apart_from_unused_clauses():
    def cause(text, at):
        refusal = Refusal("unspent_word", f'"{at}" has no place.', (text.index(at), text.index(at) + len(at)))
        return str(cause_of(text, refusal))

    assert [cause("Al ate two figs and 30 nuts.", at) for at in ("two", "30", "Al ate")] == [
        "a number has no place",
        "a number has no place",
        "… has no place",
    ]


def test_perturb_rewords_the_answered_problems(wordstep, save):
    save("own.jsonl", RIGHT, OPEN)
    run = wordstep("eval", "own.jsonl", "--perturb")
    assert run.exit_code == 0
    assert ["numbers", "in", "words", "1", "0", "0"] in [line.split() for line in run.stdout.splitlines()]


def test_a_sealed_run_shows_no_case_anywhere(wordstep, save, tmp_path):
    save("own.jsonl", RIGHT, MISLABELLED, OPEN, {"id": "Noor", "Noor": "a row with no text"})
    digest = hashlib.sha256((tmp_path / "own.jsonl").read_bytes()).hexdigest()
    for flags in ((), ("--json",)):
        run = wordstep("eval", "own.jsonl", "--sealed", digest, "--compare", "--perturb", "--html", "out.html", *flags)
        shown = (run.output + (tmp_path / "out.html").read_text()).lower()
        assert "noor" not in shown
        assert "mislabelled" not in shown
    assert json.loads(run.stdout)["totals"]["cases"] == 3
    tampered = wordstep("eval", "own.jsonl", "--sealed", "0" * 64)
    assert (tampered.exit_code, tampered.stdout) == (2, "")
    assert "is not the sealed file" in tampered.stderr


def test_a_bad_row_is_named_and_the_rest_are_scored(wordstep, tmp_path):
    (tmp_path / "own.jsonl").write_text(f'{json.dumps(RIGHT)}\n{{"text": \n{json.dumps({"text": PLAIN})}\n')
    run = wordstep("eval", "own.jsonl", "--json")
    assert (run.exit_code, len(cases_of(run))) == (2, 1)
    assert [row["line"] for row in json.loads(run.stdout)["bad_rows"]] == [2, 3]
    assert "own.jsonl, line 3: No field is named gold or answer" in run.stderr


@pytest.mark.parametrize(
    ("content", "flags", "cause"),
    [
        ("", (), "no rows"),
        (PLAIN, (), "--gold-column"),
        (XML[:200], (), "not well-formed XML"),
        ('<?xml version="1.0"?><a/>', (), "no <Problem>"),
        ('<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "c">]><a/>', (), "entities"),
        (json.dumps(RIGHT), ("--baseline", "own"), "not a whole report"),
        (json.dumps(RIGHT), ("--baseline", "absent"), "absent: No such file"),
        (json.dumps(RIGHT), ("--errata", "absent"), "absent: No such file"),
        (json.dumps(RIGHT), ("--sealed", "abc"), "64 hexadecimal digits"),
        (json.dumps(RIGHT), ("--html", "own"), "is not a page"),
        (json.dumps(RIGHT), ("--html", "absent/out.html"), "no folder absent"),
    ],
)
def test_bad_input_is_named_and_left_alone(wordstep, tmp_path, content, flags, cause):
    (tmp_path / "own").write_text(content)
    run = wordstep("eval", "own", *flags)
    assert (run.exit_code, run.stdout) == (2, "")
    assert cause in run.stderr
    assert (tmp_path / "own").read_text() == content


def test_control_characters_never_reach_the_terminal(wordstep, save):
    save("own.jsonl", MISLABELLED | {"id": "a\x1b[2J", "set": "b\x07\ud800", "gold": "c\x9b"})
    for flags in ((), ("--json",)):
        shown = wordstep("eval", "own.jsonl", *flags, color=True).stdout
        assert "[2J" in shown
        assert not set(shown) & set("\x1b\x07\x9b")


def test_a_cause_is_not_split_by_words_that_a_problem_happens_to_share_with_its_message():
    refusal = Refusal("unconfirmed", "Two readings gave different answers. Reword it.", (0, 2))
    causes = {str(cause_of(text, refusal)) for text in ("Al gave Bo 2 figs.", "Al has 3 answers.", "Al ate.")}
    assert causes == {"Two readings gave different answers"}


def test_an_unverified_working_is_ranked_by_the_check_that_it_failed():
    def cause(check):
        return str(cause_of("Al has 2 feet of rope.", Refusal("unverified", f"It failed its check. {check}", (0, 9))))

    assert [*map(cause, ("These units clash: foot, hour.", "These units clash: ton, cup.", "A step is uneven."))] == [
        "These units clash",
        "These units clash",
        "A step is uneven",
    ]
