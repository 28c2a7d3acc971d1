import json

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
