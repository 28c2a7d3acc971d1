"""Each rule of English, with cases that need it and near misses that it must not take."""

from itertools import pairwise, product

import pytest

from wordstep import parse_and_solve

CHAIN = "Al is taller than Bo. Bo is taller than Cy."
RUNNERS = "There are three runners: Al, Bo and Cy."

ORDERS = [
    (f"{CHAIN} Who is the second tallest?", "bo"),
    (f"{CHAIN} Who is shorter, Al or Cy?", "cy"),
    (f"{CHAIN} Is Bo the tallest?", "no"),
    (f"{CHAIN} Which girl is the tallest?", None),
    (f"{CHAIN} Sort them from tallest to shortest.", "al, bo, cy"),
    (f"{CHAIN} Sort by height in ascending order.", "cy, bo, al"),
    (f"{CHAIN} Sort them from tallest to lightest.", None),
    (f"{CHAIN} True or false: Cy is less tall than Al is.", "yes"),
    (f"{CHAIN} Therefore, Cy is not as tall as Al.", "valid"),
    (f"{CHAIN} Is Cy as tall as Al?", "no"),
    (f"{CHAIN} Is Al as tall as Cy?", None),
    (f"{CHAIN} Is Al at least as tall as Cy?", "yes"),
    (f"{CHAIN} Is Al at most as tall as Cy?", "no"),
    ("Al is the same age as Bo. Bo is older than Cy. Is Cy younger than Al?", "yes"),
    ("Al is exactly as old as Bo. Compare Al with Bo.", None),
    ("Al is no taller than Bo. Cy is taller than Bo. Is Al shorter than Cy?", "yes"),
    # Verbs
    ("Al runs faster than Bo. Cy runs more slowly than Bo. Who is the fastest?", "al"),
    ("Al runs faster than Bo. Bo swims faster than Cy. Does Al run faster than Cy?", "unknown"),
    ("Al runs faster than Bo. Bo is faster than Cy. Does Al run faster than Cy?", None),
    ("Al runs two miles faster than Bo. Does Al run faster than Bo?", None),
    ("The girls write books faster than the boys. Do the boys write books faster than the girls?", None),
    ("The sports car runs faster than the van. Does the van run faster than the sports car?", "no"),
    ("Al has more money than Bo. Bo is richer than Cy. Is Al richer than Cy?", None),
    ("The pen costs more than the cup. The hat is cheaper than the cup. Which is the cheapest?", "hat"),
    ("The pen weighs less than the cup. The hat is heavier than the cup. Sort ascending.", "pen, cup, hat"),
    ("Al has more pens than Bo. Cy has fewer pens than Bo. Who has the most pens?", "al"),
    ("Al has more pens than Bo. Bo has more cups than Cy. Does Al have more pens than Cy?", None),
    ("Al beat Bo. Cy finished behind Bo. Who finished last?", "cy"),
    ("Al sits left of Bo. Cy is to the right of Bo. Who is the leftmost?", "al"),
    ("Al sits immediately left of Bo. Is Al left of Bo?", None),
    # Words with two scales, or with none
    ("The rope is longer than the pole. The rod is shorter than the pole. Which is the longest?", "rope"),
    ("Al is taller than Bo. Bo is longer than Cy. Di is shorter than Cy. Is Di the shortest?", None),
    ("Al is wittier than Bo. Bo is wittier than Cy. Is Cy wittier than Al?", "no"),
    ("Al is bigger than Bo. Cy is punier than Bo. Is Al bigger than Cy?", None),
    ("Al is more famous than Bo. Cy is less famous than Bo. Sort ascending.", "cy, bo, al"),
    ("The van is newer than the bus. Compare the van with the bus.", None),
    # Names
    ("Room 101 is colder than Room 7. Team A is warmer than Room 7. Is Room 101 colder than Team A?", "yes"),
    ("Al is taller than Bo. He is taller than Cy. Is Al taller than Cy?", None),
    ("Al is taller than everyone. Is Al taller than Cy?", None),
    ("Al is taller than Bo. Di thinks Bo is taller than Cy. Is Al taller than Cy?", None),
    ("Al is taller than Bo today. Bo is taller than Cy. Is Al taller than Cy?", None),
    ("Figs are cheaper than plums. The plum is cheaper than the pear. Are figs cheaper than the pear?", None),
    # Several clauses
    ("If Al is taller than Bo and Bo is taller than Cy, who is the shortest?", "cy"),
    ("The owl is older than the hen and the cat. Is the cat older than the owl?", "no"),
    ("Al is taller than Bo or Cy. Is Al taller than Bo?", None),
    ("Al is taller than Bo. Is the following statement true or false? Al is taller than Bo and Cy.", None),
    ("Al is taller than Bo. Therefore, Al is taller than Cy. Bo is taller than Cy.", None),
    # Puzzles
    (f"{RUNNERS} Al did not finish last. Bo finished first. Who finished in last place?", None),
    (f"{RUNNERS} Al finished next to last. Bo finished last.\n(A) Bo finished first\n(B) Cy finished first", "B"),
    (f"{RUNNERS} Al finished before Bo. Cy finished last. Who finished second?\n(A) Al\n(B) Bo", "B"),
    (f"{RUNNERS} Al finished first. Which of these must be true?\nA) Bo finished last\nB) Cy finished last", None),
    (f"{RUNNERS} Al finished first.\nOptions:\n(A) Al finished first\n(B) Bo finished after Al", None),
    (f"{RUNNERS} Di finished first. Who finished first?", None),
    (f"{RUNNERS} Al finished fourth. Who finished first?", None),
    (f"{RUNNERS} Al finished first. Bo finished first. Who finished last?", None),
    ("There are four runners: Al, Bo and Cy. Al finished first. Bo finished second. Who finished last?", None),
    ("Al finished second. Bo finished before Cy. Did Bo finish first?", None),
    ("Al finished first. Bo came second. Cy finished third. Sort ascending.", "al, bo, cy"),
    ("Three friends wait in a line: Al, Bo and Cy. Al is in the middle. Bo is at the front. Who is last?", "cy"),
    ("On the top shelf lie two books: an atlas and a log. The atlas is not leftmost. Which book is leftmost?", "log"),
    ("From left to right hang two maps: a sea map and a star map. The sea map is old. Is the sea map leftmost?", None),
    ("Two runners finished in order: Al and Bo. Al is taller than Bo. Did Al finish first?", None),
]  # fmt: skip

