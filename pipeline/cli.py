"""The `shotlock` command: Django's management commands, with the servers and the schema seen to first."""

import gc
import os
import signal
import sys
import textwrap
import warnings
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from types import FrameType
from typing import NoReturn

import dj_database_url
import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, ManagementUtility, get_commands, load_command_class
from django.db import InterfaceError, OperationalError

from media_jobs.common.database import Trouble, trouble_of
from media_jobs.common.errors import ShotlockError
from pipeline import __version__, redis_url
from pipeline import environment as env
from pipeline.embedded import shared_servers
from pipeline.schema import apply_migrations

BOARD_THE_EXAMPLE = ["board", "--example", "--out", "out"]
OWN_APPS = {"pipeline", "storyboards", "media_jobs"}
REDIS_SCHEMES = tuple(f"{scheme}://" for scheme in redis_url.SCHEMES)
HELP = {"help", "--help", "-h"}
NEED_NO_SERVERS = {
    *HELP,
    "check",
    "collectstatic",
    "diffsettings",
    "findstatic",
    "makemigrations",
    "parse",
    "spectacular",
    "squashmigrations",
}
#: These look at the schema as it stands, or change it themselves.
LEAVE_THE_SCHEMA = {"backup", "dbshell", "doctor", "migrate", "restore", "showmigrations", "sqlmigrate"}


class Stopped(KeyboardInterrupt):
    """SIGTERM, or a closed terminal. It unwinds as Ctrl-C does."""

    def __init__(self, number: int) -> None:
        self.number = number


class Utility(ManagementUtility):
    def __init__(self, args: Sequence[str], start_servers: Callable[[], None] | None) -> None:
        super().__init__(["shotlock", *args])
        self.start_servers = start_servers

    def fetch_command(self, subcommand: str) -> BaseCommand:
        command = super().fetch_command(subcommand)
        if self.start_servers:
            # A mistyped option is reported at once, not after the servers have started.
            parser = command.create_parser(self.prog_name, subcommand)
            parser.called_from_command_line = True
            parser.parse_args(self.argv[2:])
            self.start_servers()
            if subcommand not in LEAVE_THE_SCHEMA:
                apply_migrations()
        return command

    def main_help_text(self, commands_only: bool = False) -> str:
        if commands_only:
            return str(super().main_help_text(commands_only=True))
        commands = sorted(get_commands().items())
        own = [(name, load_command_class(app, name).help) for name, app in commands if app in OWN_APPS]
        others = ", ".join(name for name, app in commands if app not in OWN_APPS)
        return "\n".join(
            [
                "usage: shotlock COMMAND [ARGS]    `shotlock COMMAND --help` explains a command.",
                "       shotlock                   Boards the bundled example into ./out.",
                "",
                *(f"  {name:<16}{summary.split('. ')[0].rstrip('.')}" for name, summary in own),
                "",
                textwrap.fill(f"Django's commands work too: {others}.", width=100),
            ]
        )


def main(args: Sequence[str] | None = None) -> None:
    args = list(sys.argv[1:] if args is None else args) or BOARD_THE_EXAMPLE
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is signal.SIG_DFL:  # `nohup` has asked for SIGHUP to be ignored.
            signal.signal(number, _stop)
    try:
        _execute(args)
    except KeyboardInterrupt as stop:
        _fail("Stopped.", 128 + (stop.number if isinstance(stop, Stopped) else signal.SIGINT))
    except BrokenPipeError:  # As after `| head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(128 + signal.SIGPIPE)
    except Exception as error:
        cause = _cause(error)
        if cause is None or "--traceback" in args:
            raise
        _fail(f"Error: {cause}")


def _execute(args: list[str]) -> None:
    if args[0] in {"--version", "version"}:
        print(f"shotlock {__version__}")
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pipeline.settings")
    warnings.filterwarnings("ignore", "Got an error checking a consistent migration history")
    if url := env.text("REDIS_URL"):
        redis_url.broker_url(url)  # A bad one is refused before any server is made.
    with nullcontext() if args[0] in NEED_NO_SERVERS else shared_servers() as start_servers:
        _load_django()
        Utility(args, start_servers).execute()


def _load_django() -> None:
    """What it loads lives as long as the process. Looking for garbage there took an eighth of a start."""
    gc.disable()
    try:
        django.setup()
        gc.freeze()
    finally:
        gc.enable()


def _cause(error: Exception) -> str | None:
    """What to tell the user. None for a bug of ours, which keeps its traceback."""
    match error:
        case ShotlockError() | ImproperlyConfigured():
            return str(error)
        case OperationalError() if trouble_of(error) is Trouble.DEADLOCK:
            return f"{Trouble.DEADLOCK} Run it again."
        case OperationalError() | InterfaceError():
            return f"Can't use the database (DATABASE_URL): {error}"
        case dj_database_url.ParseError() | dj_database_url.UnknownSchemeError():
            return "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:PORT/NAME."
        case OSError(filename=str() | os.PathLike() as path):
            return f"{path}: {error.strerror}."
        case OSError():
            return str(error)
    return None


def _stop(number: int, frame: FrameType | None) -> None:
    raise Stopped(number)


def _fail(message: str, status: int = 1) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(status)
