"""Runs a search with a function."""

from __future__ import annotations

import atexit
import os
import tempfile
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NoReturn

from ._engine import Message
from ._errors import Interrupted
from ._function import Function
from ._models import Chat, Model
from ._result import Candidate, Result
from ._run import OpenRun, Revise, Trials
from ._settings import Settings
from ._terminal import is_watched, logger
from ._values import Problem, plain
from ._workers import Workers

if TYPE_CHECKING:
    from typing_extensions import Unpack

FAULTS = ("provider", "evaluator", "stalled", "failure", "storage", "error")
"""The stops that nobody asked for."""

_shown: list[OpenRun] = []
"""The finished run whose workbench is still served. It stays until the next is watched, or Python ends."""


def optimize(
    problem: Problem,
    evaluate: Callable[..., Any],
    *,
    log: str | os.PathLike[str] | None = None,
    revise: Revise = False,
    trials: Trials = (),
    model: Model | Chat | None = None,
    watch: bool = False,
    port: int | None = None,
    progress: bool | None = None,
    on_candidate: Callable[[Candidate], object] | None = None,
    evaluator_version: str | None = None,
    confirm: Mapping[str, int] | None = None,
    **settings: Unpack[Settings],
) -> Result:
    """Searches for the problem's Pareto front, and returns when the run stops.

    Args:
        problem: A problem file's content, or its path. Its evaluator is not used, except for `noisy`.
        evaluate: Takes a config, and a `job` if it has that parameter. It returns a dict with the objectives,
            or just their values. An exception fails that candidate, and the run goes on.
        log: A file that keeps the run. If it holds one already, that run is continued.
        revise: Lets `log` be a run of an earlier version of the problem. A function is shown the revision
            first, and may return False to decline it.
        trials: Pairs of a config and its result, for a new run to start from. They cost no budget.
        model: A language model that proposes candidates.
        watch: Opens the workbench, in which you can watch and steer the run.
        port: The workbench's port on 127.0.0.1. By default it is the first free one from 4780.
        progress: Shows a progress bar. By default there is one in a terminal and in a notebook.
        on_candidate: Is called with each candidate once it has a result or has failed.
        evaluator_version: A text that you change when something that `evaluate` uses has changed.
        confirm: Compares two candidates of `log` on fresh measurements, and searches no further. Its keys are
            `candidate`, `compared_with` and `pairs`, and each may be left out.
        settings: The search's settings, such as `budget`, `seed` and `concurrency`, which is 1 by default.

    Raises:
        ParetoscopeError: If the run can't begin. The result says why a run that began has stopped.
        Interrupted: After Ctrl-C, with the results so far.
    """
    function = Function(evaluate)
    concurrency = 1 if settings.get("concurrency") is None else settings["concurrency"] or 0
    run = OpenRun(
        problem,
        source=function.source,
        log=log,
        revise=revise,
        trials=trials,
        model=model,
        progress=is_watched() if progress is None else progress,
        on_candidate=on_candidate,
        settings={**settings, "concurrency": concurrency},
    )
    workers = Workers(run.engine, function, run.configs.read, concurrency)
    run.handlers |= {"job": workers.run_here, "raise": _raise}
    try:
        if watch:
            _close_shown()
            run.watch(port)
        try:
            run.call("optimize", version=evaluator_version, confirm=plain(confirm, "confirm"))
        except KeyboardInterrupt:
            workers.close(wait=False)
            for name in ("job", "raise", "candidate", "chat"):
                run.handlers.pop(name, None)
            result = _finish(run)
            raise Interrupted(result, run.log or _save_aside(run)) from None
        result = _finish(run)
        workers.close(wait=True)
        _warn_of_fault(run, result)
    except BaseException:
        workers.close(wait=False)
        run.close()
        raise
    if watch:
        _shown.append(run)
    else:
        run.close()
    return result


def _raise(message: Message) -> NoReturn:
    raise message["error"]


def _finish(run: OpenRun) -> Result:
    run.call("finish")
    run.terminal.close()
    return run.result()


def _warn_of_fault(run: OpenRun, result: Result) -> None:
    if result.stop_reason in FAULTS:
        logger.warning("The run stopped early. %s", result.stop_message)
    if result.stop_reason == "storage":
        logger.warning("The whole run is in %s.", _save_aside(run))


def _save_aside(run: OpenRun) -> str:
    handle, path = tempfile.mkstemp(prefix="paretoscope-", suffix=".jsonl")
    os.close(handle)
    run.call("save", path=path)
    return path


@atexit.register
def _close_shown() -> None:
    while _shown:
        _shown.pop().close()
