"""Denoising, Photoshop-style Surface Blur and luminance statistics, with the bytes that satin-cli gives.

A picture is an array of uint8 or uint16, with any strides. Its shape is (height, width), or
(height, width, channels) for grey, grey and alpha, RGB or RGBA. OpenCV keeps colours as BGR, so pass
its pictures as `picture[..., ::-1]`. No function changes its input.

These arguments mean the same in every function:

    device: "auto", "gpu", "cpu", "builtin", "all", part of a name, or one of `devices()`.
        Drivers run in another process, so none can crash Python.
    range: (low, high), the values that are black and white. Floats and other integers need it.
    queue: A pyopencl.CommandQueue to run on instead, in this process. A pyopencl.array.Array is
        filtered on its own queue and stays on its device.

Calls release the GIL and stop at Ctrl+C. They raise TypeError or ValueError for a wrong argument,
OSError for a file, MemoryError, and DeviceError. Moving on from a failed device is a RuntimeWarning.
"""

import dataclasses
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from satin import _engine, _pyopencl
from satin._arrays import as_mask, as_picture
from satin._edits import edit_of_layer, number, number_list, read_masks, stored_edit, text
from satin._engine import DeviceError
from satin._results import Device, Statistics

__all__ = [
    "Device",
    "DeviceError",
    "Statistics",
    "apply",
    "denoise",
    "devices",
    "heal",
    "statistics",
    "surface_blur",
]
__version__ = _engine.version

_Array = TypeVar("_Array")


def surface_blur(
    array: _Array,
    radius: int = 5,
    threshold: float | str = 15,
    device: str | Device = "auto",
    *,
    threshold_unit: str = "levels",
    amount: int = 100,
    mode: str = "rgb",
    passes: int = 1,
    texture: int = 0,
    texture_size: float = 2,
    tones: Sequence[int] | None = None,
    mask: NDArray[Any] | None = None,
    border: str = "repeat",
    range: Sequence[float] | None = None,
    queue: Any = None,
) -> _Array:
    """Smooths surfaces and keeps edges. Gives a new array of the same shape and type.

    Args:
        radius: The reach of the blur, from 1 to 100 pixels.
        threshold: The differences to smooth, from 0.1 to 255 in tenths, or "auto" to go by the noise.
            It counts 8-bit levels at any depth.
        threshold_unit: With "bands", a threshold of 1 is the height of the picture's own banding.
        amount: How much of the effect to keep, in percent.
        mode: "rgb" smooths each channel, "luma" only brightness, and "chroma" only colour.
        passes: How many times to blur, from 1 to 5.
        texture: How much fine detail stays, in percent.
        texture_size: The size of that detail, from 0.5 to 20 pixels.
        tones: (low, high) or (low, high, softness): the brightnesses, from 0 to 255, that get the effect.
        mask: An array of (height, width), white for the full effect: bool, uint8, uint16, or floats
            from 0 to 1.
        border: "wrap" joins opposite edges, for tiling textures.
    """
    layer = {
        "operation": "surface-blur",
        "radius": number("radius", radius),
        "threshold": threshold if threshold == "auto" else number("threshold", threshold),
        "threshold_unit": text("threshold_unit", threshold_unit),
        "amount": number("amount", amount),
        "mode": text("mode", mode),
        "passes": number("passes", passes),
        "texture": number("texture", texture),
        "texture_size": number("texture_size", texture_size),
    }
    return _render(edit_of_layer(layer, tones, mask, border), array, device, range, queue)


def denoise(
    array: _Array,
    device: str | Device = "auto",
    *,
    method: str = "auto",
    luminance: int = 100,
    colour: int = 100,
    detail_kept: int = 20,
    hot_pixels: str = "keep",
    amount: int = 100,
    flat_area: Sequence[int] | None = None,
    tones: Sequence[int] | None = None,
    mask: NDArray[Any] | None = None,
    border: str = "repeat",
    range: Sequence[float] | None = None,
    queue: Any = None,
) -> _Array:
    """Measures the picture's noise and removes it. Gives a new array of the same shape and type.

    Args:
        method: "learned" is a network, and "classic" a plain filter. "auto" is the first, but the second
            for measured data: 16-bit grey, dark 16-bit colour, and values in units of their own.
        luminance, colour: How much of each kind of noise to remove, from 0 to 300. The measured noise is 100.
        detail_kept: From 0 to 100. The higher, the more faint texture stays, with its grain.
        hot_pixels: "keep" or "remove".
        flat_area: (x, y, width, height) of a part with no texture, in which to measure the noise.
        amount, tones, mask, border: As for `surface_blur`.
    """
    layer = {
        "operation": "denoise",
        "method": text("method", method),
        "luminance": number("luminance", luminance),
        "colour": number("colour", colour),
        "detail_kept": number("detail_kept", detail_kept),
        "hot_pixels": text("hot_pixels", hot_pixels),
        "amount": number("amount", amount),
        "flat_area": None if flat_area is None else number_list("flat_area", flat_area, 4),
    }
    return _render(edit_of_layer(layer, tones, mask, border), array, device, range, queue)


