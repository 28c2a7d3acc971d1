"""A Dask cluster as an executor. The scheduler itself sends a dead worker's tasks to another."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager, suppress
from typing import Any

import click

from wordstep.cli.terminal import Failure

CONNECT_SECONDS = 10
POLL_SECONDS = 1


@contextmanager
def open_cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        import distributed
    except ImportError:
        raise Failure(
            '--scheduler needs the extra "dask". In a clone of wordstep, run: pip install ".[dask]"'
        ) from None
    logging.disable()  # Dask and its event loop log tracebacks for failures that are reported here.
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Failure(f"No Dask scheduler answers at {address}: {error}") from None
    try:
        threads = sum(client.nthreads().values())
        if not threads:
            click.echo(f"Waiting for a worker to join {address}.", err=True)
        yield _ClusterExecutor(client), max(threads, os.cpu_count() or 1)
    finally:
        with suppress(OSError, CancelledError):
            client.close(timeout=POLL_SECONDS)


@contextmanager
def _reporting_failures() -> Iterator[None]:
    from distributed import KilledWorker
    from distributed.client import ClosedClientError

    advice = "The results so far are sound; --resume goes on."
    try:
        yield
    except ImportError as error:
        raise Failure(f"Each machine of the cluster needs this version of wordstep: {error}") from None
    except KilledWorker:
        raise Failure(f"Several workers died on the same rows. {advice}") from None
    except (CancelledError, ClosedClientError, OSError):
        raise Failure(f"The connection to the Dask scheduler was lost. {advice}") from None


class _ClusterExecutor(Executor):
    """Dask's own executor waits for ever when the scheduler is killed."""

    def __init__(self, client: Any) -> None:
        self._client = client

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        with _reporting_failures():
            return _ClusterFuture(self._client.submit(fn, *args, pure=False, **kwargs))


class _ClusterFuture(Future[Any]):
    """As much of a future as `map_in_order` uses."""

    def __init__(self, task: Any) -> None:
        super().__init__()
        self._task = task

    def done(self) -> bool:
        return bool(self._task.done())

    def cancel(self) -> bool:
        self._task.release()
        return True

    def result(self, timeout: float | None = None) -> Any:
        with _reporting_failures():
            while self._task.client.status == "running":
                with suppress(TimeoutError):
                    return self._task.result(POLL_SECONDS)
            raise ConnectionError
