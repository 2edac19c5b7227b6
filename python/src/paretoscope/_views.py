"""A result as a pandas frame, and as HTML for a notebook."""

from __future__ import annotations

from base64 import b64encode
from html import escape
from typing import TYPE_CHECKING, Any

from ._result import Candidate, Result

if TYPE_CHECKING:
    import pandas

MOST_ROWS = 20
LONGEST_CELL = 120
GROUPS = ("config", "objectives", "metrics")


def frame_of(result: Result) -> pandas.DataFrame:
    import pandas

    front = {candidate.id for candidate in result.front}
    columns: dict[str, list[Any]] = {}
    facts: dict[str, list[Any]] = {
        "on_front": [each.id in front for each in result.candidates],
        "generation": [each.generation for each in result.candidates],
        "author": [each.author for each in result.candidates],
        "stopped_at": [each.stopped_at for each in result.candidates],
        "unmet": [each.unmet for each in result.candidates],
        "excluded": [each.excluded for each in result.candidates],
        "failure": [each.failure and each.failure.message for each in result.candidates],
    }
    for group in GROUPS:
        values = [getattr(each, group) or {} for each in result.candidates]
        names = result.objectives if group == "objectives" else _names_in(values)
        for name in names:
            columns[f"{group}.{name}" if name in columns else name] = [each.get(name) for each in values]
    if any(each.reports for each in result.candidates):
        # A stopped candidate has no objectives, so these are all that there is to judge it by.
        last: list[dict[str, float]] = [
            each.reports[-1]["values"] if each.reports else {} for each in result.candidates
        ]
        facts |= {f"reported_{name}": [each.get(name) for each in last] for name in result.objectives}
    for name, column in facts.items():
        columns[f"candidate.{name}" if name in columns else name] = column
    return pandas.DataFrame(columns, index=pandas.Index([each.id for each in result.candidates], name="id"))


def html_of(result: Result) -> str:
    """Every text is escaped. The chart is an image, in which a browser runs no script."""
    heading = f"<p><strong>{escape(result.name)}</strong>: {escape(result.stop_message)}</p>"
    # A prompt run's summary has the best texts in full, and the verdict on them.
    if result.svg is None or "test" in result.raw:
        return f"<div>{heading}<pre>{escape(result.summary)}</pre></div>"
    source = f"data:image/svg+xml;base64,{b64encode(result.svg.encode()).decode()}"
    chart = f'<img src="{source}" alt="The Pareto front of {escape(result.name)}" style="max-width:100%">'
    summary = f"<details><summary>Summary</summary><pre>{escape(result.summary)}</pre></details>"
    return f"<div>{heading}{chart}{_front_table(result)}{summary}</div>"


def _front_table(result: Result) -> str:
    def place(candidate: Candidate) -> tuple[bool, list[float]]:
        return candidate is not result.best, list((candidate.objectives or {}).values())

    members = sorted(result.front, key=place)[:MOST_ROWS]
    parameters = _names_in([each.config for each in members])

    def row(candidate: Candidate) -> str:
        label = f"{candidate.id} (best)" if candidate is result.best else candidate.id
        objectives = [(candidate.objectives or {}).get(name, "") for name in result.objectives]
        return _row("td", [label, *objectives, *(candidate.config.get(name, "") for name in parameters)])

    hidden = len(result.front) - len(members)
    more = f"<p>The front has {hidden} more, which are in <code>result.front</code>.</p>" if hidden else ""
    head = _row("th", ["candidate", *result.objectives, *parameters])
    return f"<table><thead>{head}</thead><tbody>{''.join(map(row, members))}</tbody></table>{more}"


def _row(tag: str, values: list[Any]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(_cell(value))}</{tag}>' for value in values)}</tr>"


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.0f}" if 1e4 <= abs(value) < 1e12 else f"{value:.4g}"
    text = str(value)
    return text if len(text) <= LONGEST_CELL else f"{text[: LONGEST_CELL - 1]}…"


def _names_in(records: list[dict[str, Any]]) -> list[str]:
    return list(dict.fromkeys(name for record in records for name in record))
