"""Measures a network. PSNR is taken as tests/bench/denoise_bench.py takes it, on the same noise and JPEGs."""

import io
import statistics
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from .network_file import Array
from .picture_files import clean_twin, noisy_files, picture_files, read, read_colour
from .samples import BAYER, X_TRANS, Restore, Sensor, denoise_photo, denoise_raw

# The camera that raw figures are measured with.
_MATRIX = np.array([[1.7, -0.6, -0.1], [-0.2, 1.5, -0.3], [0, -0.5, 1.5]])
_GAINS = (2.0, 1.0, 1.5)
_BLACK, _WHITE = 2048, 65535
_ELECTRONS = (None, 2000, 500, 125)


def psnr(first: Array, second: Array) -> float:
    """One mean square over all channels. Equal pictures count as 60 dB."""
    return float(20 * np.log10(255 / max(np.sqrt(np.mean((first.astype(np.float64) - second) ** 2)), 0.255)))


def _each(function: Callable[[Array], Array], inputs: Sequence[Array], threads: int) -> list[Array]:
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(function, inputs))


def _as_jpeg(picture: Array, quality: int) -> Array:
    file = io.BytesIO()
    Image.fromarray(picture).save(file, "JPEG", quality=quality)
    return np.array(Image.open(file))


def _clean_pictures(folder: Path) -> list[Array]:
    pictures = [read_colour(path) for path in picture_files(folder)]
    if not pictures:
        raise ValueError(f"{folder}: holds no picture")
    return pictures


def measure_photo(restore: Restore, folder: Path, threads: int) -> None:
    """Pairs give one line. Clean pictures are tried as they are, with white noise, and as JPEG."""

    def report(title: str, inputs: Sequence[Array], truths: Sequence[Array]) -> None:
        results = _each(lambda picture: denoise_photo(restore, picture), inputs, threads)
        before, after = (np.array(list(map(psnr, pictures, truths))) for pictures in (inputs, results))
        shifts = [
            np.mean(result, (0, 1)) - np.mean(given, (0, 1))
            for result, given in zip(results, inputs, strict=True)
        ]
        print(
            f"{title} ({len(inputs)}): {after.mean():.2f} dB from {before.mean():.2f},",
            f"gain {(after - before).mean():.2f}, least gain {(after - before).min():.2f},",
            f"means move by {statistics.mean(np.abs(shift).mean() for shift in shifts):.2f} levels",
            flush=True,
        )

    if noisy := noisy_files(folder):
        report(folder.name, [read(path) for path in noisy], [read(clean_twin(path)) for path in noisy])
        return
    truths = _clean_pictures(folder)
    report("as it is", truths, truths)
    dice = np.random.default_rng(1)
    # OpenCV, which the other benchmark reads with, puts blue first.
    white = [np.rint(dice.normal(truth[..., ::-1], 25)[..., ::-1]).clip(0, 255) for truth in truths]
    report("white noise of sigma 25", [picture.astype(np.uint8) for picture in white], truths)
    for quality in (10, 30, 60, 95):
        report(f"JPEG at quality {quality}", [_as_jpeg(truth, quality) for truth in truths], truths)


def _raw_light(picture: Array) -> Array:
    signal = picture / 255
    light = np.where(signal <= 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)
    return light / 2 @ np.linalg.inv(_MATRIX).T / _GAINS


def _recorded(raw: Array, pattern: Array, electrons: int | None, dice: np.random.Generator) -> Array:
    height, width = raw.shape[:2]
    sites = pattern[np.arange(height)[:, None] % len(pattern), np.arange(width) % len(pattern)]
    mosaic = np.take_along_axis(raw, sites[..., None], -1)[..., 0]
    if electrons is not None:
        mosaic = dice.normal(dice.poisson(mosaic * electrons), 1) / electrons
    return np.rint(_BLACK + mosaic * (_WHITE - _BLACK)).clip(0, _WHITE).astype(np.uint16)


def _developed(balanced: Array) -> Array:
    """Undoes _raw_light, so that a perfect result is the picture itself."""
    light = (2 * balanced @ _MATRIX.T).clip(0, 1)
    return np.rint(255 * np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055))


def measure_mosaic(restore: Restore, folder: Path, threads: int) -> None:
    """Clean pictures at half their light, through a simulated camera with one electron of read noise."""
    truths = _clean_pictures(folder)
    for title, pattern in (("Bayer", BAYER), ("X-Trans", X_TRANS)):
        sensor = Sensor(_BLACK, _WHITE, _GAINS, np.array(pattern))
        cells = []
        for electrons in _ELECTRONS:
            dice = np.random.default_rng(1)
            mosaics = [_recorded(_raw_light(truth), sensor.pattern, electrons, dice) for truth in truths]
            results = _each(partial(denoise_raw, restore, sensor=sensor), mosaics, threads)
            mean = statistics.mean(map(psnr, map(_developed, results), truths))
            cells.append(f"{mean:.2f} dB " + (f"at {electrons} electrons" if electrons else "with no noise"))
        print(f"{title} ({len(truths)}): {', '.join(cells)}", flush=True)
