from fractions import Fraction

import msgspec
import pytest
from handbuilt import DOLLARS, NUMBER, PERCENT, Story, has, shells_example, sum_and_difference, two_purchases, verify

from wordstep.frames.assumptions import ASSUMPTIONS
from wordstep.frames.graph import Given, Measure
from wordstep.frames.reading import Reading
from wordstep.frames.refusal import RefusalError
from wordstep.solver import elimination, solve


def proved(reading):
    solution = solve(reading)
    verify(reading, solution)
    return solution


def refusal(reading):
    with pytest.raises(RefusalError) as caught:
        solve(reading)
    return caught.value.refusal


def one_relation(operation, result, operands, signs=None, domain="signed"):
    """None marks the asked quantity."""
    story = Story()
    asked = story.unknown(has("Noor"), NUMBER, domain)
    ids = [asked if value is None else story.number(value) for value in (result, *operands)]
    story.relate(ids[0], operation, *ids[1:], signs=signs)
    return story.ask(asked)


@pytest.mark.parametrize(
    ("operation", "result", "operands", "signs", "answer"),
    [
        ("same", None, [4], None, "4"),
        ("same", 4, [None], None, "4"),
        ("sum", None, ["0.1", "0.2"], None, "0.3"),
        ("sum", None, [], None, "0"),
        ("sum", 3, [10, None], (1, -1), "7"),
        ("sum", 20, [None, 3, None, 3], None, "7"),
        ("product", None, ["3/4", 8], None, "6"),
        ("product", 13, [None, 3], None, "13/3"),
        ("product", 12, [3, None], None, "4"),
        ("product", 0, [3, None], None, "0"),
        ("percent", None, [25, 80], None, "20"),
        ("percent", 20, [None, 80], None, "25"),
        ("percent", 20, [25, None], None, "80"),
        ("distance", None, [3, 10], None, "7"),
        ("floor", None, [17, 5], None, "3"),
        ("ceiling", None, [17, 5], None, "4"),
        ("ceiling", None, [15, 5], None, "3"),
        ("remainder", None, ["7.5", 2], None, "1.5"),
        ("gcd", None, [12, 18, 27], None, "3"),
        ("gcd", None, ["1.5", "2.5"], None, "0.5"),
        ("lcm", None, [4, 6, 10], None, "60"),
    ],
)
def test_one_relation_in_each_direction(operation, result, operands, signs, answer):
    assert proved(one_relation(operation, result, operands, signs)).answer == answer


@pytest.mark.parametrize(
    ("operation", "result", "operands", "code"),
    [
        ("distance", 3, [None, 10], "underdetermined"),
        ("floor", 3, [None, 5], "underdetermined"),
        ("ceiling", 3, [17, None], "underdetermined"),
        ("remainder", 2, [None, 5], "underdetermined"),
        ("gcd", 3, [None, 9], "underdetermined"),
        ("lcm", 12, [None, 4], "underdetermined"),
        ("product", 0, [0, None], "underdetermined"),
        ("product", 49, [None, None], "underdetermined"),
        ("product", 12, [None, 0], "impossible"),
        ("floor", None, [12, 0], "impossible"),
        ("remainder", None, [12, 0], "impossible"),
    ],
)
def test_one_relation_that_fixes_nothing(operation, result, operands, code):
    assert refusal(one_relation(operation, result, operands)).code == code


def test_a_square_has_one_root_that_is_not_negative():
    assert proved(one_relation("product", "6.25", [None, None], domain="amount")).answer == "2.5"
    assert refusal(one_relation("product", 2, [None, None], domain="amount")).code == "unsupported"
    assert refusal(one_relation("product", 2, [None, None], domain="count")).code == "impossible"
    assert refusal(one_relation("product", -4, [None, None], domain="amount")).code == "impossible"


def test_a_zero_factor_needs_no_other():
    story = Story()
    total = story.relate(story.unknown(), "product", story.unknown(), story.given(0))
    assert proved(story.ask(total)).answer == "0"


