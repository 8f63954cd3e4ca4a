"""Makes or refreshes the virtual environment of `./run` and `./test`, and prints the path of its Python.

Arguments: the requirements files to install. Uses only the standard library.
"""

import fcntl
import subprocess
import sys
from pathlib import Path
from typing import IO

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv-shotlock"  # Not `.venv`, which may be the developer's own.
PYTHON = VENV / "bin" / "python"
MADE = VENV / "made"
INSTALLING = VENV / "installing"


def run(lock: IO[bytes], *command: str | Path, failure: str) -> None:
    """Silent unless it fails. The child holds the lock too, in case it outlives us."""
    result = subprocess.run(command, input=b"", capture_output=True, pass_fds=[lock.fileno()])
    if result.returncode:
        sys.exit((result.stdout + result.stderr).decode(errors="replace") + failure)


def is_installed(name: str) -> bool:
    """The environment keeps a copy of each file that it was installed from."""
    copy = VENV / name
    return copy.exists() and copy.read_bytes() == (ROOT / name).read_bytes()


def refresh(names: list[str], lock: IO[bytes]) -> None:
    if not (MADE.exists() and PYTHON.exists()):
        advice = "Couldn't make a virtual environment. On Debian and Ubuntu: apt install python3-venv"
        run(lock, sys.executable, "-m", "venv", "--clear", VENV, failure=advice)
        MADE.touch()
    if all(map(is_installed, names)):
        return
    print(f"Installing Shotlock's libraries into {VENV}. This can take a minute.", file=sys.stderr)
    options = ["--quiet", "--disable-pip-version-check", *(f"--requirement={ROOT / name}" for name in names)]
    if (
        INSTALLING.exists()
    ):  # The last try may have left half a package, which pip would take for a whole one.
        options.append("--force-reinstall")
    INSTALLING.touch()
    for name in names:
        (VENV / name).unlink(missing_ok=True)
    advice = "Couldn't install the libraries; pip gives the cause above. Run this again to retry."
    run(lock, PYTHON, "-m", "pip", "install", *options, failure=advice)
    for name in names:
        (VENV / name).write_bytes((ROOT / name).read_bytes())
    INSTALLING.unlink()


def main() -> None:
    with Path(__file__).open("rb") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # A second first start waits here.
        refresh(sys.argv[1:], lock)
    print(PYTHON)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Couldn't set up {VENV}: {error}")
