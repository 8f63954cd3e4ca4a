"""PostgreSQL and Redis for people who run neither. docs/install.md describes them."""

from pipeline.embedded.errors import ServerError
from pipeline.embedded.stack import Stack, full_disk, revive_servers, shared_servers

__all__ = ["ServerError", "Stack", "full_disk", "revive_servers", "shared_servers"]
