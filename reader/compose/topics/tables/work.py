"""One job and several hands: their rates add, so more hands need less time."""

from __future__ import annotations

from wordstep.frames.statements import Kind
from wordstep.frames.syntax import Phrase
from wordstep.lexicon.story_words import (
    WORK,
)
from wordstep.reader.compose.kinds import NUMBER
from wordstep.reader.compose.phrases import (
    has,
    is_definite,
    is_named,
    is_person,
    noun,
)
from wordstep.reader.compose.topics.story_figures import Figure, said_by
from wordstep.reader.compose.topics.tables.comparing import enter
from wordstep.reader.compose.topics.tables.story import given, need, only
from wordstep.reader.compose.topics.tables.table import PLACES, Row, Table

_JOB = Kind(dimension="number", singular="of the job", plural="of the job")
_MOST_WORKERS = 3
_CASES = ("in the first case", "in the second case")


def _times(table: Table) -> tuple[list[Figure], Kind]:
    times = [figure for figure in table.figures if figure.column == "time"]
    units = [figure.unit for figure in times if figure.unit]
    need(len(times) > 1 and units and not any(figure.period for figure in table.figures))
    return times, units[0]


def joint_work(table: Table) -> None:
    need(table.words & WORK["jobs"] and not table.words & WORK["cycles"])
    times, unit = _times(table)
    table.rule = "joint work"
    joint = only(figure for figure in times if _is_joint(table, figure))
    solos = [figure for figure in times if figure is not joint]
    need(_is_one_job(table, solos))
    job = table.known(table.unsaid(NUMBER), "number/1")
    workers = _enter_workers(table, solos, unit, job)
    rate = table.amount(_JOB, "they", "do", per=unit)
    done = _done_together(table, joint)
    table.times(job if done is None else done, rate, table.entered(joint, unit, "they", "take", "together"), "rate")
    is_filling = bool(table.words & WORK["filling"])
    undoing = [row.cells["rate"] for each, row in workers.items() if is_filling and each.around & WORK["undoing"]]
    adding = [cell for cell in table.column("rate") if cell not in undoing]
    table.add(rate, adding, undoing, "" if undoing else "When they work together, their rates add.")
    table.assume("steady_rate")


def _enter_workers(table: Table, solos: list[Figure], unit: Kind, job: int) -> dict[Figure, Row]:
    """Each has a time for the job alone, or is so many times as fast as another."""
    paces = table.of("speed")
    rows = {figure: _worker(table, figure) for figure in paces + solos}
    slower = {figure: table.holder(only(given(figure.says.standard).phrases), _MOST_WORKERS) for figure in paces}
    need(len(table.rows) > 1)
    for row in table.rows:
        row.cells["time"] = table.amount(unit, row.words, "takes", "alone")
        row.cells["rate"] = table.amount(_JOB, row.words, "does", per=unit)
        table.times(job, row.cells["rate"], row.cells["time"], "rate")
    for figure in solos:
        table.enter(rows[figure].cells["time"], figure)
    for figure, other in slower.items():
        enter(table, rows[figure].cells["rate"], figure, other.cells["rate"])
    return rows


def _worker(table: Table, figure: Figure) -> Row:
    who, place = given(figure.doer), len(table.rows)
    if not figure.is_of_all:
        return table.holder(who, _MOST_WORKERS)
    need(figure.hosts and figure.hosts[-1].conjuncts and place < _MOST_WORKERS)  # "in 2, 3 and 6 hours"
    if place < len(who.conjuncts):
        return table.holder(who.conjuncts[place], _MOST_WORKERS)
    return table.add_row(f"{PLACES[place]} {noun(who)}")


def _done_together(table: Table, joint: Figure) -> int | None:
    """How much they do, if it is not the one job: "2 walls", "half of it", "what fraction"."""
    sentence = table.story.sentence_of(joint.says)
    for figure in table.of("count", ""):
        is_job = figure.part is not None and figure.value != 1 and not is_definite(figure.phrase)
        if figure.says in sentence and is_job and not _is_worker(figure):
            return table.entered(figure, _JOB, "they", "do", "in that time")
    return None


