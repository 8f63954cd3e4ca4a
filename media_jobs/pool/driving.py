"""The server that this process drives, if it is a server's worker."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit
from uuid import UUID

from media_jobs.backends.comfyui import ComfyUIBackend
from media_jobs.common.text import printable


@dataclass(frozen=True)
class Driven:
    id: UUID
    name: str
    #: A back end with this one server's address.
    backend: ComfyUIBackend
    #: Whether it takes anyone's jobs. A board's worker takes only the board's.
    shared: bool = True

    def words(self, error: object) -> str:
        """A message that anyone may read: the server's name stands in for its address."""
        parts = urlsplit(url := self.backend.endpoint.url)
        spellings = "|".join(re.escape(form) for form in (url, parts.netloc, parts.hostname) if form)
        return printable(re.sub(rf"(?<![\w.-])(?:{spellings})(?![\w-])", self.name, str(error)))


#: Set before the worker forks its pool.
current: Driven | None = None


def server_id() -> UUID | None:
    return current.id if current else None
