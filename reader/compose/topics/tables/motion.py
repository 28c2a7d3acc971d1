"""Distance is speed times time: for two movers, for the legs of one journey, and in a current."""

from __future__ import annotations

from wordstep.frames.syntax import Phrase
from wordstep.lexicon.story_words import GENERAL, MOTION
from wordstep.reader.compose.kinds import unit_kind
from wordstep.reader.compose.phrases import is_each, is_named, is_plural, norm, noun
from wordstep.reader.compose.topics.story_figures import Figure, said
from wordstep.reader.compose.topics.tables.table import PLACES, Row, Table, doer, is_comparing, need, only

_COLUMNS = ("speed", "time", "length")


class _Trips:
    """Rows of speed, time and distance, all in the units of the first speed."""

    def __init__(self, table: Table, rule: str) -> None:
        self.table, table.rule = table, rule
        lengths = [figure.unit for figure in (*table.of("speed"), *table.of("length")) if figure.unit]
        times = [figure.period for figure in table.of("speed")] + [f.unit.unit for f in table.of("time") if f.unit]
        need(lengths and any(times) and table.of("speed"))
        self.length, self.time = lengths[0], unit_kind(next(filter(None, times)))
        self.figures = [figure for figure in table.figures if column(figure) in _COLUMNS]

    def cell(self, name: str, subject: str, verb: str = "is", tail: str = "") -> int:
        kind = self.time if name == "time" else self.length
        return self.table.amount(kind, subject, verb, tail, self.time if name == "speed" else None)

    def fill(self, row: Row, is_mover: bool, **shared: int) -> None:
        said = {"speed": "travels", "time": "travels for", "length": "covers"}
        named = {"speed": "the speed on", "time": "the time for", "length": "the length of"}
        labels = {name: (row.words, said[name]) if is_mover else (f"{named[name]} {row.words}", "is") for name in said}
        row.cells = {name: self.cell(name, *labels[name]) for name in _COLUMNS if name not in shared} | shared

    def join(self) -> None:
        for row in self.table.rows:
            self.table.relate("product", "rate", row.cells["length"], row.cells["speed"], row.cells["time"])
            self.table.assume("steady_rate")

    def enter(self, row: Row, figure: Figure) -> None:
        name = column(figure)
        self.table.enter(row.cells[name], figure, lambda *_: self.table.other(row).cells[name])

    def speed(self, row: Row) -> tuple[bool, object]:
        return (self.table.larger or (None,))[0] == row.cells["speed"], self.table.draft.value(row.cells["speed"]) or 0


def column(figure: Figure) -> str:
    is_duration = figure.unit is None and "long" in said(figure.phrase.scale)
    return "time" if is_duration else figure.dimension


def _is_of_both(figure: Figure) -> bool:
    who = doer(figure)
    return who is None or is_plural(who) or is_each(who)


def two_movers(table: Table) -> None:
    """They meet, part, or go one way with one of them ahead."""
    words = table.words
    is_chase = bool(words & MOTION["chase"]) and not words & (MOTION["opposite"] | MOTION["toward"] - {"meet"})
    is_parting = words & MOTION["opposite"] or any(set(pair.split()) <= words for pair in MOTION["bearings"])
    is_facing = not is_chase and (is_parting or (words & MOTION["toward"] and not {"same", "direction"} <= words))
    need(is_chase or is_facing or (words & MOTION["apart"] and {"same", "direction"} <= words))
    trips = _Trips(table, "catching up" if is_chase else "two movers")
    speeds = [figure for figure in table.of("speed") if not (figure.is_asked and _is_of_both(figure))]
    rows = _movers(table, [figure for figure in speeds if not figure.is_asked])
    delays = [figure for figure in table.of("time") if _is_delay(figure)]
    shared = {} if delays else {"time": trips.cell("time", "they", "travel for")}
    for row in table.rows:
        trips.fill(row, True, **shared)
    for figure in speeds:
        trips.enter(rows.get(figure) or _mover(table, figure), figure)
    slow, fast = sorted(table.rows, key=trips.speed)
    if is_chase and table.asked.dimension == "speed" and table.asked in speeds and not table.larger:
        fast = _mover(table, only(each for each in trips.figures if each.around & MOTION["chase"] and each.is_asked))
        slow = table.other(fast)
    for figure in delays:
        late = fast if is_chase else _mover(table, figure)
        late = table.other(late) if figure.near & MOTION["earlier"] and not is_chase else late
        is_outrun = is_chase and not figure.near & MOTION["earlier"] and _mover(table, figure) is not fast
        table.beyond(is_outrun, "when a slower one that sets out later catches up")
        wait = table.enter(trips.cell("time", late.words, "sets out", "later"), figure)
        table.add(table.other(late).cells["time"], [late.cells["time"], wait])
    rest = [figure for figure in trips.figures if figure not in speeds and figure not in delays]
    gaps = [figure for figure in rest if column(figure) == "length" and _is_gap(figure, is_chase)]
    _close_gap(trips, gaps, fast, slow, bool(is_facing))
    for figure in rest:
        if figure.is_asked and figure.dimension == "speed":
            table.ask_all([row.cells["speed"] for row in table.rows])
        elif figure not in gaps:
            is_either = _is_of_both(figure) or (column(figure) == "time" and not delays)
            need(not is_either or is_chase or not delays)
            table.beyond(
                delays and figure.is_asked and _is_timed_from_an_event(table, figure), "a time from another start"
            )
            trips.enter(fast if is_either else _mover(table, figure), figure)
    trips.join()


