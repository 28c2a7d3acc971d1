import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from traced import ANSWERED, CLASSES, PROBLEMS, VAGUE, invoke

import wordstep
from wordstep.solver.verifier import confirming
from wordstep.solver.verifier.second_reading import Opinion
from wordstep.tracing import explaining


def words(text, item):
    return [text[start:end] for start, end in item["spans"]]


def test_an_answer_has_each_stage():
    done = invoke("why", ANSWERED, "--json")
    why = json.loads(done.stdout)
    assert (done.exit_code, why) == (0, wordstep.why(ANSWERED).to_dict())
    assert why["result"] == wordstep.parse_and_solve(ANSWERED).to_dict()
    first = why["sentences"][0]
    assert (first["span"], first["frames"]) == ([0, 18], ["have(subject: Noor, object: [7] shells)"])
    assert [(each["text"], each["rule"], words(ANSWERED, each)) for each in first["statements"]] == [
        ("Noor has 7 shells", "amount", ["Noor has 7 shells", "7"])
    ]
    assert why["asked"].startswith("the number of shells that Noor has")
    assert [(each["arithmetic"], each["rule"]) for each in why["equations"]] == [("7 + 4 = 11", "change")]
    assert "She finds 4 more shells" in words(ANSWERED, why["equations"][0])
    assert (why["open"], why["unspent"]) == ([], [])
    assert why["second_reading"] == {"verdict": "agrees", "answer": "11", "arithmetic": "7 + 4 = 11"}


def test_a_refusal_has_its_equations_so_far_and_what_stayed_open():
    why = wordstep.why(VAGUE).to_dict()
    assert [each["arithmetic"] for each in why["equations"]] == ["7 - ? = ?"]
    assert words(VAGUE, why["open"][0]) == ["some"]
    assert (why["second_reading"]["verdict"], invoke("why", VAGUE).exit_code) == ("not_needed", 1)


def test_a_misspelt_verb_is_pointed_at_and_the_other_sentences_are_still_shown():
    why = wordstep.why(ANSWERED.replace("finds", "fnids"))
    assert [(bool(each.statements), bool(each.refusal)) for each in why.sentences] == [(1, 0), (0, 1), (1, 0)]
    assert [(each.text, '"finds"' in each.reason) for each in why.unspent] == [("fnids", True)]
    assert why.first_reading == ()
    assert [each.arithmetic for each in why.equations] == ["7 = ?"]  # With a change missing, 7 would be false.


def test_a_word_that_the_working_has_no_place_for_is_listed_with_its_rule():
    why = wordstep.why("Noor has 7 shells. She almost loses 3 shells. How many shells does Noor have now?")
    assert (why.result.status, [each.text for each in why.unspent]) == ("refused", ["almost"])
    assert why.unspent[0].rule


@pytest.mark.parametrize(("opinion", "verdict"), [(Opinion(3, "", "7 - 4 = 3"), "differs"), (Opinion(), "none")])
def test_an_unconfirmed_answer_shows_both_readings(monkeypatch, opinion, verdict):
    for module in (confirming, explaining):
        monkeypatch.setattr(module, "read_again", lambda *_: opinion)
    why = wordstep.why(ANSWERED)
    assert (why.result.refusal.code, why.first_reading[0].answer) == ("unconfirmed", "11 shells")
    assert (why.second_reading.verdict, why.second_reading.arithmetic) == (verdict, opinion.arithmetic)


def test_equations_are_in_an_order_of_working():
    why = wordstep.why("Al has 2 more figs than Bo. Bo has twice as many figs as Cy. Cy has 5 figs. How many has Al?")
    assert [each.arithmetic for each in why.equations][:2] == ["2 × 5 = 10", "10 + 2 = 12"]


def test_a_clash_keeps_the_values_from_before_it():
    text = "Noor has 7 shells. Ravi has 3 shells. Ravi has 2 more shells than Noor. How many shells does Noor have?"
    assert "7 + 2 = 3" in [each.arithmetic for each in wordstep.why(text).equations]


def test_logic_has_its_claims_and_needs_no_second_reading():
    why = wordstep.why(CLASSES)
    assert why.sentences[1].statements[0].text == "everything that is a dog is a pet"
    assert (why.asked, why.second_reading.verdict) == ("whether Rex is a wolf", "not_needed")


def test_the_fallback_shows_its_own_frames():
    why = wordstep.why(ANSWERED, front="regex")
    assert (why.result.front, [each.arithmetic for each in why.equations]) == ("regex", ["7 + 4 = 11"])


