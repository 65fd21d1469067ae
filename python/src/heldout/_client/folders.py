"""Reads a folder as `heldout submit --dir` does."""

import logging
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from .local_blob import LocalBlob

MOST_FILES = 5000
# What tools leave in a folder. With these, the same files would not give the same strategy.
LITTER = (".git", "__pycache__", ".DS_Store", "heldout-champion.json")
# Every token that reaches an arena can read its strategies.
SECRETS = re.compile(r"\.heldout|\.env(\..*)?")

log = logging.getLogger("heldout")


def tree_of(folder: Path) -> dict[str, LocalBlob]:
    root = folder.resolve(strict=True)
    paths = list(islice(_paths_in(root), MOST_FILES + 1))
    if not paths:
        raise ValueError(f"{folder} holds no files.")
    if len(paths) > MOST_FILES:
        raise ValueError(f"{folder} holds over {MOST_FILES:,} files, the most for a strategy.")
    return {path.relative_to(root).as_posix(): LocalBlob.at(_file_at(path, root)) for path in paths}


def _paths_in(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if path.name in LITTER:
            continue
        if SECRETS.fullmatch(path.name):
            log.warning("%s is left out, since it may hold secrets.", path)
        elif path.is_dir() and not path.is_symlink():
            yield from _paths_in(path)
        else:
            yield path


def _file_at(path: Path, root: Path) -> Path:
    """A link stands for the file that it leads to, if that is one of the folder's. Any other could be a secret."""
    real = path.resolve(strict=True)
    if not real.is_relative_to(root) or any(map(_is_left_out, real.relative_to(root).parts)):
        raise ValueError(f"{path} is a link to {real}, which is not among the folder's files. Put a copy there.")
    if not real.is_file():
        raise ValueError(f"{path} is neither a file nor a link to one.")
    return real


def _is_left_out(name: str) -> bool:
    return name in LITTER or SECRETS.fullmatch(name) is not None
