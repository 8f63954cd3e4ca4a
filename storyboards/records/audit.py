"""Checks the invariants that stored records can show."""

from collections.abc import Iterator

from django.db.models import Count, F, Max, Q

from media_jobs.common.database import fetch
from media_jobs.monitoring.audit import Violation, audit_jobs, violations_in
from storyboards.models import Comment, Item, Review, Shot, Verdict, tree

UNHELD_BY_VERSIONS = """
SELECT DISTINCT version.id
FROM storyboards_version version, jsonb_path_query(content, 'strict $.**.takes.*.id', silent => true) shown
WHERE NOT EXISTS (
    SELECT FROM storyboards_versiontake WHERE version_id = version.id AND take_id = (shown #>> '{}')::uuid
)
"""


def audit() -> list[Violation]:
    return [*_audit_lists(), *_audit_records(), *_audit_reviews(), *audit_jobs()]


def _audit_lists() -> Iterator[Violation]:
    items = [model for model in tree.kinds() if issubclass(model, Item)]
    for model in items:
        lists = model.objects.exclude(position=None).order_by().values(model.parent_field)
        gapped = lists.annotate(length=Count("pk"), last=Max("position")).exclude(length=F("last") + 1)
        for row in gapped:
            yield Violation(
                1, str(row[model.parent_field]), f"Its {model._meta.verbose_name_plural} have a gap."
            )
    for part in (model for model in items if model.parent_field != "issue"):
        strays = part.objects.exclude(issue=F(f"{part.parent_field}__issue"))
        yield from violations_in(strays, 1, f"It is in another issue than its {part.parent_field}.")


def _audit_records() -> Iterator[Violation]:
    for model in tree.kinds():
        name = model._meta.verbose_name
        for holder in model.holders:
            left_behind = model.objects.live().filter(**{f"{holder}__deleted_at__isnull": False})
            yield from violations_in(left_behind, 4, f"The {name} is live, but its {holder} is deleted.")
        for field in model.slot_fields:
            own = {"target_key": F("pk"), "role": model.role(field), "series_key": F(model.series_path)}
            foreign = model.objects.exclude(**{f"{field}__{key}": value for key, value in own.items()})
            yield from violations_in(foreign, 3, f"The {name}'s {field} slot belongs to something else.")
            astray = model.objects.filter(Q(deleted_at=None) ^ Q(**{f"{field}__closed_at": None}))
            yield from violations_in(astray, 4, f"The {name} and its {field} slot disagree on being deleted.")


def _audit_reviews() -> Iterator[Violation]:
    threads, replies = Comment.objects.filter(parent=None), Comment.objects.exclude(parent=None)
    merged = Shot.objects.exclude(merged_into=None).values("pk")
    checks = [
        (threads.exclude(take=None).exclude(take__slot=F("slot")), "The comment is on another shot's take."),
        (
            replies.exclude(parent__slot__target_key=F("slot__target_key")),
            "The reply is on another shot than its thread.",
        ),
        (Comment.objects.filter(slot__target_key__in=merged), "The comment was left behind by a merge."),
        (Review.objects.filter(verdict=Verdict.APPROVED, take=None), "The approved take is gone."),
    ]
    for rows, message in checks:
        yield from violations_in(rows, 11, message)
    for (version_id,) in fetch(UNHELD_BY_VERSIONS, []):
        yield Violation(6, str(version_id), "The version shows a take that it doesn't keep from a purge.")
