import json
import os
import pty
import select
import subprocess
import sys

import pytest
from traced import ACCENTED, ANSWERED, CLASSES, UNREADABLE, VAGUE, invoke

import wordstep

WORDSTEP = [sys.executable, "-m", "wordstep"]
PATIENCE = 120  # seconds; it only keeps a broken run from hanging the tests


def read_until(descriptor, wanted):
    shown = b""
    while wanted not in shown:
        assert select.select([descriptor], [], [], PATIENCE)[0], shown
        more = os.read(descriptor, 4096)
        assert more, shown
        shown += more
    return shown


@pytest.mark.parametrize(("text", "status"), [(ANSWERED, 0), (CLASSES, 0), (VAGUE, 1), ("", 1)])
def test_json_is_an_event_a_line_and_last_the_result_of_solve(text, status):
    done = invoke("stream", "--json", text)
    *events, result = done.stdout.splitlines()
    assert list(map(json.loads, events)) == [event.to_dict() for event in wordstep.stream(text).trace().events]
    assert (result + "\n", done.exit_code) == (invoke("solve", "--json", text).stdout, status)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_standard_input_is_read_like_the_argument(encoding):
    piped = invoke("stream", "--json", stdin=ACCENTED.encode(encoding))
    assert piped.stdout == invoke("stream", "--json", ACCENTED).stdout


def test_events_are_flushed_while_the_pipe_is_open_and_no_line_has_ended():
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0, "env": environment}
    with subprocess.Popen([*WORDSTEP, "stream", "--json"], **pipes) as process:
        process.stdin.write(ANSWERED[:10].encode())
        read_until(process.stdout.fileno(), b'"token": "has"')
        rest, _ = process.communicate(ANSWERED[10:].encode())
    assert json.loads(rest.splitlines()[-1])["answer"] == "11"


def test_a_terminal_shows_each_line_as_it_is_typed():
    ours, theirs = pty.openpty()
    environment = {**os.environ, "NO_COLOR": ""}
    process = subprocess.Popen([*WORDSTEP, "stream"], stdin=theirs, stdout=theirs, stderr=theirs, env=environment)
    try:
        os.write(ours, b"Noor has 7 shells.\n")
        shown = read_until(ours, b"(end)")
        assert b"Ctrl-D" in shown
        assert b"\x1b[1mNoor" in shown
        os.write(ours, ANSWERED[19:].encode() + b"\n\x04")
        read_until(ours, b"Answer: 11 shells")
        assert process.wait(PATIENCE) == 0
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)


def test_the_view_marks_where_reading_stuck_and_says_why_once():
    lines = invoke("stream", UNREADABLE).stdout.splitlines()
    stuck = next(place for place, line in enumerate(lines) if "stuck" in line)
    assert lines[stuck].split()[1] == ")"
    assert [place for place, line in enumerate(lines) if line.lstrip().startswith("! ")] == [stuck + 1]
    assert lines[stuck + 2].endswith("skipped")
    assert any(line.startswith("Refused (") for line in lines)


def test_control_characters_stay_text():
    shown = invoke("stream", "Noor\x1b]0;title\x07 has \u202e7 shells.").stdout
    assert "\\x1b" in shown
    assert not {"\x1b", "\x07", "\u202e"} & set(shown)


@pytest.mark.parametrize("text", [ANSWERED, VAGUE, CLASSES])
def test_solve_and_stream_write_the_same_trace_and_print_as_without_it(tmp_path, text):
    for command in ("solve", "stream"):
        traced, plain = invoke(command, "--trace", tmp_path / command, stdin=text), invoke(command, text)
        assert (traced.stdout, traced.exit_code) == (plain.stdout, plain.exit_code)
    assert (tmp_path / "solve").read_bytes() == (tmp_path / "stream").read_bytes()
    assert wordstep.LifecycleTrace.load(tmp_path / "solve").result == wordstep.parse_and_solve(text)


@pytest.mark.parametrize("command", ["solve", "stream"])
@pytest.mark.parametrize(("path", "cause"), [("no/trace", "no folder"), (".", "is a folder"), ("-", "name of a file")])
def test_a_trace_that_cannot_be_written_stops_the_command_before_it_reads(tmp_path, monkeypatch, command, path, cause):
    monkeypatch.chdir(tmp_path)
    done = invoke(command, "--trace", path, stdin=ANSWERED)
    assert (done.exit_code, done.stdout, cause in done.stderr) == (2, "", True)


@pytest.mark.parametrize("text", [ANSWERED, CLASSES])
def test_two_hash_seeds_give_equal_bytes(tmp_path, text):
    for seed in "12":
        script = "import sys, wordstep; from wordstep.tracing.page import render_page\n"
        script += "wordstep.stream(sys.argv[1]).trace().save(sys.argv[2])\n"
        script += "open(sys.argv[2], 'ab').write(render_page(wordstep.replay(sys.argv[2])).encode())"
        call = [sys.executable, "-c", script, text, tmp_path / seed]
        subprocess.run(call, env={**os.environ, "PYTHONHASHSEED": seed}, check=True)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()
