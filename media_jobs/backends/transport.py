"""HTTP calls that are bounded in time and size, and that hang up when their job is canceled.

Hanging up is the only way to tell an OpenAI-style server to stop. A blocking socket can't be taken
away from the thread that waits on it, so each call runs as a task on a private event loop.
"""

import asyncio
import json
import ssl
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any, TypeVar

import httpx

from media_jobs.backends.base import BackendError, BackendUnavailable
from media_jobs.backends.endpoint import Endpoint

T = TypeVar("T")

CONNECT_SECONDS = 5
CHECK_SECONDS = 0.05
JSON_BYTES = 64 * 1024 * 1024


class NoAnswer(BackendError):
    """The request may have arrived, but no whole answer came back."""


@dataclass(frozen=True)
class Reply:
    status: int
    headers: httpx.Headers
    body: bytes

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    def json(self) -> Any:
        """The body, or None if it isn't JSON."""
        try:
            return json.loads(self.body)
        except (ValueError, RecursionError):
            return None

    @property
    def retry_after(self) -> float | None:
        """The pause that the server asks for, in seconds."""
        for header, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
            with suppress(KeyError, ValueError):
                if 0 <= (seconds := float(self.headers[header]) * unit) < float("inf"):
                    return seconds
        with suppress(KeyError, ValueError):
            moment = parsedate_to_datetime(self.headers["retry-after"])
            return max((moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds(), 0)
        return None


def call(
    endpoint: Endpoint,
    method: str,
    path: str,
    *,
    timeout: float,
    check: Callable[[], None] = lambda: None,
    limit: int = JSON_BYTES,
    **request: Any,
) -> Reply:
    """Make one request, on a fresh connection. `path` is under the endpoint, or an address that it owns.

    Whatever `check` raises ends the call. Redirects are not followed, so the key goes nowhere else.
    """
    if endpoint.problem:
        raise BackendError(f"On this worker, {endpoint.problem}.", permanent=True)
    url = path if endpoint.owns(path) else f"{endpoint.url}/{path.lstrip('/')}"
    check()
    try:
        return _watch(_exchange(endpoint, method, url, timeout, limit, request), check)
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
        reason = endpoint.quote(error) or "it took too long to connect"
        raise BackendUnavailable(f"Can't reach {endpoint.url}: {reason}.") from None
    except TimeoutError:
        raise NoAnswer(f"{endpoint.url} gave no answer within {timeout:g} seconds.") from None
    except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
        reason = endpoint.quote(error) or type(error).__name__
        raise NoAnswer(f"The call to {endpoint.url} broke off: {reason}") from None


async def _exchange(
    endpoint: Endpoint, method: str, url: str, timeout: float, limit: int, request: dict[str, Any]
) -> Reply:
    headers = {"Accept-Encoding": "identity", "User-Agent": "Shotlock", **endpoint.headers}
    patience = httpx.Timeout(None, connect=min(CONNECT_SECONDS, timeout / 2))
    async with (
        asyncio.timeout(timeout),
        httpx.AsyncClient(headers=headers, timeout=patience, verify=tls_context()) as client,
        client.stream(method, url, **request) as response,
    ):
        body = bytearray()
        async for chunk in response.aiter_bytes():
            body += chunk
            if len(body) > limit:
                raise too_large(endpoint)
        return Reply(response.status_code, response.headers, bytes(body))


def too_large(endpoint: Endpoint) -> BackendError:
    return BackendError(
        f"{endpoint.url} sent more than Shotlock accepts. For files, the limit is SHOTLOCK_MAX_FILE_MB.",
        permanent=True,
    )


def _watch(work: Coroutine[Any, Any, T], check: Callable[[], None]) -> T:
    """Run `work` in short turns. `check` is called between them, outside the loop, so it may use the ORM."""
    loop = asyncio.new_event_loop()
    task = loop.create_task(work)
    try:
        while not loop.run_until_complete(asyncio.wait([task], timeout=CHECK_SECONDS))[0]:
            check()
        return task.result()
    finally:
        task.cancel()
        loop.run_until_complete(asyncio.gather(task, return_exceptions=True))
        loop.run_until_complete(loop.shutdown_asyncgens())
        loop.close()


@cache
def tls_context() -> ssl.SSLContext:
    """Shared, because reading the trusted certificates takes longer than a call to a nearby server."""
    return httpx.create_ssl_context()
