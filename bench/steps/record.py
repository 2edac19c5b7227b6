"""Trains every config of two grids once, and writes their learning curves as JSON. It needs scikit-learn.

Usage: OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 python bench/steps/record.py curves.json
"""

import itertools
import json
import sys
import warnings

import numpy as np
from sklearn.datasets import load_diabetes, load_digits
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier

STEPS = 27
TREES_IN_A_STEP = 2

images, digits = load_digits(return_X_y=True)
DIGITS = train_test_split((images / 16).astype(np.float32), digits, test_size=0.5, random_state=0)
DIABETES = train_test_split(*load_diabetes(return_X_y=True), test_size=0.4, random_state=0)


def network(rate, width, batch, decay):
    """A step is one epoch. The size is the number of weights."""
    x, held_out_x, y, held_out_y = DIGITS
    model = MLPClassifier((width,), learning_rate_init=rate, batch_size=batch, alpha=decay, random_state=0)
    losses = []
    for _ in range(STEPS):
        model.partial_fit(x, y, classes=range(10))
        chances = model.predict_proba(held_out_x)[np.arange(len(held_out_y)), held_out_y]
        losses.append(float(-np.log(np.maximum(chances, 1e-7)).mean()))
    return losses, sum(weights.size for weights in model.coefs_)


def boosting(rate, depth, leaf, features):
    """A step adds two trees. A high rate leads at first and then overfits, so the curves cross."""
    x, held_out_x, y, held_out_y = DIABETES
    model = GradientBoostingRegressor(
        n_estimators=STEPS * TREES_IN_A_STEP,
        learning_rate=rate,
        max_depth=depth,
        min_samples_leaf=leaf,
        max_features=features,
        random_state=0,
    ).fit(x, y)
    losses = [float(np.mean((guess - held_out_y) ** 2)) for guess in model.staged_predict(held_out_x)]
    leaves = sum(int(tree.get_n_leaves()) for (tree,) in model.estimators_)
    return losses[TREES_IN_A_STEP - 1 :: TREES_IN_A_STEP], leaves


GRIDS = {
    "digits": (
        network,
        {
            "rate": [0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3],
            "width": [4, 8, 16, 32, 64, 128],
            "batch": [32, 64, 128, 256],
            "decay": [0.001, 0.03, 0.3, 3],
        },
    ),
    "boosting": (
        boosting,
        {
            "rate": [0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8],
            "depth": [1, 2, 3, 5, 8],
            "leaf": [1, 4, 16, 48],
            "features": [1, 3, 10],
        },
    ),
}

warnings.simplefilter("ignore")
tables = {}
for name, (train, grid) in GRIDS.items():
    rows = [train(*values) for values in itertools.product(*grid.values())]
    tables[name] = {"grid": grid, "curves": [curve for curve, _ in rows], "sizes": [size for _, size in rows]}
    with open(sys.argv[1], "w", encoding="utf-8") as file:
        json.dump(tables, file)
