"""Old import paths."""

import subprocess
import sys
from importlib import import_module
from unittest.mock import patch

from media_jobs.moved import MOVED
from media_jobs.scheduling import broker
from tests.processes import ROOT


def test_an_old_path_gives_the_same_module_and_leaves_no_file():
    for old, new in MOVED.items():
        assert import_module(old) is import_module(new)
        assert import_module(old).__name__ == import_module(old).__spec__.name == new
        assert not (ROOT / f"{old.replace('.', '/')}.py").exists()


def test_a_patch_by_the_old_path_reaches_the_product():
    with patch("media_jobs.broker.publish") as publish:
        assert broker.publish is publish


def test_an_old_path_works_as_a_programs_first_import():
    subprocess.run(
        [sys.executable, "-c", "from media_jobs import errors; errors.Invalid"], cwd=ROOT, check=True
    )
