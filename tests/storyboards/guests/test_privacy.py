"""A guest reaches one version's pictures and text, and nothing else."""

import io
import re

import pytest
from PIL import Image

from storyboards.guests.links import create_link, withdraw_link
from storyboards.models import Issue, Series, Shot
from storyboards.records.creation import create_cover, create_page, create_panel, create_shot
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from storyboards.rendering.takes import upload_take
from storyboards.review.approvals import approve, ask_for_retake
from storyboards.review.comments import add_comment, resolve_comment
from storyboards.review.versions import delete_version
from tests.guests import guest_of, share
from tests.jobs import run, stored_files
from tests.pictures import SECRET, tagged_video
from tests.storyboards.exporters.boards import give_picture, number_of

FORMS = ("thumbnail", "picture", "video")


def everything(guest):
    """Every answer that the guest can get, headers and all, following each id that they are told."""
    answers = [guest.get("version/"), guest.get("feedback/"), guest.post("", token=guest.token)]
    ids = set(re.findall(r"[0-9a-f-]{36}", "".join(answer.text for answer in answers)))
    answers += [guest.get(f"takes/{pk}/{form}/") for pk in ids for form in FORMS[:2]]
    return "".join(f"{answer.headers} {answer.getvalue().decode('latin-1')}" for answer in answers)


def reaches(guest, take):
    return [form for form in FORMS if guest.get(f"takes/{take.pk}/{form}/").status_code == 200]


def test_nothing_of_the_studios_is_in_any_answer(scripted, owner, series, issue, chase, wide, close):
    owner.username = "private-member"
    owner.save()
    edit(Series, series.pk, {"style": "private-style", "negative_prompt": "private-negative"})
    edit(Shot, close.pk, {"notes": "private-crew-notes"})
    passed_over, shown = (run(request_render(SHOT_FRAME, wide.pk)).take for _ in range(2))
    assert b"private-style" in shown.file.read().lower()
    ask_for_retake(take_id=shown.pk, actor=owner)
    approve(take_id=shown.pk, actor=owner)
    note = add_comment(Shot, wide.pk, by=owner, text="private-note")
    add_comment(Shot, wide.pk, by=owner, text="private-reply", parent_id=note.pk)
    pin = [{"type": "pin", "x": 0.5, "y": 0.5}]
    told = add_comment(
        Shot, wide.pk, by=owner, text="Told.", take_id=passed_over.pk, marks=pin, internal=False
    )
    resolve_comment(told.pk, actor=owner)
    guest = guest_of(share(issue), label="private-label", actor=owner)

    edit(Shot, wide.pk, {"description": "private-later-text"})
    later_shot = create_shot(scene_id=chase.pk, description="private-later-shot")
    later_take = give_picture(wide.start_frame_id, 3)
    for shot in (wide, later_shot):
        add_comment(Shot, shot.pk, by=owner, text="private-on-later-work", internal=False)
    guest_of(share(issue, "private-round"), "private-guest").comment(close, "private-in-round-2")

    got = everything(guest)
    assert all(text in got for text in ("Two figures run.", "Told.", "The studio", "JFIF"))
    assert re.findall(r"private-[\w-]+", got.lower()) == []
    hidden = [passed_over.pk, later_take.pk, later_shot.pk, note.pk, shown.job_id, shown.slot_id, series.pk]
    assert [each for each in (*hidden, shown.file.name[9:-4], "scripted") if str(each) in got] == []
    assert [reaches(guest, take) for take in (shown, passed_over, later_take)] == [list(FORMS[:2]), [], []]


def test_a_refusal_does_not_tell_what_exists(sam, owner, chase, wide, takes):
    note = add_comment(Shot, wide.pk, by=owner, text="Internal.")
    later_shot, later_take = create_shot(scene_id=chase.pk), give_picture(wide.start_frame_id, 3)

    def answers(comment, shot, take):
        asked = [
            sam.comment(wide, parent=str(comment.pk)),
            sam.client.patch(f"{sam.root}comments/{comment.pk}/", {"text": "Mine."}),
            sam.client.delete(f"{sam.root}comments/{comment.pk}/"),
            sam.comment(shot),
            sam.comment(wide, take=str(take.pk)),
            sam.review("approved", takes[0], take),
        ]
        return [(answer.status_code, answer.text.replace(str(comment.pk), "")) for answer in asked]

    nothing = Shot()
    assert answers(note, later_shot, later_take) == answers(nothing, nothing, nothing)
    assert sam.state(takes[0]) == "none"


