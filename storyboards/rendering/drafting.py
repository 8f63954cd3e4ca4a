"""Builds the job for a render, unsaved. This is the slow part of an enqueue, so it runs with no lock held."""

import secrets
from uuid import UUID

import msgspec
from django.conf import settings
from django.db.models import Q

from media_jobs.backends import get_backend
from media_jobs.backends.base import Backend
from media_jobs.backends.orders import Medium, Order, Reel
from media_jobs.common.errors import Invalid
from media_jobs.execution.takes import find_take
from media_jobs.models import LIVE, Job, Slot
from storyboards.models import Cover, Issue, Page, Series
from storyboards.models.validators import parse_aspect_ratio
from storyboards.prompts.bible import Bible
from storyboards.prompts.briefs import Brief, sentences
from storyboards.rendering.options import RANGES, RenderOptions
from storyboards.rendering.owners import owner_of
from storyboards.rendering.surfaces import Surface, Target

#: A final should keep its proof's layout. The next shot should keep only the look.
PROOF_STRENGTH = 0.35
CONTINUITY_STRENGTH = 0.75


def new_seed() -> int:
    return secrets.randbelow(2**32)


def draft_job(surface: Surface, target: Target, bible: Bible, options: RenderOptions) -> Job:
    """Raises `Invalid` if the target can't be rendered, or if the back end can't serve the request."""
    check_unlocked(type(target), target.issue)
    job = Job(
        slot_id=surface.slot_id(target),
        kind=surface.medium,
        owner=owner_of(target, surface.field),
        options=options.as_json(),
    )
    if options.repeat:
        order = _repeat(job, options.repeat, options.seed)
    else:
        brief = surface.brief(target, bible)
        job.queue, job.fingerprint = backend_name(surface.medium, bible.series, options), brief.fingerprint
        order = _order(surface, target, brief, get_backend(job.queue), options)
        job.inputs = dict.fromkeys(map(str, _input_slots(order, get_backend(job.queue))))
    _check_served(job.queue, order)
    job.prompt, job.payload = order.prompt, msgspec.to_builtins(order)
    return job


def check_unlocked(model: type[Target], issue: Issue | None) -> None:
    if issue and getattr(issue, f"{model.stage}_locked"):
        raise Invalid(f"The {model.stage} is locked. Unlock it first.", code="PIPELINE_STAGE_LOCKED")


def backend_name(medium: Medium, series: Series, options: RenderOptions) -> str:
    if medium == Medium.VIDEO:
        return options.backend or series.video_backend or settings.SHOTLOCK_VIDEO_BACKEND
    return options.backend or series.image_backend or settings.SHOTLOCK_IMAGE_BACKEND


class Unserved(Invalid):
    code = "PIPELINE_BACKEND_REFUSED"


def _check_served(name: str, order: Order) -> None:
    if refusal := get_backend(name).refusal(order):
        raise Unserved(f"The {name} back end can't do this: {refusal.rstrip('.')}.", backend=name)


def _order(surface: Surface, target: Target, brief: Brief, backend: Backend, options: RenderOptions) -> Order:
    aspect = parse_aspect_ratio(options.aspect_ratio) if options.aspect_ratio else brief.aspect
    width, height = _size(backend.default_size(surface.medium, aspect), options)
    start_from, strength = _start(surface, target, brief, backend, options)
    return Order(
        medium=surface.medium,
        prompt=options.prompt or sentences(brief.prompt, options.extra_style),
        negative_prompt=", ".join(filter(None, (options.negative_prompt.strip(), brief.negative_prompt))),
        layout=brief.layout,
        width=width,
        height=height,
        seed=new_seed() if options.seed is None else options.seed,
        model=options.model,
        steps=options.steps,
        guidance=options.guidance,
        start_from=start_from,
        strength=strength if options.strength is None else options.strength,
    )


def _size(default: tuple[int, int], options: RenderOptions) -> tuple[int, int]:
    """Given only one side, the other keeps the shape."""
    width, height = default
    scale = options.width / width if options.width else (options.height or height) / height
    low, high = RANGES["width"]

    def scaled(side: int) -> int:
        return side if scale == 1 else int(min(max(round(side * scale / 8) * 8, low), high))

    return options.width or scaled(width), options.height or scaled(height)


def _start(
    surface: Surface, target: Target, brief: Brief, backend: Backend, options: RenderOptions
) -> tuple[UUID | None, float | None]:
    """The slot whose image the render starts from, and how far it may stray from it."""
    if options.start_from:
        return options.start_from, CONTINUITY_STRENGTH
    if options.from_proof:
        if not isinstance(target, Page | Cover) or surface.field != "final":
            raise Invalid("from_proof: only the final of a page or cover can start from a proof.")
        if not _has_or_will_have_a_take(target.proof_id):
            raise Invalid(
                "There is no proof to start from. Render one first.", code="PIPELINE_COMIC_PROOF_MISSING"
            )
        return target.proof_id, PROOF_STRENGTH
    if isinstance(brief.layout, Reel) and backend.takes_start_image and not backend.cuts_reels:
        first_frame = brief.layout.cuts[0].slot
        return first_frame if first_frame and _has_or_will_have_a_take(first_frame) else None, None
    return brief.start_from, CONTINUITY_STRENGTH if brief.start_from else None


def _has_or_will_have_a_take(slot_id: UUID) -> bool:
    return Slot.objects.filter(Q(take__isnull=False) | Q(job__status__in=LIVE), pk=slot_id).exists()


def _input_slots(order: Order, backend: Backend) -> list[UUID]:
    cuts = order.layout.cuts if isinstance(order.layout, Reel) and backend.cuts_reels else ()
    return [slot_id for slot_id in (order.start_from, *(cut.slot for cut in cuts)) if slot_id]


def _repeat(job: Job, take_id: UUID, seed: int | None) -> Order:
    """The new take carries the old one's fingerprint, so it is as stale or as current as that one."""
    take = find_take(take_id)
    if take.slot_id != job.slot_id or not take.job or "layout" not in take.job.payload:
        raise Invalid("This take was not rendered here, so it can't be made again.")
    job.queue, job.fingerprint, job.inputs = take.job.queue, take.fingerprint, take.sources
    order = msgspec.convert(take.job.payload, Order)
    model = order.model or take.model  # The back end's default may have changed since.
    return msgspec.structs.replace(order, model=model, seed=order.seed if seed is None else seed)
