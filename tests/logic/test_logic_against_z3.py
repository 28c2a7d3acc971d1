"""The decision procedures, on random graphs. Their evidence must also pass the verifier's own checks."""

from itertools import product

import z3
from hypothesis import given
from hypothesis import strategies as st

from wordstep.evals.logic.oracle import Categorical, class_verdict
from wordstep.frames.logic import (
    Compared,
    Formula,
    LogicGraph,
    Member,
    Name,
    Placed,
    Quantified,
    Question,
    Scale,
    Term,
    Told,
)
from wordstep.frames.refusal import RefusalError
from wordstep.realizer.logic import realize_logic
from wordstep.solver.logic import solve_logic
from wordstep.solver.verifier.logic_orders import check_orders
from wordstep.solver.verifier.logic_sets import check_sets

SPAN = (0, 1)
CLASSES = ("a", "b", "c", "d")
NAMES = ("x", "y")
ITEMS = ("p", "q", "r", "s", "t")

terms = st.sampled_from(CLASSES).map(lambda term: Formula("term", term))
literals = terms | terms.map(lambda term: Formula("not", parts=(term,)))
formulas = literals | st.builds(Formula, st.sampled_from(("and", "or")), parts=st.tuples(literals, literals))
set_claims = st.builds(Quantified, st.sampled_from(("all", "some")), formulas, formulas, st.booleans()) | st.builds(
    Member, st.sampled_from(NAMES), formulas, st.booleans()
)
comparisons = st.builds(
    lambda pair, relation, negated: Compared("size", pair[0], relation, pair[1], negated),
    st.permutations(ITEMS),
    st.sampled_from("<<>>="),
    st.booleans(),
)
places = st.builds(
    Placed, st.just("size"), st.sampled_from(ITEMS), st.integers(1, 5), st.sampled_from(("low", "high")), st.booleans()
)
order_claims = comparisons | places


def answer_of(premises, claim, check, **fields):
    told = tuple(Told(premise, SPAN) for premise in premises)
    graph = LogicGraph(told, Question("whether", SPAN, (Told(claim, SPAN),)), **fields)
    try:
        solution = solve_logic("?", [graph])
    except RefusalError as error:
        return error.refusal.code
    check(graph, solution.verdicts[0])
    assert solution.answer in realize_logic("?", graph, solution)[-1].text
    return solution.answer


def z3_answer(facts, claim):
    def possible(extra):
        solver = z3.Solver()
        solver.add(*facts, extra)
        outcome = solver.check()
        assert outcome != z3.unknown
        return outcome == z3.sat

    return {(True, True): "unknown", (True, False): "yes", (False, True): "no", (False, False): "contradiction"}[
        possible(claim), possible(z3.Not(claim))
    ]


def z3_sets(premises, claim, inhabited):
    """In first-order logic, where the names always refer, and to things that need be in no class."""
    thing = z3.DeclareSort("thing")
    exists = z3.Function("exists", thing, z3.BoolSort())
    inside = {term: z3.Function(term, thing, z3.BoolSort()) for term in CLASSES}
    it = z3.Const("it", thing)

    def true_of(formula, who):
        if formula.op == "term":
            return inside[formula.term](who)
        return {"not": z3.Not, "and": z3.And, "or": z3.Or}[formula.op](*(true_of(part, who) for part in formula.parts))

    def encoded(claim):
        if isinstance(claim, Member):
            plain = true_of(claim.predicate, z3.Const(claim.individual, thing))
        else:
            subject, predicate = z3.And(exists(it), true_of(claim.subject, it)), true_of(claim.predicate, it)
            every = claim.quantifier == "all"
            plain = (
                z3.ForAll(it, z3.Implies(subject, predicate)) if every else z3.Exists(it, z3.And(subject, predicate))
            )
        return z3.Not(plain) if claim.negated else plain

    facts = [*map(encoded, premises)]
    facts += [exists(z3.Const(c.individual, thing)) for c in (*premises, claim) if isinstance(c, Member)]
    facts += [z3.Exists(it, z3.And(exists(it), inside[term](it))) for term in CLASSES if inhabited]
    return z3_answer(facts, encoded(claim))


def solved_sets(premises, claim, inhabited):
    known = {"terms": tuple(Term(term, f"is {term}", f"is not {term}") for term in CLASSES)}
    names = tuple(Name(name, name) for name in NAMES)
    return answer_of(premises, claim, check_sets, names=names, existential_import=inhabited, **known)


@given(st.lists(set_claims, min_size=1, max_size=6), set_claims, st.booleans())
def test_classes_agree_with_z3(premises, claim, inhabited):
    assert solved_sets(premises, claim, inhabited) == z3_sets(premises, claim, inhabited)


def test_a_proof_that_needs_cases():
    a, b, c = (Formula("term", term) for term in "abc")
    signs = [(term, Formula("not", parts=(term,))) for term in (a, b)]
    premises = [Quantified("all", Formula("and", parts=pair), c) for pair in product(*signs)]
    assert solved_sets(premises, Member("x", c), False) == "yes"
    assert solved_sets(premises[1:], Member("x", c), False) == "unknown"


@given(st.lists(order_claims, min_size=1, max_size=6), order_claims, st.booleans())
def test_orders_agree_with_z3(premises, claim, ties):
    height = {item: z3.Int(item) for item in ITEMS}

    def encoded(claim):
        if isinstance(claim, Compared):
            left, right = height[claim.left], height[claim.right]
            plain = {"<": left < right, ">": left > right, "=": left == right}[claim.relation]
        else:
            own, others = height[claim.item], [height[item] for item in ITEMS if item != claim.item]
            nearer = [other < own if claim.end == "low" else other > own for other in others]
            plain = z3.And(
                *(other != own for other in others), z3.Sum([z3.If(n, 1, 0) for n in nearer]) == claim.rank - 1
            )
        return z3.Not(plain) if claim.negated else plain

    facts = [*map(encoded, premises), *([] if ties else [z3.Distinct(*height.values())])]
    known = {"names": tuple(Name(item, item) for item in ITEMS), "scales": (Scale("size", "least", "most", ties),)}
    assert answer_of(premises, claim, check_orders, **known) == z3_answer(facts, encoded(claim))


categoricals = st.builds(
    Categorical, st.sampled_from(("all", "no", "some", "some_not")), st.sampled_from(CLASSES), st.sampled_from(CLASSES)
)


@given(st.lists(categoricals, min_size=1, max_size=4), categoricals)
def test_the_oracle_agrees_with_z3(premises, claim):
    def as_claim(statement):
        quantifier = "all" if statement.form in ("all", "some_not") else "some"
        subject, predicate = Formula("term", statement.subject), Formula("term", statement.predicate)
        return Quantified(quantifier, subject, predicate, statement.form in ("no", "some_not"))

    expected = z3_sets([*map(as_claim, premises)], as_claim(claim), False)
    assert (class_verdict(premises, claim, False) or "contradiction") == expected
