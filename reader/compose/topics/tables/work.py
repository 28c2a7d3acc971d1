"""One job and several hands: their rates add, so more hands need less time."""

from __future__ import annotations

from wordstep.frames.statements import Kind
from wordstep.frames.syntax import Phrase
from wordstep.lexicon.story_words import WORK
from wordstep.reader.compose.kinds import NUMBER
from wordstep.reader.compose.phrases import has, is_definite, is_each, is_named, is_person, is_plural, noun
from wordstep.reader.compose.topics.story_figures import Figure, said_by
from wordstep.reader.compose.topics.tables.motion import column
from wordstep.reader.compose.topics.tables.table import PLACES, Row, Table, doer, is_comparing, need, only

_JOB = Kind(dimension="number", singular="of the job", plural="of the job")


def _times(table: Table) -> tuple[list[Figure], Kind]:
    times = [figure for figure in table.figures if column(figure) == "time"]
    units = [figure.unit for figure in times if figure.unit]
    need(len(times) > 1 and units and not any(figure.period for figure in table.figures))
    return times, units[0]


def joint_work(table: Table) -> None:
    need(table.words & WORK["jobs"] and not table.words & WORK["cycles"])
    times, unit = _times(table)
    table.rule = "joint work"
    joint = only(figure for figure in times if _is_joint(table, figure))
    team, job = Row("they", frozenset()), table.known(table.unsaid(NUMBER), "number/1")
    rates = {figure: _worker(table, figure) for figure in table.of("speed") + times if figure is not joint}
    for figure in table.of("speed"):
        other = only(figure.says.standard.phrases if figure.says.standard else ())
        table.holder(other, limit=3)
    need(len(table.rows) > 1 and _is_one_job(table, [figure for figure in rates if figure in times]))
    sentence = table.story.sentence_of(joint.says)
    amounts = [each for each in table.figures if each.says in sentence and each not in times and each.part]
    amounts = [
        each for each in amounts if each.value != 1 and not has(each.phrase, "person") and not is_definite(each.phrase)
    ]
    amounts = [each for each in amounts if noun(each.phrase) not in WORK["machines"] and each.dimension != "speed"]
    for row in (*table.rows, team):
        is_team = row is team
        row.cells["time"] = table.amount(unit, row.words, *(("take", "together") if is_team else ("takes", "alone")))
        row.cells["rate"] = table.amount(_JOB, row.words, "do" if is_team else "does", per=unit)
        is_part_done = is_team and amounts
        done = table.enter(table.amount(_JOB, "they", "do", "in that time"), amounts[0]) if is_part_done else job
        table.relate("product", "rate", done, row.cells["rate"], row.cells["time"])
    table.enter(team.cells["time"], joint)
    for figure, row in rates.items():
        name = "rate" if figure.dimension == "speed" else "time"
        need(not is_comparing(figure) or name == "rate")
        table.enter(row.cells[name], figure, lambda other, _: table.holder(other, 0).cells["rate"])
    is_filling = bool(table.words & WORK["filling"])
    undoing = [row for figure, row in rates.items() if is_filling and figure.around & WORK["undoing"]]
    adding = [row.cells["rate"] for row in table.rows if row not in undoing]
    note = "When they work together, their rates add."
    table.add(team.cells["rate"], adding, [row.cells["rate"] for row in undoing], "" if undoing else note)
    table.assume("steady_rate")


def _is_one_job(table: Table, solos: list[Figure]) -> bool:
    """Each time is how long one job would take, and not how long somebody worked at a job of their own."""
    jobs = [table.story.names(*(each for each in _done(figure) if is_named(each))) for figure in solos]
    is_spent = any("past" in f.says.cues and f.says.lemma not in ("take", "need") and not _done(f) for f in solos)
    return not is_spent and all(one & other for one in jobs for other in jobs if one and other)


