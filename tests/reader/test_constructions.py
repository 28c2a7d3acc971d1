"""Each construction rewords the sentences beside it, and leaves its near misses alone."""

import pytest

from wordstep.reader.compose.attachment import attach
from wordstep.reader.compose.constructions import Constructions
from wordstep.reader.compose.rewording import RULES
from wordstep.reader.lifecycle import read_text


def rewords(construction, sentence):
    """Whether it applies to some parse, once the constructions before it have had their turn."""
    [read] = read_text(sentence).read
    assert read.readings, "the example has no parse"
    earlier = Constructions(RULES[: RULES.index(construction)])
    predications = (earlier.apply(each) for parse in read.readings for each in attach(parse))
    return any(Constructions([construction]).apply(each) is not each for each in predications)


def examples(side):
    cases = [pytest.param(each, text, id=f"{each.name}: {text}") for each in RULES for text in getattr(each, side)]
    return pytest.mark.parametrize(("construction", "sentence"), cases)


@examples("good")
def test_a_good_example_is_reworded(construction, sentence):
    assert rewords(construction, sentence)


@examples("bad")
def test_a_near_miss_is_left_alone(construction, sentence):
    assert not rewords(construction, sentence)


def test_every_construction_has_its_own_name_an_example_and_a_near_miss():
    assert len({each.name for each in RULES}) == len(RULES) > 0
    assert [each.name for each in RULES if not each.good or not each.bad] == []
