"""Tells random comparisons and ordering puzzles."""

from __future__ import annotations

from itertools import combinations, pairwise
from random import Random

from wordstep.evals.logic.oracle import Clue, Heights, fitting_orders, order_verdict
from wordstep.evals.logic.settings import COMPARINGS, ITEMS, PUZZLES, Puzzle
from wordstep.frames.terms import term_id

_COUNTS = {3: "three", 4: "four", 5: "five", 6: "six", 7: "seven"}
_ORDINALS = {2: "second", 3: "third", 4: "fourth"}


def ordering_problem(random: Random) -> tuple[str, str | None]:
    return puzzle_problem(random) if random.randrange(2) else comparison_problem(random)


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:] + ("" if text.endswith("?") else ".")


def _lower(first: str, second: str, holds: bool = True) -> Clue:
    return lambda heights: (heights[first] < heights[second]) == holds


def comparison_problem(random: Random) -> tuple[str, str | None]:
    wordings = random.choice(COMPARINGS)
    items = random.sample(ITEMS, random.randint(3, 4))

    def worded(low: str, high: str, form: int) -> str:
        if random.randrange(2):
            return _sentence(random.choice(wordings.lower)[form].format(a=low, b=high))
        return _sentence(random.choice(wordings.higher)[form].format(a=high, b=low))

    pairs = [(low, high) if random.randrange(5) else (high, low) for low, high in pairwise(items)]
    pairs += [(items[-1], items[0])] * (random.randrange(8) == 0)
    random.shuffle(pairs)
    told = [(low, high, True) if random.randrange(5) else (high, low, False) for low, high in pairs]
    premises = [worded(low, high, 0 if holds else 1) for low, high, holds in told]
    orders = fitting_orders(items, [_lower(*clue) for clue in told], ties=True)
    first, second = random.sample(items, 2)
    kind = random.choice(("whether", "judge", "compare", "sort"))
    gold = order_verdict(orders, _lower(first, second))
    if kind == "whether":
        question = worded(first, second, 2)
    elif kind == "judge":
        question = f"Is the following statement true, false, or unknown? {worded(first, second, 0)}"
    elif kind == "compare":
        question, gold = f"Compare {first} with {second}.", _comparison(orders, first, second)
    else:
        way = random.choice(("ascending", "descending"))
        question, gold = f"Sort {way}.", _sorted(orders, items, way == "descending")
    return " ".join([*premises, question]), gold


def _comparison(orders: list[Heights], first: str, second: str) -> str | None:
    if all(order[first] == order[second] for order in orders):
        return None
    if order_verdict(orders, _lower(first, second)) == "yes":
        return "less"
    return "greater" if order_verdict(orders, _lower(second, first)) == "yes" else "unknown"


def _sorted(orders: list[Heights], items: list[str], descending: bool) -> str | None:
    # With as many heights as items, an order with no tie is the only one that fits when no other does.
    if len(orders) != 1 or len(set(orders[0].values())) < len(items):
        return None
    return ", ".join(term_id(item, "item") for item in sorted(items, key=orders[0].__getitem__, reverse=descending))


def puzzle_problem(random: Random) -> tuple[str, str | None]:
    """Clues are added until one order is left; now and then the last is withheld."""
    puzzle, count = random.choice(PUZZLES), random.randint(3, 7)
    listed = random.sample(puzzle.things, count)
    things = [
        thing if thing[0].isupper() else f"the {thing.removeprefix('a ').removeprefix('an ')}" for thing in listed
    ]
    truth = random.sample(things, count)
    clues = [_place(puzzle, thing, height, count, random) for height, thing in enumerate(truth)]
    for low, high in combinations(truth, 2):
        subject, degrees, other = (low, puzzle.lower, high) if random.randrange(2) else (high, puzzle.higher, low)
        clues.append((f"{subject} {puzzle.verb} {random.choice(degrees)} {other}", _lower(low, high)))
    random.shuffle(clues)
    told: list[str] = []
    orders = before_last = fitting_orders(things, [], ties=False)
    for text, clue in clues:
        fewer = [order for order in orders if clue(order)]
        if len(fewer) < len(orders):
            told.append(_sentence(text))
            before_last, orders = orders, fewer
    if random.randrange(5) == 0:
        told, orders = told[:-1], before_last
    height = random.randrange(count)
    options = [_place(puzzle, thing, height, count, random) for thing in things]
    letters = "ABCDEFG"[:count]
    holding = [letter for letter, (_, clue) in zip(letters, options, strict=True) if all(map(clue, orders))]
    scene = f"{random.choice(puzzle.scenes).format(n=_COUNTS[count])}: {', '.join(listed[:-1])}, and {listed[-1]}."
    lines = [f"({letter}) {_sentence(text)[:-1]}" for letter, (text, _) in zip(letters, options, strict=True)]
    return "\n".join([" ".join([scene, *told]), "Options:", *lines]), holding[0] if holding else None


def _place(puzzle: Puzzle, thing: str, height: int, count: int, random: Random) -> tuple[str, Clue]:
    ways = [(puzzle.from_low, height + 1), (puzzle.from_high, count - height)]
    (at_end, from_end), rank = random.choice([way for way in ways if way[1] == 1 or way[1] in _ORDINALS])
    wording = at_end if rank == 1 else from_end.format(k=_ORDINALS[rank])
    return f"{thing} {puzzle.verb} {wording}", lambda heights: heights[thing] == height
