"""A shot's camera, sound, transitions and notes: from the script, through drafts, to the exports."""

import pytest

from storyboards.cutting.merging import merge_shot
from storyboards.importers import read_screenplay
from storyboards.models import Review, Shot, Verdict
from storyboards.records.editing import edit
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SCENE_VIDEO, SHOT_FRAME
from storyboards.rendering.verdicts import State, seen, standing
from storyboards.review.approvals import approve
from storyboards.review.comparison import compare_version, text_changes
from storyboards.review.outdating import outdated_by
from storyboards.review.versions import create_version
from storyboards.revisions.board import STATED
from storyboards.revisions.conflicts import resolve_conflict
from tests.jobs import fresh
from tests.storyboards.exporters.boards import export, give_picture, pages_of, rows_of

SCRIPT = """FADE IN:

EXT. QUAY - NIGHT

LOW ANGLE on a crane. We tilt up.

A gull lands on the bollard.

SMASH CUT TO:

INT. CABIN - NIGHT

A lamp swings.

FADE OUT.
"""
FINAL_DRAFT = "<FinalDraft><Content>{}</Content></FinalDraft>".format(
    "".join(
        f'<Paragraph Type="{kind}"><Text>{{}}</Text></Paragraph>' for kind in ["Scene Heading", "Action"] * 2
    )
)
DIRECTED = {
    "lens": "35mm",
    "angle": "low",
    "movement": "push-in",
    "transition": "dissolve",
    "sound": "Distant bells.",
    "notes": "Borrow the zebra.",
}


def shots_in(text):
    return [shot for scene in read_screenplay(text.encode()).scenes for shot in scene.shots]


def board():
    return list(Shot.objects.live().order_by("scene__position", "position"))


@pytest.mark.parametrize(
    ("line", "transition"),
    [
        *(("SMASH CUT TO:", "smash-cut"), ("MATCH CUT TO:", "match-cut"), ("WIPE TO:", "wipe")),
        *(("DISSOLVE TO:", "dissolve"), ("CROSSFADE BACK TO:", "dissolve"), ("dissolve to:", "dissolve")),
        *(("FADE OUT.", "fade-out"), ("> FADE TO BLACK. <", "fade-out"), ("DISSOLVE TO BLACK.", "fade-out")),
        *(("CUT TO BLACK.", "cut-to-black"), ("CUT TO:", ""), ("FADE OUT.\n\nTHE END", "fade-out")),
    ],
)
def test_a_transition_ends_the_shot_before_it(line, transition):
    shots = shots_in(f"EXT. QUAY - DAY\n\nRain.\n\nMARA\nGo.\n\n{line}\n\nINT. CABIN - DAY\n\nA lamp.")
    assert [shot.transition for shot in shots] == ["", transition, ""]


def test_a_fade_in_opens_the_shot_after_it_even_across_a_heading():
    text = (
        "FADE IN:\n\nEXT. A - DAY\n\nRain.\n\nFADE OUT.\n\nFADE IN:\n\nEXT. B - DAY\n\nEXT. C - DAY\n\nSun."
    )
    assert [(s.fades_in, s.transition) for s in shots_in(text)] == [
        (True, "fade-out"),
        (True, ""),
        (False, ""),
    ]


@pytest.mark.parametrize(
    ("action", "stated"),
    [
        ("PUSH IN ON the lamp.", {"movement": "push-in"}),
        ("Rain. We slowly pull back from the quay.", {"movement": "pull-out"}),
        ("The CAMERA PANS LEFT along the rail.", {"movement": "pan-left"}),
        ("HIGH ANGLE - THE DECK, on a 24MM LENS", {"angle": "high", "lens": "24mm"}),
        ("The door gives. SFX: A long creak. She waits.", {"sound": "A long creak."}),
        ("A truck PULLS OUT. She tilts up her hat, and we see a 9MM pistol at a low angle.", {}),
        ("Push in the drawer, says the label. A jet roars OVERHEAD.", {}),
    ],
)
def test_only_what_is_stated_is_filled_in(action, stated):
    [shot] = shots_in(f"EXT. QUAY - DAY\n\n{action}")
    found = {name: getattr(shot, name) for name in ("lens", "angle", "movement", "sound")}
    assert {name: value for name, value in found.items() if value} == stated


def test_a_draft_changes_only_what_the_writer_changed(draft):
    draft(SCRIPT)
    crane, gull, lamp = board()
    assert (crane.fade_in_frames, crane.angle, crane.movement) == (24, "low", "tilt-up")
    assert (gull.transition, lamp.transition) == ("smash-cut", "fade-out")
    edit(Shot, crane.pk, {"angle": "", "movement": "push-in"})
    edit(Shot, lamp.pk, {"transition": "wipe"})

    later = SCRIPT.replace("a crane", "a red crane").replace("SMASH CUT", "DISSOLVE")
    report = draft(later.replace("FADE OUT", "CUT TO BLACK"))
    assert (fresh(crane).angle, fresh(crane).movement, fresh(gull).transition) == ("", "push-in", "dissolve")
    assert [(c.id, c.mine, c.script) for c in report.conflicts] == [(lamp.pk, "wipe", "cut-to-black")]
    assert ("transition", "dissolve") in [(t.field, t.after) for t in report.scenes.changed[0].texts]
    assert resolve_conflict(Shot, lamp.pk, field="transition", keep="script").transition == "cut-to-black"


