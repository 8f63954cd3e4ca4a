"""Find the scenes and shots that a list's rows mean: by id, by label and by text."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from uuid import UUID

from storyboards import labels
from storyboards.importers.screenplay import ScriptScene, ScriptShot
from storyboards.revisions.board import Board, Entry
from storyboards.revisions.gaps import fill_gaps
from storyboards.revisions.matching import match
from storyboards.revisions.pairing import check_corrections
from storyboards.revisions.similarity import Passage
from storyboards.revisions.typography import folded

#: As for a draft's beats: a third of the text, or less with its neighbours.
_CLEARLY = 0.6


class Pairer:
    def __init__(
        self, board: Board, drafts: Sequence[ScriptScene], corrections: Mapping[int, UUID | None]
    ) -> None:
        check_corrections(corrections, board, len(drafts))
        self.board, self.drafts = board, drafts
        #: By the scene's index in the list. None is a scene that was said to be new.
        self.scenes = {index: board.scenes[key] if key else None for index, key in corrections.items()}
        #: For each scene of the list, by the row's index in it.
        self.shots: list[dict[int, Entry]] = [{} for _ in drafts]
        self._taken: set[UUID] = set()
        live = set(board.order)
        # What a list made and someone deleted is found too, or the next list would add it again.
        self._scenes = [board.scenes[key] for key in board.order]
        self._scenes += [scene for scene in board.scenes.values() if scene.listed and scene.id not in live]
        self._held = {key: [board.shots[shot] for shot in board.shot_order[key]] for key in board.scenes}
        for shot in board.shots.values():
            if shot.listed and shot.scene and not board.lists(shot):
                self._held[shot.scene].append(shot)
        #: For a list that names no scenes, those in which one has run on. Their shots count as its own.
        self.parts: defaultdict[UUID, list[Entry]] = defaultdict(list)
        if len(drafts) == 1 and not drafts[0].number:
            for part in [scene for scene in self._scenes if "part_of" in scene.listed]:
                if (first := UUID(part.listed["part_of"])) in board.scenes:
                    self._scenes.remove(part)
                    self.parts[first].append(part)
                    self._held[first] += self._held[part.id]
                    self._held[part.id] = []

        self._by_id()
        self._scenes_by_content()
        self._scenes_by(lambda draft: draft.number, lambda scene: scene.listed.get("number"))
        self._scenes_by(lambda draft: draft.number, lambda scene: scene.label)
        self._scenes_by(_heading, lambda scene: scene.listed.get("heading"))
        self._scenes_by(_heading, lambda scene: f"={folded(scene.values['slugline'])}")
        for index, scene in self.scenes.items():
            if scene:
                self._within(scene, index)
        self._elsewhere(new={index for index, key in corrections.items() if not key})
        self._gone()

    def _pair(self, index: int, at: int, shot: Entry) -> None:
        self.shots[index][at] = shot
        self._taken.add(shot.id)

    def _by_id(self) -> None:
        scenes = {str(key): scene for key, scene in self.board.scenes.items()}
        shots = {str(key): shot for key, shot in self.board.shots.items()}
        for index, draft in enumerate(self.drafts):
            if draft.row and draft.row.id in scenes:
                self.scenes.setdefault(index, scenes[draft.row.id])
            for at, row in enumerate(draft.shots):
                if row.row and (shot := shots.get(row.row.id)) and shot.id not in self._taken:
                    self._pair(index, at, shot)
                    assert shot.scene
                    self.scenes.setdefault(index, self.board.scenes[shot.scene])

    def _free_scenes(self) -> list[Entry]:
        taken = {scene.id for scene in self.scenes.values() if scene}
        return [scene for scene in self._scenes if scene.id not in taken]

    def _scenes_by_content(self) -> None:
        """A scene that has been renumbered or renamed still has most of its shots."""
        holders = defaultdict(set)
        for scene in self._free_scenes():
            for shot in self._held[scene.id]:
                holders[_text_of(shot)].add(scene.id)
        numbers = {draft.number for draft in self.drafts}
        claimed = set()
        for index, draft in enumerate(self.drafts):
            homes = (holders[text] for text in map(_text, draft.shots) if text)
            votes = Counter(key for home in homes if len(home) == 1 for key in home)
            for key, count in votes.most_common(1):
                scene = self.board.scenes[key]
                # One row that recurs, such as a pack shot, is no sign that a scene has a new number.
                telling = count > 1 or not draft.number or scene.label in numbers
                most = 2 * count >= max(len(draft.shots), len(self._held[key]))
                if telling and most and index not in self.scenes and key not in claimed:
                    self.scenes[index] = scene
                    claimed.add(key)

    def _scenes_by(
        self, of_draft: Callable[[ScriptScene], str | None], of_scene: Callable[[Entry], str | None]
    ) -> None:
        free = defaultdict(list)
        for scene in self._free_scenes():
            free[_plain(of_scene(scene) or "")].append(scene)
        for index, draft in enumerate(self.drafts):
            if index not in self.scenes and (key := _plain(of_draft(draft) or "")) and free[key]:
                self.scenes[index] = free[key].pop(0)

    def _within(self, scene: Entry, index: int) -> None:
        draft = self.drafts[index]
        rows = {at: row for at, row in enumerate(draft.shots) if at not in self.shots[index]}
        shots = [shot for shot in self._held[scene.id] if shot.id not in self._taken]
        if not rows or not shots:
            return
        slates = {at: slate(row.label, draft.number or scene.label) for at, row in rows.items()}
        known = [shot.listed.get("slate") or slate(shot.label, scene.label) for shot in shots]
        texts, olds = {at: _text(row) for at, row in rows.items()}, [_text_of(shot) for shot in shots]
        pairs: dict[int, int] = {}

        def join(fits: Callable[[int, int], object]) -> None:
            free = sorted(set(range(len(shots))).difference(pairs.values()))
            for at in [at for at in rows if at not in pairs]:
                if (found := next((old for old in free if fits(at, old)), None)) is not None:
                    pairs[at] = found
                    free.remove(found)

        def shifted(at: int, old: int) -> bool:
            """The same text under another's label. Under a new label, it is a shot that recurs."""
            return not slates[at] or slates[at] in known or known[old] in slates.values()

        join(lambda at, old: slates[at] == known[old] and texts[at] == olds[old])
        join(lambda at, old: texts[at] and texts[at] == olds[old] and shifted(at, old))
        renumbered = any(slates[at] not in ("", known[old]) for at, old in pairs.items())
        loose = {at for at in rows if texts[at] and (renumbered or not slates[at])}
        if loose - pairs.keys():
            pairs |= _alike(olds, [texts.get(at, "") for at in range(len(draft.shots))], pairs, loose)
        join(lambda at, old: slates[at] == known[old])
        if pairs:
            pairs = fill_gaps(
                pairs,
                [old for old, shot in enumerate(shots) if shot.listed and not shot.listed.get("slate")],
                [at for at in loose if not slates[at]],
                in_order=len(shots),
                filler=lambda olds, news: (
                    dict(zip(news, olds, strict=True)) if len(olds) == len(news) else {}
                ),
            )
        for at, old in pairs.items():
            self._pair(index, at, shots[old])

    def _elsewhere(self, new: set[int]) -> None:
        """By its whole label, for a shot that has been moved, or a list that names no scenes."""
        free = defaultdict(list)
        for key in self.board.order:
            for shot in self._held[key]:
                if shot.id not in self._taken and self.board.lists(shot):
                    free[shot.label.upper()].append(shot)
        for index, draft in enumerate(self.drafts):
            scene = self.scenes.get(index)
            if index in new or (draft.number and not (scene and scene.label == draft.number)):
                continue
            for at, row in enumerate(draft.shots):
                if at not in self.shots[index] and len(free[row.label.upper()]) == 1:
                    self._pair(index, at, free[row.label.upper()].pop())

    def _gone(self) -> None:
        """A deleted or merged shot that no list has had. A row with other words is a new one by its label."""
        gone = {
            (shot.scene, slate(shot.label, self.board.scenes[shot.scene].label)): shot
            for shot in self.board.shots.values()
            if shot.scene and not shot.listed and not self.board.lists(shot)
        }
        for index, scene in self.scenes.items():
            draft = self.drafts[index]
            for at, row in enumerate(draft.shots):
                if scene and row.label and at not in self.shots[index]:
                    shot = gone.get((scene.id, slate(row.label, draft.number or scene.label)))
                    if shot and shot.id not in self._taken and _text(row) in ("", _text_of(shot)):
                        self._pair(index, at, shot)


