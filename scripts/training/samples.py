"""The exact arithmetic from a file's samples to working samples and back, and the rule at the border.

`restore` is reference.restore with its network, or the float model in its place.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from .design import CELL, ONE
from .integer_layers import rounded_shift
from .network_file import Array
from .reference import to_rgb

Restore: TypeAlias = Callable[[Array, Array | None], tuple[Array, Array]]

BAYER = ((0, 1), (1, 2))
X_TRANS = (
    (1, 1, 0, 1, 1, 2),
    (1, 1, 2, 1, 1, 0),
    (2, 0, 1, 0, 2, 1),
    (1, 1, 2, 1, 1, 0),
    (1, 1, 0, 1, 1, 2),
    (0, 2, 1, 2, 0, 1),
)

# Raw light is companded by a square root, which evens out shot noise. TOE is added first, so that the slope
# at black is finite. The root reaches ONE at about HEADROOM times white, which leaves room for white balance.
TOE = 256
HEADROOM = 4
# The engine keeps light in 16 bits, as the working sample plus this, times four fifths.
_PEDESTAL = 16_384


@dataclass(frozen=True)
class Sensor:
    black: int
    white: int
    gains: tuple[float, float, float]  # The white balance, from 1 to HEADROOM.
    pattern: Array | None  # The colours that repeat from the corner, or None for a linear or monochrome file.

    def __post_init__(self) -> None:
        if self.white <= self.black or not all(1 <= gain <= HEADROOM for gain in self.gains):
            raise ValueError("a sensor's white must be above its black, and its gains from 1 to 4")
        if self.pattern is not None and set(np.ravel(self.pattern)) != {0, 1, 2}:
            raise ValueError("a pattern must have red, green and blue, and no other colour")


def _restored(restore: Restore, picture: Array, sites: Array | None, top: int = 0, left: int = 0) -> Array:
    """Extends the picture to whole cells by reflection about its outermost pixels, and restores it."""
    height, width, channels = picture.shape
    margins = ((top, -(height + top) % CELL), (left, -(width + left) % CELL))
    extended = np.pad(picture, (*margins, (0, 0)), "reflect").repeat(3 // channels, -1)
    base, change = restore(extended, None if sites is None else np.pad(sites, margins, "reflect"))
    is_grey = channels == 1 and sites is None
    result = base[..., :1] + change[..., :1] if is_grey else base + to_rgb(change)
    return result[top : top + height, left : left + width]


def denoise_photo(restore: Restore, samples: Array) -> Array:
    """Takes and gives uint8 or uint16, as rows x columns (grey) or rows x columns x 3 (red, green, blue)."""
    unit = 257 if samples.dtype == np.uint8 else 1
    result = _restored(restore, np.atleast_3d(samples).astype(np.int32) * unit, None).clip(0, ONE - 1)
    return ((result + unit // 2) // unit).astype(samples.dtype).reshape(samples.shape)


def _kept(light: Array) -> Array:
    """The root is odd, so that noise below black is kept. All steps are in single precision."""
    roots = np.copysign(np.sqrt(np.abs(light) * np.float32(2**30) + np.float32(2**22)) - 2048, light)
    samples: Array = ((roots + _PEDESTAL) * np.float32(0.8) + 0.5).clip(0, ONE - 1).astype(np.int32)
    return samples


def _working_of(samples: Array) -> Array:
    return rounded_shift(5 * samples, 2) - _PEDESTAL


def _mended(samples: Array, sites: Array) -> Array:
    """A site that far outshines all within two pixels becomes the mean of those of its colour."""
    height, width = sites.shape
    inner = np.s_[2:-2, 2:-2]
    around = [np.s_[y : height - 4 + y, x : width - 4 + x] for y, x in np.ndindex(5, 5) if (y, x) != (2, 2)]
    others = np.stack([samples[part] for part in around])
    is_alike = np.stack([sites[part] == sites[inner] for part in around])[..., None]
    is_hot = _working_of(samples[inner]) > 3 * _working_of(others.max(0)).clip(0) + ONE // 16
    mended = samples.copy()
    mended[inner] = np.where(is_hot, (others * is_alike).sum(0) // is_alike.sum(0), samples[inner])
    return mended


def _light_of(working: Array) -> Array:
    samples = (4 * (working.clip(-_PEDESTAL, ONE - 1) + _PEDESTAL) + 2) // 5
    roots = 1.25 * samples.astype(np.float32) - _PEDESTAL
    light: Array = roots * (np.abs(roots) + 4096) * np.float32(2**-30)
    return light


def denoise_raw(restore: Restore, samples: Array, sensor: Sensor) -> Array:
    """Gives linear camera colours with their white balance, as float32: 0 is black, and none is clipped.

    A mosaic, of rows x columns, gains a third axis. Monochrome and linear samples keep their shape.
    """
    values = np.atleast_3d(samples).astype(np.float32) - np.float32(sensor.black)
    height, width, channels = values.shape
    gains = np.array(sensor.gains, np.float32)
    sites, top, left = None, 0, 0
    if sensor.pattern is None:
        gains = gains[:channels]
    else:
        pattern = np.asarray(sensor.pattern)
        sites = pattern[np.arange(height)[:, None] % len(pattern), np.arange(width) % pattern.shape[1]]
        gains = gains[sites][..., None]
        if pattern.shape == (2, 2):
            # One more row or column puts red first in every block, so the network learns one phase of four.
            top, left = map(int, np.argwhere(pattern == 0)[0])
    kept = _kept((values * np.float32(1 / (sensor.white - sensor.black))).clip(-1, 1) * gains)
    working = _working_of(kept if sites is None else _mended(kept, sites))
    result = _light_of(_restored(restore, working, sites, top, left))
    return result.reshape(samples.shape) if sites is None else result
