import gzip
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from traced import ANSWERED, PROBLEMS, STORED, edit, invoke, records_in, saved

import wordstep
from wordstep import LifecycleTrace, TraceError
from wordstep.lexicon.vocabulary import default_lexicon
from wordstep.tracing.page import render_page

WHOLE = STORED.read_bytes()
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 90) | st.integers() | st.floats() | st.text(max_size=8)
    | st.sampled_from(["\ud800", "\x00", "1e999999999", "1/0", "refused", "answered", "finalize", "regex"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)  # fmt: skip


@pytest.mark.parametrize("text", PROBLEMS)
def test_a_trace_comes_back_as_it_was_saved(tmp_path, text):
    assert LifecycleTrace.load(saved(tmp_path, text)) == wordstep.stream(text).trace()


def test_the_header_has_all_that_a_run_depends_on(tmp_path):
    header, *events, result = records_in(saved(tmp_path, front="reader", wide_terms=True, existential_import="no"))
    assert header == {
        "format": "wordstep-trace",
        "version": 2,
        "wordstep": wordstep.__version__,
        "text": ANSWERED,
        "options": {"front": "reader", "wide_terms": True, "existential_import": False},
        "lexicon": {"checksum": default_lexicon().checksum, "packs": []},
        "events": len(events),
    }
    assert (result["answer"], result["value"]) == ("11", "11")


def test_a_stored_trace_of_version_1_loads_replays_and_renders(tmp_path):
    """Never record this file again: it stands for the traces that users keep, whether or not it now diverges."""
    trace = LifecycleTrace.load(STORED)
    assert (trace.header.text, len(trace.events), trace.result.value) == (ANSWERED, 26, 11)
    done = invoke("replay", STORED, "--html", tmp_path / "page.html")
    assert done.exit_code == wordstep.replay(trace).diverged
    assert "Answer: 11 shells" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_what_editors_and_later_versions_add_is_passed_over():
    lines = [json.dumps({**json.loads(line), "later": 1}, sort_keys=True) for line in WHOLE.splitlines()]
    assert LifecycleTrace.load(io.StringIO("\ufeff" + "\r\n\r\n".join(lines))) == LifecycleTrace.load(STORED)


def test_a_trace_cut_anywhere_is_an_error():
    line_ends = [place for place, byte in enumerate(WHOLE[:-1]) if byte == ord("\n")]
    for size in {*range(30, len(WHOLE) - 1, 41), *line_ends, *(end + 1 for end in line_ends), len(WHOLE) - 2}:
        with pytest.raises(TraceError, match="is cut off"):
            LifecycleTrace.load(io.BytesIO(WHOLE[:size]))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"id,problem\n1,How many?\n", "not a wordstep trace"),
        (b'{"text": "How many?"}\n', "not a wordstep trace"),
        (b"[" * 100_000, "not a wordstep trace"),
        (gzip.compress(WHOLE, mtime=0), "not UTF-8"),
        (WHOLE.split(b"\n", 1)[1], "output of --json"),
        (WHOLE + WHOLE, "line 29: more follows"),
        (WHOLE.replace(b'"version": 1', b'"version": 3', 1), "version 3 of the trace format"),
        (WHOLE.replace(b'"number": 3,', b'"number": 4,'), "line 4: event 3 should be here"),
        (WHOLE.replace(b'"number": 3,', b"oops"), "line 4: it is not JSON"),
        (WHOLE.replace(b'"events": 26', b'"events": 30'), "the result comes after 26 of its 30 events"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_foreign_or_damaged_file_gets_an_error_that_names_it_and_the_cause(tmp_path, content, cause):
    (tmp_path / "odd").write_bytes(content)
    done = invoke("replay", tmp_path / "odd")
    assert (done.exit_code, done.stdout) == (2, "")
    assert cause in done.stderr
    assert str(tmp_path / "odd") in done.stderr


@pytest.mark.parametrize(
    ("line", "fields", "cause"),
    [
        (0, {"text": 7}, r"line 1: .*\$\.text"),
        (0, {"version": True}, "no format version"),
        (2, {"span": [0, 999]}, "line 3: the span"),
        (2, {"readings": "many"}, r"line 3: .*\$\.readings"),
        (-1, {"status": "refused"}, "does not fit"),
        (-1, {"value": "1e999999999"}, "exact number"),
    ],
)
def test_a_field_that_cannot_be_right_is_named(tmp_path, line, fields, cause):
    with pytest.raises(TraceError, match=cause):
        LifecycleTrace.load(edit(saved(tmp_path), line, **fields))


def test_half_a_surrogate_pair_in_a_trace_is_shown_as_an_escape(tmp_path):
    done = invoke("replay", edit(saved(tmp_path), 2, frames=["\ud800"]), "--html", tmp_path / "page.html")
    assert (done.exit_code, "\\ud800" in done.stdout, (tmp_path / "page.html").exists()) == (1, True, True)


def is_rejected_or_usable(content):
    try:
        trace = LifecycleTrace.load(io.BytesIO(content))
    except TraceError as error:
        return str(error).startswith("The input ")
    shown = invoke("replay", "-", stdin=content)
    return shown.exit_code in (0, 1) and render_page(wordstep.replay(trace)).encode().endswith(b"</html>\n")


@given(
    st.lists(st.tuples(st.integers(0, len(WHOLE)), st.integers(0, 40), st.binary(max_size=4)), min_size=1, max_size=3)
)
def test_fuzzed_bytes_give_a_trace_or_a_trace_error(splices):
    content = WHOLE
    for place, removed, added in splices:
        content = content[:place] + added + content[place + removed :]
    assert is_rejected_or_usable(content)


@given(st.sampled_from([0, 0, 0, 2, 7, 26, -1, -1]), VALUES, st.data())
def test_fuzzed_fields_give_a_trace_or_a_trace_error(line, value, data):
    records = records_in(STORED)
    holder, key = records, line
    while holder is records or (isinstance(holder[key], dict | list) and holder[key] and data.draw(st.booleans())):
        holder = holder[key]
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
    holder[key] = value
    assert is_rejected_or_usable("\n".join(map(json.dumps, records)).encode())
