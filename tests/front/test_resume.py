"""A killed run goes on with no row lost or doubled, and never mixes two runs in one file."""

import hashlib
import json
import subprocess

import pytest
from running_commands import ANSWERED, invoke, lines_in, problem_lines, start, wait_until, write_problems

from wordstep.cli import batch


@pytest.fixture
def problems(tmp_path):
    return write_problems(tmp_path, 6)


@pytest.fixture
def output(tmp_path):
    return tmp_path / "out.jsonl"


@pytest.fixture
def unfinished(problems, output):
    """The bytes that a run on `problems` leaves in `output`, when it is interrupted at its fourth row."""
    solve_row = batch._solve_row

    def interrupt(row, settings):
        if row.id == "p3":
            raise KeyboardInterrupt
        return solve_row(row, settings)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(batch, "_solve_row", interrupt)
        assert invoke("batch", problems, "-o", output).exit_code == 130
    assert lines_in(output) == 3
    return output.read_bytes()


@pytest.mark.parametrize("jobs", [1, 2])
def test_after_a_kill_it_gives_the_bytes_of_an_unbroken_run(tmp_path, output, jobs):
    rows = b"".join(problem_lines(400))
    with start("batch", "-", "-o", output, "-j", jobs, stdin=subprocess.PIPE) as run:
        run.stdin.write(rows)  # The input stays open, so the run cannot finish first.
        run.stdin.flush()
        wait_until(lambda: lines_in(output))
        second = invoke("batch", "-", "-o", output, "--resume", stdin=rows)
        run.kill()
        assert run.stderr.read() == b""  # This returns only when no worker is left holding the pipe.
    assert "Another run is writing" in second.stderr
    assert invoke("batch", "-", "-o", output, "--resume", stdin=rows).exit_code == 0
    assert output.read_bytes() == invoke("batch", "-", stdin=rows).stdout_bytes
    assert sorted(path.name for path in tmp_path.iterdir()) == [".out.jsonl.resume", "out.jsonl"]


def test_it_goes_on_from_wherever_the_output_was_cut(problems, output):
    whole = invoke("batch", problems).stdout_bytes
    line_end = whole.index(b"\n")
    for kept in (b"", whole[:3], whole[:line_end], whole[: line_end + 1], whole[:-40] + bytes(9), whole):
        output.write_bytes(kept)
        assert invoke("batch", problems, "-o", output, "--resume").exit_code == 0
        assert output.read_bytes() == whole


def test_finished_rows_are_not_solved_again(problems, output, unfinished, monkeypatch):
    solved = []
    monkeypatch.setattr(batch, "_solve_row", lambda row, settings: solved.append(row.id) or {"status": "refused"})
    invoke("batch", problems, "-o", output, "--resume")
    assert solved == ["p3", "p4", "p5"]
    assert output.read_bytes().startswith(unfinished)


def test_a_bad_row_before_the_kill_still_decides_the_exit_status(problems, output):
    problems.write_bytes(b"".join([b"{oops\n", *problem_lines(2)]))
    output.write_bytes(invoke("batch", problems).stdout_bytes[:-20])
    assert invoke("batch", problems, "-o", output, "--resume").exit_code == 2
    assert lines_in(output) == 3


@pytest.mark.parametrize(
    ("flags", "cause"),
    [([], "Add --resume"), (["--resume", "--wide-terms"], "begun with another --wide-terms")],
)
def test_an_unfinished_run_is_neither_overwritten_nor_mixed(problems, output, unfinished, flags, cause):
    done = invoke("batch", problems, "-o", output, *flags)
    assert (done.exit_code, output.read_bytes()) == (2, unfinished)
    assert cause in done.stderr


def test_an_input_that_has_changed_is_noticed_even_with_the_same_ids(problems, output, unfinished):
    problems.write_bytes(problems.read_bytes().replace(b"4 more", b"5 more"))
    assert "row 2 of the input (line 2)" in invoke("batch", problems, "-o", output, "--resume").stderr
    assert output.read_bytes() == unfinished


