"""Many problems, in order, on any executor, in bounded memory."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, TypeVar, Unpack

from wordstep.settings import Keywords, Settings

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

    from wordstep.result import Result

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

CHUNK_SIZE = 32  # Tens of milliseconds of work, beside which the cost of sending a task is small.
CHUNKS_PER_WORKER = 4  # Keeps the others busy while one worker is held up by a slow chunk.


def solve_many(
    texts: Iterable[str],
    executor: Executor | None = None,
    *,
    chunk_size: int = CHUNK_SIZE,
    read_ahead: int | None = None,
    front: str = "auto",
    **keywords: Unpack[Keywords],
) -> Generator[Result, None, None]:
    """A result for each text, lazily and in order.

    With an executor, texts go out `chunk_size` at a time, and at most `read_ahead` chunks are out at once:
    by default, four for each core of this machine. The executor is left running.
    """
    from wordstep.pipeline import answer

    if isinstance(texts, str | bytes):
        raise TypeError("solve_many takes an iterable of texts; for one text, call parse_and_solve")
    check_chunking(chunk_size, read_ahead)
    work = partial(answer, settings=Settings.of(front, **keywords))
    return map_in_order(work, texts, executor, chunk_size, read_ahead)


def check_chunking(chunk_size: int, read_ahead: int | None) -> None:
    if chunk_size < 1 or (read_ahead is not None and read_ahead < 1):
        raise ValueError("chunk_size and read_ahead must be at least 1")


def map_in_order(
    work: Callable[[Item], Outcome],
    items: Iterable[Item],
    executor: Executor | None,
    chunk_size: int = CHUNK_SIZE,
    read_ahead: int | None = None,
) -> Generator[Outcome, None, None]:
    """Like `Executor.map`, which cannot serve here since it reads all its input first.

    As with no executor, an error of the input or of the work is raised after the outcomes that came before it.
    """
    if executor is None:
        yield from map(work, items)
        return
    limit = read_ahead or CHUNKS_PER_WORKER * (os.cpu_count() or 1)
    remaining = iter(items)
    pending: deque[Future[tuple[list[Outcome], Exception | None]]] = deque()
    try:
        while True:
            chunk, input_error = _until_error(islice(remaining, chunk_size))
            if chunk:
                # As a partial, the chunk is opaque to Dask, which would search plain arguments for its own keys.
                pending.append(executor.submit(partial(_work_through, work, chunk)))
            is_last = input_error is not None or not chunk
            while pending and (is_last or len(pending) >= limit or pending[0].done()):
                yield from _then_error(*pending.popleft().result())
            if is_last:
                return (yield from _then_error([], input_error))
    finally:
        for future in pending:
            future.cancel()


def _work_through(work: Callable[[Item], Outcome], chunk: list[Item]) -> tuple[list[Outcome], Exception | None]:
    return _until_error(map(work, chunk))


def _until_error(items: Iterator[Item]) -> tuple[list[Item], Exception | None]:
    taken: list[Item] = []
    try:
        for item in items:
            taken.append(item)
    except Exception as error:
        return taken, error
    return taken, None


def _then_error(items: list[Item], error: Exception | None) -> Generator[Item, None, None]:
    yield from items
    if error is not None:
        raise error
