"""Sets the proof of a plain problem against a twisted one, as if both readings had overlooked the twist."""

import re

from msgspec.structs import replace

import wordstep
from wordstep.reader.lifecycle import read_text
from wordstep.solver.verifier.ledger import word_uses


def sides(marked):
    """The twisted text and the plain one, padded so that their other words have the same spans."""

    def side(index):
        def choose(found):
            choices = [*found[1].split("|"), ""][:2]
            return choices[index].ljust(max(map(len, choices)))

        return re.sub("«(.*?)»", choose, marked)

    return side(0), side(1)


def retold(reading, text):
    """The same graphs, as a reading of another text."""
    frames = tuple(sentence.readings for sentence in read_text(text).read)
    assert all(frames), text
    return replace(reading, text=text, frames=frames)


def unspent(reading, solution):
    return [use for use in word_uses(reading, solution) if use.use == "unspent"]


def unspent_by_twist(marked):
    twisted, plain = sides(marked)
    reading = wordstep.parse_problem(plain)
    solution = wordstep.solve(reading)
    return unspent(reading, solution), unspent(retold(reading, twisted), solution)
