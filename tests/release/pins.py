"""Where each release's pins are kept, and how they are read and written."""

from pathlib import Path

import pytest

HERE = Path(__file__).parent
#: One folder for each release, named by its number.
RELEASES = sorted(folder for folder in HERE.iterdir() if folder.name.isdigit())


def read_lines(path):
    return path.read_text(encoding="utf-8").splitlines()


def write_lines(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def hold(release, broken):
    """Fail with all that is broken, if anything is."""
    if broken := list(broken):
        pytest.fail(
            "\n  ".join([f"This breaks what release {release.name} promised:", *broken]), pytrace=False
        )
