"""Turns the float weights into an integer network.

The bound on pairs of channels leaves a weight of a 3 x 3 layer about six bits. So weights are rounded one at
a time, and those still unrounded make up for each error, as far as their inputs are correlated with its input
(Frantar et al., "GPTQ").
"""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from . import design
from .design import PAIR_LIMIT, Form, Kind, Layer, form_of
from .model import Model
from .network_file import CURVE_SIZE, Array, IntegerLayer, Network, largest_sums
from .parameters import Parameters

_DAMPING = 0.01
_MOST_PLACES = 200_000


def _moments(layer: Layer, source: Tensor) -> tuple[Array, Array]:
    """The mean and the covariance of what a row of weights multiplies."""
    patches = functional.unfold(source, layer.side, padding=layer.padding, stride=layer.stride)
    patches = patches.unflatten(1, (layer.inputs, -1)).permute(0, 3, 2, 1).reshape(-1, layer.columns)
    patches = patches[torch.randperm(len(patches), device=source.device)[:_MOST_PLACES]].double()
    return patches.mean(0).cpu().numpy(), patches.T.cov().cpu().numpy()


def _units(layer: Layer, weights: Array) -> Array:
    """For each row, the smallest unit at which its weights keep the bounds before they are rounded."""
    pairs = weights.reshape(layer.rows, -1, layer.inputs // 2, 2)
    sums = np.maximum(pairs.clip(min=0).sum((1, 3)), -pairs.clip(max=0).sum((1, 3))).max(1)
    return np.maximum(sums / PAIR_LIMIT, np.abs(weights).max(1) / 127).clip(min=1e-9)


def _rounded(layer: Layer, weights: Array, covariance: Array) -> Array:
    """Goes from the strongest input to the weakest. No weight takes more than its pair has room for."""
    variances = covariance.diagonal()
    order = np.argsort(-variances)
    damped = covariance[np.ix_(order, order)] + np.eye(len(order)) * (_DAMPING * variances.mean() + 1e-3)
    spread = np.linalg.cholesky(np.linalg.inv(damped)).T
    remaining = weights[:, order]
    result = np.zeros(weights.shape, np.int64)
    above, below = np.full((2, layer.inputs // 2, layer.rows), PAIR_LIMIT)
    for step, column in enumerate(order):
        pair = column % layer.inputs // 2
        chosen = np.rint(remaining[:, step]).clip(-below[pair], above[pair]).clip(-127, 127).astype(np.int64)
        above[pair] -= chosen.clip(min=0)
        below[pair] += chosen.clip(max=0)
        result[:, column] = chosen
        remaining[:, step:] -= np.outer(
            (remaining[:, step] - chosen) / spread[step, step], spread[step, step:]
        )
    return result


def _integer_layer(
    layer: Layer, siblings: tuple[Layer, ...], kernel: Tensor, bias: Tensor, source: Tensor
) -> IntegerLayer:
    if layer.kind is Kind.POOL:
        return IntegerLayer(layer, np.zeros((0, 1, layer.inputs), np.int32), *np.zeros((3, 0), np.int32))
    weights = kernel.flatten(1).double().cpu().numpy()
    mean, covariance = _moments(layer, source)
    units = _units(layer, weights)
    integers = _rounded(layer, weights / units[:, None], covariance)
    biases = bias.cpu().numpy() + (weights - integers * units[:, None]) @ mean
    return _scaled(layer, siblings, integers.reshape(layer.rows, -1, layer.inputs), units, biases)


def _scaled(
    layer: Layer, siblings: tuple[Layer, ...], weights: Array, factors: Array, biases: Array
) -> IntegerLayer:
    """Gives each row the largest shift at which its multiplier fits 16 bits and nothing overflows 32."""
    if layer.form is Form.WIDE:
        factors, biases = factors * 2**design.WIDE_BITS, biases * 2**design.WIDE_BITS
    biases = (
        biases + 0.5 + layer.form.zero - (0 if layer.skip is None else form_of(siblings, layer.skip).zero)
    )
    sums_at_zero = weights.sum((1, 2)) * form_of(siblings, layer.source).zero

    def at(shifts: Array) -> tuple[Array, Array]:
        multipliers = np.rint(factors * 2.0**shifts).astype(np.int64)
        return multipliers, np.rint(biases * 2.0**shifts).astype(np.int64) - sums_at_zero * multipliers

    shifts = np.full(layer.rows, 30)
    for _ in range(30):
        multipliers, offsets = at(shifts)
        shifts -= (multipliers >= 2**15) | (largest_sums(weights) * multipliers + np.abs(offsets) >= 2**31)
    multipliers, offsets = at(shifts)
    return IntegerLayer(layer, *(part.astype(np.int32) for part in (weights, multipliers, offsets, shifts)))


def quantise(parameters: Parameters, pictures: Tensor, sites: Tensor | None) -> Network:
    """`pictures` are typical inputs, from which each layer's correlations are measured."""
    shape = parameters.design
    model = Model(shape, pictures.shape[2], pictures.shape[3], pictures.device, rounds=True)
    model.sources = []
    with torch.no_grad():
        weights = parameters.in_counts(torch.float32)
        model.restore(weights, pictures, sites)
    count = len(shape.probe)
    layers = tuple(
        _integer_layer(layer, shape.probe if index < count else shape.denoiser, *weights[index], source)
        for index, (layer, source) in enumerate(zip(parameters.layers, model.sources, strict=True))
    )
    levels = design.LOWEST_LEVEL * np.exp2(np.arange(256) / design.LEVELS_PER_OCTAVE)
    scales = np.rint(np.hypot(levels, shape.least_scale) * design.ONE).astype(np.int32)
    strengths = np.full(256, 2**design.STRENGTH_BITS, np.int32)
    if shape.quiet_level is not None:
        octaves = ((np.arange(256) - shape.quiet_level) / design.LEVELS_PER_OCTAVE).clip(0, 1)
        strengths = np.rint(strengths * octaves).astype(np.int32)
    curve = np.arcsinh(np.arange(CURVE_SIZE) / design.CURVE_STEPS / design.KNEE)
    curve = np.rint(curve * 127 / np.arcsinh(design.CURVE_REACH / design.KNEE)).astype(np.int32)
    return Network(scales, strengths, curve, layers[:count], layers[count:])
