"""From a problem and a claimed answer to a verdict."""

from __future__ import annotations

from collections.abc import Generator, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, Unpack

from wordstep.evals.audit import Finding, audit, other_readings
from wordstep.evals.case import CaseError
from wordstep.evals.cells import doubt_about, plain_cell
from wordstep.evals.claims.finding import find_claims
from wordstep.evals.claims.reply import reply_to
from wordstep.evals.claims.working import first_wrong_line, reads_more
from wordstep.frames.base import Frozen
from wordstep.many import CHUNK_SIZE, check_chunking, map_in_order
from wordstep.pipeline import answer, well_formed
from wordstep.result import Result, json_line
from wordstep.settings import Keywords, Settings

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Check(Frozen, frozen=True):
    verdict: Literal["confirmed", "contradicted", "undecided"]
    claim: str | None  # the answer that was found in the claim
    reason: str
    first_wrong_line: int | None  # of the claim's working, from 1
    result: Result  # the proof, or the refusal

    def to_dict(self) -> dict[str, Any]:
        """As `wordstep check` prints it: the result's fields follow the others."""
        own = {name: getattr(self, name) for name in ("verdict", "claim", "reason", "first_wrong_line")}
        return own | self.result.to_dict()

    def to_json(self) -> str:
        return json_line(self.to_dict())

    def __str__(self) -> str:
        return f"{self.verdict}: {self.reason}"


def check(text: str, claim: object, front: str = "auto", **keywords: Unpack[Keywords]) -> Check:
    """Whether the proved answer confirms or contradicts a claim: a number, a cell, or a model's whole output."""
    return judge((text, claim), Settings.of(front, **keywords))


def check_many(
    pairs: Iterable[tuple[str, object]],
    executor: Executor | None = None,
    *,
    chunk_size: int = CHUNK_SIZE,
    read_ahead: int | None = None,
    front: str = "auto",
    **keywords: Unpack[Keywords],
) -> Generator[Check, None, None]:
    """A check for each (text, claim), lazily and in order. The executor is used as in `solve_many`."""
    if isinstance(pairs, str | bytes) or not (executor is None or hasattr(executor, "submit")):
        raise TypeError("check_many takes one iterable of (text, claim) pairs, such as zip(texts, claims)")
    check_chunking(chunk_size, read_ahead)
    work = partial(judge, settings=Settings.of(front, **keywords))
    return map_in_order(work, pairs, executor, chunk_size, read_ahead)


def judge(pair: tuple[str, object], settings: Settings) -> Check:
    """`check` for settings that are already checked."""
    text, written = pair
    result = answer(text, settings)
    try:
        cell = well_formed(plain_cell(written) or "")
    except CaseError as fault:
        return Check("undecided", None, f"The claim {fault}.", None, result)
    finding = audit(text, cell, result, settings.lexicon)
    if finding.verdict == "contradicted" and (doubt := doubt_about(written, None, result.answer)):
        finding = Finding("undecided", finding.claim, f"The proof gives {result}; the claim {doubt}.")
    if finding.verdict == "contradicted" and (rival := _rival_reading(text, cell, result, settings)):
        reason = f"The proof gives {result}; {rival}."
        return Check("undecided", finding.claim, *_with_working(reason, text, cell, None), result)
    reason, line = _with_working(finding.reason, text, cell, result, finding.verdict == "contradicted")
    return Check(finding.verdict, finding.claim, reason, line, result)


def _rival_reading(text: str, cell: str, proof: Result, settings: Settings) -> str | None:
    """Why the claim may come from a reading that is as good as the proof's."""
    if _follows_another_reading(text, cell, settings):
        return 'the claim follows if "times more" adds to the first amount'
    reply = reply_to(text, cell)
    if reads_more(reply, text, proof.steps) and first_wrong_line(reply, (), None, text) is None:
        return "the working is longer, from the same numbers, and may have read what the proof has missed"
    return None


def _follows_another_reading(text: str, cell: str, settings: Settings) -> bool:
    """A reading that cannot be worked out may be the claim's too."""
    verdicts = (audit(other, cell, answer(other, settings), settings.lexicon) for other in other_readings(text))
    return any(finding.verdict != "contradicted" for finding in verdicts)


def _with_working(
    reason: str, text: str, cell: str, proof: Result | None, is_refuted: bool = False
) -> tuple[str, int | None]:
    refuted = find_claims(cell, text)[0].value if is_refuted else None
    wrong = first_wrong_line(reply_to(text, cell), proof.steps if proof else (), refuted, text)
    return (f"{reason} Line {wrong.number} is wrong: {wrong.why}.", wrong.number) if wrong else (reason, None)
