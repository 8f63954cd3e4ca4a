from media_jobs.models.batches import Batch, QueueingLease
from media_jobs.models.events import Event
from media_jobs.models.jobs import ASKED_ORDER, LIVE, TURN, Attempt, Job, Kind, Outage, Priority, Status
from media_jobs.models.presets import Preset
from media_jobs.models.prices import PRICE_FIELDS, DefaultPrice, Priced
from media_jobs.models.servers import Server
from media_jobs.models.slots import Slot
from media_jobs.models.spending import INSTALLATION, Budget, Charge, MonthlyTotal, Reservation
from media_jobs.models.takes import LooseFile, Take
from media_jobs.models.tracked import Tracked
from media_jobs.models.webhooks import Delivery, Webhook, WebhookCursor

__all__ = [
    "ASKED_ORDER",
    "INSTALLATION",
    "LIVE",
    "PRICE_FIELDS",
    "TURN",
    "Attempt",
    "Batch",
    "Budget",
    "Charge",
    "DefaultPrice",
    "Delivery",
    "Event",
    "Job",
    "Kind",
    "LooseFile",
    "MonthlyTotal",
    "Outage",
    "Preset",
    "Priced",
    "Priority",
    "QueueingLease",
    "Reservation",
    "Server",
    "Slot",
    "Status",
    "Take",
    "Tracked",
    "Webhook",
    "WebhookCursor",
]
