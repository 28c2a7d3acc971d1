"""`wordstep lexicon`: look words up, and add them without code."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

import click
import msgspec

from wordstep.cli.case_files import CaseFiles, case_options, content_of
from wordstep.cli.grading import grade_all, tracked
from wordstep.cli.options import column_option, solving_options
from wordstep.cli.report_text import shift_listing, table
from wordstep.cli.terminal import Failure, printable
from wordstep.cli.word_facts import facts_about
from wordstep.evals.baseline import Progress, progress_since
from wordstep.evals.case import Case
from wordstep.evals.gaps import Missing, helpful_words, missing_words, rank_gaps
from wordstep.evals.matching import verdict_on
from wordstep.files import read_rows
from wordstep.files.pack_files import edit_pack
from wordstep.frames.refusal import Refusal
from wordstep.lexicon.closed import closed_classes
from wordstep.lexicon.entries import GENDERS, NOUN_CLASSES, PARTS_OF_SPEECH, TRANSITIVITIES
from wordstep.lexicon.packs import Entry, Pack, PackError, load_lexicon, read_pack, verb_classes
from wordstep.lexicon.tokens import token_at
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.pipeline import answer, well_formed
from wordstep.reader.lifecycle import read_text
from wordstep.result import json_line
from wordstep.settings import Settings

OUTPUT_VERSION = 1
_json_option = click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")


@contextmanager
def _pack_errors() -> Iterator[None]:
    try:
        yield
    except PackError as error:
        raise Failure(str(error)) from None


@click.group("lexicon")
def command() -> None:
    """Look words up, and extend the lexicon without code.

    Find the missing words with gaps, write them to a pack with propose, try them with ratify, and then pass
    --lexicon PACK to any command.
    """


@command.command()
@click.argument("word")
@click.option("--lexicon", "packs", metavar="PACK", multiple=True, help="Load a pack of words; may be repeated.")
@_json_option
def show(word: str, packs: tuple[str, ...], as_json: bool) -> None:
    """Show what the lexicon knows of a word. Exits with 1 if it knows nothing."""
    word = well_formed(word).strip()
    if not word:
        raise click.UsageError("WORD is empty.")
    norm = token_at(word, 0).norm
    with _pack_errors():
        facts = list(facts_about(norm, load_lexicon(packs)))
        waiting = [pack for pack in packs if any(entry.word == norm for entry in read_pack(pack).proposed)]
    if as_json:
        listed = [[heading.strip(), fact] for heading, fact in facts]
        click.echo(json_line({"word": norm, "facts": listed, "proposed_in": waiting, "version": OUTPUT_VERSION}))
    else:
        lines = [f"{heading:<13}{fact}" for heading, fact in facts] or [f'"{word}" is not in the lexicon.']
        for line in (*lines, *(f"It is proposed in {pack}, and has no effect until ratified." for pack in waiting)):
            click.echo(printable(line))
    if not facts:
        raise click.exceptions.Exit(1)


@command.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--top", type=click.IntRange(1), default=30, show_default=True, metavar="N", help="Show N words.")
@_json_option
@column_option
@solving_options
def gaps(files: tuple[str, ...], top: int, as_json: bool, column: str | None, settings: Settings) -> None:
    """Rank the missing words by the problems that entries for them would let it answer.

    FILE is any file that eval opens, and needs no golds. Exits with 2, after finishing, if a row could not be read.
    """
    refused: list[tuple[str, Missing]] = []
    problems = bad_rows = 0
    for path in files:
        for row in tracked(read_rows(path, column), None, "reading"):
            if row.error is not None:
                bad_rows += 1
                click.echo(printable(f"{path}, line {row.line}: {row.error}"), err=True)
                continue
            problems += 1
            text = well_formed(row.text)
            if refusal := answer(text, settings).refusal:
                refused.append((str(row.id), _gaps_in(text, refusal, settings)))
    ranked = rank_gaps(refused)[:top]
    blocked = sum(bool(missing) for _, missing in refused)
    if as_json:
        totals = {"problems": problems, "refused": len(refused), "with_gaps": blocked}
        click.echo(json_line({**totals, "gaps": msgspec.to_builtins(ranked), "version": OUTPUT_VERSION}))
    else:
        click.echo(f"Problems: {problems}. Refused: {len(refused)}. Refused for want of a word: {blocked}.")
        if ranked:
            headings = ("word", "lacks", "blocks", "alone", "example")
            click.echo("\n".join(table(headings, [msgspec.structs.astuple(gap) for gap in ranked])))
    if bad_rows:
        raise click.exceptions.Exit(2)


def _gaps_in(text: str, refusal: Refusal, settings: Settings) -> Missing:
    def is_answered(lexicon: Lexicon) -> bool:
        return answer(text, replace(settings, loaded=lexicon)).refusal is None

    unknown = read_text(text, settings.lexicon, settings.options).unknown_words
    return helpful_words(missing_words(text, refusal, unknown, settings.lexicon), settings.lexicon, is_answered)


@command.command()
@click.argument("pack")
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@click.option("--pos", type=click.Choice(PARTS_OF_SPEECH), help="The part of speech, if the other flags leave it open.")
@click.option("--class", "verb_class", type=click.Choice(list(verb_classes())), help="What a verb does to a stock.")
@click.option("--particle", metavar="WORD", help="A verb's particle, as in give away.")
@click.option("--transitivity", type=click.Choice(TRANSITIVITIES), help="Whether a verb has an object; by default yes.")
@click.option("--past", metavar="FORM", help="A verb's past, if irregular.")
@click.option("--participle", metavar="FORM", help="A verb's past participle, if irregular.")
@click.option("--ing", metavar="FORM", help="A verb's -ing form, if irregular.")
@click.option("--is-a", metavar="NOUN", multiple=True, help="What a noun is a kind of; may be repeated.")
@click.option("--noun-class", "classes", type=click.Choice(NOUN_CLASSES), multiple=True, help="May be repeated.")
@click.option("--plural", metavar="FORM", help="A noun's plural, if irregular.")
@click.option("--gender", type=click.Choice(GENDERS), help="Of a name or a noun.")
@click.option("--note", metavar="TEXT", help="Kept beside the entry.")
def propose(pack: str, words: tuple[str, ...], pos: str | None, **flags: Any) -> None:
    """Write entries to a pack, where they have no effect until ratified.

    PACK is made if it does not exist. Give each WORD in its base form: snaffle, not snaffled.
    """
    fields = {name: value for name, value in flags.items() if value}
    pos = pos or _implied_pos(fields)
    with _pack_errors():
        entries = [Entry(word.lower(), pos, **fields) for word in words]
        if closed := next((entry.word for entry in entries if closed_classes(entry.word)), None):
            raise Failure(f'"{closed}" is a closed-class word. Its meaning lies in the grammar, not in a pack.')
        edit_pack(pack, partial(_with_proposals, entries=entries, fields=fields, name=pack))
    click.echo(printable(f"Proposed in {pack}: {', '.join(words)}."))
    click.echo(printable(f"It has no effect until: wordstep lexicon ratify {pack} --against FILE"))


def _with_proposals(pack: Pack, entries: Sequence[Entry], fields: dict[str, Any], name: str) -> Pack:
    """A word that is proposed again keeps what the new flags do not set."""
    for entry in entries:
        old = next((old for old in pack.entries if old.key == entry.key), entry)
        if old.status == "ratified":
            raise Failure(
                f'{name} has a ratified entry for the {entry.pos} "{entry.word}". To replace it, delete it first.'
            )
        pack = pack.with_entry(msgspec.structs.replace(old, **fields))
    Lexicon(pack.entries)  # Entries that clash must not reach the file.
    return pack


def _implied_pos(fields: dict[str, Any]) -> str:
    if fields.keys() & {"verb_class", "particle", "transitivity", "past", "participle", "ing"}:
        return "verb"
    if fields.keys() & {"is_a", "classes", "plural"}:
        return "noun"
    raise click.UsageError("Say what the word is: --class for a verb, --is-a for a noun, or --pos.")


@command.command()
@click.argument("pack")
@click.option("--against", metavar="FILE", multiple=True, required=True, help="Cases with golds; may be repeated.")
@click.option("--dry-run", is_flag=True, help="Report, and leave the pack as it is.")
@case_options
@solving_options
def ratify(
    pack: str,
    against: tuple[str, ...],
    dry_run: bool,
    column: str | None,
    gold_column: str | None,
    errata: tuple[str, ...],
    settings: Settings,
) -> None:
    """Try a pack's proposed entries, and accept those that the cases show to be right.

    Runs the cases with and without them. An entry that no right answer needs stays proposed. If an answer turns wrong
    or is lost, or no entry is shown to be right, leaves the pack and exits with 1.
    """
    with _pack_errors():
        contents = read_pack(pack)
        _with_ratified(settings, contents, contents.proposed)  # Clashing entries fail before the work.
    if not contents.proposed:
        click.echo(printable(f"{pack} has no proposed entries."))
        return
    found = CaseFiles(settings, column, gold_column)
    for path in against:
        found.add(path, content_of(path))
    found.correct(errata)
    if found.bad_rows:
        found.warn_of_bad_rows()
        raise Failure("A row that cannot be read might have shown harm. Mend it, and ratify again.")

    shown = _try_entries(found.cases, contents, settings)
    click.echo()
    if unshown := ", ".join(entry.word for entry in contents.proposed if entry not in shown):
        click.echo(printable(f"Left as proposed, since no case needs it for a right answer: {unshown}."))
    if not shown:
        raise click.exceptions.Exit(1)
    if not dry_run:
        with _pack_errors():
            edit_pack(pack, partial(_ratified, tried=contents, shown=shown, name=pack))
    words = ", ".join(entry.word for entry in shown)
    click.echo(printable(f"Would ratify: {words}." if dry_run else f"Ratified: {words}. Load with --lexicon {pack}"))


def _with_ratified(settings: Settings, pack: Pack, chosen: Sequence[Entry]) -> Settings:
    entries = (entry for entry in pack.ratified(chosen).entries if entry.status == "ratified")
    return replace(settings, loaded=Lexicon(dict.fromkeys((*settings.lexicon.entries, *entries))))


def _try_entries(cases: Sequence[Case], pack: Pack, settings: Settings) -> list[Entry]:
    """The proposed entries without which a right answer is lost. Exits if those, or all, do harm."""
    before = grade_all(cases, _with_ratified(settings, pack, ()), "without")
    progress = progress_since(before, grade_all(cases, _with_ratified(settings, pack, pack.proposed), "with"))
    counts = f"{len(progress.gained)} gained, {len(progress.lost)} lost, {len(progress.turned_wrong)} turned wrong"
    click.echo(f"Cases: {len(cases)}. With the proposed entries: {counts}.")
    _report(progress)
    gained, shown = [shift.after.case for shift in progress.gained], list(pack.proposed)
    for entry in pack.proposed:
        others = [other for other in shown if other != entry]
        trial = _with_ratified(settings, pack, others)
        if all(verdict_on(case, answer(case.text, trial)) == "right" for case in gained):
            shown = others
    if 0 < len(shown) < len(pack.proposed):  # An entry that stays proposed may have been averting harm.
        fewer = progress_since(before, grade_all(cases, _with_ratified(settings, pack, shown), "with those needed"))
        _report(msgspec.structs.replace(fewer, gained=(), withdrawn=()))
    return shown


def _report(progress: Progress) -> None:
    for title, shifts in progress.groups.items():
        for line in shift_listing(title.capitalize(), shifts):
            click.echo(line)
    if progress.lost or progress.turned_wrong:
        click.echo("\nNot ratified; the pack is as it was.")
        raise click.exceptions.Exit(1)


def _ratified(pack: Pack, tried: Pack, shown: Sequence[Entry], name: str) -> Pack:
    if pack != tried:
        raise Failure(f"{name} changed during the trial. Ratify it again.")
    return pack.ratified(shown)
