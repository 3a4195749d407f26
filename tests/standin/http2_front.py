"""HTTP/2 over TLS in front of a stand-in, which is how GitHub answers.

A program of its own, since it needs Debian's h2: `/usr/bin/python3 THIS PORT CERTIFICATE KEY`.
It prints its port, and serves until its input is closed. It speaks nothing but HTTP/2.
"""
import asyncio
import http.client
import ssl
import sys
from typing import Any

from h2 import config, connection, events  # type: ignore

UPSTREAM = int(sys.argv[1])


def forward(headers: dict[str, str], body: bytes) -> tuple[list[tuple[str, str]], bytes]:
    line = http.client.HTTPConnection("127.0.0.1", UPSTREAM)
    line.request(headers[":method"], headers[":path"], body or None,
                 {"Via": "2 front", **{name: headers[name] for name in headers if name[0] != ":"}})
    reply = line.getresponse()
    ours, theirs = f"https://{headers[':authority']}", f"http://127.0.0.1:{UPSTREAM}"
    return [(":status", str(reply.status)),
            *((name, value.replace(theirs, ours)) for name, value in reply.getheaders())
            ], reply.read()


class Session:
    def __init__(self, writer: asyncio.StreamWriter) -> None:
        self.writer = writer
        self.h2 = connection.H2Connection(config.H2Configuration(False, "utf-8"))
        self.requests: dict[int, tuple[dict[str, str], bytearray]] = {}
        self.answers: list[asyncio.Task[None]] = []

    def take(self, event: Any) -> None:
        if isinstance(event, events.RequestReceived):
            self.requests[event.stream_id] = dict(event.headers), bytearray()
        elif isinstance(event, events.DataReceived):
            self.requests[event.stream_id][1].extend(event.data)
            self.h2.acknowledge_received_data(event.flow_controlled_length, event.stream_id)
        elif isinstance(event, events.StreamEnded):
            self.answers.append(asyncio.create_task(self.answer(event.stream_id)))

    async def answer(self, stream: int) -> None:
        """A stand-in that hangs up is a stream that is reset."""
        asked, content = self.requests.pop(stream)
        try:
            headers, body = await asyncio.to_thread(forward, asked, bytes(content))
        except (OSError, http.client.HTTPException):
            self.h2.reset_stream(stream, 2)
        else:
            self.h2.send_headers(stream, headers)
            size = self.h2.max_outbound_frame_size
            for start in range(0, len(body), size):
                self.h2.send_data(stream, body[start:start + size])
            self.h2.end_stream(stream)
        self.writer.write(self.h2.data_to_send())


async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    session = Session(writer)
    session.h2.initiate_connection()
    while data := await reader.read(65536):
        for event in session.h2.receive_data(data):
            session.take(event)
        writer.write(session.h2.data_to_send())
    writer.close()


async def main() -> None:
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(sys.argv[2], sys.argv[3])
    tls.set_alpn_protocols(["h2"])
    server = await asyncio.start_server(serve, "127.0.0.1", 0, ssl=tls)
    print(server.sockets[0].getsockname()[1], flush=True)
    await asyncio.to_thread(sys.stdin.read)


asyncio.run(main())
