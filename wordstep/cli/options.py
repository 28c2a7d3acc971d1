"""The flags and arguments that several commands share."""

from __future__ import annotations

import functools
import os
import sys
from collections.abc import Callable
from typing import Any

import click

from wordstep.cli.terminal import Failure, printable
from wordstep.settings import FRONTS, Settings

Callback = Callable[..., Any]

column_option = click.option(
    "--column", metavar="NAME", help="The field that holds the problem, if not text, question or problem."
)


def solving_options(callback: Callback) -> Callback:
    """Add --front, --lexicon, --wide-terms and --existential-import, and pass them on as `settings: Settings`."""

    @click.option("--front", type=click.Choice(FRONTS), default="auto", show_default=True, help="What reads the text.")
    @click.option("--lexicon", "packs", metavar="PACK", multiple=True, help="Load a pack of words; may be repeated.")
    @click.option("--wide-terms", is_flag=True, help="In logic, also take adjectives and verb phrases as terms.")
    @click.option(
        "--existential-import",
        type=click.Choice(["yes", "no"]),
        help="In logic, whether every named class has members. Unset, a verdict that turns on it is refused.",
    )
    @functools.wraps(callback)
    def with_settings(
        *args: Any, front: str, packs: tuple[str, ...], wide_terms: bool, existential_import: str | None, **rest: Any
    ) -> Any:
        settings = Settings.of(front, lexicon=packs, wide_terms=wide_terms, existential_import=existential_import)
        if packs:
            check_packs(settings)
        return callback(*args, settings=settings, **rest)

    return with_settings


def check_packs(settings: Settings) -> None:
    from wordstep.lexicon.packs import PackError, read_pack

    try:
        settings.lexicon  # noqa: B018
        idle = [pack for pack in settings.packs if (contents := read_pack(pack)).entries == contents.proposed]
    except PackError as error:
        raise Failure(str(error)) from None
    for pack in idle:
        click.echo(
            printable(f"{pack} has no ratified entry, so it has no effect. See: wordstep lexicon ratify"), err=True
        )


def problem_text(argument: str | None) -> str:
    """The TEXT argument, or all of standard input when there is none or it is `-`."""
    if argument is not None and argument != "-" and argument.isascii():
        return argument  # The commonest call does not pay for importing the loaders.
    from wordstep.files.decoding import decode

    if argument is not None and argument != "-":
        return decode(os.fsencode(argument))  # The locale may not be the argument's.
    if sys.stdin is None:
        raise Failure("There is no TEXT, and standard input is closed.")
    if sys.stdin.isatty():
        click.echo("Type the problem, then Ctrl-D on a line of its own.", err=True)
    return decode(sys.stdin.buffer.read())
