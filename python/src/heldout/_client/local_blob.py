"""A file that is sent apart from its strategy, under its hash."""

import hashlib
import io
import stat
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from .results import Blob

READ_BYTES = 256 * 1024


@dataclass(frozen=True)
class LocalBlob:
    blob: Blob
    open: Callable[[], BinaryIO]

    @staticmethod
    def at(path: Path) -> "LocalBlob":
        return _hashed(lambda: path.open("rb"), executable=bool(path.stat().st_mode & stat.S_IXUSR))

    @staticmethod
    def of(content: bytes) -> "LocalBlob":
        return _hashed(lambda: io.BytesIO(content), executable=False)


def chunks_of(open_file: Callable[[], BinaryIO]) -> Iterator[bytes]:
    with open_file() as file:
        while chunk := file.read(READ_BYTES):
            yield chunk


def checked_against(blob: Blob, chunks: Iterator[bytes], mismatch: Exception) -> Iterator[bytes]:
    """Passes on no more than the blob's size, and raises `mismatch` if the chunks are not that blob."""
    sha256 = hashlib.sha256()
    size = 0
    for chunk in chunks:
        size += len(chunk)
        if size > blob.bytes:
            raise mismatch
        sha256.update(chunk)
        yield chunk
    if sha256.hexdigest() != blob.hash:
        raise mismatch


def _hashed(open_file: Callable[[], BinaryIO], *, executable: bool) -> LocalBlob:
    sha256 = hashlib.sha256()
    size = 0
    for chunk in chunks_of(open_file):
        sha256.update(chunk)
        size += len(chunk)
    return LocalBlob(Blob(sha256.hexdigest(), size, executable), open_file)
