"""The realizer's tests build their graphs with the solver's `handbuilt`."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "solver"))
