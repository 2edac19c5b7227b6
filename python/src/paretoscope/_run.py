"""A run that is open in the engine. `optimize` and `Session` are both built on it."""

from __future__ import annotations

import dataclasses
import os
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

from ._engine import Engine, Message
from ._models import Chat, Model
from ._result import Candidate, Result, Revision, candidate_from, result_from
from ._terminal import Terminal, is_watched
from ._values import ConfigReader, Problem, name_only, plain

_Path: TypeAlias = str | os.PathLike[str]
Trials: TypeAlias = Iterable[tuple[Mapping[str, Any], Any]] | _Path | Mapping[str, _Path]
Revise: TypeAlias = bool | Callable[[Revision], bool | None]


class OpenRun:
    def __init__(
        self,
        problem: Problem,
        *,
        role: str | None,
        source: str | None,
        log: str | os.PathLike[str] | None,
        revise: Revise,
        trials: Trials,
        model: Model | Chat | None,
        progress: bool,
        on_candidate: Callable[[Candidate], object] | None,
        settings: Mapping[str, Any],
        task_model: Model | str | None = None,
    ) -> None:
        self.log = None if log is None else os.fspath(log)
        opening = {
            "problem": plain(problem, "problem"),
            "role": role,
            "source": source,
            "log": self.log,
            "revise": "ask" if callable(revise) else bool(revise),
            "trials": _trials(trials),
            "model": _model(model),
            "task_model": task_model if isinstance(task_model, str) else _model(task_model),
            "settings": {name: plain(value, name) for name, value in settings.items()},
            "notices": [
                name for name, wanted in [("progress", progress), ("candidate", on_candidate)] if wanted
            ],
        }
        self.configs = ConfigReader(problem)
        self.terminal = Terminal()
        self.handlers: dict[str, Callable[[Message], object]] = {
            "said": self.terminal.warn,
            "progress": self.terminal.show_progress,
            "parameters": lambda message: setattr(self.configs, "parameters", message["parameters"]),
        }
        if on_candidate:
            self.handlers["candidate"] = lambda message: on_candidate(self.candidate(message["candidate"]))
        if isinstance(model, Chat):
            self.handlers["chat"] = lambda call: self.engine.answer(
                call, plain(model.ask(call["text"]), "reply")
            )
        if callable(revise):
            self.handlers["revise"] = lambda call: self.engine.answer(
                call, revise(Revision(call["changes"], call["effects"])) is not False
            )
        self._calling = threading.RLock()
        self._opened_browser: bool | None = None
        """None while there is no workbench."""
        self.engine = Engine()
        try:
            self.call("open", **opening)
        except BaseException:
            self.engine.close()
            raise

    def call(self, method: str, /, **params: Any) -> Any:
        with self._calling:
            return self.engine.call(method, params, self.handlers)

    def candidate(self, raw: dict[str, Any]) -> Candidate:
        return candidate_from(raw, self.configs.read)

    def result(self) -> Result:
        return result_from(self.call("result"), self.configs.read)

    def watch(self, port: int | None) -> str:
        url: str = self.call("watch", port=port)
        print(f"Paretoscope is at {url}", file=sys.stderr, flush=True)
        self._opened_browser = is_watched() and _has_desktop() and webbrowser.open(url)
        return url

    def close(self) -> None:
        """Ends the engine, once a page that shows the run has its last events."""
        try:
            if self._opened_browser is not None and self.engine.is_open:
                self.engine.request("finish", {}).exception()
                self.engine.request("deliver", {"expected": self._opened_browser}).exception()
        finally:
            self.terminal.close()
            self.engine.close()


def _has_desktop() -> bool:
    """Without one, `webbrowser` would start a browser in the terminal, and wait for it."""
    return sys.platform != "linux" or any(map(os.environ.get, ["DISPLAY", "WAYLAND_DISPLAY", "BROWSER"]))


def _model(model: Model | Chat | None) -> object:
    if isinstance(model, Model):
        return dataclasses.asdict(model)
    if model is None:
        return None
    if isinstance(model, Chat):
        return "chat"
    raise TypeError(f"model must be a paretoscope.Model or a paretoscope.Chat, not a {type(model).__name__}.")


def _trials(trials: Trials) -> object:
    if isinstance(trials, str | os.PathLike):
        return {"path": os.fspath(trials)}
    if isinstance(trials, Mapping):
        if "path" not in trials:
            raise TypeError('As a dictionary, trials must have "path", and may have keys such as "study".')
        return {**trials, "path": os.fspath(trials["path"])}
    listed: list[object] = []
    for index, trial in enumerate(trials):
        if not isinstance(trial, tuple | list) or len(trial) != 2:
            raise TypeError(f"trials[{index}] must be a pair of a config and its result.")
        place = f"trials[{index}]"
        listed.append({"config": plain(trial[0], place), "result": plain(trial[1], place, name_only)})
    return listed
