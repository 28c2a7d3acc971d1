"""Each refusal code, with the words that it blames in «marks»."""

from typing import get_args

import pytest

from wordstep import VerificationError, parse_and_solve
from wordstep.frames.refusal import Code
from wordstep.solver import verifier
from wordstep.solver.verifier import confirming

ASK = "How many shells does Noor have?"
REFUSALS = [
    ("unknown_word", f"Noor has 7 «☃» shells. {ASK}"),
    ("unknown_word", f"Noor has «1.2.3» shells. {ASK}"),
    ("unexpected_word", "Noor has 7 shells. How «the» shells does Noor have?"),
    ("unexpected_word", f"Noor has 7 shells «%» and 2 stones. {ASK}"),
    ("unfinished_sentence", f"Noor has 7 shells and«.» {ASK}"),
    ("unfinished_sentence", "Noor has 7 shells. How many shells are in «the»"),
    ("unresolved_reference", f"Ravi has 2 shells. Mina has 5 shells. Noor has «3 more shells». {ASK}"),
    ("unresolved_reference", "Anna and Maria have 7 shells each. «She» lost 2 shells. How many shells does Anna have?"),
    ("ambiguous", f"Ravi has 8 shells and 3 stones. Noor has «3 more» than Ravi. {ASK}"),
    ("underdetermined", f"Noor had 7 shells. She lost «some». {ASK}"),
    ("underdetermined", f"Noor had 7 shells. She lost «almost 2» shells. {ASK}"),
    ("underdetermined", "Ravi has 7 shells. How many shells does «Noor» have?"),
    ("contradiction", f"Noor has 7 shells. «Noor has 8 shells.» {ASK}"),
    ("impossible", f"Noor had 7 shells. «Noor lost 9 shells.» {ASK}"),
    ("impossible", f"Ravi has 7 shells. Noor has «0» more shells than Ravi. {ASK}"),
    ("no_question", "Ravi has 2 shells. «Noor has 7 shells.»"),
    ("no_question", "«»"),
    ("too_large", f"Noor has «{'9' * 400}» shells. {ASK}"),
    ("unsupported", "Noor had 12 maps. She gave «a map» to Bo and Tam. How many maps does she have left?"),
    ("unspent_word", "Noor has 3 dollars. She gets «2» euros. How many dollars does she have?"),
    ("unspent_word", f"Noor has 7 shells. She «pretends» to lose 2 shells. {ASK}"),
]


def refusal_and_span(marked):
    text = marked.replace("«", "").replace("»", "")
    result = parse_and_solve(text)
    assert result.status == "refused", str(result)
    return text, result.refusal, (marked.index("«"), marked.index("»") - 1)


@pytest.mark.parametrize(("code", "marked"), REFUSALS, ids=[f"{code}-{n}" for n, (code, _) in enumerate(REFUSALS)])
def test_a_refusal_blames_the_words_at_fault(code, marked):
    text, refusal, (start, end) = refusal_and_span(marked)
    assert refusal.code == code, refusal.message
    # Whether a blamed sentence keeps its stop is free.
    assert refusal.span[0] == start, text[slice(*refusal.span)]
    assert text[slice(*refusal.span)] in (text[start:end], text[start:end].rstrip(".?") or text[start:end])
    assert refusal.message.rstrip('"').endswith((".", "?"))


def test_every_code_has_a_case():
    assert {code for code, _ in REFUSALS} | {"unverified", "unconfirmed"} == set(get_args(Code))


def test_working_that_fails_its_check_is_unverified(monkeypatch):
    # No text should lead here, so the verifier is made to object.
    def reject(reading, solution, lexicon):
        raise VerificationError("The 7 is not in the text.", (9, 10))

    monkeypatch.setattr(verifier, "verify", reject)
    _, refusal, span = refusal_and_span(f"Noor has «7» shells. {ASK}")
    assert (refusal.code, refusal.span) == ("unverified", span)


