import asyncio
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy
import pytest
from problems import POOL, measure

import paretoscope
from paretoscope import Candidate, Config, Job, ParetoscopeError, Revision


def test_a_resumed_run_is_the_run_that_never_stopped(tmp_path: Path) -> None:
    problem = tmp_path / "pool.yaml"
    problem.write_text(
        "parameters: {workers: {type: int, low: 1, high: 64}, batch: {type: int, low: 1, high: 32}}\n"
        "constraints: ['Math.max(workers, batch) < 60']\n"
        "objectives: [{name: latency, goal: min}, {name: cost, goal: min}]\n"
    )
    log = tmp_path / "pool.jsonl"
    seen: list[Candidate] = []
    whole = paretoscope.optimize(problem, measure, budget=10, seed=1)
    paretoscope.optimize(problem, measure, budget=4, seed=1, log=log)
    with log.open("a") as file:
        file.write('{"seq": 99, "ty')
    resumed = paretoscope.optimize(problem, measure, budget=10, log=log, on_candidate=seen.append)

    assert resumed.candidates == whole.candidates
    assert [candidate.id for candidate in seen] == [each.id for each in whole.candidates[4:]]
    assert (resumed.name, resumed.stop_reason, resumed.evaluations) == ("pool", "budget", 10)
    assert resumed.best in resumed.front
    assert resumed.best.objectives == measure(resumed.best.config)


def test_a_revised_problem_keeps_its_results_once_the_revision_is_agreed_to(tmp_path: Path) -> None:
    log = tmp_path / "pool.jsonl"
    wider = POOL | {"parameters": POOL["parameters"] | {"workers": {"type": "int", "low": 1, "high": 128}}}
    past = [({"workers": 8, "batch": 8}, (95.5, 1))]
    first = paretoscope.optimize(POOL, measure, budget=3, seed=1, log=log, trials=past)
    with pytest.raises(ParetoscopeError, match=r"pool\.jsonl is a run with .* pass revise=True"):
        paretoscope.optimize(wider, measure, budget=5, log=log)
    shown: list[Revision] = []
    second = paretoscope.optimize(wider, measure, budget=5, log=log, revise=shown.append)

    assert first.candidates[0].objectives == {"latency": 95.5, "cost": 1}
    assert [each.config for each in second.candidates[:4]] == [each.config for each in first.candidates]
    assert second.evaluations == 5
    assert "128" in shown[0].changes[0]


def test_a_failure_of_any_kind_fails_only_its_candidate(caplog: pytest.LogCaptureFixture) -> None:
    def divide() -> float:
        return 1 / 0

    def at_length() -> float:
        raise MemoryError("out of memory " + "x" * 9000)

    results: list[Callable[[], Any]] = [
        divide,
        divide,
        at_length,
        lambda: (numpy.nan, 1),
        lambda: None,
        lambda: (1, 2),
    ]
    result = paretoscope.optimize(POOL, lambda _: results.pop(0)(), budget=6, proposer="random")
    first, _, long, nan, none, valid = [
        each.failure.message if each.failure else "" for each in result.candidates
    ]

    assert first.startswith("ZeroDivisionError: division by zero\nTraceback")
    assert "in divide" in first
    assert "_function.py" not in first
    assert str(Path(__file__).parent) not in first
    assert long.startswith("MemoryError: out of memory")
    assert "in at_length" in long
    assert nan == "the objective latency must be a finite number, but it is NaN"
    assert "must be an object" in none
    assert not valid
    assert caplog.text.count("in divide") == 1


