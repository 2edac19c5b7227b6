"""Times the installed Python package: its start, and what it adds to an evaluation.

    python bench/python_overhead.py

The proposer is `random` and the function returns at once, so the time is that of the package and the engine's
bookkeeping. CPU time is of Python and the engine together, which says more than the clock on a busy machine.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

REPEATS = 5
EVALUATIONS = 1000

SCRIPT = """
import sys
import paretoscope

budget, log, proposer, concurrency, steps = sys.argv[1:]
problem = {
    "name": "Overhead",
    "parameters": {name: {"type": "float", "low": 0, "high": 1} for name in "xyz"},
    "objectives": [{"name": "a", "goal": "min"}, {"name": "b", "goal": "min"}],
} | ({"steps": int(steps)} if steps else {})

def evaluate(config, job):
    values = config["x"] + config["z"], 1 - config["x"] + config["y"]
    for step in range(int(steps or 0)):
        job.report(step + 1, values)
    return values

paretoscope.optimize(
    problem, evaluate, budget=int(budget), seed=1, proposer=proposer, log=log or None,
    concurrency=int(concurrency), early_stopping=False,
)
"""


def measure(budget: int, log=False, proposer="random", concurrency=1, steps="") -> list[float]:
    """The median milliseconds of a whole script, by the clock and of CPU."""
    times = []
    for _ in range(REPEATS):
        with tempfile.TemporaryDirectory() as folder:
            arguments = [budget, Path(folder, "run.jsonl") if log else "", proposer, concurrency, steps]
            clock, cpu = time.perf_counter(), sum(os.times()[2:4])
            subprocess.run([sys.executable, "-c", SCRIPT, *map(str, arguments)], check=True)
            times.append((time.perf_counter() - clock, sum(os.times()[2:4]) - cpu))
    return [1000 * statistics.median(column) for column in zip(*times)]


def show(label: str, times: list[float], less=(0, 0), count=1) -> None:
    clock, cpu = ((time - base) / count for time, base in zip(times, less))
    print(f"{label:<45}{clock:8.1f} ms{cpu:8.1f} ms of CPU", flush=True)


start = measure(1)
show("a whole script with one evaluation", measure(1, proposer="builtin"))
show("an evaluation", measure(EVALUATIONS + 1), start, EVALUATIONS)
show("an evaluation, with a log", measure(EVALUATIONS + 1, log=True), start, EVALUATIONS)
show("an evaluation, on four threads", measure(EVALUATIONS + 1, concurrency=4), start, EVALUATIONS)
show("a report of a step", measure(20, steps=100), start, 2000)
show("an evaluation with the built-in search, of 60", measure(61, proposer="builtin"), start, 60)
print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