def _done(figure: Figure) -> list[Phrase]:
    clauses = [figure.says, *figure.says.asides]
    return [each for says in clauses for each in says.objects if not is_person(each) and not has(each, "unit")]


def _is_joint(table: Table, figure: Figure) -> bool:
    who, sentence = doer(figure), table.story.sentence_of(figure.says)
    unmeasured = [said_by(each) for each in sentence if all(other.says is not each for other in table.figures)]
    words = figure.around.union(*unmeasured, *map(said_by, figure.says.asides))
    return bool(words & WORK["joint"]) and not figure.near & WORK["alone"] and not _is_one(who, figure)


def _is_one(who: Phrase | None, figure: Figure) -> bool:
    is_job = figure.says.passive or (figure.says.lemma == "take" and not figure.around & WORK["alone"])
    return who is not None and not is_plural(who) and not is_job and "with" not in figure.around


def _worker(table: Table, figure: Figure) -> Row:
    who, place = doer(figure), len(table.rows)
    if who is not None and is_plural(who) and figure.hosts and figure.hosts[-1].conjuncts:  # "in 2, 3 and 6 hours"
        need(place < 3)
        members = who.conjuncts[place : place + 1]
        return table.holder(members[0], limit=3) if members else table.add_row(f"{PLACES[place]} {noun(who)}")
    need(who is not None and not is_plural(who) and not is_each(who))
    assert who is not None
    return table.holder(who, limit=3)


def more_hands(table: Table) -> None:
    """Hands times time is the same for the same job, and goes up with how much is made."""
    is_supply = bool(table.words & WORK["supplies"])
    need(is_supply or table.words & WORK["jobs"])
    times, unit = _times(table)
    table.rule = "inverse proportion"
    counts = [figure for figure in table.figures if figure not in times]
    first = next((figure for figure in counts if _is_hands(figure, is_supply)), None)
    need(first is not None and len(times) == 2)
    assert first is not None
    hands = [figure for figure in counts if noun(figure.phrase) in (noun(first.phrase), "")]
    made = [figure for figure in counts if figure not in hands and figure.value != 1]
    need(len(hands) == 2 and (not made or (len(made) == 2 and noun(made[1].phrase) in (noun(made[0].phrase), ""))))
    worker = table.kind_of(first)
    effort = Kind(singular=f"{worker.singular}-{unit.singular}", plural=f"{worker.singular}-{unit.plural}")
    whole = table.amount(effort, "the supply" if is_supply else "the job", "is")
    product = table.kind_of(made[0]) if made else NUMBER
    rate = table.amount(product, "they", "get through", per=effort)
    for place, when in enumerate(("in the first case", "in the second case")):
        count = table.amount(worker, "there", "are", when)
        if hands[place].degree is not None and place:
            table.enter(count, hands[place], lambda *_: table.rows[0].cells["hands"])
        else:
            table.enter(count, hands[place])
        table.add_row(when).cells["hands"] = count
        time = table.enter(table.amount(unit, "it", "lasts" if is_supply else "takes", when), times[place])
        spent = table.amount(effort, "the work", "is", when) if made else whole
        table.relate("product", "formula", spent, count, time)
        table.assume("steady_rate")
        if made:
            output = table.enter(table.amount(product, "they", "get through", when), made[place])
            table.relate("product", "formula", output, rate, spent)
    table.rows.clear()


def _is_hands(figure: Figure, is_supply: bool) -> bool:
    """Those who do the job, and not those that it is done to."""
    says = figure.says
    is_live = has(figure.phrase, "person", "animal") or (noun(figure.phrase) in WORK["machines"] and not is_supply)
    is_doer = figure.word == "by" if says.passive else figure.part is None or says.lemma in ("take", "need")
    is_at_work = is_doer and bool(figure.around & WORK["jobs"]) and bool(_done(figure) or says.asides or says.passive)
    return is_live and figure.dimension == "count" and (is_supply or is_at_work)
