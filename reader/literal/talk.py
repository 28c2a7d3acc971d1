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

    def has_cue_within(self, start: int, end: int) -> bool:
        return any(start <= word.span[0] < end and talk_senses(word.name) & CUES for word in self.words)

    def check(self, wanted: Sequence[Line], directions: Sequence[Direction], has_options: bool) -> None:
        """Refuse a word that makes sense only of another task than the one that was read."""
        is_sign, is_directed = all(line.name == "sign" for line in wanted), has_options or bool(directions)
        unfit = set(OPERATIONS) - {operation_of(line.terms[0]) for line in wanted}
        if not any(isinstance(direction, Rounding) for direction in directions):
            unfit.add("rounding")
        if not is_sign or len(self.norms & {"<", ">", "="}) == 1:
            unfit |= _OF_SIGNS
        for word in self.words:
            if talk_senses(word.name) <= unfit:
                raise not_followed(word.span)
        if not (is_sign or is_directed or "solving" in self.senses) and (noun := self._other_thing_sought()):
            raise not_followed(noun.span)

    def _other_thing_sought(self) -> Line | None:
        """The "equation" of "Write an equation", where no number is wanted."""
        is_seeking = False
        for line in self._lines:
            senses = talk_senses(line.name) if line.kind == "talk" else frozenset()
            if is_seeking and senses == {"tasks"}:
                return line
            is_seeking = bool(senses & CUES) or (is_seeking and bool(senses & _PASSED_OVER))
        return None
