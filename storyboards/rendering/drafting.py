"""Builds the job for a render, unsaved. This is the slow part of an enqueue, so it runs with no lock held."""

import secrets
from uuid import UUID

import msgspec
from django.db.models import Q

from media_jobs.backends import get_backend
from media_jobs.backends.base import Backend
from media_jobs.backends.orders import Medium, Order, Reel
from media_jobs.common.errors import Invalid
from media_jobs.models import LIVE, Job, Slot, Take
from storyboards.models import Cover, Issue, Page, Scene, Series
from storyboards.models.validators import parse_aspect_ratio
from storyboards.prompts.bible import Bible
from storyboards.prompts.briefs import Brief, sentences
from storyboards.prompts.wording.legend import legend
from storyboards.prompts.wording.prompt import word
from storyboards.rendering.options import RANGES, RenderOptions
from storyboards.rendering.owners import owner_of
from storyboards.rendering.presets import Setup, set_up
from storyboards.rendering.references import with_likeness
from storyboards.rendering.repeats import repeat_order
from storyboards.rendering.speech_orders import check_speech_options, speech_order
from storyboards.rendering.start_takes import find_start_take, start_job_from
from storyboards.rendering.surfaces import SHOT_FRAME, SHOT_VIDEO, Surface, Target

#: A final should keep its proof's layout. The next shot should keep only the look.
PROOF_STRENGTH = 0.35
CONTINUITY_STRENGTH = 0.75
#: A picture that someone named is a guide: its composition stays, and its detail is drawn anew.
START_TAKE_STRENGTH = 0.6


def new_seed() -> int:
    return secrets.randbelow(2**32)


def draft_job(
    surface: Surface, target: Target, bible: Bible, options: RenderOptions, *, unlinked: bool = False
) -> Job:
    """Raises `Invalid` if the target can't be rendered, or if the back end can't serve the request.

    An `unlinked` shot doesn't start from the one that it continues.
    """
    check_unlocked(type(target), target.issue)
    job = Job(
        slot_id=surface.slot_id(target),
        kind=surface.medium,
        owner=owner_of(target, surface.field),
        options=options.as_json(),
    )
    if options.repeat:
        order = repeat_order(job, options.repeat, options.seed)
    else:
        order = compose_order(job, surface, target, bible, options, unlinked=unlinked)
    _check_served(job.queue, order)
    job.prompt, job.payload = order.prompt, msgspec.to_builtins(order)
    return job


def check_unlocked(model: type[Target], issue: Issue | None) -> None:
    if issue and getattr(issue, f"{model.stage}_locked"):
        raise Invalid(f"The {model.stage} is locked. Unlock it first.", code="PIPELINE_STAGE_LOCKED")


def backend_name(medium: Medium, series: Series, options: RenderOptions) -> str:
    return set_up(medium, series, options).options.backend


def setup_for(surface: Surface, series: Series, options: RenderOptions) -> Setup:
    """The preset and options that a request for this surface gets. Raises `Invalid` if it can have none."""
    if surface.medium == Medium.AUDIO:
        check_speech_options(options)
    if surface.medium != Medium.IMAGE and (options.final or (options.count or 1) > 1):
        raise Invalid("Only pictures can be finalised." if options.final else "count: a video comes singly.")
    return set_up(surface.medium, series, options, final_slot=surface.field == "final")


class Unserved(Invalid):
    code = "PIPELINE_BACKEND_REFUSED"


def _check_served(name: str, order: Order) -> None:
    if refusal := get_backend(name).refusal(order):
        raise Unserved(f"The {name} back end can't do this: {refusal.rstrip('.')}.", backend=name)


def compose_order(
    job: Job,
    surface: Surface,
    target: Target,
    bible: Bible,
    options: RenderOptions,
    *,
    unlinked: bool = False,
    setup: Setup | None = None,
) -> Order:
    """It fills in the job too. `setup` is for a caller that has `setup_for`'s answer already."""
    brief, setup = surface.brief(target, bible), setup or setup_for(surface, bible.series, options)
    job.queue, job.fingerprint, job.final = setup.options.backend, brief.fingerprint, options.final
    job.preset = setup.preset
    if unlinked:
        brief = msgspec.structs.replace(brief, start_from=None)
    backend = get_backend(job.queue)
    if surface.medium == Medium.AUDIO:
        seed = new_seed() if options.seed is None else options.seed
        return speech_order(brief, backend, model=setup.options.model, seed=seed)
    take = find_start_take(surface.slot_id(target), bible.series, options)
    if take and not backend.takes_start_image:
        raise Unserved(f"The {job.queue} back end can't start from an image.", backend=job.queue)
    start = _named_start(take, surface, options) if take else _start(surface, target, brief, backend, setup)
    order = _order(surface, brief, backend, setup, *start)
    if isinstance(target, Scene) and backend.cuts_reels:
        order = _with_clips(order, target)
    generator = f"The preset {setup.base}" if order.workflow else f"The {job.queue} back end"
    order, job.warnings = with_likeness(order, brief, backend, generator)
    order = msgspec.structs.replace(order, prompt=_prompt(order, brief, bible, backend, setup.options))
    # Those that are left out count too, so that staleness doesn't depend on the back end.
    references = [each.slot for each in brief.references if order.medium == Medium.IMAGE]
    job.inputs = dict.fromkeys(map(str, [*_input_slots(order, backend), *references]))
    if surface is SHOT_VIDEO and not job.inputs and backend.takes_start_image:
        _note_missing_frame(job, SHOT_FRAME.slot_id(target))
    if take:
        start_job_from(job, take, target_id=target.pk)
    return order


