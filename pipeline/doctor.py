"""The checks behind `shotlock doctor`. None of them renders, spends money or changes a record."""

import errno
import shutil
from collections.abc import Iterator
from importlib.util import find_spec
from uuid import uuid4

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage, default_storage
from django.db import Error as DatabaseError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import F, Q
from django.db.models.functions import Now

from media_jobs.backends import get_backend
from media_jobs.backends.base import Finding
from media_jobs.backends.chat import get_chat
from media_jobs.backends.orders import Medium
from media_jobs.common.clock import ago
from media_jobs.models import Job, Outage, Preset, Status, Webhook
from media_jobs.monitoring.servers import diagnose_servers
from media_jobs.monitoring.workers import ask_workers
from media_jobs.scheduling.broker import BROKER_ERRORS
from pipeline import environment as env
from pipeline import redis_url
from pipeline.celery import app
from pipeline.embedded import full_disk
from storyboards.models import Series
from storyboards.refining.refinement import QUEUE as REFINEMENTS

REPLY_SECONDS = 2
#: The sweeper makes a round every second or so. Work that it has left for this long means that it is gone.
NEGLECT_SECONDS = 30
LOW_DISK_BYTES = 1024**3


def examine() -> Iterator[tuple[str, Finding]]:
    """Each finding under the name of its check. A check that needs something broken is left out."""
    database, has_tables = _database()
    yield "database", database
    if full := full_disk():
        yield "database", Finding(False, full, "Free some space. `shotlock serve` then carries on by itself.")
    yield "broker", (broker := _broker())
    if redis_url.skips_certificate_check(settings.CELERY_BROKER_URL):
        yield "broker", Finding(True, f"Warning: {redis_url.NO_CERTIFICATE_CHECK}", redis_url.HOW_TO_CHECK)
    backends = _backends_in_use(has_tables)
    chat = any(settings.SHOTLOCK_LLM.get(name) for name in ("url", "model"))
    if broker.ok:
        queues = {*backends, *settings.SHOTLOCK_SERVICE_QUEUES} - (set() if chat else {REFINEMENTS})
        if has_tables and Webhook.objects.filter(active=True).exists():
            queues.add(settings.SHOTLOCK_WEBHOOK_QUEUE)
        yield "workers", _workers(queues)
    if has_tables:
        yield "sweeper", _sweeper()
        for finding in _stalled_queues():
            yield "queues", finding
    yield "storage", _storage()
    for finding in _defaults():
        yield "settings", finding
    servers = list(diagnose_servers()) if has_tables else []
    for finding in servers:
        yield "servers", finding
    for name in backends:
        if name == "comfyui" and servers and get_backend(name).setup_problem():
            continue  # Each server has a worker beside it, so this machine needs no address.
        for finding in get_backend(name).diagnose() or [Finding(True, "Needs no set-up.")]:
            yield name, finding
    for finding in get_chat().diagnose() if chat else [Finding(True, "Off: SHOTLOCK_LLM_URL is not set.")]:
        yield "refinement", finding


def _database() -> tuple[Finding, bool]:
    """Also says whether the tables are as this version expects."""
    if connection.vendor != "postgresql":
        return Finding(False, "It is not PostgreSQL.", "Set DATABASE_URL to a postgres:// address."), False
    try:
        executor = MigrationExecutor(connection)
        pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
    except DatabaseError as error:
        remedy = "Start PostgreSQL or correct DATABASE_URL. Unset, Shotlock runs a server of its own."
        return Finding(False, str(error).strip().partition("\n")[0], remedy), False
    note = f" The next command will apply {len(pending)} migrations." if pending else ""
    return Finding(True, f"PostgreSQL {connection.get_database_version()[0]} answers.{note}"), not pending


def _broker() -> Finding:
    try:
        with app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0).default_channel.client.ping()  # type: ignore[attr-defined]
    except BROKER_ERRORS as error:
        remedy = "Start Redis or correct REDIS_URL. Unset, Shotlock runs a server of its own."
        return Finding(False, str(error), remedy)
    return Finding(True, "Redis answers.")


