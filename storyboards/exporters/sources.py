"""Reads what an export's options ask for: the issue, a version of it or a comparison, with its letterhead."""

from dataclasses import replace
from uuid import UUID

from django.utils import timezone

from media_jobs.common.database import one_moment
from media_jobs.common.errors import Invalid
from storyboards.exporters import capture
from storyboards.exporters.capture_comments import read_comment_list, with_markers
from storyboards.exporters.options import ExportOptions, Format
from storyboards.exporters.remarks import CommentList
from storyboards.exporters.snapshot import Board, Book, Changes, Letterhead, Media
from storyboards.exporters.takes import files_of
from storyboards.exporters.timecode import SMPTE_RATES, rate_name
from storyboards.models import Issue, Season, Version
from storyboards.models.validators import parse_aspect_ratio
from storyboards.records.lookups import find
from storyboards.review.comparison import compare, dragged_between
from storyboards.review.freezing import freeze
from storyboards.review.logos import logo_of
from storyboards.review.versions import content_of, find_version

_NEED_NO_SCENES = (Format.COMPARISON_PDF, Format.COMMENTS_CSV)


@one_moment()
def read(
    model: type[Issue | Season], subject_id: UUID, options: ExportOptions
) -> Board | Book | Changes | CommentList:
    subject = find(model, subject_id)
    version, to = versions_named(subject, options)
    _check_format(subject, options.format, version)
    letterhead = _letterhead(subject, options, version)
    if options.format == Format.COMPARISON_PDF:
        assert version is not None
        return _changes(version, to, letterhead)
    if options.format == Format.COMMENTS_CSV:
        return read_comment_list(subject_id, options, version)
    states = letterhead.has_review_states
    if options.format.is_comic:
        book = capture.read_book(
            model, subject_id, covers=options.covers, version=version, review_states=states
        )
        return replace(book, letterhead=letterhead)
    board = capture.read_board(
        subject_id, options.scenes, videos=not options.frames_only, version=version, review_states=states
    )
    return with_markers(replace(board, letterhead=letterhead), options)


def check(subject: Issue | Season, options: ExportOptions) -> None:
    """Refuse at once what a worker would."""
    version, _ = versions_named(subject, options)
    _check_format(subject, options.format, version)
    _letterhead(subject, options, version)
    if options.format.is_comic:
        capture.read_book(type(subject), subject.pk, covers=options.covers, version=version)
    elif isinstance(subject, Issue) and (options.scenes or options.format not in _NEED_NO_SCENES):
        capture.check_scenes(scene_labels(subject, version), options.scenes)


def versions_named(subject: Issue | Season, options: ExportOptions) -> tuple[Version | None, Version | None]:
    """The one to export, and the one to compare it with."""
    if options.version and isinstance(subject, Season):
        raise Invalid("version: a season has no versions. Choose an issue.")
    version, to = (find_version(pk, of=subject.pk) if pk else None for pk in (options.version, options.to))
    return version, to


def scene_labels(issue: Issue, version: Version | None) -> dict[UUID, str]:
    """By id, in order."""
    if version:
        return {scene.id: scene.label for scene in content_of(version).scenes}
    return dict(issue.scenes.filter(deleted_at=None).values_list("pk", "label"))


def _check_format(subject: Issue | Season, format: Format, version: Version | None) -> None:
    if isinstance(subject, Season):
        if not format.is_comic:
            raise Invalid(f"format: a season is exported as comic-pdf or cbz. For {format}, choose an issue.")
    elif format in (Format.EDL, Format.XML):
        rate = content_of(version).rate if version else subject.rate
        if rate not in SMPTE_RATES:
            raise Invalid(
                f"format: {format} needs a standard timecode, and {rate_name(rate)} fps has none. "
                "Use otio, or change the issue's frame rate."
            )


def _letterhead(subject: Issue | Season, options: ExportOptions, version: Version | None) -> Letterhead:
    named = Letterhead(version.name, timezone.localdate(version.created_at)) if version else Letterhead()
    if options.format.extension != "pdf":
        return named
    logo = logo_of(subject.series_id) if options.logo else None
    if options.logo and not logo:
        raise Invalid("logo: the series has none. Upload one in its settings.")
    return replace(
        named,
        client=" ".join(options.client.split()),
        logo=Media(logo.pk, logo.file.name, logo.content_type) if logo else None,
        has_review_states=options.review_states,
    )


def _changes(version: Version, to: Version | None, letterhead: Letterhead) -> Changes:
    before, after = content_of(version), content_of(to) if to else freeze(version.issue_id)
    return Changes(
        title=after.title,
        series=after.series,
        author=after.author,
        aspect=parse_aspect_ratio(after.aspect_ratio),
        later=to.name if to else "",
        comparison=compare(before, after, dragged=dragged_between(version, to)),
        files=files_of(
            each for side in (before, after) for each in (*side.scenes, *side.pages, *side.covers)
        ),
        letterhead=letterhead,
    )
