import json
from pathlib import Path
from typing import Any

from provider import provider

import paretoscope

ROWS = [{"word": f"word{number}"} for number in range(60)]
BETTER = "Answer in capitals."


def test_a_pipeline_gets_components_and_a_row_and_its_trace_reaches_the_reflection() -> None:
    problem = {"kind": "prompt", "components": {"style": "Answer."}, "dataset": {"rows": ROWS}}

    def evaluate(components: dict[str, str], row: dict[str, str]) -> dict[str, Any]:
        trace = [{"component": "style", "retrieved": f"page of {row['word']}"}]
        return {"score": "capitals" in components["style"], "feedback": "Use capitals.", "trace": trace}

    with provider(lambda _: f"```\n{BETTER}\n```") as (model, received):
        result = paretoscope.optimize(problem, evaluate, model=model, budget=150, seed=1, minibatch=2)

    assert result.best
    assert result.best.config == {"style": BETTER}
    assert result.test
    assert result.test["verdict"] == "better"
    assert received[0][1].count("page of word") == 2
    assert BETTER in result._repr_html_()


def test_a_scorer_gets_the_task_models_output_for_rows_beside_the_problem_file(tmp_path: Path) -> None:
    (tmp_path / "rows.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in ROWS[:12]))
    (tmp_path / "words.yaml").write_text(
        "kind: prompt\ncomponents: {style: Answer.}\n"
        "steps: [{system: '{{style}}', user: '{{word}}'}]\ndataset: {file: rows.jsonl}\n"
    )
    scored = []

    def score(output: str, row: dict[str, str]) -> float:
        scored.append((output, row["word"][:4]))
        return 1

    with provider(lambda body: f"from {json.loads(body)['model']}") as (model, _):
        paretoscope.optimize(tmp_path / "words.yaml", score=score, model=model, task_model="small", budget=40)

    assert set(scored) == {("from small", "word")}
