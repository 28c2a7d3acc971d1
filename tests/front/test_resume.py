"""A killed run goes on with no row lost or doubled, and never mixes two runs in one file."""

import subprocess

import pytest
from running_commands import invoke, lines_in, problem_lines, start, wait_until, write_problems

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
    assert list(tmp_path.iterdir()) == [output]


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
    assert "begun with another input" in invoke("batch", problems, "-o", output, "--resume").stderr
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
    assert "line 1 is not the result of row 1" in done.stderr


def test_without_resume_a_finished_output_is_replaced(problems, output):
    for _ in range(2):
        assert invoke("batch", problems, "-o", output).stdout == ""
    assert output.read_bytes() == invoke("batch", problems).stdout_bytes
