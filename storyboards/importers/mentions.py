"""Whether a name in a line of action puts that person in the picture. The rules are for English."""

import re
from collections.abc import Container

from storyboards.importers.sluglines import place_name

#: Names that are also everyday words. A script adds its own: those that it writes in lower case too.
_EVERYDAY = re.compile(
    "amber|angel|april|art|ash|autumn|august|basil|bear|bill|bishop|black|blue|bob|brick|brook|brown|bud|"
    "chance|chase|chip|clay|cliff|crystal|daisy|dawn|don|dot|drew|dusty|echo|faith|fern|flint|forest|frank|"
    "frost|ginger|gold|grace|grant|gr[ae]y|green|hazel|holly|hope|hunter|iris|iron|ivy|jack|jade|jet|joy|"
    "june|lily|mark|max|may|miles|misty|moss|nick|olive|page|pat|pearl|penny|pink|rain|ray|red|reed|rich|"
    "river|rob|robin|rock|rocky|rose|ruby|rusty|sage|sandy|scarlet|shadow|silver|sky|slate|smoke|snow|star|"
    "steel|stone|storm|sue|summer|sunny|violet|wade|white|will|willow|winter|wolf|wood|young"
)
#: What follows a person: the end of a clause, a verb, an adverb, a link word or a surname.
_AS_A_PERSON = re.compile(
    r"\s*(?:$|[,.:;!?()…—–&'’]|--|- )|\s+(?:[A-Z]|[\w-]+(?:s|ed|ly|ing|n['’]t)\b|(?:and|or|but|who|with|"
    r"at|in|on|by|to|from|into|onto|over|under|near|behind|beside|through|across|up|down|out|off|back|away|"
    r"alone|asleep|just|still|now|then|too|also|never|almost|already|again|can|cannot|could|would|will|must|"
    r"may|might|should|had|did|sat|stood|ran|took|went|came|saw|held|fell|lay|left|got|put|a|an|the)\b)"
)
#: What looks like one of those, and follows an everyday word: "Grey clouds", "Will this do?"
_AS_A_WORD = re.compile(
    r"\s+(?:light(?:s|ing)?|skies|clouds|walls|eyes|streets?|buildings?|doors|bars|petals|morning|evening|"
    r"ceiling|glass|dress|mass|seas|waters|stones|shadows|curtains|boxes|this|his|its|I)\b"
    r"|\s+\w+s\s+(?:are|were|of|crash|roll|fill|line|hang|rise|fall|cover|drift)\b|-\w",
    re.I,
)
_SENTENCE_START = re.compile(r"(?:^|[.!?:…\n]|--|[—–])[\s\"“'(]*$")
_AFTER_THE = re.compile(r"\b(and )?the $", re.I)
_AFTER_A_NAME = re.compile(r"\b[A-Z]\w+ (?:and|&) $")
_ABSENT = re.compile(r"\b(?:no (?:sign|trace) of|without|thinks? (?:of|about)) $", re.I)
_ONLY_THEIRS = re.compile(
    r"['’]s? (?:voice|house|home|apartment|flat|office|(?:bed)?room|grave|name|empty|absence)\b", re.I
)
_POV = r"(?:P\.?O\.?V\b\.?|point[ -]of[ -]view)"
_VIEWER_BEFORE = re.compile(rf"\b(?:(?:from )?the )?{_POV} ?(?:of |[-–—(] ?)?$", re.I)
_VIEWER_AFTER = re.compile(rf"(?:['’]s?)? (?:[-–—] |\()?{_POV}", re.I)
_THROUGH = re.compile(r"\bthrough $", re.I)
_EYES = re.compile(r"['’]s? eyes\b", re.I)
TITLES = re.compile(r"(?:(?:OPENING|MAIN|END|CLOSING) )?(?:TITLES?|CREDITS)(?: CARD| SEQUENCE)?", re.I)
#: How far the rules look to each side of a name.
_REACH = 40


def is_person(text: str, start: int, end: int, ordinary: Container[str] = ()) -> bool:
    """Whether `text[start:end]`, which spells a name, means the person: "Will waits", not "will be"."""
    written, before, after = text[start:end], *_around(text, start, end)
    if (
        not written.isalpha() or written.lower() == written.upper()
    ):  # Several words, or a script with no case.
        return True
    opens = bool(_SENTENCE_START.search(before))
    acts = bool(_AS_A_PERSON.match(after)) and not _AS_A_WORD.match(after)
    everyday = is_everyday(written)
    if written.islower():
        the = _AFTER_THE.search(before)
        return not everyday and (bool(the and the[1]) or (acts and (opens or bool(the))))
    if everyday or written.lower() in ordinary:
        return acts or bool(_AFTER_A_NAME.search(before)) or not (opens or written.isupper())
    return True


def is_everyday(name: str) -> bool:
    return bool(_EVERYDAY.fullmatch(name.lower()))


def is_title_card(slugline: str, text: str) -> bool:
    """Whether the text is lettering. The names in it are credits."""
    return text.isupper() and bool(TITLES.fullmatch(place_name(slugline)))


def is_viewer(text: str, start: int, end: int) -> bool:
    """Whether the camera looks through this person's eyes."""
    before, after = _around(text, start, end)
    if _VIEWER_AFTER.match(after) or (_THROUGH.search(before) and _EYES.match(after)):
        return True
    # In "TOMAS POV - ADA", the first name has said whose view it is.
    owner = _VIEWER_BEFORE.search(before)
    return owner is not None and bool(_SENTENCE_START.search(before[: owner.start()]))


def is_absent(text: str, start: int, end: int) -> bool:
    """Whether the text only speaks of this person: "no sign of Ada", "Ada's voice"."""
    before, after = _around(text, start, end)
    return bool(_ABSENT.search(before) or _ONLY_THEIRS.match(after))


def _around(text: str, start: int, end: int) -> tuple[str, str]:
    return text[max(0, start - _REACH) : start], text[end : end + _REACH]
