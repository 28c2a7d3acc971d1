"""The verifier rejects each kind of tampering with a logic reading or its solution."""

import pytest
from msgspec.structs import replace

from wordstep import VerificationError, parse_problem, solve, verify
from wordstep.frames.logic import Compared, Formula, denial
from wordstep.frames.logic_solution import Chains, EveryOrder, Finding, Order, Thing, World

CHAIN = "Rex is a dog. All dogs are pets. No pets are rocks. Is Rex a rock?"
INVALID = "All cats are pets. Some pets are dogs. Therefore, some cats are dogs."
TALLER = "Al is taller than Bo. Cy is not taller than Bo. Is Al taller than Cy?"
OPEN = "Al is taller than Bo. Al is taller than Cy. Compare Bo with Cy."
SORT = "Al is taller than Bo. Cy is shorter than Bo. Sort ascending."
PUZZLE = (
    "There are three pots: a jug, an urn and a vase. The jug is the second from the left."
    " The urn is right of the jug.\nOptions:\n(A) The urn is the leftmost\n(B) The vase is the leftmost"
)


def solved(text, **options):
    reading = parse_problem(text, **options)
    solution = solve(reading)
    verify(reading, solution)
    return reading, solution


def rejected(reading, solution):
    with pytest.raises(VerificationError) as caught:
        verify(reading, solution)
    return caught.value


def with_graph(reading, **changes):
    return replace(reading, graphs=(replace(reading.graphs[0], **changes),))


def with_findings(solution, *findings):
    return replace(solution, verdicts=(replace(solution.verdicts[0], findings=findings),))


def with_evidence(solution, evidence):
    first, *rest = solution.verdicts[0].findings
    return with_findings(solution, replace(first, evidence=evidence), *rest)


def evidence_of(solution):
    return solution.verdicts[0].findings[0].evidence


@pytest.mark.parametrize(
    ("text", "answer"),
    [(CHAIN, "yes"), (CHAIN, "unknown"), (INVALID, "valid"), (OPEN, "less"), (SORT, "al, bo, cy"), (PUZZLE, "A")],
)
def test_another_answer(text, answer):
    reading, solution = solved(text)
    assert "does not show" in str(rejected(reading, replace(solution, answer=answer)))


@pytest.mark.parametrize(
    "tamper",
    [
        lambda steps: steps[1:],
        lambda steps: steps[:-1],
        lambda steps: steps[::-1],
        lambda steps: (*steps[:-1], replace(steps[-1], holds=not steps[-1].holds)),
        lambda steps: (*steps[:-1], replace(steps[-1], source=0)),
    ],
)
def test_a_broken_derivation(tamper):
    reading, solution = solved(CHAIN)
    proof = evidence_of(solution)
    forged = replace(proof, case=replace(proof.case, deductions=tamper(proof.case.deductions)))
    assert "does not follow" in str(rejected(reading, with_evidence(solution, forged)))


def test_a_member_that_nothing_calls_for():
    reading, solution = solved("All cats are pets. Therefore, some pets are cats.", existential_import=True)
    assert "does not follow" in str(rejected(with_graph(reading, existential_import=None), solution))
    assert "assumption" in str(rejected(reading, replace(solution, assumptions=())))


@pytest.mark.parametrize(
    "things",
    [
        [("cat",), ("dog", "pet")],  # breaks a premise
        [("cat", "dog", "pet")],  # the conclusion holds
        [("dog", "pet")],  # rests on there being no cats
    ],
)
def test_a_false_counter_example(things):
    reading, solution = solved(INVALID)
    world = World(tuple(Thing("", terms) for terms in things))
    assert "counter-example" in str(rejected(reading, with_evidence(solution, world)))


def test_a_false_order():
    reading, solution = solved(OPEN)
    for levels in ((("al",), ("cy",), ("bo",)), (("bo",), ("cy",), ("al",)), (("cy",), ("bo",))):
        assert "counter-example" in str(rejected(reading, with_evidence(solution, Order("height", levels))))


def test_a_broken_chain():
    reading, solution = solved(TALLER)
    (chain,) = evidence_of(solution).chains
    for changes in ({"links": chain.links[::-1]}, {"strict": (True, True)}, {"strict": (False, False)}):
        assert "does not follow" in str(
            rejected(reading, with_evidence(solution, Chains((replace(chain, **changes),))))
        )


def test_a_search_that_missed_an_order():
    reading, solution = solved(OPEN)
    forged = with_findings(solution, Finding(Compared("height", "bo", "<", "cy"), EveryOrder()))
    assert "does not follow" in str(rejected(reading, replace(forged, answer="less")))


@pytest.mark.parametrize(
    ("text", "index", "tamper"),
    [
        (CHAIN, 0, denial),
        (CHAIN, 1, lambda claim: replace(claim, quantifier="some")),
        (CHAIN, 1, lambda claim: replace(claim, subject=claim.predicate, predicate=claim.subject)),
        (CHAIN, 2, lambda claim: replace(claim, predicate=Formula("term", "dog"))),
        (TALLER, 0, lambda claim: replace(claim, relation="<")),
        (TALLER, 1, lambda claim: replace(claim, relation="<", negated=False)),
        (PUZZLE, 0, lambda claim: replace(claim, rank=1)),
        (PUZZLE, 0, lambda claim: replace(claim, end="high")),
    ],
)
def test_a_premise_that_the_text_does_not_state(text, index, tamper):
    reading, solution = solved(text)
    premises = list(reading.graphs[0].premises)
    premises[index] = replace(premises[index], claim=tamper(premises[index].claim))
    error = rejected(with_graph(reading, premises=tuple(premises)), solution)
    assert (str(error), error.span) == ("The claim is not what this sentence says.", premises[index].span)


def test_a_question_turned_round():
    reading, _ = solved(SORT)
    turned = with_graph(reading, question=replace(reading.graphs[0].question, end="high"))
    assert "not what the text asks" in str(rejected(turned, solve(turned)))


def test_ties_ruled_out_for_no_reason():
    reading, _ = solved(TALLER)
    strict = with_graph(reading, scales=(replace(reading.graphs[0].scales[0], ties=False),))
    assert "ties" in str(rejected(strict, solve(strict)))


def test_a_dropped_premise():
    reading, _ = solved(CHAIN)
    fewer = with_graph(reading, premises=reading.graphs[0].premises[1:])
    assert rejected(fewer, solve(fewer)).unspent


@pytest.mark.parametrize("text", [CHAIN, PUZZLE])
def test_each_entry_of_the_ledger_is_needed(text):
    reading, solution = solved(text)
    ledger = reading.graphs[0].ledger
    for n in range(len(ledger)):
        assert rejected(with_graph(reading, ledger=ledger[:n] + ledger[n + 1 :]), solution).unspent


def test_another_text():
    reading, solution = solved(CHAIN)
    assert rejected(replace(reading, text=CHAIN.replace("a dog", "a hog")), solution).unspent
