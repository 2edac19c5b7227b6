"""A small problem that the tests share."""

from typing import Any

from paretoscope import Config

POOL: dict[str, Any] = {
    "name": "Thread pool",
    "parameters": {
        "workers": {"type": "int", "low": 1, "high": 64},
        "batch": {"type": "int", "low": 1, "high": 32},
    },
    "objectives": [{"name": "latency", "goal": "min"}, {"name": "cost", "goal": "min"}],
}


def measure(config: Config) -> dict[str, float]:
    return {"latency": 700 / config["workers"] + config["batch"], "cost": config["workers"] / config["batch"]}
