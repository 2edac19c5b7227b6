"""Ask and tell: a run for which the caller measures."""

from __future__ import annotations

import os
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from ._function import failure_of
from ._models import Chat, Model
from ._result import Candidate, Result, Revision, id_of
from ._run import OpenRun, Revise, Trials
from ._settings import Settings
from ._values import Problem, name_only, plain

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack


class Session:
    """A run that hands out candidates and takes their results. Its arguments are those of `optimize`.

    with paretoscope.Session(problem, budget=20) as session:
        for candidate in session:
            session.tell(candidate, measure(candidate.config))
        best = session.result().best
    """

    def __init__(
        self,
        problem: Problem,
        *,
        log: str | os.PathLike[str] | None = None,
        revise: Revise = False,
        trials: Trials = (),
        model: Model | Chat | None = None,
        progress: bool = False,
        on_candidate: Callable[[Candidate], object] | None = None,
        **settings: Unpack[Settings],
    ) -> None:
        self._run = OpenRun(
            problem,
            role="session",
            source=None,
            log=log,
            revise=revise,
            trials=trials,
            model=model,
            progress=progress,
            on_candidate=on_candidate,
            settings=settings,
        )
        self._last: Result | None = None
        self._end = weakref.finalize(self, self._run.close)

    def ask(self) -> list[Candidate]:
        """The candidates that wait for a result, or else the next batch. It is empty when the run is over."""
        return [self._run.candidate(raw) for raw in self._run.call("ask")]

    def tell(self, candidate: Candidate | int, result: Any) -> None:
        """Records what `evaluate` would return, or an exception. Any thread may call it."""
        value = {"error": failure_of(result)} if isinstance(result, BaseException) else result
        self._run.call("tell", candidate=id_of(candidate), result=plain(value, "result", name_only))

    def report(self, candidate: Candidate | int, step: int, values: Any) -> bool:
        """Reports a step, counted from 1. True means that the candidate is stopped, and needs no `tell`."""
        report = {"step": plain(step, "step"), "values": plain(values, "values", name_only)}
        return bool(self._run.call("report", candidate=id_of(candidate), **report))

    def measure_in_full(self, candidates: Iterable[Candidate | int]) -> None:
        """Has `ask` hand out these stopped candidates again. The budget grows as far as that needs."""
        self._run.call("measure_in_full", candidates=[id_of(each) for each in candidates])

    def __iter__(self) -> Iterator[Candidate]:
        """Asks until the run is over. A candidate that is not told comes again."""
        while batch := self.ask():
            yield from batch

    def result(self) -> Result:
        """The results so far. It also works once the session is closed."""
        return self._last or self._run.result()

    def confirm(
        self,
        candidate: Candidate | int | None = None,
        compared_with: Candidate | int | None = None,
        pairs: int | None = None,
    ) -> None:
        """Plans fresh measurements of two candidates, by default the best and the seed, for `ask`."""
        self._run.call("confirm", candidate=id_of(candidate), compared_with=id_of(compared_with), pairs=pairs)

    def withdraw(self, candidate: Candidate | int) -> None:
        """Withdraws a waiting candidate that you added, such as a new seed of a revised problem."""
        self._run.call("withdraw", candidate=id_of(candidate))

    def set_requirements(self, requirements: Iterable[Mapping[str, Any]]) -> None:
        """Replaces the run's requirements. They apply to the results so far too."""
        self._run.call("set_requirements", requirements=plain(list(requirements), "requirements"))

    def set_beliefs(self, beliefs: Iterable[Mapping[str, Any]]) -> None:
        """Replaces your beliefs about the results."""
        self._run.call("set_beliefs", beliefs=plain(list(beliefs), "beliefs"))

    def revise(self, problem: Problem) -> Revision | None:
        """Goes on with a revised problem. It gives None if the problem is the same."""
        revision = self._run.call("revise", problem=plain(problem, "problem"))
        self._run.configs.problem = problem
        return Revision(revision["changes"], revision["effects"]) if revision else None

    def watch(self, port: int | None = None) -> str:
        """Opens the workbench on the run, and gives its address."""
        return self._run.watch(port)

    def close(self) -> None:
        """Ends the engine's process, and lets go of the log."""
        try:
            if self._run.engine.is_open:
                self._last = self._run.result()
        finally:
            self._end()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
