"""Placement, driven by the benchmark's simulation."""

import random
from itertools import groupby

import pytest

from benchmarks.farm import bounds
from benchmarks.farm.simulation import Order, Simulation
from media_jobs.pool import policy

BOTH = {"ink", "paint"}


def random_farm(dice):
    renders = {f"model-{n}": dice.uniform(1, 10) for n in range(dice.randint(1, 4))}
    servers = [
        set(dice.sample(list(renders), dice.randint(1, len(renders)))) for _ in range(dice.randint(1, 5))
    ]
    orders = []
    for _ in range(dice.randint(1, 6)):
        model, single = dice.choice(list(renders)), dice.random() < 0.3
        orders.append(
            Order(model, 1 if single else dice.randint(1, 30), renders[model], dice.uniform(0, 60), single)
        )
    return servers, orders, dice.choice([0, 2, 20])


def test_on_random_farms_each_job_that_can_run_runs_once_in_order_where_its_model_is():
    for seed in range(150):
        servers, orders, load = random_farm(random.Random(seed))
        prompts = Simulation(servers, orders, load).run()

        runnable = [n for n, order in enumerate(orders) if any(order.model in models for models in servers)]
        assert sorted(p.job for p in prompts) == [(n, k) for n in runnable for k in range(orders[n].jobs)], (
            seed
        )
        assert all(orders[p.job[0]].model in servers[p.server] for p in prompts), seed
        for server in range(len(servers)):
            for n in runnable:
                mine = [p.job for p in prompts if (p.server, p.job[0]) == (server, n)]
                assert mine == sorted(mine), seed


@pytest.mark.parametrize(
    "servers", [[BOTH], [BOTH, BOTH, {"ink"}], [{"ink"}, BOTH, {"paint"}], [BOTH, {"ink"}, {"ink"}]]
)
@pytest.mark.parametrize("later", [0, 0.5])
def test_two_series_finish_close_to_the_lower_bound(servers, later):
    prompts = Simulation(servers, [Order("ink", 60, 1), Order("paint", 60, 1, at=later)], load=4).run()
    assert sum(bool(p.load) for p in prompts) <= 5
    assert max(p.end for p in prompts) <= 1.1 * bounds.least_seconds(servers, {"ink": 60, "paint": 60}, 4)


@pytest.mark.parametrize("load", [1, 4, 30])
def test_with_endless_work_loads_take_under_a_tenth_and_each_series_gets_its_turns(load):
    orders = [Order(model, 40 * load, 1) for model in ("ink", "paint", "ink", "chalk")]
    prompts = Simulation([BOTH | {"chalk"}], orders, load).run()

    turns = [list(turn) for _, turn in groupby(prompts, lambda p: orders[p.job[0]].model)][:6]
    assert 6 * load / turns[-1][-1].end < 0.1
    assert {p.job[0] for turn in turns[:3] for p in turn} == {0, 1, 2, 3}


@pytest.mark.parametrize("model", ["ink", "paint"])
def test_a_single_request_waits_only_for_the_running_prompt(model):
    orders = [Order("ink", 50, 10), Order(model, 1, 10, at=101, single=True)]
    prompts = Simulation([BOTH], orders, load=4).run()
    assert [p.start for p in prompts if p.job == (1, 0)] == [104]


def test_every_server_gets_a_job_to_run_before_any_gets_one_to_wait():
    stations = [policy.Station(n, model="ink") for n in range(3)]
    lane = policy.Lane(list("abcd"), 4, dict.fromkeys(range(3), "ink"), since=0)
    assert [(job, station.id) for job, station in policy.place(stations, [lane])] == [
        ("a", 0),
        ("b", 1),
        ("c", 2),
        ("d", 0),
    ]
