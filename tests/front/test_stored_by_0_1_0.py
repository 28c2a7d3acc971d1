"""What release 0.1.0 stored still opens whole."""

import json
from pathlib import Path

import pytest
from running_commands import invoke

import wordstep

STORED = Path(__file__).with_name("stored-0.1.0")


@pytest.mark.parametrize("name", ["refused.trace.jsonl", "logic.trace.jsonl"])
def test_a_trace_loads_whole_and_renders(name, tmp_path):
    _, *events, result = map(json.loads, (STORED / name).read_text(encoding="utf-8").splitlines())
    trace = wordstep.LifecycleTrace.load(STORED / name)
    assert [event.token for event in trace.events] == [event["token"] for event in events]
    assert trace.result.answer == wordstep.replay(trace).result.answer == result["answer"]
    invoke("replay", STORED / name, "--html", tmp_path / "page.html")
    assert events[1]["token"] in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_a_pack_teaches_its_verb_and_a_report_serves_as_a_baseline():
    files = STORED / "cases.jsonl", "--lexicon", STORED / "pack.toml", "--baseline", STORED / "report.json"
    run = invoke("eval", *files, "--json")
    report = json.loads(run.stdout)
    assert run.exit_code == 0
    assert [each["answer"] for each in report["outcomes"]] == ["11", "72", None, "11"]
    assert report["baseline"] is not None
