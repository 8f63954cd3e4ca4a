"""Storage in an S3-style bucket, for machines that share no folder. It needs the `s3` extra."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from boto3.exceptions import Boto3Error
from boto3.s3.transfer import TransferConfig
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.core.exceptions import SuspiciousFileOperation
from django.core.files import File
from storages.backends.s3 import S3Storage
from storages.utils import safe_join
from urllib3.exceptions import HTTPError

from media_jobs.filestore.files import StorageFailed

_BLOCK = 256 * 1024
_FAILURES = (Boto3Error, BotoCoreError, ClientError, HTTPError)


class BucketStorage(S3Storage):  # type: ignore[misc]
    """Reads stream, waits are bounded, and a failure is `FileNotFoundError` or `StorageFailed`.

    No object gets an ACL or a URL. The web server sends every file, once it has checked who is asking.
    """

    def __init__(self, *, timeout: float, **options: Any) -> None:
        client = Config(
            connect_timeout=min(timeout, 5),
            read_timeout=timeout,
            retries={"mode": "standard", "total_max_attempts": 2},
            signature_version="s3v4",
            s3={"addressing_style": options.get("addressing_style") or "auto"},
            defaults_mode="standard",  # "auto" would ask the machine's metadata service.
            # Many servers other than Amazon's refuse the newer checksums.
            request_checksum_calculation="when_required",
            response_checksum_validation="when_required",
        )
        transfer = TransferConfig(use_threads=False)  # So one part at a time is in memory.
        super().__init__(client_config=client, transfer_config=transfer, **options)

    def _open(self, name: str, mode: str = "rb") -> "File[bytes]":
        if mode != "rb":
            raise ValueError("A stored file is only opened to read its bytes.")
        try:
            key = safe_join(self.location, name)
        except ValueError as error:
            raise SuspiciousFileOperation(f"{name!r} is outside the storage's prefix.") from error
        reader = ObjectReader(self.connection.meta.client, self.bucket_name, key)
        file = File(io.BufferedReader(reader, _BLOCK), name)
        file.size = reader.size
        return file

    def _save(self, name: str, content: "File[Any]") -> str:
        with _plain_errors():
            return str(super()._save(name, content))

    def delete(self, name: str) -> None:
        with _plain_errors():
            super().delete(name)

    def exists(self, name: str) -> bool:
        with _plain_errors():
            return bool(super().exists(name))

    def size(self, name: str) -> int:
        with _plain_errors():
            return int(super().size(name))


class ObjectReader(io.RawIOBase):
    """A seekable object. django-storages' own file downloads all of a video before it gives a byte.

    smart_open's makes a request at every seek, and sleeps for up to 31 seconds over a failing read.
    """

    def __init__(self, client: Any, bucket: str, key: str) -> None:
        self._client, self._address = client, {"Bucket": bucket, "Key": key}
        self._position = 0
        self._body: Any = None
        with _plain_errors():
            answer = client.get_object(**self._address)
        self._body = answer["Body"]
        self.size: int = answer["ContentLength"]

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET, /) -> int:
        position = offset + {io.SEEK_SET: 0, io.SEEK_CUR: self._position, io.SEEK_END: self.size}[whence]
        if position < 0:
            raise OSError("Can't seek to before the start of a file.")
        if position != self._position:
            self._hang_up()
            self._position = position
        return position

    def readinto(self, buffer: Any, /) -> int:
        if self._position >= self.size:
            return 0
        with _plain_errors():
            try:
                data = self._read(len(buffer))
            except _FAILURES:  # A server drops a connection that has been idle, as while a player is paused.
                self._hang_up()
                data = self._read(len(buffer))
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)

    def readall(self) -> bytes:
        return b"".join(iter(lambda: self.read(_BLOCK), b""))

    def close(self) -> None:
        self._hang_up()
        super().close()

    def _read(self, count: int) -> bytes:
        if self._body is None:
            self._body = self._client.get_object(**self._address, Range=f"bytes={self._position}-")["Body"]
        return bytes(self._body.read(count))

    def _hang_up(self) -> None:
        if self._body is not None:
            self._body.close()
            self._body = None


@contextmanager
def _plain_errors() -> Iterator[None]:
    """boto's own messages hold addresses, and these reach users."""
    try:
        yield
    except ClientError as error:
        code = error.response.get("Error", {}).get("Code", "no reason given")
        if code == "NoSuchKey":
            raise FileNotFoundError("The bucket has no such file.") from error
        raise StorageFailed(f"The storage server refused the request: {code}.") from error
    except _FAILURES as error:
        raise StorageFailed(f"The storage server can't be used: {type(error).__name__}.") from error
