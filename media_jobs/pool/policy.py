"""Which server gets which job. It reads no database and no clock, so a simulation can drive it."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

J = TypeVar("J")

#: A server holds one running prompt and one waiting, which closes the gap between renders.
DEPTH = 2
#: A turn on one model lasts this many times as long as a load, so loads take under a tenth of the time.
TURN_LOADS = 12
SHORTEST_TURN = 4
#: Sizes the first turn, until a load has been measured.
UNMEASURED_LOAD = 30.0


def backlog_cap(servers: int) -> int:
    """A lane is counted no further than this, which is enough to share the servers out."""
    return max(200, 10 * servers)


@dataclass(eq=False)
class Station:
    """A server that can take work."""

    id: Hashable
    #: What it will have loaded after the jobs that it holds.
    model: str = ""
    #: Whether that load is still to come.
    loading: bool = False
    held: int = 0
    places: int = DEPTH
    #: Whether a single request could go ahead of its waiting prompt, which is a batch's.
    can_overtake: bool = False
    #: How many jobs it has been given since it changed models.
    turn_jobs: int = 0


@dataclass(eq=False)
class Lane(Generic[J]):
    """Waiting jobs of one series that run alike."""

    #: The first few, in the order of asking.
    jobs: list[J]
    backlog: int
    #: The servers that may take them, each with the model that it would load.
    models: Mapping[Hashable, str]
    #: When it was last served, or else when it began to wait.
    since: float
    single: bool = False
    render: float = 10.0
    #: Whether that has been measured, so that its work can be compared with another lane's.
    timed: bool = False
    #: None until one has been measured.
    load: float | None = None
    #: The stations that can serve it with no load.
    crew: set[Station] = field(default_factory=set, init=False)


def place(stations: Sequence[Station], lanes: Sequence[Lane[J]]) -> list[tuple[J, Station]]:
    """Fill the free places, and bring the stations and lanes up to date with that."""
    return _Round(stations, lanes).run()


class _Round(Generic[J]):
    def __init__(self, stations: Sequence[Station], lanes: Sequence[Lane[J]]) -> None:
        self.stations, self.lanes = stations, lanes
        self.placed: list[tuple[J, Station]] = []
        self.clock = max((lane.since for lane in lanes), default=0)
        for lane in lanes:
            lane.crew = {station for station in stations if lane.models.get(station.id) == station.model}

    def run(self) -> list[tuple[J, Station]]:
        singles = [lane for lane in self.lanes if lane.single]
        while singles := [lane for lane in singles if lane.jobs]:
            if not self._place_single(lane := min(singles, key=_since)):
                singles.remove(lane)
        for depth in range(DEPTH):  # Every server gets a job to run before any gets one to wait.
            free = [station for station in self.stations if station.held == depth < station.places]
            for station in sorted(free, key=self._choosiness):
                if (chosen := self._choose(station)) and chosen.jobs:
                    self._give(chosen, station)
        return self.placed

    def _place_single(self, lane: Lane[J]) -> bool:
        def wait(station: Station) -> float:
            load = 0 if station in lane.crew and not station.loading else lane.load or lane.render / 2
            return min(station.held, 1) * lane.render + load

        worth_a_load = _worth_a_load([lane])
        able = [
            station
            for station in self.stations
            if station.id in lane.models
            and (station.held < station.places or (station.held == DEPTH and station.can_overtake))
            and (station in lane.crew or worth_a_load)
        ]
        if able:
            self._give(lane, min(able, key=lambda station: (wait(station), station.held)))
        return bool(able)

    def _options(self, station: Station) -> dict[str, list[Lane[J]]]:
        """The batches that it could serve, by model."""
        options = defaultdict(list)
        for lane in self.lanes:
            if lane.backlog and not lane.single and station.id in lane.models:
                options[lane.models[station.id]].append(lane)
        return options

    def _choosiness(self, station: Station) -> tuple[bool, int]:
        """Those that must load something anyway choose first, and of them those with the least choice."""
        options = self._options(station)
        return station.model in options, len(options)

    def _choose(self, station: Station) -> Lane[J] | None:
        options = self._options(station)
        warm = options.pop(station.model, [])
        others = [lanes for lanes in options.values() if _worth_a_load(lanes)]
        unserved = [lane for lanes in others for lane in lanes if not lane.crew]
        if unserved:
            lane = min(unserved, key=_since)
            if not warm or _crew_size(warm) > 1 or _turn_is_over(station, warm, lane):
                return lane
        elif others:
            slowest = max(others, key=lambda lanes: _work(lanes) / _crew_size(lanes))
            if not warm or _evens_out(warm, slowest):
                return min(slowest, key=_since)
        return min(warm, key=_since, default=None)

    def _give(self, lane: Lane[J], station: Station) -> None:
        overtakes, model = station.held >= DEPTH, lane.models[station.id]
        if model != station.model and not overtakes:
            station.model, station.loading, station.turn_jobs = model, True, 0
            for other in self.lanes:
                other.crew.discard(station)
                if other.models.get(station.id) == model:
                    other.crew.add(station)
        station.held += 1
        station.turn_jobs += 1
        station.can_overtake = not lane.single and station.held == DEPTH
        self.clock += 1
        lane.since, lane.backlog = self.clock, lane.backlog - 1
        self.placed.append((lane.jobs.pop(0), station))


def _since(lane: Lane[J]) -> float:
    return lane.since


def _work(lanes: Sequence[Lane[J]]) -> float:
    return sum(lane.backlog * lane.render for lane in lanes)


def _crew_size(lanes: Sequence[Lane[J]]) -> int:
    return min(len(lane.crew) for lane in lanes)


def _worth_a_load(lanes: Sequence[Lane[J]]) -> bool:
    """Whether one more server would finish a job before those that have the model loaded finish all."""
    lane = min(lanes, key=lambda lane: len(lane.crew))
    if not lane.crew or lane.load is None:
        return True
    ahead = sum(station.held * lane.render + station.loading * lane.load for station in lane.crew)
    return (_work(lanes) + ahead) / len(lane.crew) > lane.load + lane.render


def _turn_is_over(station: Station, warm: Sequence[Lane[J]], rival: Lane[J]) -> bool:
    load = max((lane.load for lane in (*warm, rival) if lane.load is not None), default=UNMEASURED_LOAD)
    rendered = station.turn_jobs * min(lane.render for lane in warm)
    return station.turn_jobs >= SHORTEST_TURN and rendered >= TURN_LOADS * load


def _evens_out(warm: Sequence[Lane[J]], other: Sequence[Lane[J]]) -> bool:
    """Whether the model that it leaves would still finish first, so that it has no cause to come back."""
    staying, joined = _crew_size(warm) - 1, _crew_size(other)
    if not (staying and any(lane.timed for lane in warm) and any(lane.timed for lane in other)):
        return False
    load = next((lane.load for lane in (*other, *warm) if lane.load is not None), UNMEASURED_LOAD)
    with_it = (_work(other) + load) / (joined + 1)
    return _work(warm) / staying <= with_it < _work(other) / joined - load / 2
