"""Earlier takes that match their target's text again, as after an undone edit. Using one costs nothing."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

from media_jobs.events.log import add_events, keys_of
from media_jobs.models import Event, Slot, Take
from media_jobs.scheduling.inputs import shown_in
from media_jobs.scheduling.slots import cancel_jobs_in
from storyboards.models import Review, Verdict
from storyboards.rendering.verdicts import sent_back


@dataclass(frozen=True)
class Match:
    take: Take
    #: Whether it was someone's choice when it was last current.
    chosen: bool


class EarlierTakes:
    """Some slots' takes with the wanted fingerprints. Ask about a source before what starts from it."""

    def __init__(self, fingerprints: Mapping[UUID, str]) -> None:
        takes = Take.objects.filter(slot__in=fingerprints, fingerprint__in=set(fingerprints.values()))
        matching = [
            take
            for take in takes.select_related("slot").defer("prompt").order_by("-created_at", "place")
            if take.fingerprint == fingerprints[take.slot_id]
        ]
        self._shown = shown_in({slot_id for take in matching for slot_id in take.sources})
        self._last_shown = _last_shown(matching)
        self._by_slot = defaultdict(list)
        for take in matching:
            self._by_slot[take.slot_id].append(take)

    def best(
        self, slot: Slot, reviews: Sequence[Review], *, will_change: Callable[[str], bool]
    ) -> Match | None:
        """The current one, or an approved one, or else the one last shown. Never one that was sent back.

        A take that was made from a slot that `will_change` is about to be stale.
        """
        refused = sent_back(reviews)
        approved = {review.take_id for review in reviews if review.verdict == Verdict.APPROVED}
        usable = [
            take
            for take in self._by_slot[slot.pk]
            if (take.pk == slot.take_id or take.pk not in refused)
            and all(
                not will_change(key) and used in self._shown.get(key, ())
                for key, used in take.sources.items()
            )
        ]
        if not usable:
            return None

        def merit(take: Take) -> tuple[bool, bool, int]:
            return take.pk == slot.take_id, take.pk in approved, self._last_shown.get(take.pk, (0, False))[0]

        take = max(usable, key=merit)
        self._shown[str(slot.pk)] = {str(take.pk), str(take.start_take)} if take.final else {str(take.pk)}
        was_picked = self._last_shown.get(take.pk, (0, False))[1]
        return Match(take, chosen=was_picked or take.final or take.made_by_id is None)


def bring_back(matches: Collection[tuple[Slot, Match]]) -> None:
    """Make each take current, in place of any render under way. The slots must be locked."""
    cancel_jobs_in([slot.pk for slot, _ in matches], reason="An earlier take matches the text again.")
    add_events(
        Event(
            action="take.reused",
            target_key=match.take.pk,
            before={"current": slot.take_id},
            after={"current": match.take.pk, "chosen": match.chosen},
            **keys_of(slot),
        )
        for slot, match in matches
    )
    for slot, match in matches:
        slot.take_id, slot.chosen, slot.pinned = match.take.pk, match.chosen, True
    Slot.objects.bulk_update([slot for slot, _ in matches], ["take", "chosen", "pinned"])


def _last_shown(takes: Collection[Take]) -> dict[UUID, tuple[int, bool]]:
    """By take: the last event that made it current, and whether that was a person's choice."""
    events = Event.objects.filter(
        record_key__in={take.slot.target_key for take in takes},
        target_key__in=[take.pk for take in takes],
        after__has_key="current",
    )
    return {
        take_id: (number, action == "take.picked" or after.get("chosen", False))
        for number, take_id, action, after in events.order_by("pk").values_list(
            "pk", "target_key", "action", "after"
        )
        if take_id
    }
