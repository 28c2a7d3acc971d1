import pytest

from wordstep.lexicon.closed import ENTRIES, GUARDED_WORDS
from wordstep.lexicon.tokens import tokenize
from wordstep.lexicon.vocabulary import default_lexicon
from wordstep.reader.fallback.patterns import QUESTIONS, STATEMENTS, match_sentence
from wordstep.reader.lifecycle import read_text

PATTERNS = {pattern.name: pattern for pattern in STATEMENTS + QUESTIONS}

# Two sentences that each pattern takes, and a near miss.
CASES = {
    "has": ("Noor has 7 red shells.", "Now they own $12.", "Noor has 7 shell."),
    "gains": ("Then she finds 4 more shells.", "Ravi bought one kite.", "Noor finds almost 4 shells."),
    "loses": ("Noor lost 3.", "Later, we spent $2.50.", "Noor never lost 3 shells."),
    "gives to": ("Noor gives 3 shells to Ravi.", "He lent $4 to her.", "Noor gives 3 shells to nobody."),
    "gives": ("Noor gave Ravi 3 shells.", "She hands him two corks.", "Noor gave everyone 3 shells."),
    "multiplies": ("Noor doubles her shells.", "They tripled their coins.", "Noor doubles some shells."),
    "has groups": (
        "Noor has 3 bags with 4 shells each.",
        "He owns two crates with 9 melons each.",
        "Noor has 3 bags with 4 shells.",
    ),
    "splits": (
        "Noor divides her shells evenly into 3 groups.",
        "He shared 12 figs equally among 4 friends.",
        "He shared 12 figs unevenly among 4 friends.",
    ),
    "compares by difference": (
        "Ravi has 3 more shells than Noor.",
        "She had 7 fewer than Ravi.",
        "Ravi has more shells than Noor.",
    ),
    "compares by factor": (
        "Ravi has twice as many shells as Noor.",
        "He has 3 times as many as Noor.",
        "Ravi has 3 as many shells as Noor.",
    ),
    "how many held": (
        "How many shells does Noor have left?",
        "How many do Noor and Ravi have in all?",
        "How many shells does Noor not have?",
    ),
    "how many for each": (
        "How many figs does each friend get?",
        "How many did each child have?",
        "How many figs does each friends get?",
    ),
    "how many in each": (
        "How many shells are in each group?",
        "How many were in each box?",
        "How many shells are in no group?",
    ),
}


def matched(sentence, *patterns):
    return match_sentence(tokenize(sentence), patterns or tuple(PATTERNS.values()), default_lexicon())


def test_the_set_of_patterns_is_frozen():
    assert list(PATTERNS) == list(CASES)


@pytest.mark.parametrize(("name", "sentence"), [(name, each) for name, row in CASES.items() for each in row[:2]])
def test_a_pattern_emits_the_frames_of_the_grammar(name, sentence):
    (read,) = read_text(sentence).read
    assert read.readings
    assert set(matched(sentence, PATTERNS[name])) == set(read.readings)


@pytest.mark.parametrize(
    "sentence",
    [
        *(row[2] for row in CASES.values()),
        "Noor has 7 shells in a jar.",
        "Perhaps Noor has 7 shells.",
        "Noor has 7 shells",
        "Noor has 7 shells?",
        "Noor have 7 shells.",
        "Noor has 3 quarters.",
        "Noor has 3 dollar bills.",
        "Noor has 3 dozen eggs.",
        "Noor paints 7 shells.",
        "Ravi has twice times as many shells as Noor.",
        "Noor has ,NUMBER, shells.",
        "Noor has NUMBER NOUN.",
    ],
)
def test_a_near_miss_matches_no_pattern(sentence):
    assert matched(sentence) == ()


@pytest.mark.parametrize(
    ("sentence", "taken"),
    [
        ("{} had 7 shells.", {"he", "she", "they", "i", "we", "you"}),
        ("Noor gave 7 shells to {}.", {"him", "her", "them", "me", "us", "you"}),
        ("Noor {} 7 shells.", {"has", "had"}),
        ("Noor found {} shells.", set()),
        ("Noor found 7 {} shells.", {"more"}),
        ("Noor found 7 red {}.", set()),
    ],
)
def test_a_slot_takes_no_closed_word_but_a_pronoun(sentence, taken):
    closed = GUARDED_WORDS | {entry for entry, _, _ in ENTRIES if " " not in entry}
    spellings = [spelling for word in closed for spelling in (word, word.capitalize())]
    assert {word.lower() for word in spellings if matched(sentence.format(word))} == taken


@pytest.mark.parametrize(
    "sentence", ["Finch had 9 plums.", "Noor gave 2 plums to Cricket.", "Ferret gave Ravi 2 plums."]
)
def test_a_name_may_also_be_a_common_word(sentence):
    assert matched(sentence)
    assert matched(sentence.lower()) == ()


@pytest.mark.parametrize("word", ["Everybody", "Nobody", "Someone", "Anyone", "Each", "Twelve", "Third"])
def test_a_capital_makes_no_name_of_a_quantifier_or_a_number(word):
    assert matched(f"{word} had 9 plums.") == ()
