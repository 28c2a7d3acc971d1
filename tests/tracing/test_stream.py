from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from traced import ANSWERED, CLASSES, NEEDS_MEMBERS, PROBLEMS, UNREADABLE

import wordstep
from wordstep.reader import lifecycle

PARTS = [
    "Noor",
    "has",
    "7",
    "1,200",
    "3.5",
    "shells",
    "Mr.",
    "(A)",
    "Q:",
    ".",
    "?",
    "'s",
    " ",
    " ",
    " ",
    "\n",
    "é",
    "🐚",
]
TEXTS = st.sampled_from(PROBLEMS) | st.lists(st.sampled_from(PARTS), max_size=30).map("".join) | st.text(max_size=40)


def cut(data, whole):
    places = sorted(data.draw(st.lists(st.integers(0, len(whole)), max_size=25)))
    return [whole[start:end] for start, end in pairwise([0, *places, len(whole)])]


@given(TEXTS, st.booleans(), st.data())
def test_any_cutting_gives_the_events_and_the_result_of_the_whole(text, as_bytes, data):
    whole = list(wordstep.stream([text]))
    assert list(wordstep.stream(cut(data, text.encode() if as_bytes else text))) == whole
    assert whole[-1] == wordstep.parse_and_solve(text)


@given(st.binary(max_size=30), st.data())
def test_bytes_that_are_not_utf8_are_read_the_same_however_they_are_cut(tail, data):
    whole = b"Noor has \xf0\x9f" + tail
    assert list(wordstep.stream(cut(data, whole))) == list(wordstep.stream(whole.decode(errors="replace")))


@pytest.mark.parametrize("text", PROBLEMS)
def test_a_byte_at_a_time_is_the_same_as_the_whole(text):
    assert list(wordstep.stream(bytes([byte]) for byte in text.encode())) == list(wordstep.stream(text))


def test_str_and_bytes_may_alternate_and_a_broken_character_keeps_its_place():
    run = wordstep.stream([b"Zo\xc3", "", b"\xab ", "has\ud800 ", b"\xe2\x82", "7"])
    assert list(run)[-1].status == "refused"
    assert run.text == "Zoë has\ufffd \ufffd7"


def test_an_event_comes_before_the_next_chunk_is_asked_for():
    log = []

    def chunks():
        for chunk in ["Noor h", "as 1", "2 shells. ", "She"]:
            log.append(f"<{chunk}>")
            yield chunk

    for item in wordstep.stream(chunks()):
        if isinstance(item, wordstep.Event) and (item.token or item.call == "end_sentence"):
            log.append(item.token or "end")
    assert log == [
        "<Noor h>",
        "Noor",
        "<as 1>",
        "has",
        "<2 shells. >",
        "12",
        "shells",
        ".",
        "end",
        "<She>",
        "She",
        "end",
    ]


@pytest.mark.parametrize("text", PROBLEMS)
def test_events_are_numbered_and_walk_the_table_of_states(text):
    *events, _ = wordstep.stream(text)
    assert [event.number for event in events] == list(range(1, len(events) + 1))
    assert [event.before for event in events] == ["between_sentences", *(event.after for event in events[:-1])]
    assert (events[-1].call, events[-1].after) == ("finalize", "finalized")
    tokens = [(event.token, event.span) for event in events if event.call == "apply_word"]
    assert tokens == [(token.text, token.span) for token in wordstep.tokenize(text)]


def test_an_event_holds_what_the_reader_shows_at_that_point():
    reader = wordstep.Reader()
    snapshots = [reader.begin_sentence(), *map(reader.apply_word, ["Noor", "has", "7", "shells", "."])]
    snapshots.append(reader.end_sentence())
    events = list(wordstep.stream(ANSWERED))[: len(snapshots)]
    assert [(e.after, e.readings, e.expected, e.frames) for e in events] == [
        (s.state, s.readings, s.expected, s.frames) for s in snapshots
    ]
    assert events[-1].frames
    assert events[-1].span == (0, 18)


def test_every_sentence_of_logic_has_frames_that_a_person_can_read():
    ends = [event for event in wordstep.stream(CLASSES).trace().events if event.call == "end_sentence"]
    assert [bool(event.frames) for event in ends] == [True] * 4
    assert all("Rex" in frame and "span=" not in frame for frame in ends[-1].frames)


def test_a_refusal_shows_at_its_word_and_reading_resumes_at_the_next_sentence():
    *events, result = wordstep.stream(UNREADABLE)
    first = next(event for event in events if event.refusal)
    assert (first.token, first.before, first.after, first.refusal) == (")", "in_sentence", "skipping", result.refusal)
    assert next(event for event in events if event.token == "How").after == "in_sentence"


def test_options_reach_the_result():
    answers = [list(wordstep.stream(NEEDS_MEMBERS, existential_import=has))[-1].answer for has in (None, "yes", "no")]
    assert answers == [None, "valid", "invalid"]


def test_a_text_past_the_limit_stops_the_events_and_gives_the_result_of_the_whole(monkeypatch):
    monkeypatch.setattr(lifecycle, "MAX_TOKENS", 7)
    *events, result = wordstep.stream(iter(ANSWERED))
    assert [*events, result] == list(wordstep.stream(ANSWERED))
    assert sum(event.call == "apply_word" for event in events) == 8
    assert (result.refusal.code, result) == ("too_large", wordstep.parse_and_solve(ANSWERED))


def test_a_bug_in_the_reader_ends_in_a_refusal_and_a_trace(monkeypatch):
    monkeypatch.setattr(lifecycle, "finish_text", lambda *_: 1 // 0)
    with pytest.warns(wordstep.FaultWarning):
        trace = wordstep.stream(iter(ANSWERED)).trace()
    assert (trace.result.refusal.code, trace.header.text) == ("unverified", ANSWERED)
    assert trace.events[-1].call == "end_sentence"


def test_an_error_of_the_source_reaches_the_caller():
    def chunks():
        yield "Noor has "
        raise ConnectionError("dropped")

    run = wordstep.stream(chunks())
    with pytest.raises(ConnectionError):
        list(run)
    with pytest.raises(ValueError, match="no trace"):
        run.trace()


def test_a_wrong_call_is_named():
    with pytest.raises(ValueError, match="front"):
        wordstep.stream([], front="magic")
    with pytest.raises(TypeError, match="str or bytes, not int"):
        list(wordstep.stream([7]))
