"""A comparison lists what changed, and nothing else."""

import random

import pytest
from msgspec.structs import replace

from media_jobs.common.errors import Invalid
from storyboards.importers import read_screenplay
from storyboards.models import Issue, Page, Panel, Scene, Shot
from storyboards.records import creation
from storyboards.records.deletion import delete, restore
from storyboards.records.editing import edit
from storyboards.records.ordering import move
from storyboards.records.renumbering import renumber
from storyboards.review.comparison import compare, compare_version
from storyboards.review.versions import content_of, create_version
from storyboards.revisions.scripts import import_script
from tests.storyboards.exporters.boards import fill, give_picture

LISTS = ("added", "removed", "moved", "changed", "renumbered")


@pytest.fixture
def shots(issue):
    """By label: 1A to 1D, 2A, 2B and 3A."""
    return {shot.label: shot for shot in fill(issue, [10] * 4, [10] * 2, [10])}


@pytest.fixture
def version(issue, shots):
    return create_version(issue_id=issue.pk, name="Round 1")


def listed(comparison):
    """Every entry, such as "moved Shot 1A"."""
    kinds = (comparison, comparison.scenes, comparison.pages, comparison.panels, comparison.covers)
    return [f"{name} {entry.title}" for kind in kinds for name in LISTS for entry in getattr(kind, name)]


def test_what_was_undone_has_not_changed(version, shots):
    shot = shots["1B"]
    for description in ("Snow.", "Rain."):
        edit(Shot, shot.pk, {"description": description})
    for after in ("2A", "1A"):
        move(Shot, shot.pk, after=shots[after].pk)
    delete(Scene, shot.scene_id)
    restore(Scene, shot.scene_id)
    assert listed(compare_version(version)) == []


@pytest.mark.parametrize(
    ("label", "after", "place"),
    [
        ("1A", "1D", "Scene 1, after shot 1D"),
        ("1D", None, "Scene 1, first"),
        ("1B", "1C", "Scene 1, after shot 1C"),
        ("1C", "1A", "Scene 1, after shot 1A"),
        ("1B", "2A", "Scene 2, after shot 2A"),
        ("3A", "2B", "Scene 2, after shot 2B"),
    ],
)
def test_one_shot_moved_is_one_entry_and_it_is_that_shot(issue, version, shots, label, after, place):
    move(Shot, shots[label].pk, after=after and shots[after].pk)
    for to in (None, create_version(issue_id=issue.pk, name="Round 2")):
        comparison = compare_version(version, to)
        assert listed(comparison) == [f"moved Shot {label}"]
        assert (comparison.moved[0].id, comparison.moved[0].after.place) == (shots[label].pk, place)


def test_any_one_move_is_one_entry_without_the_log(version):
    before, chance = content_of(version), random.Random(13)
    for _ in range(200):
        lists = [list(scene.parts) for scene in before.scenes]
        source, target = chance.choice(lists), chance.choice(lists)
        shot = source.pop(chance.randrange(len(source)))
        target.insert(chance.randint(0, len(target)), shot)
        scenes = tuple(replace(old, parts=tuple(new)) for old, new in zip(before.scenes, lists, strict=True))
        assert len(listed(compare(before, replace(before, scenes=scenes)))) == (scenes != before.scenes)


def test_a_scene_that_moves_takes_its_own_shots_along(version, shots):
    move(Scene, shots["2A"].scene_id, after=None)
    comparison = compare_version(version)
    assert listed(comparison) == ["moved Shot 2A", "moved Shot 2B", "moved Scene 2"]
    assert [entry.with_holder for entry in (*comparison.moved, *comparison.scenes.moved)] == [
        True,
        True,
        False,
    ]


