"""An output file of JSON lines that a killed run can go on with.

The lines themselves are the record of progress. While a run is unfinished, a note beside them says what run it is.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from wordstep.files.errors import FileError
from wordstep.files.rows import Row

NOTE_VERSION = 1
LINE_START = b'{"id": '


class Journal:
    def __init__(self, path: Path, file: IO[bytes], identity: Mapping[str, object]) -> None:
        self._path, self.file = path, file
        self._note = path.with_name(path.name + ".resume")
        self._identity = {"version": NOTE_VERSION, **identity}

    def start_afresh(self) -> None:
        if self._note.exists() and self.file.seek(0, os.SEEK_END):
            raise FileError(
                f"{self._path} holds an unfinished run. Add --resume to go on, or delete it to start again."
            )
        self._cut_at(0)

    def resume(self, rows: Iterator[Row], outcome_of: Callable[[Mapping[str, Any]], str | None]) -> Iterator[str]:
        """Yield the outcome of each finished record, taking its row from `rows`; then drop a half-written line.

        Changes nothing in a file that does not match the rows.
        """
        if self.file.seek(0, os.SEEK_END):
            self._check_note()
        end = self.file.seek(0)
        for number, line in enumerate(self.file, 1):
            torn = line.rstrip(b"\0")  # A power cut can leave zeros.
            if not line.endswith(b"\n") and LINE_START.startswith(torn[: len(LINE_START)]):
                break
            record, row = _object_in(line), next(rows, None)
            outcome = outcome_of(record)
            if row is None or record.get("id") != row.id or outcome is None or not line.endswith(b"\n"):
                raise self._foreign(f"its line {number} is not the result of row {number} of the input")
            end += len(line)
            yield outcome
        self._cut_at(end)

    def finish(self) -> None:
        self.file.flush()
        os.fsync(self.file.fileno())
        self._note.unlink(missing_ok=True)

    def _check_note(self) -> None:
        if not self._note.exists():
            return
        noted = _object_in(self._note.read_bytes())
        if noted.get("version") != NOTE_VERSION:
            raise self._foreign(f"{self._note.name} is damaged, or from another version of wordstep")
        if changed := [name for name, value in self._identity.items() if noted.get(name) != value]:
            raise self._foreign(f"it was begun with another {' and '.join(changed)}")

    def _foreign(self, cause: str) -> FileError:
        return FileError(f"Cannot resume {self._path}: {cause}. Repeat the first command, or choose another --output.")

    def _cut_at(self, end: int) -> None:
        self.file.seek(end)
        self.file.truncate()
        draft = self._note.with_name(self._note.name + ".new")
        draft.write_text(json.dumps(self._identity) + "\n", encoding="ascii")
        draft.replace(self._note)


def _object_in(data: bytes) -> dict[str, Any]:
    try:
        value = json.loads(data)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


@contextmanager
def open_journal(path: Path, identity: Mapping[str, object]) -> Iterator[Journal]:
    """Open or create the file, with its content untouched, and keep other runs out of it."""
    with open(path, "a+b") as file:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError):
                raise FileError(f"Another run is writing to {path}.") from None
            except OSError:
                pass  # Some network file systems have no locks.
        yield Journal(path, file, identity)
