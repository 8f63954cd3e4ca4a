"""Fit to dialogue: each shot that has a reading gets the length that the reading needs."""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil
from uuid import UUID

import msgspec
from django.db import transaction

from media_jobs.events.actors import Actor, attributed
from storyboards import limits
from storyboards.exporters.transitions import halves
from storyboards.importers.screenplay import TRANSITION_SECONDS
from storyboards.models import Issue, Shot, TimedBy, Transition
from storyboards.prompts.bible import Bible
from storyboards.prompts.speech import has_words
from storyboards.records import history
from storyboards.records.lists import check_length
from storyboards.records.lookups import lock, lock_ids
from storyboards.rendering import reading
from storyboards.rendering.surfaces import SHOT_SPEECH
from storyboards.rendering.verdicts import State, standings
from storyboards.revisions.previews import PreviewOutdated
from storyboards.timing.lengths import write_lengths

#: Between the last word and the cut, or the start of the fade or dissolve.
PAUSE_SECONDS = 0.5
SHORTEST_SECONDS = 1


@dataclass(frozen=True)
class Fitted:
    id: UUID
    label: str
    from_frames: int
    to_frames: int
    #: Where `from_frames` came from.
    timed_by: str
    #: The length of its reading.
    seconds: float
    #: Whether it has an approval, which a new length outdates.
    approved: bool


@dataclass
class FitReport:
    shots: list[Fitted] = field(default_factory=list)
    #: Those that would change too, had a person not set their lengths.
    kept: list[Fitted] = field(default_factory=list)
    #: How many shots have dialogue, and no reading or a stale one.
    unspoken: int = 0

    @property
    def changed(self) -> int:
        return len(self.shots)

    @property
    def preview(self) -> str:
        changes = [(shot.id, shot.from_frames, shot.to_frames, shot.timed_by) for shot in self.shots]
        return hashlib.sha256(msgspec.json.encode(sorted(changes))).hexdigest()[:16]

    @property
    def summary(self) -> str:
        return f"{self.changed} fitted, {len(self.kept)} kept as set by hand, {self.unspoken} not yet spoken"


@attributed
@transaction.atomic
def fit_to_dialogue(
    *,
    issue_id: UUID,
    within: Collection[UUID] | None = None,
    replace_chosen: bool = False,
    dry_run: bool = False,
    preview: str = "",
    actor: Actor = None,
) -> FitReport:
    """Fit the issue's shots, or those `within` some scenes or shots.

    A length that a person set stays, unless `replace_chosen`. Given the `preview` of a dry run's report, it
    does just what that said, or refuses.
    """
    check_length("within", within or (), limits.IDS_PER_BATCH)
    if not dry_run:
        lock(Issue, issue_id)
        lock_ids(Shot.objects.live().filter(issue=issue_id))
    issue = reading.find_issue(issue_id)
    shots = reading.in_issue(issue, reading.targets(Shot, jobs=False).filter(deleted_at=None))
    approvals = {pk for pk, standing in standings(shots).items() if standing.state == State.APPROVED}
    wanted = None if within is None else {UUID(str(pk)) for pk in within}
    needs, unspoken = _needs(issue, shots, wanted, approvals)
    report, lengths = FitReport(unspoken=unspoken), {}
    for shot, (frames, seconds) in needs.items():
        approved = any(pk in approvals for pk in shot.slot_ids if pk != shot.speech_id)
        row = Fitted(shot.pk, shot.label, shot.duration_frames, frames, shot.timed_by, seconds, approved)
        if frames == shot.duration_frames:
            if shot.timed_by == TimedBy.ESTIMATE:  # It was right by luck, and a draft must now leave it.
                lengths[shot] = frames, TimedBy.DIALOGUE.value
        elif shot.timed_by == TimedBy.PERSON and not replace_chosen:
            report.kept.append(row)
        else:
            report.shots.append(row)
            lengths[shot] = frames, TimedBy.DIALOGUE.value
    if dry_run:
        return report
    if preview and preview != report.preview:
        raise PreviewOutdated(
            "The board or its readings have changed since the preview, so nothing was fitted."
        )
    write_lengths(lengths)
    if report.changed:
        history.note(Issue, [history.Change(issue_id, "fitted", {}, {"shots": report.changed})])
    return report


def _needs(
    issue: Issue, shots: Sequence[Shot], within: set[UUID] | None, approvals: set[UUID]
) -> tuple[dict[Shot, tuple[int, float]], int]:
    """The frames that each shot with a reading needs, with the reading's seconds. And how many lack one."""
    needs, unspoken, bible = {}, 0, Bible(issue.series)
    for shot, (head, tail) in zip(shots, _ends(issue, shots), strict=True):
        if within is not None and within.isdisjoint((shot.pk, shot.scene_id)):
            continue
        if seconds := _seconds_read(shot, bible, is_approved=shot.speech_id in approvals):
            # The reading starts on the first frame, and ends before the picture starts to go.
            heard = ceil(max(seconds + PAUSE_SECONDS, SHORTEST_SECONDS) * issue.rate - 1e-6)
            needs[shot] = min(max(heard, head) + tail, limits.SHOT_FRAMES), seconds
        else:
            unspoken += has_words(shot.dialogue)
    return needs, unspoken


def _seconds_read(shot: Shot, bible: Bible, *, is_approved: bool) -> float | None:
    """A stale reading is about to be spoken again, unless someone chose or approved it."""
    if not (take := shot.speech.take):
        return None
    uploaded = not take.backend
    if not uploaded and not has_words(shot.dialogue):
        return None
    is_stale = take.fingerprint and take.fingerprint != SHOT_SPEECH.fingerprint(
        shot, bible, uploaded=uploaded
    )
    return None if is_stale and not (shot.speech.chosen or is_approved) else take.seconds


def _ends(issue: Issue, shots: Sequence[Shot]) -> Iterator[tuple[int, int]]:
    """The frames that fades and dissolves ask for, at the start and at the end of each shot."""
    dissolving_in = 0
    for shot in shots:
        head, tail = dissolving_in or shot.fade_in_frames or 0, 0
        frames, dissolving_in = shot.transition_frames or issue.frames(TRANSITION_SECONDS), 0
        if shot.transition == Transition.FADE_OUT:
            tail = frames
        elif shot.transition == Transition.DISSOLVE and shot is not shots[-1]:
            tail, dissolving_in = halves(frames)
        yield head, tail
