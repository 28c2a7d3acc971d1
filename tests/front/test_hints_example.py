import runpy
from pathlib import Path

import wordstep

hints = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "hints.py"))["hints"]


def test_a_hint_names_the_work_and_not_its_value():
    result = wordstep.parse_and_solve("Noor has 7 shells. She loses 3 shells. How many shells does she have now?")
    assert list(hints(result)) == ["Take 3 from 7."]
