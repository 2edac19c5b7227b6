from pathlib import Path

import pytest
from problems import POOL, measure

from paretoscope import ParetoscopeError, Session


def test_a_session_goes_on_from_its_log_with_the_candidates_that_wait(tmp_path: Path) -> None:
    log = tmp_path / "pool.jsonl"
    with Session(POOL, log=log, budget=6, batch_size=3, seed=1) as session:
        first, *waiting = session.ask()
        with pytest.raises(ParetoscopeError, match="cost is missing"):
            session.tell(first, {"latency": 1})
        session.tell(first, ValueError("too hot"))
        with pytest.raises(ParetoscopeError, match="another process is writing"):
            Session(POOL, log=log)
    with pytest.raises(ParetoscopeError, match="closed"):
        session.ask()

    with Session(POOL, log=log) as session:
        assert session.ask() == waiting
        for candidate in session:
            session.tell(candidate.id, measure(candidate.config))
        session.set_requirements([{"name": "latency", "max": 0}])
        assert session.revise(
            POOL | {"constraints": ["batch <= 30"], "requirements": [{"name": "cost", "max": 0}]}
        )
    result = session.result()

    assert result.evaluations == 6
    assert result.candidates[0].failure
    assert result.candidates[0].failure.message == "ValueError: too hot"
    assert result.best is None
    assert result.nearest
    assert result.nearest.unmet == ["cost"]
