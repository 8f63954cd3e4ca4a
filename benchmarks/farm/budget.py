"""Clients race for a budget on a paid server, while workers are killed in mid-call."""

import csv
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

from benchmarks.farm.rig import PATIENCE_SECONDS, Checkout, Farm, Figure, completed, installation
from tests.generators.openai import OpenAIStandIn
from tests.generators.server import Request

CLIENTS, SHOTS_EACH = 16, 10
PICTURES, PRICE = 100, Decimal("0.04")
CALL_SECONDS, KILLS = 3, 6
#: After the last kill, clients go on asking until its jobs' leases have run out.
AFTERMATH_SECONDS = 20
WORKER = ("--queue", "openai", "--concurrency", 2)


class PaidServer(OpenAIStandIn):
    """It bills each call on arrival, whether or not the caller stays for the picture."""

    poll_seconds = 0.1

    @property
    def bill(self) -> int:
        return len(self.sent("POST", "/v1/images/generations"))

    def answer(self, request: Request) -> object:
        time.sleep(CALL_SECONDS)
        return super().answer(request)


def budget(checkout: Checkout) -> Iterator[Figure]:
    with PaidServer() as server:
        env = {
            "SHOTLOCK_IMAGE_BACKEND": "openai",
            "SHOTLOCK_OPENAI_URL": server.url,
            "SHOTLOCK_OPENAI_MODEL": "painter",
        }
        with installation(checkout, env, "--workers", "0") as farm:
            for _ in range(2):
                farm.start_worker(*WORKER)
            farm.wait_for_workers()
            issue = farm.add_issue(CLIENTS * SHOTS_EACH)
            if has_budgets := farm.admin.http.get("spend/").is_success:
                farm.admin.patch("prices/openai/", price=str(PRICE))
                farm.admin.patch(f"series/{issue['series']}/", monthly_budget=str(PICTURES * PRICE))
            _race(farm, issue["id"])
            jobs = farm.finished_jobs()
            ledger = _ledger(farm, issue["series"]) if has_budgets else None

    yield Figure(
        f"{CLIENTS} clients race for {PICTURES} pictures, and {KILLS} workers are killed: calls billed",
        f"{server.bill}, and {completed(jobs)} pictures",
        str(PICTURES),
        f"{PICTURES} or fewer",
        0 < server.bill <= PICTURES,
    )
    name, target = "The same: calls in the ledger", "The bill, or more only by unknown ones"
    if ledger is None:
        yield Figure(name, "It has no ledger", target=target)
    else:
        total, unknown = ledger
        met = total - unknown <= server.bill <= total
        yield Figure(name, f"{total}, of which {unknown} unknown", str(server.bill), target, met)


def _race(farm: Farm, issue: str) -> None:
    """A client that is refused keeps asking, so it competes with the retries for any money that is freed."""
    scenes = farm.admin.get(f"issues/{issue}/scenes/")["results"]
    shots = [shot["id"] for scene in scenes for shot in scene["shots"]]
    over = threading.Event()

    def is_accepted(shot: str) -> bool:
        answer = farm.admin.http.post(f"shots/{shot}/render/")
        assert answer.status_code in {202, 402}, answer.text
        return answer.is_success

    def client(own: Sequence[str]) -> None:
        for shot in own:
            while not is_accepted(shot):
                if over.wait(2):
                    return

    with ThreadPoolExecutor(CLIENTS) as pool:
        clients = pool.map(client, [shots[n::CLIENTS] for n in range(CLIENTS)])
        try:
            for number in range(KILLS):
                farm.workers[number].wait_for_log("Worker ready", timeout=PATIENCE_SECONDS)
                time.sleep(1.5 * CALL_SECONDS)
                farm.workers[number].kill()
                farm.start_worker(*WORKER)
            time.sleep(AFTERMATH_SECONDS)
        finally:
            over.set()
        list(clients)


def _ledger(farm: Farm, series: str) -> tuple[int, int]:
    """What it has counted, and how much of that is marked unknown, in pictures."""
    answer = farm.admin.http.get(f"series/{series}/spend/ledger/?month=all").raise_for_status()
    rows = list(csv.DictReader(answer.text.splitlines()))
    unknown = [row for row in rows if row["Billing"] == "unknown"]
    return _pictures(rows), _pictures(unknown)


def _pictures(rows: Sequence[dict[str, str]]) -> int:
    return int(sum(Decimal(row["Cost"]) for row in rows) / PRICE)
