"""Replays a table of curves for Optuna's TPE, over lines of JSON. With one objective it prunes with Hyperband.

Optuna can't prune with two objectives, so there every trial runs to its end.
"""

import json
import sys
import warnings

import optuna


def run(grid, curves, sizes, objectives, seed, budget):
    steps = len(curves[0])
    study = optuna.create_study(
        # Hyperband draws its brackets from the name.
        study_name=f"seed {seed}",
        directions=["minimize"] * objectives,
        sampler=optuna.samplers.TPESampler(seed=seed, multivariate=True),
        pruner=optuna.pruners.HyperbandPruner(min_resource=1, max_resource=steps, reduction_factor=3),
    )
    finished, spent, paid = [], 0, {}
    while spent < budget and len(study.trials) < budget:
        trial, row = study.ask(), 0
        for name, values in grid.items():
            row = row * len(values) + trial.suggest_int(name, 0, len(values) - 1)
        for step, loss in enumerate(curves[row], 1):
            # We never measure a config twice, so a step that Optuna has paid for once is free.
            spent += step > paid.get(row, 0)
            paid[row] = max(step, paid.get(row, 0))
            if objectives == 1 and step < steps:
                trial.report(loss, step)
                if trial.should_prune():
                    study.tell(trial, state=optuna.trial.TrialState.PRUNED)
                    break
        else:
            study.tell(trial, [loss, sizes[row]][:objectives])
            finished.append({"row": row, "spent": spent})
    print(json.dumps(finished), flush=True)


optuna.logging.set_verbosity(optuna.logging.ERROR)
warnings.simplefilter("ignore")
while line := sys.stdin.readline():
    run(**json.loads(line))
