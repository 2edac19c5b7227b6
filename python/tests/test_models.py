import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from problems import POOL, measure

import paretoscope
from paretoscope import Chat, Config, Model, ParetoscopeError

KEY = "sk-test-0123456789abcdef"
PROPOSAL = {"workers": 21, "batch": 7}
REPLY = json.dumps({"candidates": [{"config": PROPOSAL, "reason": "A guess."}]})


def test_a_key_reaches_its_provider_and_nothing_else(tmp_path: Path) -> None:
    received = []

    class Provider(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            received.append(self.headers["Authorization"])
            self.rfile.read(int(self.headers["Content-Length"]))
            chunk = {"choices": [{"index": 0, "delta": {"content": REPLY}, "finish_reason": "stop"}]}
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            self.wfile.write(f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n".encode())

    def evaluate(config: Config) -> float:
        raise PermissionError(f"{KEY} was refused")

    log = tmp_path / "run.jsonl"
    with HTTPServer(("127.0.0.1", 0), Provider) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        model = Model("compatible", "small", key=KEY, base_url=f"http://127.0.0.1:{server.server_port}/v1")
        result = paretoscope.optimize(POOL, evaluate, model=model, proposer="model", budget=1, log=log)
        server.shutdown()

    assert set(received) == {f"Bearer {KEY}"}
    assert result.candidates[0].config == PROPOSAL
    assert "[key] was refused" in log.read_text()
    assert KEY not in log.read_text() + repr(model) + json.dumps(result.raw)


def test_a_missing_key_names_its_variable(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.delenv("OPENROUTER_API_KEY", raising=False)
    with pytest.raises(ParetoscopeError, match="Set OPENROUTER_API_KEY"):
        paretoscope.optimize(POOL, measure, model=Model("openrouter", "any"), budget=0)


def test_a_function_can_be_the_model() -> None:
    result = paretoscope.optimize(POOL, measure, model=Chat(lambda _: REPLY), budget=1)
    assert (result.candidates[0].config, result.candidates[0].reason) == (PROPOSAL, "A guess.")
