"""A three-way merge of dialogue, line by line, where the board has it spread over several shots."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple
from uuid import UUID

from rapidfuzz.fuzz import ratio

from storyboards.revisions.gaps import align
from storyboards.revisions.typography import folded, same

Speech = dict[str, str]


class Written(NamedTuple):
    """A speech of a draft, and the key of its passage."""

    speech: Speech
    passage: str


@dataclass(eq=False)
class Line:
    """A speech on the board."""

    speech: Speech
    shot: UUID
    #: Its passage in the new draft, if it is in one.
    passage: str = ""


def pair_speeches(old: Sequence[Speech], new: Sequence[Speech]) -> dict[int, int]:
    """Indexes in `new` to indexes in `old`, in order. What differs is paired by speaker, words and place."""
    was, now = ([folded([speech]) for speech in speeches] for speeches in (old, new))

    def worth(one: int, other: int) -> int:
        speakers = (folded(speech.get("character", "")) for speech in (old[one], new[other]))
        return 1 + 50 * (len(set(speakers)) == 1) + round(ratio(was[one], now[other]))

    pairs: dict[int, int] = {}
    for tag, *ends in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        olds, news = range(*ends[:2]), range(*ends[2:])
        pairs |= dict(zip(news, olds, strict=True)) if tag == "equal" else align(olds, news, worth)
    return pairs


def merge_lines(
    shots: Mapping[UUID, Sequence[Speech]],
    base: Sequence[Speech],
    theirs: Sequence[Written],
    *,
    holders: Mapping[str, Sequence[UUID]],
    spared: Collection[UUID],
    overrule: bool,
) -> dict[UUID, list[Line]]:
    """Each shot's dialogue with the writer's changes. `holders` gives the shots that may hold each passage.

    A line that an artist has changed or removed stays so, unless they are to be `overrule`d.
    The `spared` shots lose none.
    """
    lines = {key: [Line(speech, key) for speech in speeches] for key, speeches in shots.items()}
    every = [line for own in lines.values() for line in own]
    found = _locate(base, every)
    strays = [line for line in every if line not in found.values()]
    sources = pair_speeches(base, [each.speech for each in theirs])
    placed = {new: found[old] for new, old in sources.items() if old in found}

    def yields(old: int) -> bool:
        return overrule or (old in found and same([found[old].speech], [base[old]]))

    for new, (speech, passage) in enumerate(theirs):
        old = sources.get(new)
        is_news = old is None or (not same([base[old]], [speech]) and yields(old))
        if is_news and new not in placed:
            if twin := next((line for line in strays if same([line.speech], [speech])), None):
                strays.remove(twin)  # An artist had written it already.
            placed[new] = twin or _insert(lines, new, theirs, placed, holders[passage])
        elif is_news:
            placed[new].speech = speech
        if new in placed:
            placed[new].passage = passage
    for old in found.keys() - sources.values():
        if yields(old) and found[old].shot not in spared:
            lines[found[old].shot].remove(found[old])
    return lines


def _locate(base: Sequence[Speech], lines: Sequence[Line]) -> dict[int, Line]:
    """Where each speech of the last draft is now. An unedited one is found out of order too."""
    pairs = {old: lines[new] for new, old in pair_speeches(base, [line.speech for line in lines]).items()}
    found = {old: line for old, line in pairs.items() if same([base[old]], [line.speech])}
    free = [line for line in lines if line not in found.values()]
    for old in sorted(set(range(len(base))) - found.keys()):
        if twin := next((line for line in free if same([base[old]], [line.speech])), None):
            found[old] = twin
            free.remove(twin)
    return {old: line for old, line in pairs.items() if line in free} | found


def _insert(
    lines: Mapping[UUID, list[Line]],
    new: int,
    theirs: Sequence[Written],
    placed: Mapping[int, Line],
    holders: Sequence[UUID],
) -> Line:
    """Beside the nearest line of its own passage, or else of a shot that holds that passage."""
    speech, passage = theirs[new]
    nearest = sorted(
        placed, key=lambda other: (theirs[other].passage != passage, other > new, abs(other - new))
    )
    for other in nearest:
        neighbour = placed[other]
        if theirs[other].passage == passage or neighbour.shot in holders:
            own = lines[neighbour.shot]
            own.insert(own.index(neighbour) + (other < new), line := Line(speech, neighbour.shot))
            return line
    lines[holders[-1]].append(line := Line(speech, holders[-1]))
    return line
