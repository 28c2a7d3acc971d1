"""An output replaces only an empty file or one of its own format, and only when it is whole."""

import json
import os
import subprocess

import pytest
from running_commands import ANSWERED, invoke, start

import wordstep
from wordstep.lexicon.packs import read_pack

CASE = json.dumps({"text": ANSWERED, "gold": "11"}) + "\n"
FILES = {
    "cases.jsonl": CASE,
    "more.csv": f"question,answer\n{ANSWERED},11\n",
    "problem.txt": ANSWERED,
    "pack.toml": 'version = 1\n[[entry]]\nword = "zorb"\npos = "noun"\nstatus = "ratified"\n',
    "mine.html": "<!doctype html><title>My page</title>",
    "empty.jsonl": "",
}
WRITERS = {
    "results": ["batch", "cases.jsonl", "-o"],
    "trace": ["solve", ANSWERED, "--trace"],
    "streamed trace": ["stream", ANSWERED, "--trace"],
    "report": ["eval", "cases.jsonl", "--html"],
    "replay": ["replay", "run.jsonl", "--html"],
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in FILES.items():
        (tmp_path / name).write_text(content)
    wordstep.stream(ANSWERED).trace().save("run.jsonl")
    return tmp_path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("victim", [name for name, content in FILES.items() if content])
@pytest.mark.parametrize("writer", WRITERS)
def test_a_file_of_another_kind_is_never_replaced(folder, writer, victim):
    before = contents(folder)
    done = invoke(*WRITERS[writer], victim, "--lexicon", "pack.toml")
    assert (done.exit_code, done.stdout, contents(folder)) == (2, "", before)
    assert victim in done.stderr


@pytest.mark.parametrize(
    "call",
    [["solve", "--trace", "problem.txt"], ["eval", "-", "--html", "more.csv"], ["batch", "-", "-o", "cases.jsonl"]],
)
def test_an_input_that_comes_through_a_pipe_is_not_replaced(folder, call):
    before = contents(folder)
    assert (invoke(*call, stdin=FILES[call[-1]]).exit_code, contents(folder)) == (2, before)


def test_results_are_not_appended_to_their_input(folder):
    with open("cases.jsonl", "ab") as same, start("batch", "cases.jsonl", stdout=same) as run:
        assert (b"is the input" in run.stderr.read(), run.wait()) == (True, 2)
    assert (folder / "cases.jsonl").read_text() == CASE


@pytest.mark.parametrize("writer", WRITERS)
def test_an_empty_file_and_then_its_own_kind_are_replaced_through_a_link(folder, writer):
    target, sizes = folder / "empty.jsonl", []
    target.chmod(0o600)
    (folder / "link").symlink_to(target)
    for _ in range(2):
        assert invoke(*WRITERS[writer], "link").exit_code == 0
        sizes.append(target.stat().st_size)
        target.write_bytes(target.read_bytes() + b"\n")
    assert sizes[0] == sizes[1] > 0
    assert ((folder / "link").is_symlink(), target.stat().st_mode & 0o777) == (True, 0o600)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (["batch", "empty.jsonl"], "no rows"),
        (["batch", "cases.jsonl", "--column", "txet"], 'No field is named "txet"'),
        (["check", "cases.jsonl", "--claim-column", "glod"], "No field is named glod"),
        (["batch", "cases.jsonl", "--keep", "glod"], 'No field is named "glod"'),
        (["batch", "cut.json"], "The rest of the file cannot be read"),
    ],
)
def test_good_results_do_not_give_way_to_none(folder, call, cause):
    (folder / "cut.json").write_text(f"[\n{CASE},\n")
    invoke("batch", "cases.jsonl", "-o", "good.jsonl")
    before = contents(folder)
    done = invoke(*call, "-o", "good.jsonl")
    assert (done.exit_code, contents(folder)) == (2, before)
    assert cause in done.stderr


@pytest.mark.parametrize("writer", [name for name in WRITERS if name != "results"])
def test_a_full_disk_leaves_the_earlier_file_whole_and_the_findings_printed(folder, monkeypatch, writer):
    def full(_):
        raise OSError(28, "No space left on device")

    printed = invoke(*WRITERS[writer], "out").stdout
    before = contents(folder)
    monkeypatch.setattr(os, "fsync", full)
    done = invoke(*WRITERS[writer], "out")
    assert (done.exit_code, done.stdout, contents(folder)) == (2, printed, before)
    assert "Cannot write out: No space left" in done.stderr


def test_a_trace_saved_from_python_spares_other_files(folder):
    with pytest.raises(OSError, match="not a trace"):
        wordstep.stream(ANSWERED).trace().save("problem.txt")
    assert (folder / "problem.txt").read_text() == ANSWERED


def test_proposals_made_at_once_are_all_kept(folder):
    words = [f"blick{letter}" for letter in "abcdef"]
    runs = [
        start("lexicon", "propose", "new.toml", word, "--class", "get", stdout=subprocess.DEVNULL) for word in words
    ]
    assert [(run.communicate()[1], run.returncode) for run in runs] == [(b"", 0)] * 6
    assert sorted(entry.word for entry in read_pack("new.toml").entries) == words
    assert not list(folder.glob(".*"))


def test_a_word_proposed_twice_keeps_what_was_not_given_again():
    invoke("lexicon", "propose", "new.toml", "snib", "--class", "get", "--past", "snab", "--note", "dialect")
    invoke("lexicon", "propose", "new.toml", "snib", "--class", "consume")
    (entry,) = read_pack("new.toml").entries
    assert (entry.verb_class, entry.past, entry.note) == ("consume", "snab", "dialect")


@pytest.mark.parametrize("command", ["solve", "stream"])
def test_a_text_that_opens_with_a_dash_is_no_option(command):
    text = f"- {ANSWERED}"
    assert invoke(command, text, "--json").stdout.splitlines()[-1] == wordstep.parse_and_solve(text).to_json()
    assert "No such option" in invoke(command, "--jsno", ANSWERED).stderr
