"""Which of a brief's references and LoRAs a back end is given, and what is said of the rest."""

from collections.abc import Sequence

from msgspec.structs import replace

from media_jobs.backends.base import Backend
from media_jobs.backends.orders import Medium, Order, ReferencePicture, Shows
from storyboards.prompts.briefs import Brief

_SHOWN = {
    Shows.CHARACTER: "{}",
    Shows.COSTUME: "what {} wears",
    Shows.PROP: "the prop {}",
    Shows.PLACE: "the place {}",
    Shows.STYLE: "the style",
}
#: How many of those that are left out a warning names.
_NAMED = 6


def with_likeness(order: Order, brief: Brief, backend: Backend, generator: str) -> tuple[Order, list[str]]:
    """The order with as many as fit, and warnings, which call the back end or preset `generator`."""
    if order.medium != Medium.IMAGE or not (brief.references or brief.loras):
        return order, []
    capacity = backend.capacity(order)
    room = capacity.references
    sent, left_out = brief.references[:room], brief.references[room:]
    warnings = []
    if left_out:
        takes = f"has room for {room} of the {len(brief.references)}" if room else "takes no"
        warnings.append(f"{generator} {takes} reference pictures. Left out: {_listed(left_out, sent)}.")
    if brief.loras and not capacity.loras:
        warnings.append(
            f"{generator} takes no LoRA. Left out: {', '.join(each.name for each in brief.loras)}."
        )
    return replace(order, references=sent, loras=brief.loras if capacity.loras else ()), warnings


def _shown(picture: ReferencePicture) -> str:
    return _SHOWN[picture.role].format(picture.name)


def _listed(left_out: Sequence[ReferencePicture], sent: Sequence[ReferencePicture]) -> str:
    seen = set(map(_shown, sent))
    names = [f"more of {name}" if name in seen else name for name in dict.fromkeys(map(_shown, left_out))]
    rest = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
    return ", ".join(names[:_NAMED]) + rest