def test_values_keep_their_types_on_the_way_in_and_numpy_is_read_on_the_way_out() -> None:
    problem = {
        "name": "Types",
        "parameters": {
            "share": {"type": "float", "low": numpy.float32(0), "high": 1, "step": 1},
            "layers": {"type": "categorical", "choices": [(8,), (8, 8), None]},
        },
        "objectives": [{"name": "loss", "goal": "min"}],
    }
    configs: list[Config] = []

    def evaluate(config: Config) -> dict[str, Any]:
        configs.append(config)
        return {
            "loss": numpy.float32(0.5),
            "rows": numpy.int64(3),
            "mean": numpy.array(2.0),
            "model": object(),
        }

    result = paretoscope.optimize(problem, evaluate, budget=6, proposer="random", seed=1)

    assert {type(config["share"]) for config in configs} == {float}
    assert {config["layers"] for config in configs} == {(8,), (8, 8), None}
    assert [candidate.config for candidate in result.candidates if candidate.measurements] == configs
    assert (result.front[0].objectives, result.front[0].metrics) == ({"loss": 0.5}, {"rows": 3, "mean": 2})


def test_evaluations_run_at_once_each_in_its_own_slot() -> None:
    together = threading.Barrier(3, timeout=60)
    slots: list[int] = []

    def evaluate(config: Config, job: Job) -> dict[str, float]:
        slots.append(job.slot)
        together.wait()
        return measure(config)

    result = paretoscope.optimize(POOL, evaluate, budget=6, concurrency=3, proposer="random", seed=1)

    assert [candidate.failure for candidate in result.candidates] == [None] * 6
    assert sorted(slots) == [0, 0, 1, 1, 2, 2]


def test_coroutines_share_one_loop_also_where_one_is_running() -> None:
    loops = set()

    async def evaluate(config: Config) -> dict[str, float]:
        loops.add(asyncio.get_running_loop())
        return measure(config)

    async def as_in_a_notebook() -> paretoscope.Result:
        return paretoscope.optimize(POOL, evaluate, budget=4, concurrency=2, proposer="random")

    assert asyncio.run(as_in_a_notebook()).front
    assert len(loops) == 1


def test_a_result_is_shown_as_a_bar_a_frame_and_escaped_html(capsys: pytest.CaptureFixture[str]) -> None:
    hostile = "<script>alert(1)</script>\x1b[2J"
    parameters = POOL["parameters"] | {"author": {"type": "categorical", "choices": [hostile]}}
    problem = POOL | {"name": hostile, "parameters": parameters}
    result = paretoscope.optimize(problem, measure, budget=5, proposer="random", progress=True)
    bar = capsys.readouterr().err
    frame = result.to_frame()
    html = result._repr_html_()

    assert "5/5" in bar
    assert "\x1b[2J" not in bar + str(result)
    assert list(frame.index[frame["on_front"]]) == sorted(candidate.id for candidate in result.front)
    assert list(frame["latency"]) == [measure(candidate.config)["latency"] for candidate in result.candidates]
    assert (frame["author"][1], frame["candidate.author"][1]) == (hostile, "random")
    assert "<script" not in html + str(result.svg)
    assert "&lt;script&gt;" in html
    assert "data:image/svg+xml" in html


@pytest.mark.parametrize(
    ("problem", "arguments", "message"),
    [
        (POOL, {"batchsize": 3}, 'Did you mean "batch_size"'),
        (POOL, {"max_seconds": -1}, "^max_seconds must"),
        (POOL | {"objectives": [{"name": "cost", "goal": "least"}]}, {}, r"objectives\[0\]\.goal"),
    ],
)
def test_bad_input_is_named_and_leaves_no_log(
    tmp_path: Path, problem: dict[str, Any], arguments: dict[str, Any], message: str
) -> None:
    with pytest.raises(ParetoscopeError, match=message):
        paretoscope.optimize(problem, measure, log=tmp_path / "run.jsonl", **arguments)
    assert list(tmp_path.iterdir()) == []


def test_a_run_starts_from_another_tools_export(tmp_path: Path, caplog: pytest.LogCaptureFixture) -> None:
    runs = tmp_path / "runs.csv"
    runs.write_text(
        "run_id,status,metrics.latency,metrics.cost,params.workers,params.batch\na1,FINISHED,95.5,1,8,8\n"
    )
    result = paretoscope.optimize(POOL, measure, budget=1, seed=1, trials=runs)

    assert result.candidates[0].objectives == {"latency": 95.5, "cost": 1}
    assert "It is read as an export of MLflow." in caplog.text
