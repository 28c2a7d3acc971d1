"""Runs the lanes against overfitting, and lists each case that fails. See docs/lanes.md."""

from __future__ import annotations

import sys

import click

from wordstep import parse_and_solve
from wordstep.evals.lanes.running import LANES, Lanes
from wordstep.evals.lanes.stories import load_stories
from wordstep.lexicon.vocabulary import default_lexicon


@click.command()
@click.argument("names", metavar="[LANE]...", nargs=-1, type=click.Choice(list(LANES)))
@click.option("--wrong", is_flag=True, help="List only wrong answers, not refusals.")
@click.option("--summary", is_flag=True, help="List no cases.")
@click.option("--export", is_flag=True, help="Print the stories as JSON Lines for `wordstep eval`, and run nothing.")
def main(names: tuple[str, ...], wrong: bool, summary: bool, export: bool) -> None:
    """Run the named lanes, or all of them. Exits with 1 if one fails."""
    if export:
        for story in load_stories():
            click.echo(story.case.canonical_bytes())
        return
    lanes = Lanes(
        lambda text: parse_and_solve(text, front="reader"),
        default_lexicon(),
        [sys.executable, "-m", "wordstep", "batch"],
    )
    passed = True
    for name in names or LANES:
        result = lanes.run(name)
        passed &= result.passed
        click.echo(f"{name}: {result}")
        for failure in () if summary else result.failures:
            if failure.wrong or not wrong:
                click.echo(f"  {failure}")
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
