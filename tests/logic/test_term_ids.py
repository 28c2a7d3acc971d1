import pytest

from wordstep.frames.terms import term_id
from wordstep.lexicon.scales import graded, scale_table
from wordstep.lexicon.vocabulary import default_lexicon


@pytest.mark.parametrize(
    ("phrase", "slot", "expected"),
    [
        ("wooden spoons", "class", "wooden_spoon"),
        ("wooden chairs", "class", "wooden_chair"),
        ("people", "class", "person"),
        ("East gate", "item", "east_gate"),
        ("Tier two", "item", "tier_two"),
        ("the blue jeans", "individual", "blue_jeans"),
        ("A", "item", "a"),
        ("the box of nails", "item", "box_of_nails"),
        ("boxes of nails", "class", "box_of_nails"),
        ("Noor's friends", "class", "friend_of_noor"),
        ("friends of Noor", "class", "friend_of_noor"),
        ("friend of Noor's", "singular", "friend_of_noor"),
        ("keys in Noor's bag", "class", "key_in_noor_'s_bag"),
        ("sports cars", "class", "sports_car"),
        ("quorbuses", "class", "quorbus"),
        ("quorbus", "singular", "quorbus"),
        ("glimps", "class", "glimp"),
        ("nervous", "class", "nervous"),
        ("has feathers", "action", "have_feathers"),
        ("fly", "ability", "can_fly"),
    ],
)
def test_term_id(phrase, slot, expected):
    assert term_id(phrase, slot) == expected


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("heavier", ("heavy", "comparative")),
        ("biggest", ("big", "superlative")),
        ("later", ("late", "comparative")),
        ("worse", ("bad", "comparative")),
        ("clever", ("clever", "plain")),
        ("teacher", ("teacher", "plain")),
    ],
)
def test_grades(word, expected):
    assert graded(word, default_lexicon()) == expected


def test_no_word_points_both_ways_and_every_exception_is_a_word_of_its_scale():
    for name, scale in scale_table().scales.items():
        assert not scale.low & scale.high, name
        assert scale.reversed | scale.unclear | set(scale.low_end_with) <= scale.low | scale.high, name
