"""What the best derivation did, for the checks that hold it against the words of the story."""

from __future__ import annotations

from typing import NamedTuple

from wordstep.solver.verifier.second_reading.drafts import Draft
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.scenes import Scene
from wordstep.solver.verifier.second_reading.story import Story
from wordstep.solver.verifier.second_reading.terms import Term


class Working(NamedTuple):
    story: Story
    question: Draft
    term: Term
    used: list[Lot]  # the lots whose numbers gave the value
    is_solved: bool  # whether an equation gave it

    @property
    def want(self) -> Lot:
        return self.question.lot

    @property
    def only_adds(self) -> bool:
        return not self.is_solved and _only_adds(self.term)

    @property
    def adds_or_compares(self) -> bool:
        return self.only_adds or bool(self.want.relation and not self.is_solved)

    @property
    def is_plain_sum(self) -> bool:
        """Several amounts, added just as they are told."""
        return self.only_adds and self.term.op == "sum" and not self._multiplies

    @property
    def _multiplies(self) -> bool:
        return any(lot.is_rate for lot in self.used) or (self.has_rates and len(self.term.args) < len(self.used))

    @property
    def has_rates(self) -> bool:
        return any(lot.per for lot in self.used)

    @property
    def has_a_balance(self) -> bool:
        """A told total or outcome leaves room for one more part, whatever it is called."""
        told = (lot for lot in self.story.lots if not lot.has("implied"))
        return any(lot.has("total", "left", "now", "rest") or (lot.is_state and lot.has("later")) for lot in told)

    @property
    def stock(self) -> Lot | None:
        """The state that the others change, when the question is of how it then stands."""
        is_walked = self.want.is_state and not (self.is_solved or self.want.per or self.want.relation)
        return self.used[0] if is_walked and self.used and self.used[0].is_state else None

    def subtracts(self, lot: Lot) -> bool:
        return any(each.op == "minus" and each.used & lot.term.used for each in self.term.args)

    def scene_of(self, lot: Lot) -> Scene:
        """The clause that tells a lot; the question's, for a lot that was spread over a list."""
        return next((draft for draft in self.story.drafts if draft.lot.id == lot.id), self.question).scene


def _only_adds(term: Term) -> bool:
    return term.op == "number" or (term.op in ("sum", "×") and all(map(_only_adds, term.args)))
