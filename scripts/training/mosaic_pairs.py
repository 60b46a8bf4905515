"""The raw pairs that the mosaic network learns from, and how its result is judged."""

import torch
from torch import Tensor
from torch.nn import functional

from .chance import happens, log_uniform, shares, sometimes, uniform
from .design import ONE
from .filters import filtered, frequencies, gaussian, luma, mixed, noise_levels, to_linear
from .samples import BAYER, HEADROOM, TOE, X_TRANS
from .scenes import Scenes
from .sensor import Colours, demosaiced, exposed, mosaic_sites, random_colours

_TOE = TOE / ONE
_LEAST_ERROR = 0.2 / 255


def _root(light: Tensor) -> Tensor:
    """The companding of samples.py, written so that it has a gradient at black."""
    return light / ((light.abs() + _TOE).sqrt() + _TOE**0.5) / HEADROOM**0.5


def _square(working: Tensor) -> Tensor:
    roots = working * HEADROOM**0.5
    return roots * (roots.abs() + 2 * _TOE**0.5)


def _through_lens(light: Tensor) -> Tensor:
    """Most raw files are softer than the crops, and a lens moves red and blue apart toward the corners."""
    down, across = frequencies(light)
    colours = torch.tensor([1, 0, -1], device=light.device)[:, None, None] + uniform(light, -0.3, 0.3, 3)
    phase = (down * uniform(light, -0.6, 0.6) + across * uniform(light, -0.6, 0.6)) * sometimes(
        0.12, colours, 0
    )
    blur = gaussian(light, sometimes(0.3, uniform(light, 0.3, 1.1), 0))
    return filtered(light, blur * torch.exp(2j * torch.pi * phase)).clamp(min=0)


def _with_unequal_greens(raw: Tensor) -> Tensor:
    """The greens of odd and even rows differ a little on many sensors, which a demosaic turns into a maze."""
    rows = torch.arange(raw.shape[2], device=raw.device)[:, None] % 2 * 2 - 1
    is_green = torch.tensor([0, 1, 0], device=raw.device)[:, None, None]
    return raw * (1 + sometimes(0.15, uniform(raw, -0.015, 0.015), 0) * rows * is_green)


def _with_hot_sites(raw: Tensor) -> Tensor:
    draws = torch.rand_like(raw)
    density = sometimes(0.25, log_uniform(raw, 2e-5, 1e-3), 0)
    hot = (draws < density) * 0.02 ** torch.rand_like(raw)
    return torch.where(draws > 1 - density / 8, 0, raw + hot)


def make(scenes: Scenes, count: int) -> dict[str, Tensor]:
    """Every pixel gets all three noisy colours, and `sites` says which of them the network may see."""
    bayer, x_trans, linear, monochrome = shares(count, (62, 31, 4, 3))
    light = _through_lens(to_linear(scenes.clean(count)))
    light = light * sometimes(0.75, log_uniform(light, 0.25, 1.2), log_uniform(light, 0.03, 3))
    # Shadows that are to be pushed, in which the read noise outweighs the light.
    is_pushed = happens(light, 0.07)
    light = light * torch.where(is_pushed, log_uniform(light, 0.02, 0.2), 1)
    colours = random_colours(light)
    is_grey = (torch.arange(count, device=light.device) >= count - monochrome)[:, None, None, None]
    colours = Colours(torch.where(is_grey, 1, colours.gains), colours.matrix)
    raw = colours.to_raw(torch.where(is_grey, luma(light), light)).clamp(min=0)

    electrons = sometimes(0.68, log_uniform(raw, 70, 4000), log_uniform(raw, 30, 80_000))
    read_noise = log_uniform(raw, 0.6, 3) * sometimes(0.3, uniform(raw, 1, 4), 1)
    electrons = torch.where(is_pushed, log_uniform(raw, 1500, 20_000), electrons)
    read_noise = torch.where(is_pushed, electrons * log_uniform(raw, 8e-4, 0.01), read_noise)
    noise = sometimes(0.94, exposed(_with_unequal_greens(raw), electrons, read_noise) - raw, 0)
    # Most linear files were demosaiced by another program.
    filled = noise[bayer + x_trans :]
    filled.copy_(sometimes(0.6, demosaiced(filled), filled).where(~is_grey[-len(filled) :], filled[:, 1:2]))
    top = 2 ** uniform(raw, 12, 17).floor()
    lowest = sometimes(0.88, uniform(raw, -0.25, -0.03), 0)

    def recorded(values: Tensor) -> Tensor:
        values = torch.where(is_grey, values[:, 1:2], values)
        return _root((values.maximum(lowest).clamp(max=1) * top).round() / top * colours.gains)

    sites = torch.ones_like(raw)
    sites[:bayer] = mosaic_sites(raw[:bayer], BAYER, is_shifted=False)
    sites[bayer : -linear - monochrome] = mosaic_sites(raw[:x_trans], X_TRANS, is_shifted=True)
    clean = _root(raw.clamp(max=1) * colours.gains)
    level = noise_levels((recorded(raw + noise) - clean).square() * sites / sites.mean(1, keepdim=True))
    noisy = recorded(_with_hot_sites(raw + noise))
    return {"noisy": noisy, "clean": clean, "level": level, "sites": sites, "matrix": colours.matrix}


def errors(result: Tensor, batch: dict[str, Tensor]) -> Tensor:
    """The mean square error of each crop after the camera's matrix, which makes errors of colour larger.

    A cast shows far more than its share of that, so the error of wide areas counts a second time.
    """
    seen, wanted = (_root(mixed(batch["matrix"], _square(half))) for half in (result, batch["clean"]))
    casts = functional.avg_pool2d(seen - wanted, 32).square().mean((1, 2, 3))
    return (seen - wanted).square().mean((1, 2, 3)) + 2 * casts + _LEAST_ERROR**2
