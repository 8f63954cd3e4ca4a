"""The rows of a list as scenes with shots."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.importers.cast import Cast
from storyboards.importers.cues import Cue, is_unseen
from storyboards.importers.elements import Element, Kind, excerpt
from storyboards.importers.lists.grouping import Listed
from storyboards.importers.lists.guesses import Guesses
from storyboards.importers.lists.numbering import whole_labels
from storyboards.importers.lists.rows import completed
from storyboards.importers.screenplay import Row, ScriptScene, ScriptShot
from storyboards.importers.shots import estimated_seconds

Pair = tuple[Listed, ScriptShot]


def scenes_of(rows: Sequence[Pair], guesses: Guesses, *, title: str) -> list[ScriptScene]:
    rows = _labelled(_without_copied_ids(rows, guesses), guesses)
    # A row that was typed into an export has no Scene ID, but its neighbours have.
    ids = {listed.key: own for listed, shot in reversed(rows) if (own := _scene_id(listed, shot))}
    groups: defaultdict[object, list[Pair]] = defaultdict(list)
    last: object = None
    for listed, shot in rows:
        key = _scene_id(listed, shot) or ids.get(listed.key) or listed.key
        if key in groups and key != last and listed.key not in ids:
            guesses.add(listed.line, "Its scene began further up, so the shot was put with the others.")
        groups[last := key].append((listed, shot))
    if len(groups) > limits.SCENES_PER_ISSUE:
        raise Invalid(f"The list has {len(groups):,} scenes, and the limit is {limits.SCENES_PER_ISSUE:,}.")
    for group in groups.values():
        _check_length(group, guesses, alone=len(groups) == 1)

    shots = [shot for _, shot in rows]
    names = {*(name for shot in shots for name in shot.characters), *_speakers(shots)}
    cast = Cast(Element(Kind.CUE, name, 0) for name in names)
    return [
        _scene(group, key if isinstance(key, str) else "", cast, guesses, title)
        for key, group in groups.items()
    ]


def _check_length(group: list[Pair], guesses: Guesses, *, alone: bool) -> None:
    first = group[0][0]
    most = limits.LIST_ROWS_WITHOUT_SCENES if alone and not first.number else limits.SHOTS_PER_SCENE
    if len(group) > most:
        raise first.line.refusal(
            f"this scene has {len(group):,} shots, and the limit is {most:,}. "
            "Divide it with a Scene column or with section rows."
        )
    if len(group) > limits.SHOTS_PER_SCENE:
        message = f"The list is too long for one scene, so it runs on in scenes of {limits.SHOTS_PER_PART}."
        guesses.add(first.line, message)


def _scene(group: list[Pair], scene_id: str, cast: Cast, guesses: Guesses, title: str) -> ScriptScene:
    first = group[0][0]
    heading, row = _heading(group, scene_id, guesses)
    slugline = heading or (f"Scene {first.number}" if first.number else title or "Scene 1")
    for what, text, limit in (
        ("heading", slugline, limits.LINE_LENGTH),
        ("number", first.number, limits.LABEL_LENGTH),
    ):
        if len(text) > limit:
            raise first.line.refusal(f"the scene's {what} is longer than the limit of {limit} characters.")

    shots = []
    for listed, shot in group:
        assert shot.row
        if not shot.row.id and "duration_frames" not in shot.row.stated:
            guesses.add(listed.line, "It gives no length, so a new shot's is estimated.")
        seen = [
            s.character for s in shot.dialogue if s.character and not is_unseen(Cue(s.character, s.manner))
        ]
        people = [] if shot.characters else [*seen, *cast.named_in(shot.description)]
        seconds = estimated_seconds(shot.description, shot.dialogue)
        shots.append(
            completed(shot, heading=slugline, people=people[: limits.NAMES_PER_LIST], seconds=seconds)
        )
    names = dict.fromkeys([*(name for shot in shots for name in shot.characters), *_speakers(shots)])
    if len(names) > limits.NAMES_PER_LIST:
        raise first.line.refusal(
            f"this scene has more than the limit of {limits.NAMES_PER_LIST:,} characters."
        )
    action = "\n\n".join(shot.description for _, shot in group if shot.description)
    fits = 0 < len(action) <= limits.TEXT_LENGTH and len(group) <= limits.SHOTS_PER_SCENE
    description = action if fits else shots[0].description
    return ScriptScene(first.number or None, slugline, description, tuple(names), tuple(shots), row=row)


def _heading(group: list[Pair], scene_id: str, guesses: Guesses) -> tuple[str, Row]:
    """An export repeats it in each row, and an edit of any one counts."""
    edited = [pair for pair in group if pair[1].row and "slugline" in pair[1].row.edited]
    exported = [pair for pair in group if pair[1].row and pair[1].row.id]
    listed, shot = (edited or exported or [pair for pair in group if pair[0].heading] or group)[0]
    for other, _ in edited if exported else group:
        if other.line.get("heading") not in ("", listed.line.get("heading")) and listed.line.get("heading"):
            message = f"The scene is {excerpt(listed.heading)}, so {excerpt(other.heading)} was left out."
            guesses.add(other.line, message)
    assert shot.row
    own = ("slugline",)
    row = Row(
        shot.row.line,
        shot.row.place,
        own if listed.heading else (),
        () if listed.heading or not edited else own,
    )
    return listed.heading, replace(row, id=scene_id, revision=shot.row.revision, edited=own if edited else ())


def _scene_id(listed: Listed, shot: ScriptShot) -> str:
    return listed.line.get("scene_id").lower() if shot.row and shot.row.id else ""


def _speakers(shots: Sequence[ScriptShot]) -> list[str]:
    return [speech.character for shot in shots for speech in shot.dialogue if speech.character]


def _without_copied_ids(rows: Sequence[Pair], guesses: Guesses) -> list[Pair]:
    """A copied row is a new shot. The id stays with the row that was edited least."""
    keepers: dict[str, Row] = {}
    for row in (shot.row for _, shot in rows if shot.row and shot.row.id):
        if row.id not in keepers or len(row.edited) < len(keepers[row.id].edited):
            keepers[row.id] = row
    result = []
    for listed, shot in rows:
        if shot.row and shot.row.id and keepers[shot.row.id] is not shot.row:
            guesses.add(listed.line, "Another row has the same Shot ID, so this one is a new shot.")
            shot = replace(shot, row=replace(shot.row, id="", revision="", edited=()))
        result.append((listed, shot))
    return result


def _labelled(rows: Sequence[Pair], guesses: Guesses) -> list[Pair]:
    places = {key: str(at) for at, key in enumerate(dict.fromkeys(listed.key for listed, _ in rows), 1)}
    wholes = whole_labels([(listed.number or places[listed.key], listed.label) for listed, _ in rows])
    taken = {shot.label for _, shot in rows if shot.row and shot.row.id}
    result = []
    for (listed, shot), label in zip(rows, wholes, strict=True):
        if shot.row and shot.row.id:
            label = shot.label
        elif label and label in taken:
            guesses.add(
                listed.line, f"Another row is labelled {label}, so this shot gets a free label.", kind="twice"
            )
            label = ""
        if len(label) > limits.LABEL_LENGTH:
            raise listed.line.refusal(
                f"the shot's label is longer than the limit of {limits.LABEL_LENGTH} characters."
            )
        taken.add(label)
        result.append((listed, replace(shot, label=label)))
    return result
