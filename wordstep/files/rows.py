"""A row, and how its text and its id are found among its fields."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

TEXT_NAMES = ("text", "question", "problem", "squestion")
STORY_NAME = "body"  # Some sets keep the story apart from its question.
ID_NAMES = ("id", "iindex")


class Record(NamedTuple):
    """What a layout's reader found at a line: named values, or why there are none."""

    line: int
    fields: Mapping[str, Any] = {}
    error: str | None = None


@dataclass(frozen=True, slots=True)
class Row:
    line: int  # where it starts, from 1; in a spreadsheet or a Parquet file, the number of the row
    id: str | int  # its field `id`, or else its place among the rows, from "1"
    text: str = ""
    fields: Mapping[str, Any] = field(default_factory=dict)  # names as `field_name` gives them; no floats
    error: str | None = None  # why it cannot be read; then `text` is empty


def field_name(written: str) -> str:
    return written.replace("\ufeff", "").strip().casefold()


def text_names(names: Collection[str], column: str | None) -> list[str]:
    """Those of `names` that may hold the problem."""
    return [name for name in (TEXT_NAMES if column is None else (field_name(column),)) if name in names]


def no_text(names: Collection[str], column: str | None, kind: str) -> str:
    wanted = "text, question or problem" if column is None else f'"{column}"'
    found = ", ".join(name[:40] for name in list(names)[:12]) or "none"
    return f"No {kind} is named {wanted} (found: {found}). Name the one that holds the problem with --column."


def rival_texts(names: Collection[str], kind: str) -> str:
    return f"The problem could be in the {kind}s {' or '.join(names)}. Choose one with --column."


def to_row(record: Record, place: int, column: str | None) -> Row:
    fields = record.fields
    given = next((fields[name] for name in ID_NAMES if fields.get(name) not in (None, "")), None)
    row_id = str(place) if given is None else given if type(given) in (str, int) else str(given)
    if record.error:
        return Row(record.line, row_id, fields=fields, error=record.error)
    try:
        return Row(record.line, row_id, _text_of(fields, column), fields)
    except ValueError as error:
        return Row(record.line, row_id, fields=fields, error=str(error))


def _text_of(fields: Mapping[str, Any], column: str | None) -> str:
    names = text_names(fields, column)
    if not names:
        raise ValueError(no_text(fields, column, "field"))
    filled = [name for name in names if fields[name] not in (None, "")] or names[:1]
    text = fields[filled[0]]
    if any(fields[name] != text for name in filled):
        raise ValueError(rival_texts(filled, "field"))
    if not isinstance(text, str):
        raise ValueError(f'The field "{filled[0]}" {"is empty" if text is None else "does not hold text"}.')
    story = fields.get(STORY_NAME)
    if column is None and filled == ["question"] and isinstance(story, str) and story.strip():
        return f"{story.rstrip()} {text.lstrip()}"
    return text