def test_systems():
    assert proved(sum_and_difference()).answer == "12"
    assert str(proved(two_purchases())) == "2 dollars"


def test_a_difference_is_known_though_neither_amount_is():
    story = Story()
    before = story.unknown(vague="some")
    after = story.relate(story.unknown(), "sum", before, story.given(9), story.given(4), signs=(1, 1, -1))
    gain = story.relate(story.unknown(), "sum", after, before, signs=(1, -1))
    assert proved(story.ask(gain)).answer == "5"


def test_one_system_can_make_another_linear():
    story = Story()
    a, b, c, d = (story.unknown() for _ in range(4))
    story.relate(story.given(5), "sum", a, b)
    story.relate(story.given(1), "sum", a, b, signs=(1, -1))
    story.relate(d, "product", a, c)
    story.relate(story.given(20), "sum", c, d)
    assert proved(story.ask(c)).answer == "5"


def test_only_needed_steps_and_their_assumptions_are_kept():
    story = Story()
    start = story.given(7)
    story.relate(story.unknown(), "sum", start, story.given(1), assumptions=("listed_parts",))
    asked = story.relate(story.unknown(), "sum", start, story.given(2), assumptions=("no_untold_changes",))
    solution = proved(story.ask(asked))
    assert [(step.kind, step.lemma, step.target) for step in solution.steps] == [("add", "add", asked)]
    assert solution.assumptions == (ASSUMPTIONS["no_untold_changes"],)


@pytest.mark.parametrize(
    ("label", "measure", "unit"),
    [
        (has("Noor", "cup of flour", plural="cups of flour"), Measure("cup", "volume"), "cups"),
        (has("Noor", "red box", plural="red boxes"), Measure("box", "count"), "boxes"),
        (has("Noor", ""), Measure("foot", "length"), "feet"),
        (has("Noor", ""), PERCENT, "percent"),
        (has("Noor", ""), NUMBER, None),
    ],
)
def test_units_are_plural(label, measure, unit):
    story = Story()
    assert proved(story.ask(story.given(1, label, measure))).unit == unit


def test_underdetermined_names_what_is_missing_and_points_at_it():
    story = Story()
    lost = story.unknown(has("Noor", verb="lost"), vague="some")
    reading = story.ask(story.relate(story.unknown(has("Noor")), "sum", story.given(7), lost, signs=(1, -1)))
    found = refusal(reading)
    assert (found.code, found.message) == ("underdetermined", "The text never says how many shells Noor lost.")
    assert reading.text[slice(*found.span)] == "some"


def test_underdetermined_blames_the_quantity_that_nothing_defines():
    story = Story()
    story.unknown(has("Mia"), vague="several")
    rope = story.unknown(has("the rope", "foot", "is", "long", "feet"))
    found = refusal(story.ask(story.relate(story.unknown(has("Ravi")), "sum", rope, story.given(2))))
    assert found.message == "The text never says how long the rope is."
    assert found.span == story.quantities[rope].spans[0]


def test_a_contradiction_anywhere_refuses():
    story = Story()
    story.relate(story.given(9, has("Ravi")), "sum", story.given(2), story.given(3))
    found = refusal(story.ask(story.given(1)))
    assert str(found) == "contradiction: The text gives both 9 and 5 for how many shells Ravi has."

    story = Story()
    a, b = story.unknown(), story.unknown()
    story.relate(story.given(3), "sum", a, b)
    story.relate(story.given(4), "sum", a, b)
    assert refusal(story.ask(story.given(1))).code == "contradiction"

    story = Story()
    story.givens.append(Given(story.given(3), Fraction(4), "text", (story.write("4"),)))
    assert refusal(story.ask(0)).code == "contradiction"


def test_domains_bind_only_what_is_connected_to_the_question():
    story = Story()
    start = story.given(3)
    story.relate(story.unknown(has("Noor", tail="left")), "sum", start, story.given(5), signs=(1, -1))
    apart = story.given(1)
    assert proved(story.ask(apart)).answer == "1"
    assert str(refusal(story.ask(start))) == (
        "impossible: By the text, how many shells Noor has left would be -2, which is less than zero."
    )