def test_an_answer_that_the_second_reading_does_not_give_is_unconfirmed(monkeypatch):
    monkeypatch.setattr(confirming, "agrees", lambda *_: False)
    _, refusal, span = refusal_and_span("Noor has 7 shells. She loses 2 shells. «How many shells does Noor have»?")
    assert (refusal.code, refusal.span, refusal.fault) == ("unconfirmed", span, "reader")


def test_a_span_counts_code_points_of_the_text_as_given():
    _, refusal, span = refusal_and_span(f"\ufeff Zoe\u0308 has\u00a02 ﬁgs.\r\n\r\nNoor has 7 «🐚» shells. {ASK}")
    assert refusal.span == span


def test_a_word_that_does_not_fit_comes_with_what_would():
    _, refusal, _ = refusal_and_span("Noor has 7 shells. How many shells does the «of» have?")
    assert '"of"' in refusal.message
    assert "a noun" in refusal.expected
    assert "the end of the sentence" not in refusal.expected


@pytest.mark.parametrize(
    ("marked", "meant"),
    [
        (f"Noor «hsa» 7 red shells in a bag. {ASK}", "has"),
        (f"Noor «recieves» 7 shells from her aunt. {ASK}", "receives"),
        (f"Noor had 7 shells. She «recieved» 2 shells. {ASK}", "received"),
        (f"Noor has 7 shells. She is «eatting» 2 shells. {ASK}", "eating"),
        (f"Ravi «gvae» Noor 3 of the shells. {ASK}", "gave"),
        ("Noor has 7 shells. How many shells does Noor «hvae» in all?", "have"),
        ("Noor has 7 shells. «Calcualte» the total number of shells.", "calculate"),
    ],
)
def test_a_misspelt_verb_is_pointed_at_with_the_nearest_words(marked, meant):
    _, refusal, span = refusal_and_span(marked)
    assert (refusal.code, refusal.span, refusal.fault) == ("unknown_word", span, "reader")
    assert f'Did you mean "{meant}"' in refusal.message


def test_an_unknown_verb_like_no_other_word_is_pointed_at():
    _, refusal, span = refusal_and_span(f"Noor «zibbergs» 7 shells at the shop. {ASK}")
    assert (refusal.code, refusal.span) == ("unknown_word", span)
    assert "Did you mean" not in refusal.message


def test_an_unknown_noun_is_not_blamed_for_a_fault_elsewhere():
    _, refusal, span = refusal_and_span(f"Noor has 7 zorbs in the red box and«.» {ASK}")
    assert (refusal.code, refusal.span) == ("unfinished_sentence", span)


@pytest.mark.parametrize(
    "marked",
    [
        f"Noor has 7 shells. 5 were lost by the «the» children. {ASK}",
        f"Noor has 7 shells the «of» 3 stones. {ASK}",
        f"Noor has the «the» shells. {ASK}",  # It is a whole sentence of logic.
    ],
)
def test_the_rules_of_logic_do_not_move_the_blame_in_a_text_about_amounts(marked):
    _, refusal, span = refusal_and_span(marked)
    assert (refusal.code, refusal.span) == ("unexpected_word", span)
    assert "a noun" in refusal.expected
    assert "the end of the sentence" not in refusal.expected


def test_a_fault_in_a_text_of_logic_is_judged_by_the_rules_of_logic():
    _, refusal, span = refusal_and_span("All dogs are mammals. Rex is a dog. Is Rex a mammal «)» a pet?")
    assert (refusal.code, refusal.span) == ("unexpected_word", span)


def test_reading_goes_on_after_a_refusal_and_the_first_one_stands():
    result = parse_and_solve(f"Noor has 7 ☃ shells. Ravi has 2 shells. The of lost. {ASK}")
    assert [sentence.parsed for sentence in result.sentences] == [False, True, False, True]
    assert result.refusal.span == (11, 12)


@pytest.mark.parametrize("question", ["How many shells does", "How many shells does Ravi", "How many shells did?"])
def test_a_question_that_is_cut_short_is_not_answered(question):
    assert parse_and_solve(f"Noor has 7 shells. {question}").answer is None
