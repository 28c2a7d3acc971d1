from fractions import Fraction

import pytest

from wordstep.lexicon.units import constant, conversion, is_conventional, rate_unit, unit_of


@pytest.mark.parametrize(
    ("spelling", "name", "dimension"),
    [
        ("$", "dollar", "money"),
        ("bucks", "dollar", "money"),
        ("£", "pound sterling", "money"),
        ("pounds", "pound", "mass"),
        ("metres", "meter", "length"),
        ("sq ft", "square foot", "area"),
        ("cm3", "cubic centimeter", "volume"),
        ("fl oz", "fluid ounce", "volume"),
        ("° f", "degree Fahrenheit", "temperature"),
    ],
)
def test_spellings(spelling, name, dimension):
    unit = unit_of(spelling)
    assert (unit.name, unit.dimension) == (name, dimension)
    assert unit_of(name) == unit


def test_coins_are_marked_and_things_are_no_units():
    assert [unit_of(word).coin for word in ("dimes", "pennies", "cents")] == [True, True, False]
    assert unit_of("apples") is None


FACTORS = """
foot/inch 12; yard/foot 3; mile/foot 5280; kilometer/centimeter 100000; meter/mm 1000; meter/dm 10
acre/square foot 43560; hectare/square meter 10000; square yard/square foot 9; cubic foot/cubic inch 1728
gallon/quart 4; quart/pint 2; pint/cup 2; cup/fluid ounce 8; cup/tablespoon 16; tablespoon/teaspoon 3; bushel/peck 4
liter/ml 1000; liter/cc 1000; pound/ounce 16; ton/pound 2000; tonne/kg 1000; gram/mg 1000; byte/bit 8
minute/second 60; day/hour 24; fortnight/day 14; year/month 12; century/decade 10; decade/year 10; millennium/year 1000
dollar/cent 100; dollar/quarter 4; dime/nickel 2; nickel/penny 5; euro/cent 100; £/pence 100; rupee/paisa 100
"""


@pytest.mark.parametrize("entry", [entry for line in FACTORS.strip().splitlines() for entry in line.split("; ")])
def test_exact_factors(entry):
    pair, factor = entry.rsplit(" ", 1)
    big, small = pair.split("/")
    assert conversion(big, small) == constant(pair) == int(factor)
    assert conversion(small, big) == Fraction(1, int(factor))
    assert not is_conventional(big, small)


@pytest.mark.parametrize(
    ("big", "small", "factor"),
    [("month", "day", 30), ("month", "week", 4), ("year", "day", 365), ("year", "week", 52), ("year", "hour", 8760)],
)
def test_the_calendar_is_a_convention(big, small, factor):
    assert conversion(big, small) == factor == 1 / conversion(small, big)
    assert is_conventional(big, small)
    assert is_conventional(small, big)


@pytest.mark.parametrize(
    "pair",
    [
        "dollar/euro",
        "pound/pence",
        "mile/kilometer",
        "cup/ounce",
        "meter/gram",
        "celsius/fahrenheit",
        "gb/mb",
        "box/egg",
    ],
)
def test_no_factor_is_invented(pair):
    assert conversion(*pair.split("/")) is None


def test_constants():
    names = ["dozen", "pair", "number/180", "dog/leg", "tricycle/wheel", "triangle/side", "snake/leg"]
    assert [constant(name) for name in names] == [12, 2, 180, 4, 3, 3, 0]
    assert [constant(name) for name in ("number/7", "truck/wheel", "foot", "")] == [None] * 4


def test_rates():
    assert rate_unit("mph") == (unit_of("mile"), unit_of("hour"))
    assert rate_unit("kph") == (unit_of("km"), unit_of("hour"))
    assert rate_unit("mile") is None