def _is_worker(figure: Figure) -> bool:
    return has(figure.phrase, "person", "animal") or noun(figure.phrase) in WORK["machines"]


def _jobs(figure: Figure) -> list[Phrase]:
    clauses = [figure.says, *figure.says.asides]
    return [each for says in clauses for each in says.objects if not is_person(each) and not has(each, "unit")]


def _is_one_job(table: Table, solos: list[Figure]) -> bool:
    """Each time is how long one job would take, and not how long somebody worked at a job of their own."""
    jobs = [table.story.names(*filter(is_named, _jobs(figure))) for figure in solos]
    is_spent = any("past" in f.says.cues and f.says.lemma not in ("take", "need") and not _jobs(f) for f in solos)
    return not is_spent and all(one & other for one in jobs for other in jobs if one and other)


def _is_joint(table: Table, figure: Figure) -> bool:
    says = figure.says
    plain = [each for each in table.story.sentence_of(says) if all(other.says is not each for other in table.figures)]
    words = figure.around.union(*map(said_by, plain + says.asides))
    is_of_the_job = says.passive or (says.lemma == "take" and not figure.around & WORK["alone"])
    is_shared = figure.is_of_all or is_of_the_job or "with" in figure.around
    return bool(words & WORK["joint"]) and is_shared and not figure.near & WORK["alone"]


def more_hands(table: Table) -> None:
    """Hands times time is the same for the same job, and goes up with how much is made."""
    is_supply = bool(table.words & WORK["supplies"])
    need(is_supply or table.words & WORK["jobs"])
    times, unit = _times(table)
    table.rule = "inverse proportion"
    hands, made = _hands_and_made([figure for figure in table.figures if figure not in times], is_supply)
    need(len(times) == 2)
    worker = table.kind_of(hands[0])
    effort = Kind(singular=f"{worker.singular}-{unit.singular}", plural=f"{worker.singular}-{unit.plural}")
    whole = table.amount(effort, "the supply" if is_supply else "the job")
    counts = [table.amount(worker, "there", "are", when) for when in _CASES]
    efforts = [table.amount(effort, "the work", "is", when) if made else whole for when in _CASES]
    for place, when in enumerate(_CASES):
        enter(table, counts[place], hands[place], counts[1 - place])
        time = table.entered(times[place], unit, "it", "lasts" if is_supply else "takes", when)
        table.times(efforts[place], counts[place], time)
        table.assume("steady_rate")
    if made:
        product = table.kind_of(made[0])
        rate = table.amount(product, "they", "get through", per=effort)
        for figure, spent, when in zip(made, efforts, _CASES, strict=True):
            table.times(table.entered(figure, product, "they", "get through", when), rate, spent)


def _hands_and_made(counts: list[Figure], is_supply: bool) -> tuple[list[Figure], list[Figure]]:
    first = given(next((figure for figure in counts if _is_at_work(figure, is_supply)), None))
    hands = [figure for figure in counts if noun(figure.phrase) in (noun(first.phrase), "")]
    made = [figure for figure in counts if figure not in hands and figure.value != 1]
    need(len(hands) == 2 and (not made or (len(made) == 2 and noun(made[1].phrase) in (noun(made[0].phrase), ""))))
    return hands, made


def _is_at_work(figure: Figure, is_supply: bool) -> bool:
    """It counts those who do the job or eat the supply, and not those that a job is done to."""
    says = figure.says
    if figure.dimension != "count" or is_supply:
        return has(figure.phrase, "person", "animal")
    is_doer = figure.word == "by" if says.passive else figure.part is None or says.lemma in ("take", "need")
    has_job = bool(figure.around & WORK["jobs"]) and bool(_jobs(figure) or says.asides or says.passive)
    return _is_worker(figure) and is_doer and has_job
