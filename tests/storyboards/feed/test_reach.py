"""How many takes a change has checked, and that pages which share findings end up with the right ones."""

import random
import threading
from uuid import uuid4

import pytest
from django.db import transaction

from media_jobs.models import Slot
from storyboards.feed.reach import ON_COVERS, UNREAD
from storyboards.feed.sharing import shared
from storyboards.models import Character, Issue, Place, Scene, Season, Series, Shot
from storyboards.records import creation
from storyboards.records.deletion import delete, restore
from storyboards.records.editing import edit
from storyboards.records.references import create_reference
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SCENE_VIDEO, SHOT_SPEECH, Surface
from storyboards.rendering.takes import upload_take
from storyboards.review.approvals import approve
from tests import jobs
from tests.races.threads import elsewhere, start
from tests.scripted import png
from tests.storyboards.feed.test_changes import Reader

pytestmark = pytest.mark.django_db(transaction=True)


class Page(Reader):
    """Keeps what it has been told, as the board page does."""

    def __init__(self, api, issue):
        self.stale, self.reviews = {}, {}
        super().__init__(api, f"issues/{issue.pk}")

    def __call__(self):
        answer = super().__call__()
        self.stale |= answer["stale"]
        self.reviews |= {key: review["state"] for key, review in answer["reviews"].items()}
        return answer


class Film:
    """Ada is in `with_ada` and in `blank`, which borrows its scene's cast. Bo speaks in `with_bo`."""

    def __init__(self, issue):
        series_id = issue.series_id
        self.ada, self.bo = (
            creation.create_canon(Character, series_id=series_id, name=name) for name in ("Ada", "Bo")
        )
        self.quay = creation.create_canon(Place, series_id=series_id, name="Quay")
        self.scene = creation.create_scene(issue_id=issue.pk, slugline="EXT. QUAY", description="Ada waits.")
        shots = (
            {"description": "She runs.", "characters": ["ADA"]},
            {"description": "Bo waves.", "dialogue": [{"character": "BO", "line": "Wait!"}]},
            {"description": "Someone looks up.", "characters": ["The Captain"]},
            {},
        )
        self.shots = [creation.create_shot(scene_id=self.scene.pk, **fields) for fields in shots]
        self.with_ada, self.with_bo, self.with_captain, self.blank = self.shots
        self.page = creation.create_page(issue_id=issue.pk)
        self.panel = creation.create_panel(page_id=self.page.pk, description="Bo sleeps.")
        self.cover = creation.create_cover(Issue, issue.pk, side="front")
        self.slots = [shot.start_frame_id for shot in self.shots]
        self.slots += [self.scene.still_id, self.page.proof_id, self.panel.still_id, self.cover.proof_id]
        for slot_id in self.slots:
            upload_take(slot_id=slot_id, data=png())
        jobs.run(request_render(SHOT_SPEECH, self.with_bo.pk))
        jobs.run(request_render(SCENE_VIDEO, self.scene.pk))


@pytest.fixture
def film(issue, scripted):
    return Film(issue)


@pytest.fixture
def checked(monkeypatch):
    """The slot of each take whose brief is composed from here on."""
    slots, has_changed = [], Surface.has_changed

    def counting(surface, target, bible, *, since):
        slots.append(since.slot_id)
        return has_changed(surface, target, bible, since=since)

    monkeypatch.setattr(Surface, "has_changed", counting)
    return slots


def test_a_field_that_no_prompt_reads_has_no_take_checked(
    api, series, issue, film, checked, django_assert_num_queries
):
    page = Page(api, issue)
    checked.clear()
    edit(Series, series.pk, {"logline": "Two people miss a boat."})

    with django_assert_num_queries(5):  # An idle poll's three, the series, and its events.
        news = page()

    assert [row["logline"] for row in news["records"]] == ["Two people miss a boat."]
    assert checked == []


def test_the_fields_that_are_said_to_reach_few_takes_reach_no_others(api, series, issue, film):
    season = creation.create_season(series_id=series.pk)
    records = {"series": series, "season": season, "issue": issue}
    values = {"number": 7, "season": season.pk, "storyboard_locked": True, "comic_locked": True}
    values |= {
        "image_backend": "sketch",
        "video_backend": "animatic",
        "rough_preset": None,
        "final_preset": None,
    }

    for table, expected in ((UNREAD, []), (ON_COVERS, [str(film.cover.proof_id)])):
        for kind, names in table.items():
            record = records[kind]
            edit(type(record), record.pk, {name: values.get(name, "Changed") for name in names})
        assert [key for key, stale in Page(api, issue).stale.items() if stale] == expected


def test_an_edit_of_a_character_checks_the_takes_that_show_them_once_for_all_pages(api, issue, film, checked):
    pages = [Page(api, issue) for _ in range(3)]
    checked.clear()
    edit(Character, film.ada.pk, {"description": "Tall."})

    answers = [page()["stale"] for page in pages]

    shown = [
        film.with_ada.start_frame_id,
        film.blank.start_frame_id,
        film.scene.still_id,
        film.scene.video_id,
    ]
    assert sorted(checked) == sorted([*shown, film.cover.proof_id])
    assert answers == [dict.fromkeys(map(str, shown), True) | {str(film.cover.proof_id): False}] * 3


