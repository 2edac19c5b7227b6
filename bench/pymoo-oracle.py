"""Reads sets of points as JSON on standard input, and prints pymoo's front and hypervolume for each."""

import json
import sys

import numpy as np
import pymoo
from pymoo.indicators.hv import HV
from pymoo.util.nds.non_dominated_sorting import NonDominatedSorting


def answer(points, reference):
    values = np.array(points, dtype=float)
    members = NonDominatedSorting().do(values, only_non_dominated_front=True)
    # pymoo keeps every copy of a point, and Paretoscope the first.
    firsts = {}
    for index in sorted(map(int, members)):
        firsts.setdefault(tuple(values[index]), index)
    volume = HV(ref_point=np.array(reference, dtype=float))(values)
    return {"front": list(firsts.values()), "hypervolume": float(volume)}


answers = [answer(case["points"], case["reference"]) for case in json.load(sys.stdin)]
json.dump({"version": pymoo.__version__, "answers": answers}, sys.stdout)
