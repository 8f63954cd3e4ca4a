"""What a comparison says of sound. It is told in words, so the page and the PDF show it like any text."""

from collections.abc import Iterator

from storyboards.review.differences import Change
from storyboards.review.frozen import Content, Frozen, FrozenTake, FrozenTrack
from storyboards.review.sounds import reading_of
from storyboards.revisions.wording import Mark, Span

#: The `field` of each of the two kinds of change.
READING, TRACK = "speech", "track"


def reading_changes(old: Frozen, new: Frozen) -> Iterator[Change]:
    before, after = reading_of(old), reading_of(new)
    ids = [take.id if take else None for take in (before, after)]
    if ids[0] != ids[1]:
        told = _reading("A", before), _reading("Another" if before else "A", after)
        yield Change(READING, "Reading", ids[0], ids[1], spans=_replaced(*told))


def track_changes(before: Content, after: Content) -> Iterator[Change]:
    """A track that only moved with its shot is unchanged. One that lost its shot, and fell silent, is not."""
    old, new = ({track.id: track for track in side.tracks} for side in (before, after))
    labels = [
        {shot.id: shot.label for scene in side.scenes for shot in scene.parts} for side in (before, after)
    ]
    for pk in old | new:
        was, now = old.get(pk), new.get(pk)
        if was and was == now and (was.shot in labels[0]) == (was.shot in labels[1]):
            continue
        told = (
            _track(track, side.get(track.shot) if track.shot else None) if track else ""
            for track, side in zip((was, now), labels, strict=True)
        )
        yield Change(TRACK, "Track", was, now, spans=_replaced(*told))


def _reading(article: str, take: FrozenTake | None) -> str:
    return f"{article} reading, of {take.seconds or 0:.1f} s" if take else ""


def _track(track: FrozenTrack, label: str | None) -> str:
    if track.shot and label is None:
        return f"{track.name}, silent without its shot"
    place = f"shot {label}" if track.shot else "the top"
    frames = f"{track.offset_frames:,} frame{'' if track.offset_frames == 1 else 's'}"
    start = f"{frames} after {place}" if track.offset_frames else f"from {place}"
    return f"{track.name}, {start}, at {track.gain * 100:g}%"


def _replaced(old: str, new: str) -> list[Span]:
    return [span for span in (Span(Mark.REMOVED, old), Span(Mark.ADDED, new)) if span.text]
