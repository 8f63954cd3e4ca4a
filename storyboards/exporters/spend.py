"""The spend report with its series' and presets' names, and the ledger as a CSV file."""

import csv
import io
import json
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from itertools import chain
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db.models import F

from media_jobs.models import Preset
from media_jobs.spending import reports
from media_jobs.spending.money import as_text
from storyboards.exporters.sheets import inert
from storyboards.models import Series

COLUMNS = (
    *("Time (UTC)", "Series", "Person", "Preset", "Back end", "Server", "Outcome", "Cost", "Currency"),
    *("Billing", "GPU seconds", "Input tokens", "Output tokens", "Usage", "Job ID", "Attempt", "Series ID"),
)
_BLOCK = 64 * 1024


def spend_report(series_id: UUID | None, month: date) -> reports.Report:
    """With no series, the installation's. Deleted series and presets are in it."""
    report = reports.report(series_id, month)
    return replace(
        report, by_series=_named(report.by_series, Series), by_preset=_named(report.by_preset, Preset)
    )


def _named(lines: list[reports.Line], model: type[Series | Preset]) -> list[reports.Line]:
    """A deleted one is marked, since another may have taken its name."""
    rows = model.objects.filter(pk__in=[line.key for line in lines if line.key])
    names = {
        pk: f"{name} (deleted)" if deleted_at else name
        for pk, name, deleted_at in rows.values_list("pk", "name", "deleted_at")
    }
    return [replace(line, name=names.get(line.key, "")) for line in lines]


def ledger_csv(series_id: UUID | None, month: date | None) -> Iterator[str]:
    """In blocks, oldest first. With no month, the whole ledger."""
    names = dict(Series.objects.values_list("pk", "name"))
    rows = reports.charges(series_id, month).values(
        *(
            "id",
            "at",
            "series_key",
            "requested_by",
            "backend",
            "outcome",
            "cost",
            "billing",
            "gpu_time",
            "usage",
        ),
        preset_name=F("preset__name"),
        server=F("attempt__server__name"),
        job=F("attempt__job"),
        number=F("attempt__number"),
    )
    buffer = io.StringIO()
    buffer.write("\ufeff")  # Without the byte order mark, Excel reads the file in the local code page.
    writer = csv.writer(buffer)
    for cells in chain([COLUMNS], (_cells(row, names) for row in reports.in_chunks(rows))):
        writer.writerow(inert("" if cell is None else str(cell)) for cell in cells)
        if buffer.tell() > _BLOCK:
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()


def _cells(row: dict[str, Any], names: dict[UUID, str]) -> tuple[object, ...]:
    usage, priced = row["usage"], row["cost"] is not None
    return (
        f"{row['at']:%Y-%m-%d %H:%M:%S}",
        names.get(row["series_key"]),
        *(row[name] for name in ("requested_by", "preset_name", "backend", "server", "outcome")),
        as_text(row["cost"]) if priced else None,
        settings.SHOTLOCK_CURRENCY if priced else None,
        row["billing"] if priced else "no price",
        None if row["gpu_time"] is None else f"{row['gpu_time']:.3f}",
        usage.get("input_tokens"),
        usage.get("output_tokens"),
        json.dumps(usage) if usage else None,
        *(row[name] for name in ("job", "number", "series_key")),
    )
