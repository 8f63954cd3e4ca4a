"""No acknowledged write is lost, and no refused one shows.

Every answer that a client got counts as a read, so a loss is seen even if a later write covers it up.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from benchmarks.faults.checks.choices import REPLACED
from benchmarks.faults.checks.registers import ANYTHING, Read, Register, Write
from benchmarks.faults.evidence import Evidence, Violation
from benchmarks.faults.work import story
from benchmarks.faults.work.clients import take_of
from benchmarks.faults.work.history import History, Operation
from benchmarks.faults.work.story import Target
from benchmarks.faults.work.writing import LONG_SHOT

LOST = "acknowledged writes lost"

#: When a read began and ended, and whose it was.
Reader = tuple[float, float, str]


def check_revisions(history: History, evidence: Evidence) -> Iterator[Violation]:
    # A piece may be given the length that it has, which is no edit.
    edits = [e for e in history.acknowledged("edit") if not (e.target.recut and "duration_frames" in e.asked)]
    named = Counter((edit.target.id, edit.asked["revision"]) for edit in edits if "revision" in edit.asked)
    for (name, revision), count in named.items():
        if count > 1:
            yield Violation(LOST, f"{count} edits of {name} from revision {revision} were all accepted")
    counts = Counter(edit.target.id for edit in edits)
    for row in (*evidence.scenes, *evidence.shots):
        if row.revision <= counts[row.id]:
            yield Violation(LOST, f"{row.id} is at revision {row.revision} after {counts[row.id]} edits")


class Ledger:
    """The run as writes and reads of registers, each named by a target and one thing about it.

    Pieces have none, since no client can know what a split or a merge will write. `overreach` covers them.
    """

    def __init__(self, targets: Sequence[Target], history: History, evidence: Evidence) -> None:
        self.targets = {target.id: target for target in targets}
        self.registers: defaultdict[tuple[str, str], Register] = defaultdict(Register)
        self.choices = [op for op in history.acknowledged("pick", "upload") if op.target.id in self.targets]
        #: The writes of renders, and whether each may replace a chosen take.
        self.renders: dict[Write, bool] = {}
        self._begin()
        for operation in history.unrefused(
            "edit", "move", "delete", "restore", "import", "pick", "approve", "timeline"
        ):
            self._note_write(operation)
        self._note_takes(history, evidence)
        self._note_readings(history, evidence)
        for operation in history.acknowledged("read", "edit", "move", "restore"):
            self._note_record(operation.answer, _reader(operation))
        for operation in history.acknowledged("read board"):
            scenes = operation.answer["results"]
            self._note_order(operation.target.issue, [scene["id"] for scene in scenes], _reader(operation))
            for scene in scenes:
                self._note_record(scene, _reader(operation))
        for operation in history.acknowledged("version"):
            self._note_version(evidence.versions.get(operation.answer["id"], {"scenes": []}), operation)
        self._note_the_end(evidence)

    @property
    def reads(self) -> int:
        return sum(len(register.reads) for register in self.registers.values())

    def violations(self) -> Iterator[Violation]:
        for (target, aspect), register in self.registers.items():
            for problem in register.impossible_reads():
                yield Violation(LOST, f"{self.targets[target].name}, {aspect}: {problem}")
        yield from self._covered_choices()

    def _covered_choices(self) -> Iterator[Violation]:
        """After a choice, a `needed` batch's take shows only if it is picked, or after another render."""
        routine = {write.value: write for write, replaces in self.renders.items() if not replaces}
        for choice in self.choices:
            register = self.registers[choice.target.id, "take"]
            since = [write for write in register.writes if write.end >= choice.start]
            replaced = min((write.start for write in since if self.renders.get(write)), default=math.inf)
            barred = routine.keys() - {write.value for write in since if write not in self.renders}
            for read in register.reads:
                if read.value in barred and choice.end < read.start and read.end <= replaced:
                    yield Violation(REPLACED, f"{read.by} saw {routine[read.value].by} cover {choice}")
                    break

    def _begin(self) -> None:
        for target in self.targets.values():
            first: dict[str, object] = {"description": 0, "duration": 0, "take": None}
            if not target.optional:  # Drafts cut and restore the others, by rules that are tested elsewhere.
                first |= {"listed": True, "scene": target.home, "draft": 0}
            for aspect, value in first.items():
                self.registers[target.id, aspect].begin_with(value)
            if target.kind == "scenes" and not target.optional:
                scenes = self._lasting("scenes", target.issue)
                for later in scenes[scenes.index(target) + 1 :]:
                    self.registers[target.id, f"before {later.name}"].begin_with(True)

    def _note_write(self, operation: Operation) -> None:
        target, asked = operation.target, operation.asked
        match operation.kind:
            case "edit" if "description" in asked:
                self._write(operation, target, "description", story.edit_in(asked["description"]))
            case "edit":
                self._write(operation, target, "duration", asked["duration_frames"])
            case "move" if "scene" in asked:
                self._write(operation, target, "scene", asked["scene"])
            case "delete" | "restore":
                self._write(operation, target, "listed", operation.kind == "restore")
            case "import":
                for shot in self._lasting("shots", target.issue):
                    self._write(operation, shot, "draft", asked["draft"])
            case "pick":
                self._write(operation, target, "take", asked["take"])
            case "approve":  # It may hold its take against a render under way.
                self._write(operation, target, "take", take_of(asked["saw"]), binds=False)
            case "timeline" if shot := self.targets.get(asked["shot"]):
                self._write(operation, shot, "duration", asked["duration_frames"])
        if target.kind == "scenes" and operation.kind in ("move", "restore"):
            for other in self._lasting("scenes", target.issue):
                known = operation.kind == "move" and asked["after"] in (None, other.id)
                leads = asked.get("after") is None
                self._write(operation, target, f"before {other.name}", leads if known else ANYTHING)
                self._write(operation, other, f"before {target.name}", not leads if known else ANYTHING)

    def _note_takes(self, history: History, evidence: Evidence) -> None:
        """A render takes its place among the picks when it is asked for, however late it lands."""
        requests = defaultdict(list)
        for operation in history.unrefused("render", "batch", "upload"):
            requests[operation.asked.get("seed") or operation.asked["note"]].append(operation)
        by_slot = {target.slot: target for target in self.targets.values()}
        for take in evidence.takes:
            caption, target = evidence.captions.get(take.file), by_slot.get(take.slot)
            mark = evidence.jobs[take.job].seed if take.job else caption and caption.description
            if not (caption and target and (tries := requests[mark])):
                continue  # The checks of jobs and files report it.
            start, end = tries[0].start, max(operation.settled_by for operation in tries)
            binding_from = evidence.gathered_at - 0.001 if take.job else end
            write = Write(take.id, start, end, binding_from, str(tries[0]))
            self.registers[target.id, "take"].writes.append(write)
            if take.job:
                self.renders[write] = tries[0].asked.get("only") != "needed"
                reader = (start, end, f"the picture for {tries[0]}")
                self._read(reader, target.id, "description", story.edit_in(caption.description))

    def _note_readings(self, history: History, evidence: Evidence) -> None:
        """Each speaks the draft that stood when it was asked for."""
        requests = defaultdict(list)
        for operation in history.unrefused("speak"):
            requests[operation.asked["seed"]].append(operation)
        for take in evidence.takes:
            caption = evidence.captions.get(take.file)
            if caption and take.job and (tries := requests[evidence.jobs[take.job].seed]):
                reader = (tries[0].start, max(op.settled_by for op in tries), f"the reading for {tries[0]}")
                self._read(reader, tries[0].target.id, "draft", story.draft_in(caption.description))

    def _note_record(self, record: dict[str, Any], reader: Reader) -> None:
        self._read(reader, record["id"], "take", take_of(record))
        self._note_fields(record, reader)
        for shot in record.get("shots", ()):
            self._note_record(shot, reader)

    def _note_version(self, content: dict[str, Any], operation: Operation) -> None:
        """What it holds at the end of the run must have been on the board while it was being saved."""
        reader, scenes = _reader(operation), content["scenes"]
        self._note_order(operation.target.issue, [scene["id"] for scene in scenes], reader)
        for scene in scenes:
            for record in (scene, *scene["parts"]):
                fields = {"id": record["id"], "position": 0, "dialogue": [], **record["seen"]}
                self._note_fields(fields if record is scene else fields | {"scene": scene["id"]}, reader)
                take = record["takes"].get("still" if record is scene else "start_frame")
                self._read(reader, record["id"], "take", take and take["id"])

    def _note_fields(self, record: dict[str, Any], reader: Reader) -> None:
        seen = {"description": story.edit_in(record["description"]), "listed": record["position"] is not None}
        if "scene" in record:
            frames = record["duration_frames"]
            seen |= {"scene": record["scene"], "duration": frames if frames >= LONG_SHOT else 0}
            if record["dialogue"]:
                seen["draft"] = story.draft_in(record["dialogue"][-1]["line"])
        for aspect, value in seen.items():
            self._read(reader, record["id"], aspect, value)

    def _note_order(self, issue: str, listed: list[str], reader: Reader) -> None:
        scenes = self._lasting("scenes", issue)
        for scene in scenes:
            self._read(reader, scene.id, "listed", scene.id in listed)
        for one, other in combinations([scene for scene in scenes if scene.id in listed], 2):
            self._read(reader, one.id, f"before {other.name}", listed.index(one.id) < listed.index(other.id))

    def _note_the_end(self, evidence: Evidence) -> None:
        reader = (evidence.gathered_at, math.inf, "the checker")
        for row in (*evidence.scenes, *evidence.shots):
            self._note_fields(row._asdict(), reader)
        for target in self.targets.values():
            self._read(reader, target.id, "take", evidence.current_takes[target.slot])
        listed = sorted((row.position, row.id) for row in evidence.scenes if row.position is not None)
        for issue in {target.issue for target in self.targets.values()}:
            self._note_order(issue, [scene for _, scene in listed], reader)

    def _write(
        self, operation: Operation, target: Target, aspect: str, value: object, *, binds: bool = True
    ) -> None:
        if register := self.registers.get((target.id, aspect)):
            binding_from = operation.end if binds and operation.acknowledged else math.inf
            write = Write(value, operation.start, operation.settled_by, binding_from, str(operation))
            register.writes.append(write)

    def _read(self, reader: Reader, target: str, aspect: str, value: object) -> None:
        if register := self.registers.get((target, aspect)):
            register.reads.append(Read(value, *reader))

    def _lasting(self, kind: str, issue: str) -> list[Target]:
        return [t for t in self.targets.values() if (t.kind, t.issue, t.optional) == (kind, issue, False)]


def _reader(operation: Operation) -> Reader:
    return operation.start, operation.end, str(operation)
