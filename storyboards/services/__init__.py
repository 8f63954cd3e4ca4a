"""The Python API: the writes that a program may call. See docs/python-api.md.

Each lives in the folder of its subject, where the HTTP API, admin, pages and commands call it too.
None checks access. A caller that acts for a user does, through `storyboards.accounts.access`.
"""

from media_jobs.pool.servers import drain_server, remove_server, resume_server
from media_jobs.scheduling.batches import cancel_batch
from media_jobs.scheduling.slots import cancel_job
from media_jobs.spending.policies import set_budget, set_default_price
from media_jobs.webhooks.subscriptions import create_webhook, delete_webhook, edit_webhook
from storyboards.accounts.members import add_member, remove_member, set_role
from storyboards.accounts.permissions import set_may_start_series
from storyboards.conforming.timelines import import_timeline
from storyboards.cutting.merging import merge_shot, restore_shot
from storyboards.cutting.selections import delete_shots, edit_shots, move_shots, restore_shots
from storyboards.cutting.splitting import duplicate_shot, split_shot
from storyboards.drawings.imports import import_drawings, import_drawings_as_new_series
from storyboards.exporters.exports import export_to_path, request_export
from storyboards.feed.news import mark_seen
from storyboards.guests.links import create_link, withdraw_link
from storyboards.records.creation import (
    create_canon,
    create_cover,
    create_issue,
    create_page,
    create_panel,
    create_scene,
    create_season,
    create_series,
    create_shot,
)
from storyboards.records.deletion import delete, restore
from storyboards.records.editing import edit
from storyboards.records.ordering import move
from storyboards.records.references import create_costume
from storyboards.records.renumbering import renumber
from storyboards.refining.batches import refine_batch
from storyboards.refining.refinement import request_refinement
from storyboards.refining.suggestions import accept_refinement, dismiss_refinement, revert_refinement
from storyboards.rendering.batches import finalise, render_batch, speak
from storyboards.rendering.preset_editing import create_preset, delete_preset, edit_preset
from storyboards.rendering.renders import request_render
from storyboards.rendering.sheets import render_sheet, upload_reference
from storyboards.rendering.takes import pick_take, repeat_take, upload_take
from storyboards.rendering.tracks import upload_track
from storyboards.review.approvals import approve, ask_for_retake, give_verdict, withdraw_reviews
from storyboards.review.comments import add_comment, delete_comment, edit_comment, resolve_comment
from storyboards.review.comments_notes import render_with_note
from storyboards.review.logos import remove_logo, set_logo
from storyboards.review.versions import create_version, delete_version
from storyboards.revisions.comics import import_comic
from storyboards.revisions.conflicts import resolve_conflict
from storyboards.revisions.scripts import import_as_new_series, import_script
from storyboards.services.jobs import cancel_issue_jobs, dismiss_job, retry_batch, retry_job
from storyboards.timing.fitting import fit_to_dialogue
from storyboards.timing.lengths import set_lengths

__all__ = [
    "accept_refinement",
    "add_comment",
    "add_member",
    "approve",
    "ask_for_retake",
    "cancel_batch",
    "cancel_issue_jobs",
    "cancel_job",
    "create_canon",
    "create_costume",
    "create_cover",
    "create_issue",
    "create_link",
    "create_page",
    "create_panel",
    "create_preset",
    "create_scene",
    "create_season",
    "create_series",
    "create_shot",
    "create_version",
    "create_webhook",
    "delete",
    "delete_comment",
    "delete_preset",
    "delete_shots",
    "delete_version",
    "delete_webhook",
    "dismiss_job",
    "dismiss_refinement",
    "drain_server",
    "duplicate_shot",
    "edit",
    "edit_comment",
    "edit_preset",
    "edit_shots",
    "edit_webhook",
    "export_to_path",
    "finalise",
    "fit_to_dialogue",
    "give_verdict",
    "import_as_new_series",
    "import_comic",
    "import_drawings",
    "import_drawings_as_new_series",
    "import_script",
    "import_timeline",
    "mark_seen",
    "merge_shot",
    "move",
    "move_shots",
    "pick_take",
    "refine_batch",
    "remove_logo",
    "remove_member",
    "remove_server",
    "render_batch",
    "render_sheet",
    "render_with_note",
    "renumber",
    "repeat_take",
    "request_export",
    "request_refinement",
    "request_render",
    "resolve_comment",
    "resolve_conflict",
    "restore",
    "restore_shot",
    "restore_shots",
    "resume_server",
    "retry_batch",
    "retry_job",
    "revert_refinement",
    "set_budget",
    "set_default_price",
    "set_lengths",
    "set_logo",
    "set_may_start_series",
    "set_role",
    "speak",
    "split_shot",
    "upload_reference",
    "upload_take",
    "upload_track",
    "withdraw_link",
    "withdraw_reviews",
]
