"""The simulated camera's sensor: its colours, noise and mosaic, and the demosaics that shape that noise."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from .chance import happens, lines, log_uniform, sometimes, uniform
from .filters import mixed
from .samples import BAYER


@dataclass(frozen=True)
class Colours:
    """How each picture's camera sees: raw light times `gains`, and then `matrix`, is linear sRGB."""

    gains: Tensor
    matrix: Tensor

    def to_raw(self, light: Tensor) -> Tensor:
        return mixed(torch.linalg.inv_ex(self.matrix).inverse, light) / self.gains

    def from_raw(self, raw: Tensor) -> Tensor:
        return mixed(self.matrix, raw * self.gains)


def random_colours(batch: Tensor) -> Colours:
    """Matrices take from each colour's neighbours, and keep white. Gains span tungsten to shade."""
    neighbours = torch.tensor([[0, 0.7, 0.15], [0.25, 0, 0.45], [0.08, 0.6, 0]], device=batch.device)
    taken = neighbours * uniform(batch, 0.4, 1.4, 9).view(-1, 3, 3) * uniform(batch, 0.3, 1.3)[:, 0]
    warmth = log_uniform(batch, 0.7, 1.45)
    red, blue = uniform(batch, 1.6, 2.3) / warmth, uniform(batch, 1.45, 2.0) * warmth
    return Colours(
        torch.cat([red, torch.ones_like(red), blue], 1), torch.diag_embed(1 + taken.sum(2)) - taken
    )


def mosaic_sites(batch: Tensor, pattern: tuple[tuple[int, ...], ...], is_shifted: bool) -> Tensor:
    """1 where a colour is measured."""
    period = len(pattern)
    steps = torch.arange(batch.shape[2], device=batch.device)
    down, across = ((steps + uniform(batch, 0, period * is_shifted).long()) % period for _ in range(2))
    colours = torch.tensor(pattern, device=batch.device)[down.mT, across]
    return (colours == torch.arange(3, device=batch.device)[:, None, None]).float()


def exposed(raw: Tensor, electrons: Tensor, read_noise: Tensor) -> Tensor:
    """Shot noise, read noise with some long tails, and row noise. `electrons` is the count at white."""
    tails = 1 + (torch.rand_like(raw) < sometimes(0.3, log_uniform(raw, 1e-3, 0.05), 0)) * 2
    rows = lines(raw) * sometimes(0.25, log_uniform(raw, 0.05, 0.6), 0)
    return (
        torch.poisson(raw.clamp(min=0) * electrons) + (torch.randn_like(raw) * tails + rows) * read_noise
    ) / electrons


def _neighbours(planes: Tensor, distance: int, axis: int) -> Tensor:
    return (planes.roll(distance, axis) + planes.roll(-distance, axis)) / 2


def demosaiced(noise: Tensor) -> Tensor:
    """Keeps a Bayer mosaic of the noise and fills it in again, each picture in its own way.

    The ways range from bilinear, through corrected by gradients, to choosing a direction at each pixel.
    """
    sites = mosaic_sites(noise, BAYER, is_shifted=True)
    mosaic = (noise * sites).sum(1, keepdim=True)
    is_coupled = happens(noise, 0.8)
    correction = is_coupled * uniform(noise, 0, 0.9).clamp(max=0.5)
    guesses, changes = [], []
    for axis in (2, 3):
        curvature = mosaic - _neighbours(mosaic, 2, axis)
        guesses.append(_neighbours(mosaic, 1, axis) + correction * curvature)
        change = (mosaic.roll(1, axis) - mosaic.roll(-1, axis)).abs() + 2 * curvature.abs()
        changes.append(sometimes(0.5, functional.avg_pool2d(change, 3, 1, 1), change))
    lean = (changes[0] - changes[1]) / (changes[0] + changes[1] + 1e-12)
    across = torch.sigmoid(lean * sometimes(0.6, log_uniform(noise, 2, 50), 0))
    green = torch.where(sites[:, 1:2] > 0, mosaic, guesses[0].lerp(guesses[1], across))

    shared = green * is_coupled * uniform(noise, 0.5, 1.5).clamp(max=1)
    others = (mosaic - shared) * sites[:, ::2]
    for axis in (2, 3):
        others = others + _neighbours(others, 1, axis)
    red, blue = (others + shared).split(1, 1)
    return torch.cat([red, green, blue], 1)
