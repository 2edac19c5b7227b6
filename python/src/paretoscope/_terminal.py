"""What a run shows while it goes: a progress bar, and the engine's warnings."""

import contextlib
import logging
import sys
from typing import Any

from ._engine import Message

logger = logging.getLogger("paretoscope")


def is_watched() -> bool:
    """Whether a person sees standard error as it is written, in a terminal or a notebook."""
    return "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())


class Terminal:
    def __init__(self) -> None:
        self._bar: Any = None

    def show_progress(self, progress: Message) -> None:
        if self._bar is None:
            from tqdm import tqdm

            self._bar = tqdm(
                desc=_printable(progress["name"]),
                total=progress["total"],
                initial=progress["done"],
                unit="eval",
                mininterval=0,
                miniters=0,
                # Results come in bursts, so only the mean rate says how long the run will take.
                smoothing=0,
                dynamic_ncols=True,
            )
        self._bar.total = progress["total"]
        self._bar.set_postfix_str(_printable(progress["text"]), refresh=False)
        self._bar.update(progress["done"] - self._bar.n)

    def warn(self, message: Message) -> None:
        with (
            contextlib.nullcontext() if self._bar is None else self._bar.external_write_mode(file=sys.stderr)
        ):
            logger.warning("%s", _printable(message["text"]))

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._bar = None


def _printable(text: str) -> str:
    """A text from a problem or a result must not move the cursor or retitle the window."""
    return "".join(each if each.isprintable() or each in "\n\t" else ascii(each)[1:-1] for each in text)
