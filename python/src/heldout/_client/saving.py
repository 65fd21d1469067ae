"""Writes a strategy's files into a folder of their own."""

import os
import re
import shutil
import uuid
from collections.abc import Generator, Iterable
from contextlib import closing
from pathlib import Path

from .._errors import BlobDamaged, HeldoutError
from .connection import ReplyLost, Request
from .local_blob import LocalBlob, checked_against
from .results import Blob, Strategy
from .transport import Transport, route

# What would leave the folder on some system, or be taken by git for its own settings and hooks.
UNSAFE_PART = re.compile(r"\.{0,2}|.*[\\:\x00-\x1f].*|(\.git|git~1)[. ]*", re.IGNORECASE | re.DOTALL)


def save_strategy(transport: Transport, strategy: Strategy, folder: Path) -> None:
    for name in [*strategy.files, *strategy.blobs]:
        if any(UNSAFE_PART.fullmatch(part) for part in name.split("/")):
            raise HeldoutError(f"Nothing was written. The name {name!r} is not a plain path inside a folder.")
    if folder.exists() and any(folder.iterdir()):
        _check_holds(folder, strategy)
        return

    # Waits out any outage first.
    transport.get(route("me"))
    draft = folder.with_name(f".heldout-{uuid.uuid4()}.partial")
    draft.mkdir(parents=True)
    try:
        for name, text in strategy.files.items():
            _write(draft / name, [text.encode()], executable=False)
        for name, blob in strategy.blobs.items():
            with closing(_download(transport, name, blob)) as chunks:
                _write(draft / name, chunks, executable=blob.executable)
        if folder.exists():
            folder.rmdir()
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _check_holds(folder: Path, strategy: Strategy) -> None:
    texts = {name: LocalBlob.of(text.encode()).blob for name, text in strategy.files.items()}
    for name, blob in {**texts, **strategy.blobs}.items():
        path = folder / name
        if not path.is_file() or LocalBlob.at(path).blob.hash != blob.hash:
            raise FileExistsError(f"{folder} is not empty, and lacks this strategy's {name}. Give a new folder.")


def _download(transport: Transport, name: str, blob: Blob) -> Generator[bytes, None, None]:
    """A generator, so that a fault of the disk is raised outside the exchange, and does not pass for the network's."""
    damaged = BlobDamaged(f"Nothing was written. {name} does not have the hash that its strategy gives.")
    try:
        # Tried once, since a gate breaks off its reply if its copy is damaged, and would do so each time.
        with transport.connector.exchange(Request("GET", route("blobs", blob.hash))) as reply:
            yield from checked_against(blob, reply.chunks(), damaged)
    except ReplyLost as error:
        raise BlobDamaged(
            f"Nothing was written. {name} did not arrive whole. The connection was lost, or the gate found that its "
            "copy was changed or cut short, which its log would say."
        ) from error


def _write(path: Path, chunks: Iterable[bytes], *, executable: bool) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(0o777 if executable else 0o666, exist_ok=False)
    with path.open("wb") as file:
        file.writelines(chunks)
        file.flush()
        os.fsync(file.fileno())
