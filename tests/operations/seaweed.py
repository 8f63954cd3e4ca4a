"""SeaweedFS, a real S3-style server, on loopback."""

import json
import shutil
import socket
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path
from uuid import uuid4

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from pipeline.embedded.binaries import downloaded
from tests.processes import wait_until

HOST = "127.0.0.1"
BUCKET, ACCESS_KEY, SECRET_KEY = "shotlock", "shotlock-test", "shotlock-test-secret"
PARTS = ("master", "volume", "filer", "s3")


def program():
    """Raises ServerError if it is neither installed nor to be had."""
    return shutil.which("weed") or downloaded("seaweedfs", "seaweedfs", "Put `weed` on the PATH.") / "weed"


def free_ports(count):
    with ExitStack() as held:
        return [held.enter_context(socket.create_server((HOST, 0))).getsockname()[1] for _ in range(count)]


class Seaweed:
    def __init__(self, folder):
        flags = [f"{part}.{port}" for part in PARTS for port in ("port", "port.grpc")]
        ports = dict(zip(flags, free_ports(len(flags)), strict=True))
        keys = {"accessKey": ACCESS_KEY, "secretKey": SECRET_KEY}
        identity = {"name": "shotlock", "credentials": [keys], "actions": ["Admin", "Read", "Write", "List"]}
        (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
        options = ports | {
            "ip": HOST,
            "ip.bind": HOST,
            "dir": ".",
            "master.telemetry": "false",
            "master.raftHashicorp": "true",  # It elects itself seconds sooner.
            "master.volumeSizeLimitMB": 64,
            "volume.max": 32,
            "volume.minFreeSpace": 0,
            "filer.localSocket": "filer.sock",
            "s3.localSocket": "s3.sock",
            "s3.config": "s3.json",
            "s3.port.iceberg": 0,
        }
        # It makes these whatever it is told, and a kill leaves them.
        self.sockets = [
            Path(f"/tmp/seaweedfs-{part}-grpc-{ports[f'{part}.port.grpc']}.sock") for part in PARTS
        ]
        self.url = f"http://{HOST}:{ports['s3.port']}"
        self.client = boto3.client(
            "s3",
            endpoint_url=self.url,
            region_name="us-east-1",
            aws_access_key_id=ACCESS_KEY,
            aws_secret_access_key=SECRET_KEY,
            config=Config(retries={"total_max_attempts": 1}),
        )
        self.log = folder / "log"
        with self.log.open("w") as log:
            command = [program(), "server", "-s3", *(f"-{name}={value}" for name, value in options.items())]
            self.process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)

    def wait_until_ready(self):
        wait_until(self._takes_a_file, describe=self.log.read_text)

    def close(self):
        self.process.kill()
        self.process.wait()
        for path in self.sockets:
            path.unlink(missing_ok=True)

    def _takes_a_file(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(BotoCoreError, ClientError):
            self.client.create_bucket(Bucket=BUCKET)
        with suppress(BotoCoreError, ClientError):
            return self.client.put_object(Bucket=BUCKET, Key="ready", Body=b"ready")
        return False


class Bucket:
    """One test's part of the bucket."""

    def __init__(self, server):
        self.server, self.prefix = server, uuid4().hex
        self.env = {
            "SHOTLOCK_S3_URL": server.url,
            "SHOTLOCK_S3_BUCKET": BUCKET,
            "SHOTLOCK_S3_PREFIX": self.prefix,
            "SHOTLOCK_S3_ACCESS_KEY": ACCESS_KEY,
            "SHOTLOCK_S3_SECRET_KEY": SECRET_KEY,
        }

    def names(self):
        listing = self.server.client.list_objects_v2(Bucket=BUCKET, Prefix=f"{self.prefix}/")
        return sorted(entry["Key"].partition("/")[2] for entry in listing.get("Contents", []))
