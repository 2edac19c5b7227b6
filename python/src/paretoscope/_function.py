"""Calls the user's function, and turns what it returns or raises into a result."""

from __future__ import annotations

import functools
import inspect
import os
import sys
import threading
import traceback
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._job import Job
from ._values import name_only, plain

if TYPE_CHECKING:
    import asyncio

LONGEST_FAILURE = 1990
"""The engine keeps a little more than this of a failure's message, and cuts off the end."""


class Function:
    def __init__(self, evaluate: Callable[..., Any]) -> None:
        if not callable(evaluate):
            raise TypeError(f"evaluate or score must be a function, not a {type(evaluate).__name__}.")
        self._evaluate = evaluate
        parameters = _parameters_of(evaluate)
        self._names_job = any(each.name == "job" and each.kind > each.POSITIONAL_ONLY for each in parameters)
        self._required = sum(
            each.kind <= each.POSITIONAL_OR_KEYWORD and each.default is each.empty for each in parameters
        )
        self._loop: asyncio.AbstractEventLoop | None = None
        self._starting_loop = threading.Lock()

    @property
    def source(self) -> str:
        """A resumed run compares this text, to notice that the function has changed."""
        function: Any = self._evaluate
        while isinstance(function, functools.partial):
            function = function.func
        named = function if inspect.isroutine(function) else type(function)
        try:
            return inspect.getsource(named)
        except (OSError, TypeError):
            # A function that was typed at a prompt, or is compiled, has no text.
            return named.__qualname__

    def __call__(self, arguments: list[Any], job: Job) -> Any:
        if self._required > len(arguments):
            result = self._evaluate(*arguments, job)
        else:
            result = self._evaluate(*arguments, **({"job": job} if self._names_job else {}))
        return plain(self._wait_for(result) if inspect.iscoroutine(result) else result, "result", name_only)

    def _wait_for(self, coroutine: Coroutine[Any, Any, Any]) -> Any:
        """Coroutines share one loop, as clients need. It has a thread, since a notebook's loop is busy."""
        import asyncio

        with self._starting_loop:
            if self._loop is None:
                self._loop = asyncio.new_event_loop()
                threading.Thread(target=_run_loop, args=[self._loop], daemon=True).start()
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def close(self) -> None:
        if self._loop:
            self._loop.call_soon_threadsafe(self._loop.stop)


def _run_loop(loop: asyncio.AbstractEventLoop) -> None:
    import asyncio

    try:
        loop.run_forever()
        if tasks := asyncio.all_tasks(loop):
            for task in tasks:
                task.cancel()
            loop.run_until_complete(asyncio.wait(tasks))
    finally:
        loop.close()


def _parameters_of(evaluate: Callable[..., Any]) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(evaluate).parameters.values())
    except ValueError:
        return []


def failure_of(error: BaseException) -> str:
    """The exception, then its traceback from the user's function on.

    The exception comes first because summaries show a message's start. A long traceback loses its middle.
    """
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__package__") == __package__:
        frames = frames.tb_next
    cause = "".join(traceback.format_exception_only(error)).strip()
    trace = "".join(traceback.format_exception(type(error), error, frames)).strip().removesuffix(cause)
    # A log is shared and a model reads it, so a file is named from its place on the module path.
    for folder in sorted((str(Path(each).absolute()) for each in sys.path), key=len, reverse=True):
        trace = trace.replace(f'File "{folder}{os.sep}', 'File "')
    cause = cause[: max(LONGEST_FAILURE // 3, LONGEST_FAILURE - len(trace))]
    half = (LONGEST_FAILURE - len(cause)) // 2
    if len(cause) + len(trace) > LONGEST_FAILURE:
        trace = f"{trace[:half]}\n  …\n{trace[-half:]}"
    return f"{cause}\n{trace}".strip()
