"""Runs Optuna's samplers on a problem that the parent process evaluates, over lines of JSON. gp needs torch and scipy.

A sampler learns nothing from a trial that is marked as failed, so it is told values just past the reference point,
or past the worst so far. gp-constrained is told the medians instead, and that a constraint was broken.
Every sampler is told how far a result is past each limit of the problem's requirements, as constraints.

Optuna has no mixtures, orders or subsets, so it gets the usual workarounds: shares that are divided by their sum,
a sort key for each item, and a bool for each item.
"""

import json
import sys
import time
import warnings

import numpy as np
import optuna
from optuna.samplers import GPSampler, NSGAIISampler, RandomSampler, TPESampler

SAMPLERS = {
    "random": lambda seed: RandomSampler(seed=seed),
    "nsga2": lambda seed: NSGAIISampler(seed=seed, population_size=10),
    "tpe": lambda seed: TPESampler(seed=seed, multivariate=True, group=True),
    "gp": lambda seed: GPSampler(seed=seed),
    "gp-constrained": lambda seed: GPSampler(seed=seed),
}


def suggest(trial, name, parameter):
    if parameter["type"] == "permutation":
        return sorted(parameter["items"], key=lambda item: trial.suggest_float(f"{name}: {item}", 0, 1))
    if parameter["type"] == "subset":
        return [item for item in parameter["items"] if trial.suggest_categorical(f"{name}: {item}", [False, True])]
    if parameter["type"] in ("int", "float"):
        draw = trial.suggest_int if parameter["type"] == "int" else trial.suggest_float
        scale = {"step": parameter["step"]} if "step" in parameter else {"log": parameter.get("log", False)}
        return draw(name, parameter["low"], parameter["high"], **scale)
    choices = parameter.get("choices", [False, True])
    if all(type(choice) in (int, float) for choice in choices):
        return sorted(choices)[trial.suggest_int(name, 0, len(choices) - 1)]
    return trial.suggest_categorical(name, choices)


def run(sampler, seed, budget, parameters, objectives, reference, mixtures):
    study = optuna.create_study(directions=["minimize"] * objectives, sampler=SAMPLERS[sampler](seed))
    points, spent, started = [], 0, time.process_time()
    # A config that breaks a declared constraint is free for us, so it is free here too.
    while spent < budget and len(study.trials) < 10 * budget:
        trial, config = study.ask(), {}
        for name, parameter in parameters:
            if all(config.get(other) in values for other, values in parameter.get("when", {}).items()):
                config[name] = suggest(trial, name, parameter)
        for names, total in mixtures:
            scale = total / sum(config[name] for name in names)
            config.update({name: config[name] * scale for name in names})
        print(json.dumps({"config": config}), flush=True)
        answer = json.loads(sys.stdin.readline())
        spent, point = answer["spent"], answer["point"]
        for index, excess in enumerate(answer["excesses"]):
            trial.set_constraint(f"limit {index}", excess)
        if sampler == "gp-constrained":
            trial.set_constraint("failed", -1.0 if point else 1.0)
        worst = np.array(reference) if reference else np.max(points, axis=0) if points else None
        if point:
            points.append(point)
            study.tell(trial, point)
        elif sampler == "gp-constrained" and points:
            study.tell(trial, list(np.median(points, axis=0)))
        elif worst is None:
            study.tell(trial, state=optuna.trial.TrialState.FAIL)
        else:
            study.tell(trial, list(worst + 0.1 * np.abs(worst)))
    print(json.dumps({"seconds": time.process_time() - started}), flush=True)


optuna.logging.set_verbosity(optuna.logging.ERROR)
warnings.simplefilter("ignore")
while line := sys.stdin.readline():
    job = json.loads(line)
    if job["sampler"].startswith("gp"):
        import scipy.optimize, scipy.stats, torch  # noqa: E401, F401. Loading them is not the sampler's time.
    run(**job)
