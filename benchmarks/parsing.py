"""Whether parsing is linear: python -m benchmarks.parsing [SCRIPT]

Times a script at one and ten times its length, and then files that are built to be slow, at 1 and 10 MB.
The figures are processor time, so other work on the machine disturbs them little.

A PDF is timed at one and ten times its pages, and compared with the Fountain file of the same name.
"""

import io
import resource
import sys
from contextlib import suppress
from difflib import SequenceMatcher
from operator import eq
from pathlib import Path

import pypdfium2

from media_jobs.common.errors import Invalid
from storyboards.importers import read_screenplay
from storyboards.importers.screenplay import Screenplay
from tests.shared import SHARED
from tests.storyboards.revisions.rewording import merge_screenplay
from tests.storyboards.revisions.rewriting import board_of

HEADING = b"INT. ROOM - DAY\n\n"
HOSTILE = {
    "one line": b"a",
    "unclosed [[": b"[[ " + b"a " * 40 + b"\n\n",
    "unclosed /*": b"/* " + b"a " * 40 + b"\n",
    "unclosed *": b" *a" * 30_000 + b"\n",
    "brackets": b"(" * 90_000 + b"\n",
    "blank lines": b"\n",
    "revision marks": b"a " * 40 + b"    *\n",
    "spaces": b"a" + b" " * 90_000 + b"* b\n",
    "names and colons": b"ANN (" + b"a: " * 30_000 + b"\n",
    "omitted ranges": b"1-" * 45_000 + b"\n",
    "columns": b"ANN     BEN\n" + b"a " * 40 + b"    " + b"b " * 40 + b"\n",
    "inline speeches": b"ANN: " + b"Ha " * 40 + b"\n",
    "parted cues": b"ANN\n\n" + b"Ha " * 40 + b"\n\n",
    "sections": b"# " + b"a #" * 30_000 + b"\n",
}


def usage() -> list[resource.struct_rusage]:
    """This process's, and that of the ones that unpack PDFs."""
    return [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]


def processor_time() -> float:
    return sum(each.ru_utime + each.ru_stime for each in usage())


def seconds(data: bytes, *, runs: int = 1) -> float:
    times = []
    for _ in range(runs):
        start = processor_time()
        with suppress(Invalid):
            read_screenplay(data)
        times.append(processor_time() - start)
    return min(times)


def compare(name: str, small: float, large: float) -> None:
    print(f"{name:<24}{small:>7.2f} s{large:>7.2f} s{large / small:>8.1f}")


def speeches(screenplay: Screenplay) -> list[tuple[str, str]]:
    shots = (shot for scene in screenplay.scenes for shot in scene.shots)
    return [(speech.character, speech.line) for shot in shots for speech in shot.dialogue]


def measure_pdf(script: Path) -> None:
    once = script.read_bytes()
    printed = read_screenplay(once)
    own, child = (each.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10) for each in usage())
    print(f"Scenes: {len(printed.scenes)}. Peak memory: {own:.0f} MB, and {child:.0f} MB to unpack it")
    if (source := script.with_suffix(".fountain")).exists():
        board = board_of(source.read_text())
        ids = list(board.order)
        merge_screenplay(board, printed)
        kept = sum(map(eq, ids, board.order))
        print(f"Scenes that keep their id, as a revision of {source.name}: {kept} of {len(ids)}")
        written = speeches(read_screenplay(source.read_bytes()))
        blocks = SequenceMatcher(None, written, speeches(printed), autojunk=False).get_matching_blocks()
        same = sum(block.size for block in blocks)
        print(f"Speeches with the speaker and words of {source.name}: {same} of {len(written)}")
    with pypdfium2.PdfDocument(once) as pages, pypdfium2.PdfDocument.new() as longer:
        for _ in range(10):
            longer.import_pages(pages)
        longer.save(tenfold := io.BytesIO())
    start = processor_time()
    scenes = len(read_screenplay(tenfold.getvalue()).scenes)
    large = processor_time() - start
    print(f"Scenes in ten times the pages: {scenes}")
    compare(script.name, seconds(once, runs=3), large)


def measure_text(script: Path) -> None:
    once = script.read_bytes()
    tenfold = b"\n\n".join([once] * 10)
    print(f"Scenes: {len(read_screenplay(once).scenes)} and {len(read_screenplay(tenfold).scenes)}")
    print(f"{'':<24}{'once':>9}{'tenfold':>9}{'ratio':>8}")
    compare(script.name, seconds(once, runs=5), seconds(tenfold, runs=3))
    for name, unit in HOSTILE.items():
        megabyte = unit * (10**6 // len(unit))
        compare(name, seconds(HEADING + megabyte), seconds(HEADING + megabyte * 10))


if __name__ == "__main__":
    path = Path(sys.argv[1]) if sys.argv[1:] else SHARED / "scripts/big-fish.fountain"
    (measure_pdf if path.suffix == ".pdf" else measure_text)(path)
