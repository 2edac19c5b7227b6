import json
from pathlib import Path

import pytest
from problems import POOL, measure
from provider import KEY, provider

import paretoscope
from paretoscope import Chat, Config, Model, ParetoscopeError

PROPOSAL = {"workers": 21, "batch": 7}
REPLY = json.dumps({"candidates": [{"config": PROPOSAL, "reason": "A guess."}]})


def test_a_key_reaches_its_provider_and_nothing_else(tmp_path: Path) -> None:
    def evaluate(config: Config) -> float:
        raise PermissionError(f"{KEY} was refused")

    log = tmp_path / "run.jsonl"
    with provider(lambda _: REPLY) as (model, received):
        result = paretoscope.optimize(POOL, evaluate, model=model, proposer="model", budget=1, log=log)

    assert {key for key, _ in received} == {f"Bearer {KEY}"}
    assert result.candidates[0].config == PROPOSAL
    assert "[key] was refused" in log.read_text()
    assert KEY not in log.read_text() + repr(model) + json.dumps(result.raw)


def test_a_missing_key_names_its_variable(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.delenv("OPENROUTER_API_KEY", raising=False)
    with pytest.raises(ParetoscopeError, match="Set OPENROUTER_API_KEY"):
        paretoscope.optimize(POOL, measure, model=Model("openrouter", "any"), budget=0)


def test_a_function_can_be_the_model() -> None:
    result = paretoscope.optimize(POOL, measure, model=Chat(lambda _: REPLY), budget=1)
    assert (result.candidates[0].config, result.candidates[0].reason) == (PROPOSAL, "A guess.")
