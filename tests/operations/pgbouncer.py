"""A real PgBouncer in transaction mode, in front of an embedded PostgreSQL, on a socket beside its own."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from pipeline.embedded.postgres import PORT, USER
from tests.processes import wait_until

PROGRAM = shutil.which("pgbouncer", path=f"{os.environ.get('PATH', '')}:/usr/sbin")
OWN_PORT = 6432


@contextmanager
def pgbouncer(postgres, database, **options):
    """Gives the URL of that database. With round robin, a client's next transaction meets another session."""
    folder = postgres.socket_folder
    options = {
        "pool_mode": "transaction",
        "ignore_startup_parameters": "options",
        "server_login_retry": 1,
        "server_round_robin": 1,
        "auth_type": "any",
        "unix_socket_dir": folder,
        "listen_port": OWN_PORT,
        **options,
    }
    lines = ["[databases]", f"{database} = host={folder} port={PORT} user={USER}", "[pgbouncer]"]
    settings, log, socket = (folder / name for name in ("pool.ini", "pool.log", f".s.PGSQL.{OWN_PORT}"))
    settings.write_text("\n".join([*lines, *(f"{name} = {value}" for name, value in options.items())]))
    settings.chmod(0o644)
    with log.open("w") as output:
        process = subprocess.Popen([PROGRAM, settings], stderr=output, **postgres.account.process_options())
    try:
        wait_until(lambda: "process up" in log.read_text(), 20, log.read_text)
        yield postgres.url_of(database).replace(f":{PORT}/", f":{OWN_PORT}/")
    finally:
        process.kill()
        process.wait()
        socket.unlink(missing_ok=True)