def test_a_rename_and_a_new_style_are_checked_once_for_all_pages_too(api, series, issue, film, checked):
    first, second = Page(api, issue), Page(api, issue)
    for model, record, changes in (
        (Character, film.ada, {"name": "Eve"}),
        (Series, series, {"style": "Ink"}),
    ):
        edit(model, record.pk, changes)
        told = first()["stale"]
        checked.clear()
        assert second()["stale"] == told
        assert told[str(film.with_ada.start_frame_id)]
        assert checked == []


def test_a_voice_reaches_the_readings_of_that_characters_lines(api, issue, film):
    page = Page(api, issue)
    edit(Character, film.bo.pk, {"voice": "baritone"})
    assert [key for key, stale in page()["stale"].items() if stale] == [str(film.with_bo.speech_id)]


def test_an_alias_reaches_those_who_list_it_when_it_is_given_and_taken_away(api, issue, film):
    edit(Character, film.ada.pk, {"description": "Tall."})
    page, frame = Page(api, issue), str(film.with_captain.start_frame_id)

    edit(Character, film.ada.pk, {"aliases": ["the captain"]})
    assert page()["stale"][frame] is True
    edit(Character, film.ada.pk, {"aliases": []})
    assert page()["stale"][frame] is False


def test_shared_findings_give_way_to_what_has_happened_since(api, issue, film):
    first, second = Page(api, issue), Page(api, issue)
    edit(Character, film.ada.pk, {"description": "Tall."})
    assert first()["stale"][frame := str(film.with_ada.start_frame_id)] is True

    upload_take(slot_id=film.with_ada.start_frame_id, data=png())

    assert second()["stale"][frame] is False


def test_findings_from_before_a_slow_commit_are_not_shared_after_it(api, series, issue, film):
    first, second = Page(api, issue), Page(api, issue)
    with transaction.atomic():
        edit(Character, film.ada.pk, {"description": "Tall."})
        elsewhere(lambda: edit(Place, film.quay.pk, {"aliases": ["Pier"]}))
        assert not any(elsewhere(first)["stale"].values())

    frame = str(film.with_ada.start_frame_id)
    assert (second()["stale"][frame], first()["stale"][frame]) == (True, True)


def test_a_write_that_left_no_event_has_every_take_checked(api, series, issue, film):
    page = Page(api, issue)
    edit(Series, series.pk, {"logline": "Two people miss a boat."})
    Series.objects.filter(pk=series.pk).update(style="Ink")
    assert page()["stale"][str(film.with_bo.start_frame_id)] is True


@pytest.mark.slow
def test_pages_that_ask_at_random_moments_agree_with_one_that_has_just_opened(api, series, issue, film):
    dice, season = random.Random(1), creation.create_season(series_id=series.pk)
    picture = create_reference(Character, film.bo.pk).picture_id

    def text():
        return dice.choice(["", "Tall.", "Old."])

    def approve_one():
        approve(take_id=Slot.objects.get(pk=dice.choice(film.slots)).take_id)

    def delete_or_restore():
        (restore if jobs.fresh(film.quay).deleted_at else delete)(Place, film.quay.pk)

    changes = [
        lambda: edit(Series, series.pk, {dice.choice(["logline", "style", "masthead"]): text()}),
        lambda: edit(Season, season.pk, {"title": text()}),
        lambda: edit(Issue, issue.pk, {"frame_rate": dice.choice(["24", "25"])}),
        lambda: edit(Character, dice.choice([film.ada, film.bo]).pk, {"description": text()}),
        lambda: edit(Character, film.ada.pk, {"aliases": dice.choice([[], ["The Captain"]])}),
        lambda: edit(Character, film.bo.pk, {"name": dice.choice(["Bo", "Boris"])}),
        lambda: edit(Character, film.bo.pk, {"voice": dice.choice(["", "bass"])}),
        lambda: edit(Scene, film.scene.pk, {"characters": dice.choice([["Ada"], ["Bo"]])}),
        lambda: edit(Shot, film.with_ada.pk, {"size": dice.choice(["", "wide"])}),
        lambda: upload_take(slot_id=dice.choice([*film.slots, picture]), data=png()),
        lambda: upload_take(slot_id=dice.choice(film.slots), data=png()),
        approve_one,
        delete_or_restore,
    ]
    pages = [Page(api, issue) for _ in range(3)]
    for _ in range(60):
        dice.choice(changes)()
        fresh = Page(api, issue)
        for page in (page for page in pages if dice.random() < 0.6):
            page()
            assert (page.stale, page.reviews) == (fresh.stale, fresh.reviews)


def test_whoever_asks_meanwhile_waits_for_the_same_work():
    key, runs, begun, may_end = uuid4(), [], threading.Event(), threading.Event()

    def work():
        runs.append(1)
        begun.set()
        may_end.wait(30)
        return len(runs)

    first = start(lambda: shared(key, work))
    assert begun.wait(30)
    second = start(lambda: shared(key, work))
    assert shared(uuid4(), lambda: "other work goes on") == "other work goes on"
    may_end.set()

    assert (first.result(30), second.result(30)) == (1, 1)


def test_an_error_is_not_shared():
    key = uuid4()
    with pytest.raises(ZeroDivisionError):
        shared(key, lambda: 1 / 0)
    assert shared(key, lambda: "found") == "found"
