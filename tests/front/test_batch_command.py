import json
import os
import signal
import subprocess
import sys

import psutil
import pytest
from running_commands import (
    ANSWERED,
    invoke,
    lines_in,
    on_terminal,
    problem_lines,
    start,
    wait_until,
    write_problems,
)

import wordstep

BAD_ROW = b"{oops\n"


def test_each_row_gives_the_result_of_the_python_call_with_its_id(tmp_path):
    done = invoke("batch", write_problems(tmp_path, 6))
    rows = map(json.loads, problem_lines(6))
    assert (done.exit_code, done.stderr) == (0, "")
    assert list(map(json.loads, done.stdout.splitlines())) == [
        {"id": row["id"], **wordstep.parse_and_solve(row["text"]).to_dict()} for row in rows
    ]


def test_a_bad_row_is_an_error_result_and_the_run_finishes_with_2():
    first, last = problem_lines(2)
    done = invoke("batch", "-", stdin=first + b"\n" + BAD_ROW + last)
    records = list(map(json.loads, done.stdout.splitlines()))
    assert done.exit_code == 2
    assert [record["id"] for record in records] == ["p0", "2", "p1"]
    assert (records[1]["status"], records[1]["line"]) == ("error", 3)
    assert "not valid JSON" in records[1]["message"]
    assert "1 error" in done.stderr


def test_control_characters_leave_only_as_escapes():
    done = invoke("batch", "-", stdin=json.dumps({"id": "\x1b[2J\x9b\x7f\ud800", "text": "a \x07 \udc80"}))
    assert done.exit_code == 0
    assert done.stdout.isascii() and done.stdout.rstrip("\n").isprintable()


def test_jobs_give_the_same_bytes(tmp_path):
    problems = write_problems(tmp_path, 150)
    assert start("batch", problems, "--jobs", 2).communicate() == (invoke("batch", problems).stdout_bytes, b"")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["none.csv"], "none.csv: No such file"),
        (["problems.jsonl", "--resume"], "--resume needs --output"),
        (["problems.jsonl", "--jobs", "0"], "--jobs"),
        (["problems.jsonl", "--jobs", "2", "--scheduler", "127.0.0.1:1"], "not both"),
        (["problems.jsonl", "--output", "problems.jsonl"], "is the input"),
        (["problems.jsonl", "--output", "none/out.jsonl"], "there is no folder none"),
        (["table.csv", "--output", "problems.jsonl"], "table.csv: No column is named"),
    ],
)
def test_a_wrong_call_exits_with_2_and_spoils_no_file(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    problems = write_problems(tmp_path, 2)
    (tmp_path / "table.csv").write_text("id,prompt\n1,A\n")
    done = invoke("batch", *arguments)
    assert (done.exit_code, done.stdout) == (2, "")
    assert cause in done.stderr
    assert problems.read_bytes() == b"".join(problem_lines(2))


def test_a_result_comes_before_the_input_ends():
    with start("batch", "-", stdin=subprocess.PIPE) as run:
        run.stdin.write(json.dumps({"text": ANSWERED}).encode() + b"\n")
        run.stdin.flush()
        assert json.loads(run.stdout.readline())["id"] == "1"


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_closed_pipe_ends_it_quietly(tmp_path, jobs):
    with start("batch", write_problems(tmp_path, 20_000), "--jobs", jobs) as run:
        run.stdout.readline()
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 141)


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_ends_it_quietly(tmp_path, jobs):
    output = tmp_path / "out.jsonl"
    hear_ctrl_c = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731  A background job ignores it.
    with start("batch", write_problems(tmp_path, 20_000), "-j", jobs, "-o", output, preexec_fn=hear_ctrl_c) as run:
        wait_until(lambda: lines_in(output))
        os.killpg(run.pid, signal.SIGINT)
        assert (run.stderr.read(), run.wait()) == (b"", 130)
    assert output.read_bytes().endswith(b"}\n")


def test_a_killed_worker_ends_the_run_with_advice(tmp_path):
    output = tmp_path / "out.jsonl"
    with start("batch", write_problems(tmp_path, 20_000), "-j", 2, "-o", output) as run:
        wait_until(lambda: lines_in(output))
        os.kill(psutil.Process(run.pid).children(recursive=True)[-1].pid, signal.SIGKILL)
        assert (b"--resume goes on" in run.stderr.read(), run.wait()) == (True, 2)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_is_named(tmp_path):
    with open("/dev/full", "wb") as full, start("batch", write_problems(tmp_path, 2), stdout=full) as run:
        assert (run.stderr.read(), run.wait()) == (b"Error: No space left on device\n", 2)


def test_progress_is_shown_on_a_terminal(tmp_path):
    screen = on_terminal("stderr", "batch", write_problems(tmp_path, 5), "--output", tmp_path / "out.jsonl")
    assert "100%" in screen
    assert "5 rows: " in screen.splitlines()[-1]
