"""Decides which slot each old job belongs to, and which of those in flight are still wanted.

The record that holds a job's id decides, as that id travels with a scene that is moved. It may be any
record, so nothing is decided until all have been read.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from uuid import UUID

from media_jobs.models import Status
from pipeline.portos.importer.addresses import Address, Addresses
from pipeline.portos.importer.arrivals import Book
from pipeline.portos.importer.records import issue_uuid, season_uuid, series_uuid
from pipeline.portos.importer.spots import Spot, spots_of
from pipeline.portos.owners import Owner
from pipeline.portos.reader.jobs import OldJob
from pipeline.portos.reader.media import Media

SUPERSEDED = "Superseded by a newer request."
DELETED = "Its target has been deleted."


@dataclass(slots=True)
class Verdict:
    job: OldJob
    spot: Spot | None
    #: For a job in flight, why it is canceled. Blank if it goes on.
    problem: str = ""
    held: bool = False


def book_of(owner: Owner) -> UUID:
    """The id here of the issue or the season that an owner names."""
    return issue_uuid(owner.issue) if owner.issue else season_uuid(series_uuid(owner.series), owner.season)


class Matcher:
    def __init__(self, jobs: Mapping[str, OldJob], media: Media) -> None:
        self.jobs = jobs
        self.media = media
        #: The slots that some job in the file may belong to, by their ids.
        self.waiting: dict[UUID, Spot] = {}
        #: For each issue or season that was met and that a job names, its series.
        self.series_of: dict[UUID, UUID] = {}
        self._holders: dict[str, list[Spot]] = defaultdict(list)
        self._addresses: dict[str, Address] = {}
        self._owned: dict[UUID, list[tuple[OldJob, Owner]]] = defaultdict(list)
        for job in jobs.values():
            if owner := job.parsed_owner:
                self._owned[book_of(owner)].append((job, owner))

    def meet(self, book: Book) -> list[Spot]:
        """Take note of a record. Returns those of its slots that no job in the file can concern."""
        spots = list(spots_of(book, self.jobs, self.media))
        for _, spot in spots:
            for held in spot.held:
                if held.job in self.jobs:
                    self._holders[held.job].append(spot)
                    self.waiting[spot.slot_id] = spot
        if owned := self._owned.get(book.plan.book.pk):
            self.series_of[book.plan.book.pk] = book.plan.book.series_id
            addresses = Addresses(spots)
            for job, owner in owned:
                address = self._addresses[job.id] = addresses.follow(owner, job.prompt)
                if address.spot:
                    self.waiting[address.spot.slot_id] = address.spot
        return [spot for _, spot in spots if spot.held and spot.slot_id not in self.waiting]

    def verdicts(self) -> list[Verdict]:
        """One for each job, in the file's order."""
        verdicts = [self._place(job) for job in self.jobs.values()]
        by_slot: dict[Spot, list[Verdict]] = defaultdict(list)
        for verdict in verdicts:
            if verdict.spot:
                by_slot[verdict.spot].append(verdict)
        for spot, rivals in by_slot.items():
            wanted = self._wanted(spot, rivals)
            for verdict in rivals:
                if verdict.job.is_live and (spot.deleted or verdict is not wanted):
                    verdict.problem = DELETED if spot.deleted else SUPERSEDED
        return verdicts

    def _place(self, job: OldJob) -> Verdict:
        address = self._addresses.get(job.id) or Address(problem="Its issue or season is gone.")
        holders = [spot for spot in self._holders[job.id] if spot.surface.medium == job.kind]
        if not holders:
            if address.problem or not address.spot or address.spot.surface.medium != job.kind:
                return Verdict(job, None, address.problem or "Its owner names a target of another kind.")
            return Verdict(job, address.spot)
        # A scene that was copied holds the same job id as its original.
        likely = next(spots for spots in self._narrowed(job, holders, address) if spots)
        if len(likely) > 1 and job.is_live:
            return Verdict(
                job, None, "Several records refer to it, and its owner doesn't say which is meant."
            )
        spot = likely[0]
        named = next(held.filename for held in spot.held if held.job == job.id)
        if named and self.media.has(spot.surface.medium, named):
            job.status, job.error = Status.COMPLETED, ""  # PortOS stopped before it had noted that.
        return Verdict(job, spot, held=True)

    def _narrowed(self, job: OldJob, holders: list[Spot], address: Address) -> Iterator[list[Spot]]:
        yield [spot for spot in holders if spot is address.spot]
        owner = job.parsed_owner
        yield [spot for spot in holders if owner and spot.record in (owner.issue, owner.season)]
        yield holders

    def _wanted(self, spot: Spot, rivals: list[Verdict]) -> Verdict | None:
        """The job in flight that the record waits for, or else one that nothing has superseded.

        That is a retry, or a job whose id a stale save erased. PortOS would have dropped its result.
        """
        latest = spot.held[-1] if spot.held else None
        for verdict in rivals:
            if verdict.job.is_live and latest and verdict.job.id == latest.job:
                return verdict
        newest = max(rivals, key=lambda verdict: verdict.job.queued_at)
        outdone = newest.held or (latest and latest.at and latest.at > newest.job.queued_at)
        return None if outdone else newest
