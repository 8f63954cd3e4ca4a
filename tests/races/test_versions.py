"""Making a version while people edit, and while a purge runs."""

import pytest
from django.db import connection

from media_jobs.filestore import purging
from media_jobs.filestore.purging import Rule, purge
from media_jobs.models import Take
from storyboards.models import Shot, Version
from storyboards.records.audit import audit
from storyboards.records.ordering import move
from storyboards.review import versions
from storyboards.review.versions import content_of, create_version, takes_of
from tests.events import logged
from tests.races.threads import elsewhere, start, until_blocked_or_done
from tests.storyboards.exporters.boards import fill, give_picture

pytestmark = pytest.mark.django_db(transaction=True)

EVERYTHING = Rule(keep=0)


def test_a_version_is_of_one_moment_whatever_is_committed_between_its_queries(issue):
    first, second = fill(issue, [1], [2])
    meddled = []

    def meddle(execute, sql, *arguments):
        if 'FROM "storyboards_shot"' in sql and not meddled:
            meddled.append(elsewhere(lambda: move(Shot, first.pk, after=second.pk)))
        return execute(sql, *arguments)

    with connection.execute_wrapper(meddle):
        version = create_version(issue_id=issue.pk, name="A")
    assert meddled
    assert [[shot.label for shot in scene.parts] for scene in content_of(version).scenes] == [["1A"], ["2A"]]


def test_a_purge_that_comes_first_makes_the_version_read_again(issue, monkeypatch):
    [shot] = fill(issue, [1])
    freeze, unused, read, made = versions.freeze, purging._unused, [versions.freeze(issue.pk)], []
    newer = give_picture(shot.start_frame_id, 2)
    monkeypatch.setattr(versions, "freeze", lambda issue_id: read.pop() if read else freeze(issue_id))

    def store_before_the_delete(candidates):
        made.append(until_blocked_or_done(start(lambda: create_version(issue_id=issue.pk, name="A"))))
        return unused(candidates)

    monkeypatch.setattr(purging, "_unused", store_before_the_delete)
    assert purge(EVERYTHING).takes == 1
    version = made[0].result(30)
    assert (content_of(version).take_ids(), list(takes_of(version)), audit()) == ({newer.pk}, [newer], [])


def test_a_purge_that_comes_second_waits_and_keeps_the_take(issue):
    [shot] = fill(issue, [1])
    shown, purges = Take.objects.get(), []

    def replace_and_purge(execute, sql, *arguments):
        if sql.startswith('INSERT INTO "storyboards_versiontake"'):
            elsewhere(lambda: give_picture(shot.start_frame_id, 2))
            purges.append(until_blocked_or_done(start(lambda: purge(EVERYTHING))))
        return execute(sql, *arguments)

    with connection.execute_wrapper(replace_and_purge):
        version = create_version(issue_id=issue.pk, name="A")
    report = purges[0].result(30)
    assert (report.takes, report.held, list(takes_of(version)), audit()) == (0, 1, [shown], [])


def test_a_double_click_makes_one_version(issue):
    fill(issue, [1])
    seconds = []

    def ask_again(execute, sql, *arguments):
        if sql.startswith('INSERT INTO "storyboards_version" '):
            seconds.append(until_blocked_or_done(start(lambda: create_version(issue_id=issue.pk, name="A"))))
        return execute(sql, *arguments)

    with connection.execute_wrapper(ask_again):
        first = create_version(issue_id=issue.pk, name="A")
    assert (seconds[0].result(30), Version.objects.count(), len(logged("version."))) == (first, 1, 1)
