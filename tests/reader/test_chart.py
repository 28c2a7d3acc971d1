"""The chart on toy grammars, where a word is its own symbol and digits are of the class N."""

from math import comb

import pytest

from wordstep.reader import chart as chart_module
from wordstep.reader.chart import MAX_MARK_GAP, Chart, TooManyReadingsError
from wordstep.reader.rules import Family, Grammar, Marked, same


class Toy:
    def __init__(self, *rules, goals=("S",)):
        family = Family()
        for production, build, *mark in rules:
            family.rule(production, mark=sum(mark))(build)
        self.grammar = Grammar(family.rules)
        self.chart = Chart(self.grammar, goals)

    def feed(self, words, chart=None):
        entries = [("N", int(word)) if word.isdigit() else (word, word) for word in words.split()]
        return all((chart or self.chart).advance([(self.grammar.symbols[name], value, 0)]) for name, value in entries)

    def values(self, words):
        assert self.feed(words)
        return self.chart.readings().get("S", [])


def children(*values):
    return values


NUMBER = ("S -> N", same)
ADDING = ("S -> S + N", lambda left, _, right: left + right)
TREES = ("S -> S S", children)


def test_left_and_right_recursion():
    assert Toy(NUMBER, ("S -> S - N", lambda left, _, right: left - right)).values("9 - 4 - 2") == [3]
    assert Toy(NUMBER, ("S -> N - S", lambda left, _, right: left - right)).values("9 - 4 - 2") == [7]


def test_nesting_must_close():
    toy = Toy(NUMBER, ("S -> ( S )", lambda _, inner, __: [inner]))
    assert toy.values("( ( 1 )") == []
    assert toy.values(")") == [[[1]]]
    assert not toy.feed(")")


@pytest.mark.parametrize("leaves", range(1, 8))
def test_every_tree_is_found(leaves):
    catalan = comb(2 * (leaves - 1), leaves - 1) // leaves
    trees = Toy(NUMBER, TREES).values("1 " * leaves)
    assert len(trees) == len(set(trees)) == catalan


def test_equal_meanings_are_merged():
    # Unmerged, these are over 10^14 trees.
    assert Toy(NUMBER, ("S -> S S", lambda left, right: left + right)).values("1 " * 30) == [30]


def test_a_cycle_of_rules_ends():
    assert Toy(NUMBER, ("S -> Other", same), ("Other -> S", same)).values("4") == [4]


@pytest.mark.parametrize(
    ("words", "value"),
    [("1", (None, 1, None)), ("a 1", ("a", 1, None)), ("1 !", (None, 1, "!")), ("the 1 !", ("the", 1, "!"))],
)
def test_a_place_that_is_left_out_is_none(words, value):
    assert Toy(("S -> a|the? N !?", children)).values(words) == [value]


def test_a_question_mark_can_be_a_word():
    for production in ("S -> N ?", "S -> N .|?"):
        toy = Toy((production, children))
        assert toy.values("1") == []
        assert toy.values("?") == [(1, "?")]


def test_features_are_checked_as_a_phrase_completes():
    rules = ("Even -> N", lambda n: None if n % 2 else n), ("S -> Even cups", children)
    assert Toy(*rules).values("2 cups") == [(2, "cups")]
    odd = Toy(*rules)
    assert odd.feed("3")
    assert not odd.feed("cups")


def test_a_token_that_fits_nowhere_leaves_the_chart_as_it_was():
    toy = Toy(NUMBER, ADDING)
    assert not toy.feed("+")
    assert toy.feed("1 +")
    assert not toy.feed("+")
    assert not toy.chart.advance([])
    assert toy.values("2") == [3]


def test_a_reading_covers_every_token():
    toy = Toy(NUMBER, ADDING)
    assert toy.chart.readings() == {}
    assert [toy.values(word) for word in ("1", "+", "2")] == [[1], [], [3]]


def test_only_the_least_marked_readings_survive():
    plain, odd = ("S -> N", lambda n: "plain" if n else None), ("S -> N", lambda n: "odd", 1)
    assert Toy(odd, plain).values("1") == ["plain"]
    assert Toy(odd, plain).values("0") == ["odd"]
    assert Toy(plain, ("S -> N", lambda n: Marked("fixed", -1))).values("1") == ["fixed"]


@pytest.mark.parametrize(("mark", "values"), [(0, {"noun", "verb"}), (1, {"noun"})])
def test_a_token_may_be_of_several_classes(mark, values):
    toy = Toy(("S -> NOUN|VERB", same))
    assert toy.chart.advance([(toy.grammar.symbols["VERB"], "verb", mark), (toy.grammar.symbols["NOUN"], "noun", 0)])
    assert set(toy.chart.readings()["S"]) == values


@pytest.mark.parametrize(("mark", "values"), [(MAX_MARK_GAP, ["odd"]), (MAX_MARK_GAP + 1, [])])
def test_a_marked_phrase_waits_its_turn_only_within_the_gap(mark, values):
    only_odd = ("S -> Part", lambda part: part if part == "odd" else None)
    assert Toy(("Part -> N", same), ("Part -> N", lambda n: "odd", mark), only_odd).values("1") == values


def test_each_goal_has_its_own_readings():
    toy = Toy(NUMBER, ("Name -> N", str, 5), ("Unasked -> N", same), goals=("S", "Name"))
    assert toy.feed("4")
    assert toy.chart.readings() == {"S": [4], "Name": ["4"]}


def test_the_outlook_names_what_may_come_next():
    toy = Toy(NUMBER, ADDING)
    assert set(toy.chart.outlook()[1]) == {"S", "N"}
    assert toy.feed("1")
    assert toy.chart.outlook() == (2, ["+"])
    assert toy.feed("+")
    assert toy.chart.outlook() == (1, ["N"])


def test_a_fork_is_independent():
    toy = Toy(NUMBER, ADDING)
    assert toy.feed("1 +")
    twin = toy.chart.fork()
    assert toy.feed("10 + 100", twin)
    assert toy.values("2") == [3]
    assert twin.readings() == {"S": [111]}


def test_work_is_bounded_by_counting(monkeypatch):
    monkeypatch.setattr(chart_module, "MAX_WORK", 500)
    assert len(Toy(NUMBER, TREES).values("1 " * 4)) == 5
    with pytest.raises(TooManyReadingsError):
        Toy(NUMBER, TREES).values("1 " * 9)


def test_looking_at_the_chart_spends_none_of_its_work(monkeypatch):
    monkeypatch.setattr(chart_module, "MAX_WORK", 50)
    toy = Toy(NUMBER, ADDING)
    assert toy.feed("1 + 2")
    for _ in range(100):
        toy.chart.outlook()
        toy.chart.readings()
    assert toy.values("+ 3") == [6]


@pytest.mark.parametrize(("mark", "goals"), [(2, {"S", "Name"}), (3, {"Name"})])
def test_a_ceiling_keeps_out_marked_phrases_of_the_first_goal_only(mark, goals):
    toy = Toy(("S -> Part", same), ("Part -> N", same, mark), ("Name -> N", str, 5))
    chart = Chart(toy.grammar, ("S", "Name"), ceiling=2)
    assert toy.feed("4", chart)
    assert set(chart.readings()) == goals
