"""A line of action, without what a screenplay says to its crew."""

import re

from storyboards.importers.directions import opening_direction, without_sound

_DIRECTION = re.compile(
    r"^(?:(?:EXTREME|VERY|MEDIUM|NEW|ANOTHER|REVERSE|HIGH|LOW) )?"
    r"(?:(?:CLOSE|CLOSER|TIGHT|TIGHTER|WIDE|WIDER|ANGLE|PUSH IN|ZOOM IN|CLOSE[ -]?UP) (?:ON|OF)\b:?|"
    r"(?:CLOSE[ -]?UP|INSERT|ECU|CU|BACK TO SCENE|ANGLE|WIDE|WIDER|CLOSE|REVERSE|LATER|"
    r"(?:CLOSE|WIDE|LONG|TWO)[ -]SHOT|"
    r"(?:[^.:\n]{1,40} )?P\.?O\.?V\.?(?: ?[-–—] ?[A-Z ]{2,30}(?=:))?) ?(?:[:.,–—]|--?|$))\s*"
)
#: What leads from a camera direction to its subject: "We pull back *to reveal* a city".
_LEADS_TO = re.compile(
    r"^(?:[\s,:;.…–—-]|(?:shot|view|angle|slowly|on|of|at|to|towards?|across|along|over|and|as|until|see|"
    r"(?:reveal|find|show)(?:s|ing)?)\b(?!-))*",
    re.I,
)
_AUDIENCE = re.compile(
    r"(?:^|(?<=[.!?] ))(?:And |Now |Then )?[Ww]e (?:now )?(?i:see|find|reveal|are on) (?:that )?(.)"
)
_SHOUTED = re.compile(r"""["“][^"“”]{0,200}["”]|(\b[A-Z][A-Z'’-]+(?: [A-Z][A-Z'’-]*)*\b)""")
_LETTERING = re.compile(
    r"\b(?:reads?|reading|says|marked|labell?ed|words?|title|super|title over)[: ]+$", re.I
)
#: A sentence that has no picture in it, such as "A beat."
_PAUSE = re.compile(
    r"(?:(?:and )?then,? )?(?:there's )?(?:an?(?:other)? )?(?:long )?(?:beat|pause|silence)\W*", re.I
)
_SENTENCE_END = re.compile(r"(?<=[.!?…])(?<!\b[DM]r\.)(?<!Mrs\.)(?<!\b[A-Z]\.)(?= )|(?<=[。！？])")
_CLAUSE_END = re.compile(r"(?=[,;] | -- | [–—] )|(?<=[，、])")


def undirected(description: str, *, angled: bool = False) -> str:
    """The framing has said where the camera is, and a picture has no sound. If `angled`, it gave an angle."""
    text = " ".join(without_sound(" ".join(description.split())).split())
    shown = "".join(_undirected(sentence, angled) for sentence in _SENTENCE_END.split(text)).strip()
    return _AUDIENCE.sub(lambda match: match[1].upper(), shown) or text


def _undirected(sentence: str, angled: bool) -> str:
    rest = _DIRECTION.sub("", sentence.lstrip())
    while direction := opening_direction(rest, angles=angled):
        rest = _LEADS_TO.sub("", rest.removeprefix(direction))
    if rest == sentence.lstrip():
        return sentence
    return rest and f" {rest[0].upper()}{rest[1:]}"


def unshouted(text: str) -> str:
    """Scripts write sounds and props in capitals, which a model may take for lettering."""

    def lowered(match: re.Match[str]) -> str:
        before = text[max(0, match.start() - 20) : match.start()]
        if not match[1] or len(match[1]) <= 3 or _LETTERING.search(before):
            return match[0]
        opens = not before or before.endswith((". ", "! ", "? "))
        return match[1].capitalize() if opens else match[1].lower()

    return _SHOUTED.sub(lowered, text)


def sentences_in(text: str) -> list[str]:
    """They join up to the text again, bar its pauses."""
    pieces = [piece for piece in _SENTENCE_END.split(text) if piece]
    return [piece for piece in pieces if not _PAUSE.fullmatch(piece.strip())] or pieces


def clauses_in(sentence: str) -> list[str]:
    """A few words before a comma, as in "Slowly, she turns", go with what follows."""
    clauses = [""]
    for piece in _CLAUSE_END.split(sentence):
        if len(clauses[-1].split()) < 4 and clauses[-1].isascii():
            clauses[-1] += piece
        else:
            clauses.append(piece)
    return [clause for clause in clauses if clause]
