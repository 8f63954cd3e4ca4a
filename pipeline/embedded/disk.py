"""Says when the disk is full, which a server can't: it has no room left for its log either."""

import shutil
from pathlib import Path

#: PostgreSQL stops when it can't add a 16 MB segment to its write-ahead log.
FULL_BYTES = 16 * 1024 * 1024


def lack_of_room(folder: Path) -> str:
    """A sentence if the folder's disk is full, or else blank."""
    try:
        free = shutil.disk_usage(folder).free
    except OSError:
        return ""
    return (
        f"The disk that holds {folder} is full: {free / 2**20:.0f} MB are free." if free < FULL_BYTES else ""
    )
