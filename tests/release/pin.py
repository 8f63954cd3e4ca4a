"""Writes a release's pins, by running that release's code.

    python -m tests.release.pin 2                    pins this checkout as release 2
    python -m tests.release.pin 2 --source FOLDER    pins the checkout in that folder

Run it once for each release, and commit the new folder. The tests hold the code to every numbered folder.
Never write an earlier release's pins from later code, nor edit them to let a change pass.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from tests.release.pins import HERE, write_lines


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("number", type=int)
    parser.add_argument("--source", type=Path, default=HERE.parents[1])
    args = parser.parse_args()
    sys.path.insert(0, str(args.source.resolve()))
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SHOTLOCK_HOME=home, DJANGO_SETTINGS_MODULE="pipeline.settings")
        import django

        django.setup()
        from tests.release import names

        (folder := HERE / str(args.number)).mkdir(exist_ok=True)
        write_lines(folder / "names.txt", names.describe())


if __name__ == "__main__":
    main()
