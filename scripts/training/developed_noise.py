"""Noise as it is in developed pictures. Each kind takes clean crops, and gives inputs and targets.

Variety matters more than likeness to any one camera: given few kinds, a network learns their fingerprints and
spares real noise.
"""

import math

import torch
from torch import Tensor

from .chance import happens, lines, log_uniform, smooth_field, sometimes, uniform
from .filters import blurred, filtered, frequencies, gaussian, luma, rms, to_linear, to_srgb
from .jpeg import compressed
from .scenes import streaks
from .sensor import demosaiced, exposed, random_colours

_TOE = 0.15  # Keeps a power's slope at black finite, which would otherwise show a filter's ringing.


def _with_fringes(clean: Tensor, probability: float) -> Tensor:
    """A lens moves and focuses each colour differently. The fringes are no noise, so they must stay."""
    down, across = frequencies(clean)
    colours = uniform(clean, -1, 1, 3) * (torch.arange(3, device=clean.device) != 1)[:, None, None]
    phase = colours * (down * uniform(clean, -0.9, 0.9) + across * uniform(clean, -0.9, 0.9))
    response = gaussian(clean, uniform(clean, 0, 0.8, 3)) * torch.exp(2j * math.pi * phase)
    return sometimes(probability, filtered(clean, response), clean)


def _through_lens(clean: Tensor, probability: float) -> Tensor:
    """At full size a camera's picture is softer than one that was made smaller, often in colour most."""
    sigma = sometimes(probability, uniform(clean, 0.85, 2.1) * sometimes(0.15, uniform(clean, 1, 3), 1), 0)
    # A lens blurs light, so bright parts spread into dark ones.
    gamma = uniform(clean, 1, 2.2)
    light = (_with_fringes(clean, 0.55 * probability).clamp(min=0) + _TOE) ** gamma
    clean = blurred(light, sigma).clamp(min=0) ** (1 / gamma) - _TOE
    grey = luma(clean)
    colour_sigma = sometimes(0.55 * probability, uniform(clean, 0.7, 2.8), 0)
    return (grey + blurred(clean - grey, colour_sigma)).clamp(0, 1)


def _uneven(noise: Tensor, probability: float) -> Tensor:
    return noise * torch.exp(smooth_field(noise, 2) * sometimes(probability, uniform(noise, 0, 0.45), 0))


def _random_response(batch: Tensor, narrowest: float, widest: float) -> Tensor:
    """A smooth spectrum: a blur that lets part through, a ripple along the frequency, and a stretch."""
    down, across = frequencies(batch)
    stretch = sometimes(0.3, log_uniform(batch, 0.75, 1.33), 1)
    radius = ((down * stretch) ** 2 + (across / stretch) ** 2).sqrt()
    through = sometimes(0.5, log_uniform(batch, 0.02, 0.6), 0)
    blur = torch.exp(-2 * (math.pi * log_uniform(batch, narrowest, widest) * radius) ** 2)
    ripple = sum(
        uniform(batch, -0.6, 0.6) / order * torch.cos(2 * math.pi * order * radius) for order in (1, 2, 3)
    )
    return (through + (1 - through) * blur) * torch.exp(ripple)


def _reshaped(noise: Tensor) -> Tensor:
    """Gives luma and chroma spectra of their own, and moves them by parts of a pixel, as resampling does."""
    down, across = frequencies(noise)
    grey = luma(noise)
    parts = []
    for part, widths in ((grey, (0.45, 1.3)), (noise - grey, (0.6, 4.5))):
        phase = down * uniform(noise, -0.5, 0.5) + across * uniform(noise, -0.5, 0.5)
        phase = phase + sometimes(0.5, uniform(noise, -0.3, 0.3), 0) * torch.sin(
            2 * math.pi * (down + across)
        )
        shaped = filtered(part, _random_response(noise, *widths) * torch.exp(2j * math.pi * phase))
        parts.append(shaped * rms(part) / rms(shaped))
    return parts[0] + parts[1] * log_uniform(noise, 0.2, 0.9)


