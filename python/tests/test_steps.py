from pathlib import Path

import numpy
import pytest

import paretoscope
from paretoscope import Config, Job, Session

TRAINING = {
    "name": "Training",
    "parameters": {"rate": {"type": "float", "low": 0, "high": 10}},
    "objectives": [{"name": "loss", "goal": "min"}],
    "steps": 12,
    "evaluator": {"noisy": False},
}


def loss_after(step: int, config: Config) -> float:
    return float(config["rate"] + 1 / step)


def test_a_hopeless_training_ends_at_its_report_and_can_be_measured_in_full(tmp_path: Path) -> None:
    reached: dict[float, int] = {}

    def train(config: Config, job: Job) -> float:
        for step in numpy.arange(1, 13):
            reached[config["rate"]] = step
            job.report(step, numpy.float32(loss_after(step, config)))
        return loss_after(12, config)

    log = tmp_path / "training.jsonl"
    result = paretoscope.optimize(TRAINING, train, budget=16, seed=1, proposer="random", log=log)
    stopped = [candidate for candidate in result.candidates if candidate.stopped_at]

    assert stopped
    assert not any(candidate.failure for candidate in result.candidates)
    assert [reached[each.config["rate"]] for each in stopped] == [each.stopped_at for each in stopped]

    assert "measure_in_full=[ID]" in result.summary
    row = result.to_frame().loc[stopped[0].id]
    assert row["reported_loss"] == pytest.approx(loss_after(row["stopped_at"], stopped[0].config))

    later = paretoscope.optimize(TRAINING, train, log=log, measure_in_full=stopped[:1])
    assert later.candidates[stopped[0].id - 1].objectives == {"loss": loss_after(12, stopped[0].config)}
    again = paretoscope.optimize(TRAINING, train, log=log, measure_in_full=[stopped[0].id])
    assert again.evaluations == later.evaluations


@pytest.mark.parametrize(
    ("steps", "reported", "warning"),
    [
        ({}, range(1, 13), 'the problem has no "steps"'),
        ({"steps": 12}, range(1, 6), "no finished evaluation reported beyond step 5"),
        ({"steps": 12}, range(12), "failed in the same way: paretoscope.ParetoscopeError: a step must be"),
    ],
)
def test_reports_that_do_not_fit_the_problem_are_warned_of_once(
    steps: dict[str, int], reported: range, warning: str, caplog: pytest.LogCaptureFixture
) -> None:
    def train(config: Config, job: Job) -> float:
        for step in reported:
            job.report(step, config["rate"])
        return float(config["rate"])

    problem = {name: value for name, value in TRAINING.items() if name != "steps"}
    result = paretoscope.optimize({**problem, **steps}, train, budget=10, seed=1, proposer="random")

    assert caplog.text.count(warning) == 1
    assert "Traceback" not in result.summary


def test_a_session_is_told_when_to_stop() -> None:
    with Session(TRAINING, budget=12, batch_size=4, seed=1, proposer="random") as session:
        for candidate in session:
            if not any(
                session.report(candidate, step, loss_after(step, candidate.config)) for step in range(1, 13)
            ):
                session.tell(candidate, loss_after(12, candidate.config))
        stopped = [candidate for candidate in session.result().candidates if candidate.stopped_at]
        session.measure_in_full(stopped[:1])
        assert [candidate.id for candidate in session.ask()] == [stopped[0].id]
