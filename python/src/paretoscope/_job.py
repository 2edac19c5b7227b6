"""One evaluation, as the user's function sees it."""

from __future__ import annotations

from ._engine import Engine, Message


class Job:
    """Your function is given this if it has a parameter named `job`."""

    def __init__(self, engine: Engine, call: Message) -> None:
        self.seed: int = call["seed"]
        """A seed for your own randomness, below 2**32. It repeats with the run's seed."""
        self.slot = 0
        """A number from 0 to `concurrency` - 1 that no other running evaluation has, such as a GPU's."""
        self.stopped = False
        """True once the run no longer wants this evaluation. What it then returns is ignored."""
        self._engine = engine
        self._call = call
