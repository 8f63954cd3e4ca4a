import random

from storyboards.revisions.typography import folded, pieces, words


def test_text_that_is_all_ascii_is_read_as_any_other():
    dice = random.Random(0)
    for _ in range(200):
        text = "".join(chr(dice.randrange(128)) for _ in range(40))
        wider = f"é.{text}"
        assert words(wider) == ["é", *words(text)]
        assert pieces(wider) == ["é", ".", *pieces(text)]
        assert folded(wider).split(" ")[2:] == folded(text).split(" ")
