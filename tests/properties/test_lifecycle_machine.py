"""Random calls on a family of forked readers, in order and out of it, against a model of the lifecycle."""

from dataclasses import dataclass, field

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule

import wordstep
from wordstep import LifecycleError, Reader, Reading, Refusal

SENTENCES = [
    "Noor has 7 shells .",
    "She finds 3 shells .",
    "Ravi has 4 more shells than Noor .",
    "How many shells does Noor have ?",
    "Noor has 7 ☃ shells .",
]
WORDS = sorted({word for sentence in SENTENCES for word in sentence.split()} | {"the", "and", "of", ",", ""})
NEXT_PHASE = {
    ("between", "begin_sentence"): "inside",
    ("between", "finalize"): "done",
    ("inside", "apply_word"): "inside",
    ("inside", "end_sentence"): "between",
}
STATES_OF = {"between": {"between_sentences"}, "inside": {"in_sentence", "skipping"}, "done": {"finalized"}}
MOST_READERS = 4

any_reader = st.integers(0, MOST_READERS - 1)


def shown(outcome):
    if isinstance(outcome, Reading | Refusal):
        return outcome
    return outcome.state, outcome.refusal, outcome.readings, outcome.expected, outcome.frames


@dataclass
class Tracked:
    reader: Reader
    phase: str = "between"
    calls: list = field(default_factory=list)  # those that were in order, each with what it gave
    refusal: Refusal | None = None

    def call(self, name, *arguments):
        if (self.phase, name) not in NEXT_PHASE:
            before = self.reader.state, self.reader.sentences
            with pytest.raises(LifecycleError, match=name):
                getattr(self.reader, name)(*arguments)
            assert (self.reader.state, self.reader.sentences) == before
            return
        outcome = getattr(self.reader, name)(*arguments)
        self.phase = NEXT_PHASE[self.phase, name]
        self.calls.append((name, arguments, outcome))
        assert self.reader.state in STATES_OF[self.phase]
        if name == "finalize":
            assert outcome == self.refusal if self.refusal else isinstance(outcome, Reading | Refusal)
            return
        assert outcome.state == self.reader.state
        assert self.refusal in (None, outcome.refusal), "a refusal is sticky"
        assert name != "begin_sentence" or outcome.state == "in_sentence", "reading resumes at each sentence"
        assert outcome.state != "skipping" or (outcome.refusal and not outcome.readings)
        self.refusal = outcome.refusal

    def finish(self):
        if self.phase == "inside":
            self.call("end_sentence")
        if self.phase == "between":
            self.call("finalize")


class Lifecycle(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.family = [Tracked(wordstep.Reader())]

    def pick(self, which):
        return self.family[which % len(self.family)]

    @rule(which=any_reader, name=st.sampled_from(["begin_sentence", "end_sentence"]))
    def mark_a_boundary(self, which, name):
        self.pick(which).call(name)

    @rule(which=any_reader, word=st.sampled_from(WORDS))
    def apply_word(self, which, word):
        self.pick(which).call("apply_word", word)

    @rule(which=any_reader, sentence=st.sampled_from(SENTENCES), cut=st.none() | st.integers(1, 4))
    def read_a_sentence_or_its_start(self, which, sentence, cut):
        tracked = self.pick(which)
        tracked.call("begin_sentence")
        for word in sentence.split()[:cut]:
            tracked.call("apply_word", word)
        if cut is None:
            tracked.call("end_sentence")

    @rule(which=any_reader)
    def finalize(self, which):
        self.pick(which).call("finalize")

    @precondition(lambda self: len(self.family) < MOST_READERS)
    @rule(which=any_reader)
    def fork(self, which):
        parent = self.pick(which)
        self.family.append(Tracked(parent.reader.fork(), parent.phase, list(parent.calls), parent.refusal))

    def teardown(self):
        """Neither its relatives nor its calls out of order left a mark on any reader, or on its old snapshots."""
        for tracked in self.family:
            tracked.finish()
            fresh = Reader()
            for name, arguments, outcome in tracked.calls:
                assert shown(getattr(fresh, name)(*arguments)) == shown(outcome)
            assert fresh.sentences == tracked.reader.sentences


TestLifecycle = Lifecycle.TestCase
TestLifecycle.settings = settings(stateful_step_count=15)
