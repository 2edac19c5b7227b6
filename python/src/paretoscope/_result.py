"""What a run gives back."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Literal

from ._values import Config, plain

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True)
class Failure:
    phase: str
    """`validate` if the problem refuses the config, and `evaluate` if your function failed on it."""
    message: str
    """For an exception, its type and text, and then its traceback."""


@dataclass(frozen=True)
class Revision:
    """What a revision of the problem does, in computed sentences."""

    changes: list[str]
    effects: list[str]


@dataclass(frozen=True)
class Candidate:
    id: int
    """From 1, so that it is at `result.candidates[id - 1]`."""
    config: Config
    objectives: dict[str, float] | None
    """The means of its measurements. None if it has failed, or has not been measured."""
    metrics: dict[str, float] | None = field(repr=False)
    failure: Failure | None
    stopped_at: int | None
    """The step after which its evaluation was stopped. It then has no objectives."""
    reports: list[dict[str, Any]] | None = field(repr=False)
    """In a problem with steps, each `step` that it reported, with its `values`."""
    generation: int = field(repr=False)
    author: str = field(repr=False)
    parents: list[int] = field(repr=False)
    reason: str | None = field(repr=False)
    measurements: int = field(repr=False)
    unmet: list[str] = field(repr=False)
    """The names of the requirements that it misses."""
    outdated: bool = field(repr=False)
    """Its results come from an earlier version of your function, so it is off the front."""
    excluded: str | None = field(repr=False)
    """Why its result does not apply to the problem as it stands."""
    suspect: str | None = field(repr=False)
    """Why a version of code has a result that may be too good to be true."""
    feedback: str | None = field(repr=False)
    insight: str | None = field(repr=False)
    raw: dict[str, Any] = field(repr=False, compare=False)
    """The candidate as the command line's JSON has it."""


@dataclass(frozen=True, repr=False)
class Result:
    """Printing it gives a summary, and a notebook shows its front."""

    name: str
    objectives: list[str]
    status: Literal["completed", "paused", "failed"]
    """A run that has spent its budget is `paused`, since it goes on with a larger one."""
    stop_reason: str
    stop_message: str
    seed: int
    evaluations: int
    hypervolume: float
    candidates: list[Candidate]
    front: list[Candidate]
    best: Candidate | None
    """The most balanced member of the front, or the confirmed one of a noisy run. None without a front."""
    nearest: Candidate | None
    """If no candidate meets the requirements, the one that comes nearest."""
    confirmation: dict[str, Any] | None
    """The verdict on the gain over the seed in a noisy run."""
    test: dict[str, Any] | None
    """For a prompt problem, how the best and the seed compare on rows that the search never saw."""
    usage: dict[str, Any]
    """The calls to a model, their tokens and their cost."""
    summary: str
    svg: str | None
    """The chart of the front."""
    raw: dict[str, Any]
    """The whole result, as `paretoscope run --json` prints it."""

    def to_frame(self) -> pandas.DataFrame:
        """One row for each candidate, indexed by its id. It needs pandas."""
        from ._views import frame_of

        return frame_of(self)

    def __repr__(self) -> str:
        return self.summary

    def _repr_html_(self) -> str:
        from ._views import html_of

        return html_of(self)


def id_of(candidate: Candidate | int | None) -> Any:
    return candidate.id if isinstance(candidate, Candidate) else plain(candidate, "candidate")


def candidate_from(raw: dict[str, Any], read: Callable[[Mapping[str, Any]], Config]) -> Candidate:
    values = _fields_in(raw | {"raw": raw}, Candidate)
    values["config"] = read(raw["config"])
    for name in ("objectives", "metrics"):
        values[name] = raw[name] and {key: float(number) for key, number in raw[name].items()}
    values["failure"] = raw["failure"] and Failure(raw["failure"]["phase"], raw["failure"]["message"])
    return Candidate(**values)


def result_from(reply: dict[str, Any], read: Callable[[Mapping[str, Any]], Config]) -> Result:
    raw = reply["result"]
    values = _fields_in(raw | reply | {"raw": raw}, Result)
    candidates = values["candidates"] = [candidate_from(candidate, read) for candidate in raw["candidates"]]
    values["front"] = [candidates[number - 1] for number in raw["front"]]
    for name in ("best", "nearest"):
        values[name] = raw[name] and candidates[raw[name] - 1]
    return Result(**values)


def _fields_in(raw: Mapping[str, Any], kind: type[Candidate | Result]) -> dict[str, Any]:
    """Each field of the class, from the key that has its name in camel case. Some runs lack some keys."""
    return {each.name: raw.get(_in_camel_case(each.name)) for each in fields(kind)}


@functools.cache
def _in_camel_case(name: str) -> str:
    return re.sub("_(.)", lambda match: match[1].upper(), name)