def test_a_board_from_before_these_fields_is_left_alone_until_the_writer_changes_a_shot(draft):
    draft(SCRIPT)
    for shot in board():
        script = {name: value for name, value in shot.script.items() if name not in STATED}
        Shot.objects.filter(pk=shot.pk).update(script=script, **STATED)
    before = list(Shot.objects.order_by("pk").values("revision", *STATED))
    for _ in range(2):
        report = draft(SCRIPT)
        assert (report.unchanged, report.conflicts) == (2, ())
    assert list(Shot.objects.order_by("pk").values("revision", *STATED)) == before

    crane, gull, lamp = board()
    later = SCRIPT.replace("a crane", "a red crane").replace("SMASH CUT", "DISSOLVE")
    assert draft(later.replace("A lamp swings.", "MARA\nHello.\n\nA lamp swings.")).conflicts == ()
    assert (fresh(crane).angle, fresh(gull).transition, fresh(lamp).transition) == ("low", "dissolve", "")


def test_notes_reach_no_prompt_and_no_approval_but_versions_keep_them(api, scripted, wide):
    take = give_picture(wide.start_frame_id, 1)
    approve(take_id=take.pk)
    version = create_version(issue_id=wide.issue_id, name="One")

    def frame_after(changes):
        frame = api.patch(f"/api/v1/shots/{wide.pk}/", changes, format="json").json()["start_frame"]
        return frame["review"], frame["stale"]

    assert frame_after({"notes": DIRECTED["notes"]}) == ("approved", False)
    assert frame_after({"movement": "push-in", "transition": "wipe", "sound": "Bells."}) == (
        "outdated",
        False,
    )
    [changed] = compare_version(version).changed
    assert [change.name for change in changed.changes] == ["Movement", "Sound", "Transition", "Crew notes"]
    for job in (request_render(SHOT_FRAME, wide.pk), request_render(SCENE_VIDEO, wide.scene_id)):
        assert "zebra" not in str(job.payload)


def test_the_shot_list_and_the_pdf_show_them_and_a_clients_pdf_has_no_notes(issue, wide, close, tmp_path):
    edit(Shot, wide.pk, DIRECTED)
    version = create_version(issue_id=issue.pk, name="One")
    edit(Shot, wide.pk, {"lens": "", "notes": ""})
    export(issue, tmp_path / "list.csv", version=version.pk)
    row = rows_of(tmp_path / "list.csv")[0]
    cells = ["35mm", "Low angle", "Push in", "Dissolve (24 f)", "Distant bells.", "Borrow the zebra."]
    assert [row[name.capitalize()] for name in DIRECTED] == cells

    for client, shown in (("", cells), ("Acme", cells[:-1])):
        export(issue, tmp_path / "board.pdf", version=version.pk, client=client)
        text = " ".join(pages_of(tmp_path / "board.pdf")[1].split())
        assert [cell for cell in cells if cell in text] == shown


def test_shots_before_the_first_heading_are_not_at_its_place(draft, scripted):
    script = "A catfish drifts.\n\nIt turns.\n\nINT. BEDROOM - NIGHT\n\nA lamp swings."
    draft(script)
    assert ["Bedroom" in request_render(SHOT_FRAME, shot.pk).prompt for shot in board()] == [
        False,
        False,
        True,
    ]

    assert not merge_shot(shot_id=board()[1].pk).cutaway
    draft(script.replace("It turns", "It dives"))
    assert [shot.cutaway for shot in board()] == [True, False]
    draft(f"EXT. RIVER - DAY\n\n{script}")
    assert not any(shot.cutaway for shot in board())


@pytest.mark.parametrize("layout", ["{}\n\n{}\n\n{}\n\n{}", FINAL_DRAFT])
def test_a_transition_on_a_headings_line_counts(layout):
    text = layout.format("FADE IN: EXT. QUAY - DAY", "Rain.", "2 DISSOLVE TO: INT. CABIN - DAY", "A lamp.")
    assert [(s.fades_in, s.transition) for s in shots_in(text)] == [(True, "dissolve"), (False, "")]


def test_an_approval_and_a_version_cover_the_pose(wide):
    approve(take_id=give_picture(wide.start_frame_id, 1).pk)
    version = create_version(issue_id=wide.issue_id, name="One")
    edit(Shot, wide.pk, {"pose": "Seated."})

    [[change]] = outdated_by(fresh(wide).start_frame).values()
    assert (change.name, change.after) == ("Pose", "Seated.")
    assert compare_version(version).changed[0].changes == [change]


def test_what_was_stored_without_poses_says_nothing_of_them(wide):
    edit(Shot, wide.pk, {"pose": "Seated."})
    take = give_picture(wide.start_frame_id, 1)
    text = seen(fresh(wide))
    stored = {name: value for name, value in text.items() if name != "pose"}
    review = Review(take_id=take.pk, verdict=Verdict.APPROVED, seen=stored)

    assert standing([review], take.pk, text).state == State.APPROVED
    assert standing([review], take.pk, text | {"lens": "35mm"}).state == State.OUTDATED
    assert list(text_changes(stored, text)) == []
    review.seen = {"parts": [stored]}
    assert standing([review], take.pk, {"parts": [text]}).state == State.APPROVED
    assert standing([review], take.pk, {"parts": [text, text]}).state == State.OUTDATED