@pytest.mark.filterwarnings("error::wordstep.FaultWarning")
@settings(max_examples=60)
@given(st.sampled_from(PROBLEMS), st.integers(0, 80), st.sampled_from(["", "\x1b[2J", " 5 ", ". ", "\ud800", "\n(A) "]))
def test_any_text_has_the_result_of_solve_and_a_safe_view(text, place, noise):
    text = text[:place] + noise + text[place:]
    assert wordstep.why(text).result == wordstep.parse_and_solve(text)
    assert "\x1b" not in invoke("why", stdin=text.encode(errors="replace")).stdout


def test_a_bug_in_the_showing_leaves_the_result(monkeypatch):
    monkeypatch.setattr(explaining, "fates_of", lambda _: 1 // 0)
    with pytest.warns(wordstep.FaultWarning):
        assert wordstep.why(ANSWERED).result.answer == "11"


def test_the_page_replaces_no_other_file(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Keep this.")
    assert (invoke("why", ANSWERED, "--html", notes).exit_code, notes.read_text()) == (2, "Keep this.")


def test_a_problem_that_states_its_operations_needs_no_second_reading():
    why = wordstep.why("Solve for x: 2x + 3 = 11.")
    assert [each.text for each in why.sentences[0].statements] == ["asks: x", "2x + 3 = 11"]
    assert (why.asked, why.second_reading.verdict, why.unspent) == ("x", "not_needed", ())


@pytest.mark.parametrize(
    ("ending", "answer"),
    [
        (" (A) 10 (B) 11", "11"),
        (" Round to the nearest ten.", "11"),
        (" How many shells did Noor have at first?", "11; 7"),
    ],
)
def test_the_story_is_shown_through_its_options_directions_and_other_questions(ending, answer):
    why = wordstep.why(ANSWERED + ending)
    assert (why.second_reading.verdict, why.second_reading.answer) == ("agrees", answer)
    assert [each.refusal for each in why.sentences if each.refusal] == []
    assert [event for event in wordstep.stream(ANSWERED + ending).trace().events if event.refusal] == []


def test_a_story_that_is_read_as_a_table_shows_the_statements_of_the_table():
    why = wordstep.why("Al is 3 years older than Bo. In 5 years, Al will be 20. How old is Bo now?")
    assert [[each.rule for each in sentence.statements] for sentence in why.sentences] == [["ages"]] * 3


def test_a_sentence_with_no_parse_shows_how_far_it_would_parse():
    why = wordstep.why("Noor has 7 shells of the. How many shells does Noor have?")
    assert (why.sentences[0].parsed_to, why.sentences[0].frames) == (17, ("have(subject: Noor, object: [7] shells)",))
    assert "The grammar cannot add: of the." in str(why)


def test_talk_about_an_exercise_is_no_early_refusal():
    trace = wordstep.stream("Fill in the blank with <, >, or =.\n\n4/5 _ 2/3").trace()
    assert (trace.result.answer, [event for event in trace.events if event.refusal]) == (">", [])


def test_the_first_reading_keeps_a_sum_that_comes_again_later():
    text = "Ida has 9 figs. She buys 2 figs. She eats 2 figs. She buys 2 figs. How many figs does she have now?"
    assert wordstep.why(text).first_reading[0].arithmetic == "9 + 2 = 11; 11 - 2 = 9; 9 + 2 = 11"


def test_a_term_that_is_taken_twice_is_shown_so():
    why = wordstep.why("A rectangle is 9 m long and 4 m wide. What is its perimeter?")
    assert why.equations[0].arithmetic == "2 × 9 + 2 × 4 = 26"


@pytest.mark.parametrize(
    ("text", "statement"),
    [
        ("A coat costs $80. It is on sale for 25% off. What is the sale price?", "the discount rate is 25%"),
        ("A meal costs $40. The tax is 5%. What is the total cost?", "the tax rate is 5%"),
    ],
)
def test_a_sentence_that_gives_only_a_rate_of_adjustment_has_its_statement(text, statement):
    assert [each.text for each in wordstep.why(text).sentences[1].statements] == [statement]


def test_an_amount_that_an_article_gives_is_listed_if_the_working_drops_it():
    asked = "How many rods does Al need?"
    dropped = wordstep.why(f"Each stool needs 2 rods. Each leg needs a nail. Al builds 5 stools. {asked}")
    assert [(each.text, each.rule) for each in dropped.set_aside] == [("a", "unused_article")]
    assert "each leg needs 1 nail" in dropped.set_aside[0].reason
    assert wordstep.why(f"Each stool needs a rod. Al builds 5 stools. {asked}").set_aside == ()
