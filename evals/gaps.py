"""The words that the lexicon lacks, ranked by the refused problems that hold them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from wordstep.evals.editing import span_of, split_sentences
from wordstep.frames.base import Frozen
from wordstep.frames.refusal import UNREADABLE, Refusal
from wordstep.lexicon.closed import closed_classes
from wordstep.lexicon.tokens import Token, tokenize
from wordstep.lexicon.vocabulary import Lexicon

Lack = Literal["entry", "verb class"]
Missing = frozenset[tuple[str, Lack]]


class Gap(Frozen, frozen=True):
    word: str
    lacks: Lack
    blocks: int  # refused problems that hold it
    alone: int  # those of them with no other gap
    example: str  # the id of the first


def missing_words(text: str, refusal: Refusal, unknown: Iterable[Token], lexicon: Lexicon) -> Missing:
    """The unknown words of a refused problem, and the verbs with no class in the sentence that was refused."""
    missing: set[tuple[str, Lack]] = {(token.norm, "entry") for token in unknown if token.kind == "word"}
    if refusal.code in UNREADABLE:  # A class tells what a verb does, and cannot make a sentence parse.
        return frozenset(missing)
    for sentence in split_sentences(tokenize(text)):
        start, end = span_of(sentence)
        if start < refusal.span[1] and refusal.span[0] < end:
            missing |= {(verb, "verb class") for token in sentence if (verb := _unclassed_verb(token, lexicon))}
    return frozenset(missing)


def _unclassed_verb(token: Token, lexicon: Lexicon) -> str | None:
    usual = [found for found in lexicon.analyses(token.norm) if not found.rare]
    verbs = [found for found in usual if found.pos == "verb"]
    # A form that is as often a noun is probably no verb here.
    if closed_classes(token.norm) or not verbs or any(found.pos in ("noun", "name") for found in usual):
        return None
    classed = any(lexicon.verb_class(verb.lemma, "", has_object) for verb in verbs for has_object in (True, False))
    return None if classed else verbs[0].lemma


def rank_gaps(problems: Iterable[tuple[str, Missing]]) -> list[Gap]:
    """From each problem's id and missing words."""
    blocks: Counter[tuple[str, Lack]] = Counter()
    alone: Counter[tuple[str, Lack]] = Counter()
    examples: dict[tuple[str, Lack], str] = {}
    for problem, missing in problems:
        for key in missing:
            blocks[key] += 1
            alone[key] += len(missing) == 1
            examples.setdefault(key, problem)
    gaps = [Gap(*key, blocks[key], alone[key], examples[key]) for key in blocks]
    return sorted(gaps, key=lambda gap: (-gap.blocks, -gap.alone, gap.word, gap.lacks))
