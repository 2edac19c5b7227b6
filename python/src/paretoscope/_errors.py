"""The exceptions of the package."""

from ._result import Result


class ParetoscopeError(Exception):
    """The engine refused a problem, an argument or a result, or could not run."""

    __module__ = "paretoscope"


class Interrupted(KeyboardInterrupt):
    """Ctrl-C paused the run. `result` has its results so far, and the file `log` continues it."""

    __module__ = "paretoscope"

    def __init__(self, result: Result, log: str) -> None:
        super().__init__(f"The run is paused. To go on, call optimize again with log={log!r}.")
        self.result = result
        self.log = log


class Stopped(BaseException):
    """The run no longer wants this evaluation. Like Ctrl-C, it passes through `except Exception`."""
