"""Reads a word problem, and proves its answer or says why it will not.

`__all__` is the whole public surface. Each name is imported on first use, so that a command loads only what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.2.0"

__all__ = [
    "Check",
    "Event",
    "FaultWarning",
    "LifecycleError",
    "LifecycleTrace",
    "PackError",
    "Reader",
    "Reading",
    "RealizerError",
    "Refusal",
    "RefusalError",
    "Replay",
    "Result",
    "Snapshot",
    "Step",
    "Stream",
    "Token",
    "TraceError",
    "VerificationError",
    "Why",
    "check",
    "check_many",
    "parse_and_solve",
    "parse_problem",
    "realize",
    "replay",
    "solve",
    "solve_many",
    "stream",
    "tokenize",
    "verify",
    "why",
]

if TYPE_CHECKING:
    from wordstep.checking import Check, check, check_many
    from wordstep.frames.reading import Reading
    from wordstep.frames.refusal import Refusal, RefusalError
    from wordstep.frames.solution import Step
    from wordstep.lexicon.packs import PackError
    from wordstep.lexicon.tokens import Token, tokenize
    from wordstep.many import solve_many
    from wordstep.pipeline import FaultWarning, parse_and_solve, parse_problem, realize, solve, verify
    from wordstep.reader.lifecycle import LifecycleError
    from wordstep.reader.snapshot import Snapshot
    from wordstep.realizer import RealizerError
    from wordstep.result import Result
    from wordstep.solver.verifier import VerificationError
    from wordstep.tracing.account import Why
    from wordstep.tracing.events import Event
    from wordstep.tracing.explaining import why
    from wordstep.tracing.reader import Reader
    from wordstep.tracing.replaying import Replay, replay
    from wordstep.tracing.streaming import Stream, stream
    from wordstep.tracing.trace import LifecycleTrace, TraceError
else:
    _HOMES = {
        "checking": ("Check", "check", "check_many"),
        "frames.reading": ("Reading",),
        "frames.refusal": ("Refusal", "RefusalError"),
        "frames.solution": ("Step",),
        "lexicon.packs": ("PackError",),
        "lexicon.tokens": ("Token", "tokenize"),
        "many": ("solve_many",),
        "pipeline": ("FaultWarning", "parse_and_solve", "parse_problem", "realize", "solve", "verify"),
        "reader.lifecycle": ("LifecycleError",),
        "reader.snapshot": ("Snapshot",),
        "realizer": ("RealizerError",),
        "result": ("Result",),
        "solver.verifier": ("VerificationError",),
        "tracing.events": ("Event",),
        "tracing.account": ("Why",),
        "tracing.explaining": ("why",),
        "tracing.reader": ("Reader",),
        "tracing.replaying": ("Replay", "replay"),
        "tracing.streaming": ("Stream", "stream"),
        "tracing.trace": ("LifecycleTrace", "TraceError"),
    }

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
