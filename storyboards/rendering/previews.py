"""The prompt that a render would be given, for a person to read first."""

from dataclasses import dataclass
from uuid import UUID

from media_jobs.backends.orders import Medium
from media_jobs.models import Job
from storyboards.models import Record
from storyboards.prompts.bible import Bible
from storyboards.prompts.wording.tokens import MARKS, estimate
from storyboards.records.validation import invalid_fields
from storyboards.rendering.drafting import compose_order, setup_for
from storyboards.rendering.options import NO_OPTIONS, RenderOptions
from storyboards.rendering.reading import find_target, series_of
from storyboards.rendering.surfaces import Surface, surfaces_of


@dataclass(frozen=True)
class PromptPreview:
    prompt: str
    negative_prompt: str
    #: An estimate of CLIP's count.
    tokens: int
    token_budget: int | None
    warnings: list[str]


def surface_named(model: type[Record], field: str) -> Surface:
    """With no name, the first that is a picture."""
    own = surfaces_of(model)
    for surface in own:
        if surface.field == field or (not field and surface.medium == Medium.IMAGE):
            return surface
    raise invalid_fields({"surface": [f"Choose one of these: {', '.join(each.field for each in own)}."]})


def preview_prompt(surface: Surface, target_id: UUID, options: RenderOptions = NO_OPTIONS) -> PromptPreview:
    """It queues nothing, and works on a locked stage too."""
    target = find_target(surface.model, target_id, slots=False)
    series, job = series_of(target), Job(slot_id=surface.slot_id(target))
    setup = setup_for(surface, series, options)
    order = compose_order(job, surface, target, Bible(series), options, setup=setup)
    return PromptPreview(
        order.prompt,
        order.negative_prompt,
        estimate(order.prompt) + MARKS,
        setup.options.token_budget,
        job.warnings,
    )
