"""A proxy on loopback in front of the real gate, which spoils the replies that a test chooses."""

import threading
from dataclasses import dataclass
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Reply:
    status: int
    headers: dict
    body: bytes
    sent_bytes: int | None = None
    is_chunked: bool = False


class Relay(ThreadingHTTPServer):
    """`spoil(line, forward)` gives the reply to a request line such as "GET /v1/me", or None to hang up."""

    def __init__(self, gate_port, spoil):
        super().__init__(("127.0.0.1", 0), Handler)
        self.gate_port = gate_port
        self.spoil = spoil
        self.lines = []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,)).start()

    def close(self):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        line = f"{self.command} {self.path}"
        self.server.lines.append(line)
        self.body = self.rfile.read(int(self.headers.get("content-length", 0)))
        reply = self.server.spoil(line, self.forward)
        if reply is None:
            return
        self.send_response(reply.status)
        framing = {"transfer-encoding": "chunked"} if reply.is_chunked else {"content-length": len(reply.body)}
        for name, value in {**reply.headers, **framing}.items():
            self.send_header(name, value)
        self.end_headers()
        sent = reply.body[: reply.sent_bytes]
        # One chunk, and never the empty one that would end the body.
        self.wfile.write(b"%x\r\n%s\r\n" % (len(sent), sent) if reply.is_chunked else sent)

    do_POST = do_PUT = do_GET

    def forward(self):
        connection = HTTPConnection("127.0.0.1", self.server.gate_port)
        connection.request(self.command, self.path, self.body or None, dict(self.headers))
        response = connection.getresponse()
        reply = Reply(response.status, {"content-type": response.getheader("content-type")}, response.read())
        connection.close()
        return reply

    def log_message(self, *_):
        pass


def once(opening, spoil):
    """Spoils the first request whose line starts so."""
    unspent = [spoil]
    return lambda line, forward: unspent.pop()(forward) if unspent and line.startswith(opening) else forward()


def lose(forward):
    forward()
