"""The stored report of an evaluation. It holds no time and no path, so equal input gives equal bytes."""

from __future__ import annotations

import msgspec

from wordstep.evals.baseline import Progress
from wordstep.evals.case import CaseError
from wordstep.evals.causes import RankedCause
from wordstep.evals.comparison import Comparison
from wordstep.evals.outcomes import Outcome, Totals
from wordstep.evals.stability import Stability
from wordstep.frames.base import Frozen
from wordstep.frames.options import Options

FORMAT = "wordstep-eval"
VERSION = 1


class Setup(Frozen, frozen=True):
    product_version: str
    lexicon_checksum: str
    front: str
    options: Options


class BadRow(Frozen, frozen=True):
    file: str
    line: int
    message: str


class Report(Frozen, frozen=True, kw_only=True):
    format: str = FORMAT
    version: int = VERSION
    setup: Setup
    totals: Totals
    sets: dict[str, Totals]
    corrected: int = 0  # golds that the errata changed
    bad_row_count: int = 0
    bad_rows: tuple[BadRow, ...] = ()
    causes: tuple[RankedCause, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    sealed: str | None = None  # the digest that was checked; such a report holds totals only
    comparison: Comparison | None = None
    baseline: Progress | None = None
    stability: Stability | None = None

    @property
    def saw_wrong_answer(self) -> bool:
        columns = self.comparison.fronts if self.comparison else ()
        changed = self.stability is not None and self.stability.changed > 0
        return changed or any(totals.wrong for totals in (self.totals, *(column.totals for column in columns)))

    def seal(self, digest: str) -> Report:
        """The totals alone: nothing that shows a problem, an id or a gold."""
        return Report(
            setup=self.setup,
            totals=self.totals,
            sets=self.sets,
            corrected=self.corrected,
            bad_row_count=self.bad_row_count,
            sealed=digest,
            comparison=self.comparison and self.comparison.totals_only(),
            stability=self.stability and self.stability.totals_only(),
        )


class _Header(msgspec.Struct):
    format: str
    version: int


def load_report(stored: bytes) -> Report:
    try:
        header = msgspec.json.decode(stored, type=_Header)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        header = None
    if header is None or header.format != FORMAT:
        raise CaseError("it is not a whole report of `wordstep eval --json`")
    if header.version != VERSION:
        raise CaseError(f"it is a report of version {header.version}, and this wordstep reads version {VERSION}")
    try:
        return msgspec.json.decode(stored, type=Report)
    except (msgspec.DecodeError, UnicodeDecodeError) as fault:
        raise CaseError(f"the report is damaged: {fault}") from None
