"""Two people naming characters at once."""

import pytest
from django.db import transaction

from media_jobs.common.errors import Conflict
from storyboards.models import Character, Shot
from storyboards.records.creation import create_canon
from storyboards.records.editing import edit
from tests.jobs import fresh
from tests.processes import wait_until
from tests.races.threads import someone_waits_for_a_lock, start

pytestmark = pytest.mark.django_db(transaction=True)


def test_only_one_of_two_characters_gets_an_alias(series):
    ann, bea = (create_canon(Character, series_id=series.pk, name=name) for name in ("Ann", "Bea"))
    with transaction.atomic():
        edit(Character, ann.pk, {"aliases": ["Doc"]})
        second = start(lambda: edit(Character, bea.pk, {"aliases": ["Doc"]}))
        wait_until(lambda: second.done() or someone_waits_for_a_lock())
    with pytest.raises(Conflict):
        second.result(30)


def test_a_rename_keeps_someone_who_is_being_added_to_the_list(series, wide):
    ann = create_canon(Character, series_id=series.pk, name="Ann")
    edit(Shot, wide.pk, {"characters": ["Ann"]})
    with transaction.atomic():
        edit(Shot, wide.pk, {"characters": ["Ann", "A deckhand"]})
        rename = start(lambda: edit(Character, ann.pk, {"name": "Anna"}))
        wait_until(someone_waits_for_a_lock)
    rename.result(30)
    assert fresh(wide).characters == ["Anna", "A deckhand"]
