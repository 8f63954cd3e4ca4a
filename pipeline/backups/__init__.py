"""The database and the media in one file. docs/operations.md describes the format."""

from pipeline.backups.restoring import restore
from pipeline.backups.saving import back_up

__all__ = ["back_up", "restore"]
