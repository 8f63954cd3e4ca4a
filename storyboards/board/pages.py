"""The working pages. Each is a shell: its script reads the change feed and writes through the API."""

from functools import cache
from pathlib import Path
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.db.models import BooleanField, Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from media_jobs.backends import get_backend
from media_jobs.backends.orders import Medium
from storyboards import limits
from storyboards.accounts import access
from storyboards.accounts.permissions import may_start_series
from storyboards.exporters.options import GRIDS, PAPERS, RESOLUTIONS
from storyboards.importers.lists.columns import FIELDS
from storyboards.models import (
    Direction,
    Issue,
    Page,
    Record,
    Role,
    Scene,
    Series,
    Shot,
    ShotSize,
    Version,
    tree,
)
from storyboards.models.camera import CHOICE_NAMES
from storyboards.rendering.surfaces import surfaces_of
from storyboards.rendering.verdicts import READ_FIELDS

SERIES_TABS = ("issues", "characters", "places", "props", "members", "settings")
VERSION_TABS = {"storyboard": "", "comic": "comic/", "changes": "changes/"}


@login_required
def home(request: HttpRequest) -> HttpResponse:
    rows = access.visible(request.user, Series.objects.defer("extra").order_by("name"))
    live = rows.filter(deleted_at=None).annotate(
        issue_count=Count("issues", filter=Q(issues__deleted_at=None)), **_posters("issue__series")
    )
    deleted = rows.exclude(deleted_at=None)
    if not request.user.is_superuser:
        deleted = deleted.filter(members__user=request.user.pk, members__role=Role.OWNER)
    may_start = may_start_series(request.user)
    return _shell(request, "home", {"series_list": live, "deleted": deleted, "may_start": may_start})


@login_required
def series(request: HttpRequest, pk: UUID, tab: str = "issues") -> HttpResponse:
    found = get_object_or_404(access.visible(request.user, Series.objects.live()), pk=pk)
    issues: QuerySet[Any] = found.issues.all() if tab == "issues" else Issue.objects.none()
    posters = issues.annotate(**_posters("issue")).values_list("pk", "frame", "page")
    live = {"issue": OuterRef("pk"), "deleted_at": None}
    comics = issues.filter(Exists(Page.objects.filter(**live)), ~Exists(Scene.objects.filter(**live)))
    return _shell(
        request,
        "series",
        {"series": found, "tab": tab, "tabs": SERIES_TABS},
        series=pk,
        tab=tab,
        feed=reverse("api:series-changes", args=[pk]),
        posters={str(issue_id): frame or page for issue_id, frame, page in posters},
        comics=list(comics.values_list("pk", flat=True)),
    )


@login_required
def issue(request: HttpRequest, pk: UUID, tab: str = "storyboard") -> HttpResponse:
    rows = Issue.objects.live().select_related("series").defer(*Issue.bulky)
    found = get_object_or_404(access.visible(request.user, rows), pk=pk)
    return _shell(
        request,
        "issue",
        {"series": found.series, "issue": found, "tab": tab},
        series=found.series_id,
        issue=pk,
        tab=tab,
        feed=reverse("api:issue-changes", args=[pk]),
    )


@login_required
def version(request: HttpRequest, pk: UUID, tab: str) -> HttpResponse:
    rows = Version.objects.filter(deleted_at=None, issue__deleted_at=None).select_related("issue__series")
    rows = rows.defer(*(f"issue__{name}" for name in Issue.bulky))
    found = get_object_or_404(access.visible(request.user, rows), pk=pk)
    tabs = {name: reverse(f"version-{name}", args=[pk]) for name in VERSION_TABS}
    shown = ("id", "name", "issue", "created_at", "created_by")
    return _shell(
        request,
        "version",
        {"series": found.issue.series, "version": found, "tab": tab, "tabs": tabs},
        series=found.issue.series_id,
        issue=found.issue_id,
        version={name: found.serializable_value(name) for name in shown},
        tab=tab,
        feed=reverse("api:issue-changes", args=[found.issue_id]),
    )


