"""The words that the lexicon lacks, ranked by the refused problems that entries for them would let it answer."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import chain, islice, product, repeat, zip_longest
from typing import Literal

from wordstep.evals.editing import span_of, split_sentences
from wordstep.frames.base import Frozen
from wordstep.frames.refusal import UNREADABLE, Refusal
from wordstep.lexicon.closed import closed_classes
from wordstep.lexicon.entries import Entry
from wordstep.lexicon.tokens import Token, tokenize
from wordstep.lexicon.vocabulary import Lexicon

Lack = Literal["entry", "verb class"]
Missing = frozenset[tuple[str, Lack]]

MOST_TRIALS = 64  # for one problem
_TRIED_CLASSES = ("get", "consume", "give", "act", "have", "put", "arrive", "leave")


class Gap(Frozen, frozen=True):
    word: str
    lacks: Lack
    blocks: int  # refused problems that need it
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


def helpful_words(missing: Missing, lexicon: Lexicon, is_answered: Callable[[Lexicon], bool]) -> Missing:
    """Those of a problem's missing words that it needs, under the first trial entries that get it answered."""
    options = {gap: entries for gap in sorted(missing) if (entries := _trial_entries(*gap))}

    def works(chosen: Iterable[Entry]) -> bool:
        return is_answered(Lexicon((*lexicon.entries, *chosen)))

    # A verb may do without a class, so each is tried alone before they are tried together.
    unknown = [gap for gap in options if gap[1] == "entry"]
    groups = dict.fromkeys([*((*unknown, gap) for gap in options if gap not in unknown), tuple(options)])
    by_group = [zip(repeat(group), product(*(options[gap] for gap in group))) for group in groups if group]
    in_turn = filter(None, chain.from_iterable(zip_longest(*by_group)))
    for group, chosen in islice(in_turn, MOST_TRIALS):
        if works(chosen):
            needed = dict(zip(group, chosen, strict=True))
            for gap in group:
                if len(needed) > 1 and works(entry for other, entry in needed.items() if other != gap):
                    del needed[gap]
            return frozenset(needed)
    return frozenset()


def _trial_entries(word: str, lack: Lack) -> list[Entry]:
    """Empty for what no pack can hold. An unknown verb is given as its own past, so that no stem is guessed."""
    if word != word.lower() or not all(part.isalpha() for part in word.split("-")) or closed_classes(word):
        return []
    if lack == "verb class":
        return [Entry(word, "verb", verb_class=name, transitivity="either") for name in _TRIED_CLASSES]
    stem = word.removesuffix("s") if word[-2:-1].isalpha() else word
    verbs = [Entry(stem, "verb", verb_class=name, transitivity="either", past=word) for name in _TRIED_CLASSES[:4]]
    return [Entry(stem, "noun"), Entry(word, "adj"), Entry(word, "name"), Entry(word, "adv"), *verbs]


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
