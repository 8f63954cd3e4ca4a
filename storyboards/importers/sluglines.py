"""Scene headings: which lines are one, and what they say."""

import re
from functools import lru_cache

from storyboards import limits
from storyboards.importers.headings import tags
from storyboards.importers.headings.words import HAN_NUMBER, LONG_SIDES, SCENE, SHORT_SIDES, TIMES

_SIDE = f"(?:{SHORT_SIDES}|{LONG_SIDES})"
_PREFIX = re.compile(
    rf"(?:(?P<sure>{_SIDE}\.? ?[/&-] ?{_SIDE}|I\.?/[EA]|E\.?/I|{SHORT_SIDES})|{LONG_SIDES})"
    r"(?:(?P<stop> ?[.。．:：])|(?= ))[ .,:–—-]*"
    r"|(?P<mark>[内內外]{1,2}景[ .。:：,，、-]+|[○◯〇] ?(?=\w)|S ?# ?\d{1,4}\.? )",
    re.I,
)
_QUALIFIERS = (
    r"THE|THAT|A|AN|FEW|NEXT|ANOTHER|EARLY|LATE|PRE|MID|TO|BEFORE|AFTER|JUST|MOMENTS?|SECONDS|MINUTES|"
    r"HOURS?|DAYS|WEEKS?|MONTHS?|YEARS?|ONE|TWO|THREE|TEN|\d{1,2}"
)
_WHEN = re.compile(
    rf"(?:(?:{_QUALIFIERS})[ -]){{0,4}}(?:{TIMES})(?: (?:TO )?(?:{TIMES}))?"
    r"|(?:1[5-9]|20)\d\d(?:['’]?S)?|\d\d?(?::\d\d)? ?[AP]\.?M|\d\d?:\d\d",
    re.I,
)
_SEPARATOR = re.compile(
    r"( ?(?:--+|[–—－/,，、]) ?| - ?|- |\. |(?<=[\u0590-\u06ff\u3040-\ud7af])[- ]|(?<!PRE)(?<!MID)-(?=\w+$))",
    re.I,
)
_ASIDE = re.compile(r"[(\[（][^()\[\]（）]*[)\]）]")
_BARE_TIME = re.compile(r" (?:DAY|NIGHT|JOUR|NUIT|ДЕНЬ|НОЧЬ)$", re.I)
_FOUNTAIN_NUMBER = re.compile(r" ?#(?:([\w.-]+)| )#$")
_MARGIN_NUMBER = re.compile(
    rf"(?:(?P<word>(?:{SCENE})\.? ?(?:N[°º] ?|#)?|#(?=\d+\.? ?[가-힣]))?"
    r"(?P<number>[A-Z]?\d{1,5}(?:[.-]\d{1,4})?[A-Z]{0,2})(?:\.? ?[-–—] | ?[–—]|[.)、] ?| ?[:：] ?| )"
    rf"|第(?P<han>{HAN_NUMBER})[场場][ :：、.]*)",
    re.I,
)
_LEAD_IN = re.compile(
    r"(?:FADE (?:IN|UP)(?: ON)?|(?:[A-Z]{1,10} )?(?:CUT|DISSOLVE|FADE|BACK) TO|"
    r"(?P<when>FLASH ?(?:BACK|FORWARD)|DREAM(?: SEQUENCE)?))(?: TO)?(?: ?[:.–—]| --?)? ",
    re.I,
)
_NEAR_MISS = re.compile(rf"\W{{0,4}}(?:{SHORT_SIDES}|ITN|ETX|IN T|NT|XT)(?:[.,;/]|-(?=\w)|$)")


def split_number(line: str) -> tuple[str, str | None]:
    """A heading and its number, written as `#12#` or in the margins as on a printed page."""
    number = None
    if marked := _FOUNTAIN_NUMBER.search(line):
        line, number = line[: marked.start()], marked[1]
    if margin := _MARGIN_NUMBER.match(line):
        found = margin["number"] or margin["han"]
        rest = line[margin.end() :].removesuffix(f" {found}").removesuffix(f" {found}.")
        if _PREFIX.match(rest := _without_lead_in(rest)) or _is_tagged(line):
            return rest.strip(), number or found
    return _without_lead_in(line).strip(), number


def transition_before(line: str) -> str:
    """What `split_number` drops from the front of a heading, such as "FADE IN:"."""
    margin = _MARGIN_NUMBER.match(line)
    lead = _lead_in(line[margin.end() :] if margin else line)
    return lead[0].strip() if lead and not lead["when"] else ""


def _lead_in(line: str) -> re.Match[str] | None:
    lead = _LEAD_IN.match(line)
    prefix = _PREFIX.match(line, lead.end()) if lead else None
    return lead if prefix and prefix["sure"] and prefix[0].isupper() else None


def _without_lead_in(line: str) -> str:
    """ "FADE IN:" before a heading is dropped, and "FLASHBACK:" goes after it."""
    if not (lead := _lead_in(line)):
        return line
    return line[lead.end() :] + (f" ({lead['when']})" if lead["when"] else "")


def _is_tagged(line: str) -> bool:
    """Whether a heading's side and time of day stand elsewhere than at its start."""
    if len(line) > 150 or line.endswith(("!", "?", "…", "。", '"', "”")):
        return False
    if line.endswith(".") and not line.rpartition(" ")[2].isupper():
        return False
    margin = _MARGIN_NUMBER.match(line)
    rest = line[margin.end() :].removesuffix(f" {margin['number']}") if margin else line
    side, time, place = tags.read(rest)
    if not place:
        return False
    if margin and (margin["word"] or margin["han"]):
        return side or time
    if margin:
        in_both_margins = line.endswith(f" {margin['number']}")
        return side or (time and in_both_margins and rest.isupper())
    return side and time and line[0].isalnum() and not re.search("[:：]", line) and not line[0].islower()


def is_heading(line: str, *, set_apart: bool = True) -> bool:
    """Whether a line is a scene heading. One with no blank lines around it needs more evidence."""
    return len(line) <= 2 * limits.LINE_LENGTH and _is_heading(line, set_apart)


# Each pass over a script asks about the same lines.
@lru_cache(maxsize=8192)
def _is_heading(line: str, set_apart: bool) -> bool:
    text, number = split_number(line)
    prefix = _PREFIX.match(text)
    if (number or not prefix) and _is_tagged(_FOUNTAIN_NUMBER.sub("", line)):
        return True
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
    elif (tagged := tags.read(text)).side and tagged.place:
        text = tagged.place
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
