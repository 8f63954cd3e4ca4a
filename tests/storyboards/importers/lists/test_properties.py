"""Seeded: however a list is saved it reads the same, and nothing that a cell holds crashes the reader."""

import random
from contextlib import suppress

import pytest

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.importers.lists.columns import FIELDS
from storyboards.models import Angle, Movement, ShotSize, Transition
from tests.storyboards.importers.lists.saving import SAVERS, as_csv, read, shots_of

WORDS = ["wheel", "café", "灯台", "маяк", 'the "mill"', "one, two", "a;b", "up\ndown", "50%", "🌾"]
SIZES = {"WS": "wide", "ECU": "extreme-close", "Medium shot": "medium", "ots": "over-the-shoulder"}
ODD = [
    *(
        "",
        "",
        "1",
        "01",
        "1A",
        "1.9",
        "1.1",
        "2-Jan",
        "0:04",
        "0:00",
        "25:61:99",
        "00:00:01;99",
        "3-5",
        "9" * 30,
    ),
    *(
        "-4",
        "1e9",
        "²",
        "٣",
        "N/A",
        "#NAME?",
        "'=1",
        "Total",
        "INT. A - DAY",
        "Scene 2",
        "CU",
        "ADA:",
        ":",
        "(x):",
    ),
    *("TRUE", "Fade in (0 f)", "ADA\nBEN", "a0000000-0000-4000-8000-000000000000", "r" + "a" * 90, "Shot"),
]


def a_list(chance):
    """Its rows, and what each shot should be."""
    names = ["Shot Size", "Description", "Duration", "Notes"]
    chance.shuffle(names)
    rows, expected = [["A title"], []] * chance.randint(0, 1) + [["Scene", "Shot", *names]], []
    as_clock, form = chance.random() < 0.5, chance.choice(["{0}{2}", "{0}-{1}", "{0}.{1}"])
    for scene in range(1, chance.randint(2, 4)):
        for number in range(1, chance.randint(2, 12 if "." in form else 9)):
            text, size = f"The {' '.join(chance.sample(WORDS, 3))}.", chance.choice(list(SIZES))
            seconds = chance.randint(1, 59) if as_clock else chance.randint(1, 40) / 4
            length = f"0:{seconds:02}" if as_clock else str(seconds)
            cells = {
                "Shot Size": size,
                "Description": text,
                "Duration": length,
                "Notes": chance.choice(WORDS),
            }
            label = form.format(scene, number, chr(64 + number))
            rows.append(
                [f"{scene:02}" if number == 1 or chance.random() < 0.5 else "", label, *map(cells.get, names)]
            )
            rows += [[""] * 6] * (chance.random() < 0.1)
            expected.append((str(scene), label, SIZES[size], text, seconds, cells["Notes"]))
    return rows, expected


@pytest.mark.parametrize("name", SAVERS)
def test_a_list_reads_the_same_however_it_is_saved(name):
    for seed in range(3 if name.endswith("xlsx") else 25):
        rows, expected = a_list(random.Random(seed))
        found = [
            (scene.number, shot.label, shot.size, shot.description, shot.seconds, shot.notes)
            for scene in read(SAVERS[name](rows), name).scenes
            for shot in scene.shots
        ]
        assert found == expected, seed


def test_any_cells_under_any_columns_give_storable_shots_or_a_refusal():
    read_whole = 0
    for seed in range(400):
        chance = random.Random(seed)
        fields = ["description", *chance.sample(list(FIELDS), 7)]
        chance.shuffle(fields)
        rows = [chance.choices(ODD, k=chance.randint(1, 9)) for _ in range(6)] + [["x"] * 8]
        with suppress(Invalid):
            shots = shots_of(read(as_csv(rows), columns=dict(zip("ABCDEFGH", fields, strict=True)), header=0))
            read_whole += 1
            for shot in shots:
                assert 0 < shot.seconds <= 3600, seed
                assert len(shot.label) <= limits.LABEL_LENGTH, seed
                choices = {
                    ShotSize: shot.size,
                    Angle: shot.angle,
                    Movement: shot.movement,
                    Transition: shot.transition,
                }
                assert all(value in ("", *kind.values) for kind, value in choices.items()), seed
    assert read_whole > 200
