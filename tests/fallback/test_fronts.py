import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import wordstep
from wordstep import fronts, pipeline
from wordstep.frames.refusal import UNREADABLE, Refusal
from wordstep.reader.lifecycle import read_text
from wordstep.settings import Settings
from wordstep.solver import verifier

PLAIN = "Noor has 7 shells. She finds 4 more shells. How many shells does Noor have now?"
# The lexicon has "unlock" only as a verb, so the grammar cannot count it.
UNREAD_STATEMENTS = "Noor has 7 unlocks. She earns 4 more unlocks. How many does she have now?"
UNREAD_QUESTION = "Noor has 7 unlocks. She uses 4 unlocks. How many unlocks does she have left?"


def solved(text, front="auto"):
    result = wordstep.parse_and_solve(text, front)
    return result.answer, result.front


def with_a_failing_reader(text, code, sentence):
    """The result under `auto` when the reader gives up one sentence of a text that it could read."""
    reader = read_text(text)
    refusal = Refusal(code, "The reader gave up.", reader.read[sentence].span)
    reader.read[sentence] = reader.read[sentence]._replace(readings=(), statements=(), refusal=refusal)
    reader.finalize = lambda text: refusal
    return pipeline.conclude(reader, text, Settings())


def test_the_reader_goes_first():
    assert solved(PLAIN) == ("11", "reader")


def test_hybrid_answers_when_the_reader_reads_only_the_question():
    assert solved(UNREAD_STATEMENTS, "reader") == (None, None)
    assert solved(UNREAD_STATEMENTS) == ("11", "hybrid")


def test_regex_answers_when_the_reader_cannot_read_the_question_either():
    assert solved(UNREAD_QUESTION, "reader") == solved(UNREAD_QUESTION, "hybrid") == (None, None)
    assert solved(UNREAD_QUESTION) == ("3", "regex")


@pytest.mark.parametrize("code", sorted(UNREADABLE))
@pytest.mark.parametrize(("sentence", "front"), [(0, "hybrid"), (2, "regex")])
def test_each_kind_of_unreadable_text_opens_the_gate(code, sentence, front):
    result = with_a_failing_reader(PLAIN, code, sentence)
    assert (result.answer, result.front) == ("11", front)
    assert all(report.parsed for report in result.sentences)


@pytest.mark.parametrize("code", ["ambiguous", "unresolved_reference", "too_large", "no_question", "unsupported"])
def test_any_other_refusal_stands(code):
    assert with_a_failing_reader(PLAIN, code, 0).refusal.code == code


@pytest.mark.parametrize(
    "text",
    [
        "Noor has 7 unlocks. She almost earns 4 unlocks. How many does she have now?",  # no pattern
        "Noor has 7 unlocks. It rains. How many does she have now?",  # a sentence that only the reader reads
        "Noor has 7 unlocks. She uses 9 unlocks. How many does she have now?",  # the solver refuses
        "Noor has 7 unlocks. How many does Ravi have?",
        "Noor has 7 unlocks.",
    ],
)
def test_when_all_fail_the_user_sees_the_readers_refusal(text):
    result = wordstep.parse_and_solve(text)
    assert result.refusal.code in UNREADABLE
    assert result == wordstep.parse_and_solve(text, "reader")


def test_a_fallback_faces_the_verifier(monkeypatch):
    solve = fronts.solver.solve
    monkeypatch.setattr(fronts.solver, "solve", lambda reading: replace(solve(reading), answer="12", value=12))
    assert wordstep.parse_and_solve(UNREAD_STATEMENTS).refusal.code in UNREADABLE
    assert wordstep.parse_and_solve(UNREAD_STATEMENTS, "regex").refusal.code == "unverified"
    reading = wordstep.parse_problem(UNREAD_STATEMENTS, "regex")
    with pytest.raises(verifier.VerificationError):
        wordstep.verify(reading, wordstep.solve(reading))


def test_a_text_that_the_reader_cut_short_is_not_answered_from_its_start(monkeypatch):
    monkeypatch.setattr("wordstep.reader.lifecycle.MAX_TOKENS", 17)  # It stops on the question mark.
    text = f"{UNREAD_STATEMENTS} She has used 2."
    assert read_text(text).read[-1].tokens[-1].text == "?"
    assert solved(text) == (None, None)
    assert wordstep.parse_and_solve(text, "regex").refusal.code == "too_large"


@pytest.mark.parametrize("front", ["hybrid", "regex"])
def test_a_chosen_front_points_at_the_sentence_that_it_cannot_read(front):
    text = "Noor has 7 shells. At dusk she finds 4 shells. How many shells does Noor have now?"
    refusal = wordstep.parse_and_solve(text, front).refusal
    assert (refusal.code, text[slice(*refusal.span)]) == ("unsupported", "At dusk she finds 4 shells.")


def test_hybrid_takes_any_question_that_the_reader_reads():
    text = "Noor has 7 shells. Ravi has 4 shells. How many more shells does Noor have than Ravi?"
    assert solved(text, "hybrid") == ("3", "hybrid")
    assert solved(text, "regex") == (None, None)


@pytest.mark.parametrize("front", ["hybrid", "regex"])
@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("3) Noor had 9 shells. She lost 2. How many does she have left?", "7"),
        ("Noor has 9 figs. Ravi has 2 figs. Noor gives 3 figs to Ravi. How many figs does Ravi have now?", "5"),
        ("Anna has 9 figs. Tom has 2 figs. She gives him 3 figs. How many figs does she have now?", "6"),
        ("Noor has 3 bags with 4 shells each. How many shells does she have?", "12"),
        ("Noor has 12 corks. She splits her corks evenly into 3 groups. How many corks are in each group?", "4"),
        ("Noor shares 12 figs equally among 4 friends. How many figs does each friend get?", "3"),
        ("Noor has 8 shells. Ravi has 3 more shells than Noor. How many shells does Ravi have?", "11"),
        ("Noor has 8 shells. Ravi has 7 fewer shells than Noor. How many shells does Ravi have?", "1"),
        ("Noor has 8 shells. Ravi has twice as many shells as Noor. How many shells do they have in all?", "24"),
        ("Noor has 8 shells. Ravi has half as many shells as Noor. How many shells does Ravi have?", "4"),
        ("Noor has 8 shells. Ravi has 3/4 as many shells as Noor. How many shells does Ravi have?", "6"),
    ],
)
def test_the_patterns_share_the_discourse_and_the_schemas(text, answer, front):
    assert solved(text, front) == (answer, front)


EVENTS = {"finds {} more": 1, "bought {}": 1, "loses {}": -1, "sold {}": -1, "gives Ravi {}": -1}


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    start=st.integers(40, 99),
    events=st.lists(st.tuples(st.sampled_from(list(EVENTS)), st.integers(2, 9)), min_size=1, max_size=4),
    kind=st.sampled_from(["shells", "blue corks", "unlocks"]),
)
def test_regex_gives_the_answer_of_the_world_that_was_told(start, events, kind):
    told = " ".join(f"Then Noor {wording.format(count)} {kind}." for wording, count in events)
    text = f"Noor had {start} {kind}. {told} How many {kind} does Noor have now?"
    assert solved(text, "regex") == (str(start + sum(EVENTS[wording] * count for wording, count in events)), "regex")
