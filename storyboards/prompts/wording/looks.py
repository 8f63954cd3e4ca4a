"""A character's look, taken apart into what a framing can show. The word lists are English."""

import re
from functools import lru_cache

_PERSON = re.compile(
    r"\b(?:man|woman|boy|girl|child|kid|baby|toddler|teen(?:ager)?|youth|lady|gentleman|guy|person|figure|"
    r"pilot|sailor|captain|soldier|officer|detective|doctor|nurse|farmer|priest|king|queen|knight|"
    r"(?:fisher|police|business)(?:wo)?man|"
    r"giant|witch|robot|android|creature|monster|ghost|dog|cat|horse|bird|fox|bear|rabbit)\b(?!['’-])",
    re.I,
)
_COLOURS = (
    "red",
    "blue",
    "green",
    "black",
    "white",
    "grey",
    "gray",
    "gold",
    "yellow",
    "pink",
    "brown",
    "salt",
)
#: Before each clause. "Red and white shorts" are one thing.
_JOINT = re.compile(
    r"(?<=[.!?])(?= )|(?=[,;] )|(?<![,;.!?])"
    + "".join(rf"(?<!\b{colour})" for colour in _COLOURS)
    + r"(?= and )|(?<![,;.!?])(?<!\band)(?<!dressed)(?= (?:with|in|wearing|wears|dressed in|over|under) )"
    r"|(?<=[，、。])",
    re.I,
)
_LINK = re.compile(r"[,;]? (?:and )?")
_WORN = re.compile(r"(?:with|in|wearing|wears|dressed in) ", re.I)
_BELOW_THE_WAIST = re.compile(
    r"\b(?:shorts|trousers|pants|jeans|slacks|chinos|khakis|skirt|kilt|leggings|tights|stockings|socks|"
    r"shoes|boots|sandals|sneakers|trainers|slippers|heels|loafers|clogs|flip-flops|waders|belt|"
    r"barefoot|(?:bare|big|small) feet|legs?|knees?|ankles?)\b",
    re.I,
)
_ABOVE_THE_WAIST = re.compile(
    r"\b(?:shirt|blouse|sweater|jumper|cardigan|hoodie|jacket|blazer|\w*coat|oilskin|parka|suit|tuxedo|dress|"
    r"gown|\w*robe|cloak|cape|uniform|overalls|apron|vest|tie|scarf|hat|cap|gloves|py?[aj]+mas|clothes)\b",
    re.I,
)
_FEET = re.compile(r"\b(?:foot|feet|toes?)\b", re.I)
_TIGHT = frozenset({"close", "extreme-close", "over-the-shoulder"})


def clauses(look: str) -> list[str]:
    """They join up to the look again. The first runs at least to the noun, as in "A lean, bald man"."""
    pieces = _split(" ".join(look.split()).rstrip("."))
    for count in range(1, min(len(pieces), 4) + 1):
        if _PERSON.search(pieces[count - 1]):
            if not any(_WORN.match(bare(piece)) or piece.endswith(".") for piece in pieces[: count - 1]):
                return ["".join(pieces[:count]), *pieces[count:]]
            break
    return pieces


def noun_in(clause: str) -> re.Match[str] | None:
    return _PERSON.search(clause)


def shows_legs(size: str, action: str) -> bool:
    """A close-up doesn't, unless it is of them."""
    return size not in _TIGHT or bool(_BELOW_THE_WAIST.search(action) or _FEET.search(action))


@lru_cache(maxsize=256)
def visible(look: str, costume: str, *, legs: bool) -> tuple[str, ...]:
    """The clauses to send. A costume takes the place of the look's own clothes."""
    own = clauses(look)
    if costume := " ".join(costume.split()).rstrip("."):
        own = _without(_without(own, _ABOVE_THE_WAIST), _BELOW_THE_WAIST)
        worn = uncapitalised(costume)
        lead = "" if own else "A person"
        own += _split(f"{lead}, {worn}" if _WORN.match(worn) else f"{lead}, wearing {worn}")
    return tuple(own if legs else _without(own, _BELOW_THE_WAIST))


def as_predicate(clause: str) -> str:
    """To follow "the man": " is in a red coat". It is blank for a clause that doesn't start that way."""
    text = bare(clause)
    if not (worn := _WORN.match(text)):
        return ""
    verb = {"with ": "has ", "wears ": "wears "}.get(worn[0].lower(), f"is {worn[0].lower()}")
    return f" {verb}{text[worn.end() :]}"


def uncapitalised(text: str) -> str:
    """For the middle of a sentence. Only an article is known not to be a proper name."""
    return re.sub(r"^(?:An?|The|In|Wearing)\b(?= )", lambda word: word[0].lower(), text)


def _split(text: str) -> list[str]:
    return [piece for piece in _JOINT.split(text) if piece]


def _without(pieces: list[str], unwanted: re.Pattern[str]) -> list[str]:
    """In "in shorts and a cap", the cap inherits the "in"."""
    kept: list[str] = []
    lead = ""
    for piece in pieces:
        if not unwanted.search(piece) or (not kept and _PERSON.search(piece)):
            inherits = lead and _LINK.match(piece) and not _WORN.match(bare(piece))
            kept.append(lead + re.sub("^(?:over|under) ", "", bare(piece)) if inherits else piece)
            lead = ""
        elif worn := _WORN.match(bare(piece)):
            lead = piece.removesuffix(bare(piece)) + worn[0]
    return kept


def bare(piece: str) -> str:
    link = _LINK.match(piece)
    return piece[link.end() :] if link else piece
