"""The sentences that say which reference picture is whom."""

from collections.abc import Sequence

from media_jobs.backends.orders import ReferencePicture, Shows
from storyboards.prompts.briefs import Brief
from storyboards.prompts.wording.people import people_in


def legend(brief: Brief, references: Sequence[ReferencePicture], first_number: int) -> list[str]:
    if not references:
        return []
    called = {person.entry.id: person.called for person in people_in(brief)}
    lines = [
        f"Picture {number} shows {_shown(picture, called.get(picture.of, 'the person'))}"
        for number, picture in enumerate(references, start=first_number)
    ]
    # Editing models would otherwise hand back a reference, a little changed.
    return [*lines, "Match their looks, but not their poses or layout"]


def _shown(picture: ReferencePicture, who: str) -> str:
    return {
        Shows.CHARACTER: who,
        Shows.COSTUME: f"what {who} wears",
        Shows.PROP: f"the {picture.name.lower().removeprefix('the ')}",
        Shows.PLACE: "the setting",
        Shows.STYLE: "the style",
    }[picture.role]
