"""Clean crops to train on: photographs, drawings, skies and stars. Also crops of real noisy pairs."""

from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from . import drawings
from .chance import happens, log_uniform, shares, smooth_field, sometimes, uniform
from .filters import blurred, filtered, frequencies, gaussian, luma, rms
from .picture_files import clean_twin, noisy_files, picture_files, read_colour

# Making a photograph smaller takes out its own noise and makes it sharper. At full size it has the faint
# grain and the texture that a clean picture must be allowed to keep.
_SCALES = (1.0, 0.75, 0.55, 0.4)


class Album:
    """Pictures of any sizes in one tensor, from which one indexing cuts many crops, flipped and turned."""

    def __init__(self, pictures: list[Tensor], side: int) -> None:
        pictures = [picture for picture in pictures if min(picture.shape[1:]) >= side]
        if not pictures:
            raise ValueError(f"no picture is as large as a crop, of {side} x {side} pixels")
        self._side = side
        self._pixels = torch.cat([picture.flatten(1).half() for picture in pictures], 1)
        self._sizes = torch.tensor([picture.shape[1:] for picture in pictures], device=self._pixels.device)
        areas = self._sizes.prod(1)
        self._starts = areas.cumsum(0) - areas
        self._odds = areas.float() ** 0.25

    def crops(self, count: int) -> Tensor:
        chosen = torch.multinomial(self._odds, count, replacement=True)
        height, width = self._sizes[chosen].T[..., None, None, None]
        steps = torch.arange(self._side, device=chosen.device)
        down, across = (torch.where(happens(chosen, 0.5), steps, steps.flip(0)) for _ in range(2))
        down = down.mT + (uniform(chosen, 0, 0.9999) * (height - self._side + 1)).long()
        across = across + (uniform(chosen, 0, 0.9999) * (width - self._side + 1)).long()
        places = self._starts[chosen, None, None, None] + down * width + across
        places = torch.where(happens(chosen, 0.3), places.mT, places)
        return self._pixels[:, places[:, 0]].transpose(0, 1).contiguous().float() / 255


def _resized(picture: Tensor, scale: float) -> Tensor:
    smaller = functional.interpolate(
        picture[None].float(), scale_factor=scale, mode="bicubic", antialias=True
    )
    return smaller[0].clamp(0, 255)


def _skies(like: Tensor) -> Tensor:
    """Flat colours, gradients and faint clouds, in which any blotch shows."""
    ground = uniform(like, 0.02, 0.9) + uniform(like, -0.25, 0.25, 3) * uniform(like, 0, 1)
    slope = smooth_field(like, 2) * uniform(like, 0.3, 1, 3) + 0.3 * smooth_field(like, 2, 3)
    clouds = smooth_field(like, 5) + 0.4 * smooth_field(like, 10) + 0.15 * smooth_field(like, 22)
    shading = sometimes(0.8, slope * log_uniform(like, 0.005, 0.15), 0)
    return (ground + shading + sometimes(0.3, clouds * log_uniform(like, 0.002, 0.04), 0)).clamp(0, 1)


def _stars(like: Tensor) -> Tensor:
    places = torch.rand_like(like[:, :1]) < log_uniform(like, 1e-4, 6e-3)
    peaks = 0.04 / (torch.rand_like(like[:, :1]) + 0.01) * (1 + 0.12 * torch.randn_like(like))
    sigma = log_uniform(like, 0.6, 1.8)
    stars = filtered(places * peaks, gaussian(like, sigma) * 2 * torch.pi * sigma**2)
    return (_skies(like) * uniform(like, 0.05, 0.4) + stars.clamp(min=0)).clamp(0, 1)


def weaves(like: Tensor) -> Tensor:
    """Factors about 1, in the nearly regular patterns of fabric, which are easily taken for noise."""
    across = torch.arange(like.shape[2], device=like.device)
    period = log_uniform(like, 3.5, 22)
    angle = sometimes(0.5, uniform(like, 0, torch.pi), uniform(like, -0.12, 0.12))
    waves = []
    for _ in range(2):
        distance = across * angle.cos() + across[:, None] * angle.sin()
        bends = smooth_field(like, 4) * uniform(like, 0, 2.5) + smooth_field(like, 16) * uniform(like, 0, 0.6)
        waves.append(torch.sin(2 * torch.pi * distance / period + bends + uniform(like, 0, 2 * torch.pi)))
        period, angle = period * log_uniform(like, 0.7, 1.5), angle + uniform(like, 1.0, 2.1)
    first, second = waves[0], waves[1] * sometimes(0.8, uniform(like, 0.4, 1), 0)
    pattern = (first + second).lerp(2 * first * second, sometimes(0.6, uniform(like, 0, 0.8), 0))
    threads = 1 + smooth_field(like, 48) * uniform(like, 0, 0.4)
    region = torch.sigmoid(8 * (smooth_field(like, 3) + uniform(like, 0, 2)))
    return torch.exp(pattern * threads * region * log_uniform(like, 0.02, 0.25))


