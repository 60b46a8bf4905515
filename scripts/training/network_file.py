"""An integer network, and its little-endian file. docs/networks.md lists the fields."""

import io
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from .design import CURVE_REACH, CURVE_STEPS, PAIR_LIMIT, Form, Kind, Layer

Array: TypeAlias = Any

MAGIC = b"SATINNET"
VERSION = 1
_HEADER = struct.Struct("<8sIHH")
_LAYER = struct.Struct("<8H")
_NO_SKIP = 0xFFFF
CURVE_SIZE = CURVE_REACH * CURVE_STEPS


@dataclass(frozen=True)
class IntegerLayer:
    shape: Layer
    weights: Array  # Rows x taps x input channels.
    multipliers: Array  # This and the next two have an entry for each row.
    biases: Array
    shifts: Array


@dataclass(frozen=True)
class Network:
    scales: Array  # In working units, for each of the 256 noise levels.
    strengths: Array  # The part of the correction that is applied at each level, in 128ths.
    curve: Array  # The positive half of the companding curve.
    probe: tuple[IntegerLayer, ...]
    denoiser: tuple[IntegerLayer, ...]


def largest_sums(weights: Array) -> Array:
    """For each row, the largest magnitude that its sum reaches on any bytes."""
    wide = weights.astype(np.int64)
    return 255 * np.maximum(wide.clip(min=0).sum((1, 2)), -wide.clip(max=0).sum((1, 2)))


def check(layer: IntegerLayer) -> None:
    """Raises ValueError unless the layer keeps the bounds that let an engine use 16 and 32 bits."""
    rows, taps, inputs = layer.weights.shape
    pairs = layer.weights.astype(np.int64).reshape(rows, taps, inputs // 2, 2)
    if any(((sign * pairs).clip(min=0).sum((1, 3)) > PAIR_LIMIT).any() for sign in (1, -1)):
        raise ValueError("the products of a pair of channels may overflow 16 bits")
    largest = largest_sums(layer.weights) * np.abs(layer.multipliers) + np.abs(layer.biases.astype(np.int64))
    if (largest >= 2**31).any() or (layer.shifts < 0).any() or (layer.shifts > 30).any():
        raise ValueError("the scaling of a sum may overflow 32 bits")


def write(network: Network, path: Path) -> None:
    parts = [_HEADER.pack(MAGIC, VERSION, len(network.probe), len(network.denoiser))]
    parts += [network.scales.astype("<u2").tobytes()]
    parts += [table.astype("u1").tobytes() for table in (network.strengths, network.curve)]
    for layer in network.probe + network.denoiser:
        check(layer)
        shape = layer.shape
        skip = _NO_SKIP if shape.skip is None else shape.skip
        fields = (shape.kind, shape.form, shape.source, skip, shape.inputs, shape.outputs, shape.depth, 0)
        parts.append(_LAYER.pack(*fields))
        parts += [part.astype("<i4").tobytes() for part in (layer.multipliers, layer.biases, layer.shifts)]
        parts.append(layer.weights.astype("i1").tobytes())
    path.write_bytes(b"".join(parts))


def read(path: Path) -> Network:
    stream = io.BytesIO(path.read_bytes())

    def take(size: int) -> bytes:
        data = stream.read(size)
        if len(data) < size:
            raise ValueError(f"{path}: is cut short")
        return data

    def numbers(kind: str, count: int) -> Array:
        return np.frombuffer(take(count * np.dtype(kind).itemsize), kind).astype(np.int32)

    def layer() -> IntegerLayer:
        kind, form, source, skip, inputs, outputs, depth, _ = _LAYER.unpack(take(_LAYER.size))
        added = None if skip == _NO_SKIP else skip
        shape = Layer(Kind(kind), Form(form), source, added, inputs, outputs, depth)
        multipliers, biases, shifts = (numbers("<i4", shape.rows) for _ in range(3))
        weights = numbers("i1", shape.rows * shape.columns).reshape(shape.rows, shape.side**2, inputs)
        result = IntegerLayer(shape, weights, multipliers, biases, shifts)
        check(result)
        return result

    magic, version, probe_count, denoiser_count = _HEADER.unpack(take(_HEADER.size))
    if (magic, version) != (MAGIC, VERSION):
        raise ValueError(f"{path}: is not a network of version {VERSION}")
    scales, strengths, curve = numbers("<u2", 256), numbers("u1", 256), numbers("u1", CURVE_SIZE)
    probe = tuple(layer() for _ in range(probe_count))
    return Network(scales, strengths, curve, probe, tuple(layer() for _ in range(denoiser_count)))
