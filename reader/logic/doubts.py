"""Finds wordings that may name one thing. They keep their own ids, and no verdict may turn on the difference."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations

from wordstep.frames.logic import Doubt, Formula, Member, Quantified, Told, terms_of
from wordstep.frames.refusal import Refusal, refuse
from wordstep.frames.terms import head_index, singular_of
from wordstep.lexicon.closed import closed_classes
from wordstep.lexicon.logic_words import POSSESSIVES, PREPOSITIONS, WIDE_ONLY
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.logic.slots import Mention

_EMPTY_WORDS = WIDE_ONLY | POSSESSIVES | {"have", "can"}
_BROAD_NOUNS = frozenset({"thing", "person", "being", "object", "one", "creature", "item"})
_NEGATIVE_PREFIXES = ("non", "un", "in", "im", "ir", "il", "dis")
_PEOPLE = frozenset({"person", "human", "human_being"})

MAX_PAIRS = 40_000
"""Of wordings that share a word, each of which is compared with the other."""


def _stem(word: str, lexicon: Lexicon) -> str:
    """Loose enough to join what a guess at an unknown word's singular keeps apart ("zorbie", "zorbies")."""
    verb = next((a.lemma for a in lexicon.analyses(word) if a.form in ("ing", "participle")), None)
    word = singular_of(word, lexicon) or verb or word
    return (word.rstrip("s").rstrip("eiy") or word) if len(word) > 3 else word


def stems_of(term: str, lexicon: Lexicon) -> frozenset[str]:
    words = term.replace("-", "_").split("_")
    telling = [word for word in words if word not in _EMPTY_WORDS and word not in _BROAD_NOUNS]
    return frozenset(_stem(word, lexicon) for word in telling or words)


def _likenesses(term: str, lexicon: Lexicon) -> set[str]:
    """Two wordings can be taken for one another only if they have one of these in common."""
    words = term.replace("-", "_").split("_")
    bare = [term.removeprefix(prefix).lstrip("-_") for prefix in _NEGATIVE_PREFIXES]
    singulars = [singular_of(word, lexicon) or word for word in words]
    stems = [_stem(word, lexicon) for word in words]
    return {*words, *bare, *singulars, *stems, lexicon.canonical_noun(term), *(_PEOPLE if term in _PEOPLE else ())}


def _alike_pairs(mentions: Sequence[Mention], lexicon: Lexicon) -> list[tuple[Mention, Mention]]:
    groups: dict[str, list[int]] = defaultdict(list)
    for place, mention in enumerate(mentions):
        for likeness in _likenesses(mention.id, lexicon):
            groups[likeness].append(place)
    distinct = set(map(tuple, groups.values()))
    if sum(len(group) * (len(group) - 1) for group in distinct) > MAX_PAIRS:
        message = "The text has too many names that share a word. Give them names that differ more."
        raise refuse("too_large", message, mentions[-1].span)
    pairs = {pair for group in distinct for pair in permutations(group, 2)}
    return [(mentions[first], mentions[second]) for first, second in sorted(pairs)]


def find_doubts(
    classes: Sequence[Mention], individuals: Sequence[Mention], premises: Sequence[Told], lexicon: Lexicon
) -> Iterator[Doubt]:
    stems = {mention.id: stems_of(mention.id, lexicon) for mention in (*classes, *individuals)}
    contrasted = {frozenset(terms_of(told.claim)) for told in premises if _denies(told)}
    for first, second in _alike_pairs(classes, lexicon):
        one, other = Formula("term", first.id), Formula("term", second.id)
        if _opposed(first.id, second.id):
            refusal = _refusal(first, second, "are opposites")
            yield Doubt(Quantified("some", one, other, negated=True), refusal)
            yield Doubt(Quantified("all", Formula("not", parts=(one,)), other), refusal)
        elif _may_imply(first.id, second.id, stems, lexicon) and frozenset((first.id, second.id)) not in contrasted:
            yield Doubt(Quantified("all", one, other), _refusal(first, second, "name one thing"))
    by_stem: dict[str, list[int]] = defaultdict(list)
    for place, kind in enumerate(classes):
        by_stem[min(stems[kind.id])].append(place)
    for individual in individuals:
        for kind in (classes[place] for place in sorted(p for stem in stems[individual.id] for p in by_stem[stem])):
            if stems[kind.id] <= stems[individual.id]:
                message = f"The answer turns on whether {individual.text} {kind.text}. Say so in the text."
                yield Doubt(Member(individual.id, Formula("term", kind.id)), Refusal("ambiguous", message, kind.span))


def _denies(told: Told) -> bool:
    claim = told.claim
    return isinstance(claim, Quantified) and claim.negated != (claim.predicate.op == "not")


def _may_imply(first: str, second: str, stems: dict[str, frozenset[str]], lexicon: Lexicon) -> bool:
    """A police dog may be a dog, and what is harmful may be a harmful substance; a dog need not be a police dog."""
    if stems[second] <= stems[first] or lexicon.same_noun(first, second):
        return True
    if "_" in first and first.endswith(f"_{second}"):
        return True
    if stems[first] < stems[second]:
        words = second.split("_")
        return _stem(words[head_index(words)], lexicon) not in stems[first]
    return {first, second} <= _PEOPLE


def _opposed(first: str, second: str) -> bool:
    return first.endswith(second) and len(second) > 2 and first[: -len(second)].rstrip("-_") in _NEGATIVE_PREFIXES


def _refusal(first: Mention, second: Mention, relation: str) -> Refusal:
    one, other = (mention.id.replace("_", " ") for mention in (first, second))
    message = f'The answer turns on whether "{one}" and "{other}" {relation}. Use one wording, or say how they relate.'
    return Refusal("ambiguous", message, max(first.span, second.span))


def twin_items(items: Sequence[Mention], lexicon: Lexicon) -> Refusal | None:
    """Items worded differently are different, unless the difference is a plural or may be no part of the name."""
    words = {item.id: item.id.split("_") for item in items}
    for short, long in _alike_pairs(items, lexicon):
        mine, theirs = words[short.id], words[long.id]
        if mine[0] not in theirs and len(theirs) > 1:
            continue
        plural = mine != theirs and mine == [*theirs[:-1], singular_of(theirs[-1], lexicon)]
        before = theirs[: -len(mine)] if theirs[-len(mine) :] == mine else []
        after = theirs[len(mine) :] if theirs[: len(mine)] == mine else []
        trails = bool(after) and after[0] in PREPOSITIONS - {"of"}
        if plural or trails or any(_is_adverb(word, lexicon) for word in (*before, *after)):
            message = f'"{short.text}" and "{long.text}" may be one thing. Use one wording.'
            return Refusal("ambiguous", message, long.span)
    return None


def _is_adverb(word: str, lexicon: Lexicon) -> bool:
    closed = {"ADVERB", "DAY", "PERIOD", "PARTICLE", "PREPOSITION"}.intersection(closed_classes(word))
    return bool(closed and word != "of") or {analysis.pos for analysis in lexicon.analyses(word)} == {"adv"}
