"""One question about amounts, with the story behind it, its graphs, and as many values as can be had."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from wordstep import solver
from wordstep.frames.base import Span
from wordstep.frames.graph import Graph
from wordstep.frames.literal import Line
from wordstep.frames.reading import Reading
from wordstep.frames.refusal import Refusal, RefusalError
from wordstep.frames.show_literal import show_line
from wordstep.frames.solution import Solution
from wordstep.frames.statements import Discourse
from wordstep.frames.syntax import Sentence
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.infer import as_told, infer
from wordstep.reader.infer.probing import graph_as_told
from wordstep.reader.infer.sheet import Budget
from wordstep.reader.sentence import ReadSentence
from wordstep.reader.stories import UNTOLD, Stories, carried_on, graphs_of, tables_of
from wordstep.tracing.meaning.saying import Saying, given_values, values_so_far
from wordstep.tracing.meaning.statements import Statement, Step, statements_of, step_to, taken_as


class Working:
    """With no `reading`, it goes on without the sentences at fault, so that the rest can be shown."""

    def __init__(self, text: str, sentences: Sequence[ReadSentence], reading: Reading | None, lexicon: Lexicon) -> None:
        self.text, self.reading, self.lexicon = text, reading, lexicon
        literal = reading.quantity_graphs[0].literal if reading else None
        self.lines: Sequence[Line] = literal.lines if literal else ()  # of a text that states its own operations
        self._sentences = [each for each in sentences if each.readings and not literal]
        self._earlier: list[tuple[ReadSentence, Stories]] = []  # each sentence that went into the story
        self._stories = UNTOLD
        self.faults: list[Refusal] = []
        for sentence in self._sentences:
            stories = carried_on(self._stories, sentence, lexicon)
            if stories[0].refusal is None:
                self._earlier.append((sentence, self._stories))
                self._stories = stories
            elif reading is None:
                self.faults.append(stories[0].refusal)

    def _budget(self) -> Budget:
        return Budget((0, len(self.text)))

    @cached_property
    def graphs(self) -> tuple[Graph, ...]:
        if self.reading or not self._stories[0].amounts:
            return self.reading.quantity_graphs if self.reading else ()
        try:
            return graphs_of(self._stories, self._sentences, self.lexicon)
        except RefusalError:
            return (graph_as_told(self._stories[0], self.lexicon, self._budget()),)

    @cached_property
    def _table(self) -> Discourse | None:
        tables = tables_of(self._sentences, self.lexicon) if self._sentences else ()
        return next((each for each in tables if as_told(each, self.lexicon, self._budget()).graph in self.graphs), None)

    @cached_property
    def story(self) -> Discourse:
        """The rival that gave the first graph."""
        asking = [story for story in self._stories if story.asked is not None]
        sources = (each for each in asking[:-1] if infer(each, self.lexicon, self._budget()).graph in self.graphs[:1])
        return self._table or (next(sources, asking[-1]) if asking else self._stories[0])

    @cached_property
    def _steps(self) -> list[tuple[Span, Step]]:
        steps, story = [], self.story
        for sentence, earlier in () if self._table else reversed(self._earlier):
            steps.append((sentence.span, step_to(story, earlier, sentence, self.lexicon)))
            story = steps[-1][1].before
        return steps[::-1]

    @property
    def parses(self) -> Iterator[tuple[Span, Sentence]]:
        """The parse that it took of each sentence."""
        return ((span, step.parse) for span, step in self._steps)

    def statements(self) -> Iterator[tuple[int, Statement]]:
        """Each with a place in the sentence that made it."""
        for line in self.lines:
            yield line.span[0], Statement("asks: " * (line.kind == "ask") + show_line(line), line.kind, (line.span,))
        for span, step in self._steps:
            yield from ((span[0], each) for each in statements_of(step, self.told))
        if self._table:  # It is read from the whole text at once.
            whole = Step(Discourse(), (), self._table)
            yield from ((each.spans[-1][0], each) for each in statements_of(whole, self.told))

    @property
    def asked(self) -> str | None:
        story = self.story
        if self.lines:
            graph = self.graphs[0]
            return "; ".join(show_line(line) for line in self.lines if line.kind in ("ask", "claim")) or "; ".join(
                map(self.sayings[0].description, graph.wanted)
            )
        if story.asked is None:
            return None
        wanted = "; ".join(map(self.told.description, story.wanted))
        traits = (
            f"answered as: {type(story.form).__name__.lower()}" if story.form else taken_as(story.amounts[story.asked])
        )
        return f"{wanted}  [{traits}]" if traits else wanted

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
