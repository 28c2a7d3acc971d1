"""Problems and helpers that the tests in this folder share."""

import json
from pathlib import Path

from click.testing import CliRunner

import wordstep
from wordstep.cli import main

ANSWERED = "Noor has 7 shells. She finds 4 more shells. How many shells does Noor have now?"
VAGUE = "Noor has 7 shells. She loses some shells. How many shells does Noor have now?"
UNREADABLE = "Noor has 7 shells. She finds ) ) 4 shells. How many shells does Noor have now?"
CLASSES = "Rex is a dog. All dogs are pets. No pets are wolves. Is Rex a wolf?"
ORDER = "Al is taller than Bo. Bo is taller than Cy. Who is the tallest?"
OPTIONS = "Al is taller than Bo. Bo is taller than Cy.\n(A) Al is the tallest.\n(B) Cy is the tallest."
NEEDS_MEMBERS = "All dogs are pets. Therefore, some pets are dogs."
ACCENTED = "Zoë has €1,200.50.\r\nShe spends €200 — that’s all. How much money does Zoë have left? 🐚"
PROBLEMS = [ANSWERED, VAGUE, UNREADABLE, CLASSES, ORDER, OPTIONS, NEEDS_MEMBERS, ACCENTED, "", " \n", "Noor has"]
STORED = Path(__file__).with_name("version-1.jsonl")


def invoke(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def saved(folder, text=ANSWERED, **keywords):
    path = folder / "trace.jsonl"
    wordstep.stream(text, **keywords).trace().save(path)
    return path


def records_in(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def edit(path, line, **fields):
    """Change fields of one line of a trace. Line 0 is the header, so line N is event N."""
    records = records_in(path)
    records[line] |= fields
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def event_of(trace, token):
    return next(event for event in trace.events if event.token == token)
