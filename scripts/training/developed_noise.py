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
from .sensor import demosaiced, exposed, random_colours


def _through_lens(clean: Tensor, probability: float) -> Tensor:
    """At full size a camera's picture is softer than one that was made smaller, in colour most of all."""
    grey = luma(clean)
    sigma = sometimes(probability, uniform(clean, 0.35, 1.45) * sometimes(0.15, uniform(clean, 1, 3), 1), 0)
    colour_sigma = sigma + sometimes(probability**2, uniform(clean, 0.2, 1.8), 0)
    return (blurred(grey, sigma) + blurred(clean - grey, colour_sigma)).clamp(0, 1)


def _uneven(noise: Tensor, probability: float) -> Tensor:
    return noise * torch.exp(smooth_field(noise, 2) * sometimes(probability, uniform(noise, 0, 0.45), 0))


def _random_response(batch: Tensor, widest: float) -> Tensor:
    """A smooth spectrum: a blur that lets part through, a ripple along the frequency, and a stretch."""
    down, across = frequencies(batch)
    stretch = sometimes(0.3, log_uniform(batch, 0.75, 1.33), 1)
    radius = ((down * stretch) ** 2 + (across / stretch) ** 2).sqrt()
    through = sometimes(0.5, log_uniform(batch, 0.02, 0.6), 0)
    blur = torch.exp(-2 * (math.pi * log_uniform(batch, 0.25, widest) * radius) ** 2)
    ripple = sum(
        uniform(batch, -0.6, 0.6) / order * torch.cos(2 * math.pi * order * radius) for order in (1, 2, 3)
    )
    return (through + (1 - through) * blur) * torch.exp(ripple)


def _reshaped(noise: Tensor) -> Tensor:
    """Gives luma and chroma spectra of their own, and moves them by parts of a pixel, as resampling does."""
    down, across = frequencies(noise)
    grey = luma(noise)
    parts = []
    for part, widest in ((grey, 1.3), (noise - grey, 5.0)):
        phase = down * uniform(noise, -0.5, 0.5) + across * uniform(noise, -0.5, 0.5)
        phase = phase + sometimes(0.5, uniform(noise, -0.3, 0.3), 0) * torch.sin(
            2 * math.pi * (down + across)
        )
        shaped = filtered(part, _random_response(noise, widest) * torch.exp(2j * math.pi * phase))
        parts.append(shaped * rms(part) / rms(shaped))
    return parts[0] + parts[1] * log_uniform(noise, 0.2, 1.3)


def _reduced_in_camera(noise: Tensor, clean: Tensor) -> Tensor:
    """A camera's own denoising removes small deviations first, and holds back near edges."""
    grey = luma(noise)
    threshold = rms(grey) * sometimes(0.4, uniform(noise, 0.3, 1.5), 0)
    noise = noise - grey.clamp(-threshold, threshold) * uniform(noise, 0.4, 0.95)
    scene = luma(clean)
    edges = blurred((scene - blurred(scene, 1.5)).abs(), 1.5).clamp(min=0)
    boost = sometimes(0.5, uniform(noise, 0.2, 2), 0) * edges / (edges + log_uniform(noise, 0.005, 0.04))
    return noise * (1 + boost)


def _sensor_noise(clean: Tensor, electrons: Tensor, is_biased: bool) -> Tensor:
    """What a sensor's noise adds to the developed picture. Clipping and the tone curve give it a bias."""
    gamma, contrast = log_uniform(clean, 0.8, 1.25), sometimes(0.6, uniform(clean, 0, 0.7), 0)
    light = to_linear(clean**gamma)
    colours = random_colours(clean)
    raw = colours.to_raw(light)
    noisy = exposed(raw, electrons, log_uniform(clean, 0.5, 6))
    noise = colours.from_raw(demosaiced(sometimes(0.5 * is_biased, noisy.clamp(min=0), noisy) - raw))

    def developed(values: Tensor) -> Tensor:
        return to_srgb(values.clamp(0, 1)) ** (1 / gamma)

    noise = developed(light + noise) - (clean if is_biased else developed(light - noise))
    # An S-shaped tone curve is steepest in the middle.
    return noise * (1 - contrast + contrast * 6 * clean * (1 - clean))


def _by_brightness(noise: Tensor, clean: Tensor) -> Tensor:
    """Tone curves, and denoising that depends on them, move noise between shadows and highlights."""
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
    clean = _through_lens(clean, 0.7) * sometimes(0.5, uniform(clean, 0.25, 1), 1)
    noise = _sensor_noise(clean, log_uniform(clean, 40, 6000), is_biased=True)
    return clean + noise, clean


def from_camera(clean: Tensor) -> tuple[Tensor, Tensor]:
    """A camera's own JPEG, or a developer's export: denoised a little, sharpened and compressed."""
    clean = _through_lens(clean, 0.92)
    noise = _sensor_noise(clean, log_uniform(clean, 200, 5000), is_biased=False)
    noise = _reduced_in_camera(sometimes(0.9, _reshaped(noise), noise), clean)
    noise = _uneven(_by_brightness(noise, clean), 0.2)
    amount = sometimes(0.5, uniform(clean, 0.2, 1.2), 0)
    sharpening = amount * (1 - gaussian(clean, uniform(clean, 0.6, 1.6)))
    clean, noise = (part + filtered(luma(part), sharpening) for part in (clean, noise))
    noise = noise * log_uniform(clean, 1.5 / 255, 14 / 255) / rms(noise)
    noisy = clean + noise
    quality = (100 - log_uniform(clean, 2, 40)).round()
    return sometimes(0.7, compressed(noisy, quality), noisy), _mean_of_shots(clean, noise)


def white(clean: Tensor) -> tuple[Tensor, Tensor]:
    """Independent at every pixel. Some is grey, uneven, in rows, or stronger where the picture is bright."""
    noise = torch.randn_like(clean)
    noise = sometimes(0.12, noise[:, :1].expand_as(noise), noise)
    noise = noise + sometimes(0.7, lines(clean), lines(clean, 3)) * sometimes(
        0.22, log_uniform(clean, 0.15, 1), 0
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
        noise, sometimes(0.75, gaussian(clean, uniform(clean, 0.5, 4)), _random_response(clean, 3))
    )
    noise = _uneven(noise / rms(noise), 0.15)
    midtones = torch.where(happens(clean, 0.3), 0.4 + 3 * luma(clean) * (1 - luma(clean)), 1)
    return clean + noise * midtones * log_uniform(clean, 4 / 255, 22 / 255), clean


def jpeg_only(clean: Tensor) -> tuple[Tensor, Tensor]:
    quality = sometimes(0.5, uniform(clean, 10, 98), log_uniform(clean, 6, 80)).round()
    return compressed(clean, quality), clean
