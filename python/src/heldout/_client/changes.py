"""What a caller lays over a strategy."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from .folders import tree_of
from .local_blob import LocalBlob
from .results import Json
from .texts import text_in, texts_among

Files = Mapping[str, str | bytes | PathLike[str] | None]
Folder = str | PathLike[str]
Knobs = Mapping[str, object]


@dataclass(frozen=True)
class Changes:
    patch: Json
    """All but the blobs, which are named once they have been sent."""
    blobs: dict[str, LocalBlob]


def changes_of(files: Files | None, params: Knobs | None, folder: Folder | None) -> Changes:
    single = {name: _read(content) for name, content in (files or {}).items()}
    whole = {} if folder is None else tree_of(Path(folder))
    tree = {name: local for name, local in whole.items() if name not in single}
    named = {**tree, **texts_among(tree), **single}
    patch = {
        "params": dict(params or {}),
        "files": {name: each for name, each in named.items() if not isinstance(each, LocalBlob)},
        **({} if folder is None else {"replaceFiles": True}),
    }
    return Changes(patch, {name: each for name, each in named.items() if isinstance(each, LocalBlob)})


def _read(content: str | bytes | PathLike[str] | None) -> str | LocalBlob | None:
    if isinstance(content, bytes):
        return LocalBlob.of(content)
    if not isinstance(content, PathLike):
        return content
    path = Path(content)
    if path.is_dir():
        raise ValueError(f"{path} is a folder. Give it as `folder`.")
    text = text_in(path)
    return LocalBlob.at(path) if text is None else text
