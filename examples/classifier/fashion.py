"""Reads Fashion-MNIST from Debian's package dataset-fashion-mnist."""

import gzip
import os
import sys
from pathlib import Path

import numpy as np

FOLDER = Path(os.environ.get("FASHION_MNIST", "/usr/share/datasets/fashion-mnist"))
PIXELS = 28 * 28


def load(part: str) -> tuple[np.ndarray, np.ndarray]:
    """The images, one to a row, and their labels. `part` is "train" or "t10k"."""
    images = _numbers(f"{part}-images-idx3-ubyte.gz", header_bytes=16)
    return images.reshape(-1, PIXELS), _numbers(f"{part}-labels-idx1-ubyte.gz", header_bytes=8)


def _numbers(name: str, header_bytes: int) -> np.ndarray:
    if not (FOLDER / name).exists():
        sys.exit(f"{FOLDER / name} is missing. Install dataset-fashion-mnist, or set FASHION_MNIST to its folder.")
    return np.frombuffer(gzip.decompress((FOLDER / name).read_bytes()), np.uint8, offset=header_bytes)
