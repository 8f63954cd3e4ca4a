"""What an admin does to a server."""

from typing import Any
from uuid import UUID

from django.db import transaction

from media_jobs.common.errors import Conflict, NotFound
from media_jobs.events.actors import Actor, attributed
from media_jobs.events.log import add_event
from media_jobs.models import Server, Status


def lock_server(server_id: UUID) -> Server:
    try:
        return Server.objects.select_for_update(no_key=True).get(pk=server_id)
    except Server.DoesNotExist:
        raise NotFound(f"There is no server {server_id}.") from None


@attributed
@transaction.atomic
def drain_server(*, server_id: UUID, actor: Actor = None) -> Server:
    """It finishes the prompts that it has, and gets no more. Draining twice is no error."""
    server = lock_server(server_id)
    if not server.draining:
        change_server(server, "server.drained", draining=True)
    return server


@attributed
@transaction.atomic
def resume_server(*, server_id: UUID, actor: Actor = None) -> Server:
    """End a drain, and forgive the jobs that it has failed. One that doesn't answer stays down."""
    server = lock_server(server_id)
    if server.fault in (Server.Fault.FAILING, Server.Fault.REFUSING):
        change_server(server, "server.up", **healthy())
    if server.draining:
        change_server(server, "server.resumed", draining=False)
    return server


@attributed
@transaction.atomic
def remove_server(*, server_id: UUID, actor: Actor = None) -> None:
    """Forget a server that has been retired. If its worker starts again, it joins as a new one."""
    server = lock_server(server_id)
    if server.fault != Server.Fault.NO_WORKER:
        raise Conflict(f"A worker still drives {server.name}. Stop that first.")
    if server.jobs.filter(status=Status.RUNNING).exists():
        raise Conflict(f"A job still runs on {server.name}. Wait for it to end.")
    add_event("server.removed", target_key=server.pk, before={"name": server.name})
    server.delete()


def healthy() -> dict[str, Any]:
    return {"fault": "", "reason": "", "down_since": None, "retry_at": None, "strikes": []}


def change_server(server: Server, action: str = "", **changes: Any) -> None:
    """Write these fields of a locked server, with an event if `action` names one."""
    before = {"state": server.state}
    Server.objects.filter(pk=server.pk).update(**changes)
    server.refresh_from_db()
    if action:
        after = {"name": server.name, "state": server.state}
        reason = {"reason": server.reason} if server.reason else {}
        add_event(action, target_key=server.pk, before=before, after=after | reason)


def model_files() -> list[str]:
    """Every checkpoint and diffusion model that some server has."""
    return sorted({name for names in Server.objects.values_list("model_files", flat=True) for name in names})