def _workers(needed: set[str]) -> Finding:
    try:
        workers = ask_workers(REPLY_SECONDS)
    except BROKER_ERRORS as error:
        return Finding(False, f"Can't ask the workers: {error}", "Check that Redis is not overloaded.")
    if not workers:
        return Finding(False, "None is running.", "Start `shotlock serve`, or `shotlock worker` beside it.")
    served = {queue for worker in workers for queue in worker.queues}
    if unserved := sorted(needed - served):
        command = " ".join(["shotlock worker", *(f"--queue {queue}" for queue in unserved)])
        return Finding(False, f"None serves {', '.join(unserved)}.", f"Start `{command}`.")
    return Finding(True, f"{len(workers)} running, for {', '.join(sorted(needed))}.")


def _sweeper() -> Finding:
    """It keeps no record of itself, so it is judged by its work."""
    long_ago = ago(NEGLECT_SECONDS + settings.SHOTLOCK_SWEEP_SECONDS)
    abandoned = Q(status=Status.RUNNING, lease_expires_at__lt=long_ago)
    unsent = Q(status=Status.QUEUED, published_at=None, waiting_on=None, run_after__lt=long_ago)
    if (
        count := Job.objects.filter(abandoned | unsent)
        .exclude(queue__in=Outage.objects.values("queue"))
        .count()
    ):
        return Finding(False, f"Jobs that it should have requeued: {count}.", "Start `shotlock sweeper`.")
    return Finding(True, "No job is overdue for recovery.")


def _stalled_queues() -> Iterator[Finding]:
    for outage in Outage.objects.filter(retry_at__gt=Now()):
        mended = "the server answers" if outage.unstored_bytes is None else "storage works"
        message = f"The {outage.queue} queue is paused. {outage.reason}"
        yield Finding(False, message, f"Its jobs go on by themselves once {mended}.")
    held = Job.objects.filter(status=Status.RUNNING, held_since__isnull=False, history__number=F("claims"))
    for worker, since, reason in held.order_by("held_since").values_list(
        "history__worker", "held_since", "error"
    ):
        remedy = "Mend that, and it lands by itself. Stopping the worker first would lose it."
        yield Finding(
            False, f"Worker {worker} has been held up since {since:%Y-%m-%d %H:%M} UTC. {reason}", remedy
        )


def _storage() -> Finding:
    try:
        name = default_storage.save(f"doctor-{uuid4()}.txt", ContentFile(b"well"))
        try:
            with default_storage.open(name) as file:
                file.read()
        finally:
            default_storage.delete(name)
    except Exception as error:  # Each kind of storage raises errors of its own.
        remedy = (
            "Free some space."
            if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
            else "Let Shotlock's user write to the media folder in SHOTLOCK_HOME, "
            "or check the bucket's settings."
        )
        return Finding(False, f"Can't write, read and delete a file: {error}", remedy)
    if not isinstance(default_storage, FileSystemStorage):
        return Finding(True, "Files can be written, read and deleted.")
    free = shutil.disk_usage(default_storage.location).free
    message = f"{default_storage.location} can be written to, and has {free / 1024**3:.1f} GB free."
    return Finding(True, message) if free >= LOW_DISK_BYTES else Finding(False, message, "Free some space.")


def _defaults() -> Iterator[Finding]:
    for medium in Medium:
        variable = f"SHOTLOCK_{'SPEECH' if medium == Medium.AUDIO else medium.upper()}_BACKEND"
        able = [name for name in settings.SHOTLOCK_BACKENDS if medium in get_backend(name).media]
        if (chosen := getattr(settings, variable)) not in able:
            message = f"{variable} is {chosen!r}, which is not a back end for {medium.plural}."
            yield Finding(False, message, f"Set it to one of: {', '.join(able)}.")


def _backends_in_use(has_tables: bool) -> list[str]:
    """The defaults, those that a series or preset names, and those that were given a server or a model."""
    chosen = {settings.SHOTLOCK_IMAGE_BACKEND, settings.SHOTLOCK_VIDEO_BACKEND}
    # Speech is optional, so that Piper is missing is a fault only where someone has asked for it.
    if env.text("SHOTLOCK_SPEECH_BACKEND") or env.text("SHOTLOCK_PIPER_FOLDER") or find_spec("piper"):
        chosen.add(settings.SHOTLOCK_SPEECH_BACKEND)
    if has_tables:
        chosen.update(*Series.objects.live().values_list("image_backend", "video_backend").distinct())
        chosen.update(Preset.objects.live().values_list("backend", flat=True))
    return [
        name
        for name, entry in settings.SHOTLOCK_BACKENDS.items()
        if name in chosen or any(entry.get("OPTIONS", {}).get(option) for option in ("url", "models"))
    ]
