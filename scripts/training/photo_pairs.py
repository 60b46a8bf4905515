"""The mix of pairs that the photo network learns from, and how its result is judged."""

import torch
from torch import Tensor

from . import developed_noise
from .chance import happens, log_uniform, shares, sometimes, uniform
from .filters import blurred, luma, noise_levels, to_bytes
from .scenes import Scenes, weaves

_REAL_SHARE = 39
_KINDS = (
    (developed_noise.from_camera, 33),
    (developed_noise.from_plain_developer, 16),
    (developed_noise.white, 20),
    (developed_noise.grain, 3),
    (developed_noise.jpeg_only, 19),
)
_UNTOUCHED_SHARE = 3
_FRAMED_PART = 0.09
# An error well under this no longer counts, or clean pictures would take all the effort.
_LEAST_ERROR = 0.8 / 255


def _real(crops: Tensor, others: Tensor) -> tuple[Tensor, Tensor]:
    """There are few real pairs, so they are varied in ways that keep their noise real.

    Their scenes would soon be known by heart. So some are blended with another pair, and some are shaded by
    a weave or by one of the `others`.
    """
    crops = crops.lerp(crops.roll(1, 0), sometimes(0.15, uniform(crops, 0.1, 0.5), 0))
    noisy, clean = crops.chunk(2, 1)
    noisy = clean + (noisy - clean) * sometimes(0.3, uniform(clean, 0.5, 1.1), 1)
    detail = luma(others - blurred(others, 12.0))
    shading = sometimes(0.4, weaves(clean) ** 1.4, torch.exp(detail * uniform(clean, 0.7, 3.5)))
    shading = blurred(shading, uniform(clean, 0.6, 1.5))
    is_swapped = happens(clean, 0.1)
    gains = sometimes(0.6, log_uniform(clean, 0.75, 1.6) * uniform(clean, 0.85, 1.15, 3), 1)
    gains = gains * sometimes(0.33, shading, 1)
    noisy, clean = (torch.where(is_swapped, half.flip(1), half) * gains for half in (noisy, clean))
    return noisy, clean.clamp(0, 1)


def _outside_rectangle(batch: Tensor) -> Tensor:
    places = torch.linspace(0, 1, batch.shape[2], device=batch.device)
    down, across = (
        (places < uniform(batch, -0.4, 0.55)) | (places > uniform(batch, 0.6, 2.0)) for _ in range(2)
    )
    return down.mT | across


def make(scenes: Scenes, count: int) -> dict[str, Tensor]:
    *counts, untouched, real = shares(count, (*(share for _, share in _KINDS), _UNTOUCHED_SHARE, _REAL_SHARE))
    if scenes.pairs is None:
        counts[1], real = counts[1] + real, 0
    *crops, kept, others = scenes.clean(count).split([*counts, untouched, real])
    pairs = [spoil(clean) for (spoil, _), clean in zip(_KINDS, crops, strict=True)]
    kept = developed_noise.with_faint_grain(kept)
    pairs.append((sometimes(0.85, to_bytes(kept), kept),) * 2)
    if scenes.pairs is not None:
        pairs.append(_real(scenes.pairs.crops(real), others))
    noisy, clean = (torch.cat(halves) for halves in zip(*pairs, strict=True))

    framed = torch.randperm(count, device=noisy.device)[: max(1, round(count * _FRAMED_PART))]
    frames = to_bytes(scenes.frames(len(framed)))
    outside = _outside_rectangle(frames)
    for half in (noisy, clean):
        half[framed] = torch.where(outside, frames, half[framed])

    is_grey = happens(noisy, 0.08)
    noisy, clean = (torch.where(is_grey, luma(half), half).clamp(0, 1) for half in (noisy, clean))
    noisy = torch.where(happens(noisy, 0.88) & (noisy != clean), to_bytes(noisy), noisy)
    return {"noisy": noisy, "clean": clean, "level": noise_levels((noisy - clean).square())}


def errors(result: Tensor, batch: dict[str, Tensor]) -> Tensor:
    """The mean square error of each crop."""
    return (result.clamp(0, 1) - batch["clean"]).square().mean((1, 2, 3)) + _LEAST_ERROR**2
