"""What a render is sent, what it waits for, and what goes stale."""

from uuid import uuid4

import pytest

from media_jobs.backends.base import Capacity
from media_jobs.models import Job, Slot, Status, Take
from storyboards import services
from storyboards.importers import read_screenplay
from storyboards.models import Character, Costume, Place, Prop, Reference, Shot
from storyboards.prompts.bible import Bible
from storyboards.records.audit import audit
from storyboards.rendering import reading
from storyboards.rendering.batches import Only
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.surfaces import REFERENCE_SHEET, SCENE_VIDEO, SHOT_FRAME
from storyboards.services import (
    create_canon,
    create_costume,
    edit,
    render_batch,
    render_sheet,
    request_render,
)
from tests.jobs import drain, fresh, run, slot, stale
from tests.scripted import png, prompt_in
from tests.shared import shared_file


def picture_for(holder, text=""):
    return services.upload_reference(type(holder), holder.pk, data=png(text))


def frame(shot, **options):
    return request_render(SHOT_FRAME, shot.pk, RenderOptions(**options))


def sent(backend, job):
    """The text in each reference that the back end can read."""
    seen = []
    slots = [each["slot"] for each in job.payload.get("references", ())]
    backend.meanwhile = lambda control: seen.extend(prompt_in(control.picture(key)) for key in slots)
    assert run(job).status == Status.COMPLETED
    backend.meanwhile = None
    return seen


@pytest.fixture
def board(issue, ada, close):
    render_batch(issue_id=issue.pk, only=Only.ALL)
    drain()
    return issue


def test_everyone_s_first_picture_goes_first_and_the_rest_are_named_in_a_warning(backend, series, ada, wide):
    bo, rope, quay = (
        create_canon(model, series_id=series.pk, name=name)
        for model, name in [(Character, "BO"), (Prop, "ROPE"), (Place, "QUAY")]
    )
    for holder, text in [
        (series, "style"),
        (quay, "quay"),
        (rope, "rope"),
        (ada, "ada"),
        (ada, "too"),
        (bo, "bo"),
    ]:
        picture_for(holder, text)
    edit(Shot, wide.pk, {"characters": ["BO", "ADA"], "props": [rope.pk]})

    job = frame(wide, prompt="My own words")

    assert sent(backend, job) == ["bo", "ada", "rope"]
    assert "Picture 1 shows Bo. Picture 2 shows the pilot. Picture 3 shows the rope." in job.prompt
    warning = "has room for 3 of the 6 reference pictures. Left out: the place QUAY, the style, more of ADA."
    assert job.warnings == fresh(job).warnings == [f"The scripted back end {warning}"]


def test_a_back_end_that_knows_nothing_of_references_is_sent_none(backend, ada, wide, monkeypatch):
    monkeypatch.undo()
    picture_for(edit(Character, ada.pk, {"lora": "ada.safetensors"}))

    job = run(frame(wide))

    assert not job.payload.keys() & {"references", "loras"}
    assert "Picture 1" not in job.prompt
    assert job.warnings == [
        "The scripted back end takes no reference pictures. Left out: ADA.",
        "The scripted back end takes no LoRA. Left out: ada.safetensors.",
    ]


def test_a_costume_is_worn_only_in_its_scenes(backend, ada, wide, rooftop):
    other = services.create_shot(scene_id=rooftop.pk, description="She waits.", characters=["ADA"])
    coat = create_costume(
        character_id=ada.pk, name="Coat", description="yellow oilskins", scenes=[wide.scene_id]
    )
    picture_for(coat, "coat")
    picture_for(ada, "ada")

    dressed, plain = frame(wide), frame(other)

    assert (sent(backend, dressed), sent(backend, plain)) == (["ada", "coat"], ["ada"])
    assert ("yellow oilskins" in dressed.prompt, "oilskins" in plain.prompt) == (True, False)
    assert sent(backend, render_sheet(Costume, coat.pk)) == ["ada"]


def test_a_lora_reaches_frames_and_sheets_but_no_video(ada, wide):
    picture_for(edit(Character, ada.pk, {"lora": "ada.safetensors", "lora_strength": 0.7}))
    for job in frame(wide), render_sheet(Character, ada.pk):
        assert fresh(job).payload["loras"] == [{"name": "ada.safetensors", "strength": 0.7}]
    assert not request_render(SCENE_VIDEO, wide.scene_id).payload.keys() & {"references", "loras"}


def test_each_change_stales_the_frames_that_show_it_until_it_is_undone(board, series, ada, wide, close):
    hers, both = {wide.start_frame_id}, {wide.start_frame_id, close.start_frame_id}
    quay, roof = (create_canon(Place, series_id=series.pk, name=name) for name in ("QUAY", "ROOF"))
    for holder, expected in [(ada, hers), (quay, both), (roof, set()), (series, both)]:
        reference = picture_for(holder)
        assert stale(board) == expected
        services.delete(Reference, reference.pk)
        assert stale(board) == set()

    rope = create_canon(Prop, series_id=series.pk, name="ROPE")
    coat = create_costume(character_id=ada.pk, name="Coat")
    for record, field, value in [
        (ada, "lora", "a.safetensors"),
        (coat, "scenes", [wide.scene_id]),
        (wide, "props", [rope.pk]),
    ]:
        edit(type(record), record.pk, {field: value})
        assert stale(board) == hers
        edit(type(record), record.pk, {field: getattr(record, field)})
        assert stale(board) == set()


