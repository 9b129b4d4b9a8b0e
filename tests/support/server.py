"""A chat-completions server on loopback, with a Python function for a model."""

import base64
import contextlib
import http.client
import io
import json
import threading
from dataclasses import dataclass
from functools import cached_property

from PIL import Image

from support.loopback import Loopback, QuietHandler
from support.swatches import click_square


@dataclass
class Request:
    path: str
    headers: dict
    body: dict
    client: str = ""

    @cached_property
    def parts(self):
        turns = self.body.get("messages") or self.body["input"]
        contents = (turn["content"] for turn in turns if "content" in turn)
        return [
            part
            for content in contents
            for part in ([{"text": content}] if isinstance(content, str) else content)
        ]

    @property
    def text(self):
        return "\n".join(part["text"] for part in self.parts if "text" in part)

    @property
    def image_bytes(self):
        (url,) = (part["image_url"]["url"] for part in self.parts if "image_url" in part)
        return base64.b64decode(url.partition(",")[2])

    @property
    def image(self):
        return Image.open(io.BytesIO(self.image_bytes))


@dataclass
class Response:
    """What a model function returns in place of text. Status 0 drops the connection."""

    status: int
    body: object = b""
    headers: tuple = ()


def completion(text, finish_reason="stop", **message):
    choice = {
        "index": 0,
        "finish_reason": finish_reason,
        "message": {"role": "assistant", "content": text, **message},
    }
    usage = {"prompt_tokens": 1000, "completion_tokens": 10, "total_tokens": 1010}
    body = {"id": "c", "object": "chat.completion", "created": 0, "model": "m"}
    return Response(200, {**body, "choices": [choice], "usage": usage})


def sees_squares(request):
    return click_square(request.image, request.text)


class Server(Loopback):
    """`with Server(model) as server`: `model(request)` returns text or a Response."""

    request_queue_size = 256
    served_as = None  # the name that it reports, if not the one that it is asked for

    def __init__(self, model=sees_squares, host="127.0.0.1"):
        super().__init__(_Handler, host)
        self.model = model
        self.url += "/v1"
        self.requests = []
        self.in_flight = self.most_in_flight = 0
        self.lock = threading.Condition()
        self._connections = set()

    def process_request(self, request, client_address):
        with self.lock:
            self._connections.add(request)
        super().process_request(request, client_address)

    def shutdown_request(self, request):
        super().shutdown_request(request)
        with self.lock:
            self._connections.discard(request)
            self.lock.notify_all()

    def settle(self):
        """Waits until the last requests of a client that has ended are in `requests`."""
        # Connections are accepted in order, so every earlier one is known once this is answered.
        with contextlib.closing(http.client.HTTPConnection(*self.server_address)) as last:
            last.request("GET", "/v1/models")
            last.getresponse().read()
        with self.lock:
            assert self.lock.wait_for(lambda: not self._connections, timeout=60)

    def option(self, name="m", **keys):
        """The --model option for a card that points here."""
        card = {"name": name, "backend": "openai", "model": "m", "base_url": self.url, **keys}
        return "--model=" + ",".join(f"{key}={value}" for key, value in card.items())

    def answer(self, request):
        with self.lock:
            self.requests.append(request)
            self.in_flight += 1
            self.most_in_flight = max(self.most_in_flight, self.in_flight)
        try:
            result = self.model(request)
        finally:
            with self.lock:
                self.in_flight -= 1
        if not isinstance(result, str):
            return result
        response = completion(result)
        response.body["model"] = self.served_as or request.body.get("model")
        return response


class _Handler(QuietHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with contextlib.suppress(ConnectionError):  # tests kill their clients
            super().handle()

    def do_GET(self):
        self._send(Response(200, {"object": "list", "data": [{"id": "m", "object": "model"}]}))

    def do_POST(self):
        length = int(self.headers["Content-Length"])
        body = self.rfile.read(length)
        if len(body) < length:
            raise ConnectionError
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(self.path, headers, json.loads(body), self.client_address[0])
        self._send(self.server.answer(request))

    def _send(self, response):
        if response.status == 0:
            raise ConnectionError
        body = response.body
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(response.status)
        standard = [("Content-Type", "application/json"), ("Content-Length", str(len(body)))]
        for name, value in [*standard, *response.headers]:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
