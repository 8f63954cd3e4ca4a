"""Finds the server programs: those installed on the machine, or else conda-forge's."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import platformdirs

from pipeline import environment as env
from pipeline.embedded.account import Account
from pipeline.embedded.errors import ServerError
from pipeline.embedded.locks import locked

OLDEST_POSTGRES = 14  # Django's own limit.
DOWNLOADED_POSTGRES = 17
#: Where Debian, Red Hat and Homebrew keep PostgreSQL off the PATH.
POSTGRES_FOLDERS = [
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
]


def postgres_folder(account: Account, major: int | None) -> Path:
    """The folder of `postgres` and `initdb`. A cluster opens only with the major version that made it."""
    if _source() != "conda-forge":
        versions = {_postgres_major(folder, account): folder for folder in _postgres_folders()}
        wanted = major or max([OLDEST_POSTGRES, *versions])
        if wanted in versions:
            return versions[wanted]
    if major:
        advice = (
            f"The data in SHOTLOCK_HOME needs PostgreSQL {major}, which made it. Install that version "
            f"(Debian and Ubuntu: apt install postgresql-{major}; macOS: brew install postgresql@{major})."
        )
    else:
        advice = (
            f"Install PostgreSQL {OLDEST_POSTGRES} or newer (Debian and Ubuntu: apt install postgresql; "
            "Fedora: dnf install postgresql-server; macOS: brew install postgresql), or set DATABASE_URL."
        )
    major = major or DOWNLOADED_POSTGRES
    return downloaded(f"postgresql-{major}", f"postgresql {major}.*", advice)


def redis_program() -> Path:
    if _source() != "conda-forge" and (
        found := shutil.which("valkey-server") or shutil.which("redis-server")
    ):
        return Path(found).absolute()
    advice = (
        "Install Redis or Valkey (Debian and Ubuntu: apt install redis-server; "
        "Fedora: dnf install valkey; macOS: brew install valkey), or set REDIS_URL."
    )
    return downloaded("valkey", "valkey-server", advice) / "valkey-server"


def _source() -> str:
    source = env.text("SHOTLOCK_SERVERS", "auto")
    if source not in {"auto", "installed", "conda-forge"}:
        raise ServerError(f"SHOTLOCK_SERVERS must be auto, installed or conda-forge, not {source!r}.")
    return source


def _postgres_folders() -> Iterator[Path]:
    for pattern in POSTGRES_FOLDERS:
        yield from Path("/").glob(pattern)
    if found := shutil.which("postgres"):
        yield Path(found).resolve().parent


def _postgres_major(folder: Path, account: Account) -> int:
    """Zero where the folder holds only clients, or the account can't run what is in it."""
    try:
        answer = subprocess.check_output(
            [folder / "postgres", "--version"], stderr=subprocess.DEVNULL, **account.process_options()
        )
    except (OSError, subprocess.CalledProcessError):
        return 0
    version = re.search(rb"\) (\d+)", answer)
    return int(version[1]) if version and (folder / "initdb").exists() else 0


def _cache() -> Path:
    """One for each user. Root's own cache folder is closed to the user that runs root's PostgreSQL."""
    default = "/var/cache/shotlock" if os.geteuid() == 0 else platformdirs.user_cache_dir("shotlock")
    return Path(env.text("SHOTLOCK_SERVERS_CACHE", default)).expanduser().absolute()


def downloaded(name: str, spec: str, advice: str) -> Path:
    """The folder of a conda-forge package's programs, which is fetched on first use."""
    if _source() == "installed":
        raise ServerError(advice)
    prefix = _cache() / name
    finished = prefix / ".finished"
    try:
        if not finished.exists():
            with suppress(FileExistsError):
                prefix.parent.mkdir(parents=True)
                prefix.parent.chmod(0o755)  # Whatever the umask: another user may have to run these.
            with locked(prefix.parent / "download.lock") as lock:
                if not finished.exists():
                    _download(spec, prefix, lock.fileno())
                    finished.touch()
    except OSError as error:
        raise ServerError(f"Couldn't get {name} from conda-forge: {error}\n{advice}") from error
    return prefix / "bin"


def _download(spec: str, prefix: Path, lock: int) -> None:
    """In a process of its own, which takes the solver's memory and threads away when it ends."""
    print(f"Downloading {prefix.name} from conda-forge into {prefix}. This happens once.", file=sys.stderr)
    shutil.rmtree(prefix, ignore_errors=True)
    script = Path(__file__).with_name("conda_forge.py")
    result = subprocess.run(
        [sys.executable, "-P", script, spec, prefix], capture_output=True, umask=0o022, pass_fds=[lock]
    )
    if result.returncode:
        lines = result.stderr.decode(errors="replace").strip().splitlines()
        raise OSError(lines[-1] if lines else f"the download ended with status {result.returncode}")
