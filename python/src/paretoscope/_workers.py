"""Runs the evaluations that the engine asks for."""

import threading
import traceback
from collections.abc import Callable, Mapping
from queue import SimpleQueue
from typing import Any

from ._engine import Engine, Message
from ._errors import Stopped
from ._function import Function, failure_of
from ._job import Job
from ._values import Config

RAISED_BY_HAND = 'Only job.report may raise Stopped. To give up on a config, return {"error": "the reason"}.'


class Workers:
    """With a concurrency of 1 the function runs on the calling thread, where Ctrl-C reaches it.

    Otherwise each slot is a thread. They are daemons, so that Ctrl-C need not wait for a training.
    """

    def __init__(
        self,
        engine: Engine,
        function: Function | None,
        read: Callable[[Mapping[str, Any]], Config],
        concurrency: int,
    ) -> None:
        self._engine = engine
        self._function = function
        self._read = read
        self._concurrency = concurrency
        self._jobs: dict[int, Job] = {}
        self._queue: SimpleQueue[Job | None] = SimpleQueue()
        self._threads: list[threading.Thread] = []
        self._warned: set[object] = set()
        engine.urgent = {"evaluate": self._take, "abort": self._abort}

    def run_here(self, message: Message) -> None:
        self._run(message["job"], 0)

    def close(self, wait: bool) -> None:
        self._engine.urgent = {}
        for job in list(self._jobs.values()):
            job.stopped = True
        self._queue.put(None)
        for thread in self._threads if wait else []:
            thread.join()
        if self._function:
            self._function.close()

    def _take(self, call: Message) -> None:
        job = self._jobs[call["call"]] = Job(self._engine, call)
        if self._concurrency == 1:
            self._engine.post({"type": "job", "job": job})
            return
        self._queue.put(job)
        if (slot := len(self._threads)) < min(self._concurrency, len(self._jobs)):
            thread = threading.Thread(target=self._work, args=[slot], name=f"paretoscope-{slot}", daemon=True)
            thread.start()
            self._threads.append(thread)

    def _abort(self, message: Message) -> None:
        if job := self._jobs.get(message["call"]):
            job.stopped = True

    def _work(self, slot: int) -> None:
        while job := self._queue.get():
            try:
                self._run(job, slot)
            except BaseException as error:
                # Such as `sys.exit`, which means the whole program.
                self._engine.post({"type": "raise", "error": error})
        # Each thread passes the end on to the next.
        self._queue.put(None)

    def _run(self, job: Job, slot: int) -> None:
        call = job._call
        job.slot = slot
        try:
            subject, *row = call["values"]
            arguments = [self._read(subject) if isinstance(subject, dict) else subject, *row]
            result = self._function(arguments, job) if self._function and not job.stopped else None
        except Stopped:
            result = None if job.stopped else {"error": RAISED_BY_HAND}
        except Exception as error:
            result = {"error": failure_of(error)}
            self._warn_once(error, result["error"])
        finally:
            del self._jobs[call["call"]]
        self._engine.answer(call, result)

    def _warn_once(self, error: Exception, failure: str) -> None:
        """A slip in the function must not go unseen, and an expected failure must not fill the screen."""
        *_, (frame, line) = traceback.walk_tb(error.__traceback__)
        place = (type(error), frame.f_code.co_filename, line)
        if place not in self._warned:
            self._warned.add(place)
            text = (
                f"An evaluation failed, and the run goes on. Others that fail here are not shown.\n{failure}"
            )
            self._engine.post({"type": "said", "text": text})
