"""Proposes a binding for each number that the reader met, and grounds it in the reader's spans."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TypeVar

from wordstep.binding import cues
from wordstep.binding.frame import (
    Doubt,
    Form,
    GroundedMention,
    GroundedScalar,
    GroundedUnit,
    MentionBinding,
    ProblemFrame,
)
from wordstep.binding.proposals import QUANTITY_ENTITY, ConstructionProposal, SourceSpan
from wordstep.binding.ties import Tie, is_pronoun, phrases_of, ties_of
from wordstep.frames.base import Span
from wordstep.frames.refusal import RefusalError, refuse
from wordstep.frames.syntax import Number, Phrase, Word
from wordstep.lexicon.units import unit_of
from wordstep.lexicon.vocabulary import Lexicon, default_lexicon
from wordstep.reader.lifecycle import read_text
from wordstep.reader.limits import MAX_SENTENCE_TOKENS
from wordstep.reader.sentence import ReadSentence
from wordstep.reader.word_classes import classify

Grounded = TypeVar("Grounded", GroundedScalar, GroundedMention, GroundedUnit)


def ground(text: str, lexicon: Lexicon | None = None) -> tuple[ProblemFrame, ...]:
    """One frame for each number, in the order of the text. Raises RefusalError for a text past the reader's limits."""
    lexicon = lexicon or default_lexicon()
    reader = read_text(text, lexicon)
    if overflow := reader.overflow(text):
        raise RefusalError(overflow)
    frames: list[ProblemFrame] = []
    earlier: tuple[GroundedMention, ...] = ()
    for sentence in reader.read:
        if len(sentence.tokens) > MAX_SENTENCE_TOKENS:
            raise refuse("too_large", f"A sentence has more than {MAX_SENTENCE_TOKENS} words. Split it.", sentence.span)
        grounder = _Grounder(text, sentence, lexicon)
        frames += grounder.frames(earlier)
        earlier = grounder.kinds or earlier
    return tuple(frames)


def _in_order(pieces: Iterable[Grounded]) -> tuple[Grounded, ...]:
    return tuple(sorted({piece.source: piece for piece in pieces}.values(), key=lambda piece: piece.source.span))


class _Grounder:
    def __init__(self, text: str, sentence: ReadSentence, lexicon: Lexicon) -> None:
        self.text, self.sentence, self.lexicon = text, sentence, lexicon
        self.tokens = classify(sentence.tokens, lexicon)
        self.phrases = [phrase for reading in sentence.readings for phrase, _, _ in phrases_of(reading)]
        mentions = (self._mention(phrase) for phrase in self.phrases if phrase.head)
        self.kinds = _in_order(mention for mention in mentions if mention.form in ("plural", "either", "mass"))
        self.ties: dict[Span, list[Tie]] = {}  # for each number, one from each reading that has it
        ties = [tie for reading in sentence.readings for tie in ties_of(reading)]
        for tie in ties if sentence.readings else map(Tie, cues.numerals(self.tokens)):
            for end in self._ends(tie):
                self.ties.setdefault(end.number.span, []).append(end)

    def _ends(self, tie: Tie) -> list[Tie]:
        """The reader keeps "7 or 8" as a hedged 7. Here each end of a range is a rival of the other."""
        runs = cues.runs(list(cues.numerals(self.tokens)), self.tokens) if tie.hedged else ()
        ends = next((run for run in runs if len(run) == 2 and run[0].span == tie.number.span), None)
        return [tie._replace(number=end, hedged=False) for end in ends] if ends else [tie]

    def frames(self, earlier: tuple[GroundedMention, ...]) -> Iterator[ProblemFrame]:
        for run in cues.runs([ties[0].number for ties in self.ties.values()], self.tokens):
            for number in run:
                yield self._frame(number, run, earlier)

    def _frame(self, number: Number, run: list[Number], earlier: tuple[GroundedMention, ...]) -> ProblemFrame:
        cue, ties = self._source(number.span), self.ties[number.span]
        rivals = (*run, *(other for tie in ties for other in tie.alternatives))
        bound = _in_order(self._mention(thing) for tie in ties for thing in tie.things)
        units = _in_order(self._unit(tie.unit) for tie in ties if tie.unit)
        return ProblemFrame(
            self.text,
            ConstructionProposal(QUANTITY_ENTITY.name, cue),
            self.sentence.span,
            _in_order(GroundedScalar(self._source(each.span), each.value) for each in rivals),
            bound or (() if units else self._unbound_mentions(number, run, earlier)),
            units,
            (
                *(MentionBinding("quantity_entity", cue, mention.source) for mention in bound),
                *(MentionBinding("quantity_unit", cue, unit.source) for unit in units),
            ),
            tuple(dict.fromkeys(dimension for tie in ties for dimension in tie.dimensions)),
            tuple(self._doubts(number, ties)),
        )

    def _unbound_mentions(
        self, number: Number, run: list[Number], earlier: tuple[GroundedMention, ...]
    ) -> tuple[GroundedMention, ...]:
        """What a number with no noun of its own might count. They explain a blocker; none is ever bound."""
        if len(run) > 1:
            shared = [thing for other in run for tie in self.ties[other.span] for thing in tie.things]
            listed = [member for phrase in self.phrases for member in phrase.conjuncts if member.head]
            return _in_order(map(self._mention, shared or listed))
        following = cues.within(self.tokens, (number.span[1], self.sentence.span[1]))
        if following and (plurals := [noun for noun in following[0].words("NOUN") if noun.sense == "plural"]):
            return (self._mention(Phrase(plurals[0].span, plurals[0])),)
        return () if self.kinds else earlier

    def _doubts(self, number: Number, ties: list[Tie]) -> Iterator[Doubt]:
        readings = self.sentence.readings
        if any(tie.other_family for tie in ties) or any(
            cues.shows_other_family(cues.within(self.tokens, cues.scope_of(number, each, self.sentence.span)), each)
            for each in readings or ((),)
        ):
            yield "other_family"
        if not readings:
            yield "unread_sentence"
        elif len(ties) < len(readings) or len({(tuple(map(self._mention, t.things)), t.unit) for t in ties}) > 1:
            yield "ambiguous_reading"
        if any(tie.hedged for tie in ties):
            yield "inexact_quantity"

    def _source(self, span: Span) -> SourceSpan:
        return SourceSpan.of(self.text, span)

    def _unit(self, word: Word) -> GroundedUnit:
        unit = unit_of(word.lemma)
        return GroundedUnit(self._source(word.span), unit.dimension if unit else "rate")

    def _mention(self, phrase: Phrase) -> GroundedMention:
        """The noun with the modifiers that stand next to it, and without its article or its number."""
        head = phrase.head
        if head is None:
            return GroundedMention(self._source(phrase.span), "pronoun")
        start = head.span[0]
        for modifier in reversed(phrase.modifiers):
            if cues.within(self.tokens, (modifier.span[1], start)):
                break
            start = modifier.span[0]
        form = "pronoun" if is_pronoun(phrase) else self._form(head)
        return GroundedMention(self._source((start, head.span[1])), form)

    def _form(self, head: Word) -> Form:
        """A word that the lexicon lacks may be a unit, so its ending proves nothing."""
        if not any(analysis.pos == "noun" for analysis in self.lexicon.analyses(head.norm)):
            return "unknown"
        if head.sense == "plural":
            return "plural"
        if "mass" in head.traits:
            return "mass"
        return "either" if head.sense == "both" else "singular"
