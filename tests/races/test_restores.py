"""A restore takes its locks in the usual order, its own deleted row included."""

import pytest
from django.db import transaction

from media_jobs.models import Slot
from storyboards.records.deletion import delete, restore
from storyboards.records.lookups import lock
from tests.jobs import fresh
from tests.races.threads import start, until_blocked_or_done

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize("kind", ["chase", "wide"])
def test_a_restore_that_waits_for_its_row_holds_none_of_its_slots(request, kind):
    """A verdict or a comment on what was deleted locks the row and then a slot."""
    item = request.getfixturevalue(kind)
    delete(type(item), item.pk)
    with transaction.atomic():
        lock(type(item), item.pk, deleted_too=True)
        restoring = until_blocked_or_done(start(lambda: restore(type(item), item.pk)))
        free = Slot.objects.filter(pk__in=item.slot_ids).select_for_update(skip_locked=True)
        assert len(free) == len(item.slot_ids)
    restoring.result(30)
    assert fresh(item).deleted_at is None
