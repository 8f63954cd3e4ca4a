"""PostgreSQL and Redis for people who run neither. docs/install.md describes them."""

from pipeline.embedded.stack import Stack, revive_servers, shared_servers

__all__ = ["Stack", "revive_servers", "shared_servers"]
