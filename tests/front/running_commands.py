"""Ways to run `wordstep` as a user does, shared by the tests in this folder."""

import json
import os
import pty
import subprocess
import sys
import time

from click.testing import CliRunner

from wordstep.cli import main

WORDSTEP = [sys.executable, "-m", "wordstep"]
ANSWERED = "Noor has 7 shells. She finds 4 more shells. How many shells does Noor have now?"
REFUSED = "Noor has 7 shells."


def invoke(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def start(*arguments, **streams):
    """The command in a process group of its own, as a shell starts it."""
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
    return subprocess.Popen([*WORDSTEP, *map(str, arguments)], start_new_session=True, **streams)


def on_terminal(stream, *arguments):
    """What the command writes to `stream`, "stdout" or "stderr", when that is a terminal."""
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
    with start(*arguments, env=environment, **{stream: theirs}), open(ours, "rb", buffering=0) as screen:
        os.close(theirs)
        shown = b""
        try:
            while more := screen.read(4096):
                shown += more
        except OSError:  # how Linux reports the end
            pass
    return shown.decode()


def problem_lines(count):
    texts = (ANSWERED.replace("7", str(n + 2)) if n % 5 else REFUSED for n in range(count))
    return [json.dumps({"id": f"p{n}", "text": text}).encode() + b"\n" for n, text in enumerate(texts)]


def write_problems(folder, count):
    path = folder / "problems.jsonl"
    path.write_bytes(b"".join(problem_lines(count)))
    return path


def wait_until(condition):
    """The limit only keeps a broken run from hanging the tests."""
    for _ in range(12_000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("it never happened")


def lines_in(path):
    return path.read_bytes().count(b"\n") if path.exists() else 0