def _is_timed_from_an_event(table: Table, figure: Figure) -> bool:
    """ "How long after the truck left"."""
    is_in_clause = any(each.link == "after" for each in table.story.sentence_of(figure.says))
    return is_in_clause or "after" in said(*figure.after)


def _movers(table: Table, speeds: list[Figure]) -> dict[Figure, Row]:
    rows = {}
    for figure in speeds:
        who = doer(figure)
        need(len(table.rows) < 2 or not _is_of_both(figure))
        members = who.conjuncts if who is not None and len(who.conjuncts) == 2 else ()
        named = who if not _is_of_both(figure) else members[len(table.rows)] if members else None
        rows[figure] = (
            table.holder(named)
            if named
            else table.add_row(f"{PLACES[len(table.rows)]} {noun(who) if is_named(who) else 'one'}")
        )
    if len(table.rows) == 1:
        others = [other for figure in speeds if figure.says.standard for other in figure.says.standard.phrases]
        asked = doer(table.asked) if table.asked.dimension == "speed" and not _is_of_both(table.asked) else None
        named = next(filter(None, (*map(_owner, others), asked)), None)
        table.holder(named) if named else table.add_row("the other")
    need(len(table.rows) == 2)
    return rows


def _owner(phrase: Phrase) -> Phrase:
    inner = phrase.of or phrase.owner
    return (
        _owner(inner)
        if inner is not None and (phrase.head is None or phrase.head.lemma in GENERAL["empty"])
        else phrase
    )


def _mover(table: Table, figure: Figure) -> Row:
    who = doer(figure)
    need(who is not None)
    assert who is not None
    return table.holder(who)


def _is_delay(figure: Figure) -> bool:
    is_shift = figure.part is not None and figure.part.kind == "shift"
    is_marked = (figure.near - {figure.word}) & (MOTION["later"] | MOTION["earlier"]) or is_shift
    return bool(is_marked) and not figure.is_asked and not _is_of_both(figure)


def _is_gap(figure: Figure, is_chase: bool) -> bool:
    is_marked = figure.around & (MOTION["apart"] | MOTION["earlier"])
    return (
        bool(is_marked)
        or (figure.says.lemma in ("be", "live") and not figure.is_asked)
        or (not is_chase and _is_of_both(figure))
    )


def _close_gap(trips: _Trips, gaps: list[Figure], fast: Row, slow: Row, is_facing: bool) -> None:
    table, far, near = trips.table, fast.cells["length"], slow.cells["length"]
    if not gaps:
        need(table.rule == "catching up")
        table.relate("same", "identity", far, near, note="When one catches up, both have gone the same distance.")
        return
    need(len(gaps) <= 2)
    names = ["the gap between them"] if len(gaps) == 1 else ["the gap at the start", "the gap at the end"]
    cells = [table.enter(trips.cell("length", name), figure) for name, figure in zip(names, gaps, strict=True)]
    gap = cells[0]
    if len(gaps) == 2:
        need(is_facing and not table.words & {"meet"} and "past" not in gaps[1].says.cues - gaps[0].says.cues)
        wide, narrow = cells if table.words & MOTION["toward"] else cells[::-1]
        gap = table.add(trips.cell("length", "the change in the gap"), [wide], [narrow])
    if is_facing:
        table.add(gap, [row.cells["length"] for row in table.rows], note="They go opposite ways, so the distances add.")
    else:
        table.add(gap, [far], [near], note="They go the same way, so the gap is the difference of the distances.")


