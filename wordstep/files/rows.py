"""A row, and how its text, its id and its other cells are found among its fields."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from wordstep.files.errors import RowError

TEXT_NAMES = ("text", "question", "problem", "squestion")
STORY_NAMES = ("body", "story", "context", "passage")  # Some sets keep the story apart from its question.
ID_NAMES = ("id", "iindex")
STOPS = (".", "?", "!")

_PLACEHOLDER = re.compile(r"\bnumber[0-9]+\b")
_ABSENT = object()


@dataclass(frozen=True)
class Unreadable:
    """Stands for a cell that has no sure value. It spoils a row only if that cell is wanted."""

    cause: str  # follows 'The field "answer"'


DOUBLED = Unreadable("is given twice, with different values. Rename one")


class Record(NamedTuple):
    """What a layout's reader found at a line: named values, or why there are none."""

    line: int
    fields: Mapping[str, Any] = {}
    error: str | None = None
    separator: str | None = None


@dataclass(frozen=True, slots=True)
class Row:
    line: int  # where it starts, from 1; in a spreadsheet or a Parquet file, the number of the row
    id: str | int  # its field `id`, or else its place among the rows, from "1"
    text: str = ""
    fields: Mapping[str, Any] = field(default_factory=dict)  # names as `field_name` gives them; Decimals, not floats
    error: str | None = None  # why it cannot be read; then `text` is empty
    separator: str | None = None  # between the cells of a table: "" in a workbook, and None where there is no table
    cut_off: bool = False  # it stands for the rest of the file, which cannot be read

    def first_of(self, names: Iterable[str]) -> str | None:
        """The first of these names or paths that the row has."""
        return next((name for name in names if _lookup(self.fields, name) is not _ABSENT), None)

    def cell(self, name: str) -> Any:
        """The value under a name or a path. Raises RowError."""
        return _cell(self.fields, name)

    def raw(self, name: str) -> Any:
        """The same, but None where there is none, and perhaps an Unreadable."""
        value = _lookup(self.fields, name)
        return None if value is _ABSENT else value

    def cell_after(self, name: str) -> str | None:
        """Where a comma parts the cells, the one that the rest of an unquoted "1,200" would have spilt into."""
        names = list(self.fields)
        if self.separator != "," or field_name(name) not in names[:-1]:
            return None
        following = self.fields[names[names.index(field_name(name)) + 1]]
        return following if isinstance(following, str) else None


def field_name(written: str) -> str:
    return " ".join(written.replace("\ufeff", "").split()).casefold()


def named(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Values by name, where a name that has two values has neither."""
    fields: dict[str, Any] = {}
    for name, value in pairs:
        fields[name] = value if fields.get(name, value) == value else DOUBLED
    return fields


def fields_of(value: Mapping[str, Any]) -> dict[str, Any]:
    return named((field_name(key), item) for key, item in value.items())


def _lookup(value: Any, path: str) -> Any:
    """A path such as model.solution is a name, or else `solution` inside `model`. A number picks from a list."""
    if isinstance(value, list):
        value = {str(place): item for place, item in enumerate(value)}
    if not isinstance(value, Mapping):
        return _ABSENT
    fields, path = fields_of(value), field_name(path)
    if path in fields:
        return fields[path]
    inner = (_lookup(item, path[len(name) + 1 :]) for name, item in fields.items() if path.startswith(f"{name}."))
    return next((item for item in inner if item is not _ABSENT), _ABSENT)


def _cell(fields: Mapping[str, Any], name: str) -> Any:
    value = _lookup(fields, name)
    if value is _ABSENT:
        raise RowError(f'No field is named "{name}" (found: {_listed(fields)}).')
    if isinstance(value, Unreadable):
        raise RowError(f'The field "{name}" {value.cause}.')
    return value


def text_names(names: Collection[str], column: str | None) -> list[str]:
    """Those of `names` that may hold the problem."""
    if column is not None:
        wanted = field_name(column)
        return [wanted] if wanted in names or wanted.partition(".")[0] in names else []
    usual = [name for name in TEXT_NAMES if name in names]
    # BIG-Bench's pair. Beside anything else, such as an instruction, an input may be half of the problem.
    return usual or (["input"] if "input" in names and "target" in names and "instruction" not in names else [])


def _listed(names: Collection[str]) -> str:
    return ", ".join(name[:40] for name in list(names)[:12]) or "none"


def no_text(names: Collection[str], column: str | None, kind: str) -> str:
    wanted = "text, question or problem" if column is None else f'"{column}"'
    return f"No {kind} is named {wanted} (found: {_listed(names)}). Name the one that holds the problem with --column."


def rival_texts(names: Collection[str], kind: str) -> str:
    return f"The problem could be in the {kind}s {' or '.join(names)}. Choose one with --column."


def to_row(record: Record, place: int, column: str | None) -> Row:
    fields, text, error = record.fields, "", record.error
    ids = (fields.get(name) for name in ID_NAMES)
    given = next((each for each in ids if each not in (None, "") and not isinstance(each, Unreadable)), None)
    row_id = str(place) if given is None else given if type(given) in (str, int) else str(given)
    if error is None:
        try:
            text = _whole_text(fields, column)
        except RowError as fault:
            error = str(fault)
    return Row(record.line, row_id, text, fields, error, record.separator)


def _whole_text(fields: Mapping[str, Any], column: str | None) -> str:
    name, text = _text_field(fields, column)
    if column is None and name == "question":
        text = " ".join([*_stories(fields, text), text])
    if found := _PLACEHOLDER.search(text):
        raise RowError(f'The problem has the placeholder "{found[0]}" in place of a number. Put its numbers in.')
    return text


def _text_field(fields: Mapping[str, Any], column: str | None) -> tuple[str, str]:
    texts = {name: _cell(fields, name) for name in text_names(fields, column)}
    if not texts:
        raise RowError(no_text(fields, column, "field"))
    filled = [name for name, text in texts.items() if text not in (None, "")] or list(texts)[:1]
    text = texts[filled[0]]
    if any(texts[name] != text for name in filled):
        raise RowError(rival_texts(filled, "field"))
    if not isinstance(text, str):
        raise RowError(f'The field "{filled[0]}" {"is empty" if text is None else "does not hold text"}.')
    return filled[0], text


def _stories(fields: Mapping[str, Any], question: str) -> list[str]:
    """A body is always a story. A context that is no sentence is a tag, such as "shopping"."""
    told = {name: _cell(fields, name) for name in STORY_NAMES if name in fields}
    stories = {name: story.strip() for name, story in told.items() if isinstance(story, str) and story.strip()}
    return [
        story for name, story in stories.items() if (name == "body" or story.endswith(STOPS)) and story not in question
    ]
