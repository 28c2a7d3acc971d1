"""Whether a text is a logic problem. This is asked of every text, so it imports little."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from wordstep.reader.logic.statements import Asking, Joined, Statement


def asks_logic(readings: Iterable[Sequence[Statement | Joined]]) -> bool:
    """Whether some sentence, given as its statements, is a logic question, a conclusion or an option."""
    return any(
        isinstance(statement.parts[-1] if isinstance(statement, Joined) else statement, Asking)
        for statements in readings
        for statement in statements
    )
