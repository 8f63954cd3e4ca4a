"""Celery with no Django, on its default settings but for the visibility timeout."""

import os
import time
from pathlib import Path

from celery import Celery

#: The default is an hour.
VISIBILITY_TIMEOUT = 10

app = Celery("bare", broker=os.environ["REDIS_URL"], set_as_current=False, fixups=[])
app.conf.broker_transport_options = {"visibility_timeout": VISIBILITY_TIMEOUT}


@app.task(name="nothing")
def nothing(*args: str) -> None:
    pass


@app.task(name="note_and_wait", acks_late=True)
def note_and_wait(log: str) -> None:
    with Path(log).open("a") as file:
        file.write(f"{time.time()}\n")
    time.sleep(600)
