"""Brackets that the end of a line, or a blank one, has broken."""

from storyboards.importers.cues import is_cue, is_wrapped_cue
from storyboards.importers.markup import Line


def join_broken_brackets(blocks: list[list[Line]]) -> list[list[Line]]:
    found: list[list[Line]] = []
    for block in blocks:
        if found and _is_left_open(found[-1]) and block[0].text.endswith(")") and "(" not in block[0].text:
            found[-1] += block
        elif block[2:] and is_wrapped_cue(block[0].text, block[1].text):
            found.append([block[0]._replace(text=f"{block[0].text} {block[1].text}"), *block[2:]])
        else:
            found.append(block)
    return found


def _is_left_open(speech: list[Line]) -> bool:
    last = speech[-1].text
    return len(speech) > 1 and last.startswith("(") and ")" not in last and is_cue(speech[0].text)