def test_a_comic_shows_its_covers_pages_and_panels(issue):
    page, cover = (
        create_page(issue_id=issue.pk, raw_text="private"),
        create_cover(Issue, issue.pk, side="front"),
    )
    create_panel(page_id=page.pk, caption="Dawn.", sfx="KRAK")
    takes = [give_picture(slot, 1) for slot in (page.proof_id, page.final_id, cover.proof_id)]
    guest = guest_of(share(issue))
    [shown] = guest.get("version/").json()["version"]["pages"]
    assert [picture["name"] for picture in shown["pictures"]] == ["Final", "Proof"]
    assert (shown["text"], shown["parts"][0]["text"]) == ({}, {"caption": "Dawn.", "sfx": "KRAK"})
    assert guest.comment(page).json()["take"] == str(takes[1].pk)
    assert {each["state"] for each in guest.review("approved", *takes).json().values()} == {"approved"}


def test_a_watermark_is_on_every_picture_and_leaves_out_the_video(issue, chase, wide):
    frame = give_picture(wide.start_frame_id, 12, size=(320, 180))
    video = upload_take(slot_id=chase.video_id, data=tagged_video())
    version = share(issue)
    plain, marked = guest_of(version), guest_of(version, watermark=True)
    for form in FORMS[:2]:
        pictures = [
            Image.open(io.BytesIO(each.get(f"takes/{frame.pk}/{form}/").content)) for each in (plain, marked)
        ]
        assert [len(each.convert("L").getcolors()) > 9 for each in pictures] == [False, True]
    assert SECRET.encode() not in plain.get(f"takes/{video.pk}/video/").getvalue()
    assert (reaches(plain, video), reaches(marked, video)) == (list(FORMS), [])
    assert str(video.pk) not in everything(marked)
    assert marked.review("approved", video).status_code == 404
    assert {name.partition("/")[0] for name in stored_files()} == {"takes", "thumbnails"}


@pytest.fixture
def second(sam, issue, chase, wide, close, takes):
    """Since Sam's round, `wide` has new words and a new take, and there is a third shot."""
    sam.comment(wide, "Too dark.", marks=[{"type": "pin", "x": 0.1, "y": 0.2}])
    sam.review("approved", *takes)
    edit(Shot, wide.pk, {"description": "private-between"})
    takes.append(give_picture(wide.start_frame_id, 3))
    withdraw_link(link_id=create_link(version_id=share(issue, "Sent by mistake").pk)[0].pk)
    edit(Shot, wide.pk, {"description": "Three figures run."})
    takes.append(give_picture(wide.start_frame_id, 4))
    create_shot(scene_id=chase.pk, description="A gull.")
    return share(issue, "Round 2")


def test_a_second_round_shows_what_changed_since_the_last_that_was_shared(second, wide, takes):
    was, unchanged, between, now = takes
    guest = guest_of(second)
    changes = guest.get("version/").json()["changes"]
    assert changes["version"]["name"] == "Round 1"
    assert [[each["title"] for each in changes[name]] for name in ("changed", "added")] == [
        ["Shot 1A"],
        ["Shot 1C"],
    ]
    assert number_of(Image.open(io.BytesIO(guest.get(f"takes/{was.pk}/picture/").content))) == 1
    assert (reaches(guest, between), "private-" in everything(guest)) == ([], False)
    assert [guest.state(take) for take in (now, unchanged)] == ["outdated", "approved"]
    [comment] = guest.get("feedback/").json()["comments"]
    assert (comment["target"], comment["take"], len(comment["marks"])) == (str(wide.pk), str(was.pk), 1)
    assert guest.review("approved", was).status_code == 404


def test_of_the_earlier_version_only_what_is_shown_can_be_fetched(issue, chase, wide):
    still, video = give_picture(chase.still_id, 1), upload_take(slot_id=chase.video_id, data=tagged_video())
    guest_of(share(issue))
    upload_take(slot_id=chase.video_id, data=tagged_video("webm"))
    second = share(issue, "Round 2")
    assert reaches(guest_of(second), video) == list(FORMS[:2])
    marked = guest_of(second, watermark="Acme")
    assert (reaches(marked, video), reaches(marked, still)) == ([], list(FORMS[:2]))


def test_a_link_for_someone_new_shows_no_earlier_round(second, takes):
    guest = guest_of(second, earlier_rounds=False)
    assert guest.get("version/").json()["changes"] is None
    assert guest.get("feedback/").json() == {"comments": [], "verdicts": {}}
    assert reaches(guest, takes[0]) == []


def test_deleting_the_earlier_version_takes_away_the_comparison(second, version, takes):
    guest = guest_of(second)
    assert reaches(guest, takes[0])
    delete_version(version_id=version.pk)
    assert (guest.get("version/").json()["changes"], reaches(guest, takes[0])) == (None, [])


def test_a_guest_cannot_tell_that_a_shot_has_been_deleted_since(sam, wide, takes):
    delete(Shot, wide.pk)
    assert (sam.comment(wide).status_code, sam.review("approved", takes[0]).status_code) == (201, 200)
    assert (sam.comments(), sam.state(takes[0])) == ([("Sam (guest)", "Lovely.")], "approved")
