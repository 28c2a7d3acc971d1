"""Against a real cluster of processes on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys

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


def test_a_scheduler_killed_midway_ends_the_run_with_advice(tmp_path):
    output, details = tmp_path / "out.jsonl", tmp_path / "scheduler.json"
    local = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", details]
    parts = [
        subprocess.Popen([sys.executable, "-m", "dask", *part, *local], cwd=tmp_path, stderr=subprocess.DEVNULL)
        for part in (["scheduler", "--port", "0"], ["worker", "--no-nanny", "--nthreads", "1"])
    ]
    try:
        wait_until(lambda: details.exists() and details.read_text().endswith("}"))
        address = json.loads(details.read_text())["address"]
        parts.append(run := start("batch", write_problems(tmp_path, 20_000), "--scheduler", address, "-o", output))
        wait_until(lambda: lines_in(output))
        parts[0].kill()
        errors = run.communicate(timeout=120)[1].decode()
    finally:
        for part in parts:
            part.kill()
            part.wait()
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