def streaks(like: Tensor, are_level: bool) -> Tensor:
    """Factors about 1, in the long marks of planks, ripples and hair. Level ones may be upright."""
    down, across = frequencies(like)
    level = 0.05 * uniform(like, -1, 1) ** 3 + happens(like, 0.35) * torch.pi / 2
    angle = level if are_level else uniform(like, 0, torch.pi)
    along, athwart = across * angle.cos() + down * angle.sin(), down * angle.cos() - across * angle.sin()
    length, width = log_uniform(like, 60 if are_level else 15, 1000), log_uniform(like, 1, 15)
    response = ((1 + (along * length) ** 2) * (1 + (athwart * width) ** 2)).rsqrt()
    marks = filtered(torch.randn_like(like[:, :1]), response * gaussian(like, uniform(like, 0.1, 0.6)))
    marks = marks / rms(marks)
    gaps = marks.relu().square() * uniform(like, -1, 0.4)
    marks = sometimes(0.5, 0.6 * marks + gaps, marks) * torch.exp(smooth_field(like, 5) * 0.3)
    region = torch.sigmoid(log_uniform(like, 4, 80) * (smooth_field(like, 3) + uniform(like, 0, 1.5)))
    return torch.exp((marks * region * log_uniform(like, 0.02, 0.35)).clamp(-2, 1))


def _graded(batch: Tensor) -> Tensor:
    """Coloured light, and shadows so deep or so vivid that a channel ends at black."""
    batch = batch * sometimes(0.2, log_uniform(batch, 0.35, 1.2, 3), 1)
    black = sometimes(0.25, uniform(batch, 0, 0.6, 3) ** 2 * uniform(batch, 0.2, 1), 0)
    black = black * 2 * batch.mean((2, 3), keepdim=True)
    return ((batch - black) / (1 - black / 2)).clamp(0, 1)


def _recoloured(batch: Tensor) -> Tensor:
    batch = sometimes(0.15, batch.flip(1), batch)
    batch = sometimes(0.1, batch.roll(1, 1), batch)
    grey = luma(batch)
    batch = (grey + (batch - grey) * sometimes(0.4, log_uniform(batch, 0.5, 1.6), 1)).clamp(0, 1)
    batch = batch ** sometimes(0.4, log_uniform(batch, 0.7, 1.6), 1)
    return (batch * sometimes(0.3, uniform(batch, 0.4, 1.2) * uniform(batch, 0.9, 1.1, 3), 1)).clamp(0, 1)


class Scenes:
    """In `folder` and below, NAME-noisy and NAME-clean are a real pair, and any other picture is clean."""

    def __init__(self, folder: Path, side: int, device: str) -> None:
        noisy = noisy_files(folder)
        twins = [clean_twin(path) for path in noisy]
        with ThreadPoolExecutor() as pool:
            photographs = list(pool.map(read_colour, sorted(set(picture_files(folder)) - {*noisy, *twins})))
            halves = [list(pool.map(read_colour, paths)) for paths in (noisy, twins)]
        if not photographs:
            raise ValueError(f"{folder}: holds no clean picture")
        palettes = [picture[::8, ::8] for picture in photographs] * 2
        seeds = torch.randint(2**31, (len(palettes),)).tolist()
        with ProcessPoolExecutor() as painters:
            leaves = list(painters.map(drawings.dead_leaves, seeds, palettes))
            pages = list(painters.map(drawings.lettering, seeds, palettes[: len(photographs)]))

        whole, drawn, written, first, second = (
            [torch.from_numpy(picture).to(device).permute(2, 0, 1) for picture in pictures]
            for pictures in (photographs, leaves, pages, *halves)
        )
        self._photographs = Album([_resized(picture, scale) for picture in whole for scale in _SCALES], side)
        self._leaves, self._pages = Album(drawn, side), Album(written, side)
        self.pairs = (
            Album([torch.cat(pair) for pair in zip(first, second, strict=True)], side) if noisy else None
        )

    def _detailed(self, count: int) -> Tensor:
        """Wallpapers are mostly sky and blur, which teach little. So crops with more detail are preferred."""
        crops = self._photographs.crops(4 * count)
        merit = rms(crops[:, 1:2].diff(dim=2)) * log_uniform(crops, 1, 12)
        return crops[merit.flatten().topk(count).indices]

    def _textured_leaves(self, count: int) -> Tensor:
        leaves, photographs = self._leaves.crops(count), self._photographs.crops(count)
        texture = (photographs - blurred(photographs, 6.0)) * sometimes(0.6, uniform(leaves, 0, 0.8), 0)
        return (leaves * (1 + 0.08 * smooth_field(leaves, 4)) + texture).clamp(0, 1)

    def clean(self, count: int) -> Tensor:
        """Crops of every kind, in a random order."""
        photographs, leaves, pages, skies, stars, cloths, boards = shares(count, (73, 9, 4.5, 4, 2, 4.5, 3))
        first = self._detailed(photographs)
        parts = [first, self._textured_leaves(leaves), self._pages.crops(pages)]
        grounds = self._photographs.crops(cloths)
        parts.append((grounds * weaves(grounds)).clamp(0, 1))
        grounds = sometimes(0.6, self._photographs.crops(boards), _skies(first[:boards]))
        parts.append((grounds * streaks(grounds, are_level=False)).clamp(0, 1))
        parts += [_skies(first[:skies]), _stars(first[:stars])]
        return _graded(_recoloured(torch.cat(parts)[torch.randperm(count, device=first.device)]))

    def frames(self, count: int) -> Tensor:
        """What may lie around a picture: bars, a window with text, or another picture."""
        pages = self._pages.crops(count)
        ground = _skies(pages)
        written = (ground + pages - pages.flatten(2).median(2).values[..., None, None]).clamp(0, 1)
        bars = (uniform(pages, -0.3, 1.3) ** 3).clamp(0, 1).expand_as(pages)
        return sometimes(
            0.1, self._photographs.crops(count), sometimes(0.4, bars, sometimes(0.6, written, ground))
        )