def slate(label: str, scene_label: str) -> str:
    """What tells a shot from the others of its scene: A for 12A, and 3 for 12.3."""
    label, stem = label.upper(), labels.shot_label_stem(_plain(scene_label)).rstrip("-")
    rest = label.lstrip("0").removeprefix(stem)
    return _plain(rest.lstrip(".-_/ ") if rest and not rest[0].isdigit() else label)


def heading_key(draft: ScriptScene) -> str:
    """A heading that the reader made up, as from the file's name, is the same as any other such."""
    return "=" if draft.row and "slugline" not in draft.row.stated else f"={folded(draft.slugline)}"


def _heading(draft: ScriptScene) -> str | None:
    return None if draft.number else heading_key(draft)


def _plain(number: str) -> str:
    return number.upper().lstrip("0") or number


def _alike(
    olds: Sequence[str], news: Sequence[str], pairs: Mapping[int, int], loose: set[int]
) -> dict[int, int]:
    fixed = {at: pairs.get(at) for at in range(len(news)) if at in pairs or at not in loose}
    old, new = ([Passage("shot", text) for text in side] for side in (olds, news))
    return match(old, new, fixed=fixed, enough=_CLEARLY)


def _text(row: ScriptShot) -> str:
    stated = row.row.stated if row.row else ()
    return folded(row.description if "description" in stated else " ".join(s.line for s in row.dialogue))


def _text_of(shot: Entry) -> str:
    """As the last list had it, whatever an artist has made of it since."""
    values = shot.values | shot.listed.get("stated", {})
    if values["description"] and "description" not in shot.listed.get("guessed", ()):
        return folded(values["description"])
    return folded(" ".join(speech["line"] for speech in values["dialogue"]))