@login_required
def queue(request: HttpRequest) -> HttpResponse:
    editable = Series.objects.live()
    if not request.user.is_superuser:
        editable = editable.filter(members__user=request.user.pk, members__role__in=[Role.EDITOR, Role.OWNER])
    return _shell(request, "queue", {}, editable=list(editable.values_list("pk", flat=True)))


def _posters(path: str) -> dict[str, Subquery]:
    """The takes that can stand for an issue or a series: its first frame, and its first comic page."""
    within = {path: OuterRef("pk"), "deleted_at": None}
    shots: QuerySet[Any] = Shot.objects.filter(**within, start_frame__take__isnull=False)
    pages: QuerySet[Any] = Page.objects.filter(**within, proof__take__isnull=False)
    return {
        "frame": Subquery(
            shots.order_by("issue__number", "scene__position", "position").values("start_frame__take")[:1]
        ),
        "page": Subquery(pages.order_by("issue__number", "position").values("proof__take")[:1]),
    }


def _shell(request: HttpRequest, name: str, context: dict[str, Any], **config: object) -> HttpResponse:
    config |= {
        "user": request.user.get_username(),
        "admin": request.user.is_superuser,
        "kinds": _kinds(),
        "seriesTabs": SERIES_TABS,
        "sizes": ShotSize.choices,
        "directions": Direction.choices,
        "camera": {field: list(names.items()) for field, names in CHOICE_NAMES.items()},
        "backends": {name: sorted(get_backend(name).media) for name in settings.SHOTLOCK_BACKENDS},
        "reviewedFields": READ_FIELDS,
        "defaults": {
            "image": settings.SHOTLOCK_IMAGE_BACKEND,
            "video": settings.SHOTLOCK_VIDEO_BACKEND,
            "audio": settings.SHOTLOCK_SPEECH_BACKEND,
        },
        "exports": {"grids": GRIDS, "papers": list(PAPERS), "resolutions": RESOLUTIONS},
        "scriptBytes": limits.SCRIPT_BYTES,
        "listFields": list(FIELDS.items()),
        "timelineBytes": limits.TIMELINE_BYTES,
        "drawingsFiles": limits.DRAWINGS_FILES,
        "logoBytes": limits.LOGO_BYTES,
        "readingSeconds": limits.READING_SECONDS,
        "fileBytes": settings.SHOTLOCK_MAX_FILE_BYTES,
    }
    return render(request, f"board/{name}.html", {**context, "config": config, "modules": _modules()})


@cache
def _kinds() -> dict[str, dict[str, object]]:
    """The record tree, for the page's scripts. Only a part has a `holder`, as a page shows one issue.

    Its `slots` are those that are looked at, so a shot's reading is not among them.
    """
    kinds: dict[str, dict[str, object]] = {}
    for model in tree.kinds():
        part = tree.part_of(model)
        seen = (surface for surface in surfaces_of(model) if surface.medium != Medium.AUDIO)
        stills_first = sorted(seen, key=lambda surface: surface.medium != Medium.IMAGE)
        kinds[str(model._meta.model_name)] = {
            "path": model._meta.verbose_name_plural,
            "holder": next(
                (name for name, kind in tree.holders_of(model).items() if tree.part_of(kind)), None
            ),
            "part": part._meta.model_name if part else None,
            "slots": {
                each.field: each.name or each.field.replace("_", " ").capitalize() for each in stills_first
            },
            "texts": [name for name in model.editable if _is_text(model, name)],
            "lock": f"{model.stage}_locked" if model.stage else None,
        }
    return kinds


def _is_text(model: type[Record], name: str) -> bool:
    """Whether the history offers to bring back its earlier value. That goes for numbers and lists too."""
    field = model._meta.get_field(name)
    return not (field.is_relation or isinstance(field, BooleanField))


@cache
def _modules() -> list[str]:
    """Naming them all up front lets a browser fetch them at once, rather than import by import."""
    static = Path(__file__).parents[1] / "static"
    return sorted(path.relative_to(static).as_posix() for path in static.glob("board/js/**/*.js"))
