"""How well and how fast a new draft is matched: python -m benchmarks.revisions [SCRIPT.fountain]

The script is revised at random, with each of 50 seeds. Then its beats are reworded, with each of 10.
Last, it is stretched to 2,000 scenes and timed.
"""

import sys
import time
from collections import Counter
from copy import deepcopy
from pathlib import Path

from storyboards.importers import read_screenplay
from storyboards.revisions.drafts import merge_draft
from tests.shared import SHARED
from tests.storyboards.revisions.rewording import Rewording, merge_screenplay
from tests.storyboards.revisions.rewriting import Writer, board_of, merge

SEEDS = 50
BEAT_SEEDS = 10


def accuracy(text: str) -> None:
    first, total, worst = board_of(text), Counter[str](), 1.0
    for seed in range(SEEDS):
        board, writer = deepcopy(first), Writer(text, seed).revise()
        merge(board, writer.text)
        counts = writer.outcome(first.order, board.order)
        total.update(counts)
        worst = min(worst, counts["kept"] / (counts["kept"] + counts["lost"]))
    surviving = total["kept"] + total["lost"]
    print(f"{total['kept']:,} of {surviving:,} surviving scenes kept their id (worst seed: {worst:.1%}).")
    print(f"{total['taken']} scenes took another's id.")


def beats(text: str, *, reworded: float, restructured: float) -> None:
    """Each scene is matched by hand, so that only the pairing of shots is measured."""
    screenplay, first, total = read_screenplay(text.encode()), board_of(text), Counter[str]()
    for seed in range(BEAT_SEEDS):
        board = deepcopy(first)
        writer = Rewording(screenplay, seed, reworded=reworded, restructured=restructured)
        merge_screenplay(board, writer.screenplay, corrections=dict(enumerate(first.order)))
        total.update(writer.outcome(first, board))
    print(
        f"With {reworded:.0%} of beats reworded, and {restructured:.0%} each cut, moved and added: "
        f"{total['kept']:,} of {total.total():,} kept their shot, and {total['taken']} took another's."
    )


def speed(text: str) -> None:
    """Each further copy of a scene has a third rewritten, so every scene has nine near twins."""
    writer = Writer(text, 0)
    copies = writer.scenes * (2000 // len(writer.scenes) + 1)
    writer.scenes = [(n, heading, writer.rewrite(body)) for n, (_, heading, body) in enumerate(copies[:2000])]
    board = board_of(writer.text)
    before = list(board.order)
    screenplay = read_screenplay(writer.revise().text.encode())
    start = time.process_time()
    merge_draft(board, screenplay, frames=lambda seconds: round(seconds * 24))
    seconds = time.process_time() - start
    counts = dict(writer.outcome(before, board.order))
    print(f"2,000 scenes were matched and merged in {seconds:.1f} s: {counts}")


if __name__ == "__main__":
    script = Path(sys.argv[1]) if sys.argv[1:] else SHARED / "scripts/big-fish.fountain"
    accuracy(script.read_text())
    beats(script.read_text(), reworded=1, restructured=0)
    beats(script.read_text(), reworded=0.3, restructured=0.08)
    speed(script.read_text())
