"""From the pieces of each sentence to what is asked: which terms are steps, which are wanted, and what "it" is."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.frames.forms import Direction, Exercise, Notation, Rounding
from wordstep.frames.literal import STATISTICS, UNKNOWNS, Line, Term, terms_in
from wordstep.frames.refusal import refuse
from wordstep.reader.grammar.formulas import unbracketed
from wordstep.reader.literal.asking import Asking, check_asking, is_of_them
from wordstep.reader.literal.talk import OPERATIONS, Talk, not_followed, operation_of


class Task(NamedTuple):
    lines: tuple[Line, ...]
    directions: tuple[Direction, ...]
    aside: tuple[Span, ...]
    others: tuple[Span, ...]


def tasks_of(exercises: Sequence[Exercise], whole: Span, offered: Sequence[Term | None]) -> list[Task]:
    """`offered` holds the number of each lettered option."""
    pieces = [line for exercise in exercises for line in exercise.lines]
    directions = [direction for exercise in exercises for direction in exercise.directions]
    talk = Talk(pieces)
    lines = _with_shared_list([line for line in pieces if line.kind != "talk"]) + _list_of(offered, pieces)
    lines = _Chain(_with_claims(lines, talk), talk).lines
    if not any(line.kind in ("ask", "claim") for line in lines):
        lines += _implied(lines, whole)
    if is_estimate := talk.rounds_each_number:
        lines, directions = _estimated(lines, directions, whole), []
    wanted = [line for line in lines if line.kind in ("ask", "claim")]
    directions = directions or ([] if offered else _simplifying(wanted[0], talk))
    talk.check(wanted, directions, bool(offered), is_estimate)
    check_asking(Asking(exercises, lines, talk, directions, bool(offered)), whole)
    if directions and _is_work_after(directions[0].span, lines):
        raise not_followed(directions[0].span)
    aside = (*(direction.span for direction in directions), *(() if is_estimate else talk.spans_of("rounding")))
    return [_task(lines, group, wanted, directions, aside, talk) for group in _questions(wanted)]


def _simplifying(asked: Line, talk: Talk) -> list[Direction]:
    """ "Simplify 18/24" wants a fraction, where "Simplify 2 + 3" only wants a value."""
    is_a_figure = unbracketed(asked.terms[0]).op == "figure"
    return [
        Notation(word.span, ("simplest",)) for word in talk.words if is_a_figure and word.name in ("simplify", "reduce")
    ]


def _list_of(offered: Sequence[Term | None], pieces: Sequence[Line]) -> list[Line]:
    """ "Which is the greatest?" is asked of the options."""
    terms = tuple(term for term in offered if term is not None)
    if not offered or any(term.op == "figure" for term in terms_in(pieces)):
        return []
    if len(terms) < len(offered):
        raise not_followed(pieces[0].span)
    return [Line("list", (terms[0].span[0], terms[-1].span[1]), terms, "options")]


def _estimated(lines: Sequence[Line], directions: Sequence[Direction], whole: Span) -> list[Line]:
    """Each number of one plain computation is rounded before it is used."""
    rounding, line = directions[0] if len(directions) == 1 else None, lines[0]
    if (
        len(lines) > 1
        or line.kind != "ask"
        or not isinstance(rounding, Rounding)
        or rounding.unit
        or rounding.way != "nearest"
    ):
        raise not_followed(whole)
    if any(term.op not in ("figure", "measure", "group", "difference", *OPERATIONS) for term in line.walk()):
        raise not_followed(line.span)

    def rounded(term: Term) -> Term:
        if term.op == "figure":
            return Term("round", term.span, (term,), rounding.place)
        return replace(term, operands=tuple(map(rounded, term.operands)))

    return [replace(line, terms=(rounded(line.terms[0]),)), Line("rounding", rounding.span)]


def _is_work_after(direction: Span, lines: Sequence[Line]) -> bool:
    """A direction is for the last result, so none may stand between two steps."""
    worked = [line.span[0] for line in lines if line.kind in ("step", "ask") and line.span[0] < line.span[1]]
    return any(line.kind == "step" for line in lines) and min(worked) < direction[0] < max(worked)


def _questions(wanted: Sequence[Line]) -> list[list[Line]]:
    """ "Solve for x and y" is one question."""
    return [list(wanted)] if all(line.terms[0].op in UNKNOWNS for line in wanted) else [[line] for line in wanted]


def _task(
    lines: Sequence[Line],
    own: Sequence[Line],
    wanted: Sequence[Line],
    directions: Sequence[Direction],
    aside: tuple[Span, ...],
    talk: Talk,
) -> Task:
    others = [line for line in wanted if line not in own]
    if others and directions and min(each.span[0] for each in directions) < wanted[-1].span[0]:
        raise not_followed(directions[0].span)
    kept = tuple(_as_which(line, lines, talk) if line in own else line for line in lines if line not in others)
    return Task(kept, tuple(directions), aside, tuple(line.span for line in others))


def _as_which(line: Line, lines: Sequence[Line], talk: Talk) -> Line:
    """The greater of 3/4 and 2/3 is "3/4", as it was typed."""
    term = line.terms[0]
    if line.kind != "ask" or not (term.op in ("largest", "smallest") or term.name in ("largest", "smallest")):
        return line
    listed = [each for other in lines if other.kind == "list" for each in other.terms]
    rivals = listed or term.operands
    if (
        any(other.name == "options" for other in lines)
        or not rivals
        or any(each.has(*UNKNOWNS, "them") for each in rivals)
    ):
        return line
    is_plain = all(each.op == "figure" and "/" not in each.name for each in rivals)
    return line if is_plain and "which" not in talk.senses else replace(line, name="which")


def _with_shared_list(lines: list[Line]) -> list[Line]:
    """In "the mean and the median of 3, 4 and 8", the list is also the mean's."""
    bare = [line.terms[0] for line in lines if line.kind == "bare"]
    if len(bare) < 2 or not all(map(is_of_them, bare[:-1])) or bare[-1].op not in STATISTICS or is_of_them(bare[-1]):
        return lines
    last, start = bare[-1], bare[-1].operands[0].span[0]
    alone = replace(last, span=(last.span[0], start), operands=(Term("them", (last.span[0], last.span[0])),))
    split = [Line("bare", alone.span, (alone,)), Line("list", (start, last.span[1]), last.operands)]
    return [each for line in lines for each in (split if line.terms == (last,) else [line])]


