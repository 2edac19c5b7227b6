"""Turns Python's values into JSON's, and a config back into the values that the problem was written with."""

import dataclasses
import math
import os
from collections.abc import Callable, Mapping
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, NoReturn, TypeAlias

Config: TypeAlias = dict[str, Any]
"""A value for each active parameter."""

Problem: TypeAlias = Mapping[str, Any] | str | os.PathLike[str]
"""A problem file's content, or its path."""

DEEPEST = 64


def refuse(value: object, place: str) -> NoReturn:
    raise TypeError(f"{place} is a {type(value).__name__}, which can't be written as JSON.")


def name_only(value: object, place: str) -> str:
    """Stands in for something that a result holds beside its numbers, such as a trained model."""
    return f"<{type(value).__name__}>"


def plain(value: Any, place: str, other: Callable[[object, str], Any] = refuse, depth: int = 0) -> Any:
    """The value in JSON's types. `other` is given what has no such form, with its place."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, float | Decimal | Real):
        number = float(value)
        if math.isfinite(number):
            return number
        return {"$float": "NaN" if math.isnan(number) else "Infinity" if number > 0 else "-Infinity"}
    if depth > DEEPEST:
        raise TypeError(f"{place[:60]}… is nested more than {DEEPEST} levels deep.")
    if isinstance(value, Mapping):
        return {str(key): plain(item, f"{place}.{key}", other, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple | range) and not hasattr(value, "_asdict"):
        return [plain(item, f"{place}[{index}]", other, depth + 1) for index, item in enumerate(value)]
    simpler = _simpler(value)
    return other(value, place) if simpler is value else plain(simpler, place, other, depth + 1)


def _simpler(value: Any) -> Any:
    """Unwraps named tuples, data classes, paths, dates, and the values of numpy, pandas and PyTorch."""
    if isinstance(value, type):
        return value
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "columns") and hasattr(value, "to_dict"):
        return value.to_dict("records")
    for method in ("_asdict", "to_dict", "isoformat", "tolist"):
        if hasattr(value, method):
            return getattr(value, method)()
    return value


class ConfigReader:
    """JSON can't tell 1.0 from 1 or a tuple from a list, but libraries such as scikit-learn do."""

    def __init__(self, problem: Problem) -> None:
        self.parameters: Mapping[str, Any] = {}
        """The run's parameters, as the engine has them."""
        self.problem = problem

    def read(self, config: Mapping[str, Any]) -> Config:
        return {name: self._value(name, value) for name, value in config.items()}

    def _value(self, name: str, value: Any) -> Any:
        if self.parameters.get(name, {}).get("type") == "float" and type(value) is int:
            return float(value)
        given = self.problem.get("parameters", {}) if isinstance(self.problem, Mapping) else {}
        for choice in given.get(name, {}).get("choices", ()):
            same = plain(choice, name)
            # To Python, True equals 1. A list is not shared, since the function may change it.
            if same == value and isinstance(same, bool) == isinstance(value, bool):
                return value if isinstance(choice, list) else choice
        return value
