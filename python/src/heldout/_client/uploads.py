"""Sends a strategy's blobs ahead of it."""

from collections.abc import Iterator

from .changes import Changes
from .connection import Request, Upload
from .local_blob import LocalBlob, checked_against, chunks_of
from .results import Blob, Json
from .transport import Transport, route


def send_ahead(transport: Transport, arena: str, changes: Changes) -> Json:
    """Sends the blobs that the gate lacks, and gives the whole patch."""
    if not changes.blobs:
        return changes.patch
    blobs = {name: _described(local.blob) for name, local in changes.blobs.items()}
    offer = Request("POST", route("blobs", "missing"), body={"blobs": blobs, "arena": arena}, is_idempotent=True)
    missing = set(transport.json(offer)["missing"])
    for name, local in changes.blobs.items():
        if local.blob.hash in missing:
            missing.remove(local.blob.hash)
            upload = _upload_of(name, local)
            transport.json(Request("PUT", route("blobs", local.blob.hash), upload=upload, is_idempotent=True))
    return {**changes.patch, "blobs": blobs}


def _described(blob: Blob) -> Json:
    return {"hash": blob.hash, "bytes": blob.bytes, **({"executable": True} if blob.executable else {})}


def _upload_of(name: str, local: LocalBlob) -> Upload:
    def chunks() -> Iterator[bytes]:
        changed = ValueError(f"{name} changed while it was being sent.")
        try:
            yield from checked_against(local.blob, chunks_of(local.open), changed)
        except OSError as error:
            # It would otherwise pass for a lost connection, and be ridden out.
            raise ValueError(f"{name} could not be read as it was being sent: {error}") from error

    return Upload(local.blob.bytes, chunks)
