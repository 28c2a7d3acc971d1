"""Tells what the text gives, each fact once and before its first use, in the text's own words where it has a parse."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence

from wordstep.frames.base import Span
from wordstep.frames.graph import Given, SetAside
from wordstep.frames.solution import Comparison, SolutionStep, Step
from wordstep.lexicon.units import conversion, unit_of
from wordstep.realizer.comparisons import says_itself
from wordstep.realizer.passages import Passage, passages_of
from wordstep.realizer.source import Source, overlaps, tidy
from wordstep.realizer.systems import stated_by_system
from wordstep.realizer.wording import Wording, article, join, listed, sentence


class Facts:
    def __init__(self, words: Wording, source: Source, steps: Sequence[SolutionStep]) -> None:
        self._words, self._source, graph = words, source, words.graph
        self.are_quoted = bool(source.sentences)
        self._untold = {given.quantity: given for given in reversed(graph.givens)}
        self._said: set[str] = set()
        self._asides = list(graph.set_aside)
        self._passages = passages_of(source, graph.question)
        self._starts, self._ends = ([each.span[side] for each in self._passages] for side in (0, 1))
        self._self_told = {step for step in steps if self._can_tell_itself(step)}
        self._waiting = self._to_quote(steps)
        inputs = {quantity for step in steps for quantity in step.inputs}
        numbers = (span for given in graph.givens if given.quantity in inputs for span in given.spans)
        self._numbered = set(self._touching(numbers))

    def _to_quote(self, steps: Sequence[SolutionStep]) -> list[Passage]:
        """The passages that the proof rests on, after any that says who the "they" of the first one are."""
        retold = set(self._touching(span for step in self._self_told for span in self._spans_of_size(step)))
        spans = [span for step in steps for span in self._spans(step)]
        spans += [span for quantity in self._words.graph.wanted for span in self._spans_of(quantity)]
        used = [passage for passage in self._touching(spans) if passage not in retold]
        if not used or not used[0].leans_back:
            return used
        scene = [each for each in self._passages if each.span < used[0].span and each not in retold]
        first = max((place for place, each in enumerate(scene) if not each.leans_back), default=len(scene))
        return scene[first:] + used

    def is_left_to(self, step: SolutionStep) -> bool:
        """Whether a comparison is for its step to state."""
        return step in self._self_told

    def needed_by(self, steps: Sequence[SolutionStep], is_last: bool) -> list[Step]:
        """For a step, given last, and the idle ones that lead up to it."""
        step = steps[-1]
        needed = self._touching(span for each in steps for span in self._spans(each))
        inputs = dict.fromkeys(quantity for each in steps for quantity in each.inputs)
        fresh = [self._untold[quantity] for quantity in inputs if quantity in self._untold]
        count = len(self._waiting) if is_last else self._due(fresh, needed)
        quoted, self._waiting = self._waiting[:count], self._waiting[count:]
        if self.is_left_to(step) and (own := self._touching(self._spans_of_size(step))):
            # What happens after the comparison is not told before it.
            later = [each for each in quoted if each > own[0] and each not in needed]
            quoted, self._waiting = [each for each in quoted if each not in later], later + self._waiting
        for given in fresh:
            del self._untold[given.quantity]
        stated = self._stated_by(step)
        return [*map(_quotation, quoted), *self._givens([given for given in fresh if given.quantity not in stated])]

    def _due(self, fresh: Sequence[Given], needed: Sequence[Passage]) -> int:
        """How many waiting passages to tell: all up to the step's own numbers, so that the story keeps its order and
        its pronouns their sense, and then those that the step needs, short of one with a number for a later step."""
        own = self._touching(span for given in fresh for span in given.spans)
        count = bisect_right(self._waiting, own[-1]) if own else 0
        for place in range(count, bisect_right(self._waiting, needed[-1]) if needed else 0):
            if self._waiting[place] in self._numbered:
                break
            count = place + 1 if self._waiting[place] in needed else count
        return count

    def remaining(self) -> list[Step]:
        graph = self._words.graph
        wanted = [self._untold[each] for each in graph.wanted if each in self._untold and graph.form is not None]
        return [*map(_quotation, self._waiting), *self._givens(wanted), *self.set_aside()]

    def _worth_a_word(self, spans: Mapping[int, Span]) -> list[SetAside]:
        """Not a number that the answer repeats or that the working shows, nor the 1 of "one day": that would puzzle."""
        graph, asides, self._asides = self._words.graph, self._asides, []
        idle = {each.quantity for each in asides}
        used = {0, 1, *(given.value for given in graph.givens if given.quantity not in idle)}
        asides = [each for each in asides if not overlaps(spans.get(each.quantity, (0, 0)), graph.question)]
        asides = [
            each for each in asides if not self._counted(each.quantity, spans.get(each.quantity)).startswith("the ")
        ]
        asides = [each for each in asides if not self._only_sets_the_scene(spans.get(each.quantity))]
        return [each for each in asides if self._words.value(each.quantity) not in used]

    def _only_sets_the_scene(self, number: Span | None) -> bool:
        """As the "two" of "two friends" or "two sides" does, among amounts that are written in figures."""
        text = self._words.text
        return number is not None and text[slice(*number)].isalpha() and any(map(str.isdigit, text))

    def set_aside(self) -> list[Step]:
        """One step for all the numbers that the working does not use."""
        graph = self._words.graph
        spans = {given.quantity: given.spans[0] for given in graph.givens if given.spans}
        asides = self._worth_a_word(spans)
        if not asides:
            return []
        amounts = list(dict.fromkeys(self._counted(each.quantity, spans.get(each.quantity)) for each in asides))
        noun, verb = ("number", "is") if len(amounts) == 1 else ("numbers", "are")
        link = "in" if any(" " in amount for amount in amounts) else ""
        unused = listed([f'"{amount}"' for amount in amounts] if link else amounts)
        about = self._topic(asides)
        about = about if about in self._words.text and about not in unused else ""
        lead = f"{noun} in" if link else noun if unused[0].isdigit() else ""
        text = join(about and f"the question is about {about}, so", "the", lead, unused, verb)
        places = tuple(span for each in asides for span in graph.quantities[each.quantity].spans)
        return [Step(sentence(f"{text} not needed"), None, places, "set_aside")]

    def _counted(self, quantity: int, number: Span | None) -> str:
        return self._source.counted(number) if self.are_quoted and number else self._words.amount(quantity)

    def _topic(self, asides: Sequence[SetAside]) -> str:
        """What is asked, where that alone shows why the numbers are idle: other things are counted."""
        words = self._words
        counts = [words.graph.asked, *(each.quantity for each in asides)]
        are_things = all(words.measure(each).dimension == "count" for each in counts)
        aside = {each.quantity for each in asides}
        used = {words.measure(each).unit for each in range(len(words.graph.quantities)) if each not in aside}
        is_apart = all(each.rule == "other_kind" and words.measure(each.quantity).unit not in used for each in asides)
        return asides[0].asked if are_things and is_apart and len(used) == 1 else ""

    def _spans_of(self, quantity: int) -> tuple[Span, ...]:
        given = self._untold.get(quantity)
        return (*self._words.graph.quantities[quantity].spans, *(given.spans if given else ()))

    def _spans(self, step: SolutionStep) -> list[Span]:
        relations = [self._words.graph.relations[index] for index in step.relations()]
        spans = [span for quantity in (*step.inputs, step.target) for span in self._spans_of(quantity)]
        return spans + [span for relation in relations for span in relation.spans]

    def _touching(self, spans: Iterable[Span]) -> list[Passage]:
        places = {
            place
            for start, end in spans
            for place in range(bisect_right(self._ends, start), bisect_left(self._starts, end))
        }
        return [self._passages[place] for place in sorted(places)]

    def _spans_of_size(self, step: SolutionStep) -> list[Span]:
        return [span for size in _sizes(step) if size in self._untold for span in self._untold[size].spans]

    def _can_tell_itself(self, step: SolutionStep) -> bool:
        """Its sentence says the comparison and no other number, so nothing is lost when the step stands for it."""
        if not says_itself(self._words, step):
            return False
        if not self.are_quoted:
            return True
        own = self._spans_of_size(step)
        others = [span for given in self._untold.values() for span in given.spans if span not in own]
        passages = self._touching(own)
        return len(passages) == 1 and not any(overlaps(passages[0].span, span) for span in others)

    def _stated_by(self, step: SolutionStep) -> set[int]:
        """The inputs that need no sentence of their own."""
        if step.kind == "eliminate" and not self.are_quoted:
            return stated_by_system(self._words, step)
        return _sizes(step) if self.is_left_to(step) else set()

    def _givens(self, givens: Sequence[Given]) -> list[Step]:
        quantities = self._words.graph.quantities
        return [
            Step(sentence(fact), None, quantities[given.quantity].spans or given.spans, self._rule(given))
            for given in sorted(givens, key=lambda given: (not given.spans, given.spans))
            if (fact := self._fact(given)) and self._is_new(fact)
        ]

    def _rule(self, given: Given) -> str:
        return "conversion" if self.are_quoted and given.source == "text" else "given"

    def _is_new(self, fact: str) -> bool:
        """A constant is told once, however often it is used."""
        is_new = fact not in self._said or not self.are_quoted
        self._said.add(fact)
        return is_new

    def _fact(self, given: Given) -> str:
        """What a given says; nothing where a quotation or the step that uses it shows it."""
        words, label = self._words, self._words.label(given.quantity)
        if given.source == "constant":
            return _constant(words, given)
        if self.are_quoted:
            written = tidy(words.text[slice(*given.spans[0])]) if given.source == "text" else ""
            return f"{written} is {words.number(given.quantity)}" if "dozen" in written else ""
        return words.statement(given.quantity) if label.subject or label.verb or label.plural else ""


def _sizes(step: SolutionStep) -> set[int]:
    """The delta or the factor of a comparison."""
    comparison = step.operand
    return set(step.inputs) - {comparison.actor, comparison.reference} if isinstance(comparison, Comparison) else set()


def _quotation(passage: Passage) -> Step:
    return Step(sentence(passage.words), None, (passage.span,), "given")


def _constant(words: Wording, given: Given) -> str:
    whole, _, part = given.constant.partition("/")
    number = words.number(given.quantity)
    if whole == "number":
        return ""
    if conversion(whole, part) is not None and (big := unit_of(whole)) and (small := unit_of(part)):
        return f"1 {big.name} is {number} {small.name if words.is_one(given.quantity) else small.plural}"
    if words.label(given.quantity).subject:
        return words.statement(given.quantity)
    if not part:
        return f"1 {whole} is {number}"
    return f"{article(whole)} {whole} has {number} {part if given.value == 1 else words.lexicon.plural(part)}"
