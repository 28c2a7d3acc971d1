"""Many problems, in order, on any executor, in bounded memory."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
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
    if chunk_size < 1 or (read_ahead is not None and read_ahead < 1):
        raise ValueError("chunk_size and read_ahead must be at least 1")
    work = partial(answer, settings=Settings.of(front, **keywords))
    return map_in_order(work, texts, executor, chunk_size, read_ahead)


def map_in_order(
    work: Callable[[Item], Outcome],
    items: Iterable[Item],
    executor: Executor | None,
    chunk_size: int = CHUNK_SIZE,
    read_ahead: int | None = None,
) -> Generator[Outcome, None, None]:
    """Like `Executor.map`, which cannot serve here since it reads all its input first."""
    if executor is None:
        yield from map(work, items)
        return
    limit = read_ahead or CHUNKS_PER_WORKER * (os.cpu_count() or 1)
    remaining = iter(items)
    pending: deque[Future[list[Outcome]]] = deque()
    try:
        while chunk := list(islice(remaining, chunk_size)):
            # As a partial, the chunk is opaque to Dask, which would search plain arguments for its own keys.
            pending.append(executor.submit(partial(_work_through, work, chunk)))
            while pending and (len(pending) >= limit or pending[0].done()):
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def _work_through(work: Callable[[Item], Outcome], chunk: list[Item]) -> list[Outcome]:
    return [work(item) for item in chunk]
