"""Where rows are worked on: this process, a pool of processes, or a Dask cluster."""

from __future__ import annotations

import os
import signal
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING, NamedTuple

import click

from wordstep.cli.terminal import Failure

if TYPE_CHECKING:
    from concurrent.futures import Executor

CONNECT_SECONDS = 10


class Workers(NamedTuple):
    executor: Executor | None
    size: int


def open_workers(jobs: int, scheduler: str | None) -> AbstractContextManager[Workers]:
    if scheduler is not None:
        return _cluster(scheduler)
    return nullcontext(Workers(None, 1)) if jobs == 1 else _pool(jobs)


@contextmanager
def _pool(jobs: int) -> Iterator[Workers]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, initializer=_follow_parent)
    try:
        pool.submit(int).result()  # Fork now, before the progress bar starts a thread.
        yield Workers(pool, jobs)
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


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    import logging
    from concurrent.futures import CancelledError

    try:
        import distributed
    except ImportError:
        raise Failure(
            '--scheduler needs the extra "dask". In a clone of wordstep, run: pip install ".[dask]"'
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # It logs tracebacks for what is reported below.
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Failure(f"No Dask scheduler answers at {address}: {error}") from None
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            click.echo(f"Waiting for a worker to join {address}.", err=True)
        try:
            # The scheduler itself sends a dead worker's chunks to another.
            yield Workers(client.get_executor(pure=False), max(threads, os.cpu_count() or 1))
        except ImportError as error:
            raise Failure(f"Each machine of the cluster needs this version of wordstep: {error}") from None
        except (CancelledError, distributed.KilledWorker, distributed.client.ClosedClientError) as error:
            cause = f"The cluster did not finish the run ({type(error).__name__})."
            raise Failure(f"{cause} The results so far are sound; --resume goes on.") from None
