"""Keeps a script's numbers from being read as prompt weights.

ComfyUI and stable-diffusion.cpp take whatever number follows a bracket's last colon as the weight of the
words before it. So "MARA (age: 34)" would be the word "age", 34 times as strong as the rest.
"""

import re

#: Nobody means a weight past this, since it ruins the picture.
HEAVIEST = 2

_BRACKET = re.compile(r"(?<!\\)[()]")
_WEIGHT = re.compile(r"-?(\d+(\.\d+)?|\.\d+)")
#: What stands before the colon of a time, a score or a ratio.
_SHORT_NUMBER = re.compile(r"(?<![\w.])\d{1,2}(\.\d{1,3})? ?\Z")


def escape_false_weights(prompt: str) -> str:
    """Escape the brackets that would be misread. Weights written as in "(rain:1.2)" or "((rain))" stay."""
    opened: list[int] = []
    literal: set[int] = set()
    previous = 0
    for bracket in _BRACKET.finditer(prompt):
        at = bracket.start()
        if bracket[0] == "(":
            opened.append(at)
        elif not opened:
            literal.add(at)
        elif _ends_in_a_false_weight(prompt[previous:at]):
            literal |= {opened.pop(), at}
        else:
            opened.pop()
        previous = at
    # A bracket with no partner would pair up with someone else's.
    literal.update(opened)
    return _BRACKET.sub(lambda found: f"\\{found[0]}" if found.start() in literal else found[0], prompt)


def _ends_in_a_false_weight(text: str) -> bool:
    words, colon, number = text.rpartition(":")
    try:
        weight = float(number)  # As ComfyUI does, which makes numbers of " 34", "1e3" and "infinity".
    except ValueError:
        return False
    meant = _WEIGHT.fullmatch(number) and abs(weight) <= HEAVIEST and not _SHORT_NUMBER.search(words)
    return bool(colon) and not meant
