"""The `wordstep` command. A subcommand is imported only when it runs, and is the `command` of its module."""

from __future__ import annotations

import gc
import io
import os
import sys
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import click

from wordstep import __version__
from wordstep.cli.terminal import Failure, printable

COMMANDS = {
    "solve": "wordstep.cli.solve",
    "why": "wordstep.cli.why",
    "stream": "wordstep.cli.stream",
    "replay": "wordstep.cli.replay",
    "batch": "wordstep.cli.batch",
    "eval": "wordstep.cli.evaluate",
    "check": "wordstep.cli.check",
    "bind": "wordstep.cli.bind",
    "lexicon": "wordstep.cli.lexicon",
}

# What a shell reports for a program that SIGINT or SIGPIPE ended.
INTERRUPTED = 130
PIPE_CLOSED = 141

GC_THRESHOLD = 10_000  # New objects between collections. Python's own 700 slows the start; many more hold garbage.
GC_THRESHOLD_FOR_ONE = 200_000  # More than loading makes, so that one short problem ends with no collection.


class LazyGroup(click.Group):
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """Run as the program. Only here is the process ours, so only here is its garbage collector tuned."""
        gc.set_threshold(GC_THRESHOLD_FOR_ONE if sys.argv[1:2] == ["solve"] else GC_THRESHOLD)
        try:
            return super().__call__(*args, **kwargs)
        finally:
            gc.freeze()  # The exit need not search the grammar and the lexicon for cycles.

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS or find_spec(COMMANDS[cmd_name]) is None:
            return None
        command: click.Command = import_module(COMMANDS[cmd_name]).command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command and any(parameter.name == "text" for parameter in command.params) and "--" not in rest:
            texts = [argument for argument in rest if _is_dashed_text(argument)]
            rest = [*(argument for argument in rest if argument not in texts), "--", *texts] if texts else rest
        return name, command, rest

    def invoke(self, ctx: click.Context) -> Any:
        """Run the subcommand, and end without a traceback when the fault is not in the program."""
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            _drop_unwritten_output()
            ctx.exit(PIPE_CLOSED)
        except OSError as error:  # FileError too
            _drop_unwritten_output()
            cause = error.strerror or str(error)
            raise Failure(f"{error.filename}: {cause}" if error.filename else cause) from None
        except click.UsageError as error:
            message = error.format_message()  # click repeats some arguments as they were typed
            if (safe := printable(message, keep="\n")) != message:
                raise click.UsageError(safe, error.ctx) from None
            raise


def _is_dashed_text(argument: str) -> bool:
    """A problem that opens with a bullet or a minus, and is no option."""
    name = argument.partition("=")[0]
    return argument.startswith("-") and (name[1:2].isdigit() or any(map(str.isspace, name)))


def _drop_unwritten_output() -> None:
    """Python flushes standard output once more as it exits, and would print that failure too."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="wordstep")
def main() -> None:
    """Read English word problems one word at a time, and prove each answer or say why there is none."""
