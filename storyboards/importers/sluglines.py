"""Scene headings: which lines are one, and what they say."""

import re

from storyboards import limits

_SHORT = "INT|EXT|ИНТ|ІНТ|ЭКСТ|ЕКСТ|ΕΣΩΤ|ΕΞΩΤ"
# These are also ordinary words or abbreviations, so they need more evidence.
_WORDS = (
    "INT[EÉ]RIEUR|EXT[EÉ]RIEUR|INTERIOR|EXTERIOR|INTERNO|ESTERNO|INNEN|AUSSEN|AUßEN|BINNEN|BUITEN|"
    "ИНТЕРЬЕР|НАТУРА|WNĘTRZE|PLENER|BELSŐ|KÜLSŐ|SISÄ|ULKO|İÇ|DIŞ|EST|НАТ|WN|PL|"
    "פנים|חוץ|داخلي|خارجي|실내|실외"
)
_SIDE = f"(?:{_SHORT}|{_WORDS})"
_PREFIX = re.compile(
    rf"(?:(?P<sure>{_SIDE}\.? ?[/&-] ?{_SIDE}|I\.?/[EA]|E\.?/I|{_SHORT})|{_WORDS})"
    r"(?:(?P<stop> ?[.。．:：])|(?= ))[ .,:–—-]*"
    r"|(?P<mark>[内內外]{1,2}景[ .。:：,，、-]+|[○◯〇] ?(?=\w)|S ?# ?\d{1,4}\.? )",
    re.I,
)
_TIMES = (
    "DAY|NIGHT|MORNING|AFTERNOON|EVENING|DAWN|DUSK|SUNRISE|SUNSET|TWILIGHT|NOON|MIDDAY|MIDNIGHT|DAYBREAK|"
    "DAYTIME|NIGHTTIME|MAGIC HOUR|GOLDEN HOUR|FIRST LIGHT|CONTINUOUS|LATER|EARLIER|SAME|SAME TIME|PRESENT|"
    "FLASHBACK|FLASHFORWARD|ESTABLISHING|MOVING|DRIVING|INTERCUT|VARIOUS SHOTS|CONT['’]D|"
    "JOUR|NUIT|MATIN|SOIR|AUBE|CRÉPUSCULE|APRÈS-MIDI|PLUS TARD|"
    "D[IÍ]A|NOCHE|TARDE|MAÑANA|AMANECER|ATARDECER|NOITE|MANHÃ|GIORNO|NOTTE|SERA|MATTINA|ALBA|TRAMONTO|"
    "TAG|NACHT|MORGEN|ABEND|DÄMMERUNG|DAG|AVOND|OCHTEND|NATT|KVÄLL|PÄIVÄ|YÖ|DZIEŃ|NOC|WIECZÓR|RANO|DEN|"
    "NAPPAL|ÉJJEL|GÜNDÜZ|GÜN|GECE|ДЕНЬ|НОЧЬ|УТРО|ВЕЧЕР|РАССВЕТ|ЗАКАТ|НІЧ|РАНОК|ВЕЧІР|ΜΕΡΑ|ΝΥΧΤΑ|"
    "יום|לילה|نهار|ليل|白天|夜晚|黄昏|清晨|深夜|夕方|日|夜|昼|朝|夕|낮|밤|아침|저녁"
)
_QUALIFIERS = (
    r"THE|THAT|A|AN|FEW|NEXT|ANOTHER|EARLY|LATE|PRE|MID|TO|BEFORE|AFTER|JUST|MOMENTS?|SECONDS|MINUTES|"
    r"HOURS?|DAYS|WEEKS?|MONTHS?|YEARS?|ONE|TWO|THREE|TEN|\d{1,2}"
)
_WHEN = re.compile(
    rf"(?:(?:{_QUALIFIERS})[ -]){{0,4}}(?:{_TIMES})(?: (?:TO )?(?:{_TIMES}))?"
    r"|(?:1[5-9]|20)\d\d(?:['’]?S)?|\d\d?(?::\d\d)? ?[AP]\.?M|\d\d?:\d\d",
    re.I,
)
_SEPARATOR = re.compile(
    r"( ?(?:--+|[–—－/,，、]) ?| - ?|- |\. |(?<=[\u0590-\u06ff\u3040-\ud7af])[- ]|(?<!PRE)(?<!MID)-(?=\w+$))",
    re.I,
)
_ASIDE = re.compile(r"[(\[（][^()\[\]（）]*[)\]）]")
_BARE_TIME = re.compile(r" (?:DAY|NIGHT|JOUR|NUIT|ДЕНЬ|НОЧЬ)$", re.I)
_FOUNTAIN_NUMBER = re.compile(r" ?#([\w.-]+)#$")
_MARGIN_NUMBER = re.compile(
    r"(?:(?:SC[EÈ]NE|ESCENA|SZENE|СЦЕНА) )?([A-Z]?\d{1,5}(?:[.-]\d{1,4})?[A-Z]{0,2})(?:[.):] ?| - | )", re.I
)
_NEAR_MISS = re.compile(rf"\W{{0,4}}(?:{_SHORT}|ITN|ETX|IN T|NT|XT)(?:[.,;/]|-(?=\w)|$)")


