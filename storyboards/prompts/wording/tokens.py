"""How many of CLIP's tokens a text takes. It is an estimate that errs high: see benchmarks/prompts."""

import re
from functools import lru_cache

#: What CLIP reads, with the two that mark the start and the end.
CLIP_WINDOW = 77
MARKS = 2

_PIECE = re.compile(r"[A-Za-z]{1,40}|['’]s\b|\S")


def estimate(text: str) -> int:
    return round(sum(map(_cost, _PIECE.findall(text))))


@lru_cache(maxsize=4096)
def _cost(piece: str) -> float:
    """Longer words are more often split. Outside ASCII, a character may take a token for each byte."""
    if not piece.isascii():
        return len(piece.encode())
    return 1 + 0.15 * max(0, len(piece) - 4)
