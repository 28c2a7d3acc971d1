"""A statement of logic as one line of text: `premise(about(item(Rex), said(is, kind(dog, article))))`."""

from __future__ import annotations

import msgspec

from wordstep.frames.syntax import Word


def show_statement(value: object) -> str:
    """Any nest of structs and words. Empty fields are left out, and a flag that is set is shown by its name."""
    if isinstance(value, Word):
        return value.text
    if isinstance(value, tuple):
        return (" " if all(isinstance(part, Word) for part in value) else "; ").join(map(show_statement, value))
    if isinstance(value, msgspec.Struct):
        fields = msgspec.structs.asdict(value).items()
        shown = [name if field is True else show_statement(field) for name, field in fields if field]
        return f"{type(value).__name__.lower()}({', '.join(shown)})"
    return str(value)
