"""The second reader, with written answers about an invented bombing."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import crossread
import pytest

REPORT = "A bomb killed 12 people in Quetta on Tuesday, the army said. Doctors counted 31 bodies by nightfall."


def completion(body):
    mark = int(re.search(r"31\u2039(\d+)", body["messages"][1]["content"])[1])
    killed = {"whole": [mark], "toll": {"add": [mark], "plain": True}}
    labels = {"kind": "bombing", "killed": killed, "wounded": {}, "missing": {}}
    message = {"content": json.dumps(labels)}
    return {"model": "mock-7b", "choices": [{"message": message, "finish_reason": "stop"}]}


@pytest.fixture
def server():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.dumps(completion(json.loads(self.rfile.read(int(self.headers["content-length"]))))).encode()
            self.send_response(200)
            self.send_header("content-length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Handler) as mock:
        threading.Thread(target=mock.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{mock.server_port}"
        mock.shutdown()


def answers_to(report, folder):
    [request] = crossread.ask(report, "mock-7b")
    line = {"custom_id": request["custom_id"], "response": {"status_code": 200, "body": completion(request["body"])}}
    (folder / "answers.jsonl").write_text(json.dumps(line))
    return crossread.SecondReader(answers=folder / "answers.jsonl")


def test_a_server_is_asked_once(server, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    second = crossread.SecondReader(server, "mock-7b", cache=tmp_path)
    comparison = crossread.compare(REPORT, second_reader=second)
    assert (comparison.record.killed.best, comparison.read_by) == (31, ["mock-7b"])
    assert comparison.reports[0].labels.model.name == "mock-7b"
    assert crossread.stories(REPORT, second_reader=second)[0].record == comparison.record
    assert second.usage["requests"] == 1


def test_the_answers_to_a_batch_serve_as_well(tmp_path):
    checked = crossread.check("The bomb killed 31 people.", REPORT, second_reader=answers_to(REPORT, tmp_path))
    assert checked.sources[0].labels.model.name == "mock-7b"


def test_an_event_without_an_answer_is_named_and_read_by_the_built_in_reader(tmp_path):
    second = answers_to(REPORT, tmp_path)
    with pytest.warns(crossread.InputWarning, match="only the built-in reader"):
        comparison = crossread.compare("Nine miners died in a gas leak.", second_reader=second)
    assert (comparison.record.killed.best, comparison.read_by) == (9, [])


def test_a_url_needs_a_model():
    with pytest.raises(ValueError, match="a url and a model"):
        crossread.SecondReader("http://127.0.0.1:9")
