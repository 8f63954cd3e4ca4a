"""Log records as lines of JSON. Django loads this before the apps, so it imports no model."""

import json
import logging
import socket
from contextvars import ContextVar
from datetime import UTC, datetime
from uuid import UUID

#: The job that this thread is working on. Elsewhere, a record names one with `extra={"job": id}`.
current_job: ContextVar[UUID | None] = ContextVar("current_job", default=None)


class JSONFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": record.getMessage(),
            "host": socket.gethostname(),
            "process": record.process,
            "job": getattr(record, "job", None) or current_job.get(),
            "status": getattr(record, "status_code", None),
            "exception": self.formatException(record.exc_info) if record.exc_info else None,
        }
        return json.dumps({name: value for name, value in entry.items() if value is not None}, default=str)