def _reduced_in_camera(noise: Tensor, clean: Tensor) -> Tensor:
    """A camera's own denoising removes small deviations first, and holds back near edges."""
    grey = luma(noise)
    threshold = rms(grey) * sometimes(0.4, uniform(noise, 0.3, 1.5), 0)
    noise = noise - grey.clamp(-threshold, threshold) * uniform(noise, 0.4, 0.95)
    scene = luma(clean)
    edges = blurred((scene - blurred(scene, 1.5)).abs(), 1.5).clamp(min=0)
    boost = sometimes(0.5, uniform(noise, 0.2, 2), 0) * edges / (edges + log_uniform(noise, 0.005, 0.04))
    return noise * (1 + boost)


def _bilateral(values: Tensor, guide: Tensor, tolerance: Tensor, distance: int) -> Tensor:
    """The mean of each pixel and eight others at this distance, as far as their guides are alike."""
    total, weights = values, torch.ones_like(guide[:, :1])
    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
        ahead, behind = (down * distance, across * distance), (-down * distance, -across * distance)
        weight = torch.exp(-((guide.roll(ahead, (2, 3)) - guide) / tolerance).square().mean(1, keepdim=True))
        total = total + weight * values.roll(ahead, (2, 3)) + (weight * values).roll(behind, (2, 3))
        weights = weights + weight + weight.roll(behind, (2, 3))
    return total / weights


def _smoothed_in_camera(noise: Tensor, clean: Tensor) -> Tensor:
    """What a filter that keeps edges leaves: little noise where the scene is flat, and most in texture."""
    noisy = clean + noise
    tolerance = rms(noise) * log_uniform(noise, 1, 4)
    smooth = _bilateral(noise, noisy, tolerance, 1)
    grey = luma(noise.lerp(smooth, uniform(noise, 0.2, 0.9)))
    for distance in (2, 4):
        smooth = sometimes(0.6, _bilateral(smooth, clean + smooth, tolerance, distance), smooth)
    colour = noise.lerp(smooth, uniform(noise, 0.5, 1))
    return grey + colour - luma(colour)


def _sensor_noise(clean: Tensor, electrons: Tensor, is_biased: bool) -> Tensor:
    """What a sensor's noise adds to the developed picture. Clipping and the tone curve give it a bias."""
    gamma = log_uniform(clean, 0.8, 1.25)
    light = to_linear(clean**gamma)
    colours = random_colours(clean)
    raw = colours.to_raw(light)
    noisy = exposed(raw, electrons, log_uniform(clean, 0.5, 6))
    noise = colours.from_raw(demosaiced(sometimes(0.5 * is_biased, noisy.clamp(min=0), noisy) - raw))

    def developed(values: Tensor) -> Tensor:
        return to_srgb(values.clamp(0, 1)) ** (1 / gamma)

    return developed(light + noise) - (clean if is_biased else developed(light - noise))


def _by_brightness(noise: Tensor, clean: Tensor) -> Tensor:
    """Tone curves, and denoising that depends on them, move noise between shadows and highlights."""
    contrast = sometimes(0.6, uniform(clean, 0, 0.7), 0)
    # An S-shaped tone curve is steepest in the middle.
    noise = noise * (1 - contrast + contrast * 6 * clean * (1 - clean))
    angle = math.pi * luma(clean)
    swing = uniform(clean, -0.5, 0.5) * angle.cos() + uniform(clean, -0.3, 0.3) * (2 * angle).cos()
    return noise * sometimes(0.6, swing, 0).exp()


def _mean_of_shots(clean: Tensor, noise: Tensor) -> Tensor:
    """The mean of many noisy pictures, each clipped at black and white. As a target it shifts no colour."""
    sigma = blurred(noise.square(), 4.0).clamp(min=1e-10).sqrt()

    def above(threshold: float) -> Tensor:
        margin = (clean - threshold) / sigma
        density = torch.exp(-margin.square() / 2) / math.sqrt(2 * math.pi)
        return sigma * (density + margin * (1 + torch.erf(margin / math.sqrt(2))) / 2)

    return above(0) - above(1)


def from_plain_developer(clean: Tensor) -> tuple[Tensor, Tensor]:
    """A raw file of a small sensor or a high ISO, developed with no denoising."""
    clean = _through_lens(clean, 0.7) * sometimes(0.7, uniform(clean, 0.2, 1), 1)
    noise = _sensor_noise(clean, log_uniform(clean, 40, 4500), is_biased=True)
    contrast = sometimes(0.7, uniform(clean, 0, 0.9), 0)
    noisy, clean = (half.lerp(half.square() * (3 - 2 * half), contrast) for half in (clean + noise, clean))
    return noisy, clean


