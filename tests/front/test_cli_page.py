"""The examples in docs/cli.md and the demo run, and print what they are said to."""

import csv
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from wordstep.frames.refusal import Code

ROOT = Path(__file__).resolve().parents[2]
PAGE = (ROOT / "docs" / "cli.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def shell(script, folder):
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    return subprocess.run(["sh", "-ec", script], cwd=folder, env=environment, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("block", blocks("console"), ids=lambda block: block[2:40])
def test_a_command_prints_what_the_page_shows(block, tmp_path):
    command, _, output = block.partition("\n")
    assert shell(command.removeprefix("$ "), tmp_path).stdout == output


def test_the_batch_examples_run(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    done = shell(blocks("sh")[0], tmp_path)
    assert done.returncode == 0
    assert done.stdout == (tmp_path / "results.jsonl").read_text() != ""


def test_the_python_example_runs(tmp_path):
    (tmp_path / "example.py").write_text(blocks("python")[0])
    assert shell("python example.py", tmp_path).stdout.split() == [str(n + 4) for n in range(2, 99)]


def test_every_refusal_code_is_listed():
    assert [code for code in get_args(Code) if f"| `{code}` |" not in PAGE] == []


def test_the_demo_gives_the_answers_of_its_file_and_suggests_a_problem_that_is_answered():
    shown = shell("python examples/demo.py", ROOT).stdout
    with (ROOT / "examples" / "problems.csv").open(encoding="utf-8") as file:
        assert re.findall(r"^(?:Answer: (\S+)|Refused)", shown, re.M) == [row["answer"] for row in csv.DictReader(file)]
    assert "Answer: 7 figs" in shell(shown.rpartition(".venv/bin/")[2], ROOT).stdout
