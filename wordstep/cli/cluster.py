"""A Dask cluster as an executor. The scheduler itself sends a dead worker's tasks to another."""

from __future__ import annotations

import hashlib
import logging
import os
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import click

from wordstep.cli.terminal import Failure

CONNECT_SECONDS = 10
POLL_SECONDS = 1
PATIENCE_SECONDS = 30  # with no worker at all
_SOURCES = (".py", ".toml", ".tsv")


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
        raise Failure(f"Each worker of the cluster needs this version of wordstep: {error}") from None
    except KilledWorker:
        raise Failure(f"Several workers died on the same rows. {advice}") from None
    except (CancelledError, ClosedClientError, OSError):
        raise Failure(f"The connection to the Dask scheduler was lost. {advice}") from None
    except Failure:
        raise
    except Exception as error:  # Whatever a machine with other libraries or another Python raises.
        raise Failure(f"The cluster cannot do the work ({type(error).__name__}: {error}). {advice}") from None


@cache
def code_digest() -> str:
    """Of the installed code and data, which may differ between two copies with one version."""
    top, hasher = Path(__file__).parent.parent, hashlib.sha256()
    paths = (Path(folder, name) for folder, _, names in os.walk(top, followlinks=True) for name in names)
    for path in sorted(path for path in paths if path.suffix in _SOURCES and not path.name.startswith(".")):
        hasher.update(path.read_bytes().replace(b"\r", b""))
    return hasher.hexdigest()


def _sealed(task: Callable[[], Any]) -> Callable[[], Any]:
    """The task as a closure, which travels as code: so the scheduler needs no wordstep, and a worker can say so."""
    payload, digest = pickle.dumps(task), code_digest()

    def run() -> Any:
        from wordstep.cli.cluster import code_digest

        if code_digest() != digest:
            raise ImportError("a worker has other code")
        return pickle.dumps(pickle.loads(payload)())

    return run


class _ClusterExecutor(Executor):
    """Dask's own executor waits for ever when the scheduler is killed."""

    def __init__(self, client: Any) -> None:
        self._client = client

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        with _reporting_failures():
            return _ClusterFuture(self._client.submit(_sealed(partial(fn, *args, **kwargs)), pure=False))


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
        client, deadline = self._task.client, None
        with _reporting_failures():
            while client.status == "running":
                with suppress(TimeoutError):
                    return pickle.loads(self._task.result(POLL_SECONDS))
                deadline = None if client.nthreads() else _wait_for_worker(deadline)
            raise ConnectionError


def _wait_for_worker(deadline: float | None) -> float:
    if deadline is None:
        click.echo(f"The cluster has no worker. Waiting {PATIENCE_SECONDS} seconds for one.", err=True)
        return time.monotonic() + PATIENCE_SECONDS
    if time.monotonic() > deadline:
        raise Failure("No worker joined the cluster. The results so far are sound; --resume goes on.")
    return deadline
