"""Which files go in a request as text. The rules are those of `heldout submit`, so that both give a strategy one id."""

import codecs
import json
import re
from collections.abc import Mapping
from pathlib import Path

from .local_blob import LocalBlob, chunks_of

REQUEST_BYTES = 1024 * 1024
MOST_TEXTS = 100
# Leaves room in a request for the rest of it.
FOLDER_TEXT_BYTES = 768 * 1024
# Any control character but a tab, a line end or a page break.
BINARY = re.compile(rb"[\x00-\x08\x0e-\x1f]")


def text_in(path: Path) -> str | None:
    """None for a file that is binary or large. Line ends stay as they are, and a byte order mark goes."""
    # In UTF-16, a text that fits a request can be twice as large.
    if path.stat().st_size > 2 * REQUEST_BYTES:
        return None
    content = path.read_bytes()
    is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = content.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError:
        if BINARY.search(content):
            return None
        # As a blob, a prompt in another encoding would be gone from the request, and its trial spent on that.
        raise ValueError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    return None if "\0" in text or _json_bytes(text) >= REQUEST_BYTES else text


def texts_among(tree: Mapping[str, LocalBlob]) -> dict[str, str]:
    """In a small folder, the texts stay texts while they fit, smallest first. Every byte is kept."""
    texts: dict[str, str] = {}
    if len(tree) > MOST_TEXTS:
        return texts
    room = FOLDER_TEXT_BYTES
    for name in sorted(tree, key=lambda name: (tree[name].blob.bytes, name.encode("utf-16-be"))):
        local = tree[name]
        if local.blob.executable or local.blob.bytes > room:
            continue
        try:
            text = b"".join(chunks_of(local.open)).decode()
        except UnicodeDecodeError:
            continue
        if "\0" not in text and _json_bytes(text) <= room:
            room -= _json_bytes(text)
            texts[name] = text
    return texts


def _json_bytes(text: str) -> int:
    return len(json.dumps(text, ensure_ascii=False).encode())
