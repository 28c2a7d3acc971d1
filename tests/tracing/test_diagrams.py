from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordstep
from wordstep.tracing.page.diagram import Node, Sketch, lay_out
from wordstep.tracing.page.logic_diagram import logic_diagram


@given(st.lists(st.text(max_size=60), min_size=1, max_size=8), st.data())
def test_boxes_never_overlap_even_when_links_form_cycles(captions, data):
    ends = st.integers(0, len(captions) - 1)
    links = data.draw(st.lists(st.tuples(ends, ends, st.just("")), max_size=12))
    diagram = lay_out(Sketch({key: Node("", "7", text, 0) for key, text in enumerate(captions)}, links))
    assert (len(diagram.nodes), len(diagram.links)) == (len(captions), len(links))
    for node in diagram.nodes:
        assert 0 <= node.x < node.x + node.width <= diagram.width
        assert 0 <= node.y < node.y + node.height <= diagram.height
    for a, b in combinations(diagram.nodes, 2):
        assert a.x + a.width <= b.x or b.x + b.width <= a.x or a.y + a.height <= b.y or b.y + b.height <= a.y


@pytest.mark.parametrize(
    ("premise", "question", "drawn"),
    [
        ("All dogs are pets.", "Is Rex a pet?", "dog | all are | pet"),
        ("No dogs are cats.", "Is Rex a cat?", "dog | none are | cat"),
        ("Dogs are not cats.", "Is Rex a cat?", "dog | none are | cat"),
        ("Some dogs are not pets.", "Is Rex a pet?", "dog | some are not | pet"),
        ("Rex is not a cat.", "Is Rex a pet?", "Rex | is not | cat"),
        ("Al is taller than Bo.", "Is Bo taller than Al?", "Bo | < | Al"),
        ("Al is not taller than Bo.", "Is Bo taller than Al?", "Al | ≤ | Bo"),
    ],
)
def test_a_claim_is_drawn_with_its_meaning(premise, question, drawn):
    sketch = logic_diagram(wordstep.parse_problem(f"{premise} {question}").logic_graphs[0])
    (source, claim, _), (_, target, _) = sketch.links[:2]
    assert " | ".join(sketch.nodes[key].title for key in (source, claim, target)) == drawn


def test_a_long_chain_runs_level():
    nodes = {key: Node("", "7", "", 0) for step in range(20) for key in (step, f"given {step}")}
    links = [(source, step + 1, "") for step in range(19) for source in (step, f"given {step}")]
    lay_out(Sketch(nodes, links))
    assert len({nodes[step].y for step in range(1, 20)}) == 1
