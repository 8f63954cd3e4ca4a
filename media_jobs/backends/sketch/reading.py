"""Reads a slugline and a description for what can be drawn."""

import re
from dataclasses import dataclass

from media_jobs.backends.orders import Staging
from media_jobs.backends.sketch.vocabulary import FEATURES, LANDS, MOODS, OBJECTS, POSES, ROOMS, SIDES, TIMES
from media_jobs.backends.sketch.words import fold

_DASH = re.compile(r"\s+-+\s*|-+\s+|[–—]|--|(?<=[^\x00-\u2e7f])[-\s]")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_PREFIX = re.compile(r"^\W*((int|ext|est|i/e|innen|aussen|инт|нат|экст)\b\W*)+")
_WALLED = re.compile(r"\b(room|inside|interior|int|indoors|apartment)\b")
_JOINERS = frozenset({"", ",", "&", "and", ", and", "et", "und", "y", "и", "と", "和"})
#: One picture can't show more than this much of a description.
_READ = 2000


@dataclass(frozen=True)
class Setting:
    indoors: bool
    #: A meaning from `ROOMS` or `LANDS`, or blank for a plain room or open country.
    kind: str
    #: The place without its time of day, which is the same for all the scenes set there.
    name: str
    light: str
    features: frozenset[str]


@dataclass(frozen=True)
class Action:
    pose: str = ""
    mood: str = ""
    holding: str = ""


def names_a_place(description: str) -> bool:
    text = description[:_READ]
    return bool(ROOMS.best(text) or LANDS.best(text) or _WALLED.search(fold(text)))


def read_setting(staging: Staging, *, place: str = "") -> Setting:
    """`place` describes where an earlier panel was set, for a staging that doesn't say."""
    slugline, description = fold(staging.slugline[:_READ]), staging.description[:_READ]
    parts = _DASH.split(_ASIDE.sub("", _PREFIX.sub("", slugline)))
    while len(parts) > 1 and (TIMES.best(parts[-1]) or re.search("contin|later|same|^\\W*$", parts[-1])):
        parts.pop()
    name = " ".join(re.findall(r"\w+", " ".join(parts)))
    side = SIDES.first(slugline)
    # A heading settles the place for every shot. A comic panel has only its description to go by.
    headed = bool(side) or names_a_place(name)
    clues = name if headed else place[:_READ] or description
    room, land = ROOMS.best(parts[-1]) or ROOMS.best(clues), LANDS.best(clues)
    if side:
        indoors = side == "inside"
    else:
        walled = room and room not in {"car", "stairs", "lamp_room"} and not land
        indoors = bool(walled or _WALLED.search(fold(clues)))
    features = frozenset(FEATURES.find(f"{slugline}\n{description}"))
    light = TIMES.best(slugline.rpartition(parts[-1])[2] if parts[-1] else "") or TIMES.best(slugline)
    light = light or TIMES.best(description) or TIMES.best(place[:_READ]) or "day"
    if land == "underwater":
        indoors, light = False, land
    elif light == "day" and not indoors and features & {"rain", "snow", "fog"}:
        light = "overcast"
    kind = room if indoors else land
    return Setting(indoors, kind, ascii(name or kind), light, features)


def read_actions(description: str, names: list[str]) -> list[Action]:
    """What each is doing, from the words between their name and the next name or sentence."""
    text = fold(description[:_READ])
    mentions = sorted((match.start(), match.end(), name) for name in names for match in _mentions(name, text))
    clauses = dict.fromkeys(names, "")
    for index, (_, end, name) in enumerate(mentions):
        # In "Ann and Bo run", the verb belongs to both.
        while index + 1 < len(mentions) and text[end : mentions[index + 1][0]].strip() in _JOINERS:
            index += 1
            end = mentions[index][1]
        stop = mentions[index + 1][0] if index + 1 < len(mentions) else len(text)
        clauses[name] += " " + re.split(r"[.!?。](?!\s+(?:he|she|they)\b)", text[end:stop])[0]
    if names and not mentions:
        clauses[names[0]] = text
    return [Action(_pose(said), MOODS.first(said), OBJECTS.first(said)) for said in clauses.values()]


def _pose(clause: str) -> str:
    pose = POSES.first(clause)
    return "lie" if pose == "sit" and "in bed" in clause else pose


def _mentions(name: str, text: str) -> list[re.Match[str]]:
    """By the whole name or, failing that, by one of its words."""
    folded = fold(name)
    for form in (folded, *(word for word in folded.split() if len(word) > 3 and word != "young")):
        edge = r"\b" if form[:1] < "\u2e80" else ""
        if form and (found := list(re.finditer(edge + re.escape(form) + edge, text))):
            return found
    return []
