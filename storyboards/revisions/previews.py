"""Holding an import to the preview that someone saw."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import msgspec

from media_jobs.common.errors import Conflict
from storyboards.importers.screenplay import Screenplay
from storyboards.revisions.report import ImportReport

R = TypeVar("R", bound=ImportReport)


class PreviewOutdated(Conflict):
    code = "PIPELINE_PREVIEW_OUTDATED"


def as_preview(report: R) -> R:
    """The report without the ids of added scenes, which differ from one merge to the next."""
    added = [replace(change, id=None) for change in report.scenes.added]
    return replace(report, scenes=replace(report.scenes, added=added))


def signed(report: R, screenplay: Screenplay, *, expected: str = "", also: Sequence[object] = ()) -> R:
    """The report with its `preview`: a hash of the draft and of all that the report says of it, and `also`.

    So an edit that changes nothing in the report doesn't make a preview out of date.
    """
    # A conflict's scene may be one that is added, so its id is left out too.
    conflicts = [vars(clash) | {"scene": None} for clash in report.conflicts]
    content = msgspec.json.encode(
        [screenplay.scenes, as_preview(report).scenes, conflicts, *also], order="sorted"
    )
    preview = hashlib.sha256(content).hexdigest()[:16]
    if expected and expected != preview:
        raise PreviewOutdated(
            "The board, the script or the corrections have changed since that preview, "
            "so nothing was applied. Preview the draft again."
        )
    return replace(report, preview=preview)
