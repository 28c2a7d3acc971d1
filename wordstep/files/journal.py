"""An output file of JSON lines that a later run can go on with.

Its note says what run made it, and has a digest for each line and the input behind that line. While the run is
unfinished the note is FILE.resume; then it is hidden. Earlier results stay whole until the new ones are, which
meanwhile grow in FILE.partial.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any, Protocol

from wordstep.files import outputs
from wordstep.files.errors import FileError
from wordstep.files.rows import Row

NOTE_VERSION = 2
LINE_START = b'{"id": '
BUILD = ("version of wordstep", "lexicon")  # the parts of an identity that no user chooses


class Work(Protocol):
    def source_of(self, row: Row) -> bytes:
        """All of a row that bears on its line."""

    def line_for(self, row: Row) -> bytes: ...


class Journal:
    def __init__(self, path: Path, identity: Mapping[str, object], files: ExitStack) -> None:
        self._path, self._identity, self._files = path, identity, files
        self._partial, self._note = (path.with_name(f"{path.name}.{suffix}") for suffix in ("partial", "resume"))
        self._last_note = outputs.hidden_beside(path, "resume")
        self._working = self._partial if self._note.exists() and self._partial.exists() else path

    @property
    def replaces_results(self) -> bool:
        return self._working == self._partial

    def start_afresh(self) -> None:
        if self._note.exists() and outputs.has_content(self._working):
            advice = "Add --resume to go on, or delete it to start again."
            raise FileError(f"{self._working} holds an unfinished run. {advice}")
        self._start()

    def _start(self) -> None:
        outputs.check_output(self._path, outputs.RESULTS)
        if outputs.has_content(self._note) and "command" not in self._noted(self._note):
            raise FileError(f"{self._note} is in the way of this run's note. Choose another --output.")
        if outputs.has_content(self._path):
            self._working = self._partial
            outputs.check_output(self._partial, outputs.RESULTS)
            self._partial.write_bytes(b"")
            self._partial.chmod(self._path.stat().st_mode)
        with self._new_note():
            pass
        self._append_at(0)

    def resume(self, rows: Iterator[Row], work: Work, input_digest: Callable[[], str | None]) -> Iterator[bytes]:
        """Yield each finished line, taking its row from `rows`; then drop a half-written one.

        Changes nothing if a line is not what this run would give for its row.
        """
        note = self._note if self._note.exists() else self._last_note
        if not outputs.has_content(self._working):
            return self._start()
        if note.exists() and self._check_note(self._noted(note), note, input_digest) == 1:
            return self._start()  # Such a note has no digests to vouch for the lines, so they are made again.
        end = 0
        with self._new_note() as new_note, open(self._working, "rb") as lines, ExitStack() as files:
            digests = iter(files.enter_context(open(note, "rb")) if note.exists() else [])
            next(digests, None)
            for number, line in enumerate(lines, 1):
                torn = line.rstrip(b"\0")  # A power cut can leave zeros.
                if not line.endswith(b"\n") and LINE_START.startswith(torn[: len(LINE_START)]):
                    break
                new_note.write(self._vouch(number, line, next(rows, None), next(digests, b""), work))
                end += len(line)
                yield line
        self._append_at(end)

    def _vouch(self, number: int, line: bytes, row: Row | None, noted: bytes, work: Work) -> bytes:
        """The line's digest. With none in the note, as after a shell's `>`, its row is worked again."""
        if row is None or _object_in(line).get("id") != row.id:
            raise self._foreign(f"its line {number} is not the result of row {number} of the input")
        digest = _digest(work.source_of(row), line)
        if len(noted) == len(digest) and noted != digest:
            raise self._foreign(f"row {number} of the input (line {row.line}), or its result, has changed since")
        if noted != digest and work.line_for(row) != line:
            raise self._foreign(f"row {number} of the input (line {row.line}) now has another result")
        return digest

    def write(self, source: bytes, line: bytes) -> None:
        with outputs.naming_failures(self._working):
            for file, entry in ((self._lines, line), (self._digests, _digest(source, line))):
                while entry:
                    entry = entry[file.write(entry) :]

    def finish(self) -> None:
        self._digests.close()
        with outputs.naming_failures(self._path):
            outputs.put_in_place(self._lines, self._path)
            self._note.replace(self._last_note)

    def abandon(self) -> None:
        """Leave the earlier results as they were."""
        self._lines.close()
        self._digests.close()
        self._partial.unlink()
        self._note.unlink()

    def _noted(self, note: Path) -> dict[str, Any]:
        with open(note, "rb") as file:
            return _object_in(file.readline(outputs.HEAD))

    def _check_note(self, noted: dict[str, Any], note: Path, input_digest: Callable[[], str | None]) -> int:
        """The note's version."""
        wanted = dict(self._identity)
        if noted.get("version") == 1:
            wanted = {name: value for name, value in wanted.items() if name not in BUILD} | {"input": input_digest()}
        elif noted.get("version") != NOTE_VERSION:
            raise self._foreign(f"{note.name} is damaged, or from a later version of wordstep")
        if changed := [name for name, value in wanted.items() if noted.get(name) != value]:
            raise self._foreign(f"it was begun with another {' and '.join(changed)}")
        return int(noted["version"])

    def _foreign(self, cause: str) -> FileError:
        advice = "Repeat the first command, or choose another --output."
        return FileError(f"Cannot resume {self._working}: {cause}. {advice}")

    @contextmanager
    def _new_note(self) -> Iterator[IO[bytes]]:
        with outputs.replacing(self._note) as note:
            note.write(json.dumps({"version": NOTE_VERSION, **self._identity}).encode() + b"\n")
            yield note

    def _append_at(self, end: int) -> None:
        self._lines = self._files.enter_context(open(self._working, "ab", buffering=0))  # noqa: SIM115
        self._digests = self._files.enter_context(open(self._note, "ab", buffering=0))  # noqa: SIM115
        self._lines.truncate(end)


def _digest(source: bytes, line: bytes) -> bytes:
    return hashlib.blake2b(source + line, digest_size=8).hexdigest().encode() + b"\n"


def _object_in(data: bytes) -> dict[str, Any]:
    try:
        value = json.loads(data)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


@contextmanager
def open_journal(path: Path, identity: Mapping[str, object]) -> Iterator[Journal]:
    """Keeps other runs out of the file, and leaves its content untouched."""
    outputs.check_writable(path)
    with outputs.locked(path, patience=0), ExitStack() as files:
        yield Journal(path, identity, files)
