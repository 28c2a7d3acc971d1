import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordstep.binding import diagnose


def outcomes(text):
    """For each number: (quantity, kind, entity, unit) when runnable, and otherwise its blockers."""
    return [
        (each.quantity.text, each.quantity_kind, each.entity.text, each.unit and each.unit.text)
        if each.runnable
        else " ".join(each.blockers)
        for each in diagnose(text).assessments
    ]


SEVEN_SHELLS = ("7", "count", "shells", None)

CONTRACT = {
    "Noor has 7 shells.": [SEVEN_SHELLS],
    "The jug holds 3 liters of milk.": [("3", "measurement", "milk", "liters")],
    "Noor lost 7 shells.": [SEVEN_SHELLS],
    "Noor has 7.": ["no_entity"],
    "Noor has shells.": [],
    "Noor has 7 shells and stones.": ["rival_entities"],
    "Noor has 7 or 8 shells.": ["rival_quantities"] * 2,
    "20% of the shells": ["other_family"],
    "7 shells per day": ["other_family"],
    "7 more shells than Ravi": ["other_family"],
    "Noor has 7 of them.": ["pronoun"],
    "Noor collects shells. She has 7.": ["other_sentence"],
    "The rope is 3 liters long.": ["unit_kind_conflict"],
    "The shells, stones and corks number 3, 4 and 5.": ["list_pairing"] * 3,
}

OTHER_WORDINGS = {
    "She has 7 shells.": [SEVEN_SHELLS],
    "Two dozen brown eggs broke.": [("Two dozen", "count", "brown eggs", None)],
    "Noor has 7 sheep and 1 dog.": [("7", "count", "sheep", None), ("1", "count", "dog", None)],
    "Noor has 7 shells, and Ravi has 3 more.": [SEVEN_SHELLS, "other_family"],
    "Noor has 7 shells and Ravi has 3.": [SEVEN_SHELLS, "no_entity"],
    "Noor has 7 shells and sings.": [SEVEN_SHELLS],
    "Noor has 7 shells and some stones.": [SEVEN_SHELLS],
    "In 1999, 7 shells sank.": [SEVEN_SHELLS],
    "Noor is in room 7.": [],
    "The rope is 3 meters long.": [("3", "measurement", "rope", "meters")],
    "The hat costs $5.": [("5", "measurement", "hat", "$")],
    "Noor lifts a 5-pound bag.": [("5", "measurement", "bag", "pound")],
    "The crate weighs 3 hours.": ["unit_kind_conflict"],
    "The rope is 3 shells long.": ["unit_kind_conflict"],
    "The jug holds 3 liters.": ["no_entity"],
    "Noor pours 3 liters of milk and juice.": ["rival_entities"],
    "Noor has 3 bags of shells.": ["rival_entities"],
    "Noor has 7-9 shells.": ["rival_quantities"] * 2,
    "Noor has between 7 and 9 shells.": ["rival_quantities"] * 2,
    "Noor has 7 shells or 8 stones.": ["rival_quantities"] * 2,
    "The cats and dogs are 2 and 6.": ["list_pairing"] * 2,
    "Noor sold 20% of the shells.": ["other_family"],
    "Noor finds 7 shells a day.": ["other_family"],
    "Each box holds 7 shells.": ["other_family"],
    "Noor has 7 more shells than Ravi.": ["other_family"],
    "Ravi has twice as many shells.": ["other_family"],
    "Noor lost 3 of the shells.": ["other_family"],
    "Noor has 7 old ones.": ["pronoun"],
    "It is 3 meters long.": ["pronoun"],
    "Ravi bakes pies. It rains. He sells 4.": ["other_sentence"],
    "Noor has about 7 shells.": ["inexact_quantity"],
    "Noor has 7 shells at most.": ["inexact_quantity"],
    "Noor has 3 water.": ["kind_unproven"],
    "Noor has 2.5 shells.": ["kind_unproven"],
    "Noor has 7 zorbs.": ["kind_unproven"],
    "7 shells": ["no_binding"],
    "Noor has 7 the the shells.": ["unread_sentence"],
    "Noor the the of. Ravi has 7 shells.": [SEVEN_SHELLS],
}


@pytest.mark.parametrize("text", CONTRACT)
def test_the_rows_of_the_contract(text):
    assert outcomes(text) == CONTRACT[text]


@pytest.mark.parametrize("text", OTHER_WORDINGS)
def test_other_wordings_and_near_misses(text):
    assert outcomes(text) == OTHER_WORDINGS[text]


def test_nothing_about_an_event_is_proposed():
    assert [proposal.family for proposal in diagnose("Noor lost 7 shells.").proposals] == ["binding.quantity_entity"]


def test_no_number_gives_no_proposal():
    assert diagnose("Noor has shells.").to_dict() == {"proposals": [], "assessments": []}


@pytest.mark.parametrize("text", ["Noor has 7 shells and stones.", "Noor collects shells. She has 7."])
def test_the_nearest_candidate_is_never_taken(text):
    assert [assessment.entity for assessment in diagnose(text).assessments] == [None]


WORDS = "Noor has is 7 two half 3/4 $ % red shells liters of milk and or , . them long a - quarters \x1b é"


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.sampled_from(["", "Noor has ", "Noor has 7 "]), st.lists(st.sampled_from(WORDS.split(" ")), max_size=7))
def test_any_text_gets_a_diagnosis_whose_spans_are_true(opening, words):
    text = opening + " ".join(words)
    diagnosis = diagnose(text)
    assert tuple(assessment.proposal for assessment in diagnosis.assessments) == diagnosis.proposals
    for assessment in diagnosis.assessments:
        assert "provenance" not in assessment.blockers
        for source in filter(None, (assessment.quantity, assessment.entity, assessment.unit)):
            assert text[slice(*source.span)] == source.text
