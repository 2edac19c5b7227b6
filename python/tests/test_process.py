import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from problems import POOL, measure

import paretoscope

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It finds processes in /proc.")

# The third evaluation forks a child, as a pool of processes does, says so, and never ends.
SCRIPT = """
import itertools, os, sys, time
import paretoscope
from problems import POOL, measure

calls = itertools.count(1)

def evaluate(config):
    if next(calls) == 3:
        child = os.fork()
        if child == 0:
            os.closerange(0, 3)
        else:
            print(child, flush=True)
        time.sleep(600)
    return measure(config)

concurrency, log = int(sys.argv[1]), sys.argv[2] or None
paretoscope.optimize(POOL, evaluate, proposer="random", budget=5, concurrency=concurrency, log=log)
"""


def status_of(pid: int) -> list[str]:
    """Its state and its parent's id. A process that is gone counts as a zombie."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()[:2]
    except (FileNotFoundError, ProcessLookupError):
        return ["Z", ""]


def is_running(pid: int) -> bool:
    return status_of(pid)[0] != "Z"


def children_of(parent: int) -> set[int]:
    pids = [int(path.name) for path in Path("/proc").glob("[0-9]*")]
    return {pid for pid in pids if status_of(pid)[1] == str(parent)}


@pytest.mark.parametrize(
    ("sent", "concurrency", "has_log"),
    [(signal.SIGINT, 1, False), (signal.SIGINT, 2, True), (signal.SIGKILL, 1, True)],
)
def test_a_run_outlasts_the_end_of_python_and_its_engine_does_not(
    tmp_path: Path, sent: signal.Signals, concurrency: int, has_log: bool
) -> None:
    with subprocess.Popen(
        [sys.executable, "-c", SCRIPT, str(concurrency), str(tmp_path / "run.jsonl") if has_log else ""],
        cwd=Path(__file__).parent,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A shell starts its background jobs with Ctrl-C ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as script:
        assert script.stdout
        forked = int(script.stdout.readline())
        try:
            (engine,) = children_of(script.pid) - {forked}
            script.send_signal(sent)
            _, said = script.communicate(timeout=60)
            deadline = time.monotonic() + 60
            while is_running(engine) and time.monotonic() < deadline:
                time.sleep(0.02)
            assert not is_running(engine)
        finally:
            script.kill()
            os.kill(forked, signal.SIGKILL)

    (log,) = tmp_path.glob("*.jsonl")
    assert sent == signal.SIGKILL or f"call optimize again with log='{log}'" in said
    assert '"reason":"paused"' in log.read_text().splitlines()[-1]
    if concurrency == 1:
        assert log.read_text().count('"evaluation-finished"') == 2


def test_a_missing_or_old_node_is_one_line(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(
        paretoscope.ParetoscopeError, match=r"^Paretoscope needs Node 20\.19 .*nodejs\.org.*$"
    ):
        paretoscope.optimize(POOL, measure)
    (tmp_path / "node").write_text("#!/bin/sh\necho v16.2.0\n")
    (tmp_path / "node").chmod(0o755)
    with pytest.raises(paretoscope.ParetoscopeError, match=r"node is v16\.2\.0\. Get it"):
        paretoscope.optimize(POOL, measure)


def test_the_package_under_test_is_the_installed_wheel() -> None:
    assert Path(__file__).parents[2] not in Path(paretoscope.__file__).parents
