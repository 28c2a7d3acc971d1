"""Each sentence of the catalogue has one reading, with the frames that are listed for it."""

import tomllib
from pathlib import Path

import pytest

from wordstep.frames.show import show_clause
from wordstep.reader.lifecycle import read_text

CATALOGUE = tomllib.loads(Path(__file__).with_name("frames.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize(("sentence", "frames"), [entry for topic in CATALOGUE.values() for entry in topic.items()])
def test_a_sentence_has_its_frames(sentence, frames):
    (read,) = read_text(sentence).read
    shown = [[show_clause(clause) + "?" * clause.question for clause in reading] for reading in read.readings]
    assert shown == [frames]
