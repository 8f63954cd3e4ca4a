"""How the action has left each person: sitting or standing, and with what. The rules are for English."""

import re
from collections import defaultdict
from collections.abc import Sequence

_WHERE = (
    r"(?: (?:down|back|up|quietly|alone|still|together))*"
    r"(?P<where> (?:at|on|in|by|beside|behind) (?:(?:a|an|the|his|her|their) )?(?:[\w-]+ )??"
    r"(?:table|desk|bed|chair|couch|sofa|bench|floor|ground|grass|stool|bar|counter|steps|stairs|porch|car|"
    r"truck|boat|wheel|window|door(?:way)?|fire|piano|bath(?:tub)?|tub|seat|booth|bank|rail)\b)?"
)
_POSTURES = {
    "seated": r"sits?|sitting|seated|takes a seat|slumps|perches",
    "lying": r"(?:lies|lying|lays)(?= (?:down|back|in|on|still|asleep|awake)\b)",
    "kneeling": r"kneels?|kneeling",
    "crouching": r"crouch(?:es|ing)?|squats",
    "driving": r"drives|driving",
    "standing": r"stands?|standing|gets up|rises",
    "walking": r"(?:walks?|walking|strolls?)(?= (?:along|through|with|together|down|beside)\b)",
    # Where they end up is anyone's guess.
    "": r"walks?|runs?|enters?|leaves?|exits?|emerges?|crosses|climbs?|jumps?|dives?|falls?|"
    r"heads (?:for|to|out|back)",
}
_POSTURE = re.compile(rf"\b(?:{'|'.join(f'({verbs})' for verbs in _POSTURES.values())})\b{_WHERE}", re.I)
_WHOSE = re.compile(" (?:his|her|their) ")
_THINGS = (
    r"beer|bottle|glass|cup|mug|drink|coffee|tea|wine|whiske?y|cigar(?:ette)?|pipe|sandwich|apple|tray|gun|"
    r"pistol|revolver|rifle|shotgun|knife|sword|axe|hammer|shovel|broom|cane|rope|rod|torch|flashlight|lantern|"
    r"candle|(?:tele|cell ?)?phone|receiver|microphone|camera|binoculars|book|notebook|newspaper|magazine|"
    r"letter|envelope|map|photo(?:graph)?|clipboard|pen|key|bag|suitcase|briefcase|backpack|box|basket|"
    r"umbrella|flower|bouquet|guitar|banjo|baby|ball"
)
_HOLDS = re.compile(
    r"\b(?:with|holds?|holding|carries|carrying|picks up|grabs?|takes(?: out)?|pulls out|draws|lifts|raises|"
    r"clutch(?:es|ing)|cradles|aims|reads|reading|sips?|sipping|smokes|smoking|"
    r"drink(?:s|ing)?(?: [a-z ]{0,20}from)?) "
    r"(?P<thing>(?:(?:a|an|the|his|her|their|two|three|some) )?"
    r"(?:(?!(?:to|at|on|in|of|and|from)\b)[a-z-]+ ){0,2}?"
    rf"(?:{_THINGS})(?:e?s)?(?: of [a-z]+)?)\b(?!['’-])",
    re.I,
)
_ON_THE_PHONE = re.compile(r"\b(?:on|answers) (?:the|his|her) (?:tele|cell ?)?phone|\bphone call", re.I)
_LETS_GO = re.compile(
    r"\b(?:(?:puts|sets|lays) [\w ]{0,25}(?:down|away|aside)|drops|throws|tosses|(?<!his )(?<!her )hands|"
    r"hangs up|pockets)\b",
    re.I,
)


_REACTS = re.compile(r"\b(?:looks?|stares?|nods?|smiles?|laughs?|sighs?|shrugs?|beat|pause|silence)\b", re.I)


def is_reaction(action: str) -> bool:
    """Whether it is a brief look or pause, which leaves people as they were."""
    return len(action) < 100 and bool(_REACTS.search(action)) and not _POSTURE.search(action)


class Poses:
    """Follows one scene."""

    def __init__(self) -> None:
        self._posture: dict[str, str] = {}
        self._props: dict[str, str] = {}

    def note(self, people: Sequence[str], doing: str) -> None:
        """`doing` is what the action says of these people."""
        for name in people:
            for match in _POSTURE.finditer(doing):
                posture = next(word for at, word in enumerate(_POSTURES, start=1) if match[at])
                self._posture[name] = posture and posture + _WHOSE.sub(
                    " the ", (match["where"] or "").lower()
                )
            if _LETS_GO.search(doing):
                self._props.pop(name, None)
            elif held := _HOLDS.search(doing):
                self._props[name] = "with " + held["thing"].lower()
            elif _ON_THE_PHONE.search(doing):
                self._props[name] = "on the phone"

    def of(self, names: dict[str, str]) -> str:
        """As a sentence, for these people. `names` gives each one's name in prose."""
        groups = defaultdict(list)
        for name, in_prose in names.items():
            groups[", ".join(filter(None, (self._posture.get(name), self._props.get(name))))].append(in_prose)
        if len(groups) == 1:
            [text] = groups
        else:
            text = "; ".join(f"{' and '.join(people)} {pose}" for pose, people in groups.items() if pose)
        return text and f"{text[0].upper()}{text[1:]}."
