"""Each target's fingerprint on each of its surfaces, as lines of `ROLE NAME FINGERPRINT BRIEF`.

Only the fingerprint is held. The brief is there to show what made it differ.
"""

import msgspec

from storyboards.prompts.bible import Bible
from storyboards.reading import find_target
from storyboards.surfaces import surfaces_of


def describe(records):
    bible = Bible(records["series"])
    for name, record in records.items():
        for surface in surfaces_of(type(record)):
            target = find_target(type(record), record.pk)
            brief = msgspec.json.encode(surface.brief(target, bible)).decode()
            yield f"{surface.role} {name} {surface.fingerprint(target, bible)} {brief}"


def broken(pinned, current):
    now = _by_target(current)
    for target, (fingerprint, brief) in _by_target(pinned).items():
        if target not in now:
            yield f"{target} is gone"
        elif now[target][0] != fingerprint:
            yield f"{target} has another fingerprint, so its takes go stale"
            yield from (f"  was {brief}", f"  is  {now[target][1]}")


def _by_target(lines):
    parts = (line.split(" ", 3) for line in lines)
    return {f"{role} of {name!r}": (fingerprint, brief) for role, name, fingerprint, brief in parts}
