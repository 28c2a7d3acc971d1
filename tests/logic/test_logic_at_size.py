"""Long logic texts are answered with output in step with the text, or refused by a count."""

from itertools import pairwise, product

from wordstep import parse_and_solve
from wordstep.frames.logic import LOGIC_ASSUMPTIONS

NAMES = ["V" + "".join(letters) for letters in product("aeiou", "bdgkmp", "aeiou", "bdgkmnpt")]


def heaviest_of(count, question="Who is the heaviest?"):
    chain = [f"{high} is heavier than {low}." for high, low in pairwise(NAMES[:count])]
    return parse_and_solve(" ".join([*chain, question]))


def test_the_steps_for_the_end_of_a_chain_grow_with_the_chain():
    short, long = heaviest_of(30), heaviest_of(300)
    assert short.answer == long.answer == NAMES[0].lower()
    assert len(long.to_json()) < 12 * len(short.to_json())


def test_a_place_inside_a_long_chain_is_found():
    assert heaviest_of(40, "Who is the second lightest?").answer == NAMES[38].lower()


def test_a_long_chain_with_a_gap_settles_nothing():
    result = heaviest_of(40, f"Zed is heavier than {NAMES[1]}. Who is the heaviest?")
    assert result.refusal.code == "underdetermined"


def individuals(count):
    kinds = [f"{name.lower()}ult" for name in NAMES[: count + 1]]
    facts = [
        f"{name} is a {kind}. All {kind}s are {wider}s."
        for name, (kind, wider) in zip(NAMES, pairwise(kinds), strict=False)
    ]
    return parse_and_solve(" ".join([*facts, f"Is {NAMES[0]} a {kinds[-1]}?"]))


def test_the_work_on_many_individuals_is_counted():
    assert individuals(30).answer == "yes"
    assert individuals(200).refusal.code == "too_large"


def test_a_change_of_tense_is_shown_as_an_assumption():
    rule = "All cadets are students. Is Mara a student?"
    assert parse_and_solve(f"Mara was a cadet. {rule}").assumptions == (LOGIC_ASSUMPTIONS["same_time"],)
    assert parse_and_solve(f"Mara is a cadet. {rule}").assumptions == ()
