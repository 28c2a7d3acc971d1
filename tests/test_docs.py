"""Runs the examples in the README and in docs/, each page in an empty folder of its own.

In a `console` block, a `$` line that calls `wordstep` is run by the shell, and so are `echo` and `printf`; others, such
as `make` and `pip`, are not. The lines under it are its output, in which `...` stands for any text and white space is
free. With none shown, it must not exit with an error. `$ cat FILE` for a file that is not there makes it, from the
lines under it. A page's `python` blocks run in order, in one namespace; one with `>>>` prompts runs as a doctest.
In docs/coverage.md, each row of a table with the columns Example and Result is solved.
"""

import doctest
import os
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from wordstep import parse_and_solve
from wordstep.frames.assumptions import ASSUMPTIONS

ROOT = Path(__file__).resolve().parent.parent
PAGES = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(console|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
RUNNABLE = re.compile(r"^(?:echo|printf|cat) |(?:^|[|;&] *)(?:\.venv/bin/)?wordstep ")
EXAMPLE_TABLE = re.compile(r"^\| ([^|]+) \| Example \| Result \|\n.*\n((?:\|.*\n)+)", re.MULTILINE)
LINK = re.compile(r"\]\(([^)#:]*)(?:#([^)]*))?\)")
SOURCE_PATH = re.compile(r"`((?:wordstep|reader|solver|realizer|evals|frames|lexicon|scripts|tests)/[\w./]*)`")
LENIENT = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_console(block):
    for command, shown in COMMAND.findall(block):
        if (given := re.fullmatch(r"cat (\S+)", command)) and not Path(given[1]).exists():
            Path(given[1]).write_text(shown, encoding="utf-8")
        elif RUNNABLE.search(command):
            run_command(command.replace(".venv/bin/", ""), shown)


def run_command(command, shown):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    done = subprocess.run(
        command,
        shell=True,
        env=os.environ | {"PATH": path, "PYTHONUTF8": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    assert "Traceback (most recent call last)" not in done.stdout, f"$ {command}\n{done.stdout}"
    if shown.strip():
        assert doctest.OutputChecker().check_output(shown, done.stdout, LENIENT), f"$ {command}\n{done.stdout}"
    else:
        assert done.returncode in (0, 1), f"$ {command}\n{done.stdout}"  # 1 is a verdict, such as a refusal.


def run_python(block, namespace, name):
    if not block.startswith(">>>"):
        exec(compile(block, name, "exec"), namespace)
        return
    example = doctest.DocTestParser().get_doctest(block, namespace, name, name, 0)
    report = []
    failed = doctest.DocTestRunner(verbose=False, optionflags=LENIENT).run(
        example, out=report.append, clear_globs=False
    )[0]
    assert not failed, "".join(report)
    namespace.update(example.globs)


def run_page(text, name):
    namespace = {"__name__": "__main__"}
    for kind, block in BLOCK.findall(text):
        if kind == "console":
            run_console(block)
        else:
            run_python(block, namespace, name)


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["example"])


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text(encoding="utf-8"))], ids=lambda page: page.name
)
def test_the_examples_run_as_shown(page):
    run_page(page.read_text(encoding="utf-8"), page.name)


@pytest.mark.parametrize(
    "example",
    [
        "```console\n$ wordstep --version\nanother program\n```",
        "```console\n$ wordstep --no-such-flag\n```",
        "```console\n$ cat new.txt\none\n$ cat new.txt\ntwo\n```",
        "```python\nx = 1\n```\n```python\n>>> x\n2\n```",
    ],
)
def test_an_example_that_is_out_of_date_fails(example):
    with pytest.raises(AssertionError):
        run_page(example, "example")


COVERAGE = [
    (heading, *row.strip("| ").split(" | "))
    for heading, rows in EXAMPLE_TABLE.findall((ROOT / "docs" / "coverage.md").read_text(encoding="utf-8"))
    for row in rows.splitlines()
]


@pytest.mark.parametrize(("heading", "name", "text", "shown"), COVERAGE, ids=[row[1] for row in COVERAGE])
def test_a_coverage_example_gives_the_result_shown(heading, name, text, shown):
    result = parse_and_solve(text, front="reader")
    assert shown in (("refused", f"`{result.refusal.code}`") if result.refusal else (str(result),))
    if heading == "Assumption":
        assert name in result.assumptions


def test_every_assumption_has_an_example():
    assert {name for heading, name, *_ in COVERAGE if heading == "Assumption"} == set(ASSUMPTIONS.values())


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_source_paths_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for path, anchor in LINK.findall(text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"
    assert [path for path in SOURCE_PATH.findall(text) if not (ROOT / path).exists()] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"](docs/{page.name}) |" not in readme] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_problems_are_in_single_quotes_since_a_shell_would_take_a_price_for_a_variable(page):
    blocks = (block for kind, block in BLOCK.findall(page.read_text(encoding="utf-8")) if kind == "console")
    commands = [command for block in blocks for command, _ in COMMAND.findall(block)]
    assert [command for command in commands if '"' in re.sub(r"'[^']*'", "", command)] == []
