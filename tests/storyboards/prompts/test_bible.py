import pytest

from storyboards.models import Character, Issue, Place
from storyboards.prompts.bible import Bible
from storyboards.records.creation import create_canon, create_cover, create_page, create_panel
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import COVER_PROOF, PAGE_PROOF


def add(model, series, name, description="", **fields):
    return create_canon(model, series_id=series.pk, name=name, description=description, **fields)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("ZOË waves at the keeper.", ["Zoë", "Edward"]),
        ("Young Edward waits.", ["Young Edward"]),
        ("An Edwardian house.", []),
        ("ジョンが入院。", ["ジョン"]),
    ],
)
def test_characters_are_found_by_whole_names_and_aliases(series, text, found):
    for name in ("Zoë", "Young Edward", "ジョン"):
        add(Character, series, name)
    add(Character, series, "Edward", aliases=["the keeper"])
    assert [entry.name for entry in Bible(series).mentioned(text)] == found


def test_an_alias_outranks_a_bare_name_from_an_import(series):
    add(Character, series, "KEEPER")
    add(Character, series, "Odile", "Grey braid.", aliases=["Keeper"])
    assert Bible(series).character("KEEPER").description == "Grey braid."


@pytest.mark.parametrize(
    ("slugline", "found"),
    [
        ("INT. MILL - LOFT - NIGHT", "Mill – Loft"),
        ("ext. mill - yard - day", "Mill"),
        ("EXT. MILL POND", None),
    ],
)
def test_the_place_that_fits_a_slugline_best_is_used(series, slugline, found):
    add(Place, series, "Mill", "Stone.")
    add(Place, series, "Mill – Loft", "Dusty.")
    place = Bible(series).place(slugline)
    assert (place and place.name) == found


def test_a_pages_prompt_has_its_lettering_and_only_those_who_are_seen(series, issue):
    add(Character, series, "Ann", "Red coat.")
    add(Character, series, "Bram", "Short.")
    page = create_page(issue_id=issue.pk)
    speeches = [
        {"character": "ANN", "line": "Who's there?"},
        {"character": "BRAM", "line": "Me.", "manner": "off-panel"},
    ]
    create_panel(page_id=page.pk, description="A door.", caption="Midnight.", dialogue=speeches, sfx="KNOCK")

    prompt = request_render(PAGE_PROOF, page.pk).prompt
    for part in ("Panel 1: A door.", '"Midnight."', 'BRAM says (off-panel): "Me."', '"KNOCK"', "Red coat."):
        assert part in prompt
    assert "Short." not in prompt


def test_only_a_front_cover_has_the_masthead(issue):
    front, back = (
        create_cover(Issue, issue.pk, side=side, description="Waves.") for side in ("front", "back")
    )
    assert '"Night Ferry"' in request_render(COVER_PROOF, front.pk).prompt
    assert "Night Ferry" not in request_render(COVER_PROOF, back.pk).prompt
