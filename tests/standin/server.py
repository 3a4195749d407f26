"""HTTP on loopback. It starts and stops at once, since each test has a server of its own."""
import gzip
import socket
import ssl
import threading
from collections.abc import Callable
from contextlib import suppress
from email.message import Message
from http import HTTPStatus
from http.client import HTTPException, parse_headers
from io import BufferedReader

from standin.messages import Reply

Handler = Callable[[str, str, Message, bytes], Reply]  # method, target, headers, body

PHRASES = {status.value: status.phrase for status in HTTPStatus}


class Server:
    def __init__(self, handler: Handler, port: int, tls: ssl.SSLContext | None) -> None:
        self._handler = handler
        self._tls = tls
        self._listener = socket.create_server(("127.0.0.1", port))
        self._connections: set[socket.socket] = set()
        self.port: int = self._listener.getsockname()[1]
        self._acceptor = threading.Thread(target=self._accept, daemon=True)
        self._acceptor.start()

    def close(self) -> None:
        self._listener.shutdown(socket.SHUT_RDWR)  # wakes accept(), so nothing has to poll
        self._acceptor.join()
        self._listener.close()
        for connection in self._connections.copy():
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                connection = self._listener.accept()[0]
                self._connections.add(connection)
                threading.Thread(target=self._serve, args=[connection], daemon=True).start()

    def _serve(self, connection: socket.socket) -> None:
        """Clients are killed and refuse certificates on purpose, so a broken line is no error."""
        with connection, suppress(OSError, HTTPException):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            line = connection.dup()  # TLS takes over its socket, and close() needs one too
            if self._tls:
                line = self._tls.wrap_socket(line, server_side=True)
            with line, line.makefile("rb") as reader:
                while self._exchange(line, reader):
                    pass
        self._connections.discard(connection)

    def _exchange(self, line: socket.socket, reader: BufferedReader) -> bool:
        words = reader.readline(65536).decode("latin-1").split()
        if len(words) != 3 or not words[2].startswith("HTTP/"):
            return False
        headers = parse_headers(reader)
        length = int(headers.get("Content-Length", 0))
        content = reader.read(length)
        if len(content) < length:
            return False
        reply = self._handler(words[0], words[1], headers, content)
        if not reply.status:
            return False
        head, body = _encode(reply, "gzip" in headers.get("Accept-Encoding", ""))
        cut = len(body) if reply.cut_at is None else int(len(body) * reply.cut_at)
        line.sendall(head + body[:cut])
        if reply.resume:
            reply.resume.wait()
            line.sendall(body[cut:])
        return reply.cut_at is None or reply.resume is not None


def _encode(reply: Reply, may_compress: bool) -> tuple[bytes, bytes]:
    headers, body = dict(reply.headers), reply.body
    if may_compress and body and not headers.keys() & {"Content-Encoding", "Content-Length"}:
        headers["Content-Encoding"] = "gzip"
        body = gzip.compress(body, 1)
    headers.setdefault("Content-Length", str(len(body)))
    lines = [f"HTTP/1.1 {reply.status} {PHRASES.get(reply.status, 'Unknown')}"]
    lines += [f"{name}: {value}" for name, value in headers.items()]
    return "\r\n".join([*lines, "", ""]).encode(), body
