"""Two movers that meet, part, or go one way with one of them ahead."""

from __future__ import annotations

from wordstep.frames.syntax import Phrase
from wordstep.lexicon.story_words import (
    GENERAL,
    MOTION,
)
from wordstep.reader.compose.phrases import (
    is_named,
    noun,
)
from wordstep.reader.compose.topics.story_figures import Figure, said
from wordstep.reader.compose.topics.tables.story import given, need, only
from wordstep.reader.compose.topics.tables.table import PLACES, Row, Table
from wordstep.reader.compose.topics.tables.trips import Trips


def two_movers(table: Table) -> None:
    course = _course(table.words)
    trips = Trips(table, "catching up" if course == "chase" else "two movers")
    speeds = [figure for figure in table.of("speed") if not (figure.is_asked and figure.is_of_all)]
    delays = [figure for figure in table.of("time") if _is_delay(figure)]
    _enter_speeds(trips, speeds, {} if delays else {"time": trips.cell("time", "they", "travel for")})
    fast = _faster(table, course)
    for figure in delays:
        _enter_delay(trips, figure, fast if course == "chase" else None)
    rest = [figure for figure in trips.figures if figure not in speeds + delays]
    gaps = [figure for figure in rest if _is_gap(figure, course)]
    _close_gap(trips, gaps, fast, course)
    for figure in rest:
        if figure.dimension == "speed":
            table.ask_all(table.column("speed"))
        elif figure not in gaps:
            trips.enter(
                _timed(table, figure, fast, course) if delays else _measured(table, figure, fast, course), figure
            )
    trips.join()


def _course(words: frozenset[str]) -> str:
    """How they go: "toward" each other, "opposite" ways, in a "chase", or side by side "along" one road."""
    need(not words & (MOTION["with"] | MOTION["against"]))
    is_one_way = {"same", "direction"} <= words
    if words & MOTION["opposite"] or any(set(pair.split()) <= words for pair in MOTION["bearings"]):
        return "toward" if words & MOTION["toward"] else "opposite"
    if words & MOTION["chase"] and not words & MOTION["toward"] - {"meet"}:
        return "chase"
    need(words & (MOTION["apart"] if is_one_way else MOTION["toward"]))
    return "along" if is_one_way else "toward"


def _enter_speeds(trips: Trips, speeds: list[Figure], shared: dict[str, int]) -> None:
    """Each speed that is told brings in a mover. So does the one that it is compared with, or that is asked about."""
    table = trips.table
    rows = {figure: _brought_in(table, figure) for figure in speeds if not figure.is_asked}
    if len(table.rows) == 1:
        others = [_owner(each) for figure in speeds if figure.says.standard for each in figure.says.standard.phrases]
        others += [given(figure.doer) for figure in speeds if figure.is_asked]
        table.holder(others[0]) if others else table.add_row("the other")
    need(len(table.rows) == 2)
    for row in table.rows:
        trips.of_mover(row, shared)
    for figure in speeds:
        trips.enter(rows.get(figure) or _mover(table, figure), figure)


def _brought_in(table: Table, speed: Figure) -> Row:
    who, place = speed.doer, len(table.rows)
    if not speed.is_of_all:
        return _mover(table, speed)
    need(place < 2)
    if who is not None and len(who.conjuncts) == 2:
        return table.holder(who.conjuncts[place])
    return table.add_row(f"{PLACES[place]} {noun(who) if is_named(who) else 'one'}")


def _owner(phrase: Phrase) -> Phrase:
    inner = phrase.of or phrase.owner
    return _owner(inner) if inner is not None and noun(phrase) in GENERAL["empty"] | {""} else phrase


def _mover(table: Table, figure: Figure) -> Row:
    return table.holder(given(figure.doer))


def _faster(table: Table, course: str) -> Row:
    speeds = table.column("speed")
    if table.larger is not None:
        return table.rows[speeds.index(table.larger[0])]
    if course == "chase" and table.asked.dimension == "speed":
        need(table.asked.around & MOTION["chase"])
        return _mover(table, table.asked)
    return max(table.rows, key=lambda row: table.draft.value(row.cells["speed"]) or 0)


def _is_delay(figure: Figure) -> bool:
    is_shift = figure.part is not None and figure.part.kind == "shift"
    is_marked = is_shift or bool((figure.near - {figure.word}) & (MOTION["later"] | MOTION["earlier"]))
    return is_marked and not figure.is_asked and not figure.is_of_all


def _enter_delay(trips: Trips, figure: Figure, chaser: Row | None) -> None:
    """A head start is given or had, so in a chase it is the speeds that tell whose it is."""
    table = trips.table
    if figure.near & MOTION["earlier"]:
        late = chaser or table.other(_mover(table, figure))
    else:
        late = _mover(table, figure)
        table.beyond(chaser not in (None, late), "when a slower one that sets out later catches up")
    wait = table.enter(trips.cell("time", late.words, "sets out", "later"), figure)
    table.add(table.other(late).cells["time"], [late.cells["time"], wait])


def _measured(table: Table, figure: Figure, fast: Row, course: str) -> Row:
    """With one start they have one time, and in a chase one distance."""
    return fast if figure.column == "time" or (figure.is_of_all and course == "chase") else _mover(table, figure)


def _timed(table: Table, figure: Figure, fast: Row, course: str) -> Row:
    """With two starts, a time is the chaser's unless it is said of the other."""
    is_from_event = any(each.link == "after" for each in table.story.sentence_of(figure.says))
    table.beyond(figure.is_asked and (is_from_event or "after" in said(*figure.after)), "a time from another start")
    need(course == "chase" or not figure.is_of_all)
    return fast if figure.is_of_all else _mover(table, figure)


def _is_gap(figure: Figure, course: str) -> bool:
    is_marked = bool(figure.around & (MOTION["apart"] | MOTION["earlier"]))
    is_state = figure.says.lemma in ("be", "live") and not figure.is_asked
    return figure.column == "length" and (is_marked or is_state or (figure.is_of_all and course != "chase"))


def _close_gap(trips: Trips, gaps: list[Figure], fast: Row, course: str) -> None:
    table = trips.table
    far, near = fast.cells["length"], table.other(fast).cells["length"]
    if not gaps:
        need(course == "chase")
        table.relate("same", "identity", far, near, note="When one catches up, both have gone the same distance.")
    elif course in ("chase", "along"):
        gap = table.enter(trips.cell("length", "the gap between them"), only(gaps))
        table.add(gap, [far], [near], note="They go the same way, so the gap is the difference of the distances.")
    else:
        table.add(
            _covered(trips, gaps, course), table.column("length"), note="They go opposite ways, so the distances add."
        )


def _covered(trips: Trips, gaps: list[Figure], course: str) -> int:
    """The one gap that is told, or the change from the first gap to the second."""
    table = trips.table
    if len(gaps) == 1:
        return table.enter(trips.cell("length", "the gap between them"), gaps[0])
    need(len(gaps) == 2 and "meet" not in table.words and "past" not in gaps[1].says.cues - gaps[0].says.cues)
    first = table.enter(trips.cell("length", "the gap at the start"), gaps[0])
    last = table.enter(trips.cell("length", "the gap at the end"), gaps[1])
    wide, narrow = (first, last) if course == "toward" else (last, first)
    return table.add(trips.cell("length", "the change in the gap"), [wide], [narrow])