def _prompt(order: Order, brief: Brief, bible: Bible, backend: Backend, options: RenderOptions) -> str:
    """A prompt that the request gives is never shortened."""
    first_number = backend.capacity(order).first_number if order.references else 1
    closing = [*legend(brief, order.references, first_number), *filter(None, [options.note])]
    if options.prompt:
        return sentences(options.prompt, *closing) if closing else options.prompt
    return word(brief, bible, extra_style=options.extra_style, closing=closing, budget=options.token_budget)


def _order(
    surface: Surface,
    brief: Brief,
    backend: Backend,
    setup: Setup,
    start_from: UUID | None,
    strength: float | None,
) -> Order:
    options = setup.options
    aspect = parse_aspect_ratio(options.aspect_ratio) if options.aspect_ratio else brief.aspect
    width, height = _size(backend.default_size(surface.medium, aspect), options)
    if not setup.has_workflow_for(start_image=bool(start_from)):
        start = "a picture" if start_from else "text alone"
        raise Unserved(
            f"The preset {setup.base} has no workflow for renders that start from {start}. "
            "An admin can add one.",
            backend=options.backend,
        )
    workflow = setup.workflow(start_image=bool(start_from))
    return Order(
        medium=surface.medium,
        prompt="",  # It depends on how many references the back end takes for this order.
        negative_prompt=", ".join(filter(None, (options.negative_prompt.strip(), brief.negative_prompt))),
        layout=brief.layout,
        width=width,
        height=height,
        seed=new_seed() if options.seed is None else options.seed,
        model=options.model,
        steps=options.steps,
        guidance=options.guidance,
        start_from=start_from,
        # A preset's strength is only for those of its renders that have a start image.
        strength=strength
        if options.strength is None or (setup.base and not start_from)
        else options.strength,
        count=options.count or 1,
        workflow=workflow,
        workflow_name=str(setup.base) if workflow else "",
    )


def _size(default: tuple[int, int], options: RenderOptions) -> tuple[int, int]:
    """Given only one side, the other keeps the shape."""
    width, height = default
    scale = options.width / width if options.width else (options.height or height) / height
    low, high = RANGES["width"]

    def scaled(side: int) -> int:
        return side if scale == 1 else int(min(max(round(side * scale / 8) * 8, low), high))

    return options.width or scaled(width), options.height or scaled(height)


def _named_start(take: Take, surface: Surface, options: RenderOptions) -> tuple[UUID, float | None]:
    if surface.medium == Medium.VIDEO:
        return take.slot_id, None
    return take.slot_id, PROOF_STRENGTH if options.final else START_TAKE_STRENGTH


def _start(
    surface: Surface, target: Target, brief: Brief, backend: Backend, setup: Setup
) -> tuple[UUID | None, float | None]:
    """The slot whose image the render starts from, and how far it may stray from it."""
    options = setup.options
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
        first_frame = brief.layout.cuts[0].slot if setup.has_workflow_for(start_image=True) else None
        return first_frame if first_frame and _has_or_will_have_a_take(first_frame) else None, None
    return brief.start_from, CONTINUITY_STRENGTH if brief.start_from else None


def _with_clips(order: Order, scene: Scene) -> Order:
    """The shots' own videos are inputs, and no part of the brief, so takes from before them stay current."""
    if not isinstance(order.layout, Reel):
        return order
    clips = {shot.start_frame_id: shot.video_id for shot in scene.live_shots}
    cuts = tuple(msgspec.structs.replace(cut, clip=cut.slot and clips[cut.slot]) for cut in order.layout.cuts)
    return msgspec.structs.replace(order, layout=msgspec.structs.replace(order.layout, cuts=cuts))


def _note_missing_frame(job: Job, frame_id: UUID) -> None:
    """A shot's video that was made from words alone goes stale once the shot has a frame."""
    if not _has_or_will_have_a_take(frame_id):
        job.inherited_sources = {str(frame_id): None}


def _has_or_will_have_a_take(slot_id: UUID) -> bool:
    return Slot.objects.filter(Q(take__isnull=False) | Q(job__status__in=LIVE), pk=slot_id).exists()


def _input_slots(order: Order, backend: Backend) -> list[UUID]:
    cuts = order.layout.cuts if isinstance(order.layout, Reel) and backend.cuts_reels else ()
    return [
        slot_id
        for slot_id in (order.start_from, *(each for cut in cuts for each in (cut.slot, cut.clip)))
        if slot_id
    ]
