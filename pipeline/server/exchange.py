"""One request and its answer. A thread is used only between the last byte in and the first byte out."""

import asyncio
import logging
import time
from tempfile import SpooledTemporaryFile
from typing import Any

from django.conf import settings
from tornado.http1connection import HTTP1Connection
from tornado.httputil import HTTPHeaders, HTTPMessageDelegate, ResponseStartLine, format_timestamp
from tornado.iostream import StreamClosedError

from pipeline.server.calls import BLOCK, Answer, Application, environ_of
from pipeline.server.lanes import Lanes
from pipeline.server.refusals import busy, no_room
from pipeline.web import request_limits

log = logging.getLogger(__name__)

#: Many clients read no answer until they have sent it all, and would report only a broken connection.
#: So after a refusal, the rest of the body is discarded for this long.
LINGER_SECONDS = 2
#: A request that has waited this long for a thread is dropped if its client has gone.
ABANDONED_SECONDS = 1


class ClientGone(Exception):
    """It hung up, or fell silent for too long."""


class Exchange(HTTPMessageDelegate):
    def __init__(
        self,
        connection: HTTP1Connection,
        application: Application,
        lanes: Lanes,
        under_way: set[asyncio.Task[None]],
    ) -> None:
        self.connection, self.application = connection, application
        self.lanes, self.under_way = lanes, under_way
        self.most, self.size, self.is_whole = request_limits.ANONYMOUS_BYTES, 0, False

    def headers_received(self, start_line: Any, headers: HTTPHeaders) -> asyncio.Future[None]:
        """Tornado reads none of the body until the result is done."""
        socket = self.connection.stream.socket
        peer = self.connection.context.remote_ip  # type: ignore[attr-defined]
        self.environ = environ_of(
            start_line, headers, peer=peer, here=socket.getsockname() if socket else ("", 0)
        )
        self.admitted, self.moved, self.gone = _future(), _future(), _future()
        self.body = SpooledTemporaryFile(BLOCK)  # noqa: SIM115
        self.body_error: OSError | None = None
        self.connection.set_close_callback(self.on_connection_close)
        task = asyncio.create_task(self._serve())
        self.under_way.add(task)
        task.add_done_callback(self.under_way.discard)
        return self.admitted

    def data_received(self, chunk: bytes) -> None:
        self.size += len(chunk)
        if self.size <= self.most and not self.body.closed:
            try:
                self.body.write(chunk)
            except OSError as error:
                self.body_error = error
        _set(self.moved)

    def finish(self) -> None:
        self.is_whole = True
        _set(self.moved)

    def on_connection_close(self) -> None:
        _set(self.gone)

    async def _serve(self) -> None:
        try:
            with self.body:
                answer = await self._receive() or await self._call()
            await self._send(answer)
        except (ClientGone, StreamClosedError):
            self.connection.close()
        except Exception:
            log.exception("A request failed outside Django")
            self.connection.close()
        finally:
            _set(self.admitted)

    async def _receive(self) -> Answer | None:
        """Stores the body, unless Django refuses it: then this gives that refusal."""
        if request_limits.needs_admission(self.environ) and (refusal := await self._ask()):
            return refusal
        _set(self.admitted)
        while not self.is_whole and self.size <= self.most and not self.body_error:
            await self._await_body(settings.SHOTLOCK_CLIENT_TIMEOUT_SECONDS)
        self.environ.pop("HTTP_TRANSFER_ENCODING", None)
        self.environ["CONTENT_LENGTH"] = str(self.size)
        if self.body_error:
            log.error("A request's body could not be stored: %s", self.body_error)
            return Answer(no_room, self.environ)
        if self.size > self.most:
            return await self._ask() or Answer(busy, self.environ)
        self.body.seek(0)
        self.environ["wsgi.input"] = self.body
        return None

    async def _ask(self) -> Answer | None:
        """Django looks at the headers alone, and either names the limit or refuses."""
        question = self.environ | {request_limits.ASKING: True}
        answer = await self.lanes.reads.run(Answer, self.application, question)
        if request_limits.MOST not in question:
            return answer
        self.most = question[request_limits.MOST]
        return None

    async def _call(self) -> Answer:
        arrived = time.monotonic()
        async with self.lanes.turn(self.environ["REQUEST_METHOD"], self.environ["PATH_INFO"]) as lane:
            if self.gone.done() and time.monotonic() - arrived > ABANDONED_SECONDS:
                raise ClientGone
            if lane is None:
                return Answer(busy, self.environ)
            return await lane.run(Answer, self.application, self.environ)

    async def _send(self, answer: Answer) -> None:
        answer.headers["Date"] = format_timestamp(time.time())
        if not self.is_whole:
            answer.headers["Connection"] = "close"
        line = ResponseStartLine("HTTP/1.1", answer.status, answer.reason)
        try:
            await self._await(self.connection.write_headers(line, answer.headers, answer.first[:BLOCK]))
            await self._write(answer.first, start=BLOCK)
            while not answer.is_closed:
                await self._write(await self.lanes.reads.run(answer.read))
        finally:
            if not answer.is_closed:
                await self.lanes.reads.run(answer.close)
        if not self.is_whole and (self.admitted.done() or "HTTP_EXPECT" not in self.environ):
            await self._linger()
        self.connection.finish()

    async def _write(self, data: bytes, start: int = 0) -> None:
        for offset in range(start, len(data), BLOCK):
            await self._await(self.connection.write(data[offset : offset + BLOCK]))

    async def _linger(self) -> None:
        _set(self.admitted)
        deadline = time.monotonic() + LINGER_SECONDS
        while not self.is_whole and (left := deadline - time.monotonic()) > 0:
            await self._await_body(left)
        raise ClientGone

    async def _await_body(self, seconds: float) -> None:
        self.moved = _future()
        await self._await(self.moved, seconds)

    async def _await(self, future: asyncio.Future[None], seconds: float | None = None) -> None:
        seconds = seconds or settings.SHOTLOCK_CLIENT_TIMEOUT_SECONDS
        await asyncio.wait([future, self.gone], timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        if not future.done():
            raise ClientGone
        future.result()


def _future() -> asyncio.Future[None]:
    return asyncio.get_running_loop().create_future()


def _set(future: asyncio.Future[None]) -> None:
    if not future.done():
        future.set_result(None)
