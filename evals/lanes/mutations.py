"""Changes that take a story's answer away.

Each gives a case that may always be refused. Its gold is None, unless what is left is a sound problem of its own.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from wordstep.evals.case import Case
from wordstep.evals.editing import Edit, apply_edits, capitalised, span_of, split_sentences
from wordstep.evals.lanes.stories import Story
from wordstep.lexicon.closed import closed_classes
from wordstep.lexicon.tokens import Token
from wordstep.lexicon.vocabulary import Lexicon

_BOUNDS = ("more than", "almost")
_PRONOUNS = frozenset({"he", "she", "it", "they", "there"})
_AUXILIARY_FOR = {"past": "did", "s": "does"}
_BE = frozenset({"is", "are", "was", "were"})


def mutate(story: Story, lexicon: Lexicon) -> Iterator[Case]:
    yield from _vague_changes(story)
    yield from _loosened_numbers(story)
    *facts, _question = split_sentences(story.tokens)
    for fact in facts:
        letters = [letter for letter, token in story.numerals.items() if token in fact]
        if not story.gold.letters.intersection(letters):
            continue
        left = story.without[letters[0]].value(story.numbers) if letters[0] in story.without else None
        start, end = span_of(fact)
        yield story.variant(f"fact {letters[0]} deleted", story.text[:start] + story.text[end:].lstrip(), left)
        if len(letters) == 1:
            yield from _negations(story, fact, letters[0], left, lexicon)


def _vague_changes(story: Story) -> Iterator[Case]:
    if story.vague_change:
        start = split_sentences(story.tokens)[-1][0].span[0]
        yield story.variant("vague change", apply_edits(story.text, [((start, start), f"{story.vague_change} ")]), None)


def _loosened_numbers(story: Story) -> Iterator[Case]:
    """Each number that the gold needs becomes vague, and then a bound."""
    for letter in sorted(story.gold.letters):
        last = story.tokens.index(story.numerals[letter])
        first = last - 1 if last and story.tokens[last - 1].norm == "$" else last
        start, end = span_of(story.tokens[first : last + 1])
        opens = first == 0 or story.tokens[first - 1].last
        wordings = {"vague": "several" if first == last else "several dollars"}
        wordings |= {bound: f"{bound} {story.text[start:end]}" for bound in _BOUNDS}
        for name, words in wordings.items():
            text = apply_edits(story.text, [((start, end), capitalised(words) if opens else words)])
            yield story.variant(f"number {letter}: {name}", text, None)


def _negations(story: Story, fact: list[Token], letter: str, left: Fraction | None, lexicon: Lexicon) -> Iterator[Case]:
    if (negation := _negated_verb(fact, lexicon)) is None:
        return
    edit, lemma = negation
    # An event that did not happen is as good as untold. A state that is denied leaves its amount open,
    # and "did not eat 2 of them" may mean that he ate the others.
    partitive = fact[fact.index(story.numerals[letter]) + 1].norm == "of"
    gold = None if partitive or lemma in ("be", "have") else left
    yield story.variant(f"fact {letter} negated", apply_edits(story.text, [edit]), gold)


def _negated_verb(fact: list[Token], lexicon: Lexicon) -> tuple[Edit, str] | None:
    """For a sentence whose subject is one word, the edit that negates its verb, and the verb's lemma."""
    subject, verb, following = fact[1:4] if fact[0].norm in ("then", "now") else fact[:3]
    if subject.norm not in _PRONOUNS and (closed_classes(subject.norm) or not subject.text.istitle()):
        return None
    if verb.norm in _BE:
        return (verb.span, f"{verb.text} not"), "be"
    if verb.norm in ("has", "had"):
        if following.norm == "already" or any(found.form == "participle" for found in lexicon.analyses(following.norm)):
            return None
        return (verb.span, "does not have" if verb.norm == "has" else "did not have"), "have"
    for found in lexicon.analyses(verb.norm):
        if found.pos == "verb" and found.form in _AUXILIARY_FOR:
            return (verb.span, f"{_AUXILIARY_FOR[found.form]} not {found.lemma}"), found.lemma
    return None