def heal(
    array: _Array,
    spots: Iterable[Sequence[int]] = (),
    device: str | Device = "auto",
    *,
    blemishes: int = 0,
    amount: int = 100,
    mask: NDArray[Any] | None = None,
    range: Sequence[float] | None = None,
    queue: Any = None,
) -> _Array:
    """Fills spots with texture from nearby, in the tone of their surroundings. Gives a new array.

    Args:
        spots: Each is (x, y, radius), in pixels.
        blemishes: From 0 to 100. Above 0 it also finds and heals pimples on faces, the most visible first.
        amount, mask: As for `surface_blur`.
    """
    rows = [number_list("a spot", spot, 3).split(",") for spot in spots]
    layer = {
        "operation": "heal",
        "spots": [dict(zip(("x", "y", "radius"), row, strict=True)) for row in rows],
        "blemishes": number("blemishes", blemishes),
        "amount": number("amount", amount),
    }
    return _render(edit_of_layer(layer, None, mask, "repeat"), array, device, range, queue)


def apply(
    array: _Array,
    recipe: str | os.PathLike[str] | Mapping[str, Any] | None = None,
    device: str | Device = "auto",
    *,
    preset: str | None = None,
    range: Sequence[float] | None = None,
    queue: Any = None,
) -> _Array:
    """Applies a whole edit. Gives a new array of the same shape and type.

    Args:
        recipe: The path of a recipe or a sidecar, or a dict with a recipe's keys. In a dict, a layer's
            "mask" may be an array.
        preset: In place of a recipe, a name that `satin-cli presets` lists, such as "portrait".
        range: Takes the place of the recipe's own.
    """
    edit = stored_edit(recipe, preset)
    return _render(edit, array, device, edit.range() if range is None else range, queue)


def statistics(
    array: Any,
    device: str | Device = "auto",
    *,
    weights: str | Sequence[float] = "rec709",
    region: Sequence[int] | None = None,
    mask: NDArray[Any] | None = None,
    linear: bool = False,
    range: Sequence[float] | None = None,
    queue: Any = None,
) -> Statistics:
    """Measures luminance, from every pixel that is not fully transparent.

    Args:
        weights: "rec709", "rec601", or any three numbers for red, green and blue.
        region: (x, y, width, height) of the part to measure.
        mask: Measure only where this is at least half white.
        linear: Also measure linear light, taking the picture for sRGB.
    """
    if _pyopencl.is_device_array(array):
        queue = _pyopencl.queue_of(array, queue)
        array = _pyopencl.download(array, queue)
    figures, histograms = _engine.measure(
        as_picture(array, range is not None),
        _place(device, queue),
        None if range is None else number_list("range", range, 2),
        weights if isinstance(weights, str) else number_list("weights", weights, 3),
        None if region is None else number_list("region", region, 4),
        None if mask is None else as_mask(mask),
        bool(linear),
    )
    counts = np.array(histograms, np.int64)
    known = json.loads(figures) | {"histogram": counts[0], "channel_histograms": counts[1:]}
    return Statistics(**{field.name: known[field.name] for field in dataclasses.fields(Statistics)})


def devices() -> list[Device]:
    """Every device, best first and unusable ones last. The built-in engine is always among them."""
    return [Device(**facts) for facts in _engine.devices()]


def _place(device: str | Device, queue: Any) -> str | _engine.OwnQueue:
    name = device.id if isinstance(device, Device) else text("device", device)
    if queue is not None and name != "auto":
        raise ValueError(f'device="{name}" cannot go with a PyOpenCL queue, which has its own device')
    return name if queue is None else _pyopencl.engine_on(queue)


def _render(edit: _engine.Edit, array: _Array, device: str | Device, values: object, queue: Any) -> _Array:
    if _pyopencl.is_device_array(array):
        if values is not None:
            raise ValueError("range cannot go with a PyOpenCL array")
        queue = _pyopencl.queue_of(array, queue)
        _place(device, queue)
        read_masks(edit, cast(Any, array).shape)
        return cast(_Array, _pyopencl.render(edit, array, queue))
    source = as_picture(array, values is not None)
    read_masks(edit, source.shape)
    result = np.empty(source.shape, source.dtype)
    ends = None if values is None else number_list("range", values, 2)
    _engine.render(edit, source, result, _place(device, queue), ends)
    given = cast(NDArray[Any], array)
    return cast(_Array, result.reshape(given.shape).astype(given.dtype, copy=False))
