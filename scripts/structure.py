"""Checks that no function is too complex, and that no modules import one another in a circle."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import grimp
from radon.complexity import cc_visit
from radon.visitors import Function

MAX_COMPLEXITY = 20
FOLDERS = (
    "wordstep",
    "reader",
    "solver",
    "realizer",
    "evals",
    "frames",
    "lexicon",
    "scripts",
    "benchmarks",
    "examples",
)

OLDER_THAN_THE_LIMIT = {
    "evals/logic/oracle.py:can_all_hold": 23,
    "reader/logic/dimensions.py:Dimensions._choose": 22,
    "reader/logic/drafts.py:problem_of": 24,
    "reader/logic/graphs.py:_graphs": 23,
    "reader/logic/slots.py:Slots._check": 28,
    "reader/logic/slots.py:Slots.kind": 22,
    "reader/logic/wordings.py:read_degree": 24,
    "reader/logic/words.py:logic_classes": 23,
    "solver/verifier/logic_ledger.py:_Audit._check_spend": 21,
    "solver/verifier/logic_ledger.py:_Audit.run": 21,
    "wordstep/tracing/page/quantity_diagram.py:quantity_diagram": 22,
}
"""These may not grow, and no other may join them."""


def too_complex(root: Path, allowed: Mapping[str, int]) -> Iterator[str]:
    paths = (path for folder in FOLDERS for path in sorted((root / folder).rglob("*.py")))
    for path in paths:
        file = path.relative_to(root).as_posix()
        for function in _functions(path):
            limit = allowed.get(f"{file}:{function.fullname}", MAX_COMPLEXITY)
            if function.complexity > limit:
                place = f"{file}:{function.lineno}"
                yield f"{place}: {function.fullname} has complexity {function.complexity}, over {limit}"


def _functions(path: Path) -> Iterator[Function]:
    """Radon counts a nested function apart from the one that holds it, and does not list it."""
    pending = [block for block in cc_visit(path.read_text(encoding="utf-8")) if isinstance(block, Function)]
    while pending:
        function = pending.pop(0)
        pending += function.closures
        yield function


def cycles(package: str) -> Iterator[str]:
    """An import that only the type checker sees is left out. One inside a function counts."""
    graph = grimp.build_graph(package, exclude_type_checking_imports=True, cache_dir=None)
    imports = {name: sorted(graph.find_modules_directly_imported_by(name) - {name}) for name in sorted(graph.modules)}
    while True:
        try:
            TopologicalSorter(imports).prepare()
            return
        except CycleError as error:
            circle = error.args[1][::-1]
            imports[circle[0]].remove(circle[1])
            yield f"import cycle: {' -> '.join(circle)}"


def main() -> int:
    faults = [*too_complex(Path(__file__).resolve().parent.parent, OLDER_THAN_THE_LIMIT), *cycles("wordstep")]
    print("\n".join(faults) or f"No function is over {MAX_COMPLEXITY} in complexity, and there is no import cycle.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
