"""Which preset a request gets, and the options that the two make together."""

from dataclasses import dataclass
from uuid import UUID

import msgspec
from django.conf import settings

from media_jobs.backends.orders import Medium
from media_jobs.common.errors import Invalid
from media_jobs.models import Preset
from storyboards.models import Series
from storyboards.records.validation import invalid_fields
from storyboards.rendering.options import RenderOptions

#: A request that gives any of these sets the size, which half of a preset's would bend out of shape.
_SIZE = {"width", "height", "aspect_ratio"}


@dataclass(frozen=True)
class Setup:
    """How one request is rendered."""

    #: The request's over the preset's. `backend` is never blank.
    options: RenderOptions
    #: The preset that filled them in.
    base: Preset | None = None

    @property
    def preset(self) -> Preset | None:
        """The preset whose work this is. Its price and its timings don't hold for another model."""
        return self.base if self.base and self.base.model == self.options.model else None

    def has_workflow_for(self, *, start_image: bool) -> bool:
        """A preset with a workflow never borrows the back end's, which would draw in another style."""
        if not self.base or not (self.base.workflow or self.base.start_workflow):
            return True
        return bool(self.workflow(start_image=start_image))

    def workflow(self, *, start_image: bool) -> str:
        return (self.base.start_workflow if start_image else self.base.workflow) if self.base else ""


def set_up(medium: Medium, series: Series, options: RenderOptions, *, final_slot: bool = False) -> Setup:
    """The request decides first, then the series' preset, its back end, and the environment.

    `final_slot` is for the final of a page or cover, which gets the series' final preset.
    """
    if medium == Medium.AUDIO and options.backend == "openai":  # As SHOTLOCK_SPEECH_BACKEND may call it.
        options = msgspec.structs.replace(options, backend="openai-speech")
    preset = _preset_for(medium, series, options, final=final_slot or options.final)
    if preset is None or options.backend not in ("", preset.backend):
        if options.final and not options.backend:
            raise Invalid(
                "The series has no final preset. Choose one in its settings, or name a preset.",
                code="PIPELINE_FINAL_PRESET_MISSING",
            )
        return Setup(msgspec.structs.replace(options, backend=options.backend or _backend(medium, series)))
    given = options.as_json()
    left_out = set(_SIZE) if _SIZE & given.keys() else set()
    if medium != Medium.IMAGE or options.final:
        left_out.add("count")
    defaults = {name: value for name, value in preset.options.items() if name not in left_out}
    merged = {**defaults, "backend": preset.backend, "model": preset.model, **given}
    return Setup(msgspec.convert(merged, RenderOptions), preset)


def _backend(medium: Medium, series: Series) -> str:
    match medium:
        case Medium.IMAGE:
            return series.image_backend or str(settings.SHOTLOCK_IMAGE_BACKEND)
        case Medium.VIDEO:
            return series.video_backend or str(settings.SHOTLOCK_VIDEO_BACKEND)
        case Medium.AUDIO:
            return str(settings.SHOTLOCK_SPEECH_BACKEND)


def _preset_for(medium: Medium, series: Series, options: RenderOptions, *, final: bool) -> Preset | None:
    if options.preset:
        if preset := _live_preset(series, options.preset):
            return preset
        raise invalid_fields({"preset": ["There is no such preset. It may have been deleted."]})
    chosen = series.final_preset_id if final else series.rough_preset_id
    return _live_preset(series, chosen) if chosen and medium == Medium.IMAGE else None


def _live_preset(series: Series, preset_id: UUID) -> Preset | None:
    """Read once for each `Series` instance, so all the jobs of a batch see the same preset."""
    if preset_id not in series.presets_read:
        series.presets_read[preset_id] = Preset.objects.live().filter(pk=preset_id).first()
    return series.presets_read[preset_id]
