"""The arithmetic of reference.py in floats, with gradients. The two files have the same steps and names.

Pictures are batch x 3 x rows x columns, with 1 as full scale. The layers' tensors are batch x rows x columns
x channels, in counts of a byte less its zero. `sites` is 1 where a colour was measured.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import torch
from torch import Tensor
from torch.nn import functional

from . import design
from .design import CELL, DEPTHS, MAP_CHANNELS, Design, Form, Kind, Layer
from .network_file import Array
from .parameters import Parameters

Weights: TypeAlias = list[tuple[Tensor, Tensor]]


def _filter_matrix(size: int, taps: tuple[int, ...], repeats_edge: bool) -> Tensor:
    places = torch.arange(size)
    matrix = torch.zeros(size, size)
    for offset, tap in enumerate(taps, -(len(taps) // 2)):
        nearest = (places + offset).clamp(0, size - 1)
        matrix[places, nearest] += tap * ((nearest == places + offset) | repeats_edge)
    return matrix / matrix.sum(1, keepdim=True)


def _enlarging_matrix(size: int, factor: int) -> Tensor:
    return functional.interpolate(torch.eye(size)[None], scale_factor=factor, mode="linear")[0].T


def _filters(size: int) -> dict[str, Tensor]:
    """Every filter along one axis, as a matrix. Products of matrices are quick to run and to compile."""
    cells = size // CELL
    filters = {
        "smooth": _filter_matrix(size, (1, 4, 6, 4, 1), False),
        "local": _enlarging_matrix(size // 4, 4) @ _filter_matrix(size // 4, (1, 2, 1), True),
        "pool": _filter_matrix(cells, (1,) * (2 * design.POOL_RADIUS + 1), False),
    }
    for depth in range(DEPTHS):
        filters[f"blur{depth}"] = _filter_matrix(size >> (depth + 1), (1, 2, 1), True)
        filters[f"map{depth}"] = _enlarging_matrix(cells, 1 << (DEPTHS - 1 - depth))
    return filters


def _to_luma_chroma(rgb: Tensor) -> Tensor:
    red, green, blue = rgb.unbind(1)
    return torch.stack([red + 2 * green + blue, 2 * (red - blue), 2 * green - red - blue], 1) / 4


def to_rgb(values: Tensor) -> Tensor:
    luma, orange, green = values.unbind(1)
    return torch.stack([luma - green + orange, luma + green, luma - green - orange], 1)


def _to_blocks(picture: Tensor) -> Tensor:
    batch, channels, height, width = picture.shape
    blocks = picture.reshape(batch, channels, height // 2, 2, width // 2, 2).permute(0, 2, 4, 3, 5, 1)
    return blocks.reshape(batch, height // 2, width // 2, 4 * channels)


def _to_places(blocks: Tensor) -> Tensor:
    batch, height, width, _ = blocks.shape
    places = blocks.reshape(batch, height, width, 2, 2, -1).transpose(2, 3)
    return places.reshape(batch, 2 * height, 2 * width, -1)


def _channels_last(tensor: Tensor) -> Tensor:
    return tensor.permute(0, 2, 3, 1)


def _channels_first(tensor: Tensor) -> Tensor:
    return tensor.permute(0, 3, 1, 2)


def _companded(values: Tensor) -> Tensor:
    bounded = values.clamp(-design.CURVE_REACH, design.CURVE_REACH)
    return torch.asinh(bounded / design.KNEE) * (127 / math.asinh(design.CURVE_REACH / design.KNEE))


@dataclass(frozen=True)
class Bands:
    base: Tensor
    fine: Tensor
    middle: Tensor
    means: list[Tensor]
    coarse: list[Tensor]  # Each mean less its blur.
    own: Tensor | None  # As `sites`, but 0 throughout where pixels have all three colours.


class Result(NamedTuple):
    base: Tensor
    change: Tensor
    level: Tensor  # Of each cell, from 0 to 255.
    crowding: Tensor  # How far the layers' results reach into the last quarter of their range, and beyond.


class Model:
    """A design on pictures of one size. Unless it `rounds`, bytes are only clamped."""

    def __init__(self, shape: Design, height: int, width: int, device: str, rounds: bool) -> None:
        self.design = shape
        self.rounds = rounds
        self.sources: list[Tensor] | None = None  # If it is a list, each layer adds its input.
        self._down = {name: matrix.contiguous().to(device) for name, matrix in _filters(height).items()}
        self._across = {name: matrix.T.contiguous().to(device) for name, matrix in _filters(width).items()}

    def _filtered(self, name: str, picture: Tensor) -> Tensor:
        return self._down[name] @ (picture @ self._across[name])

    def _rounded(self, values: Tensor) -> Tensor:
        """The gradient passes as if nothing were rounded."""
        return values + (values.round() - values).detach() if self.rounds else values

    def _split(self, picture: Tensor, sites: Tensor | None) -> Bands:
        base, own = picture, None
        if sites is None:
            smooth = self._filtered("smooth", picture)
        else:
            smooth = self._filtered("smooth", picture * sites) / self._filtered("smooth", sites).clamp(
                min=1e-6
            )
            is_mosaic = sites.sum(1, keepdim=True) == 1
            own = sites * is_mosaic
            base = torch.where(is_mosaic, smooth + ((picture - smooth) * own).sum(1, keepdim=True), picture)
        whole, smooth = _to_luma_chroma(base), _to_luma_chroma(smooth)
        means = [functional.avg_pool2d(whole, 2)]
        while len(means) < DEPTHS:
            means.append(functional.avg_pool2d(means[-1], 2))
        coarse = [mean - self._filtered(f"blur{depth}", mean) for depth, mean in enumerate(means)]
        return Bands(base, whole - smooth, smooth - self._filtered("local", means[1]), means, coarse, own)

    def _inputs(self, bands: Bands, maps: list[Tensor], scales: list[Tensor]) -> list[Tensor]:
        detail = _to_blocks(bands.fine + bands.middle) / scales[0]
        tensors = [self._rounded(_companded(torch.cat([detail, detail[..., ::3] / 4], -1)))]
        for depth, mean in enumerate(bands.means):
            colour = _channels_last(mean) * 256
            blank = torch.zeros_like(colour[..., :1])
            if depth > 0:
                first = [_companded(_channels_last(bands.coarse[depth]) * 2**depth / scales[depth]), blank]
            elif bands.own is not None:
                codes = sum(code * bands.own[:, index, None] for index, code in enumerate(design.SITE_CODES))
                first = [_to_blocks(codes)]
            else:
                first = [blank] * 4
            guide = torch.cat([*first, colour[..., :1] - 128, colour[..., 1:], blank, maps[depth]], -1)
            tensors.append(self._rounded(guide.clamp(-128, 127)))
        return tensors

    def _pooled(self, cells: Tensor) -> Tensor:
        weights = (cells[:, :1] + 128) ** 2 / 256 + 0.5
        return self._filtered("pool", cells * weights) / self._filtered("pool", weights)

    def _run(
        self, layers: tuple[Layer, ...], weights: Weights, inputs: list[Tensor]
    ) -> tuple[Tensor, Tensor]:
        """The last layer's result, and the crowding, for which a few pictures of the batch are enough."""
        crowding = []
        dtype = weights[0][0].dtype
        tensors = [tensor.to(dtype) for tensor in inputs]
        for layer, (kernel, bias) in zip(layers, weights, strict=True):
            source = _channels_first(tensors[layer.source])
            if self.sources is not None:
                self.sources.append(source)
            if layer.kind is Kind.POOL:
                result = _channels_last(self._pooled(source.float()))
            else:
                sums = functional.conv2d(source, _channels_first(kernel), None, layer.stride, layer.padding)
                result = _channels_last(sums).float() + bias
            if layer.kind is Kind.UP:
                result = _to_places(result)
            if layer.skip is not None:
                result = result + tensors[layer.skip]
            if layer.form is not Form.WIDE:
                low, high = (0, 255) if layer.form is Form.RECTIFIED else (-128, 127)
                crowding.append(
                    ((result[:4].abs() if low else result[:4]) / high - 0.75).relu().square().mean()
                )
                result = self._rounded(result.clamp(low, high)).to(dtype)
            tensors.append(result)
        return tensors[-1].float(), torch.stack(crowding).sum()

    def _noise_map(self, weights: Weights, bands: Bands) -> tuple[Tensor, Tensor]:
        blank = [mean.new_zeros(len(mean), *mean.shape[2:], MAP_CHANNELS) for mean in bands.means]
        scale = bands.base.new_full((), design.PROBE_SCALE / design.ONE)
        cells, crowding = self._run(self.design.probe, weights, self._inputs(bands, blank, [scale] * DEPTHS))
        cells = self._filtered(f"blur{DEPTHS - 1}", _channels_first(cells[..., :MAP_CHANNELS]))
        return self._rounded(cells), crowding

    def _correction(self, weights: Weights, bands: Bands, cells: Tensor) -> tuple[Tensor, Tensor]:
        maps = [
            self._rounded(_channels_last(self._filtered(f"map{depth}", cells))) for depth in range(DEPTHS)
        ]
        octaves = [(values[..., :1].detach() + 128) / design.LEVELS_PER_OCTAVE for values in maps]
        levels = [design.LOWEST_LEVEL * torch.exp2(octave) for octave in octaves]
        scales = [(level**2 + self.design.least_scale**2).sqrt() for level in levels]
        result, crowding = self._run(self.design.denoiser, weights, self._inputs(bands, maps, scales))
        gates = result[..., 12:].clamp(-design.GATE_LIMIT, design.GATE_LIMIT)
        gates = _channels_first(_to_places(gates.repeat(1, 1, 1, 4)))
        change = _channels_first(_to_places(result[..., :12] * scales[0]))
        change = change - torch.cat([gates[:, 2:], gates[:, 3:]], 1) * bands.middle
        fine = bands.fine
        if bands.own is not None:
            own = functional.pad((to_rgb(change) * bands.own).sum(1, keepdim=True), (0, 0, 0, 0, 0, 2))
            change, fine = change - own, fine - own
        change = change - torch.cat([gates[:, :2], gates[:, 1:2]], 1) * fine
        if self.design.quiet_level is not None:
            strength = (octaves[0] - self.design.quiet_level / design.LEVELS_PER_OCTAVE).clamp(0, 1)
            change = change * _channels_first(_to_places(strength.repeat(1, 1, 1, 4)))
        return change, crowding

    def restore(self, weights: Weights, picture: Tensor, sites: Tensor | None) -> Result:
        bands = self._split(picture, sites)
        count = len(self.design.probe)
        cells, in_probe = self._noise_map(weights[:count], bands)
        # The level learns from the true noise alone, so that it stays a measurement.
        steering = torch.cat([cells[:, :1].detach(), cells[:, 1:]], 1)
        change, in_denoiser = self._correction(weights[count:], bands, steering)
        return Result(bands.base, change, cells[:, :1] + 128, in_probe + in_denoiser)


def restore_in_floats(parameters: Parameters, picture: Array, sites: Array | None) -> tuple[Array, Array]:
    """Stands in for reference.restore, to measure what the integers cost."""
    device = parameters.weights.device
    model = Model(parameters.design, picture.shape[0], picture.shape[1], device, rounds=False)
    known = None
    if sites is not None:
        known = _channels_first(functional.one_hot(torch.from_numpy(sites)[None], 3)).float().to(device)
    with torch.no_grad():
        batch = _channels_first(torch.from_numpy(picture)[None]).to(device) / design.ONE
        parts = model.restore(parameters.in_counts(torch.float32), batch, known)[:2]
    base, change = ((_channels_last(part)[0] * design.ONE).round().int().cpu().numpy() for part in parts)
    return base, change
