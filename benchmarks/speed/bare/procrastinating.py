"""Procrastinate with no Django, on its default settings. Run as a program, it is a worker."""

import os

from procrastinate import App, PsycopgConnector

app = App(connector=PsycopgConnector(conninfo=os.environ["DATABASE_URL"]))


@app.task(name="nothing")
async def nothing() -> None:
    pass


if __name__ == "__main__":
    print("Worker ready", flush=True)
    app.run_worker()
