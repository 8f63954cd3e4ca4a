"""A script that installs one conda-forge package, and what it needs, into a folder: SPEC FOLDER."""

import asyncio
import os
import sys
import tempfile
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def download(spec: str, prefix: Path) -> None:
    with tempfile.TemporaryDirectory(prefix="download-", dir=prefix.parent) as scratch:
        records = await solve(
            ["conda-forge"],
            [spec],
            gateway=Gateway(cache_dir=Path(scratch, "index")),
            virtual_packages=VirtualPackage.detect(),
        )
        await install(records, prefix, cache_dir=Path(scratch, "packages"), show_progress=False)


if __name__ == "__main__":
    try:
        asyncio.run(download(sys.argv[1], Path(sys.argv[2])))
    except Exception as error:  # Rattler's errors share no base class.
        print(" ".join(str(error).split()), file=sys.stderr, flush=True)
        os._exit(1)
    os._exit(0)  # Rattler's threads can crash an interpreter that is shutting down.
