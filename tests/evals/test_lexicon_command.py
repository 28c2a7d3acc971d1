import json

import pytest

from wordstep.evals.gaps import helpful_words, missing_words, rank_gaps
from wordstep.frames.refusal import Refusal
from wordstep.lexicon.packs import read_pack
from wordstep.lexicon.vocabulary import default_lexicon


def story(verb, gold, amount=4):
    text = f"Noor had 7 shells. She {verb} {amount} shells. How many shells does Noor have now?"
    return {"id": verb, "text": text, "gold": gold}


def test_show_gives_each_reading_of_a_word(wordstep):
    assert "give (past)" in wordstep("lexicon", "show", "gave").stdout
    assert "fruit" in wordstep("lexicon", "show", "Apples").stdout
    assert ["unit", "foot, of length"] in json.loads(wordstep("lexicon", "show", "ft", "--json").stdout)["facts"]
    unknown = wordstep("lexicon", "show", "zorb\x1b", color=True)
    assert (unknown.exit_code, unknown.stdout) == (1, '"zorb\\x1b" is not in the lexicon.\n')


def test_gaps_are_ranked_by_the_problems_they_block(wordstep, save):
    save("own.jsonl", story("blimmed", "3"), story("zorbed", "11"), story("zorbed", "11"), story("found", "11"))
    report = json.loads(wordstep("lexicon", "gaps", "own.jsonl", "--json").stdout)
    assert [(gap["word"], gap["blocks"]) for gap in report["gaps"]] == [("zorbed", 2), ("blimmed", 1)]
    assert (report["problems"], report["refused"]) == (4, 3)


def test_a_word_is_no_gap_if_no_entry_would_get_the_problem_answered(wordstep, save):
    save("own.jsonl", {"text": "How many zorbs does Noor have?"}, {"text": "Noor blimmed 3 shells."})
    report = json.loads(wordstep("lexicon", "gaps", "own.jsonl", "--json").stdout)
    assert (report["refused"], report["gaps"]) == (2, [])


def test_only_the_words_that_the_answer_needs_are_gaps():
    missing = frozenset({("zorbs", "entry"), ("glide", "verb class"), ("amble", "verb class")})

    def is_answered(lexicon):
        return bool(lexicon.analyses("zorbs")) and lexicon.verb_class("glide") == "give"

    assert helpful_words(missing, default_lexicon(), is_answered) == missing - {("amble", "verb class")}


def test_a_verb_with_no_class_is_a_gap_only_where_the_refusal_points():
    text = "She quantified 4 shells. He lost 2 shells."

    def gaps(code, span):
        return missing_words(text, Refusal(code, "", span), (), default_lexicon())

    assert gaps("underdetermined", (4, 14)) == {("quantify", "verb class")}
    assert not gaps("underdetermined", (28, 32))
    assert not gaps("unexpected_word", (4, 14))


def test_of_two_equal_gaps_the_one_that_blocks_alone_comes_first():
    a, b, c = ((word, "entry") for word in "abc")
    ranked = rank_gaps([("1", frozenset({a, b})), ("2", frozenset({c}))])
    assert [(gap.word, gap.alone, gap.example) for gap in ranked] == [("c", 1, "2"), ("a", 0, "1"), ("b", 0, "1")]


def test_an_entry_that_no_right_answer_needs_stays_proposed(wordstep, save):
    save("own.jsonl", story("zorbed", "11"), story("found", "11"))
    save("other.jsonl", story("found", "11"))
    wordstep("lexicon", "propose", "pack.toml", "blim", "zorb", "--class", "get")
    assert "has no ratified entry" in wordstep("batch", "own.jsonl", "--lexicon", "pack.toml").stderr
    assert wordstep("lexicon", "ratify", "pack.toml", "--against", "other.jsonl").exit_code == 1
    assert len(read_pack("pack.toml").proposed) == 2
    run = wordstep("lexicon", "ratify", "pack.toml", "--against", "own.jsonl")
    assert "no case needs it for a right answer: blim." in run.stdout
    assert (run.exit_code, [entry.word for entry in read_pack("pack.toml").proposed]) == (0, ["blim"])
    assert wordstep("batch", "own.jsonl", "--lexicon", "pack.toml").stderr == ""


def test_an_entry_counts_only_once_it_is_ratified(wordstep, save):
    case = story("zorbed", "11")
    save("own.jsonl", case, story("lost", "3"))
    assert wordstep("lexicon", "propose", "pack.toml", "zorb", "--class", "get").exit_code == 0
    assert wordstep("solve", case["text"], "--lexicon", "pack.toml").exit_code == 1
    assert "until ratified" in wordstep("lexicon", "show", "zorb", "--lexicon", "pack.toml").stdout

    assert "Would ratify" in wordstep("lexicon", "ratify", "pack.toml", "--against", "own.jsonl", "--dry-run").stdout
    assert wordstep("solve", case["text"], "--lexicon", "pack.toml").exit_code == 1

    ratified = wordstep("lexicon", "ratify", "pack.toml", "--against", "own.jsonl")
    assert ratified.exit_code == 0
    assert "1 gained, 0 lost, 0 turned wrong" in ratified.stdout
    assert json.loads(wordstep("solve", case["text"], "--lexicon", "pack.toml", "--json").stdout)["answer"] == "11"
    assert "has a ratified entry" in wordstep("lexicon", "propose", "pack.toml", "zorb", "--class", "give").stderr


@pytest.mark.parametrize(
    ("word", "verb_class", "case", "harm"),
    [
        ("zorb", "consume", story("zorbed", "11"), "1 turned wrong"),
        ("collect", "consume", story("collected", "16", amount=9), "1 lost"),
    ],
)
def test_a_harmful_pack_is_left_unratified(wordstep, save, tmp_path, word, verb_class, case, harm):
    save("own.jsonl", case)
    wordstep("lexicon", "propose", "pack.toml", word, "--class", verb_class)
    proposed = (tmp_path / "pack.toml").read_bytes()
    run = wordstep("lexicon", "ratify", "pack.toml", "--against", "own.jsonl")
    assert (run.exit_code, (tmp_path / "pack.toml").read_bytes()) == (1, proposed)
    assert harm in run.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("propose", "pack.toml", "zorb"), "Say what the word is"),
        (("propose", "pack.toml", "not", "--pos", "adv"), "closed-class"),
        (("propose", "pack.toml", "two words", "--pos", "noun"), "one word"),
        (("propose", "pack.toml", "zorb", "--class", "get", "--plural", "zorbs"), "does not apply"),
        (("propose", "notes.txt", "zorb", "--class", "get"), "not valid TOML"),
        (("ratify", "pack.toml", "--against", "notes.txt"), "cannot read the pack"),
    ],
)
def test_a_wrong_call_writes_nothing(wordstep, tmp_path, arguments, cause):
    (tmp_path / "notes.txt").write_text("my notes")
    run = wordstep("lexicon", *arguments)
    assert run.exit_code == 2
    assert cause in run.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"notes.txt": "my notes"}
