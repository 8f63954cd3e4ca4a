"""Takes someone who has left a shot's list out of the sentences that the import wrote.

A two-shot that is split into singles keeps its words, and a model draws everyone whom they name.
"""

import re

from storyboards.prompts.wording.people import Naming

_NAME = r"[A-Z][\w'’-]{0,40}(?:\.? [A-Z#\d][\w'’-]{0,40}){0,3}"
_NAMES = rf"{_NAME}(?:(?:, | and ){_NAME}){{0,9}}"
_TALK = re.compile(rf"(?:^|(?<=[.!?] ))(?P<names>{_NAMES}) talk(?:s to (?P<listener>{_NAME}))?\.")
_POSE = re.compile(rf"(?P<names>{_NAMES}) (?P<pose>.+)")


def out_of_talk(description: str, naming: Naming) -> str:
    """From "Ada and Bo talk." and "Ada talks to Bo."."""

    def retold(match: re.Match[str]) -> str:
        speakers, listener = _split(match["names"]), match["listener"]
        seen = [name for name in speakers if not naming.is_unlisted(name)]
        listens = listener and not naming.is_unlisted(listener)
        if not seen:
            return f"{listener} listens." if listens else match[0]
        if seen == speakers and (listens or not listener):
            return match[0]
        return f"{' and '.join(seen)} {'talk' if seen[1:] else 'speaks'}."

    return _TALK.sub(retold, description)


def out_of_pose(pose: str, naming: Naming) -> str:
    """From "Ada and Bo seated; Cy with a rope."."""
    kept = []
    for part in pose.split("; "):
        match = _POSE.fullmatch(part)
        names = _split(match["names"]) if match else []
        seen = [name for name in names if not naming.is_unlisted(name)]
        if not match or seen == names:
            kept.append(part)
        elif seen:
            kept.append(f"{' and '.join(seen)} {match['pose']}")
    return "; ".join(kept)


def _split(names: str) -> list[str]:
    return re.split(", | and ", names)