@pytest.mark.parametrize(
    "content",
    [b"my notes", b"my notes\n", b'{"id": "q0", "status": "refused"}\n', b"".join(problem_lines(2))],
    ids=["one line", "whole lines", "other ids", "a copy of the input"],
)
def test_a_file_that_holds_something_else_is_left_alone(problems, output, content):
    output.write_bytes(content)
    done = invoke("batch", problems, "-o", output, "--resume")
    assert (done.exit_code, output.read_bytes()) == (2, content)
    assert "row 1 of the input" in done.stderr


def test_without_resume_a_finished_output_is_replaced(problems, output):
    for _ in range(2):
        assert invoke("batch", problems, "-o", output).stdout == ""
    assert output.read_bytes() == invoke("batch", problems).stdout_bytes


@pytest.mark.parametrize("piped", [False, True])
@pytest.mark.parametrize(("old", "new"), [("7 shells", "8 shells"), (",11", ",12")], ids=["text", "claim"])
def test_a_finished_run_is_not_kept_for_a_row_that_changed(tmp_path, output, piped, old, new):
    table = tmp_path / "claims.csv"

    def check(content):
        table.write_text(content)
        return invoke("check", "-" if piped else table, "-o", output, "--resume", stdin=content)

    content = f"question,answer\n{ANSWERED},11\n"
    assert check(content).exit_code == 0
    earlier = output.read_bytes()
    done = check(content.replace(old, new))
    assert (done.exit_code, output.read_bytes()) == (2, earlier)
    assert "row 1 of the input (line 2), or its result, has changed" in done.stderr
    assert (check(f"{content}{ANSWERED},3\n").exit_code, lines_in(output)) == (1, 2)


@pytest.mark.parametrize(
    ("again", "cause"),
    [(["check"], "command"), (["batch", "--front", "regex"], "--front"), (["batch", "--keep", "text"], "--keep")],
)
def test_a_finished_run_is_not_resumed_by_another_call(problems, output, again, cause):
    invoke("batch", problems, "-o", output)
    earlier = output.read_bytes()
    done = invoke(*again, problems, "-o", output, "--resume")
    assert (done.exit_code, output.read_bytes()) == (2, earlier)
    assert f"begun with another {cause}" in done.stderr


def test_results_with_no_note_are_kept_only_if_they_come_out_the_same(problems, output):
    output.write_bytes(earlier := invoke("batch", problems).stdout_bytes)
    problems.write_bytes(problems.read_bytes().replace(b"4 more", b"5 more"))
    assert "now has another result" in invoke("batch", problems, "-o", output, "--resume").stderr
    assert output.read_bytes() == earlier


def test_earlier_results_stay_until_an_interrupted_run_is_finished(problems, output, request):
    earlier = invoke("batch", "-", stdin=b"".join(problem_lines(3))).stdout_bytes
    output.write_bytes(earlier)
    assert request.getfixturevalue("unfinished") == earlier
    assert "out.jsonl.partial holds an unfinished run" in invoke("batch", problems, "-o", output).stderr
    assert invoke("batch", problems, "-o", output, "--resume").exit_code == 0
    assert output.read_bytes() == invoke("batch", problems).stdout_bytes
    assert not output.with_name("out.jsonl.partial").exists()


def test_a_note_of_version_1_is_held_to_its_input_and_its_run_is_finished(problems, output):
    note = {
        "version": 1,
        "command": "batch",
        "input": hashlib.sha256(problems.read_bytes()).hexdigest(),
        "version of wordstep": "0.1.0",
        "lexicon": "0" * 64,
        "--front": "auto",
        "--wide-terms": False,
        "--existential-import": None,
        "--column": None,
        "--layout": None,
    }
    output.with_name("out.jsonl.resume").write_text(json.dumps(note) + "\n")
    output.write_text('{"id": "p0", "status": "refused", "answer": null, "steps": [], "version": 1}\n{"id": "p')
    other = invoke("batch", "-", "-o", output, "--resume", stdin=problems.read_bytes())
    assert "begun with another input" in other.stderr
    assert invoke("batch", problems, "-o", output, "--resume").exit_code == 0
    assert output.read_bytes() == invoke("batch", problems).stdout_bytes
