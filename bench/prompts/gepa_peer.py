"""Runs the gepa package on tasks that the parent process scores and reflects on, over lines of JSON."""

import json
import sys

import gepa
from gepa.core.adapter import EvaluationBatch


def ask(**request):
    print(json.dumps(request), flush=True)
    return json.loads(sys.stdin.readline())


class Adapter:
    propose_new_texts = None

    def evaluate(self, batch, candidate, capture_traces=False):
        results = ask(type="score", components=candidate, rows=list(batch))
        scores = [result["score"] for result in results]
        return EvaluationBatch(outputs=scores, scores=scores, trajectories=results if capture_traces else None)

    def make_reflective_dataset(self, candidate, eval_batch, components_to_update):
        examples = [{"Feedback": result["feedback"]} for result in eval_batch.trajectories]
        return {name: examples for name in components_to_update}


class Silent:
    def log(self, message):
        pass


while line := sys.stdin.readline():
    job = json.loads(line)
    result = gepa.optimize(
        **job,
        adapter=Adapter(),
        reflection_lm=lambda prompt: ask(type="reflect", prompt=prompt),
        logger=Silent(),
    )
    print(json.dumps({"type": "result", "result": result.to_dict()}), flush=True)