CLASSES = [
    ("Only cats are pets. Rex is a pet. Is Rex a cat?", "yes"),
    ("Only cats are pets. Rex is a cat. Is Rex a pet?", "unknown"),
    ("If something is a cat, then it is a pet. Tom is a cat. Is Tom a pet?", "yes"),
    ("Some cats are pets. Are any pets cats?", "yes"),
    ("Any cat is a pet. Tom is a cat. Is Tom a pet?", "yes"),
    ("All cats are pets, Tom is a cat, so Tom is a pet.", "valid"),
    ("All birds can fly. Pip cannot fly. Is Pip a bird?", "no"),
    ("All birds can fly. Pip does not fly. Is Pip a bird?", None),
    ("All police dogs bark. Rex is a police dog. Does Rex bark?", "yes"),
    ("Every tile is either red or blue. No tile is red. Is every tile blue?", "yes"),
    ("Rex is neither a cat nor a fox. Is Rex a fox?", "no"),
    ("Rex is not a cat or a fox. Is Rex a fox?", None),
    ("Rex is a dog and a pet. All pets that are dogs are tame. Is Rex tame?", "yes"),
    ("The red car is fast. Everything that is fast is loud. Is the red car loud?", "yes"),
    ("Rex is under the table. Everything that is under the table is dusty. Is Rex dusty?", "yes"),
    ("Al is above Bo. Bo is above Cy. All dogs are pets. Is Al above Cy?", None),
    ("Most dogs are pets. Rex is a dog. Is Rex a pet?", None),
    ("Dogs seldom bark. Rex is a dog. Does Rex bark?", None),
    ("Rex is probably a dog. Is Rex a dog?", None),
    ("Rex is a police dog. All dogs are pets. Is Rex a pet?", None),
    ("Rex is unkind. Is Rex kind?", None),
    ("The whale is a mammal. Moby is a whale. Is Moby a mammal?", None),
    ("Everyone is mortal. Jo is a cook. Is Jo mortal?", None),
    ("Everyone who is a cook is busy. Jo is a cook. Is Jo busy?", "yes"),
    ("All cats are pets. Tom is a cat. Is Tom a pet? Is Tom a cat?", None),
    ("All cats are pets. Tom is a cat. Which of these is true?\n(A) Tom is a dog\n(B) Tom is a pet", "B"),
]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("text", "expected", "wide"), [(*c, False) for c in ORDERS] + [(*c, True) for c in CLASSES])
def test_reading(text, expected, wide):
    result = parse_and_solve(text, wide_terms=wide)
    assert result.answer == expected, result.refusal
    assert result.refusal is None or result.refusal.code != "unverified"


NAMES = ["".join(letters) for letters in product("zvk", "aou", "rlm", "bdg", "tk")][:80]


def test_a_long_chain_of_classes():
    links = " ".join(f"Every {first} is a {second}." for first, second in pairwise(NAMES))
    assert parse_and_solve(f"Rex is a {NAMES[0]}. {links} Is Rex a {NAMES[-1]}?").answer == "yes"


def test_a_long_chain_of_comparisons():
    links = " ".join(f"{first.title()} is below {second.title()}." for first, second in pairwise(NAMES))
    assert parse_and_solve(f"{links} Sort ascending.").answer == ", ".join(NAMES)
    assert parse_and_solve(f"{links} Is {NAMES[0].title()} the lowest?").answer == "yes"
