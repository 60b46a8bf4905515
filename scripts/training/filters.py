"""Filters for making training pairs. They take square batches, and wrap around at the border."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from .design import CELL, LEVELS_PER_OCTAVE, LOWEST_LEVEL


def frequencies(batch: Tensor) -> tuple[Tensor, Tensor]:
    """Down and across, in cycles a pixel, laid out as rfft2 gives them."""
    size = batch.shape[2]
    return torch.fft.fftfreq(size, device=batch.device)[:, None], torch.fft.rfftfreq(
        size, device=batch.device
    )


def gaussian(batch: Tensor, sigma: Tensor | float) -> Tensor:
    """The frequency response of a Gaussian blur."""
    down, across = frequencies(batch)
    return torch.exp(-2 * math.pi**2 * sigma**2 * (down**2 + across**2))


def filtered(batch: Tensor, response: Tensor) -> Tensor:
    return torch.fft.irfft2(torch.fft.rfft2(batch) * response, batch.shape[2:])


def blurred(batch: Tensor, sigma: Tensor | float) -> Tensor:
    return filtered(batch, gaussian(batch, sigma))


def luma(batch: Tensor) -> Tensor:
    return 0.299 * batch[:, :1] + 0.587 * batch[:, 1:2] + 0.114 * batch[:, 2:]


def rms(batch: Tensor) -> Tensor:
    return (batch.square().mean((1, 2, 3), keepdim=True) + 1e-14).sqrt()


def mixed(matrices: Tensor, batch: Tensor) -> Tensor:
    """Multiplies each picture's colours by its own 3 x 3 matrix."""
    red, green, blue = (matrices[:, :, index, None, None] * batch[:, index, None] for index in range(3))
    return red + green + blue


def to_linear(signal: Tensor) -> Tensor:
    return torch.where(signal <= 0.04045, signal / 12.92, ((signal.clamp(min=0) + 0.055) / 1.055) ** 2.4)


def to_srgb(light: Tensor) -> Tensor:
    return torch.where(light <= 0.0031308, light * 12.92, 1.055 * light.clamp(min=1e-4) ** (1 / 2.4) - 0.055)


def to_bytes(batch: Tensor) -> Tensor:
    return (batch.clamp(0, 1) * 255).round() / 255


def noise_levels(squared_noise: Tensor) -> Tensor:
    """The level that the probe should give each cell, from 0 to 255.

    A cell takes the noise of its noisiest neighbour, so that the level is still full at the edge of a frame.
    """
    cells = functional.avg_pool2d(squared_noise.mean(1, keepdim=True), CELL)
    cells = functional.avg_pool2d(functional.max_pool2d(cells, 3, 1, 1), 3, 1, 1, count_include_pad=False)
    return (LEVELS_PER_OCTAVE * torch.log2(cells.sqrt() / LOWEST_LEVEL)).clamp(2, 253)
