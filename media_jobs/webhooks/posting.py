"""One signed POST, bounded in time and in how much of the answer is read."""

import asyncio
from dataclasses import dataclass
from datetime import UTC, datetime

import httpx
import standardwebhooks
from django.conf import settings

from media_jobs.backends.transport import Reply, tls_context

ANSWER_BYTES = 2048


@dataclass
class Outcome:
    #: None if no answer came.
    status: int | None = None
    body: bytes = b""
    #: Blank if the receiver accepted the message. It never quotes the URL or the answer.
    error: str = ""
    retry_after: float = 0

    @property
    def text(self) -> str:
        return self.body.decode(errors="replace").replace("\0", "\ufffd")


def post(*, url: str, secret: str, message_id: str, body: str) -> Outcome:
    now = datetime.now(UTC)
    headers = {
        "Content-Type": "application/json",
        "Accept-Encoding": "identity",
        "User-Agent": "Shotlock",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": standardwebhooks.Webhook(secret).sign(message_id, now, body),
    }
    outcome, seconds = Outcome(), settings.SHOTLOCK_WEBHOOK_TIMEOUT_SECONDS
    try:
        asyncio.run(_exchange(url, headers, body, seconds, outcome))
    except TimeoutError:
        outcome.error = f"No answer came within {seconds:g} seconds."
    except httpx.ConnectError as error:
        outcome.error = f"Can't connect: {error}."
    except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError) as error:
        outcome.error = f"The call broke off ({type(error).__name__})."
    if outcome.status is not None:  # The status decides, even if the rest of the answer never came.
        outcome.error = _refusal(outcome.status)
    return outcome


async def _exchange(url: str, headers: dict[str, str], body: str, seconds: float, outcome: Outcome) -> None:
    """httpx's own timeouts are for each read, so a receiver that trickles bytes would never meet one."""
    async with (
        asyncio.timeout(seconds),
        httpx.AsyncClient(timeout=None, verify=tls_context(), follow_redirects=False) as client,
        client.stream("POST", url, headers=headers, content=body) as response,
    ):
        outcome.status = response.status_code
        outcome.retry_after = Reply(response.status_code, response.headers, b"").retry_after or 0
        async for chunk in response.aiter_raw():
            outcome.body = (outcome.body + chunk)[:ANSWER_BYTES]
            if len(outcome.body) == ANSWER_BYTES:
                break


def _refusal(status: int) -> str:
    if httpx.codes.is_success(status):
        return ""
    advice = " Redirects are not followed: give the final address." if httpx.codes.is_redirect(status) else ""
    return f"The receiver answered {status}.{advice}"
