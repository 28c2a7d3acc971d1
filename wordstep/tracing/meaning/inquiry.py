"""A text taken through each stage as far as it will go, with what each stage held. `why` and the page show it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from wordstep import solver
from wordstep.frames.graph import Graph
from wordstep.frames.logic import LogicGraph
from wordstep.frames.reading import Reading
from wordstep.frames.refusal import Refusal, RefusalError
from wordstep.frames.solution import Solution
from wordstep.frames.statements import Discourse
from wordstep.fronts import choose_reading
from wordstep.reader.infer import infer
from wordstep.reader.infer.probing import graph_as_told
from wordstep.reader.infer.sheet import Budget
from wordstep.reader.lifecycle import read_text
from wordstep.reader.logic.graphs import build_graphs
from wordstep.reader.sentence import ReadSentence
from wordstep.reader.stories import UNTOLD, Stories, carried_on, graphs_of
from wordstep.reader.text import is_logic
from wordstep.settings import Settings
from wordstep.tracing.meaning.saying import Saying, given_values, values_so_far
from wordstep.tracing.meaning.statements import Step, step_to


class Inquiry:
    """Where the reader refuses, it goes on without the sentences at fault, so that the rest can be shown."""

    def __init__(self, text: str, settings: Settings) -> None:
        self.text, self.lexicon, self._options = text, settings.lexicon, settings.options
        reader = read_text(text, self.lexicon, settings.options)
        try:
            outcome = choose_reading(reader, text, settings)
        except RefusalError as error:
            outcome = error.refusal
        self.reading = outcome if isinstance(outcome, Reading) else None
        self.is_past_a_limit = isinstance(outcome, Refusal) and outcome.code == "too_large"
        self.sentences = _as_read([each for each in reader.read if each.tokens], self.reading)
        self.is_logic = bool(self.reading.logic_graphs) if self.reading else is_logic(self.sentences)
        self.faults = {place: each.refusal for place, each in enumerate(self.sentences) if each.refusal}
        self._earlier: dict[int, Stories] = {}  # for each sentence that went into the story
        self._stories = UNTOLD
        if not self.is_logic and not self.is_past_a_limit:
            self._tell()

    def _tell(self) -> None:
        for place, sentence in enumerate(self.sentences):
            if sentence.readings:
                stories = carried_on(self._stories, sentence, self.lexicon)
                if stories[0].refusal is not None:
                    self.faults[place] = stories[0].refusal
                else:
                    self._earlier[place], self._stories = self._stories, stories

    def _budget(self) -> Budget:
        return Budget((0, len(self.text)))

    @cached_property
    def logic_graphs(self) -> tuple[LogicGraph, ...]:
        if self.reading or not self.is_logic or self.is_past_a_limit:
            return self.reading.logic_graphs if self.reading else ()
        try:
            return tuple(
                build_graphs([each for each in self.sentences if each.statements], self.lexicon, self._options)
            )
        except RefusalError:
            return ()

    @cached_property
    def graphs(self) -> tuple[Graph, ...]:
        """The candidates; for a text with no reading, those of the sentences that were understood."""
        if self.reading or not self._stories[0].amounts:
            return self.reading.quantity_graphs if self.reading else ()
        try:
            return graphs_of(self._stories, self.sentences, self.lexicon)
        except RefusalError:
            return (graph_as_told(self._stories[0], self.lexicon, self._budget()),)

    @cached_property
    def story(self) -> Discourse:
        """The rival that gave the first graph."""
        asking = [story for story in self._stories if story.asked is not None]
        sources = (each for each in asking[:-1] if infer(each, self.lexicon, self._budget()).graph in self.graphs[:1])
        return next(sources, asking[-1]) if asking else self._stories[0]

    @cached_property
    def steps(self) -> dict[int, Step]:
        """How each sentence, by its place, went into that story."""
        steps, story = {}, self.story
        for place, earlier in reversed(self._earlier.items()):
            steps[place] = step_to(story, earlier, self.sentences[place], self.lexicon)
            story = steps[place].before
        return steps

    @cached_property
    def told(self) -> Saying:
        """The story's amounts, under their own ids, with only the values that the text states."""
        graph = graph_as_told(self.story, self.lexicon, self._budget())
        return Saying(self.text, graph, given_values(graph), self.lexicon)

    @cached_property
    def sayings(self) -> list[Saying]:
        """Each graph with its values. With a sentence missing, none is worked out: it would be false."""
        values = values_so_far if self.reading else given_values
        return [Saying(self.text, graph, values(graph), self.lexicon) for graph in self.graphs]

    @cached_property
    def solution(self) -> Solution | None:
        """The first reading's, verified or not."""
        try:
            return solver.solve(self.reading) if self.reading else None
        except RefusalError:
            return None


def _as_read(sentences: Sequence[ReadSentence], reading: Reading | None) -> list[ReadSentence]:
    """With the fallback's frames, where it was the fallback that read the text."""
    if reading is None or reading.front == "reader":
        return list(sentences)
    worded = [each for each in sentences if any(token.kind != "label" for token in each.tokens)]
    return [ReadSentence(each.tokens, each.span, parses) for each, parses in zip(worded, reading.frames, strict=True)]