def _with_claims(lines: list[Line], talk: Talk) -> list[Line]:
    """Two numbers to compare, or an equation with nothing unknown whose truth is asked."""
    spoken = [line for line in lines if not _is_mere_mention(line) and not (talk.wants_a_sign and _is_a_place(line))]
    if len(spoken) != 1:
        return lines
    line = spoken[0]
    if line.kind == "list" and len(line.terms) == 2 and talk.wants_a_sign:
        return [replace(line, kind="claim", name="sign")]
    if line.name == "sign":
        if not talk.wants_a_sign and any(map(str.isalpha, talk.norms)):
            raise not_followed(line.span)  # The blank may be for a number, or for an operation.
        return spoken
    if line.kind == "equation" and {"is", "true"} <= talk.norms and _is_closed(line):
        return [replace(line, kind="claim", name="=")]
    return lines


def _is_a_place(line: Line) -> bool:
    return line.kind == "bare" and line.terms[0].op == "unknown" and line.terms[0].name in ("first", "second")


def _is_closed(line: Line) -> bool:
    return not any(term.has(*UNKNOWNS, "them", "earlier") for term in line.terms)


def _is_mere_mention(line: Line) -> bool:
    """ "the number", "the two numbers": talk, unless the text says something of them."""
    term = line.terms[0]
    is_plain = (term.op, term.name) in (("them", ""), ("unknown", ""), ("unknown", "what")) and not term.operands
    return line.kind == "bare" and is_plain


