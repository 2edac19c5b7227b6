"""Runs a search with a function."""

from __future__ import annotations

import atexit
import os
import tempfile
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NoReturn

from ._engine import Message
from ._errors import Interrupted
from ._function import Function
from ._models import Chat, Model
from ._result import Candidate, Result, id_of
from ._run import OpenRun, Revise, Trials
from ._settings import PromptSettings, Settings
from ._terminal import is_watched, logger
from ._values import Problem
from ._workers import Workers

if TYPE_CHECKING:
    from typing_extensions import Unpack

FAULTS = ("provider", "evaluator", "stalled", "failure", "storage", "error")
"""The stops that nobody asked for."""

_shown: list[OpenRun] = []
"""The finished run whose workbench is still served. It stays until the next is watched, or Python ends."""


class Options(Settings, PromptSettings, total=False):
    """The further keyword arguments of `optimize`."""

    evaluator_version: str | None
    """A text that you change when something that your function uses has changed."""
    confirm: Mapping[str, int] | None
    """Only compares two candidates of `log`. It may have `candidate`, `compared_with` and `pairs`."""
    measure_in_full: Iterable[Candidate | int] | None
    """Stopped candidates of `log`, or their ids, to be measured in full first."""
    note: str | None
    """Something for a prompt's next reflections to follow."""
    edit: Mapping[str, Any] | None
    """Your own version of a prompt in `log`. It may have `components`, `example_rows` and `parent`."""
    withdraw_edits: bool | None
    """Withdraws your earlier edits in `log` that still wait to be validated."""
    test: bool | None
    """Only gives the verdict on the best prompt in `log`."""


def optimize(
    problem: Problem,
    evaluate: Callable[..., Any] | None = None,
    *,
    score: Callable[..., Any] | None = None,
    log: str | os.PathLike[str] | None = None,
    revise: Revise = False,
    trials: Trials = (),
    model: Model | Chat | None = None,
    task_model: Model | str | None = None,
    watch: bool = False,
    port: int | None = None,
    progress: bool | None = None,
    on_candidate: Callable[[Candidate], object] | None = None,
    **options: Unpack[Options],
) -> Result:
    """Searches for the problem's Pareto front, and returns when the run stops.

    Args:
        problem: A problem file's content, or its path. Its evaluator is not used, except for `noisy`.
        evaluate: Takes a config, and a `Job` if it has room for one. It returns a dict with the objectives,
            or just their values. An exception fails that candidate, and the run goes on. For a prompt
            problem it takes the components and a row, and returns that row's score.
        score: For a prompt problem with `steps`, takes the task model's output and a row, and scores it.
        log: A file that keeps the run. If it holds one already, that run is continued.
        revise: Lets `log` be a run of an earlier version of the problem. A function is shown the revision
            first, and may return False to decline it.
        trials: Pairs of a config and its result, for a new run to start from. They cost no budget.
            It may also be the path of a file of trials, or a dictionary with that `path` and with
            options for reading it, such as Optuna's `study` or the units in `readAs`.
        model: A language model that proposes candidates, or that reflects on a prompt.
        task_model: The model that runs a prompt problem's `steps`. A name alone has `model`'s provider.
        watch: Opens the workbench, in which you can watch and steer the run.
        port: The workbench's port on 127.0.0.1. By default it is the first free one from 4780.
        progress: Shows a progress bar. By default there is one in a terminal and in a notebook.
        on_candidate: Is called with each candidate once it has a result or has failed.
        options: The search's settings, such as `budget`, `seed` and `concurrency`, which is 1 by default.

    Raises:
        ParetoscopeError: If the run can't begin. The result says why a run that began has stopped.
        Interrupted: After Ctrl-C, with the results so far.
    """
    if evaluate is not None and score is not None:
        raise TypeError(
            "Give evaluate for a pipeline of your own, or score for a problem's steps, but not both."
        )
    role, given = ("evaluate", evaluate) if score is None else ("score", score)
    function = None if given is None else Function(given)
    concurrency = options.get("concurrency")
    concurrency = 1 if concurrency is None else concurrency
    if isinstance(wanted := options.get("measure_in_full"), Iterable):
        options["measure_in_full"] = [id_of(each) for each in wanted]
    run = OpenRun(
        problem,
        role=role if function else None,
        source=function.source if function else None,
        log=log,
        revise=revise,
        trials=trials,
        model=model,
        progress=is_watched() if progress is None else progress,
        on_candidate=on_candidate,
        # A task model's calls need no thread here, so their number stays the engine's own choice.
        settings=options if evaluate is None else {**options, "concurrency": concurrency},
        task_model=task_model,
    )
    workers = Workers(run.engine, function, run.configs.read, concurrency)
    run.handlers |= {"job": workers.run_here, "raise": _raise}
    try:
        if watch:
            _close_shown()
            run.watch(port)
        try:
            run.call("optimize")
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
