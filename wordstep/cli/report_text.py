"""An evaluation report as lines for a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from wordstep.cli.terminal import printable
from wordstep.evals.baseline import Progress, Shift
from wordstep.evals.case import Case
from wordstep.evals.comparison import Comparison, Split
from wordstep.evals.outcomes import Totals, percent
from wordstep.evals.report import Report
from wordstep.evals.stability import Stability

MOST_LISTED = 20  # cases under one heading; --json and --html have them all
MOST_CAUSES = 10
LONGEST_TEXT = 300


def report_lines(report: Report) -> Iterator[str]:
    sets = [*report.sets.items(), *([("all", report.totals)] if len(report.sets) > 1 else [])]
    yield from table(
        ("set", "cases", "right", "share", "wrong", "refused", "parsed"), [_set_row(*entry) for entry in sets]
    )
    if report.corrected:
        yield f"Golds corrected by errata: {report.corrected}"
    if report.bad_row_count:
        yield f"Rows that could not be read: {report.bad_row_count}"
    for fault in ("reader", "text"):
        yield from _refusal_lines(report, fault)
    wrong = [outcome for outcome in report.outcomes if outcome.verdict == "wrong"]
    yield from listing("Wrong", [(one.case, f"answered {one.answer}, {_gold(one.case)}") for one in wrong])
    if report.comparison:
        yield from _comparison_lines(report.comparison)
    if report.baseline:
        yield from _baseline_lines(report.baseline)
    if report.stability:
        yield from _stability_lines(report.stability)


def table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> Iterator[str]:
    """The first column is set to the left, and the others, which hold figures, to the right."""
    cells = [[printable(str(cell)) for cell in row] for row in (headings, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for first, *figures in cells:
        yield "  ".join([first.ljust(widths[0]), *map(str.rjust, figures, widths[1:])])


def listing(title: str, entries: Sequence[tuple[Case, str]]) -> Iterator[str]:
    if not entries:
        return
    yield f"\n{title} ({len(entries)}):"
    for case, remark in entries[:MOST_LISTED]:
        text = " ".join(case.text.split())
        yield printable(f"  {case.id}: {remark}")
        yield printable(f"    {text[:LONGEST_TEXT]}{'...' if len(text) > LONGEST_TEXT else ''}")
    if len(entries) > MOST_LISTED:
        yield f"  ... and {len(entries) - MOST_LISTED} more"


def shift_listing(title: str, shifts: Sequence[Shift]) -> Iterator[str]:
    remarks = [(one.after.case, f"{one.before.said} -> {one.after.said}, {_gold(one.after.case)}") for one in shifts]
    return listing(title, remarks)


def _gold(case: Case) -> str:
    return "no answer exists" if case.gold is None else f"gold {case.gold}"


def _set_row(name: str, totals: Totals) -> tuple[object, ...]:
    share, parsed = percent(totals.right, totals.with_gold), percent(totals.parsed_sentences, totals.sentences)
    return name, totals.cases, totals.right, share, totals.wrong, totals.refused, parsed


def _comparison_lines(comparison: Comparison) -> Iterator[str]:
    def entry(split: Split) -> tuple[Case, str]:
        answers = (f"{front} {answer}" for front, answer in split.answers.items() if answer is not None)
        return split.case, ", ".join([*answers, _gold(split.case)])

    yield ""
    yield from table(
        ("front", "admits", "right", "wrong", "alone"),
        [
            (one.front, one.totals.right + one.totals.wrong, one.totals.right, one.totals.wrong, one.alone)
            for one in comparison.fronts
        ],
    )
    yield f"Cases where the fronts disagree: {comparison.disagreement_count}"
    yield from listing("Disagreements", [entry(split) for split in comparison.disagreements])
    yield from listing("Only the fallback admits", [entry(split) for split in comparison.fallback_only])


def _refusal_lines(report: Report, fault: str) -> Iterator[str]:
    if not (codes := report.totals.codes_of(fault)):
        return
    yield f"\nRefused, by the {fault}'s fault: {', '.join(f'{count} {code}' for code, count in codes)}"
    ranked = [each for each in report.causes if each.cause.fault == fault]
    for each in ranked[:MOST_CAUSES]:
        yield printable(f"{each.cases:>6}  {each.cause.code}: {each.cause}")
    if len(ranked) > MOST_CAUSES:
        yield f"        ... and {len(ranked) - MOST_CAUSES} more causes"


def _baseline_lines(progress: Progress) -> Iterator[str]:
    yield f"\nSince the baseline: {', '.join(f'{len(shifts)} {name}' for name, shifts in progress.groups.items())}."
    if progress.added or progress.removed:
        yield f"Not compared: {progress.added} only in this run, {progress.removed} only in the baseline."
    for name, shifts in progress.groups.items():
        yield from shift_listing(name.capitalize(), shifts)


def _stability_lines(stability: Stability) -> Iterator[str]:
    yield ""
    yield from table(
        ("rewording", "kept", "refused", "changed"),
        [(row.change, row.kept, row.refused, row.changed) for row in stability.changes],
    )
    for title, verdict in (("Answer changed", "wrong"), ("Answer lost", "refused")):
        slips = [slip for slip in stability.slips if slip.outcome.verdict == verdict]
        yield from listing(
            title, [(one.outcome.case, f"{one.change}: {one.outcome.case.gold} -> {one.outcome.said}") for one in slips]
        )
