"""A text taken through each stage as far as it will go, with what each stage held. `why` and the page show it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator

from wordstep.frames.logic import LogicGraph
from wordstep.frames.reading import Reading
from wordstep.frames.refusal import Refusal, RefusalError
from wordstep.fronts import choose_reading
from wordstep.reader.faults import fault_as_amounts
from wordstep.reader.forms import closing_of, is_literal_text
from wordstep.reader.lifecycle import read_text
from wordstep.reader.logic.graphs import build_graphs
from wordstep.reader.sentence import ReadSentence
from wordstep.reader.text import is_logic
from wordstep.settings import Settings
from wordstep.tracing.meaning.statements import as_story
from wordstep.tracing.meaning.working import Working


class Inquiry:
    def __init__(self, text: str, settings: Settings) -> None:
        self.text, self.lexicon = text, settings.lexicon
        reader = read_text(text, self.lexicon, settings.options)
        outcome = choose_reading(reader, text, settings)
        self.reading = outcome if isinstance(outcome, Reading) else None
        self.is_past_a_limit = isinstance(outcome, Refusal) and outcome.code == "too_large"
        self.sentences = [each for each in reader.read if each.tokens]
        self._starts = [each.span[0] for each in self.sentences]
        self.is_logic = bool(self.reading.logic_graphs) if self.reading else is_logic(self.sentences)
        self.is_literal = is_literal_text(self.sentences)
        self.logic_graphs = self._logic_graphs(settings) if self.is_logic and not self.is_past_a_limit else ()
        self.workings = [] if self.is_logic or self.is_past_a_limit else list(self._workings())
        self.faults = {self.sentence_at(fault.span[0]): fault for fault in self._faults()}

    def sentence_at(self, position: int) -> int:
        return max(bisect_right(self._starts, position) - 1, 0)

    def _logic_graphs(self, settings: Settings) -> tuple[LogicGraph, ...]:
        if self.reading:
            return self.reading.logic_graphs
        try:
            stating = [each for each in self.sentences if each.statements]
            return tuple(build_graphs(stating, self.lexicon, settings.options))
        except RefusalError:
            return ()

    def _workings(self) -> Iterator[Working]:
        """One for each question that was read, or else one for whatever was."""
        if self.reading is None:
            told = [] if self.is_literal else [as_story(each) for each in self.sentences if not closing_of(each)]
            yield Working(self.text, told, None, self.lexicon)
            return
        for reading in [part.reading for part in self.reading.parts] or [self.reading]:
            if isinstance(reading, Reading):
                yield Working(reading.text, list(self._sentences_of(reading)), reading, self.lexicon)

    def _sentences_of(self, reading: Reading) -> Iterator[ReadSentence]:
        """As that reading had them: the fallback has its own frames, and a part has only its own words."""
        for parses in reading.frames:
            whole = self.sentences[self.sentence_at(parses[0][0].span[0])]
            tokens = tuple(token for token in whole.tokens if reading.text[slice(*token.span)].strip())
            yield ReadSentence(tokens, whole.span, parses)

    def _faults(self) -> Iterator[Refusal]:
        if self.reading:
            yield from (part.reading for part in self.reading.parts if isinstance(part.reading, Refusal))
            return
        yield from (fault for working in self.workings for fault in working.faults)
        is_story = bool(self.workings) and not self.is_literal
        for sentence in self.sentences:
            if sentence.refusal:
                yield sentence.refusal
            elif is_story and sentence.statements and not (sentence.readings or sentence.offers):
                yield fault_as_amounts(sentence.tokens, self.lexicon)[0]
