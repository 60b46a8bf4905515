"""Random numbers with one value for each picture of a batch, shaped to multiply that batch."""

import math

import torch
from torch import Tensor
from torch.nn import functional


def uniform(batch: Tensor, low: float, high: float, channels: int = 1) -> Tensor:
    return low + (high - low) * torch.rand(len(batch), channels, 1, 1, device=batch.device)


def log_uniform(batch: Tensor, low: float, high: float, channels: int = 1) -> Tensor:
    return uniform(batch, math.log(low), math.log(high), channels).exp()


def happens(batch: Tensor, probability: float) -> Tensor:
    return uniform(batch, 0, 1) < probability


def sometimes(probability: float, changed: Tensor, otherwise: Tensor | float) -> Tensor:
    return torch.where(happens(changed, probability), changed, otherwise)


def smooth_field(batch: Tensor, knots: int, channels: int = 1) -> Tensor:
    """Normal numbers at knots x knots places, interpolated to the pictures' size."""
    coarse = torch.randn(len(batch), channels, knots, knots, device=batch.device)
    return functional.interpolate(coarse, batch.shape[2:], mode="bicubic", align_corners=True)


def lines(batch: Tensor, channels: int = 1) -> Tensor:
    """Normal numbers that are equal along each row, or each column: a camera may be held either way."""
    rows = torch.randn(len(batch), channels, batch.shape[2], 1, device=batch.device)
    return torch.where(happens(batch, 0.65), rows, rows.mT)


def shares(count: int, parts: tuple[float, ...]) -> list[int]:
    """Divides a count in proportion. The first part takes what rounding leaves."""
    others = [max(1, round(count * part / sum(parts))) for part in parts[1:]]
    return [count - sum(others), *others]
