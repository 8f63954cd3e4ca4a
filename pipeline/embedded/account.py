"""The user that a server runs as. PostgreSQL refuses to run as root."""

import os
import pwd
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pipeline.embedded.errors import ServerError

OPEN_FILES = Path("/proc/self/fd")


@dataclass(frozen=True)
class Account:
    uid: int
    gid: int

    @classmethod
    def current(cls) -> "Account":
        return cls(os.geteuid(), os.getegid())

    @classmethod
    def unprivileged(cls, data: Path) -> "Account":
        """Ourselves; or, for root, whoever owns the data already, so that `sudo` takes it from no one."""
        if os.geteuid() != 0:
            return cls.current()
        if data.exists() and (found := data.stat()).st_uid != 0:
            return cls(found.st_uid, found.st_gid)
        for name in ("postgres", "nobody"):
            with suppress(KeyError):
                user = pwd.getpwnam(name)
                return cls(user.pw_uid, user.pw_gid)
        raise ServerError("PostgreSQL won't run as root. Add a user named postgres, or set DATABASE_URL.")

    @property
    def is_other(self) -> bool:
        return self.uid != os.geteuid()

    def process_options(self) -> dict[str, Any]:
        """For `subprocess`. The environment is bare: PGDATA or an unknown locale would mislead a server."""
        options: dict[str, Any] = {"cwd": "/", "env": {"PATH": os.defpath, "LC_ALL": "C"}}
        if libraries := os.environ.get("LD_LIBRARY_PATH"):
            options["env"]["LD_LIBRARY_PATH"] = libraries
        if self.is_other:
            options |= {"user": self.uid, "group": self.gid, "extra_groups": []}
        return options

    def take(self, folder: Path) -> None:
        """Make a folder of ours private to this account. A copy may have lost its owner and mode."""
        folder.chmod(0o700)
        if self.is_other and folder.stat().st_uid != self.uid:
            for path in [*folder.rglob("*"), folder]:  # The folder last: it marks the work as done.
                os.chown(path, self.uid, self.gid, follow_symlinks=False)

    @contextmanager
    def reach(self, folder: Path) -> Iterator[tuple[str, int]]:
        """A path by which this account's process gets to the folder, and a descriptor to pass on to it.

        A path through an inherited descriptor skips the folders above. So root's data can stay
        inside a 0700 home, and no permission has to change.
        """
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            indirect = self.is_other and OPEN_FILES.is_dir()
            yield str(OPEN_FILES / str(descriptor) if indirect else folder), descriptor
        finally:
            os.close(descriptor)