def test_an_insertion_a_delete_and_a_renumbering_move_and_change_nothing_else(issue, version, shots):
    creation.create_shot(scene_id=shots["2A"].scene_id, description="New.", after=None)
    delete(Scene, shots["3A"].scene_id)
    assert listed(compare_version(version)) == ["added Shot 2C", "removed Shot 3A", "removed Scene 3"]
    renumber(issue_id=issue.pk)
    assert listed(compare_version(version)) == [
        *("added Shot 2A", "removed Shot 3A", "renumbered Shot 2B", "renumbered Shot 2C", "removed Scene 3")
    ]


def test_text_length_and_take_are_each_named_with_both_values(version, shots):
    shot, old = shots["1B"], content_of(version).scenes[0].parts[1].takes["start_frame"]
    edit(Shot, shot.pk, {"description": "Rain, then snow.", "duration_frames": 12, "size": "close"})
    new = give_picture(shot.start_frame_id, 9)
    comparison = compare_version(version)
    [entry] = comparison.changed
    assert listed(comparison) == ["changed Shot 1B"]
    assert [(change.field, change.name, change.before, change.after) for change in entry.changes] == [
        ("description", "Description", "Rain.", "Rain, then snow."),
        ("size", "Size", None, "close"),
        ("duration_frames", "Length", 10, 12),
        ("start_frame", "Frame", old.id, new.pk),
    ]
    assert [[(span.mark, span.text) for span in change.spans] for change in entry.changes] == [
        [("same", "Rain"), ("added", ", then snow"), ("same", ".")],
        [("added", "Close-up")],
        [("removed", "10 frames"), ("added", "12 frames")],
        [],
    ]
    assert (entry.before.picture.id, entry.after.picture.id) == (old.id, new.pk)


def test_headings_the_comic_and_the_frame_rate_have_keys_of_their_own(issue, shots):
    pages = [creation.create_page(issue_id=issue.pk) for _ in range(3)]
    panel = creation.create_panel(page_id=pages[0].pk, description="A gull.")
    version = create_version(issue_id=issue.pk, name="Round 1")
    edit(Scene, shots["2A"].scene_id, {"slugline": "EXT. QUAY - DAY"})
    edit(Panel, panel.pk, {"caption": "Dawn."})
    move(Page, pages[2].pk, after=None)
    give_picture(pages[1].final_id, 3)
    creation.create_cover(Issue, issue.pk, side="back")
    edit(Issue, issue.pk, {"frame_rate": "25"})
    comparison = compare_version(version)
    assert listed(comparison) == [
        *("changed Scene 2", "moved Page 1", "changed Page 3", "changed Page 2, panel 1", "added Back cover")
    ]
    assert [(change.name, change.before, change.after) for change in comparison.issue] == [
        ("Frame rate", "24", "25")
    ]


def test_a_version_of_another_issue_is_refused(series, version):
    other = create_version(issue_id=creation.create_issue(series_id=series.pk, title="B").pk, name="Round 1")
    with pytest.raises(Invalid, match="another issue"):
        compare_version(version, other)


def test_a_new_draft_shows_as_what_the_writer_changed(issue):
    quay = "EXT. QUAY - NIGHT\n\nAda runs along the wet stones.\n\nA rope hangs from a rusty crane.\n\n"
    roof = "EXT. ROOF - DAWN\n\nGulls lift off the chimneys.\n\n"
    cabin = "INT. CABIN - DAY\n\nTwo mugs slide across the table.\n\n"
    import_script(issue_id=issue.pk, screenplay=read_screenplay((quay + roof + cabin).encode()))
    version = create_version(issue_id=issue.pk, name="Round 1")
    draft = "INT. BAR - DAY\n\nA dog sleeps.\n\n" + quay.replace("rusty", "red") + cabin
    import_script(issue_id=issue.pk, screenplay=read_screenplay(draft.encode()))
    assert listed(compare_version(version)) == [
        *("added Shot A1A", "removed Shot 2A", "changed Shot 1B"),
        *("added Scene A1", "removed Scene 2", "changed Scene 1"),
    ]
