"""The same story with other names, nouns or numbers, and its new gold."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import permutations
from random import Random

from wordstep.evals.case import Case, CaseError
from wordstep.evals.editing import Edit, apply_edits, capitalised
from wordstep.evals.lanes.stories import Story, Swaps
from wordstep.lexicon.vocabulary import Lexicon

# Drawing is by rejection. The rarest fit, a whole quotient beside an order, takes some hundreds of draws.
_MOST_DRAWS = 20_000
_LARGEST_NUDGE = 200


def retell(story: Story, swaps: Swaps, lexicon: Lexicon, seed: int) -> Case:
    """Other names, nouns and numbers, all at once."""
    random = Random(f"{story.id}/{seed}")
    numbers = _draw_numbers(story, random)
    edits = [*_word_edits(story, _swapped_words(swaps, lexicon, random)), *_number_edits(story, numbers)]
    return story.variant(f"retold {seed}", apply_edits(story.text, edits), story.gold.value(numbers))


def change_each_number(story: Story) -> Iterator[Case]:
    """One number at a time moves to the nearest value that fits. A distractor's move leaves the gold alone."""
    for letter, value in story.numbers.items():
        step = _step(story, letter)
        nudges = (sign * size * step for size in range(1, _LARGEST_NUDGE) for sign in (1, -1))
        tries = (story.numbers | {letter: value + nudge} for nudge in nudges)
        if numbers := next((numbers for numbers in tries if _fits(story, numbers)), None):
            text = apply_edits(story.text, _number_edits(story, numbers))
            yield story.variant(f"number {letter} changed", text, story.gold.value(numbers))


def _places(story: Story, letter: str) -> int:
    return len(story.numerals[letter].text.partition(".")[2])


def _step(story: Story, letter: str) -> Fraction:
    return Fraction(1, 10 ** _places(story, letter))


def _draw_numbers(story: Story, random: Random) -> dict[str, Fraction]:
    for _ in range(_MOST_DRAWS):
        numbers = {}
        for letter, value in story.numbers.items():
            step = _step(story, letter)
            numbers[letter] = step * random.randrange(int(2 / step), int(max(4 * value, Fraction(20)) / step))
        if all(numbers[letter] != value for letter, value in story.numbers.items()) and _fits(story, numbers):
            return numbers
    raise CaseError(f"{story.id}: found no other numbers that fit")


def _fits(story: Story, numbers: Mapping[str, Fraction]) -> bool:
    """The story is still sound: its numbers keep their order and plurals, and its amounts stay positive and whole."""
    old = story.numbers
    if any(value <= 1 for value in numbers.values()):
        return False
    if any(old[low] < old[high] and numbers[low] >= numbers[high] for low, high in permutations(old, 2)):
        return False
    whole = all(value.denominator == 1 for value in old.values())
    return all(
        stage > 0 and (stage.denominator == 1 or not whole)
        for formula in (story.gold, *story.positive)
        for stage in formula.stages(numbers)
    )


def _number_edits(story: Story, numbers: Mapping[str, Fraction]) -> Iterator[Edit]:
    for letter, token in story.numerals.items():
        places = _places(story, letter)
        whole, decimals = divmod(int(numbers[letter] * 10**places), 10**places)
        digits = f"{whole:,}" if "," in token.text else str(whole)
        yield token.span, f"{digits}.{decimals:0{places}}" if places else digits


def _swapped_words(swaps: Swaps, lexicon: Lexicon, random: Random) -> dict[str, str]:
    """Each list turns by one distance, so words that differed still differ."""

    def turned(words: list[str]) -> Iterator[tuple[str, str]]:
        distance = random.randrange(1, len(words))
        return zip(words, words[distance:] + words[:distance], strict=True)

    others = {old.lower(): new for names in swaps.names for old, new in turned(names)}
    for nouns in swaps.nouns:
        for old, new in turned(nouns):
            others |= {old: new, lexicon.plural(old): lexicon.plural(new)}
    return others


def _word_edits(story: Story, others: Mapping[str, str]) -> Iterator[Edit]:
    for place, token in enumerate(story.tokens):
        if (other := others.get(token.norm)) is None:
            continue
        yield token.span, capitalised(other) if token.text.istitle() else other
        if place and (article := story.tokens[place - 1]).norm in ("a", "an"):
            yield article.span, article.text[0] + ("n" if other[0] in "aeiou" else "")
