"""Each server of the pool, as `doctor` reports it. It goes by what the workers have recorded."""

from collections.abc import Iterator

from media_jobs.backends.base import Finding
from media_jobs.models import Server
from media_jobs.pool.activity import Activity, server_activity

_REMEDIES: dict[str, str] = {
    Server.Fault.NO_WORKER: "Start `shotlock worker --comfyui {url}` for it, or remove it on the Queue page.",
    Server.Fault.UNREACHABLE: "Start ComfyUI there. It then gets jobs again by itself.",
    Server.Fault.STUCK: "Restart ComfyUI there. It then gets jobs again by itself.",
    Server.Fault.REFUSING: "Read its log, and that of any proxy before it. It is tried again by itself.",
    Server.Fault.FAILING: "Read ComfyUI's log there. It is tried again by itself, or on a resume.",
}


def diagnose_servers() -> Iterator[Finding]:
    """A drained server is no fault, even if it has been switched off."""
    for activity in server_activity():
        server = activity.server
        where = f"{server.url} on {server.host}" if server.host else server.url
        message = " ".join(
            filter(None, [f"{server.name} ({where}) is {server.state}.", server.reason, _work(activity)])
        )
        if server.state == Server.State.DOWN:
            yield Finding(False, message, _REMEDIES[server.fault].format(url=server.url))
        else:
            yield Finding(True, message)


def _work(activity: Activity) -> str:
    return (
        f"Model: {activity.server.model or 'none yet'}. Job: {activity.job.pk if activity.job else 'none'}. "
        f"Last hour: {activity.rendering:.0%} rendering, {activity.loading:.0%} loading."
    )
