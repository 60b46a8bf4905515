"""The exact arithmetic of the layers. Tensors are rows x columns x channels of int32."""

from typing import Literal

import numpy as np

from .design import POOL_RADIUS, Kind, form_of
from .network_file import Array, IntegerLayer


def rounded_shift(values: Array, bits: int) -> Array:
    """Division by a power of two, with halves rounded up. Every shift in the reference is arithmetic."""
    return (values + (1 << bits >> 1)) >> bits


def rounded_quotient(values: Array, divisors: Array) -> Array:
    """Division by positive numbers, with halves rounded up, for negative values too."""
    return (values + (divisors >> 1)) // divisors


def window_sums(values: Array, taps: tuple[int, ...], border: Literal["constant", "edge"]) -> Array:
    """A separable filter with no rounding. Outside lie zeros ("constant") or the nearest place ("edge")."""
    height, width = values.shape[:2]
    reach = len(taps) // 2
    padded = np.pad(values, ((reach, reach), (reach, reach), (0, 0)), border)
    columns = sum(tap * padded[offset : offset + height] for offset, tap in enumerate(taps))
    return sum(tap * np.asarray(columns)[:, offset : offset + width] for offset, tap in enumerate(taps))


def _pooled(cells: Array) -> Array:
    """The mean over the cells of a window that lie in the picture, weighted by their first channel."""
    weights = (cells[..., :1] ** 2 >> 8) + 1
    box = (1,) * (2 * POOL_RADIUS + 1)
    totals = window_sums(weights, box, "constant")
    return rounded_quotient(window_sums(cells * weights, box, "constant"), totals)


def _sums(layer: IntegerLayer, source: Array, zero: int) -> Array:
    """The sums of bytes times weights. Outside the grid lies the byte that stands for zero.

    NumPy multiplies matrices of float32 many times as fast as those of int32. No sum of these products
    reaches 2^24, in any order, so each is exactly the integer.
    """
    side, stride = layer.shape.side, layer.shape.stride
    height, width = source.shape[0] // stride, source.shape[1] // stride
    if layer.shape.kind is Kind.SQUARE:
        source = np.pad(source, ((1, 1), (1, 1), (0, 0)), constant_values=zero)
    source = source.astype(np.float32)
    sums = np.zeros((height, width, layer.shape.rows), np.float32)
    for tap in range(side**2):
        window = source[tap // side :: stride, tap % side :: stride][:height, :width]
        sums += window @ layer.weights[:, tap].T.astype(np.float32)
    return sums.astype(np.int32)


def to_places(blocks: Array) -> Array:
    """Spreads channels over 2 x 2 places: a quarter each to top left, top right, bottom left and right."""
    height, width = blocks.shape[:2]
    return blocks.reshape(height, width, 2, 2, -1).swapaxes(1, 2).reshape(2 * height, 2 * width, -1)


def to_blocks(places: Array) -> Array:
    """The inverse of to_places."""
    height, width = places.shape[0] // 2, places.shape[1] // 2
    return places.reshape(height, 2, width, 2, -1).swapaxes(1, 2).reshape(height, width, -1)


def run(layers: tuple[IntegerLayer, ...], inputs: list[Array]) -> Array:
    """The last layer's result. A bias holds the rounding, and the zeros of the source, skip and result."""
    shapes = tuple(layer.shape for layer in layers)
    tensors = list(inputs)
    for layer in layers:
        shape = layer.shape
        if shape.kind is Kind.POOL:
            tensors.append(_pooled(tensors[shape.source]))
            continue
        sums = _sums(layer, tensors[shape.source], form_of(shapes, shape.source).zero)
        result = (sums * layer.multipliers + layer.biases) >> layer.shifts
        if shape.kind is Kind.UP:
            result = to_places(result)
        if shape.skip is not None:
            result = result + tensors[shape.skip]
        tensors.append(result.clip(*shape.form.limits))
    return tensors[-1]
