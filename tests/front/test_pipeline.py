"""The public calls, and what the pipeline makes of each way that a stage can fail."""

import json
import pickle
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from running_commands import ANSWERED, REFUSED

import wordstep
from wordstep import fronts, pipeline
from wordstep.settings import Settings


def failing(error):
    def stage(*arguments):
        raise error

    return stage


def test_an_answer_has_every_field_of_the_format():
    result = wordstep.parse_and_solve(ANSWERED)
    record = json.loads(result.to_json())
    assert (result.value, str(result)) == (Fraction(11), "11 shells")
    assert list(record) == [
        "status", "answer", "unit", "front", "steps", "assumptions", "refusal", "sentences", "version",
    ]  # fmt: skip
    assert [record[name] for name in list(record)[:4]] == ["answered", "11", "shells", "reader"]
    assert list(record["steps"][0]) == ["text", "equation", "spans", "rule", "operation", "operands", "value"]
    assert record["sentences"][0] == {"span": [0, 18], "parsed": True}
    assert record == result.to_dict()
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_step_that_repeats_a_sentence_spans_it_with_its_stop():
    step = wordstep.parse_and_solve(ANSWERED).to_dict()["steps"][0]
    assert (step["text"], step["equation"], step["spans"]) == ("Noor has 7 shells.", None, [[0, 18]])


def test_a_refusal_has_no_answer_but_keeps_its_sentences():
    record = wordstep.parse_and_solve(REFUSED).to_dict()
    assert record["refusal"]["code"] == "no_question"
    assert [record[name] for name in ("status", "answer", "unit", "front", "steps")] == [
        "refused",
        None,
        None,
        None,
        [],
    ]
    assert record["sentences"] == [{"span": [0, 18], "parsed": True}]


def test_the_stages_one_by_one_give_the_same_steps():
    reading = wordstep.parse_problem(ANSWERED)
    trace = wordstep.solve(reading)
    assert wordstep.verify(reading, trace) is None
    assert wordstep.realize(reading, trace).steps == wordstep.parse_and_solve(ANSWERED).steps


def test_a_stage_raises_the_refusal():
    with pytest.raises(wordstep.RefusalError) as raised:
        wordstep.parse_problem(REFUSED)
    assert raised.value.refusal.code == "no_question"
    with pytest.raises(wordstep.RefusalError):
        wordstep.solve(wordstep.Reader().finalize())


@given(st.text(st.characters(), max_size=60), st.integers(0, len(ANSWERED)), st.booleans())
def test_any_string_gives_a_result_that_can_be_written(noise, place, alone):
    text = noise if alone else ANSWERED[:place] + noise + ANSWERED[place:]
    result = wordstep.parse_and_solve(text)
    assert json.loads(result.canonical_bytes())["status"] == result.status
    assert result.to_json().isascii() and result.to_json().isprintable()
    if result.refusal:
        assert 0 <= result.refusal.span[0] <= result.refusal.span[1] <= len(text)


@pytest.mark.parametrize(("unspent", "code"), [(True, "unspent_word"), (False, "unverified")])
def test_nothing_is_answered_that_the_verifier_rejects(monkeypatch, unspent, code):
    monkeypatch.setattr(pipeline.verifier, "verify", failing(wordstep.VerificationError("No.", (23, 28), unspent)))
    result = wordstep.parse_and_solve(ANSWERED)
    assert (result.answer, result.refusal.code, result.refusal.span) == (None, code, (23, 28))
    assert ('"finds"' in result.refusal.message) == unspent


def test_a_bug_is_a_refusal_and_a_warning(monkeypatch):
    monkeypatch.setattr(pipeline.solver, "solve", failing(KeyError("x")))
    with pytest.warns(wordstep.FaultWarning):
        assert wordstep.parse_and_solve(ANSWERED).refusal.code == "unverified"
    with pytest.raises(wordstep.FaultWarning):  # In every other test, it is a failure.
        wordstep.parse_and_solve(ANSWERED)


def test_running_out_of_stack_is_too_large(monkeypatch):
    monkeypatch.setattr(pipeline.solver, "solve", failing(RecursionError()))
    assert wordstep.parse_and_solve(ANSWERED).refusal.code == "too_large"


@pytest.mark.parametrize(
    ("text", "front", "tried"),
    [
        ("Noor has the the the.", "auto", ["hybrid", "regex"]),
        ("Noor has the the the.", "reader", []),
        (REFUSED, "auto", []),
        (ANSWERED, "auto", []),
    ],
)
def test_the_fallback_is_tried_only_on_text_that_the_reader_cannot_read(monkeypatch, text, front, tried):
    calls = []
    for name in ("hybrid", "regex"):
        refusal = wordstep.Refusal("unsupported", name, (0, 0))
        monkeypatch.setitem(fronts.FALLBACKS, name, lambda *_, no=refusal: calls.append(no.message) or no)
    assert wordstep.parse_and_solve(text, front) == wordstep.parse_and_solve(text, "reader")
    assert calls == tried


def test_the_reader_takes_the_keyword_options_and_a_fork_keeps_them():
    twin = wordstep.Reader(wide_terms=True, existential_import="no").fork()
    assert isinstance(twin, wordstep.Reader)
    assert (twin.options.wide_terms, twin.options.existential_import) == (True, False)


@pytest.mark.parametrize("keywords", [{"front": "best"}, {"existential_import": "maybe"}])
def test_an_option_that_means_nothing_is_the_callers_error(keywords):
    with pytest.raises(ValueError, match=next(iter(keywords))):
        wordstep.parse_and_solve(ANSWERED, **keywords)


def test_a_missing_pack_and_a_text_that_is_no_str_are_the_callers_errors(tmp_path):
    with pytest.raises(wordstep.PackError, match=r"none\.toml"):
        wordstep.parse_and_solve(ANSWERED, lexicon=tmp_path / "none.toml")
    with pytest.raises(TypeError, match="not bytes"):
        wordstep.parse_and_solve(ANSWERED.encode())


def test_one_pack_or_a_list_of_it_are_the_same_settings(tmp_path):
    assert Settings.of(lexicon=tmp_path) == Settings.of(lexicon=[str(tmp_path)])


@pytest.mark.parametrize(
    ("several", "one"),
    [
        ("shells", "shell"),
        ("square feet", "square foot"),
        ("people", "person"),
        ("glasses", "glass"),
        ("fish", "fish"),
        ("percent", "percent"),
        ("miles per hour", "mile per hour"),
        ("zorks", "zork"),
    ],
)
def test_one_of_a_unit_is_shown_in_the_singular(several, one):
    shown = [str(wordstep.Result("answered", answer, several)) for answer in ("1", "2")]
    assert shown == [f"1 {one}", f"2 {several}"]
