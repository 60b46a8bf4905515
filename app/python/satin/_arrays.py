"""Checks arrays, and lays them out as the engine takes them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

LARGEST_SIDE = 100_000
MOST_PIXELS = 1_000_000_000


def shape_of_picture(shape: tuple[int, ...]) -> tuple[int, int, int]:
    """The height, the width and the number of channels."""
    if len(shape) not in (2, 3) or (len(shape) == 3 and not 1 <= shape[2] <= 4):
        raise ValueError(
            f"the array has the shape {shape}; it must be (height, width), "
            "or (height, width, channels) with 1 to 4 channels"
        )
    height, width = shape[:2]
    if min(height, width) < 1 or max(height, width) > LARGEST_SIDE or height * width > MOST_PIXELS:
        raise ValueError(
            f"the array has the shape {shape}; a picture has 1 to {LARGEST_SIDE:,} pixels a side, "
            f"and up to {MOST_PIXELS:,} in all"
        )
    return height, width, shape[2] if len(shape) == 3 else 1


def holds_levels(dtype: "np.dtype[Any]") -> bool:
    return dtype.kind == "u" and dtype.itemsize <= 2


def has_packed_rows(shape: tuple[int, ...], strides: tuple[int, ...], sample: int) -> bool:
    """Whether only the distance between rows may differ from that of a new array."""
    height, width, channels = shape_of_picture(shape)
    return (
        (channels == 1 or strides[2] == sample)
        and (width == 1 or strides[1] == channels * sample)
        and (height == 1 or (strides[0] >= width * channels * sample and strides[0] % sample == 0))
    )


def as_picture(array: object, has_range: bool) -> NDArray[Any]:
    """The array with three axes. It is copied only if the engine cannot read it as it lies."""
    if not isinstance(array, np.ndarray):
        raise TypeError(f"the picture must be a NumPy or PyOpenCL array, not {type(array).__name__}")
    if isinstance(array, np.ma.MaskedArray):
        raise TypeError("a masked array's mask would be ignored; pass its .filled(), with NaN or with alpha")
    channels = shape_of_picture(array.shape)[2]
    if array.dtype.kind not in "uif" or array.dtype.itemsize > 8:
        raise TypeError(f"the array has the type {array.dtype}; it must be uint8 or uint16")
    if not holds_levels(array.dtype) and not has_range:
        raise TypeError(
            f"the array has the type {array.dtype}; it must be uint8 or uint16, "
            "unless range=(low, high) says which values are black and white"
        )
    if channels % 2 == 0 and array.dtype.kind != "f" and not holds_levels(array.dtype):
        raise TypeError(f"an array of {array.dtype} cannot have alpha; use uint8, uint16 or floats")
    picture = np.asarray(array)
    picture = picture if picture.ndim == 3 else picture[..., np.newaxis]
    is_native = picture.dtype.isnative and picture.flags.aligned
    if is_native and has_packed_rows(picture.shape, picture.strides, picture.itemsize):
        return picture
    return np.array(picture, picture.dtype.newbyteorder("="), order="C")


def as_mask(mask: object) -> NDArray[Any]:
    """Grey levels, from booleans, levels, or floats from 0 to 1."""
    if not isinstance(mask, np.ndarray):
        raise TypeError(f"the mask must be a NumPy array, not {type(mask).__name__}")
    if mask.ndim != 2:
        raise ValueError(f"the mask has the shape {mask.shape}; it must be (height, width)")
    if holds_levels(mask.dtype):
        return as_picture(mask, has_range=False)
    if mask.dtype.kind not in "bf":
        raise TypeError(f"the mask has the type {mask.dtype}; it must be bool, uint8, uint16 or a float")
    shares = mask.astype(np.float64)
    if not np.all((shares >= 0) & (shares <= 1)):
        raise ValueError("a mask of floats must hold values from 0 to 1")
    return as_picture(np.rint(shares * 65_535).astype(np.uint16), has_range=False)
