"""The language models that can propose candidates."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

Provider = Literal["anthropic", "openai", "azure", "google", "openrouter", "ollama", "compatible"]


@dataclass(frozen=True)
class Model:
    """A model at a provider. Without `key`, the provider's usual variable of the environment is read."""

    provider: Provider
    model: str
    key: str | None = field(default=None, repr=False, kw_only=True)
    base_url: str | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class Chat:
    """A model that you reach yourself. `ask` gives its reply to a text, or None to skip the question."""

    ask: Callable[[str], str | None]
