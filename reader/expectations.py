"""What may come next, in a user's words."""

from __future__ import annotations

from wordstep.reader.chart import Chart, TooManyReadingsError

_NAMES = {
    "NUMBER": "a number",
    "NOUN": "a noun",
    "NAME": "a name",
    "PRONOUN": "a pronoun",
    "DETERMINER": "a determiner",
    "ADJECTIVE": "an adjective",
    "VERB": "a verb",
    "ADVERB": "an adverb",
    "PREPOSITION": "a preposition",
    "COORDINATOR": "a conjunction",
    "of": '"of"',
    "than": '"than"',
    "many": '"many"',
    ",": "a comma",
    ".": "the end of the sentence",
}


def outlook(chart: Chart) -> tuple[int, tuple[str, ...]]:
    """How many partial readings are alive, and what may come next."""
    try:
        readings, symbols = chart.outlook(_NAMES)
    except TooManyReadingsError:
        return 0, ()
    return readings, tuple(_NAMES[symbol] for symbol in symbols)


def expected_after(chart: Chart) -> tuple[str, ...]:
    return outlook(chart)[1]
