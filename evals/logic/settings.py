"""What the ordering problems are about, and the words for each."""

from __future__ import annotations

from typing import NamedTuple


class Comparing(NamedTuple):
    """Wordings of `{a}` being lower than `{b}`, and higher. Each is (statement, denial, question)."""

    lower: tuple[tuple[str, str, str], ...]
    higher: tuple[tuple[str, str, str], ...]


def _being(*degrees: str) -> tuple[tuple[str, str, str], ...]:
    return tuple((f"{{a}} is {d} {{b}}", f"{{a}} is not {d} {{b}}", f"is {{a}} {d} {{b}}?") for d in degrees)


def _doing(verb: str, helper: str, base: str, *degrees: str) -> tuple[tuple[str, str, str], ...]:
    return tuple(
        (f"{{a}} {verb} {d} {{b}}", f"{{a}} {helper} not {base} {d} {{b}}", f"{helper} {{a}} {base} {d} {{b}}?")
        for d in degrees
    )


COMPARINGS = (
    Comparing(_being("shorter than", "less tall than"), _being("taller than", "less short than")),
    Comparing(_being("earlier than", "before"), _being("later than", "after")),
    Comparing(_being("below", "beneath"), _being("above")),
    Comparing(_being("to the left of", "left of"), _being("to the right of")),
    Comparing(
        _being("cheaper than", "less expensive than") + _doing("costs", "does", "cost", "less than"),
        _being("more expensive than") + _doing("costs", "does", "cost", "more than"),
    ),
    Comparing(_being("smaller than") + _doing("fits", "does", "fit", "inside"), _being("bigger than", "larger than")),
    Comparing(
        _being("lighter than") + _doing("weighs", "does", "weigh", "less than"),
        _being("heavier than", "less light than"),
    ),
    Comparing(
        _doing("runs", "does", "run", "slower than", "more slowly than", "less fast than"),
        _doing("runs", "does", "run", "faster than", "more quickly than"),
    ),
    Comparing(
        _doing("arrived", "did", "arrive", "earlier than", "before"),
        _doing("arrived", "did", "arrive", "later than", "after"),
    ),
)
ITEMS = ("Noor", "Ravi", "Mary Ann", "East gate", "West gate", "Tier two", "A", "B", "the red kite", "the red van")


class Puzzle(NamedTuple):
    """`{n}` is the count in words. Places are (the end itself, a place `{k}` from that end)."""

    scenes: tuple[str, ...]
    things: tuple[str, ...]  # as the list names them
    verb: str
    lower: tuple[str, ...]
    higher: tuple[str, ...]
    from_low: tuple[str, str]
    from_high: tuple[str, str]


PUZZLES = (
    Puzzle(
        ("On a window sill, there are {n} pots", "Along a wall stand {n} pots", "A potter displays {n} pots"),
        ("a tall jug", "a blue vase", "a green vase", "an urn", "a tea caddy", "a cream jug", "an ink well"),
        "is", ("to the left of",), ("to the right of",),
        ("the leftmost", "the {k} from the left"), ("the rightmost", "the {k} from the right"),
    ),
    Puzzle(
        ("In a tower, there are {n} flats", "A stack holds {n} crates"),
        ("a red one", "a pink one", "a grey one", "a teal one", "an amber one", "a black one", "a tan one"),
        "is", ("below",), ("above",),
        ("at the bottom", "{k} from the bottom"), ("the highest", "the {k} from the top"),
    ),
    Puzzle(
        ("In a rowing race, there were {n} rowers", "A spelling contest had {n} finalists"),
        ("Noor", "Ravi", "Will", "May", "Tomas", "Mary Ann", "Ines"),
        "finished", ("above", "before", "ahead of"), ("below", "after", "behind"),
        ("first", "{k}"), ("last", "{k}-to-last"),
    ),
    Puzzle(
        ("In a harbour museum, there are {n} boats", "A collector owns {n} boats"),
        ("a canoe", "a paddle steamer", "a ferry", "a tug", "an ice breaker", "a sloop", "a barge"),
        "is", ("newer than", "less old than"), ("older than",),
        ("the newest", "the {k}-newest"), ("the oldest", "the {k} oldest"),
    ),
    Puzzle(
        ("A market stall offers {n} vegetables", "At the grocer's, there are {n} vegetables"),
        ("leeks", "sweet potatoes", "radishes", "green beans", "broad beans", "turnips", "onions"),
        "are", ("less expensive than", "cheaper than"), ("more expensive than",),
        ("the cheapest", "the {k}-cheapest"), ("the most expensive", "the {k}-most expensive"),
    ),
)  # fmt: skip
