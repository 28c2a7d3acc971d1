"""The checks of `scripts/structure.py` can fail, and `reader/infer` knows no English."""

import ast
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
STRUCTURE = runpy.run_path(str(ROOT / "scripts" / "structure.py"))


def condition(complexity):
    return " or ".join(["x"] * complexity)


def complexity_faults(root, source, allowed):
    (root / "reader").mkdir(exist_ok=True)
    (root / "reader" / "new.py").write_text(source)
    return list(STRUCTURE["too_complex"](root, allowed))


@pytest.mark.parametrize(
    "source",
    [
        "def f(x):\n    return {}",
        "class C:\n    def f(self, x):\n        return {}",
        "def outer():\n    def f(x):\n        return {}",
    ],
)
def test_a_function_over_the_limit_is_found(tmp_path, source):
    assert complexity_faults(tmp_path, source.format(condition(20)), {}) == []
    [fault] = complexity_faults(tmp_path, source.format(condition(21)), {})
    assert fault.startswith("reader/new.py:") and fault.endswith("f has complexity 21, over 20")


def test_an_older_function_may_not_grow(tmp_path):
    allowed = {"reader/new.py:f": 23}
    assert complexity_faults(tmp_path, f"def f(x):\n    return {condition(23)}", allowed) == []
    assert len(complexity_faults(tmp_path, f"def f(x):\n    return {condition(24)}", allowed)) == 1


@pytest.mark.parametrize(
    ("package", "last", "found"),
    [
        ("chain", "", []),
        ("ring", "import ring.a", ["import cycle: ring.a -> ring.b -> ring.c -> ring.a"]),
        ("lazy", "def f():\n    import lazy.b", ["import cycle: lazy.b -> lazy.c -> lazy.b"]),
    ],
)
def test_an_import_cycle_is_found(tmp_path, monkeypatch, package, last, found):
    (tmp_path / package).mkdir()
    for name, source in {"__init__": "", "a": f"import {package}.b", "b": f"import {package}.c", "c": last}.items():
        (tmp_path / package / f"{name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    assert list(STRUCTURE["cycles"](package)) == found


WORD_FIELDS = {"verb", "noun", "stuff", "sorts", "concepts", "denies", "key", "keys", "words", "singular", "plural"}
"""The fields of a statement that hold words of the text."""


def strings(node):
    constants = (each.value for each in ast.walk(node) if isinstance(each, ast.Constant))
    return {value for value in constants if isinstance(value, str) and value.isalpha()}


def names_a_word_field(node):
    name = node.func if isinstance(node, ast.Call) else node
    return getattr(name, "attr", None) in WORD_FIELDS or getattr(name, "id", None) == "concepts"


def words_matched(source):
    """The strings that are compared with words of the text, or put in their place."""
    found = set()
    for node in ast.walk(ast.parse(source)):
        sides = []
        if isinstance(node, ast.Compare):
            sides = [node.left, *node.comparators]
        elif isinstance(node, ast.BinOp):
            sides = [node.left, node.right]
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            sides = [node.func.value, *node.args]
        elif isinstance(node, ast.keyword) and node.arg in WORD_FIELDS and not isinstance(node.value, ast.Lambda):
            found |= strings(node.value)
        if any(map(names_a_word_field, sides)):
            found.update(*(strings(side) for side in sides if isinstance(side, ast.Constant | ast.Tuple | ast.Set)))
    return found


@pytest.mark.parametrize(
    "source",
    [
        'amount.verb == "eat"',
        'amount.kind.noun in ("eat", "")',
        '"eat" in concepts(amount)',
        'kind.sorts & {"eat"}',
        'amount.denies.isdisjoint(("eat",))',
        'replace(amount, verb="eat")',
    ],
)
def test_a_word_that_is_matched_against_the_text_is_found(source):
    assert words_matched(source) == {"eat"}


@pytest.mark.parametrize("path", sorted((ROOT / "reader" / "infer").rglob("*.py")), ids=lambda path: path.stem)
def test_inference_holds_no_word_of_a_problem(path):
    assert words_matched(path.read_text(encoding="utf-8")) == set()
