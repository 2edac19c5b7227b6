"""One evaluation, as the user's function sees it."""

from __future__ import annotations

from typing import Any

from ._engine import Engine, Message
from ._errors import Stopped
from ._values import name_only, plain


class Job:
    """Your function is given this if it takes one more argument, or one named `job`."""

    def __init__(self, engine: Engine, call: Message) -> None:
        self.seed: int = call["seed"]
        """A seed for your own randomness, below 2**32. It repeats with the run's seed."""
        self.slot = 0
        """A number from 0 to `concurrency` - 1 that no other running evaluation has, such as a GPU's."""
        self.stopped = False
        """True once the run no longer wants this evaluation. What it then returns is ignored."""
        self.examples: list[dict[str, Any]] = call["examples"]
        """In a prompt problem with `examples`, the training rows that the text `examples` is made of."""
        self._engine = engine
        self._call = call

    def report(self, step: int, values: Any) -> None:
        """Reports the objectives after a step, counted from 1, in any form that your function may return.

        Raises:
            Stopped: If the evaluation should end here. Let it pass, and the run goes on with the next.
        """
        if not self.stopped:
            report = {"step": plain(step, "step"), "values": plain(values, "values", name_only)}
            error = self._engine.request("report_job", {"call": self._call["call"], **report}).exception()
            if error and not self.stopped:
                raise error
        if self.stopped:
            raise Stopped
