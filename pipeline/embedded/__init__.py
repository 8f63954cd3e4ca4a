"""PostgreSQL and Redis for people who run neither. docs/install.md describes them."""

from pipeline.embedded.stack import Stack, shared_servers

__all__ = ["Stack", "shared_servers"]
