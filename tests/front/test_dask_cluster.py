"""Against a real cluster of processes on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import distributed
import pytest
from running_commands import ANSWERED, REFUSED, invoke, lines_in, problem_lines, start, wait_until, write_problems

import wordstep
from wordstep.cli import cluster as cluster_module


@pytest.fixture
def client(tmp_path):
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
        local_directory=tmp_path,
        silence_logs=50,
    )
    with cluster, distributed.Client(cluster, set_as_default=False) as client:
        yield client


def test_a_worker_killed_midway_loses_and_doubles_no_row(client, tmp_path):
    output, rows = tmp_path / "out.jsonl", b"".join(problem_lines(500))
    victim, pid = min(client.run(os.getpid).items())
    os.kill(pid, signal.SIGSTOP)  # Whatever it is sent now, it cannot finish.
    try:
        run = start("batch", "-", "--scheduler", client.scheduler.address, "-o", output, stdin=subprocess.PIPE)
        run.stdin.write(rows)
        run.stdin.flush()
        wait_until(lambda: client.processing()[victim])
        assert lines_in(output) < 500
    finally:
        os.kill(pid, signal.SIGKILL)
    assert (run.communicate(), run.returncode) == ((b"", b""), 0)
    assert output.read_bytes() == invoke("batch", "-", stdin=rows).stdout_bytes

    texts = [ANSWERED, REFUSED] * 3
    assert list(wordstep.solve_many(texts, client.get_executor(), chunk_size=2)) == list(wordstep.solve_many(texts))


@contextmanager
def cluster_of(folder, *workers, scheduler=""):
    """Each part is given code to run as it starts. Yields the address and the scheduler's process."""
    details, parts = folder / "scheduler.json", []
    local = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", details]
    commands = [["scheduler", "--port", "0"], *[["worker", "--no-nanny", "--nthreads", "1"]] * len(workers)]
    try:
        for number, (command, source) in enumerate(zip(commands, [scheduler, *workers], strict=True)):
            (home := folder / str(number)).mkdir()
            if source:
                (home / "sitecustomize.py").write_text(source)
            environment = {**os.environ, "PYTHONPATH": str(home)}
            call = [sys.executable, "-m", "dask", *command, *local]
            parts.append(subprocess.Popen(call, cwd=home, env=environment, stderr=subprocess.DEVNULL))
        wait_until(lambda: details.exists() and details.read_text().endswith("}"))
        yield json.loads(details.read_text())["address"], parts[0]
    finally:
        for part in parts:
            part.kill()
            part.wait()


def test_a_scheduler_killed_midway_ends_the_run_with_advice(tmp_path):
    output = tmp_path / "out.jsonl"
    with cluster_of(tmp_path, "") as (address, scheduler):
        run = start("batch", write_problems(tmp_path, 20_000), "--scheduler", address, "-o", output)
        wait_until(lambda: lines_in(output))
        scheduler.kill()
        errors = run.communicate(timeout=120)[1].decode()
    assert run.returncode == 2
    assert errors.endswith("scheduler was lost. The results so far are sound; --resume goes on.\n")
    assert "Traceback" not in errors


def test_a_scheduler_that_does_not_answer_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 1)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        done = invoke("batch", write_problems(tmp_path, 1), "--scheduler", address)
    assert done.exit_code == 2
    assert f"No Dask scheduler answers at {address}" in done.stderr


def test_the_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert 'pip install ".[dask]"' in invoke("batch", write_problems(tmp_path, 1), "--scheduler", "unused").stderr


NO_WORDSTEP = "import sys; sys.modules['wordstep'] = None"
OTHER_CODE = "import wordstep.cli.cluster as module; module.code_digest = lambda: 'other'"


def test_the_scheduler_needs_no_wordstep(tmp_path):
    problems = write_problems(tmp_path, 3)
    with cluster_of(tmp_path, "", scheduler=NO_WORDSTEP) as (address, _):
        output, _ = start("batch", problems, "--scheduler", address).communicate(timeout=120)
    assert output == invoke("batch", problems).stdout_bytes


@pytest.mark.parametrize("worker", [NO_WORDSTEP, OTHER_CODE], ids=["no wordstep", "other code"])
def test_a_worker_that_cannot_do_the_work_ends_the_run(tmp_path, worker):
    with cluster_of(tmp_path, worker) as (address, _):
        run = start("check", write_problems(tmp_path, 3), "--scheduler", address)
        output, errors = run.communicate(timeout=120)
    assert (run.returncode, output) == (2, b"")
    assert b"needs this version of wordstep" in errors
    assert b"Traceback" not in errors


def test_a_cluster_with_no_worker_is_not_waited_for_without_end(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster_module, "PATIENCE_SECONDS", 0)
    with cluster_of(tmp_path) as (address, _):
        done = invoke("batch", write_problems(tmp_path, 1), "--scheduler", address)
    assert done.exit_code == 2
    assert "No worker joined" in done.stderr
