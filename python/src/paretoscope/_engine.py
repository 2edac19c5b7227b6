"""The engine's process, and the lines of JSON that go to it and come back."""

from __future__ import annotations

import contextlib
import itertools
import json
import os
import shutil
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, TypeAlias

from ._errors import ParetoscopeError

Message: TypeAlias = dict[str, Any]
Handlers: TypeAlias = Mapping[str, Callable[[Message], object]]

MAIN = Path(__file__).parent / "_bundle" / "engine" / "main.mjs"
OLDEST_NODE = (20, 19)
GET_NODE = 'Get it from https://nodejs.org, or with "conda install -c conda-forge nodejs".'
SECONDS_TO_END = 10
# On Windows, Ctrl-C does not interrupt a wait that has no end.
SECONDS_A_WAIT = 0.25


class Engine:
    """One Node process, which holds one run. It ends when its input closes, as it does when Python ends."""

    def __init__(self) -> None:
        self._node = _find_node()
        self._process = _start(self._node)
        assert self._process.stdin
        self._input: IO[bytes] = self._process.stdin
        self._writing = threading.Lock()
        self._numbers = itertools.count(1)
        self._replies: dict[int, Future[Any]] = {}
        self._inbox: SimpleQueue[Message] = SimpleQueue()
        self._ended = False
        self._forked = False
        self.urgent: Handlers = {}
        """Handlers that run on the reading thread, so that they work while the calling thread is busy."""
        _running.add(self)
        self._errors = threading.Thread(target=self._read_errors, name="paretoscope-errors", daemon=True)
        self._errors.start()
        threading.Thread(target=self._read, name="paretoscope-reader", daemon=True).start()

    @property
    def is_open(self) -> bool:
        return not (self._ended or self._forked or self._input.closed)

    def request(self, method: str, params: Mapping[str, Any]) -> Future[Any]:
        """Sends a request. Any thread may do so, and wait for the reply."""
        number = next(self._numbers)
        reply = self._replies[number] = Future()
        self._send({"request": number, "method": method, "params": params})
        if self._ended:
            self._fail_requests()
        return reply

    def call(self, method: str, params: Mapping[str, Any], handlers: Handlers) -> Any:
        """Sends a request, and gives the engine's other messages to their handlers until the reply comes."""
        reply = self.request(method, params)
        reply.add_done_callback(lambda _: self.post({"type": "done", "reply": reply}))
        while True:
            try:
                message = self._inbox.get(timeout=SECONDS_A_WAIT)
            except Empty:
                continue
            if message.get("reply") is reply:
                return reply.result()
            if handler := handlers.get(message["type"]):
                handler(message)

    def answer(self, call: Message, value: Any) -> None:
        self._send({"answer": call["call"], "value": value})

    def post(self, message: Message) -> None:
        """Hands a message to the thread that is in `call`."""
        self._inbox.put(message)

    def close(self) -> None:
        """Ends the process, which first pauses its run."""
        if self._forked:
            return
        try:
            with contextlib.suppress(OSError):
                self._input.close()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(SECONDS_TO_END)
        finally:
            self._process.kill()
            self._process.wait()

    def _send(self, message: Message) -> None:
        line = json.dumps(message, allow_nan=False).encode() + b"\n"
        # If the process has gone, the reading thread says so.
        with self._writing, contextlib.suppress(OSError, ValueError):
            self._input.write(line)
            self._input.flush()

    def _read(self) -> None:
        assert self._process.stdout
        try:
            with self._process.stdout as lines:
                for line in lines:
                    # A wrapper of Node, such as a version manager, may print lines of its own.
                    if line.startswith(b'{"type"') and line.endswith(b"\n"):
                        self._receive(json.loads(line))
            self._errors.join(1)
        finally:
            self._ended = True
            self._fail_requests()

    def _receive(self, message: Message) -> None:
        if message["type"] != "reply":
            self.urgent.get(message["type"], self.post)(message)
        elif "error" in message:
            self._replies.pop(message["request"]).set_exception(ParetoscopeError(message["error"]))
        else:
            self._replies.pop(message["request"]).set_result(message["result"])

    def _read_errors(self) -> None:
        assert self._process.stderr
        with self._process.stderr as lines:
            for line in lines:
                self.post({"type": "said", "text": line.decode(errors="replace").rstrip()})

    def _fail_requests(self) -> None:
        for number in list(self._replies):
            if reply := self._replies.pop(number, None):
                reply.set_exception(ParetoscopeError(self._why_ended()))

    def _why_ended(self) -> str:
        if self._input.closed:
            return "The run has been closed."
        version = subprocess.run([self._node, "--version"], capture_output=True, text=True).stdout.strip()
        numbers = tuple(int(part) for part in version.lstrip("v").split(".")[:2] if part.isdigit())
        if numbers < OLDEST_NODE:
            return f"{_NEEDS_NODE}, and {self._node} is {version or 'not working'}. {GET_NODE}"
        return f"The engine ended with the status {self._process.wait()}. A log has every result until then."

    def _leave_to_parent(self) -> None:
        """A forked child must not hold the input open, or the engine would outlive a killed parent."""
        self._forked = True
        if not self._input.closed:
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, self._input.fileno(), inheritable=False)
            os.close(nowhere)


_NEEDS_NODE = "Paretoscope needs Node {}.{} or later".format(*OLDEST_NODE)
_running: weakref.WeakSet[Engine] = weakref.WeakSet()


def _find_node() -> str:
    node = shutil.which("node")
    if node is None:
        raise ParetoscopeError(f"{_NEEDS_NODE} on the PATH. {GET_NODE}")
    return node


def _start(node: str) -> subprocess.Popen[bytes]:
    """The process has a group of its own, so that Ctrl-C reaches only Python, which then pauses the run."""
    pipe = subprocess.PIPE
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(
        [node, MAIN], stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True, creationflags=flags
    )


def _after_fork() -> None:
    for engine in list(_running):
        engine._leave_to_parent()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_after_fork)
