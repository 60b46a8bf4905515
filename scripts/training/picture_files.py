"""Finds and reads the 8-bit pictures that are trained and measured on."""

from pathlib import Path

import numpy as np
from PIL import Image

from .network_file import Array

_SUFFIXES = (".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp")


def picture_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix.lower() in _SUFFIXES)


def noisy_files(folder: Path) -> list[Path]:
    return [path for path in picture_files(folder) if path.stem.endswith("-noisy")]


def clean_twin(noisy: Path) -> Path:
    return noisy.with_stem(noisy.stem.removesuffix("-noisy") + "-clean")


def read(path: Path) -> Array:
    """Rows x columns for a grey picture, and rows x columns x 3 for any other."""
    with Image.open(path) as picture:
        if picture.mode.startswith(("I", "F")):
            raise ValueError(f"{path}: has more than 8 bits a sample")
        return np.array(picture if picture.mode == "L" else picture.convert("RGB"))


def read_colour(path: Path) -> Array:
    picture = np.atleast_3d(read(path))
    return picture.repeat(3 // picture.shape[2], 2)
