"""Requests and replies, as routes and tests see them."""
import json
import threading
from dataclasses import dataclass, field
from email.message import Message
from typing import Any


@dataclass
class Request:
    target: str  # as it was sent
    path: str  # decoded, and without the /api/v3 prefix
    query: dict[str, str]
    headers: Message = field(repr=False)
    received_at: float = field(repr=False)  # by time.monotonic()
    method: str = "GET"
    body: bytes = field(default=b"", repr=False)
    status: int | None = None  # None until it is answered
    charged: bool = False  # whether it counted against the rate limit

    @property
    def token(self) -> str | None:
        return str(self.headers.get("Authorization", "")).partition(" ")[2] or None

    @property
    def json(self) -> Any:
        return json.loads(self.body)


@dataclass
class Reply:
    """Content-Length, Date and gzip are added on the way out, unless `headers` has them."""

    status: int = 200
    body: bytes = field(default=b"", repr=False)
    headers: dict[str, str] = field(default_factory=dict)
    cut_at: float | None = None  # the share of the body that is sent before the line is dropped
    resume: threading.Event | None = None  # with `cut_at`: the rest is sent once this is set

    @staticmethod
    def of(data: object, status: int = 200, headers: dict[str, str] | None = None) -> "Reply":
        return Reply(status, json.dumps(data, separators=(",", ":")).encode(),
                     {"Content-Type": "application/json; charset=utf-8", **(headers or {})})

    @staticmethod
    def error(status: int, message: str = "Server Error",
              headers: dict[str, str] | None = None) -> "Reply":
        return Reply.of({"message": message, "status": str(status)}, status, headers)

    @staticmethod
    def hang_up() -> "Reply":
        """Closes the connection without a word."""
        return Reply(0)

    @property
    def json(self) -> Any:
        return json.loads(self.body)

    @json.setter
    def json(self, data: object) -> None:
        self.body = Reply.of(data).body


@dataclass
class RateLimit:
    limit: int = 5000
    used: int = 0
    reset_at: int = 0

    def headers(self) -> dict[str, str]:
        return {"X-RateLimit-Limit": str(self.limit), "X-RateLimit-Used": str(self.used),
                "X-RateLimit-Remaining": str(max(self.limit - self.used, 0)),
                "X-RateLimit-Reset": str(self.reset_at), "X-RateLimit-Resource": "core"}


class Refusal(Exception):
    """Ends a route with one of GitHub's errors."""

    def __init__(self, status: int = 404, message: str = "Not Found") -> None:
        super().__init__(message)
        self.reply = Reply.error(status, message)
