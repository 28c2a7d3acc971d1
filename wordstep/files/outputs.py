"""Every file is written here. It replaces only an empty file or one of its own format, and only once it is whole."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

from wordstep.files.errors import FileError

HEAD = 1 << 20  # bytes in which a file must show its format
Place = str | os.PathLike[str]


class Format(NamedTuple):
    name: str
    opening: re.Pattern[bytes]


def _page(title: bytes) -> re.Pattern[bytes]:
    return re.compile(rb"(?is)\s*<!doctype html>.{0,2000}?<title>wordstep " + title)


RESULTS = Format(
    "a file of results",
    re.compile(rb'\{"id": .*"status": "(?:error", "line": |(?:answered|refused)", "answer": .*"steps": \[)'),
)
TRACE = Format("a trace", re.compile(rb'\{"format": "wordstep-trace"'))
REPLAY_PAGE = Format("a replay page", _page(b"replay"))
EVAL_PAGE = Format("a page of `wordstep eval`", _page(b"evaluation"))


def is_device(path: Place) -> bool:
    """Such as /dev/null or a pipe, which holds nothing to lose."""
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def has_content(path: Place) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) > 0


def check_writable(path: Place) -> None:
    folder = os.path.dirname(os.path.realpath(path))
    if is_device(path):
        return
    if os.path.isdir(path):
        raise FileError(f"Cannot write {path}: it is a folder.")
    if not os.path.isdir(folder):
        raise FileError(f"Cannot write {path}: there is no folder {os.path.dirname(path) or folder}.")
    if not os.access(folder, os.W_OK) or (os.path.exists(path) and not os.access(path, os.W_OK)):
        raise FileError(f"Cannot write {path}: permission denied.")


def check_output(path: Place, kind: Format) -> None:
    """Raises FileError unless `path` may be written. Call it before the work, as well."""
    check_writable(path)
    if has_content(path):
        with open(path, "rb") as file:
            if not kind.opening.match(file.read(HEAD)):
                raise FileError(f"{path} is not {kind.name}, so it is not replaced. Choose another name, or delete it.")


def write_output(path: Place, content: bytes, kind: Format) -> None:
    check_output(path, kind)
    with replacing(path) as file:
        file.write(content)


@contextmanager
def naming_failures(path: Place) -> Iterator[None]:
    try:
        yield
    except (FileError, BrokenPipeError):
        raise
    except OSError as error:
        raise FileError(f"Cannot write {path}: {error.strerror}.") from None


@contextmanager
def replacing(path: Place) -> Iterator[IO[bytes]]:
    """A draft that takes the place of `path` if the block ends well, and otherwise vanishes."""
    with naming_failures(path):
        if is_device(path):
            with open(path, "wb") as device:
                yield device
            return
        draft = hidden_beside(path, f"{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                yield file
                put_in_place(file, path)
        finally:
            draft.unlink(missing_ok=True)


def put_in_place(draft: IO[bytes], path: Place) -> None:
    """Close the draft, and give it the name and the permissions of `path`."""
    draft.flush()
    os.fsync(draft.fileno())
    draft.close()
    if os.path.exists(path):
        os.chmod(draft.name, os.stat(path).st_mode)
    os.replace(os.path.realpath(draft.name), os.path.realpath(path))


def hidden_beside(path: Place, suffix: str) -> Path:
    target = Path(os.path.realpath(path))
    return target.with_name(f".{target.name.lstrip('.')}.{suffix}")


@contextmanager
def locked(path: Place, patience: float) -> Iterator[None]:
    """Keep other runs from writing to `path`, after waiting up to `patience` seconds for them."""
    from filelock import FileLock, Timeout

    place, held = hidden_beside(path, "lock"), list[os.stat_result]()
    lock = FileLock(place, timeout=patience, on_acquired=lambda handle: held.append(os.fstat(handle)))
    with naming_failures(path):
        try:
            while lock.acquire() and held[-1].st_nlink == 0:  # Its last holder has just deleted that lock file.
                lock.release()
        except Timeout:
            raise FileError(f"Another run is writing to {path}.") from None
    try:
        yield
    finally:
        with suppress(OSError):
            place.unlink()
        lock.release()
