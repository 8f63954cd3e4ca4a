"""Which of a brief's references and LoRAs a back end is given, and what is said of the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

from media_jobs.backends.base import Capacity
from media_jobs.backends.orders import Lora, ReferencePicture, Shows
from storyboards.prompts.briefs import Brief, sentences

_SHOWN = {
    Shows.CHARACTER: "{}",
    Shows.COSTUME: "what {} wears",
    Shows.PROP: "the prop {}",
    Shows.PLACE: "the place {}",
    Shows.STYLE: "the style",
}
#: How many of those that are left out a warning names.
_NAMED = 6


@dataclass(frozen=True)
class Likeness:
    references: tuple[ReferencePicture, ...] = ()
    loras: tuple[Lora, ...] = ()
    #: For the prompt: which picture is whom.
    legend: str = ""
    warnings: tuple[str, ...] = ()


def likeness_for(brief: Brief, capacity: Capacity, generator: str) -> Likeness:
    """`generator` is what warnings call it, such as "The sketch back end"."""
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
    loras = brief.loras if capacity.loras else ()
    return Likeness(sent, loras, legend(sent, capacity.first_number), tuple(warnings))


def legend(references: Sequence[ReferencePicture], first_number: int) -> str:
    """Editing models would otherwise hand back a reference, a little changed."""
    if not references:
        return ""
    numbered = enumerate(references, start=first_number)
    lines = (f"Picture {number} shows {_shown(picture)}" for number, picture in numbered)
    return sentences(*lines, "Match their looks, but not their poses or layout")


def _shown(picture: ReferencePicture) -> str:
    return _SHOWN[picture.role].format(picture.name)


def _listed(left_out: Sequence[ReferencePicture], sent: Sequence[ReferencePicture]) -> str:
    seen = set(map(_shown, sent))
    names = [f"more of {name}" if name in seen else name for name in dict.fromkeys(map(_shown, left_out))]
    rest = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
    return ", ".join(names[:_NAMED]) + rest
