"""The Reader, driven by hand: plain words, snapshots, forks and threads."""

import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

import wordstep
from wordstep import LifecycleError, Reader, Refusal

ASK = "How many shells does Noor have ?"


def read(reader, *sentences):
    for sentence in sentences:
        reader.begin_sentence()
        say(reader, sentence)
        reader.end_sentence()
    return reader


def say(reader, words):
    return [reader.apply_word(word) for word in words.split()][-1]


def proved(reader):
    reading = reader.finalize()
    trace = wordstep.solve(reading)
    wordstep.verify(reading, trace)
    return trace.value


@pytest.mark.parametrize(
    "sentences",
    [
        ["Noor has 7 shells .", "Ravi has 4 more shells than Noor .", "How many shells does Ravi have ?"],
        ["Zoë had $ 12.50 .", "She spent $ 3 .", "How much money does she have left ?"],
        ["Noor 's jar holds twenty-five shells .", "How many shells does Noor 's jar hold ?"],
    ],
)
def test_plain_words_have_the_spans_of_the_words_joined_by_spaces(sentences):
    reader = read(Reader(), *sentences)
    reading, whole = reader.finalize(), wordstep.parse_and_solve(" ".join(sentences))
    assert whole.status == "answered", str(whole)
    assert [" ".join(sentences)[slice(*report.span)] for report in reader.sentences] == sentences
    assert tuple(wordstep.realize(reading, wordstep.solve(reading)).steps) == whole.steps


def test_a_refused_plain_word_has_its_span_in_the_joined_words():
    refusal = read(Reader(), "Ravi has 2 shells .", "Noor has 7 ☃ shells .", ASK).finalize()
    assert (refusal.code, refusal.span) == ("unknown_word", (31, 32))


def test_tokens_keep_their_own_spans():
    reader = Reader()
    reader.begin_sentence()
    snapshots = [reader.apply_word(token) for token in wordstep.tokenize("  Noor   has\n7 ☃")]
    assert snapshots[-1].refusal.span == (15, 16)


@pytest.mark.parametrize("word", ["", " ", "two words", "\x00", "\ud800"])
def test_a_str_that_is_no_word_is_refused(word):
    reader = Reader()
    reader.begin_sentence()
    assert reader.apply_word(word).refusal.span == (0, len(word))


@pytest.mark.parametrize("word", [7, None, b"Noor"])
def test_a_word_of_another_type_is_an_error_that_changes_nothing(word):
    reader = Reader()
    reader.begin_sentence()
    with pytest.raises(TypeError, match=type(word).__name__):
        reader.apply_word(word)
    say(reader, "Noor has 7 shells .")
    reader.end_sentence()
    assert proved(read(reader, ASK)) == 7


def test_a_snapshot_tells_of_its_own_moment():
    reader = Reader()
    reader.begin_sentence()
    early, late = say(reader, "Noor has 7 shells in the"), say(reader, "box")
    ended = reader.end_sentence()
    assert (early.state, early.refusal, early.frames) == ("in_sentence", None, ())
    assert early.readings > 0
    assert "a noun" in early.expected
    assert "the end of the sentence" not in early.expected
    assert "the end of the sentence" in late.expected
    assert (ended.state, ended.readings, len(ended.frames)) == ("between_sentences", 1, 1)


def test_a_refusal_comes_with_its_word_and_not_at_the_end():
    reader = Reader()
    reader.begin_sentence()
    assert say(reader, "How").refusal is None
    stuck = say(reader, "the")
    assert (stuck.refusal.code, stuck.readings, stuck.expected) == ("unexpected_word", 0, ())


def test_a_call_out_of_order_names_the_calls_that_would_do():
    with pytest.raises(LifecycleError, match=r"apply_word\(\) is out of order.*begin_sentence\(\) or finalize\(\)"):
        Reader().apply_word("Noor")


def test_forks_in_mid_sentence_go_their_own_ways():
    reader = read(Reader(), "Noor has 7 shells .")
    reader.begin_sentence()
    say(reader, "She")
    gaining, stuck = reader.fork(), reader.fork()
    for each, words in ((stuck, "☃ ."), (gaining, "finds 5 shells ."), (reader, "loses 2 shells .")):
        say(each, words)
        each.end_sentence()
        read(each, ASK)
    assert isinstance(stuck.finalize(), Refusal)
    assert (proved(gaining), proved(reader)) == (12, 5)


@pytest.fixture
def eager_switching():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(interval)


THREADS = 6


def test_forks_in_several_threads_do_not_disturb_one_another(eager_switching):
    start = read(Reader(), "Noor has 7 shells .")
    start.begin_sentence()
    say(start, "She finds")
    together = Barrier(THREADS, timeout=60)

    def finish(number):
        reader = start.fork()
        together.wait()
        say(reader, f"{number} shells .")
        reader.end_sentence()
        return proved(read(reader, ASK))

    numbers = range(2, 2 + 10 * THREADS)
    with ThreadPoolExecutor(THREADS) as pool:
        assert list(pool.map(finish, numbers)) == [7 + number for number in numbers]


def test_whole_problems_in_several_threads_give_the_same_bytes(eager_switching):
    texts = [
        text
        for n in range(2, 22)
        for text in (
            f"Ida has {n} boxes. Each box holds 4 pens. How many pens does Ida have?",
            f"Omar had 12 figs. He ate {n} figs. How many figs does he have left?",
            f"Mina has {n} ☃ cups. How many cups does she have?",
        )
    ]
    with ThreadPoolExecutor(THREADS) as pool:
        threaded = list(pool.map(wordstep.parse_and_solve, texts))
    assert [result.to_json() for result in threaded] == [wordstep.parse_and_solve(text).to_json() for text in texts]
    assert {result.status for result in threaded} == {"answered", "refused"}