def split_number(line: str) -> tuple[str, str | None]:
    """A heading and its number, written as `#12#` or in the margins as on a printed page."""
    number = None
    if marked := _FOUNTAIN_NUMBER.search(line):
        line, number = line[: marked.start()], marked[1]
    if (margin := _MARGIN_NUMBER.match(line)) and _PREFIX.match(line, margin.end()):
        line = line[margin.end() :].removesuffix(f" {margin[1]}").removesuffix(f" {margin[1]}.")
        number = number or margin[1]
    return line.strip(), number


def is_heading(line: str, *, set_apart: bool = True) -> bool:
    """Whether a line is a scene heading. One with no blank lines around it needs more evidence."""
    if len(line) > 2 * limits.LINE_LENGTH:
        return False
    text, number = split_number(line)
    prefix = _PREFIX.match(text)
    if not prefix or not any(map(str.isalnum, rest := text[prefix.end() :])):
        return False
    if prefix["mark"]:
        return True
    timed = _has_time(rest)
    capitals = not any(map(str.islower, _ASIDE.sub("", text).replace("ß", "")))
    sentence = text.endswith((".", "!", "?", "…", '"', "”"))
    if prefix["sure"] and prefix["stop"]:
        return timed or capitals or prefix[0].isupper() or (set_apart and not (sentence and len(text) > 60))
    if prefix["sure"]:
        return timed or (set_apart and (capitals or not sentence))
    if capitals and (prefix["stop"] or set_apart) and any(map(str.isalpha, rest)):
        return True
    return timed or (capitals and number is not None)


def looks_like_heading(line: str) -> bool:
    """Whether a writer may have meant this line of action as a heading."""
    if len(line) > 200:
        return False
    if is_heading(line.lstrip("#=>*_- ")) or _NEAR_MISS.match(line):
        return True
    return line.isupper() and bool(re.search(r"[-–—] ?(?:DAY|NIGHT)\b", line))


def place_name(slugline: str) -> str:
    """The location alone: "12 INT. HOUSE - HALL - NIGHT (1973)" gives "HOUSE - HALL"."""
    text, _ = split_number(" ".join(slugline.split()).removeprefix("."))
    if prefix := _PREFIX.match(text):
        text = text[prefix.end() :]
    text = " ".join(_ASIDE.sub(" ", text).split()).rstrip(".")
    parts = _SEPARATOR.split(text)
    whole = len(parts)
    while len(parts) > 1 and (not parts[-1].strip() or _WHEN.fullmatch(parts[-1].strip())):
        del parts[-2:]
    place = "".join(parts).strip(" .,-–—")
    return _BARE_TIME.sub("", place) if len(parts) == whole else place


def _has_time(text: str) -> bool:
    parts = _SEPARATOR.split(_ASIDE.sub("", text).strip(" ."))
    return any(_WHEN.fullmatch(part.strip()) and not part.isdigit() for part in parts[2::2])
