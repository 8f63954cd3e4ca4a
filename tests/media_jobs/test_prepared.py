import sys
import uuid

import pytest
from django.db import IntegrityError, connection, transaction
from django.forms import model_to_dict

from media_jobs.models import Job, Slot, Status
from media_jobs.scheduling.slots import lock_slot
from storyboards.models import Shot

sys.modules.pop("media_jobs.prepared", None)  # It warns only when it is first imported.
with pytest.warns(DeprecationWarning, match="media_jobs.prepared is deprecated"):
    from media_jobs.prepared import Select, Update, each_id, insert, param

AWKWARD = "100% of $1, 'quoted' \\ \"twice\"; ночь 🌙"


def job_in(slot_id, **fields):
    return Job(slot_id=slot_id, series_key=uuid.uuid4(), kind="image", queue="sketch", **fields)


def test_a_select_gives_what_the_orm_gives(wide):
    Shot.objects.update(characters=["ZOË"], dialogue=[{"line": AWKWARD}])
    rows = Shot.objects.select_related("scene__issue", "continues").defer("scene__issue__stages")
    ours, theirs = Select(rows.filter(pk=param(1))).first(wide.pk), rows.get(pk=wide.pk)
    assert (model_to_dict(ours), ours.created_at) == (model_to_dict(theirs), theirs.created_at)
    assert model_to_dict(ours.scene) == model_to_dict(theirs.scene)
    assert ours.scene.issue.get_deferred_fields() == {"stages"}
    assert ours.continues is None


def test_text_stays_text(wide):
    job = job_in(wide.start_frame_id, prompt=AWKWARD, payload={"prompt": AWKWARD})
    insert([job])
    assert (
        Update(Job.objects.filter(pk__in=each_id(1), prompt=AWKWARD), error=param(2))([job.pk], AWKWARD) == 1
    )
    stored = Job.objects.get()
    assert (stored.prompt, stored.payload["prompt"], stored.error) == (AWKWARD,) * 3


def test_an_insert_fills_in_the_defaults_of_the_database(wide, close):
    jobs = [job_in(shot.start_frame_id) for shot in (wide, close)]
    insert(jobs)
    stored = [Job.objects.get(pk=job.pk) for job in jobs]
    assert [(job.queued_at, job.status) for job in stored] == [(job.queued_at, Status.QUEUED) for job in jobs]


def test_errors_are_djangos(wide):
    with pytest.raises(IntegrityError, match="one_live_job_per_slot"), transaction.atomic():
        insert([job_in(wide.start_frame_id), job_in(wide.start_frame_id)])


def test_a_query_is_planned_once_on_a_connection(wide):
    select = Select(Slot.objects.filter(pk=param(1)).values_list("role", "pinned"))
    assert [select.rows(wide.start_frame_id) for _ in range(3)] == [[("shot.start_frame", False)]] * 3
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT generic_plans + custom_plans FROM pg_prepared_statements WHERE statement ~ 'AS .pinned'"
        )
        assert cursor.fetchall() == [(3,)]


@pytest.mark.django_db(transaction=True)
def test_a_lock_outside_a_transaction_is_refused(wide):
    with transaction.atomic():
        lock_slot(wide.start_frame_id)
    with pytest.raises(transaction.TransactionManagementError):
        lock_slot(wide.start_frame_id)
