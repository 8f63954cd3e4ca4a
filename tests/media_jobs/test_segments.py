import random
import re

import pytest

from media_jobs.imaging.segments import directed, words


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("ab cd-ef « oui » ?", ["ab ", "cd-", "ef ", "« ", "oui » ?"]),
        ("のシェフ。「あ」", ["の", "シェ", "フ。", "「あ」"]),
        ("是￥100。“好”吗", ["是", "￥100。", "“好”", "吗"]),
        ("문을 연다", ["문을 ", "연다"]),
    ],
)
def test_a_line_breaks_only_where_its_script_allows(text, pieces):
    assert list(words(text)) == pieces


@pytest.mark.parametrize(
    ("line", "rtl", "stretches"),
    [
        ("a אב 12 גד b", False, [("a ", False), (" גד", True), ("12", False), ("אב ", True), (" b", False)]),
        ("אב 50% גד", True, [(" גד", True), ("50%", False), ("אב ", True)]),
        ("א b (c) ד", True, [(" ד", True), ("b (c)", False), ("א ", True)]),
        ("می\u200cروم", True, [("می\u200cروم", True)]),
        ("a می\u200cروم", False, [("a ", False), ("می\u200cروم", True)]),
        ("", True, []),
    ],
)
def test_directions_follow_the_bidirectional_algorithm(line, rtl, stretches):
    assert directed(line, rtl=rtl) == stretches


def test_no_mix_of_direction_marks_loses_a_visible_character():
    dice, embeddings = random.Random(1), re.compile("[\u202a-\u202e]")
    alphabet = "aאب1٣ ()[%-\u0301\u200c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
    for _ in range(1000):
        line = "".join(dice.choices(alphabet, k=dice.randint(1, 12)))
        stretches = directed(line, rtl=dice.random() < 0.5)
        shown = "".join(text for text, _ in stretches)
        assert sorted(embeddings.sub("", shown)) == sorted(embeddings.sub("", line))
