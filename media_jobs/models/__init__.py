from media_jobs.models.batches import Batch, QueueingLease
from media_jobs.models.events import Event
from media_jobs.models.jobs import ASKED_ORDER, LIVE, TURN, Attempt, Job, Kind, Outage, Priority, Status
from media_jobs.models.presets import Preset
from media_jobs.models.servers import Server
from media_jobs.models.slots import Slot
from media_jobs.models.takes import LooseFile, Take
from media_jobs.models.tracked import Tracked
from media_jobs.models.webhooks import Delivery, Webhook, WebhookCursor

__all__ = [
    "ASKED_ORDER",
    "LIVE",
    "TURN",
    "Attempt",
    "Batch",
    "Delivery",
    "Event",
    "Job",
    "Kind",
    "LooseFile",
    "Outage",
    "Preset",
    "Priority",
    "QueueingLease",
    "Server",
    "Slot",
    "Status",
    "Take",
    "Tracked",
    "Webhook",
    "WebhookCursor",
]
