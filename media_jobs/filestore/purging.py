"""Removes old takes, exports and events, and only when someone asks."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from uuid import UUID

from django.apps import apps
from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.db.models import F, Q, QuerySet, Window
from django.db.models.functions import RowNumber

from media_jobs.common.clock import ago
from media_jobs.common.errors import Invalid
from media_jobs.common.locks import long_lock
from media_jobs.events.actors import Actor, attributed
from media_jobs.events.log import add_event, add_events, keys_of
from media_jobs.filestore.files import StorageFailed, discard
from media_jobs.models import LIVE, Delivery, Event, Job, Kind, LooseFile, Slot, Status, Take
from media_jobs.scheduling.slots import lock_slots

PURGE_LOCK = int.from_bytes(b"purge")
#: Slots locked at a time.
CHUNK = 100
DAY = 86_400

_IS_EXPORT = Q(job__kind=Kind.EXPORT)


@dataclass(frozen=True)
class Rule:
    """A take goes if it is older than `days` and not among its slot's `keep` newest. Either may be None."""

    days: int | None = None
    keep: int | None = None
    #: An export is its slot's current take, and has no rivals, so only its age counts.
    export_days: int | None = None
    series: UUID | None = None
    event_days: int | None = None

    def __post_init__(self) -> None:
        if {self.days, self.keep, self.export_days, self.event_days} == {None}:
            raise Invalid(
                "Say what to purge: an age, a number of takes to keep, or an age for exports or events."
            )

    def select(self, takes: QuerySet[Take]) -> QuerySet[Take]:
        """`takes` must hold all of a slot's takes or none."""
        takes = takes.filter(slot__series_key=self.series) if self.series else takes
        which = Q(pk__in=[])
        if self.days is not None or self.keep is not None:
            which = ~_IS_EXPORT & ~Q(slot__take=F("pk"))
        if self.days is not None:
            which &= Q(created_at__lt=ago(self.days * DAY))
        if self.keep is not None:
            rank = Window(RowNumber(), partition_by="slot", order_by=("-created_at", "pk"))
            which &= Q(pk__in=takes.annotate(rank=rank).filter(rank__gt=self.keep).values("pk"))
        if self.export_days is not None:
            which |= _IS_EXPORT & Q(created_at__lt=ago(self.export_days * DAY))
        return takes.filter(which)


@dataclass
class Purged:
    takes: int = 0
    exports: int = 0
    bytes: int = 0
    #: Old enough to go, but a live job may read them.
    in_use: int = 0
    events: int = 0
    #: Old enough to go, but a version, an approval or an open comment needs them.
    held: int = 0


@attributed
def purge(rule: Rule, *, dry_run: bool = False, actor: Actor = None) -> Purged:
    """Never a current take, one that is held, or one that a live job may read. Jobs stay, as history."""
    report = Purged(events=_purge_events(rule, dry_run=dry_run))
    slot_ids = list(
        rule.select(Take.objects.all()).order_by("slot").values_list("slot", flat=True).distinct()
    )
    storage_is_up = True
    for start in range(0, len(slot_ids), CHUNK):
        for name in _purge_slots(slot_ids[start : start + CHUNK], rule, report, dry_run=dry_run):
            if storage_is_up:  # Otherwise the file stays listed, for the sweeper.
                with suppress(OSError, StorageFailed):
                    report.bytes += default_storage.size(name)
                storage_is_up = dry_run or discard(name)
    return report


@contextmanager
def no_purging() -> Iterator[None]:
    """While this is held, every take keeps its file. A purge waits."""
    with long_lock(PURGE_LOCK):
        yield


@transaction.atomic
def _purge_events(rule: Rule, *, dry_run: bool) -> int:
    """The log says that it was trimmed, so that a gap in it is never a mystery."""
    if rule.event_days is None:
        return 0
    old = Event.objects.filter(at__lt=ago(rule.event_days * DAY))
    old = old.filter(series_key=rule.series) if rule.series else old
    if dry_run:
        return old.count()
    Delivery.objects.filter(event_key__in=old.values("pk")).delete()  # Each holds a copy of its event.
    if count := old.delete()[0]:
        add_event("log.trimmed", series_key=rule.series, after={"events": count, "days": rule.event_days})
    return count


@transaction.atomic(durable=True)
def _purge_slots(slot_ids: list[UUID], rule: Rule, report: Purged, *, dry_run: bool) -> list[str]:
    """Returns the names of the files, which are now listed as loose."""
    old = rule.select(Take.objects.filter(slot__in=slot_ids)).select_related("job")
    if not dry_run:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock_shared(%s)", [PURGE_LOCK])
        slots = lock_slots(slot_ids)  # No pick or landing can change which take is current now.
        old = old.select_for_update(of=("self",))  # Nor can a new job name one of these as its input.
    candidates = list(old.order_by("pk"))
    free = _unheld(candidates)  # After the lock, so that a hold that was being added is seen.
    doomed = _unused(free)
    exports = [take.slot_id for take in doomed if take.job and take.job.kind == Kind.EXPORT]
    report.takes += len(doomed) - len(exports)
    report.exports += len(exports)
    report.held += len(candidates) - len(free)
    report.in_use += len(free) - len(doomed)
    if not dry_run:
        ids = [take.pk for take in doomed]
        Slot.objects.filter(pk__in=exports, take__in=ids).update(take=None)
        Take.objects.filter(pk__in=ids).delete()
        LooseFile.objects.bulk_create([LooseFile(name=take.file.name) for take in doomed])
        add_events(
            Event(action="take.purged", target_key=take.pk, **keys_of(slots[take.slot_id])) for take in doomed
        )
    return [take.file.name for take in doomed]


def _unheld(takes: list[Take]) -> list[Take]:
    """A model with a `take` field holds takes by declaring `holds_take`: a `Q` for the rows that do.

    Such a row must be added under the lock of its take, or of that take's slot.
    """
    held: set[UUID] = set()
    for model in apps.get_models():
        if (holding := getattr(model, "holds_take", None)) is not None:
            held.update(model._default_manager.filter(holding, take__in=takes).values_list("take", flat=True))
    return [take for take in takes if take.pk not in held]


def _unused(takes: list[Take]) -> list[Take]:
    """A running job doesn't record which takes were current at its start, so it spares whole slots."""
    slot_ids = {str(take.slot_id) for take in takes}
    readers = (
        Job.objects.filter(status__in=LIVE, inputs__has_any_keys=slot_ids) if takes else Job.objects.none()
    )
    needed = {
        take_id or slot_id
        for inputs in readers.values_list("inputs", flat=True)
        for slot_id, take_id in inputs.items()
    }
    exporting = Job.objects.filter(status=Status.RUNNING, kind=Kind.EXPORT).values("series_key")
    shown = Slot.objects.filter(pk__in=slot_ids, series_key__in=exporting).exclude(_IS_EXPORT)
    needed.update(map(str, shown.values_list("pk", flat=True)))
    return [take for take in takes if needed.isdisjoint((str(take.pk), str(take.slot_id)))]
