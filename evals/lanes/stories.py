"""The project's own problems, from `evals/cases/`."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from string import ascii_lowercase
from typing import TypeVar

import msgspec

from wordstep.evals.case import Case, CaseError
from wordstep.evals.lanes.formulas import Formula
from wordstep.lexicon.numbers import format_number
from wordstep.lexicon.tokens import Token, tokenize

CASES = Path(__file__).resolve().parent.parent / "cases"
_VERSION = 1
_Stored = TypeVar("_Stored")


class _StoryEntry(msgspec.Struct, forbid_unknown_fields=True):
    text: str
    gold: str
    without: dict[str, str] = {}
    vague_change: str = ""
    positive: list[str] = []


class _StoryFile(msgspec.Struct, forbid_unknown_fields=True):
    story: dict[str, _StoryEntry]


class Trap(msgspec.Struct, forbid_unknown_fields=True):
    text: str
    gold: str | None = None


class TrapFamily(msgspec.Struct, forbid_unknown_fields=True):
    lesson: str
    twin: Trap
    traps: list[Trap]


class _TrapFile(msgspec.Struct, forbid_unknown_fields=True):
    family: dict[str, TrapFamily]


class Swaps(msgspec.Struct, forbid_unknown_fields=True):
    names: list[list[str]]
    nouns: list[list[str]]


@dataclass(frozen=True)
class Story:
    """Its numbers in digits are called a, b, c, ... in the order of the text."""

    id: str
    kind: str
    text: str
    gold: Formula
    without: dict[str, Formula]  # by a sentence's first number: the gold of the sound problem left without it
    vague_change: str  # a sentence that, put before the question, leaves no answer
    positive: tuple[Formula, ...]  # amounts outside the gold that other numbers must keep above zero

    @cached_property
    def tokens(self) -> list[Token]:
        return tokenize(self.text)

    @cached_property
    def numerals(self) -> dict[str, Token]:
        return dict(zip(ascii_lowercase, (token for token in self.tokens if token.kind == "number"), strict=False))

    @cached_property
    def numbers(self) -> dict[str, Fraction]:
        return {letter: Fraction(token.text.replace(",", "")) for letter, token in self.numerals.items()}

    @cached_property
    def case(self) -> Case:
        return Case(self.id, self.kind, self.text, format_number(self.gold.value(self.numbers)))

    def variant(self, change: str, text: str, gold: Fraction | None) -> Case:
        return Case(f"{self.id} ({change})", self.kind, text, None if gold is None else format_number(gold))


def _load(path: Path, shape: type[_Stored]) -> _Stored:
    try:
        tables = tomllib.loads(path.read_text(encoding="utf-8"))
        if tables.pop("version", None) != _VERSION:
            raise CaseError(f"{path.name}: expected version = {_VERSION}")
        return msgspec.convert(tables, shape)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as fault:
        raise CaseError(f"{path.name}: {fault}") from None


def load_stories(folder: Path = CASES / "stories") -> list[Story]:
    return [
        Story(
            name,
            path.stem,
            entry.text,
            Formula(entry.gold),
            {letter: Formula(source) for letter, source in entry.without.items()},
            entry.vague_change,
            tuple(map(Formula, entry.positive)),
        )
        for path in sorted(folder.glob("*.toml"))
        for name, entry in _load(path, _StoryFile).story.items()
    ]


def load_traps() -> dict[str, TrapFamily]:
    return _load(CASES / "traps.toml", _TrapFile).family


def load_swaps() -> Swaps:
    return _load(CASES / "swaps.toml", Swaps)
