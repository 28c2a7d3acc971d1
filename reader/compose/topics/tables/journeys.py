"""Two trips: there and back, one road at two speeds, one leg after another, or with a current and against it."""

from __future__ import annotations

from wordstep.lexicon.story_words import (
    GENERAL,
    MOTION,
)
from wordstep.reader.compose.phrases import (
    norm,
)
from wordstep.reader.compose.topics.story_figures import Figure, said
from wordstep.reader.compose.topics.tables.story import need, only
from wordstep.reader.compose.topics.tables.table import Row, Table
from wordstep.reader.compose.topics.tables.trips import Trips

_AVERAGE = "The average speed is the whole distance divided by the whole time."
_ANY_DISTANCE = "Any distance gives the same average, so take 1 each way."


def legs(table: Table) -> None:
    need(not any(table.words & MOTION[name] for name in ("with", "against", "chase", "toward", "apart")))
    trips = Trips(table, "two trips")
    road, whole = _road(table), trips.of_trip(Row("the whole journey", frozenset()), {})
    shared = {"length": trips.cell("length", "the distance each way" if road == "return" else "the distance")}
    shared = {} if road in ("", "summed") else shared
    for name in ("the first trip", "the way back" if road == "return" else "the second trip"):
        trips.of_trip(table.add_row(name), shared)
    totals = [each for each in trips.figures if _is_of_whole(each) or (road, each.column) == ("summed", "length")]
    need(road or len(totals) > 1 or (table.asked.dimension == "speed" and table.asked in totals))
    told: dict[Figure, Row] = {}
    for figure in trips.figures:
        if figure in totals or figure.column in shared:
            table.enter((whole.cells if figure in totals else shared)[figure.column], figure)
        else:
            told[figure] = _leg(table, figure, told)
            trips.enter(told[figure], figure)
    _sum_up(trips, whole, shared, road)


def _road(table: Table) -> str:
    """Why the trips are of one length: it is a "return", it is "said", or it is "supposed" where speeds are compared.

    Compared speeds with a distance told are "summed": that distance is the whole.
    """
    if table.words & (MOTION["back"] | MOTION["round"]):
        return "return"
    if "same" in table.words and table.words & MOTION["road"]:
        return "said"
    if any(figure.is_comparing for figure in table.of("speed")) and len(table.of("time")) == 2:
        return "summed" if any(figure.value for figure in table.of("length")) else "supposed"
    return ""


def _sum_up(trips: Trips, whole: Row, shared: dict[str, int], road: str) -> None:
    table, note = trips.table, _AVERAGE
    if shared and all(figure.column == "speed" for figure in trips.figures):
        table.known(shared["length"], "number/1")
        note = f"{note} {_ANY_DISTANCE}"
    for name in ("time", "length"):
        table.add(whole.cells[name], table.column(name))
    trips.join()
    if road == "supposed":
        table.assume("same_road")
    table.times(whole.cells["length"], whole.cells["speed"], whole.cells["time"], "rate", note)


def _is_of_whole(figure: Figure) -> bool:
    if figure.dimension == "speed":
        return figure.is_asked and bool(figure.around & GENERAL["average"]) and not figure.around & MOTION["back"]
    return bool(figure.around & (GENERAL["total"] | MOTION["round"]))


def _leg(table: Table, figure: Figure, told: dict[Figure, Row]) -> Row:
    """The trip of its clause, the way back, the trip that its words name, or the first that has room for it."""
    names = _names(table, figure)
    filled = {(row, each.column) for each, row in told.items()}
    own = [row for each, row in told.items() if each.says is figure.says and (row, figure.column) not in filled]
    back = table.rows[1:] if figure.around & MOTION["back"] else []
    named = table.matching(names) if len(set(told.values())) == 2 else []
    row = next(iter(own + back + (named if len(named) == 1 else [])), None) or _with_room(table, figure, filled)
    row.names |= names
    return row


def _names(table: Table, figure: Figure) -> frozenset[str]:
    says, measured = figure.says, [each.part for each in table.beside(figure)]
    asides = [item for each in says.asides for item in (each.verb, *each.parts)]
    plain = [part for part in says.parts if part not in measured]
    return table.story.names(figure.doer, figure.title, says.verb, *plain, *asides)


def _with_room(table: Table, figure: Figure, filled: set[tuple[Row, str]]) -> Row:
    if figure.is_asked and (picked := table.picked(figure.own | said(figure.doer))):
        return picked
    columns = [each.column for each in table.beside(figure) if not _is_of_whole(each)]
    free = [row for row in table.rows if all((row, column) not in filled for column in columns)]
    are_both_told = len({row for row, _ in filled}) == 2
    return only(free if figure.is_asked or (figure.is_comparing and are_both_told) else free[:1])


def stream(table: Table) -> None:
    """A current or a wind adds its speed one way, and takes it away the other."""
    need(table.words & (MOTION["with"] | MOTION["against"]) or {"with", "current"} <= table.words)
    trips = Trips(table, "current")
    own, flow = trips.cell("speed", "the speed with no current"), trips.cell("speed", "the speed of the current")
    shared = _alike_both_ways(trips)
    helped, hindered = (
        trips.of_trip(table.add_row(f"the trip {way} the current"), shared) for way in ("with", "against")
    )
    for figure in trips.figures:
        way = _way(figure)
        if figure.dimension == "speed" and (figure.near & MOTION["still"] or not way):
            is_flow = (said(figure.doer, *figure.hosts) | figure.own) & MOTION["stream"]
            table.enter(flow if is_flow and not figure.near & MOTION["still"] else own, figure)
        else:
            need(way or figure.column in shared)
            trips.enter(hindered if way == "against" else helped, figure)
    table.add(helped.cells["speed"], [own, flow])
    table.add(hindered.cells["speed"], [own], [flow])
    trips.join()


def _alike_both_ways(trips: Trips) -> dict[str, int]:
    columns = [figure.column for figure in trips.figures]
    if columns.count("length") == 1 and columns.count("time") > 1:
        return {"length": trips.cell("length", "the distance each way")}
    return {"time": trips.cell("time", "each trip", "takes")} if "same" in trips.table.words else {}


def _way(figure: Figure) -> str:
    """ "With" the current or "against" it, by the nearest words that say just one."""
    parts = figure.says.parts + [part for aside in figure.says.asides for part in aside.parts]
    for words in (figure.near, figure.around, said(*parts)):
        if len(ways := [way for way in ("with", "against") if words & MOTION[way]]) == 1:
            return ways[0]
    return "with" if any(norm(part.word) == "with" and said(part.phrase) & MOTION["stream"] for part in parts) else ""
