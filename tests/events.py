"""Reads the log, and checks it against the rows."""

import json
from collections import defaultdict

from django.core.serializers.json import DjangoJSONEncoder

from media_jobs.models import Event, Job, Slot
from storyboards.models import tree


def logged(*starts, since=0):
    """(action, actor) for each event whose action starts with one of these, oldest first."""
    events = Event.objects.filter(pk__gt=since).order_by("pk")
    return [(event.action, event.actor) for event in events if event.action.startswith(starts or "")]


def latest(action=""):
    return Event.objects.filter(action__startswith=action).latest("pk")


def assert_the_log_is_whole():
    """Playing the log from its start must give every record's fields, job's status and current take."""
    played = defaultdict(dict)
    for event in Event.objects.order_by("pk"):
        state = played[event.record_key if event.action.startswith("take.") else event.target_key]
        if event.action.startswith("take."):
            takes = state.setdefault("takes", set())
            takes -= {event.before.get("current")}
            takes |= {event.after.get("current")} - {None}
            continue
        for name in event.before.keys() & state.keys() - {"position", "status", "extra", "stages"}:
            assert event.before[name] == state[name], f"{event.action} has the wrong old {name}"
        state.update(event.after)

    for kind in tree.kinds():
        for record in kind.objects.all():
            state = played[record.pk]
            for name in (*kind.holders, *kind.editable):
                stored = json.loads(json.dumps(record.serializable_value(name), cls=DjangoJSONEncoder))
                assert (state.get(name) or None) == (stored or None), f"{record}: {name}"
            assert state.get("deleted", False) == bool(record.deleted_at), record
    for job in Job.objects.exclude(status="running"):
        assert played[job.pk].get("status") == job.status, job
    for slot in Slot.objects.exclude(take=None):
        assert str(slot.take_id) in played[slot.target_key]["takes"], slot
