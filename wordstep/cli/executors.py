"""Where rows are worked on: this process, a pool of processes, or a Dask cluster."""

from __future__ import annotations

import os
import signal
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING

from wordstep.cli.terminal import Failure

if TYPE_CHECKING:
    from concurrent.futures import Executor


def open_workers(jobs: int, scheduler: str | None) -> AbstractContextManager[tuple[Executor | None, int]]:
    """An executor, or None for this process, and how many chunks it works on at once."""
    if scheduler is not None:
        from wordstep.cli.cluster import open_cluster

        return open_cluster(scheduler)
    return nullcontext((None, 1)) if jobs == 1 else _pool(jobs)


@contextmanager
def _pool(jobs: int) -> Iterator[tuple[Executor, int]]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, initializer=_follow_parent)
    try:
        pool.submit(int).result()  # Fork now, before the progress bar starts a thread.
        yield pool, jobs
    except BrokenExecutor:
        raise Failure("A worker process was killed. The results so far are sound; --resume goes on.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    import multiprocessing
    import threading

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
