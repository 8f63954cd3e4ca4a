"""Giving a slot takes that another one made: a copy of one, or all of them."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import PurePath
from typing import IO, Any
from uuid import UUID

from django.core.files.storage import default_storage
from django.db.models import Case, F, When
from django.db.models.functions import Coalesce

from media_jobs.events.log import add_event, add_events, keys_of
from media_jobs.filestore.files import StorageFailed, StoredFile, storing
from media_jobs.models import Event, Slot, Take

_MEASURES = ("content_type", "width", "height", "seconds", "lines")
_COPIED = (*_MEASURES, "fingerprint", "sources", "prompt", "seed", "backend", "model")


@dataclass(frozen=True)
class Copy:
    """A take's file under a new name, since purging a take removes its file."""

    original: Take
    file: StoredFile
    chosen: bool

    def add_to(self, slot: Slot, **differences: Any) -> Take:
        """Make it the current take of a slot that this transaction has made or locked."""
        self.file.keep()
        recipe = {name: getattr(self.original, name) for name in (*_COPIED, "start_take", "final")}
        recipe |= differences
        take = Take.objects.create(slot=slot, file=self.file.name, copy_of=self.original.pk, **recipe)
        Slot.objects.filter(pk=slot.pk).update(take=take, chosen=self.chosen, pinned=self.chosen)
        before, after = {"current": slot.take_id}, {"current": take.pk, "copy_of": self.original.pk}
        add_event("take.copied", target_key=take.pk, before=before, after=after, **keys_of(slot))
        return take


@contextmanager
def copying(slot_id: UUID) -> Iterator[Copy | None]:
    """Copy the current take's file, if there is one, ahead of the transaction that will use it."""
    slot = Slot.objects.select_related("take").get(pk=slot_id)
    if not (slot.take and (content := open_take(slot.take))):
        yield None
        return
    with content, storing(content, PurePath(slot.take.file.name).suffix.lstrip(".")) as file:
        yield Copy(slot.take, file, slot.chosen)


def open_take(take: Take) -> IO[bytes] | None:
    """None if its file is missing."""
    try:
        return default_storage.open(take.file.name, "rb")
    except FileNotFoundError:
        return None
    except Exception as error:
        raise StorageFailed("The take could not be read from storage, so nothing was changed.") from error


def move_takes(take_ids: Collection[UUID], source: Slot, destination: Slot) -> None:
    """They keep their ids and files, and note where they landed. Both slots must be locked."""
    rows = Take.objects.filter(pk__in=take_ids, slot=source)
    moved = list(rows.values_list("pk", flat=True))
    if source.take_id in moved:
        show(source, None, chosen=False)
    landed_in = Case(When(landed_in=destination.pk, then=None), default=Coalesce("landed_in", F("slot")))
    rows.update(slot=destination, landed_in=landed_in)
    before, after = {"slot": source.pk}, {"slot": destination.pk}
    add_events(
        Event(action="take.moved", target_key=pk, before=before, after=after, **keys_of(destination))
        for pk in moved
    )


def show(slot: Slot, take_id: UUID | None, *, chosen: bool) -> None:
    """Make one of a locked slot's takes current, or none. A chosen one outlasts a render under way."""
    slot.take_id, slot.chosen, slot.pinned = take_id, chosen, chosen
    Slot.objects.filter(pk=slot.pk).update(take=take_id, chosen=chosen, pinned=chosen)
