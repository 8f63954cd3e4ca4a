"""A scene heading in plain words: "EXT. BRICK'S PATIO - DAY" is "Patio, outdoors, daytime"."""

import re
from functools import lru_cache

from storyboards.importers.mentions import TITLES
from storyboards.importers.sluglines import place_name

_INSIDE = r"INT|INT[EÉ]RIEUR|INTERIOR|INTERNO|INNEN|ИНТ|ІНТ|[内內]景"
_OUTSIDE = r"EXT|EXT[EÉ]RIEUR|EXTERIOR|ESTERNO|AUSSEN|НАТ|ЭКСТ|ЕКСТ|外景"
_SIDES = {
    "indoors": re.compile(rf"\b(?:{_INSIDE})\b", re.I),
    "outdoors": re.compile(rf"\b(?:{_OUTSIDE})\b", re.I),
}
_HOURS = {
    "at dawn": "DAWN|SUNRISE|DAYBREAK|FIRST LIGHT|AUBE|AMANECER|РАССВЕТ",
    "at dusk": "DUSK|TWILIGHT|CRÉPUSCULE|DÄMMERUNG|黄昏",
    "at sunset": "SUNSET|MAGIC HOUR|GOLDEN HOUR|ATARDECER|ЗАКАТ",
    "in the morning": "MORNING|MATIN|MAÑANA|MORGEN|УТРО|朝|清晨|아침",
    "in the afternoon": "AFTERNOON|APRÈS-MIDI",
    "in the evening": "EVENING|SOIR|ABEND|ВЕЧЕР|夕方?|저녁",
    "at night": "(?:MID)?NIGHT(?:TIME)?|NUIT|NOCHE|NOITE|NOTTE|NACHT|НОЧЬ|深?夜晚?|밤",
    "daytime": "(?:MID)?DAY(?:TIME)?|NOON|JOUR|D[IÍ]A|GIORNO|TAG|ДЕНЬ|昼|日|白天|낮",
}
_TIMES = {words: re.compile(rf"\b(?:{pattern})\b", re.I) for words, pattern in _HOURS.items()}
_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d(?:['’]?s)?\b", re.I)
_NO_PLACE = re.compile(
    r"(?:(?:OVER|ON) )?BLACK|(?:END )?(?:MONTAGE|FLASHBACK|INTERCUT)|SERIES OF SHOTS|(?:MOMENTS )?LATER|"
    r"CONTINUOUS|BACK TO .*|VARIOUS.*",
    re.I,
)
_OWNER = re.compile(
    r"^(?!(?:\w*MEN|CHILDREN|DOCTOR|ST|THE|AT|OUTSIDE)\b)(?:\w+ (?:AND |& )?)?[\w.]+['’]S ", re.I
)


@lru_cache(maxsize=4096)
def in_plain_words(slugline: str) -> str:
    place = place_name(slugline)
    before, _, after = " ".join(slugline.split()).partition(place) if place else (slugline, "", "")
    areas = [_area(area) for area in re.split(r"\s[-–—]+\s|\s?/\s?", place)]
    sides = [side for side, pattern in _SIDES.items() if pattern.search(before)]
    time = next((words for words, pattern in _TIMES.items() if pattern.search(after)), "")
    year = _YEAR.search(after)
    return ", ".join(
        filter(None, (*areas, *(sides if len(sides) == 1 else ()), time, year and year[0].lower()))
    )


def _area(name: str) -> str:
    """Whose patio it is can't be seen."""
    if TITLES.fullmatch(name) or _NO_PLACE.fullmatch(name):
        return ""
    name = re.sub(r"(.+) P\.?O\.?V\b\.?", r"seen through a \1", _OWNER.sub("", name), flags=re.I)
    return name.lower() if name.removeprefix("seen through a").isupper() else name
