import json
import shutil

import pytest
from msgspec.structs import replace
from traced import ANSWERED, NEEDS_MEMBERS, PROBLEMS, UNREADABLE, edit, event_of, invoke, records_in, saved

import wordstep
from wordstep.lexicon.entries import Entry
from wordstep.lexicon.packs import Pack, pack_text

TRACE = wordstep.stream(ANSWERED).trace()
FOUR = event_of(TRACE, "4")


def changes(outcome):
    flags = ("diverged", "result_changed", "version_changed", "lexicon_changed")
    return {flag for flag in flags if getattr(outcome, flag)}


def write_noun(path, lemma):
    path.write_bytes(pack_text(Pack((Entry(lemma, "noun", status="ratified"),)), None))
    return path


@pytest.mark.parametrize("text", PROBLEMS)
def test_a_fresh_trace_matches(tmp_path, text):
    assert changes(wordstep.replay(saved(tmp_path, text))) == set()
    done = invoke("replay", tmp_path / "trace.jsonl")
    assert (done.exit_code, done.stdout.splitlines()[-1]) == (0, "The replay matches the trace.")


def test_the_first_event_that_differs_is_named_with_both_sides(tmp_path):
    path = edit(edit(saved(tmp_path), FOUR.number, readings=9999), FOUR.number + 2, readings=8888)
    outcome = wordstep.replay(path)
    difference = outcome.difference
    assert (difference.number, difference.fields) == (FOUR.number, ("readings",))
    assert (difference.recorded, difference.now) == (replace(FOUR, readings=9999), FOUR)
    assert changes(outcome) == {"diverged"}
    done = invoke("replay", path)
    shown = " ".join(done.stdout.split())
    assert f"differs is {FOUR.number}, apply_word('4')" in shown
    assert f"readings recorded 9999 now {FOUR.readings} Result the same: 11 shells" in shown
    assert done.exit_code == 1
    report = json.loads(invoke("replay", path, "--json").stdout)
    assert (report["diverged"], report["difference"]["now"]) == (True, FOUR.to_dict())


def test_a_run_that_is_longer_or_shorter_differs():
    last = TRACE.events[-1]
    longer = wordstep.replay(replace(TRACE, events=TRACE.events[:-1])).difference
    shorter = wordstep.replay(replace(TRACE, events=(*TRACE.events, last))).difference
    assert (longer.number, longer.recorded, longer.now) == (last.number, None, last)
    assert (shorter.number, shorter.recorded, shorter.now) == (last.number + 1, last, None)


@pytest.mark.parametrize(
    ("line", "fields", "expected", "shown"),
    [
        (-1, {"answer": "12"}, {"diverged", "result_changed"}, "recorded 12 shells now 11 shells"),
        (-1, {"steps": []}, {"diverged", "result_changed"}, "still 11 shells steps, item 1 recorded null now {"),
        (0, {"wordstep": "0.0.\x1b"}, {"version_changed"}, "Version changed from 0.0.\\x1b to"),
        (0, {"lexicon": {"checksum": "abc", "packs": []}}, {"lexicon_changed"}, "Lexicon changed from abc to"),
    ],
)
def test_it_says_what_else_changed_and_only_a_result_diverges(tmp_path, line, fields, expected, shown):
    path = edit(saved(tmp_path), line, **fields)
    assert changes(wordstep.replay(path)) == expected
    done = invoke("replay", path)
    assert shown in " ".join(done.stdout.split())
    assert done.exit_code == ("diverged" in expected)


def test_recorded_options_hold_unless_others_are_given(tmp_path):
    path = saved(tmp_path, NEEDS_MEMBERS, front="reader", existential_import=True)
    assert "Options" not in invoke("replay", path).stdout
    assert wordstep.replay(path).result.answer == "valid"
    assert wordstep.replay(path, existential_import=False).result.answer == "invalid"
    shown = " ".join(invoke("replay", path, "--existential-import", "no", "--front", "auto").stdout.split())
    assert "recorded valid now invalid" in shown
    assert 'Options changed front recorded "reader" now "auto" existential_import recorded true now false' in shown


def test_a_pack_is_recorded_and_moves_with_its_trace(tmp_path):
    (first := tmp_path / "first").mkdir()
    path = saved(first, lexicon=write_noun(first / "words.toml", "florp"))
    assert records_in(path)[0]["lexicon"]["packs"] == ["words.toml"]
    moved = shutil.move(first, tmp_path / "second")
    assert changes(wordstep.replay(moved / path.name)) == set()
    write_noun(moved / "words.toml", "glorp")
    assert changes(wordstep.replay(moved / path.name)) == {"lexicon_changed"}


@pytest.mark.parametrize(("content", "cause"), [(None, "words.toml is not where"), ("[", "cannot be loaded")])
def test_a_lost_or_broken_pack_is_reported_and_another_can_be_named(tmp_path, content, cause):
    pack = write_noun(tmp_path / "words.toml", "florp")
    path = saved(tmp_path, lexicon=pack)
    kept = pack.rename(tmp_path / "kept.toml")
    if content:
        pack.write_text(content)
    assert cause in invoke("replay", path).stdout
    assert "Lexicon   the same" in invoke("replay", path, "--lexicon", kept).stdout


def test_a_stopped_replay_gives_the_reader_to_go_on_from():
    outcome = wordstep.replay(TRACE, stop_at=event_of(TRACE, "has").number)
    assert (outcome.events[-1].token, outcome.result, outcome.diverged) == ("has", None, False)
    assert outcome.reader.fork().apply_word(")").refusal is not None
    assert outcome.reader.apply_word("9").refusal is None


def test_a_stopped_replay_compares_only_as_far_as_it_went(tmp_path):
    path = edit(edit(saved(tmp_path), FOUR.number, readings=9999), -1, answer="12")
    assert [invoke("replay", path, "--stop-at", FOUR.number + n).exit_code for n in (-1, 0)] == [0, 1]


def test_stopping_shows_the_state_there(tmp_path):
    trace = wordstep.stream(UNREADABLE).trace()
    stuck = event_of(trace, ")")
    shown = invoke("replay", saved(tmp_path, UNREADABLE), "--stop-at", stuck.number).stdout
    assert "State     in_sentence -> skipping" in shown
    assert stuck.refusal.message in shown
    before, after = (event.frames[0] for event in trace.events if event.frames)
    assert (before in shown, after in shown) == (True, False)


@pytest.mark.parametrize("number", [0, -1, len(TRACE.events) + 1])
def test_stopping_at_no_event_is_a_wrong_call(tmp_path, number):
    done = invoke("replay", saved(tmp_path), "--stop-at", number)
    assert (done.exit_code, f"from 1 to {len(TRACE.events)}" in done.stderr) == (2, True)


def test_the_page_never_replaces_its_trace(tmp_path):
    path = saved(tmp_path)
    assert invoke("replay", path, "--html", path).exit_code == 2
    assert wordstep.LifecycleTrace.load(path) == TRACE


def test_a_missing_file_is_named(tmp_path):
    done = invoke("replay", tmp_path / "gone.jsonl")
    assert (done.exit_code, "gone.jsonl: No such file" in done.stderr) == (2, True)
