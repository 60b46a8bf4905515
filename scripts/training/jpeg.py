"""What saving and opening a JPEG does to a batch, with a quality for each picture."""

import math
import random

import torch
from torch import Tensor
from torch.nn import functional

from .chance import happens, log_uniform, uniform
from .filters import luma, to_bytes

# The example tables of ITU-T T.81, annex K, which most encoders scale.
_LUMA_TABLE = (
    (16, 11, 10, 16, 24, 40, 51, 61),
    (12, 12, 14, 19, 26, 58, 60, 55),
    (14, 13, 16, 24, 40, 57, 69, 56),
    (14, 17, 22, 29, 51, 87, 80, 62),
    (18, 22, 37, 56, 68, 109, 103, 77),
    (24, 35, 55, 64, 81, 104, 113, 92),
    (49, 64, 78, 87, 103, 121, 120, 101),
    (72, 92, 95, 98, 112, 100, 103, 99),
)
_CHROMA_TABLE = (
    (17, 18, 24, 47, 99, 99, 99, 99),
    (18, 21, 26, 66, 99, 99, 99, 99),
    (24, 26, 56, 99, 99, 99, 99, 99),
    (47, 66, 99, 99, 99, 99, 99, 99),
    *[(99,) * 8] * 4,
)


def _steps(table: tuple[tuple[int, ...], ...], quality: Tensor) -> Tensor:
    """Some tables are flattened or turned, as those of cameras and of other encoders are."""
    steps = torch.tensor(table, device=quality.device).float()
    steps = torch.where(happens(quality, 0.15), steps.T, steps)
    flattened = 30 * (steps / 30) ** uniform(quality, 0.3, 1.1) * log_uniform(quality, 0.7, 1.3)
    steps = torch.where(happens(quality, 0.2), flattened, steps)
    percent = torch.where(quality < 50, 5000 / quality, 200 - 2 * quality)
    return (steps * percent / 100 + 0.5).floor().clamp(1, 255)


def _quantised(planes: Tensor, steps: Tensor) -> Tensor:
    """The planes count in levels, about zero."""
    index = torch.arange(8, device=planes.device)
    basis = torch.cos((2 * index + 1) * index[:, None] * math.pi / 16) / 2
    basis[0] /= math.sqrt(2)
    height, width = planes.shape[2:]
    down, across = (torch.block_diag(*[basis] * (size // 8)) for size in (height, width))
    steps = steps.repeat(1, 1, height // 8, width // 8)
    coefficients = (down @ planes.round() @ across.T / steps).round() * steps
    return (down.T @ coefficients @ across).round().clamp(-128, 127)


def _saved(batch: Tensor, quality: Tensor, subsampling: tuple[int, int]) -> Tensor:
    levels = to_bytes(batch) * 255
    grey = luma(levels)
    chroma = torch.cat([(levels[:, 2:] - grey) / 1.772, (levels[:, :1] - grey) / 1.402], 1)
    chroma = _quantised(functional.avg_pool2d(chroma, subsampling), _steps(_CHROMA_TABLE, quality))
    blue, red = functional.interpolate(chroma, batch.shape[2:], mode="bilinear").round().split(1, 1)
    grey = _quantised(grey - 128, _steps(_LUMA_TABLE, quality)) + 128
    colours = [grey + 1.402 * red, grey - 0.344136 * blue - 0.714136 * red, grey + 1.772 * blue]
    return to_bytes(torch.cat(colours, 1) / 255)


def compressed(batch: Tensor, quality: Tensor) -> Tensor:
    """Most blocks start at the corner. The others lie as they do in a picture that was cropped or turned."""
    kinds = (
        ((2, 2), False),
        ((2, 2), False),
        ((2, 2), False),
        ((2, 2), True),
        ((1, 1), None),
        ((1, 2), None),
    )
    order = torch.randperm(len(batch), device=batch.device)
    result = torch.empty_like(batch)
    for chosen, (subsampling, is_moved) in zip(order.chunk(len(kinds)), kinds, strict=False):
        moves = random.random() < 0.4 if is_moved is None else is_moved
        down, across = (random.randrange(16), random.randrange(16)) if moves else (0, 0)
        saved = _saved(batch[chosen].roll((down, across), (2, 3)), quality[chosen], subsampling)
        result[chosen] = saved.roll((-down, -across), (2, 3))
    return result
