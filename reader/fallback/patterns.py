"""The fallback's patterns. The set is frozen: new English belongs in the grammar."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from wordstep.frames.syntax import Sentence
from wordstep.lexicon.tokens import Token
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.fallback.clauses import Misfit, group_question, holder_question, statement
from wordstep.reader.fallback.matching import Match, Tagged, compile_pattern


class Pattern(NamedTuple):
    name: str
    regex: re.Pattern[str]
    build: Callable[[Match], Iterator[Sentence]]


_KIND = "(?: (?P<modifier>MODIFIER)? (?P<noun>NOUN) )"
_MONEY = "(?P<currency>CURRENCY) (?P<sum>NUMBER)"
_GOODS = f"(?: (?P<count>NUMBER) {_KIND}? | {_MONEY} )"
_FURTHER_GOODS = f"(?: (?P<count>NUMBER) (?P<degree>more)? {_KIND}? | {_MONEY} )"
_OWNER = "(?P<owner>his|her|their|my|our|your)"
_INNER = "(?P<inner_count>NUMBER) (?P<inner_noun>NOUN)"
_STANDARD = "(?P<standard>SUBJECT|OBJECT)"
_HOW_MANY = f"(?P<how>how) (?P<many>many) {_KIND}?"
_EACH = "(?P<each>each) (?P<inner_noun>NOUN)"


def _statement(name: str, verbs: str, rest: str) -> Pattern:
    source = f"(?: (?P<opener>then|later|now) COMMA? )? (?P<subject>SUBJECT) (?P<verb>{verbs}) {rest} STOP"
    return Pattern(name, compile_pattern(source), statement)


def _question(name: str, rest: str, build: Callable[[Match], Iterator[Sentence]]) -> Pattern:
    return Pattern(name, compile_pattern(f"{_HOW_MANY} {rest} QUERY"), build)


STATEMENTS = (
    _statement("has", "HAS", f"{_GOODS} (?P<adverb>now|left)?"),
    _statement("gains", "GAINS", _FURTHER_GOODS),
    _statement("loses", "LOSES", _FURTHER_GOODS),
    _statement("gives to", "GIVES", f"{_FURTHER_GOODS} (?P<preposition>to) (?P<recipient>OBJECT)"),
    _statement("gives", "GIVES", f"(?P<receiver>OBJECT) {_FURTHER_GOODS}"),
    _statement("multiplies", "MULTIPLIES", f"{_OWNER} {_KIND}"),
    _statement("has groups", "HAS", f"(?P<count>NUMBER) {_KIND} (?P<preposition>with) {_INNER} (?P<each>each)"),
    _statement(
        "splits",
        "SPLITS",
        f"(?: {_OWNER} | (?P<count>NUMBER) ) {_KIND} (?P<evenly>equally|evenly) (?P<preposition>into|among) {_INNER}",
    ),
    _statement(
        "compares by difference",
        "HAS",
        f"(?P<count>NUMBER) (?P<degree>more|fewer|less) {_KIND}? (?P<than>than) {_STANDARD}",
    ),
    _statement(
        "compares by factor",
        "HAS",
        f"(?P<factor> twice | half | NUMBER ) (?P<times>times)? (?P<as>as) (?P<many>many) {_KIND}?"
        f" (?P<than>as) {_STANDARD}",
    ),
)

QUESTIONS = (
    _question(
        "how many held",
        "(?P<do>do|does|did) (?P<subject>SUBJECT) (?: (?P<and>and) (?P<partner>SUBJECT) )? (?P<verb>HAS)"
        " (?P<adverb> now | left | altogether | together | in all | in total )?",
        holder_question,
    ),
    _question("how many for each", f"(?P<do>does|did) {_EACH} (?P<verb>HAS|GAINS)", holder_question),
    _question("how many in each", f"(?P<be>are|were) (?P<preposition>in) {_EACH}", group_question),
)


def match_sentence(tokens: Sequence[Token], patterns: Sequence[Pattern], lexicon: Lexicon) -> tuple[Sentence, ...]:
    """The readings from every pattern that matches the whole sentence."""
    tagged = Tagged(tokens, lexicon)
    readings: list[Sentence] = []
    for pattern in patterns:
        if found := pattern.regex.fullmatch(tagged.line):
            try:
                readings += pattern.build(Match(tagged, found))
            except Misfit:
                continue
    return tuple(dict.fromkeys(readings))
