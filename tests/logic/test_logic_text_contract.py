"""The fixed behaviour of terms, quantifiers and scales, from text to result."""

import pytest

from wordstep import parse_and_solve

JUDGE = "Is the following statement true, false, or unknown?"
WIDE = {"wide_terms": True}


def outcome(text, **options):
    result = parse_and_solve(text, **options)
    return result.answer or result.refusal.code


def refusal_of(text, **options):
    refusal = parse_and_solve(text, **options).refusal
    return refusal.message, text[slice(*refusal.span)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("All wooden spoons are tools. Ed is a wooden chair. Is Ed a tool?", "unknown"),
        ("All wooden spoons are tools. Ed is a wooden spoon. Is Ed a tool?", "yes"),
        ("All wooden spoons are tools. Ed is a spoon. Is Ed a tool?", "unknown"),
        ("All people are mammals. Jo is a person. Is Jo a mammal?", "yes"),
        ("Tier two is above East gate. A is below East gate. Sort ascending.", "a, east_gate, tier_two"),
        ("The blue jeans are a garment. Every garment is a product. Are the blue jeans a product?", "yes"),
        ("Order is taller than In. In is taller than A. Compare A with Order.", "less"),
        ("All mamals are blorps. Rex is a mamal. Is Rex a blorp?", "yes"),
        ("All mamals are pets. Rex is a mammal. Is Rex a pet?", "unknown"),
        ("Cats are pets. Tom is a cat. Is Tom a pet?", "yes"),
        ("No cat is not a pet. Tom is a cat. Is Tom a pet?", "yes"),
        ("Not every cat is a pet. Therefore, some cats are not pets.", "valid"),
        ("Not every cat is a pet. Therefore, no cats are pets.", "invalid"),
        ("A certain cat is a pet. A certain cat is a thief. Therefore, some pets are thieves.", "invalid"),
        ("One cat is a pet. Therefore, there is a pet that is a cat.", "valid"),
        ("A cat is a pet. Tom is a cat. Is Tom a pet?", "ambiguous"),
        ("A cat is a pet. Tom is a dog. Is Tom a pet?", "unknown"),
        ("All cats are pets. Tom is a pet. Is Tom a cat?", "unknown"),
        ("Al finished before Bo. Bo finished above Cy. Did Cy finish last?", "yes"),
        ("Al finished first. Cy finished below Bo. Did Al finish before Cy?", "yes"),
        ("Al is taller than Bo. Bo is heavier than Cy. Is Al taller than Cy?", "unknown"),
        ("Al is not taller than Bo. Is Al shorter than Bo?", "unknown"),
        ("Al is not taller than Bo. Is Al taller than Bo?", "no"),
        ("This puzzle concerns two people in a fixed order. Al is not taller than Bo. Is Al shorter than Bo?", "yes"),
        *((f"Al is {low} Bo. Compare Al with Bo.", "less") for low in ("earlier than", "below", "smaller than")),
        ("Al is cheaper than Bo. Sort ascending.", "al, bo"),
        ("Al is cheaper than Bo. Sort descending.", "bo, al"),
    ],
)
def test_default_options(text, expected):
    assert outcome(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("All divers are certified. Jo is a diver. Is Jo certified?", "yes"),
        ("All birds have feathers. Pip is a bird. Does Pip have feathers?", "yes"),
        ("All sand is grit. Some rock is sand. Therefore, some rock is grit.", "valid"),
        ("All A are B. No B are C. Therefore, no C are A.", "valid"),
        ("The box of nails is bigger than the tin. Is the tin smaller than the box of nails?", "yes"),
        ("The box of nails is bigger than the tin. Is the tin smaller than the box?", "unknown"),
        ("Noor's friends are nurses. Al is a friend of Noor. Is Al a nurse?", "yes"),
        *(
            (f"The {name} is below the tin. Is the tin above the {name}?", "yes")
            for name in ("cup with dots", "order book")
        ),
    ],
)
def test_wide_terms_lift_a_refusal_that_says_so(text, expected):
    assert "--wide-terms" in refusal_of(text)[0]
    assert outcome(text, **WIDE) == expected


@pytest.mark.parametrize("options", [{}, WIDE])
@pytest.mark.parametrize("word", ["is", "are", "than", "not", "and", "or", "more", "all", "some"])
def test_words_that_no_slot_takes(word, options):
    result = parse_and_solve(f"The red {word} tin is below the cup. Is the cup above the red {word} tin?", **options)
    assert result.status == "refused"


