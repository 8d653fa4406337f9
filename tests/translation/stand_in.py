"""A chat server on loopback, in place of a language model."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Asked(NamedTuple):
    path: str
    authorization: str | None
    model: str
    turns: list[str]

    @property
    def passage(self):
        return self.turns[1]


class Answer(NamedTuple):
    status: int  # 0 drops the connection
    body: str = ""
    headers: tuple = ()


def completion(words, finish_reason="stop"):
    choice = {"message": {"role": "assistant", "content": words}, "finish_reason": finish_reason}
    return Answer(200, json.dumps({"choices": [choice]}))


def shouted(asked):
    """Its idea of a translation, which spoils any code, formula or link that it is shown."""
    return asked.passage.upper()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        turns = [turn["content"] for turn in body["messages"]]
        asked = Asked(self.path, self.headers["Authorization"], body["model"], turns)
        self.server.asked.append(asked)
        answer = self.server.answer(asked)
        if answer is None:
            answer = shouted(asked)
        if isinstance(answer, str):
            answer = completion(answer)
        if answer.status:
            self.send_response(answer.status)
            for header in answer.headers:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(answer.body.encode())

    def do_GET(self):
        self.server.asked.append(Asked(self.path, self.headers["Authorization"], "", []))
        self.send_error(405)

    def log_message(self, *_):
        pass


@contextmanager
def stand_in():
    """Set its `answer` to a function that gives words, an `Answer`, or None for the usual."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.asked = []
        server.answer = lambda asked: None
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
