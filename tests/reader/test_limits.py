"""Past each limit the refusal is `too_large`; within them, long stories are answered."""

from itertools import pairwise, product

import pytest

from wordstep import parse_and_solve, stream, tokenize
from wordstep.reader import chart, lifecycle, limits, stories
from wordstep.solver import arithmetic, elimination

ASK = "How many shells does Noor have?"


def too_large(text, front="auto"):
    """The message, and the words that it blames. A blown stack gives this code too, with no sentences."""
    result = parse_and_solve(text, front)
    assert result.refusal and result.refusal.code == "too_large", str(result)
    assert result.sentences
    return result.refusal.message, result.refusal.span


def story(*, pairs, gain, loss):
    return " ".join(["Noor has 7 shells.", *[gain, loss] * pairs, ASK])


@pytest.mark.parametrize(
    ("gain", "loss"),
    [
        ("Noor finds 3 shells.", "Noor loses 2 shells."),
        ("Then she found 3 more.", "She gave 2 of them to Ravi."),
        ("Noor found 3 shells on the beach that day.", "Then she gave 2 of her shells to Ravi."),
    ],
)
def test_a_story_of_500_short_sentences_is_answered(gain, loss):
    result = parse_and_solve(story(pairs=249, gain=gain, loss=loss))
    assert (result.value, len(result.sentences)) == (7 + 249, 500), str(result)


def test_a_story_of_many_holders_is_answered():
    names = ["Z" + "".join(letters) for letters in product("aeiou", "bdgk", "aeiou")]
    result = parse_and_solve(" ".join([*(f"{name} has 3 shells." for name in names), "Noor has 7 shells.", ASK]))
    assert result.value == 7, str(result)


def test_a_text_is_refused_at_its_first_word_too_many():
    text = story(pairs=limits.MAX_TOKENS // 10, gain="Noor finds 3 shells.", loss="Noor loses 2 shells.")
    message, span = too_large(text)
    assert f"{limits.MAX_TOKENS:,}" in message
    assert span == tokenize(text)[limits.MAX_TOKENS].span


@pytest.mark.parametrize("front", ["auto", "reader", "hybrid", "regex"])
def test_no_front_answers_from_the_part_of_a_text_that_is_within_the_characters(front):
    within = f"Noor has 7 shells. {ASK}".ljust(limits.MAX_CHARACTERS)
    assert parse_and_solve(within, front).value == 7
    text = within + "Noor loses 2 shells."
    message, span = too_large(text, front)
    assert f"{limits.MAX_CHARACTERS:,}" in message
    assert span == (limits.MAX_CHARACTERS, len(text))


@pytest.mark.parametrize("size", [1_000, 33_333])
def test_a_stream_stops_at_the_same_character_however_it_is_cut(size):
    text = "Noor has 7 shells.".ljust(limits.MAX_CHARACTERS - 7) + f"Noor finds 2 shells. {ASK}"
    *events, result = stream(text[at : at + size] for at in range(0, len(text), size))
    assert [event.token for event in events if event.token][-2:] == ["Noor", "fi"]
    assert result == parse_and_solve(text)


def test_a_limit_of_the_whole_text_outranks_an_earlier_refusal(monkeypatch):
    text = f"Noor has ☃ shells. Noor finds 3 shells. {ASK}"
    assert parse_and_solve(text).refusal.code == "unknown_word"
    monkeypatch.setattr(lifecycle, "MAX_TOKENS", 8)
    assert too_large(text)[1] == tokenize(text)[8].span


def test_the_work_of_a_whole_text_is_counted(monkeypatch):
    text = story(pairs=20, gain="Noor finds 3 shells.", loss="Noor loses 2 shells.")
    assert parse_and_solve(text).value == 27
    monkeypatch.setattr(lifecycle, "MAX_TEXT_WORK", 1_000)
    assert "too many long sentences" in too_large(text)[0]


def test_a_sentence_is_refused_at_its_first_word_too_many(monkeypatch):
    monkeypatch.setattr(chart, "MAX_WORK", 10**9)  # so that only the length can be at fault
    text = "Noor has 7 shells" + "; Noor finds 3 shells" * (limits.MAX_SENTENCE_TOKENS // 5) + f". {ASK}"
    message, span = too_large(text)
    assert str(limits.MAX_SENTENCE_TOKENS) in message
    assert span == tokenize(text)[limits.MAX_SENTENCE_TOKENS].span


def test_a_sentence_as_long_as_the_longest_real_ones_is_answered():
    text = "Noor had 7 shells" + ", and then she found 3 shells" * 14 + f". {ASK}"
    result = parse_and_solve(text)
    assert result.value == 7 + 3 * 14, str(result)


def test_a_sentence_with_too_many_readings_is_refused_before_its_end():
    text = "Noor has 7 shells" + " and 3 boxes of cups" * 25 + f". {ASK}"
    message, span = too_large(text)
    assert "too many ways" in message
    assert span[1] < text.index(".")


def test_the_readings_of_a_whole_text_are_counted(monkeypatch):
    text = f"Noor has 7 shells. {ASK}"
    assert parse_and_solve(text).value == 7
    monkeypatch.setattr(stories, "MAX_CANDIDATES", 0)
    assert "too many ways" in too_large(text)[0]


def test_deep_nesting_is_too_large():
    text = "Noor has 7 shells in " + "the box in " * limits.MAX_SENTENCE_TOKENS + f"the shed. {ASK}"
    assert too_large(text)[1][1] < text.index(".")


@pytest.mark.parametrize("digits", [400, 5_000])  # Python itself will not convert more than 4,300
def test_a_number_with_too_many_digits_is_too_large(digits):
    assert too_large(f"Noor has {'9' * digits} shells. {ASK}")[1] == (9, 9 + digits)


def test_a_long_number_within_the_limit_is_exact():
    assert parse_and_solve(f"Noor has {'9' * 60} shells. She finds 1 shell. {ASK}").value == 10**60


def test_a_value_that_grows_past_the_limit_is_too_large():
    factor = 2 ** (arithmetic.MAX_BITS // 4)
    names = ["Ida", "Omar", "Ravi", "Mina", "Hugo", "Noor"]
    chain = [f"{name} has {factor} times as many shells as {base}." for base, name in pairwise(names)]
    assert (
        parse_and_solve(" ".join(["Ida has 1 shell.", *chain[:2], "How many shells does Ravi have?"])).value
        == factor**2
    )
    assert "too many digits" in too_large(" ".join(["Ida has 1 shell.", *chain, ASK]))[0]


def test_the_work_of_elimination_is_counted(monkeypatch):
    text = f"Noor and Ravi have 30 shells in all. Noor has 4 more shells than Ravi. {ASK}"
    assert parse_and_solve(text).value == 17
    monkeypatch.setattr(elimination, "MAX_WORK", 1)
    assert "too many unknowns" in too_large(text)[0]
