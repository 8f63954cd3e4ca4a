"""Rendering again with a note: the one way in which a comment's words reach a prompt."""

from uuid import UUID

import msgspec

from media_jobs.events.actors import Actor, attributed
from media_jobs.models import Job
from storyboards.records.validation import invalid_fields
from storyboards.rendering.options import NO_OPTIONS, RenderOptions
from storyboards.rendering.renders import request_render
from storyboards.rendering.takes import surface_of
from storyboards.review.comments_threads import find_comment


@attributed
def render_with_note(
    comment_id: UUID, options: RenderOptions = NO_OPTIONS, *, idempotency_key: str = "", actor: Actor = None
) -> Job:
    """Render the comment's slot once, with its text after the prompt. `options.note` replaces that text.

    The note is an option of this one job, so it stales no take and no later render uses it.
    """
    comment = find_comment(comment_id)
    if not (note := options.note.strip() or comment.text):
        raise invalid_fields({"note": ["This comment has no text, and marks don't reach a generator."]})
    options = msgspec.structs.replace(options, note=note)
    surface = surface_of(comment.slot)
    return request_render(surface, comment.slot.target_key, options, idempotency_key=idempotency_key)
