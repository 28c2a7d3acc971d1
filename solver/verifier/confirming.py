"""An answer stands only if the second reading, which is told nothing of it, gives the same."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from wordstep.frames.graph import Compared, Graph, Ratio, TimeOfDay, Which
from wordstep.frames.reading import Reading
from wordstep.frames.solution import Solution
from wordstep.lexicon.units import conversion
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.solver.verifier.errors import UnconfirmedError
from wordstep.solver.verifier.second_reading import Opinion, read_again

_MINUTES_A_DAY = 1440


def confirm(reading: Reading, solution: Solution, lexicon: Lexicon) -> None:
    graph = reading.quantity_graphs[0]
    opinion = read_again(reading.frames, lexicon)
    if opinion.value is None and not opinion.words:
        raise UnconfirmedError("A second, independent reading of the text found no single answer.", graph.question)
    if not agrees(opinion, graph, solution):
        raise UnconfirmedError("Two independent readings of the text gave different answers.", graph.question)


def agrees(opinion: Opinion, graph: Graph, solution: Solution) -> bool:
    proved = solution.derivations[0].values if solution.derivations else ()
    values = [value for quantity in graph.wanted if proved and (value := proved[quantity]) is not None]
    match graph.form:
        case None:
            return _is_same_number(opinion, graph.quantities[graph.asked].measure.unit, solution.value)
        case TimeOfDay(dial):
            turn = _MINUTES_A_DAY // 2 if dial == "12" else _MINUTES_A_DAY
            return opinion.unit == "clock" and opinion.value is not None and (opinion.value - values[0]) % turn == 0
        case Ratio():
            is_pair = opinion.unit == "ratio" and len(values) == 2
            return is_pair and opinion.value is not None and opinion.value * values[1] == values[0]
        case Which(_, names, extreme):
            leaders = sorted(values, reverse=extreme == "largest")[:2]
            return _nearest(names, opinion.words) == [solution.answer] and _is_weighed_alike(opinion, *leaders)
        case Compared():
            return opinion.words == solution.answer and _is_weighed_alike(opinion, *values)
    return opinion.unit == "several" and list(opinion.weighed) == values


def _is_same_number(opinion: Opinion, unit: str, value: Fraction | None) -> bool:
    if opinion.value is None or opinion.unit in ("clock", "ratio", "several"):
        return False
    factor = None if opinion.is_unit_asked else conversion(opinion.unit, unit)
    return opinion.value * (factor or 1) == value


def _nearest(names: Sequence[str], words: str) -> list[str]:
    """The names that share the most words with `words`: one reading may say "Quin" for "Quin's garden"."""

    def parts(name: str) -> set[str]:
        return {
            word.removesuffix("s").rstrip("'\N{RIGHT SINGLE QUOTATION MARK}")
            for word in name.casefold().replace("-", " ").split()
        }

    shared = [len(parts(name) & parts(words)) for name in names]
    return [name for name, count in zip(names, shared, strict=True) if count == max(shared) > 0]


def _is_weighed_alike(opinion: Opinion, one: Fraction, other: Fraction) -> bool:
    """Two readings say "yes" by chance half the time, so they must also find the same gap or the same proportion."""
    first, second = opinion.weighed or (None, None)
    if first is None or second is None:
        return False
    return abs(first - second) == abs(one - other) or first * other == second * one or first * one == second * other
