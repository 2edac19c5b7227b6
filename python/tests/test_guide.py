"""Runs each example of the guide that names a file, in their order."""

import importlib
import re
from pathlib import Path

import pytest

GUIDE = Path(__file__).parents[2] / "docs" / "python.md"


def test_the_examples_of_the_guide_run(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, caplog: pytest.LogCaptureFixture
) -> None:
    examples = re.findall(
        r"^```python (\w+)\.py\n(.*?)^```$", GUIDE.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )
    for name, source in examples:
        (tmp_path / f"{name}.py").write_text(source, "utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    ran = {name: importlib.import_module(name) for name, _ in examples}

    assert [record.message for record in caplog.records if record.name == "paretoscope"] == []
    assert max(candidate.objectives["accuracy"] for candidate in ran["forest"].result.front) > 0.9
    assert ran["deeper"].result.evaluations == 24
    assert any(candidate.stopped_at for candidate in ran["network"].result.candidates)
    assert ran["oven"].session.result().evaluations == 12
    assert [candidate.author for candidate in ran["translated"].result.candidates].count("import") >= 5
