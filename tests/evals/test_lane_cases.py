"""The lanes' own cases are sound, and each lane fails a solver that deserves it."""

import re
import sys
from collections import Counter
from fractions import Fraction

import pytest
from attempts import answered, refused
from msgspec.structs import replace

from wordstep import parse_and_solve
from wordstep.evals.case import CaseError
from wordstep.evals.lanes.formulas import Formula
from wordstep.evals.lanes.mutations import mutate
from wordstep.evals.lanes.retelling import change_each_number, retell
from wordstep.evals.lanes.running import Lanes
from wordstep.evals.lanes.stories import load_stories, load_swaps, load_traps
from wordstep.lexicon.vocabulary import default_lexicon

STORIES = load_stories()
FIRST = STORIES[0]  # Maya had 14 stickers. She lost 5 stickers.


def lanes(solve, command=(), stories=(FIRST,)):
    return Lanes(solve, default_lexicon(), command, stories)


def subtracts(text):
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    return answered(str(numbers[0] - numbers[1])) if len(numbers) == 2 else refused()


def test_there_are_enough_stories_and_traps():
    assert len({story.text for story in STORIES}) == len({story.id for story in STORIES}) == len(STORIES) >= 160
    assert min(Counter(story.kind for story in STORIES).values()) >= 10
    families = load_traps().values()
    assert len(families) >= 12
    assert all(len(family.traps) >= 3 and family.twin.gold is not None for family in families)


def test_each_story_can_be_retold_and_mutated():
    swaps, lexicon = load_swaps(), default_lexicon()
    for story in STORIES:
        assert story.gold.value(story.numbers) > 0, story.id
        assert set(story.without) <= set(story.numbers), story.id
        assert retell(story, swaps, lexicon, 0).text != story.text, story.id
        assert list(change_each_number(story)), story.id
        assert len(list(mutate(story, lexicon))) >= 3, story.id


def test_a_retelling_changes_names_nouns_and_numbers_and_repeats():
    retold = retell(FIRST, load_swaps(), default_lexicon(), 0)
    assert not {"Maya", "stickers", "14", "5"} & set(re.findall(r"\w+", retold.text))
    assert retold.gold == subtracts(retold.text).answer
    assert retold == retell(FIRST, load_swaps(), default_lexicon(), 0)


def test_the_mutations_of_a_story():
    question = " How many stickers does Maya have now?"
    assert {case.text.removesuffix(question): case.gold for case in mutate(FIRST, default_lexicon())} == {
        "Maya had 14 stickers. She lost 5 stickers. Then she lost some more stickers.": None,
        "Maya had several stickers. She lost 5 stickers.": None,
        "Maya had more than 14 stickers. She lost 5 stickers.": None,
        "Maya had almost 14 stickers. She lost 5 stickers.": None,
        "Maya had 14 stickers. She lost several stickers.": None,
        "Maya had 14 stickers. She lost more than 5 stickers.": None,
        "Maya had 14 stickers. She lost almost 5 stickers.": None,
        "She lost 5 stickers.": None,
        "Maya had 14 stickers.": "14",
        "Maya did not have 14 stickers. She lost 5 stickers.": None,
        "Maya had 14 stickers. She did not lose 5 stickers.": "14",
    }


def test_formulas_are_exact_and_run_no_code():
    assert Formula("(a + 1) / b").value({"a": Fraction(1), "b": Fraction(3)}) == Fraction(2, 3)
    for source in ("print(a)", "z", "a +", "0.5"):
        with pytest.raises(CaseError):
            Formula(source).value({"a": Fraction(1)})


def test_a_story_file_with_a_misspelt_field_is_named(tmp_path):
    (tmp_path / "own.toml").write_text('version = 1\n[story.one]\ntext = "5"\ngold = "a"\nwithuot.a = "a"\n')
    with pytest.raises(CaseError, match=r"own\.toml.*withuot"):
        load_stories(tmp_path)


def test_a_solver_that_has_learnt_the_stories_by_heart_fails():
    by_heart = lanes(lambda text: answered("9") if text == FIRST.text else refused())
    assert by_heart.originals().passed
    assert not by_heart.out_of_distribution().passed
    assert not by_heart.rewording().passed
    assert not by_heart.changed_numbers().passed


def test_a_solver_that_reads_only_the_numbers_fails():
    careless = lanes(subtracts)
    assert careless.out_of_distribution().passed
    assert careless.changed_numbers().passed
    assert any(failure.wrong for failure in careless.mutations().failures)
    assert any(failure.wrong for failure in careless.adversarial().failures)


def test_a_solver_that_minds_the_length_of_a_story_fails():
    assert lanes(subtracts).idle_sentences().passed
    impatient = lanes(lambda text: subtracts(text) if text.count(".") < 4 else refused()).idle_sentences()
    assert [failure.case.id for failure in impatient.failures] == [
        f"{FIRST.id} (idle before)",
        f"{FIRST.id} (idle after each fact)",
    ]


def test_a_solver_that_refuses_everything_fails():
    timid = lanes(lambda text: refused())
    assert not timid.originals().passed
    assert not timid.out_of_distribution().passed
    assert len(timid.adversarial().failures) == len(load_traps())


@pytest.mark.parametrize(("printed", "passes"), [("len(line)", True), ("hash(line)", False), ("end=''", False)])
def test_replay_needs_equal_bytes_for_every_case(printed, passes):
    command = [sys.executable, "-c", f"import sys\nfor line in open(sys.argv[1]): print({printed})"]
    assert lanes(subtracts, command).replay().passed is passes


@pytest.mark.parametrize("drops_a_fact", [False, True])
def test_the_round_trip_needs_every_fact(drops_a_fact):
    def solve(text):
        result = parse_and_solve(text)
        return replace(result, steps=result.steps[1:]) if drops_a_fact else result

    assert lanes(solve).round_trip().passed is not drops_a_fact
