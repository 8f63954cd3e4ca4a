"""The pool's own policy, driven by a clock that jumps from one prompt's end to the next."""

import heapq
import random
from collections import deque
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from statistics import fmean

from benchmarks.farm.rig import Checkout, Figure
from media_jobs.pool import policy

#: A job is its order's place in the list, and its own place in that order.
Job = tuple[int, int]


@dataclass(frozen=True)
class Order:
    """A series' batch, or a single request."""

    model: str
    jobs: int
    render: float
    at: float = 0
    single: bool = False


@dataclass(frozen=True)
class Prompt:
    job: Job
    server: int
    start: float
    load: float
    end: float


@dataclass
class _Server:
    models: Collection[str]
    station: policy.Station
    loaded: str = ""
    busy: bool = False
    waiting: deque[Job] = field(default_factory=deque)


class Simulation:
    """As in the product, the policy is told a model's times only once a prompt on it has ended."""

    def __init__(self, servers: Sequence[Collection[str]], orders: Sequence[Order], load: float) -> None:
        self.orders, self.load, self.now = orders, load, 0.0
        self.servers = [_Server(models, policy.Station(n)) for n, models in enumerate(servers)]
        self.backlogs = [deque((n, k) for k in range(order.jobs)) for n, order in enumerate(orders)]
        self.served_at = [order.at for order in orders]
        self.able: list[dict[Hashable, str]] = [
            {n: order.model for n, models in enumerate(servers) if order.model in models} for order in orders
        ]
        self.timed: set[str] = set()
        self.prompts: list[Prompt] = []
        self._ends: list[tuple[float, int, str]] = []

    def run(self, tick: float = 0) -> list[Prompt]:
        """Prompts that end within one `tick` share a round of placement, as they would share its lock."""
        arrivals = deque(sorted({order.at for order in self.orders}))
        while arrivals or self._ends:
            if arrivals and (not self._ends or arrivals[0] <= self._ends[0][0]):
                self.now = max(self.now, arrivals.popleft())
            else:
                until = self._ends[0][0] + tick
                while self._ends and self._ends[0][0] <= until:
                    self.now, number, model = heapq.heappop(self._ends)
                    self.timed.add(model)
                    self.servers[number].busy = False
                    self._start_next(number)
            self._place()
        return self.prompts

    def _place(self) -> None:
        for server in self.servers:
            station = server.station
            station.held = server.busy + len(server.waiting)
            station.model = station.model if station.held else server.loaded
            station.loading = station.model != server.loaded
            single_waits = any(self.orders[order].single for order, _ in server.waiting)
            station.can_overtake = station.held == policy.DEPTH and not single_waits
        due = [n for n, order in enumerate(self.orders) if order.at <= self.now and self.backlogs[n]]
        placed = policy.place([server.station for server in self.servers], [self._lane(n) for n in due])
        for rank, (job, station) in enumerate(placed):
            assert isinstance(station.id, int)
            self.backlogs[job[0]].remove(job)
            self.served_at[job[0]] = self.now + rank * 1e-6
            waiting = self.servers[station.id].waiting
            (waiting.appendleft if self.orders[job[0]].single else waiting.append)(job)
            self._start_next(station.id)

    def _lane(self, number: int) -> policy.Lane[Job]:
        order, backlog = self.orders[number], self.backlogs[number]
        first = list(islice(backlog, policy.DEPTH * len(self.servers)))
        size = min(len(backlog), policy.backlog_cap(len(self.servers)))
        lane = policy.Lane(first, size, self.able[number], self.served_at[number], order.single)
        if order.model in self.timed:
            lane.render, lane.load, lane.timed = order.render, self.load, True
        return lane

    def _start_next(self, number: int) -> None:
        server = self.servers[number]
        if server.waiting and not server.busy:
            job = server.waiting.popleft()
            order = self.orders[job[0]]
            load = 0 if server.loaded == order.model else self.load
            server.loaded, server.busy = order.model, True
            self.prompts.append(Prompt(job, number, self.now, load, self.now + load + order.render))
            heapq.heappush(self._ends, (self.prompts[-1].end, number, order.model))


def least_seconds(servers: Sequence[Collection[str]], orders: Sequence[Order], load: float) -> float:
    """Each server loads once, and then all share the work, or each model's servers share that model's."""
    work = {order.model: 0.0 for order in orders}
    for order in orders:
        work[order.model] += order.jobs * order.render
    by_model = (seconds / sum(model in models for models in servers) for model, seconds in work.items())
    return load + max(sum(work.values()) / len(servers), *by_model)


def large_farm(checkout: Checkout) -> Iterator[Figure]:
    """Each server has 5 of the models. 40 series ask for 100 to 1,500 renders of 5 to 30 s. Loads: 30 s."""
    name = "In simulation, 200 servers and 20 models"
    if not checkout.has_pool:
        yield Figure(name, "")
        return
    ratios, times, bounds, loads = [], [], [], []
    for seed in range(5):
        dice = random.Random(seed)
        renders = {f"model-{n}": dice.uniform(5, 30) for n in range(20)}
        servers = [set(dice.sample(list(renders), 5)) for _ in range(200)]
        orders = [Order(model, dice.randint(100, 1500), renders[model]) for model in 2 * list(renders)]
        prompts = Simulation(servers, orders, load=30).run(tick=1)
        assert len(prompts) == sum(order.jobs for order in orders)
        times.append(max(prompt.end for prompt in prompts))
        bounds.append(least_seconds(servers, orders, 30))
        ratios.append(times[-1] / bounds[-1])
        loads.append(sum(bool(prompt.load) for prompt in prompts))
    value = (
        f"{fmean(times):,.0f} s ({fmean(ratios):.2f}×; worst {max(ratios):.2f}×), {fmean(loads):.0f} loads"
    )
    yield Figure(
        f"{name}: mean of 5 farms", value, f"{fmean(bounds):,.0f} s", "1.15× or less", max(ratios) <= 1.15
    )