@pytest.mark.parametrize("word", ["with", "from", "to", "order", "in", "of", "on", "at", "by", "of the"])
def test_reserved_words_are_refused_by_default(word):
    text = f"The lid {word} tin is below the cup. Is the cup above the lid {word} tin?"
    assert refusal_of(text)[1] == word.split()[0]


@pytest.mark.parametrize("options", [{}, WIDE])
def test_two_classes_side_by_side_need_a_known_boundary(options):
    assert outcome("All spoons are tools. Are all spoons tools?", **options) == "yes"
    assert outcome("All wooden spoons are tools. Is every wooden spoon a tool?", **options) == "yes"
    assert (
        refusal_of("All wooden spoons are tools. Are all wooden spoons tools?", **options)[1] == "wooden spoons tools"
    )


def test_ids_that_may_name_one_thing_refuse_only_when_it_matters():
    premises = "All kind people are nurses. Jo is kind. Jo is a cook."
    assert '"kind person"' in refusal_of(f"{premises} Is Jo a nurse?", **WIDE)[0]
    assert outcome(f"{premises} Is Jo a cook?", **WIDE) == "yes"
    assert outcome(f"{premises} Is Jo a pilot?", **WIDE) == "unknown"


def test_unlinked_terms_are_refused_under_wide_terms_alone():
    text = f"Some cooks are pilots. All chefs are artists. {JUDGE} Some cooks are artists."
    assert outcome(text) == "unknown"
    assert "No chain" in refusal_of(text, **WIDE)[0]
    assert outcome(text.replace("All chefs", "Some pilots"), **WIDE) == "unknown"


@pytest.mark.parametrize("premise", ["Every cat is not a dog.", "Each cat is not a dog.", "All cats are not dogs."])
def test_every_not_is_no_and_is_shown(premise):
    result = parse_and_solve(f"{premise} Tom is a cat. Is Tom a dog?")
    assert (result.answer, result.assumptions) == ("no", ('"Every X is not Y" means that no X is Y.',))
    assert parse_and_solve("No cat is a dog. Tom is a cat. Is Tom a dog?").assumptions == ()


def test_existential_import_is_the_users_choice():
    text = "All cats are pets. All pets are animals. Therefore, some animals are cats."
    assert "--existential-import" in refusal_of(text)[0]
    assert outcome(text, existential_import=False) == "invalid"
    result = parse_and_solve(text, existential_import=True)
    assert (result.answer, result.assumptions) == ("valid", ("Every named class has members.",))


def test_fitting_inside_is_being_smaller_and_is_shown():
    result = parse_and_solve(
        "The key fits inside the tin. The jar is bigger than the tin. Does the jar fit in the key?"
    )
    assert (result.answer, result.assumptions) == ("no", ("A thing that fits inside another is smaller than it.",))


def test_a_cycle_is_shown():
    text = "Al is taller than Bo. Bo is taller than Cy. Al is shorter than Cy. Sort ascending."
    assert refusal_of(text) == ("The comparisons go round in a circle: Bo < Al < Cy < Bo.", "Al is shorter than Cy.")


def test_a_sort_names_the_pair_left_open():
    message, _ = refusal_of("Al is taller than Bo. Cy is shorter than Al. Sort ascending.")
    assert message == "The text leaves the order of Bo and Cy open. Compare those two."


def test_contradicting_statements_are_quoted():
    message, _ = refusal_of("Tom is a cat. All cats are pets. No cats are dogs. Tom is a dog. Is Tom a pet?")
    assert message == 'These statements cannot all be true: "Tom is a cat." "No cats are dogs." "Tom is a dog."'


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        (
            "All spoons are tools. Some toys are spoons. Therefore, some toys are tools.",
            [
                "Some toys are spoons. Take one such thing.",
                "All spoons are tools. So it is a tool.",
                "So something that is a toy is a tool.",
                "The argument is valid.",
            ],
        ),
        (
            "All cats are pets. Some pets are dogs. Therefore, some cats are dogs.",
            [
                "Suppose there are just 2 things: one that is a pet, is a dog and is not a cat; one that is a cat, is a"
                " pet and is not a dog. That breaks no premise, and then nothing that is a cat is a dog.",
                "The argument is invalid.",
            ],
        ),
        (
            "Al is taller than Bo but shorter than Cy. Is Cy taller than Bo?",
            [
                "Al is taller than Bo.",
                "Al is shorter than Cy.",
                "So, from shortest to tallest, we find Bo before Cy.",
                "The answer is yes.",
            ],
        ),
    ],
)
def test_steps(text, steps):
    assert [step.text for step in parse_and_solve(text).steps] == steps
