"""Cuts a sentence of several clauses into pieces, each of which is then read like a sentence of its own."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple, Protocol

from wordstep.frames.base import Span
from wordstep.lexicon.tokens import Token
from wordstep.reader.logic.statements import Compares, Joined, Premise, Statement


class Parsed(Protocol):
    """A sentence, with its readings as a statement of logic."""

    @property
    def tokens(self) -> tuple[Token, ...]: ...
    @property
    def statements(self) -> tuple[Statement | Joined, ...]: ...


class Piece(NamedTuple):
    tokens: tuple[Token, ...]
    joiners: tuple[Token, ...] = ()  # those of the whole sentence, on its first piece
    lead: Span | None = None  # the earlier words that it leaves out: "Ann is", before "shorter than Cy"

    @property
    def span(self) -> Span:
        return self.tokens[0].span[0], self.tokens[-1].span[1]


Cut = dict[Piece, list[Statement]]
"""One way to cut a sentence, with the readings of each piece."""


def cuts_of(sentence: Parsed) -> list[Cut]:
    tokens = tuple(token for token in sentence.tokens if token.kind != "label")
    cuts: dict[tuple[Piece, ...], Cut] = {}
    for reading in sentence.statements:
        pieces = dict(_pieces(tokens, reading)) if isinstance(reading, Joined) else {Piece(tokens): reading}
        cut = cuts.setdefault(tuple(pieces), {piece: [] for piece in pieces})
        for piece, statement in pieces.items():
            if statement not in cut[piece]:
                cut[piece].append(statement)
    return list(cuts.values())


def _pieces(tokens: tuple[Token, ...], joined: Joined) -> Iterator[tuple[Piece, Statement]]:
    joints = {word.span for word in joined.joiners}
    runs = [tuple(run) for joins, run in groupby(tokens, lambda token: token.span in joints) if not joins]
    joiners = tuple(token for token in tokens if token.span in joints)
    for run, statement in zip(runs, joined.parts, strict=True):
        yield Piece(run, joiners if run is runs[0] else (), _lead(statement, run[0].span[0])), statement


def _lead(statement: Statement, start: int) -> Span | None:
    if not isinstance(statement, Premise) or not isinstance(clause := statement.clause, Compares):
        return None
    words = (clause.left.article, *clause.left.words, clause.verb, *clause.degree)
    earlier = sorted(word.span for word in words if word is not None and word.span[0] < start)
    return (earlier[0][0], earlier[-1][1]) if earlier else None
