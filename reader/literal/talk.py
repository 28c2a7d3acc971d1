"""Talk about the task ("Solve the following equation"). It changes no value, but it must fit what is asked."""

from __future__ import annotations

from collections.abc import Sequence

from wordstep.frames.base import Span
from wordstep.frames.forms import Direction, Rounding
from wordstep.frames.literal import Line, Term
from wordstep.frames.refusal import RefusalError, refuse
from wordstep.lexicon.arithmetic import talk_senses
from wordstep.reader.grammar.formulas import unbracketed

CUES = frozenset({"solving", "finding", "writing", "which", "rounding", "comparing"})
OPERATIONS = frozenset({"add", "subtract", "multiply", "divide"})
_OF_SIGNS = frozenset({"comparing", "sign", "among_signs"})
_AS_TALK = {"difference": "subtract", "distance": "subtract", "increase": "add", "decrease": "subtract"}
_SEEKING = frozenset({"finding", "which", "writing"})
_PASSED_OVER = frozenset({"any", "bare"})


def not_followed(span: Span) -> RefusalError:
    return refuse("unsupported", "The reader cannot tell what this arithmetic asks for. Reword it.", span)


def operation_of(term: Term) -> str:
    op = unbracketed(term).op
    return _AS_TALK.get(op, op)


class Talk:
    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self.words = [line for line in lines if line.kind == "talk"]
        self.norms = {line.name for line in self.words}
        self.senses = {sense for norm in self.norms for sense in talk_senses(norm)}

    @property
    def wants_a_sign(self) -> bool:
        return "comparing" in self.senses or {"<", ">"} <= self.norms

    @property
    def rounds_each_number(self) -> bool:
        """ "Round each number", "by rounding first". A bare "estimate" may round the numbers or the result."""
        is_by_rounding = {"estimate", "by", "rounding"} <= self.norms
        return is_by_rounding or ("rounding" in self.senses and not self.norms.isdisjoint(("each", "every", "first")))

    def spans_of(self, sense: str) -> list[Span]:
        return [word.span for word in self.words if sense in talk_senses(word.name)]

    def has_cue_within(self, start: int, end: int) -> bool:
        return any(start <= word.span[0] < end and talk_senses(word.name) & CUES for word in self.words)

    def check(
        self, wanted: Sequence[Line], directions: Sequence[Direction], has_options: bool, is_estimate: bool
    ) -> None:
        """Refuse a word that makes sense only of another task than the one that was read."""
        is_sign, is_directed = all(line.name == "sign" for line in wanted), has_options or bool(directions)
        unfit = {"closing", *OPERATIONS} - {operation_of(line.terms[0]) for line in wanted}
        if not is_estimate and not any(isinstance(direction, Rounding) for direction in directions):
            unfit.add("rounding")
        if not is_estimate:
            unfit.add("estimating")
        if not is_sign or len(self.norms & {"<", ">", "="}) == 1:
            unfit |= _OF_SIGNS
        for word in self.words:
            if talk_senses(word.name) <= unfit:
                raise not_followed(word.span)
        if not is_sign and (noun := self._other_thing_sought(is_directed)):
            raise not_followed(noun.span)

    def _other_thing_sought(self, is_directed: bool) -> Line | None:
        """The "equation" of "Write an equation" and the "step" of "What is the next step": no number is wanted."""
        cue: frozenset[str] = frozenset()
        for line in self._lines:
            senses = talk_senses(line.name) if line.kind == "talk" else frozenset()
            is_a_way_there = "writing" in cue and ("solving" in self.senses or "method" in senses)
            if cue and not is_a_way_there and ("method" in senses or (senses == {"tasks"} and not is_directed)):
                return line
            cue = senses & _SEEKING or (cue if senses & _PASSED_OVER else frozenset())
        return None