def test_a_frame_waits_for_a_sheet_and_goes_stale_when_another_candidate_is_picked(board, ada, wide):
    sheet = render_sheet(Character, ada.pk, RenderOptions(count=2))
    job = run(frame(wide))
    assert (job.status, job.waiting_on) == (Status.QUEUED, sheet.slot_id)

    first, second = run(sheet).takes
    assert run(job).take.sources == {str(sheet.slot_id): str(first.pk)}
    assert stale(board) == set()
    services.pick_take(take_id=second.pk)
    assert stale(board) == {wide.start_frame_id}

    again = run(services.repeat_take(take_id=fresh(job).take.pk))
    assert again.take.sources == {str(sheet.slot_id): str(first.pk)}
    assert audit() == []


def test_a_sheet_that_fails_fails_its_waiters_and_stales_nothing(board, ada, wide):
    sheet = render_sheet(Character, ada.pk, description="[refuse]")
    job = run(frame(wide))
    run(sheet)

    cause = "A reference picture that it needs was not rendered: The generator refuses this prompt."
    assert (run(job).error, fresh(job).claims, stale(board)) == (cause, 0, set())
    assert run(services.retry_job(job_id=job.pk)).status == Status.COMPLETED
    assert render_sheet(Character, ada.pk).slot_id == sheet.slot_id


def test_a_batch_renders_what_a_sheet_under_way_will_make_stale_and_only_once(board, ada, wide):
    reference = picture_for(ada)
    run(frame(wide))
    request_render(REFERENCE_SHEET, reference.pk)

    [job_id] = render_batch(issue_id=board.pk, only=Only.NEEDED).job_ids
    drain()

    assert Job.objects.get(pk=job_id).slot_id == wide.start_frame_id
    assert render_batch(issue_id=board.pk, only=Only.NEEDED).queued == 0


def test_a_render_from_the_shot_s_own_take_still_follows_its_references(board, ada, wide):
    reference = picture_for(ada)
    run(frame(wide, start_take=slot(wide, "start_frame").take_id))
    assert stale(board) == set()
    services.upload_take(slot_id=reference.picture_id, data=png("new"))
    assert stale(board) == {wide.start_frame_id}


def test_the_head_of_a_cycle_keeps_its_references(backend, issue, ada, wide, close):
    picture_for(ada, "ada")
    Shot.objects.filter(pk=wide.pk).update(continues=close)
    Shot.objects.filter(pk=close.pk).update(continues=wide)
    render_batch(issue_id=issue.pk, only=Only.ALL)

    assert sent(backend, slot(wide, "start_frame").job) == ["ada"]


@pytest.mark.slow
def test_on_big_fish_a_picture_of_will_stales_exactly_the_frames_that_list_him(owner):
    path = shared_file("scripts/big-fish.fountain")
    screenplay = read_screenplay(path.read_bytes())
    issue = reading.find_issue(services.import_as_new_series(screenplay=screenplay, title="", owner=owner).pk)
    shots, bible = (
        [shot for scene in reading.read_scenes(issue) for shot in scene.live_shots],
        Bible(issue.series),
    )
    takes = Take.objects.bulk_create(
        Take(
            slot_id=shot.start_frame_id,
            file=f"{uuid4()}.png",
            fingerprint=SHOT_FRAME.fingerprint(shot, bible),
        )
        for shot in shots
    )
    Slot.objects.bulk_update([Slot(pk=take.slot_id, take=take) for take in takes], ["take"])
    his = {shot.start_frame_id for shot in shots if "WILL" in shot.characters}
    others = [shot for shot in shots if " will " in shot.description and "WILL" not in shot.characters]

    picture_for(Character.objects.get(series=issue.series, name="WILL"))

    assert stale(issue) == his
    assert len(his) > 100
    assert others
    print(f"{len(his)} of {len(shots)} frames are stale, and none of {len(others)} that only say 'will'")


def test_a_frame_that_had_no_room_for_a_failed_sheet_is_current(backend, board, ada, wide, monkeypatch):
    monkeypatch.setattr(backend, "capacity", lambda order: Capacity())
    sheet = render_sheet(Character, ada.pk, description="[refuse]")
    job = run(frame(wide))
    run(sheet)

    assert (run(job).status, stale(board)) == (Status.COMPLETED, set())
    assert render_batch(issue_id=board.pk, only=Only.NEEDED).queued == 0
    edit(Character, ada.pk, {"description": "A short pilot."})
    assert stale(board) == {wide.start_frame_id}
    edit(Character, ada.pk, {"description": ada.description})
    run(render_sheet(Character, ada.pk))
    assert stale(board) == {wide.start_frame_id}
