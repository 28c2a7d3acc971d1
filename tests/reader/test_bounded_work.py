"""The reader stops at its limits on kinds and on terms, and spares a plain story the searches of the topics."""

from itertools import islice, product

import pytest

from wordstep import parse_and_solve
from wordstep.reader import limits
from wordstep.reader.compose.topics import adjustments, figures


def refusal_of(text):
    refusal = parse_and_solve(text).refusal
    return refusal and (refusal.code, refusal.message)


def test_a_story_may_count_only_so_many_kinds():
    kinds = ["z" + "".join(letters) + "ts" for letters in product("aeiou", "bdgkmn", "aeiou")]
    told = " ".join(f"Ida has 3 {kind}." for kind in islice(kinds, limits.MAX_KINDS + 1))
    code, message = refusal_of(f"{told} How many {kinds[0]} does Ida have?")
    assert code == "too_large"
    assert f"more than {limits.MAX_KINDS} kinds" in message


def test_a_computation_may_have_only_so_many_terms():
    def adding(steps):
        return " ".join(["Start with 5.", *["Add 2."] * steps, "What is the result?"])

    assert parse_and_solve(adding(20)).value == 45
    code, message = refusal_of(adding(limits.MAX_LITERAL_TERMS // 2))
    assert code == "too_large"
    assert "too many numbers and operations" in message


@pytest.mark.parametrize(
    ("topic", "search", "text"),
    [
        (adjustments, "role_of", "A hat costs $20. It has a 10% discount. How much does the hat cost now?"),
        (figures, "_aspect", "A rug is 4 feet long and 6 feet wide. What is its area?"),
    ],
    ids=["adjustments", "figures"],
)
def test_a_topic_searches_only_a_story_that_has_its_words(topic, search, text, monkeypatch):
    searches, searching = [], getattr(topic, search)
    monkeypatch.setattr(topic, search, lambda *given: searches.append(given) or searching(*given))
    assert parse_and_solve("Ida has 9 figs. She eats 2 figs. How many figs are left?").value == 7
    assert not searches
    assert parse_and_solve(text).status == "answered"
    assert searches
