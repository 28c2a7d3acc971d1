"""`wordstep bind`: which thing each number in a text is tied to."""

from __future__ import annotations

import click

from wordstep.binding import ContractAssessment, diagnose
from wordstep.cli.options import check_packs, problem_text
from wordstep.cli.terminal import Failure, printable
from wordstep.frames.refusal import RefusalError
from wordstep.settings import Settings


@click.command("bind")
@click.argument("text", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print the proposals and assessments as one line of JSON.")
@click.option("--lexicon", "packs", metavar="PACK", multiple=True, help="Load a pack of words; may be repeated.")
def command(text: str | None, as_json: bool, packs: tuple[str, ...]) -> None:
    """Show whether each number is tied to one thing in its sentence.

    A diagnostic: it answers nothing. Without TEXT, reads standard input.
    """
    settings = Settings.of(lexicon=packs)
    check_packs(settings)
    try:
        diagnosis = diagnose(problem_text(text), settings.lexicon)
    except RefusalError as error:
        raise Failure(error.refusal.message) from None
    if as_json:
        click.echo(diagnosis.to_json())
    else:
        click.echo("\n".join(map(_line, diagnosis.assessments)) or "No proposal: the text has no quantity.")


def _line(assessment: ContractAssessment) -> str:
    cue = assessment.proposal.cue
    facts = [f"runnable, {assessment.quantity_kind}" if assessment.runnable else "blocked"]
    facts[0] += f" ({', '.join(assessment.blockers)})" if assessment.blockers else ""
    roles = {"entity": assessment.entity, "unit": assessment.unit}
    facts += [f'{role} "{source.text}"' for role, source in roles.items() if source is not None]
    return printable(f'"{cue.text}" at {cue.span[0]}-{cue.span[1]}: {", ".join(facts)}')
