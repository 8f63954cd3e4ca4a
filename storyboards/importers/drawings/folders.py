"""A folder on disk, or files that were sent one by one, as a `Bundle`."""

import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO

from media_jobs.imaging.pictures import file_size
from storyboards.importers.drawings.bundles import Bundle, tidy


def folder_bundle(root: Path, *, only: Collection[str] = ()) -> Bundle:
    """`only` names what to take of the folder's own files and folders. No link is followed."""
    bundle, waiting = Bundle(tidy(root.resolve().name)), [root]
    while waiting:
        folder = waiting.pop()
        with os.scandir(folder) as entries:
            for entry in entries:
                path = Path(entry.path)
                name = path.relative_to(root).as_posix()
                if (only and folder == root and name not in only) or not bundle.admits(name):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(path)
                elif entry.is_file(follow_symlinks=False):
                    bundle.add(name, entry.stat().st_size, partial(_open_file, path))
                else:
                    bundle.warn(name, "It is a link or a special file, and was left out.")
    bundle.unwrap()
    return bundle


def file_bundle(path: Path) -> Bundle:
    bundle = Bundle("")
    bundle.add(path.name, path.stat().st_size, partial(_open_file, path.resolve()))
    return bundle


def loose_bundle(files: Sequence[tuple[str, IO[bytes]]]) -> Bundle:
    bundle = Bundle("")
    for name, file in files:
        if bundle.admits(name):
            bundle.add(name, file_size(file), partial(_rewound, file))
    return bundle


def _open_file(path: Path) -> IO[bytes]:
    return os.fdopen(os.open(path, os.O_RDONLY | os.O_NOFOLLOW), "rb")


@contextmanager
def _rewound(file: IO[bytes]) -> Iterator[IO[bytes]]:
    file.seek(0)
    yield file
