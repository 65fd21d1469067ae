"""One exchange with a gate. It uses no proxy and follows no redirect, so a token goes to that address alone."""

import json
import re
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection, IncompleteRead
from ssl import SSLCertVerificationError
from typing import Any
from urllib.parse import urlencode, urlsplit

from .._errors import GateProblem, GateUnreachable, HeldoutError
from .._plain import plain

CONNECT_TIMEOUT_SECONDS = 10
# Above the longest wait that is asked for, and the time that a gate may take to check a sweep.
REPLY_TIMEOUT_SECONDS = 150
READ_BYTES = 65_536
GATE_URL = re.compile(r"https?://([\w.-]+|\[[\da-fA-F:.]+\])(:\d{1,5})?(/[\w./~%-]*)?", re.ASCII)
PROXY_OUTAGES = (408, 429, 502, 503, 504, *range(520, 531))


class NotSent(GateUnreachable):
    """The request cannot have taken effect."""


class ReplyLost(GateUnreachable):
    """The request may have taken effect."""


@dataclass(frozen=True)
class Upload:
    size: int
    chunks: Callable[[], Iterator[bytes]]
    """Gives them anew for each attempt."""


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: Mapping[str, object] | None = None
    body: object = None
    upload: Upload | None = None
    idempotency_key: str | None = None
    is_idempotent: bool = False
    """A repeat changes nothing, though it has no key."""

    @property
    def is_repeatable(self) -> bool:
        return self.method == "GET" or self.is_idempotent or self.idempotency_key is not None


class Reply:
    def __init__(self, response: HTTPResponse, origin: str) -> None:
        self._response = response
        self._origin = origin

    def content(self) -> bytes:
        return self._response.read()

    def json(self) -> Any:
        try:
            return json.loads(self.content())
        except ValueError:
            raise self._not_a_gate() from None

    def chunks(self) -> Iterator[bytes]:
        while chunk := self._response.read1(READ_BYTES):
            yield chunk

    def lines(self) -> Iterator[bytes]:
        """Whole lines, as they arrive. A broken connection cannot pass for the end."""
        unfinished = b""
        # `readline` takes a break between two chunks for the end, where `read1` raises.
        while chunk := self._response.read1(READ_BYTES):
            *lines, unfinished = (unfinished + chunk).split(b"\n")
            yield from lines
        if unfinished or self._response.length:
            raise IncompleteRead(unfinished)

    def expect(self, media_type: str) -> None:
        if not self._is(media_type):
            raise self._not_a_gate()

    def refusal(self) -> HeldoutError:
        if self._is("application/problem+json"):
            problem = self.json()
            if isinstance(problem, dict) and {"status", "code", "detail"} <= problem.keys():
                wait = self._response.getheader("retry-after", "")
                return GateProblem(problem, int(wait) if wait.isdecimal() else None)
        return self._not_a_gate()

    def _is(self, media_type: str) -> bool:
        return self._response.headers.get_content_type() == media_type

    def _not_a_gate(self) -> GateUnreachable:
        status = self._response.status
        kind = ReplyLost if status in PROXY_OUTAGES else GateUnreachable
        return kind(f"{self._origin} answered {status}, but not as a gate does.")


class Connector:
    """Each exchange has a connection of its own, so threads and forked processes can share one of these."""

    def __init__(self, url: str, token: str) -> None:
        if not GATE_URL.fullmatch(url):
            raise ValueError("The gate's URL must be one such as http://127.0.0.1:8080.")
        self._address = urlsplit(url)
        # http.client's own error would quote the token.
        if not re.fullmatch(r"[!-~]+", token):
            raise ValueError("The token has a space, or another character that no token has.")
        self._token = token
        self._origin = f"{self._address.scheme}://{self._address.netloc}"
        self.has_connected = False

    @contextmanager
    def exchange(self, request: Request) -> Generator[Reply, None, None]:
        """Gives a reply that is no refusal. A fault of the connection while it is read is a `ReplyLost`."""
        query = urlencode({name: value for name, value in (request.query or {}).items() if value is not None})
        target = self._address.path.rstrip("/") + request.path + (f"?{query}" if query else "")
        headers = {"authorization": f"Bearer {self._token}"}
        body: bytes | Iterator[bytes] | None = None
        if request.body is not None:
            body = json.dumps(request.body, default=plain, ensure_ascii=False, allow_nan=False).encode()
            headers["content-type"] = "application/json"
        if request.upload is not None:
            body = request.upload.chunks()
            headers["content-length"] = str(request.upload.size)
        if request.idempotency_key is not None:
            headers["idempotency-key"] = request.idempotency_key

        with closing(self._connect()) as connection:
            try:
                # A gate that refuses a large body closes before it is all sent, and its reason is there to be read.
                with suppress(BrokenPipeError, ConnectionResetError):
                    connection.request(request.method, target, body, headers)
                with connection.getresponse() as response:
                    reply = Reply(response, self._origin)
                    if response.status >= 300:
                        raise reply.refusal()
                    yield reply
            except (OSError, HTTPException) as error:
                raise ReplyLost(f"Lost the connection to the gate at {self._origin}: {error!r:.200}.") from error

    def _connect(self) -> HTTPConnection:
        kind = HTTPSConnection if self._address.scheme == "https" else HTTPConnection
        connection = kind(self._address.netloc, timeout=CONNECT_TIMEOUT_SECONDS)
        try:
            connection.connect()
        except OSError as error:
            connection.close()
            fault = GateUnreachable if isinstance(error, SSLCertVerificationError) else NotSent
            raise fault(f"Cannot reach the gate at {self._origin}: {error}.") from error
        connection.sock.settimeout(REPLY_TIMEOUT_SECONDS)
        self.has_connected = True
        return connection
