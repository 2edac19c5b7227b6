"""Optimise things that are costly to measure and have more than one goal.

    result = paretoscope.optimize(problem, evaluate, budget=30, seed=1)
    result.best.config

The search runs in a Node process that this package starts and ends. Your function runs in your own process.
"""

from ._errors import Interrupted, ParetoscopeError, Stopped
from ._job import Job
from ._models import Chat, Model
from ._optimize import Options, optimize
from ._result import Candidate, Failure, Result, Revision
from ._session import Session
from ._settings import Settings
from ._values import Config, Problem

__all__ = [
    "Candidate",
    "Chat",
    "Config",
    "Failure",
    "Interrupted",
    "Job",
    "Model",
    "Options",
    "ParetoscopeError",
    "Problem",
    "Result",
    "Revision",
    "Session",
    "Settings",
    "Stopped",
    "optimize",
]
