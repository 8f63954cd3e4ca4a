"""An invented screenplay of any length, and a draft of it that rewrites nine shots in ten."""

import random
from itertools import accumulate, product

SHOTS_PER_SCENE = 10

_SYLLABLES = ("ba", "den", "fi", "gor", "ku", "lan", "mo", "nes", "pa", "ril", "so", "tum", "ve", "zan")
_WORDS = ["".join(parts) for count in (2, 3) for parts in product(_SYLLABLES, repeat=count)]
#: As in any language, a word is as common as one over its rank.
_WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(_WORDS) + 1)))
_CAST = [f"{start}{end}" for start in ("Ad", "Bel", "Cor", "Dar", "Elv") for end in ("a", "in", "on", "ix")]


def screenplay(shots: int, *, revised: bool = False) -> bytes:
    """Each scene has two of the cast, and takes turns between a beat of action and a speech."""
    dice, paragraphs = random.Random(0), []

    def sentence(length: int, *, reworded: bool) -> str:
        *words, spare = dice.choices(_WORDS, cum_weights=_WEIGHTS, k=length + 1)
        if reworded:
            words.insert(length // 2, spare)
        return f"{' '.join(words)}."

    for scene in range(shots // SHOTS_PER_SCENE):
        paragraphs.append(f"INT. {dice.choice(_WORDS[:100]).upper()} HALL - DAY")
        pair = dice.sample(_CAST, 2)
        for shot in range(SHOTS_PER_SCENE):
            reworded = revised and shot != scene % SHOTS_PER_SCENE
            if shot % 2:
                paragraphs.append(f"{pair[1].upper()}\n{sentence(20, reworded=reworded).capitalize()}")
            else:
                paragraphs.append(f"{pair[0]} {sentence(14, reworded=reworded)}")
    return "\n\n".join(paragraphs).encode()