class _Chain:
    """Gives each "it" the newest result that nothing has used. What nothing uses is what is asked."""

    def __init__(self, lines: Sequence[Line], talk: Talk) -> None:
        self.lines: list[Line] = []
        self._running: int | None = None
        self._used: set[int] = set()
        self._has_list = any(line.kind == "list" for line in lines)
        self._has_stepped = False
        for line in lines:
            self._take(line)
        facts = [line for place, line in enumerate(self.lines) if place in self._used or not _is_mere_mention(line)]
        self._speaks_of_numbers = not self._has_list and any(
            term.has("unknown", "them") for line in facts for term in line.terms
        )
        settled = [self._settled(place, line, talk) for place, line in enumerate(self.lines)]
        self.lines = _without_broad_question([line for line in settled if line is not None])

    def _take(self, line: Line) -> None:
        if _says_what_it_makes(line) and any(earlier.kind == "equation" for earlier in self.lines):
            line = Line("ask", line.terms[1].span, line.terms[1:])
        line = replace(line, terms=tuple(self._resolved(term, line) for term in line.terms))
        uses = [inner for inner in line.walk() if inner.op == "earlier"]
        if uses:
            if self._running is None or (len(uses) > 1 and self._is_worked(self._running)):
                raise refuse("unresolved_reference", "The reader cannot tell which number this means.", line.span)
            self._used.add(self._running)
            self._running, self._has_stepped = None, True
        is_pending = self._running is not None and self._is_worked(self._running)
        is_term = line.kind in ("step", "ask") or (line.kind == "bare" and line.terms[0].op != "them")
        if is_term and (line.terms[0].op not in UNKNOWNS or not is_pending):
            self._running = len(self.lines)
        self.lines.append(line)

    def _is_worked(self, place: int) -> bool:
        return unbracketed(self.lines[place].terms[0]).op not in (*UNKNOWNS, "figure")

    def _resolved(self, term: Term, line: Line) -> Term:
        if (term.op, term.name) == ("unknown", "itself") and not _follows_a_number(term, line):
            return replace(term, op="earlier", name="it")
        if term.op != "earlier":
            return replace(term, operands=tuple(self._resolved(operand, line) for operand in term.operands))
        is_first_thing = self._running is None and not self._has_stepped
        if term.name == "it" and (_follows_a_number(term, line) or (is_first_thing and self._names_a_number())):
            return replace(term, op="unknown", name="itself")
        if term.name not in OPERATIONS:
            return term
        if is_first_thing and term.name != "divide":
            op = "distance" if term.name == "subtract" else term.name
            return Term(op, term.span, (Term("them", (term.span[0], term.span[0])),), name="words")
        if self._running is None or operation_of(self.lines[self._running].terms[0]) != term.name:
            raise not_followed(term.span)
        return term

    def _names_a_number(self) -> bool:
        return any(term.has("unknown") for line in self.lines for term in line.terms)

    def _is_cued(self, place: int, talk: Talk) -> bool:
        return talk.has_cue_within(self.lines[place - 1].span[1] if place else 0, self.lines[place].span[0])

    def _settled(self, place: int, line: Line, talk: Talk) -> Line | None:
        if place in self._used:
            if (
                line.kind != "step"
                and self._is_worked(place)
                and self._is_cued(place, talk)
                and self._is_cued(place + 1, talk)
            ):
                raise not_followed(line.span)  # It is asked for, and so is what is made from it.
            return replace(line, kind="step")
        if line.kind not in ("bare", "step"):
            return line
        term = line.terms[0]
        if _is_mere_mention(line) and not self._speaks_of_numbers:
            return None
        is_introduced = term.op == "them" and not self._is_cued(place, talk)
        if is_introduced or (line.kind == "step" and unbracketed(term).op in UNKNOWNS):
            return replace(line, kind="group")
        if term.op == "them" and self._has_list:
            raise not_followed(line.span)
        return replace(line, kind="ask", name="deed" if line.kind == "step" else "")


def _says_what_it_makes(line: Line) -> bool:
    """ "What number is 6 more than half of it?" is an equation only while "it" can be no other number."""
    is_asked = line.kind == "equation" and (line.terms[0].op, line.terms[0].name) == ("unknown", "what")
    return is_asked and any(term.name == "it" for term in line.terms[1].walk())


def _follows_a_number(term: Term, line: Line) -> bool:
    inner = line.walk()
    return any(each.op == "unknown" and each.name != "itself" and each.span[0] < term.span[0] for each in inner)


def _without_broad_question(lines: list[Line]) -> list[Line]:
    """ "Find two numbers whose ... What is the larger?" asks only for the larger, and nothing is asked twice."""
    asked = [line for line in lines if line.kind == "ask"]
    idle = [
        line
        for place, line in enumerate(asked)
        if any(
            line.terms[0].op == "them" or _is_same_unknown(line.terms[0], later.terms[0])
            for later in asked[place + 1 :]
        )
    ]
    return [replace(line, kind="group") if line in idle else line for line in lines]


def _is_same_unknown(one: Term, other: Term) -> bool:
    return one.op in UNKNOWNS and one.op == other.op and {one.name, other.name} <= {one.name, "", "what"}


def _implied(lines: Sequence[Line], whole: Span) -> list[Line]:
    """An equation with no question asks for its unknowns."""
    unknowns = [inner for inner in terms_in(lines) if inner.op in (*UNKNOWNS, "them")]
    if not unknowns or not any(line.kind == "equation" for line in lines):
        raise not_followed(whole)
    queried = [term for term in unknowns if term.op == "blank" or term.name.startswith("what")]
    nowhere = whole[1], whole[1]
    if queried:
        wanted = queried[:1]
    elif all(term.op == "letter" for term in unknowns):
        wanted = sorted({term.name: term for term in unknowns}.values(), key=lambda term: term.name)
    else:
        wanted = [Term("them", nowhere)]
    return [Line("ask", nowhere, (replace(term, span=nowhere, operands=()),)) for term in wanted]