def legs(table: Table) -> None:
    """Two trips: there and back, one road taken at two speeds, or one leg after another."""
    words = table.words
    is_return = bool(words & (MOTION["back"] | MOTION["round"]))
    is_compared = any(map(is_comparing, table.of("speed"))) and len(table.of("time")) == 2
    is_summed = is_compared and any(figure.value for figure in table.of("length"))
    is_one_road = is_return or ("same" in words and words & MOTION["road"]) or (is_compared and not is_summed)
    need(is_one_road or is_summed or table.asked.around & GENERAL["average"] or len(table.of("speed")) == 2)
    need(not words & (MOTION["with"] | MOTION["against"] | MOTION["chase"] | MOTION["toward"] | MOTION["apart"]))
    trips = _Trips(table, "two trips")
    shared = {"length": trips.cell("length", "the distance each way" if is_return else "the distance")}
    for name in ("the first trip", "the way back" if is_return else "the second trip"):
        trips.fill(table.add_row(name), False, **(shared if is_one_road else {}))
    whole = Row("the whole journey", frozenset())
    trips.fill(whole, False)
    totals = [figure for figure in trips.figures if _is_of_whole(figure)]
    totals += table.of("length") if is_summed and not is_one_road else []
    need(is_one_road or is_summed or len(totals) > 1 or (table.asked.dimension == "speed" and table.asked in totals))
    told: list[set[str]] = [set(), set()]
    for figure in trips.figures:
        if figure in totals:
            table.enter(whole.cells[column(figure)], figure)
        elif is_one_road and column(figure) == "length":
            table.enter(shared["length"], figure)
        else:
            trips.enter(table.rows[_leg(table, figure, told)], figure)
    if is_one_road and all(column(figure) == "speed" for figure in trips.figures):
        table.known(shared["length"], "number/1")  # An average speed is the same whatever the distance.
    for name in ("time", "length"):
        table.add(whole.cells[name], [leg.cells[name] for leg in table.rows])
    trips.join()
    if is_one_road and is_compared and not is_return:
        table.assume("same_road")
    note = "The average speed is the whole distance divided by the whole time."
    note += " Any distance gives the same average, so take 1 each way." * bool(len(trips.figures) == 3 and is_one_road)
    table.relate("product", "rate", whole.cells["length"], whole.cells["speed"], whole.cells["time"], note=note)


def _leg(table: Table, figure: Figure, told: list[set[str]]) -> int:
    """The way back, or the trip that its clause names, or else the first that has room for all that the clause tells."""
    says, clause = figure.says, [each for each in table.beside(figure) if not _is_of_whole(each)]
    plain = [part for part in says.parts if all(part is not each.part for each in clause)]
    asides = [item for each in says.asides for item in (each.verb, *each.parts)]
    names = table.story.names(doer(figure), figure.title, says.verb, *plain, *asides)
    free = [place for place in (0, 1) if all(column(each) not in told[place] for each in clause)]
    named = table.matching(names) if all(told) else []
    own = [place for place in (0, 1) if str(says.span) in told[place] and column(figure) not in told[place]]
    if figure.around & MOTION["back"] or own:
        place = own[0] if own else 1
    elif len(named) == 1:
        place = table.rows.index(named[0])
    elif picked := table.picked(figure.own | said(doer(figure))) if figure.is_asked else None:
        place = table.rows.index(picked)
    else:
        need(free and not (figure.is_asked and len(free) > 1))
        need(not (is_comparing(figure) and all(told) and len(free) > 1))
        place = free[0]
    told[place] |= {column(figure), str(says.span)}
    table.rows[place].names |= names
    return place


def _is_of_whole(figure: Figure) -> bool:
    if figure.dimension == "speed":
        return figure.is_asked and bool(figure.around & GENERAL["average"]) and not figure.around & MOTION["back"]
    return bool(figure.around & (GENERAL["total"] | MOTION["round"]))


def stream(table: Table) -> None:
    """A current or a wind adds its speed one way, and takes it away the other."""
    need(table.words & (MOTION["with"] | MOTION["against"]) or {"with", "current"} <= table.words)
    trips = _Trips(table, "current")
    own, flow = trips.cell("speed", "the speed with no current"), trips.cell("speed", "the speed of the current")
    lengths = table.of("length")
    is_return = len(lengths) == 1 and sum(column(figure) == "time" for figure in trips.figures) > 1
    shared = {"length": trips.cell("length", "each way")} if is_return else {}
    shared |= {"time": trips.cell("time", "each trip", "takes")} if "same" in table.words and not is_return else {}
    for words in ("the trip with the current", "the trip against the current"):
        trips.fill(table.add_row(words), False, **shared)
    for figure in trips.figures:
        way = _way(figure)
        if figure.dimension == "speed" and (figure.near & MOTION["still"] or way is None):
            is_flow = said(doer(figure), *figure.hosts) & MOTION["stream"] or figure.own & MOTION["stream"]
            table.enter(flow if is_flow and not figure.near & MOTION["still"] else own, figure)
        else:
            need(way is not None or column(figure) in shared)
            trips.enter(table.rows[way or 0], figure)
    table.add(table.rows[0].cells["speed"], [own, flow])
    table.add(table.rows[1].cells["speed"], [own], [flow])
    trips.join()


def _way(figure: Figure) -> int | None:
    """0 with the current and 1 against it; None if its clause says neither, or both and it is beside neither."""
    parts = figure.says.parts + [part for aside in figure.says.asides for part in aside.parts]
    is_helped = any(norm(part.word) == "with" and said(part.phrase) & MOTION["stream"] for part in parts)
    for words in (figure.near, figure.around, said(*parts)):
        ways = [bool(words & MOTION["with"]), bool(words & MOTION["against"])]
        if ways.count(True) == 1:
            return ways.index(True)
    return 0 if is_helped else None
