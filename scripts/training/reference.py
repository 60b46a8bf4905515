"""The exact arithmetic around the layers: from working samples to the noise map and the correction.

Pictures are rows x columns x 3 of int32, and their sides are multiples of a cell. No value leaves 32 bits.
`sites` gives each pixel of a mosaic its colour (0, 1 or 2), and is None where pixels have all three.
"""

from dataclasses import dataclass

import numpy as np

from .design import (
    CURVE_STEPS,
    DEPTHS,
    GATE_LIMIT,
    MAP_CHANNELS,
    ONE,
    PROBE_SCALE,
    SITE_CODES,
    STRENGTH_BITS,
    WIDE_BITS,
)
from .integer_layers import rounded_quotient, rounded_shift, run, to_blocks, to_places, window_sums
from .network_file import CURVE_SIZE, Array, Network


@dataclass(frozen=True)
class Bands:
    """A picture split by size of detail. All but `base` are luma and two chromas."""

    base: Array  # Red, green and blue: the picture itself, or a mosaic's linear demosaic.
    fine: Array
    middle: Array
    means: list[Array]  # Over the places of each depth.
    sites: Array | None


def _to_luma_chroma(rgb: Array) -> Array:
    red, green, blue = np.moveaxis(rgb, -1, 0)
    return rounded_shift(np.stack([red + 2 * green + blue, 2 * (red - blue), 2 * green - red - blue], -1), 2)


def to_rgb(values: Array) -> Array:
    luma, orange, green = np.moveaxis(values, -1, 0)
    return np.stack([luma - green + orange, luma + green, luma - green - orange], -1)


def _blurred(values: Array) -> Array:
    return rounded_shift(window_sums(values, (1, 2, 1), "edge"), 4)


def _halved(values: Array) -> Array:
    return rounded_shift(values[::2, ::2] + values[::2, 1::2] + values[1::2, ::2] + values[1::2, 1::2], 2)


def _enlarged(values: Array, doublings: int) -> Array:
    """Bilinear interpolation between the centres of places, rounded once. Outside lies the nearest place."""
    factor = 1 << doublings
    for _ in range(2):
        last = len(values) - 1
        before, part = np.divmod(2 * np.arange(len(values) * factor, dtype=np.int32) + 1 - factor, 2 * factor)
        part = part[:, None, None]
        values = (
            values[before.clip(0, last)] * (2 * factor - part) + values[(before + 1).clip(0, last)] * part
        )
        values = values.swapaxes(0, 1)
    return rounded_shift(values, 2 * doublings + 2)


def _own(rgb: Array, sites: Array) -> Array:
    return np.take_along_axis(rgb, sites[..., None], -1)


def split(picture: Array, sites: Array | None) -> Bands:
    """A mosaic's demosaic gives all three smooth colours the fine detail of the one that was measured."""
    known = np.ones_like(picture) if sites is None else (sites[..., None] == np.arange(3)).astype(np.int32)
    binomial = (1, 4, 6, 4, 1)
    counts = window_sums(known, binomial, "constant")
    smooth = rounded_quotient(window_sums(picture * known, binomial, "constant"), np.maximum(counts, 1))
    base = picture
    if sites is not None:
        # A picture smaller than its pattern may lack a colour.
        smooth = np.where(counts > 0, smooth, _own(picture, sites))
        base = smooth + _own(picture - smooth, sites)
    whole, smooth = _to_luma_chroma(base), _to_luma_chroma(smooth)
    means = [_halved(whole)]
    while len(means) < DEPTHS:
        means.append(_halved(means[-1]))
    return Bands(base, whole - smooth, smooth - _enlarged(_blurred(means[1]), 2), means, sites)


def _companded(network: Network, values: Array, scales: Array, octaves: int) -> Array:
    """The byte for values / scales * 2^octaves. It is odd in the value, so it favours neither sign."""
    inverses = CURVE_STEPS * ONE // scales
    index = rounded_shift(np.minimum(np.abs(values), ONE) * inverses, 16 - octaves)
    return 128 + np.sign(values) * network.curve[np.minimum(index, CURVE_SIZE - 1)]


def _inputs(network: Network, bands: Bands, maps: list[Array], scales: list[Array]) -> list[Array]:
    """The detail, and the guide of each depth."""
    detail = to_blocks(bands.fine + bands.middle)
    # Luma comes a second time at a quarter of the gain, where the curve leaves strong edges their shape.
    gains = [_companded(network, detail, scales[0], 0), _companded(network, detail[..., ::3], scales[0], -2)]
    tensors = [np.concatenate(gains, -1)]
    for depth, mean in enumerate(bands.means):
        guide = np.full((*mean.shape[:2], 8), 128, np.int32)
        if depth > 0:
            guide[..., :3] = _companded(network, mean - _blurred(mean), scales[depth], depth)
        elif bands.sites is not None:
            guide[..., :4] += to_blocks(np.array(SITE_CODES, np.int32)[bands.sites][..., None])
        guide[..., 4:7] = (rounded_shift(mean, 8) + [0, 128, 128]).clip(0, 255)
        tensors.append(np.concatenate([guide, maps[depth]], -1))
    return tensors


def noise_map(network: Network, bands: Bands) -> Array:
    """Eight bytes for each cell. The first is the noise level."""
    blank = [np.full((*mean.shape[:2], MAP_CHANNELS), 128, np.int32) for mean in bands.means]
    inputs = _inputs(network, bands, blank, [np.int32(PROBE_SCALE)] * DEPTHS)
    return _blurred(run(network.probe, inputs)[..., :MAP_CHANNELS])


def correction(network: Network, bands: Bands, cells: Array) -> Array:
    """What to add to the base, as luma and two chromas, given the noise map `cells`.

    Beside a correction of its own, the network gives gates: the parts of the fine and the middle band to take
    away. So it can cancel noise exactly without carrying that noise through its bytes.
    """
    maps = [_enlarged(cells, DEPTHS - 1 - depth) for depth in range(DEPTHS)]
    scales = [network.scales[values[..., :1]] for values in maps]
    result = run(network.denoiser, _inputs(network, bands, maps, scales))
    limit = GATE_LIMIT << WIDE_BITS
    gates = result[..., 12:].clip(-limit, limit).repeat(2, 0).repeat(2, 1)
    change = to_places(rounded_shift(result[..., :12] * scales[0], WIDE_BITS)).clip(-ONE, ONE)
    change -= rounded_shift(gates[..., [2, 3, 3]] * bands.middle, WIDE_BITS)
    fine = bands.fine.copy()
    if bands.sites is not None:
        # While the gate is 0, a site keeps its measured colour, and only differences of colours change.
        own = _own(to_rgb(change), bands.sites)
        change[..., :1] -= own
        fine[..., :1] -= own
    change -= rounded_shift(gates[..., [0, 1, 1]] * fine, WIDE_BITS)
    strengths = network.strengths[maps[0][..., :1]].repeat(2, 0).repeat(2, 1)
    return rounded_shift(change * strengths, STRENGTH_BITS)


def restore(network: Network, picture: Array, sites: Array | None) -> tuple[Array, Array]:
    """The base, and its correction at full strength."""
    bands = split(picture, sites)
    return bands.base, correction(network, bands, noise_map(network, bands))