def test_a_count_is_whole_and_an_amount_need_not_be():
    assert refusal(one_relation("product", 7, [None, 2], domain="count")).code == "impossible"
    assert proved(one_relation("product", 7, [None, 2], domain="amount")).answer == "3.5"
    assert refusal(one_relation("sum", 3, [None, 5], domain="amount")).code == "impossible"


@pytest.mark.parametrize(("known_part", "fits"), [(8, False), (5, True)])
def test_open_parts_cannot_fill_less_than_nothing(known_part, fits):
    story = Story()
    whole = story.relate(story.given(5), "sum", story.given(known_part), story.unknown(), story.unknown())
    reading = story.ask(whole)
    assert proved(reading).answer == "5" if fits else refusal(reading).code == "impossible"


@pytest.mark.parametrize("delta", [0, -2])
def test_a_stated_delta_is_above_zero(delta):
    story = Story()
    asked = story.relate(story.unknown(), "sum", story.given(8), story.number(delta), schema="comparison")
    assert str(refusal(story.ask(asked))) == f"impossible: One amount cannot be {delta} more or fewer than another."


def test_a_delta_that_is_asked_for_may_be_zero():
    story = Story()
    delta = story.unknown()
    story.relate(story.given(8), "sum", story.given(8), delta, schema="comparison")
    assert proved(story.ask(delta)).answer == "0"


@pytest.mark.parametrize("operation", ["sum", "product"])
def test_nothing_is_compared_with_itself(operation):
    story = Story()
    noor, size = story.given(8), story.given(1)
    story.relate(noor, operation, *((noor, size) if operation == "sum" else (size, noor)), schema="comparison")
    assert str(refusal(story.ask(noor))) == "impossible: The text compares an amount with itself."


def with_rival(**changes):
    reading = shells_example()
    graph = reading.graphs[0]
    return msgspec.structs.replace(reading, graphs=(graph, msgspec.structs.replace(graph, **changes)))


def test_candidates_must_agree():
    graph = shells_example().graphs[0]
    assert proved(with_rival()).answer == "11"
    assert str(refusal(with_rival(asked=0))) == (
        "ambiguous: The text can be read in more than one way, giving 11 shells or 7 shells."
    )
    assert refusal(with_rival(relations=())).code == "ambiguous"
    in_dollars = tuple(msgspec.structs.replace(quantity, measure=DOLLARS) for quantity in graph.quantities)
    assert refusal(with_rival(quantities=in_dollars)).code == "ambiguous"
    assert refusal(Reading("Hello.", (), ())).code == "no_question"


def chain(length, closed):
    story = Story()
    links = [story.unknown() for _ in range(length + 1)]
    for index in reversed(range(length)):
        story.relate(links[index + 1], "sum", links[index], story.given(1))
    if closed:
        story.relate(story.given(length + 6), "sum", links[0], links[-1])
    else:
        story.relate(links[0], "same", story.given(3))
    return story.ask(links[-1])


@pytest.mark.parametrize("closed", [False, True])
def test_a_chain_of_500_takes_linear_work(closed, monkeypatch):
    monkeypatch.setattr(elimination, "MAX_WORK", 10 * 500)
    assert proved(chain(500, closed)).answer == "503"


def test_work_and_number_size_are_bounded():
    story = Story()
    total = story.unknown()
    for _ in range(400):
        total = story.relate(story.unknown(), "sum", total, story.unknown())
    assert refusal(story.ask(total)).code == "too_large"

    story = Story()
    power = story.given(9)
    for _ in range(60):
        power = story.relate(story.unknown(), "product", power, power)
    assert refusal(story.ask(power)).code == "too_large"

    story = Story()
    assert refusal(story.ask(story.given(10**5000, written="1"))).code == "too_large"
