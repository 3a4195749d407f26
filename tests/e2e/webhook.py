"""A stand-in for a chat service's webhook."""
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer


class Webhook(HTTPServer):
    """Keeps the `texts` that it is sent. Once it has `capacity` of them it answers 503."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Receiver)
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        self.texts: list[str] = []
        self.capacity = 1000
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class Receiver(BaseHTTPRequestHandler):
    server: Webhook

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        has_room = len(self.server.texts) < self.server.capacity
        if has_room:
            self.server.texts.append(body["text"])
        self.send_response(200 if has_room else 503)
        self.end_headers()

    def log_message(self, format: str, *arguments: object) -> None:
        pass
