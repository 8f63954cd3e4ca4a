"""What a reference asks for, when it is rendered rather than uploaded."""

from media_jobs.backends.orders import Staging
from storyboards.models import Character, Costume, Place, Prop, Reference
from storyboards.prompts.bible import Bible
from storyboards.prompts.briefs import Brief, NothingToRender, sentences

SHEET_ASPECT = 3 / 2

_PERSON = "Character sheet of one person, full length, from the front, the side and the back"
_VIEWS = {
    Character: f"{_PERSON}, on a plain background",
    Costume: f"{_PERSON}, on a plain background",
    Prop: "Design sheet of one object, from the front, the side and above, on a plain background",
    Place: "Wide view of a location, with nobody in it",
    type(None): "A street with trees and a few passers-by",
}


def sheet(reference: Reference, bible: Bible) -> Brief:
    series, subject, character = bible.series, reference.subject, reference.character
    looks = [character.description if character else subject.description if subject else series.style]
    if reference.costume:
        looks.append(f"Wearing {reference.costume.description.strip() or reference.costume.name}")
    if not sentences(*looks, reference.description):
        lack = f"{subject} has no description" if subject else "The series has no style"
        raise NothingToRender(f"{lack} to draw a sheet from.", code="PIPELINE_REFERENCE_EMPTY_DESCRIPTION")
    views = reference.description.strip() or _VIEWS[type(subject)]
    words = sentences(views, *looks) if subject else views
    cast = [character] if character else []
    return Brief(
        prompt=sentences(series.style, words, "No text"),
        layout=Staging(
            slugline=reference.place.name if reference.place else "",
            description=words,
            size="insert" if reference.prop else "wide",
            characters=(character.name,) if character else (),
        ),
        aspect=SHEET_ASPECT,
        negative_prompt=series.negative_prompt.strip(),
        references=bible.continuity.references(cast) if reference.costume else (),
        loras=bible.continuity.loras_of(cast),
    )
