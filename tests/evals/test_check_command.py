import json

import pytest

PLAIN = "Noor has 7 shells. She finds 4 more shells. How many shells does Noor have now?"
VAGUE = "Noor has 7 shells. She loses some shells. How many shells does Noor have now?"


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def test_each_row_gets_a_verdict_with_its_proof_or_reason(wordstep, save):
    save(
        "claims.jsonl",
        {"id": "a", "question": PLAIN, "answer": "7 + 4 = 11\n#### 11"},
        {"id": "b", "question": PLAIN, "answer": 11, "claim": "The answer is 3."},
        {"id": "c", "question": VAGUE, "answer": 7},
        {"id": "d", "question": PLAIN, "answer": None},
    )
    run = wordstep("check", "claims.jsonl")
    found = records(run.stdout)
    assert run.exit_code == 1
    assert [(one["id"], one["verdict"], one["claim"]) for one in found] == [
        ("a", "confirmed", "11"),
        ("b", "contradicted", "3"),
        ("c", "undecided", "7"),
        ("d", "undecided", None),
    ]
    assert "7 + 4 = 11" in [step["equation"] for step in found[1]["steps"]]
    assert found[2]["refusal"]["message"] in found[2]["reason"]


def test_a_row_without_a_claim_is_an_error_until_its_column_is_named(wordstep, tmp_path):
    (tmp_path / "claims.csv").write_text(f"Problem,Output\n{PLAIN},11\n")
    run = wordstep("check", "claims.csv")
    assert (run.exit_code, records(run.stdout)[0]["status"], records(run.stdout)[0]["line"]) == (2, "error", 2)
    run = wordstep("check", "claims.csv", "--claim-column", "Output")
    assert (run.exit_code, records(run.stdout)[0]["verdict"]) == (0, "confirmed")


def test_jobs_and_a_resumed_run_give_the_same_bytes(wordstep, save, tmp_path):
    save("claims.jsonl", *({"text": PLAIN, "claim": claim} for claim in (3, 11, 11, 11)))
    whole = wordstep("check", "claims.jsonl").stdout
    assert wordstep("check", "claims.jsonl", "--jobs", "2").stdout == whole
    wordstep("check", "claims.jsonl", "--output", "out.jsonl")
    (tmp_path / "out.jsonl").write_text(whole[: len(whole) // 2 + 40])
    resumed = wordstep("check", "claims.jsonl", "--output", "out.jsonl", "--resume")
    assert (tmp_path / "out.jsonl").read_text() == whole
    assert resumed.exit_code == 1  # for the first row, which the earlier run had written


def test_keep_copies_fields_and_paths_reach_into_them(wordstep, save):
    row = {"text": PLAIN, "answer": "kept", "model": {"name": "m1", "heat": 0.5, "solution": "#### 11"}}
    save("claims.jsonl", row, {"text": 7, "answer": "also"})
    keeps = [flag for name in ("model.name", "model.heat", "answer") for flag in ("--keep", name)]
    good, bad = records(wordstep("check", "claims.jsonl", "--claim-column", "model.solution", *keeps).stdout)
    assert (good["verdict"], good["answer"], good["input_answer"]) == ("confirmed", "11", "kept")
    assert (good["model.name"], good["model.heat"]) == ("m1", 0.5)
    assert (bad["status"], bad["input_answer"], bad["model.name"]) == ("error", "also", None)


STORY, _, QUESTION = PLAIN.rpartition(". ")
LAYOUTS = {
    "gsm-plus.jsonl": json.dumps(
        {"question": PLAIN, "solution": "#### 11", "answer": "11", "perturbation_type": "x", "seed_question": VAGUE}
    ),
    "bbh.json": json.dumps({"canary": "none", "examples": [{"input": PLAIN, "target": "11"}]}),
    "mawps.json": json.dumps([{"iIndex": 2, "lSolutions": [11.0], "sQuestion": PLAIN}]),
    "asdiv.xml": f'<?xml version="1.0"?><ProblemSet><Problem ID="a"><Body>{STORY}.</Body>'
    f"<Question>{QUESTION}</Question><Answer>11 (shells)</Answer></Problem></ProblemSet>",
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_published_layout_opens_in_every_command(wordstep, tmp_path, name):
    (tmp_path / name).write_text(LAYOUTS[name])
    assert [row["answer"] for row in records(wordstep("batch", name).stdout)] == ["11"]
    assert [row["verdict"] for row in records(wordstep("check", name).stdout)] == ["confirmed"]
    assert json.loads(wordstep("eval", name, "--json").stdout)["totals"]["right"] == 1
