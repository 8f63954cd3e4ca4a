"""The embedded Redis or Valkey. It saves nothing: the sweeper publishes lost messages again."""

import signal
import socket
from pathlib import Path

from pipeline.embedded import binaries
from pipeline.embedded.server import Server


class Redis(Server):
    name = "redis"
    variable = "REDIS_URL"
    stop_signal = signal.SIGTERM

    @property
    def socket(self) -> Path:
        return self.socket_folder / "redis.sock"

    @property
    def url(self) -> str:
        return f"redis+socket://{self.socket}"

    @property
    def pid_file(self) -> Path:
        return self.folder / "redis.pid"

    def answers(self) -> bool:
        return self._ask(b"PING") == b"+PONG"

    def flush(self) -> None:
        """Lose every message."""
        self._ask(b"FLUSHALL")

    def _ask(self, command: bytes) -> bytes | None:
        try:
            with socket.socket(socket.AF_UNIX) as connection:
                connection.settimeout(2)
                connection.connect(str(self.socket))
                connection.sendall(command + b"\r\n")
                return connection.recv(64).strip()
        except OSError:
            return None

    def _launch(self) -> None:
        command: list[str | Path] = [binaries.redis_program(), "--port", "0", "--save", ""]
        command += ["--unixsocket", self.socket, "--unixsocketperm", "700"]
        self._spawn([*command, "--dir", self.socket_folder, "--pidfile", self.pid_file])
