"""Each sentence of the catalogue has one reading, with the frames that are listed for it."""

import tomllib
from pathlib import Path

import pytest
from msgspec import Struct
from msgspec.structs import astuple

from wordstep.frames.show import show_clause
from wordstep.frames.syntax import Number, Word
from wordstep.reader.lifecycle import read_text

CATALOGUE = tomllib.loads(Path(__file__).with_name("frames.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize(("sentence", "frames"), [entry for topic in CATALOGUE.values() for entry in topic.items()])
def test_a_sentence_has_its_frames(sentence, frames):
    (read,) = read_text(sentence).read
    shown = [[show_clause(clause) + "?" * clause.question for clause in reading] for reading in read.readings]
    assert shown == [frames]


def kept_spans(value):
    if isinstance(value, Word | Number):
        return [value.span]
    children = astuple(value) if isinstance(value, Struct) else value if isinstance(value, tuple) else ()
    return [span for child in children for span in kept_spans(child)]


@pytest.mark.parametrize("sentence", [sentence for topic in CATALOGUE.values() for sentence in topic])
def test_the_frames_keep_every_number(sentence):
    (read,) = read_text(sentence).read
    kept = kept_spans(read.readings)
    figures = [token for token in read.tokens if token.kind in ("number", "clock", "ordinal")]
    assert [token for token in figures if not any(start <= token.span[0] < end for start, end in kept)] == []


@pytest.mark.parametrize("topic", CATALOGUE)
def test_trying_the_plain_constructions_first_changes_no_reading(topic, monkeypatch):
    def readings():
        return [read.readings for sentence in CATALOGUE[topic] for read in read_text(sentence).read]

    plain_first = readings()
    monkeypatch.setattr("wordstep.reader.sentence.PLAIN_MARK", 1_000)
    assert readings() == plain_first


def test_a_computation_is_read_after_a_sentence_that_is_not_logic():
    story, computation = read_text("Noor has 7 shells. What is 4 times 6?").read
    assert not story.statements
    assert computation.exercises