def from_camera(clean: Tensor) -> tuple[Tensor, Tensor]:
    """A camera's own JPEG, or a developer's export: denoised a little, sharpened and compressed."""
    clean = _through_lens(clean, 0.92)
    noise = _sensor_noise(clean, log_uniform(clean, 200, 5000), is_biased=False)
    noise = _reduced_in_camera(sometimes(0.9, _reshaped(noise), noise), clean)
    noise = _uneven(_by_brightness(noise, clean), 0.2)
    amount = sometimes(0.8, uniform(clean, 0.3, 2), 0)
    sharpening = amount * (1 - gaussian(clean, uniform(clean, 0.6, 1.6)))
    clean, noise = (part + filtered(luma(part), sharpening) for part in (clean, noise))
    strength = log_uniform(clean, 2.1 / 255, 13 / 255)
    noise = noise * strength / rms(noise)
    noise = sometimes(0.6, _smoothed_in_camera(1.4 * noise, clean), noise)
    noisy = clean + noise
    quality = (100 - log_uniform(clean, 2.5, 42)).round()
    return sometimes(0.8, compressed(noisy, quality), noisy), _mean_of_shots(clean, noise)


def white(clean: Tensor) -> tuple[Tensor, Tensor]:
    """Independent at every pixel. Some is grey, uneven, in rows, or stronger where the picture is bright."""
    # Without such scenes, every level line would be taken for row noise.
    clean = sometimes(0.4, (clean * streaks(clean, are_level=True)).clamp(0, 1), clean)
    noise = torch.randn_like(clean)
    noise = sometimes(0.12, noise[:, :1].expand_as(noise), noise)
    noise = noise + sometimes(0.7, lines(clean), lines(clean, 3)) * sometimes(
        0.35, log_uniform(clean, 0.15, 0.6), 0
    )
    noise = _uneven(noise, 0.25) * sometimes(0.15, (2 * clean + uniform(clean, 0.02, 0.5)).sqrt(), 1)
    sigma = sometimes(0.5, uniform(clean, 8, 42), log_uniform(clean, 1, 60))
    return clean + noise * sigma / 255, clean


def grain(clean: Tensor) -> tuple[Tensor, Tensor]:
    """Film, and pictures that were enlarged: noise from under one pixel wide to several."""
    is_grey = happens(clean, 0.3)
    clean = _through_lens(torch.where(is_grey, luma(clean), clean), 0.3)
    noise = torch.randn_like(clean)
    noise = noise[:, :1] + (noise - luma(noise)) * ~is_grey * sometimes(0.6, log_uniform(clean, 0.2, 2), 0)
    noise = filtered(
        noise, sometimes(0.75, gaussian(clean, uniform(clean, 0.5, 4)), _random_response(clean, 0.25, 3))
    )
    noise = _uneven(noise / rms(noise), 0.15)
    midtones = torch.where(happens(clean, 0.3), 0.4 + 3 * luma(clean) * (1 - luma(clean)), 1)
    return clean + noise * midtones * log_uniform(clean, 4 / 255, 22 / 255), clean


def with_faint_grain(clean: Tensor) -> Tensor:
    """A good scan or a low ISO has a fine grain, nearly grey, which belongs to the picture."""
    noise = torch.randn_like(clean)
    noise = noise[:, :1] + (noise - luma(noise)) * uniform(clean, 0, 0.6)
    noise = filtered(noise, _random_response(clean, 0.25, 0.7))
    return (clean + sometimes(0.5, noise / rms(noise) * uniform(clean, 0.5, 2.4) / 255, 0)).clamp(0, 1)


def jpeg_only(clean: Tensor) -> tuple[Tensor, Tensor]:
    quality = sometimes(0.5, uniform(clean, 10, 98), log_uniform(clean, 6, 80)).round()
    quality = sometimes(0.08, uniform(clean, 88, 99).round(), quality)
    clean = torch.where(quality > 82, with_faint_grain(clean), clean)
    return compressed(clean, quality), clean
