#!/usr/bin/python3
"""Measures Denoise on raw files through satin-cli, beside RawTherapee and dcraw_emu.

    raw_bench.py quality FOLDER   its clean PNG pictures, through a simulated camera
    raw_bench.py speed PHOTO      that camera's 24-megapixel file of it, to DNG

Each program is held to its own development of the same light as a linear DNG. Satin runs with its defaults.
RawTherapee gets the best settings that a search finds for each level of noise.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from denoise_bench import Picture, mean_psnr, read

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "files"))
from raw_files import BLACK, RGGB, WHITE, X_TRANS, XYZ_TO_SRGB, rationals, sites_of, write_raw

NEUTRAL = 1 / np.array([2, 1, 1.5])
FROM_SRGB = NEUTRAL[:, None] * np.linalg.inv([[1.7, -0.6, -0.1], [-0.2, 1.5, -0.3], [0, -0.5, 1.5]])
COLOUR_TAGS = [(50721, "2i", rationals(FROM_SRGB @ XYZ_TO_SRGB)), (50728, "2I", rationals(NEUTRAL))]

PROFILE = """[Exposure]\nCompensation=1\n[Color Management]\nOutputProfile=RTv4_sRGB
[RAW Bayer]\nBorder=0\nMethod={demosaic}
[Directional Pyramid Denoising]\nEnabled={enabled}\nSMethod=shalbi\nCMethod=MAN\nC2Method=MANU\nLMethod=SLI
Luma={luma}\nLdetail={detail}\nChroma={chroma}\nGamma={gamma}
"""
CHOICES: dict[str, Sequence[Any]] = {
    "luma": (0, 10, 20, 35, 50, 65, 80),
    "chroma": (0, 5, 15, 30, 50),
    "detail": (0, 30, 60, 80),
    "demosaic": ("amaze", "lmmse", "igv", "rcd"),
    "gamma": (1.3, 1.7, 2.3, 3),
}


def record(path: Path, picture: Picture, pattern: Any, electrons: int | None) -> None:
    """At half its light, with one electron of read noise."""
    signal = np.arange(256, dtype=np.float32) / 255
    lights = np.where(signal <= 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4) / 2
    seen = cv2.transform(lights[picture[..., ::-1]], FROM_SRGB)
    if pattern is not None:
        seen = np.take_along_axis(seen, sites_of(pattern, seen.shape)[..., None], -1)[..., 0]
    if electrons is not None:
        dice = np.random.default_rng(1)
        seen = dice.normal(dice.poisson(seen * electrons), 1) / electrons
    write_raw(
        path, np.rint(BLACK + seen * (WHITE - BLACK)).clip(0, WHITE).astype(np.uint16), pattern, COLOUR_TAGS
    )


def run(*words: str | Path) -> float:
    """Gives the seconds that it took."""
    start = time.perf_counter()
    subprocess.run(words, capture_output=True, check=True)
    return time.perf_counter() - start


def finely(path: Path) -> Picture:
    """In 8-bit levels, from 16 bits."""
    return cv2.imread(str(path), cv2.IMREAD_UNCHANGED) / 257


def by_satin(cli: Sequence[str], files: Sequence[Path], *options: str) -> list[Picture]:
    folder = files[0].parent
    run(*cli, *files, "-o", folder, "--format", "png", "--depth", "16", "--srgb", "--overwrite", *options)
    return [finely(path.with_suffix(".png")) for path in files]


def by_rawtherapee(files: Sequence[Path], enabled: str, settings: dict[str, Any]) -> list[Picture]:
    profile = files[0].with_suffix(".pp3")
    profile.write_text(PROFILE.format(enabled=enabled, **settings))
    run("rawtherapee-cli", "-q", "-Y", "-t", "-b16", "-p", profile, "-c", *files)
    return [finely(path.with_suffix(".tif")) for path in files]


def best_of_rawtherapee(files: Sequence[Path], linear: Sequence[Path]) -> str:
    """It tries each setting in turn, twice."""
    settings = {name: choices[1] for name, choices in CHOICES.items()}
    truths = by_rawtherapee(linear, "false", settings)
    best = 0.0
    for name in [*CHOICES] * 2:
        for choice in CHOICES[name]:
            tried = {**settings, name: choice}
            if (score := mean_psnr(by_rawtherapee(files, "true", tried), truths)) > best:
                best, settings = score, tried
    return f"RawTherapee {best:.2f} with {settings}"


def quality(cli: Sequence[str], folder: Path, scratch: Path, has_peer: bool) -> None:
    pictures = [read(path) for path in sorted(folder.glob("*.png"))]

    def recorded(name: str, pattern: Any, electrons: int | None) -> list[Path]:
        files = [scratch / f"{name}-{number}.dng" for number in range(len(pictures))]
        for path, picture in zip(files, pictures, strict=True):
            record(path, picture, pattern, electrons)
        return files

    linear = recorded("linear", None, None)
    truths = by_satin(cli, linear, "--amount", "0")
    for title, pattern in (("Bayer", RGGB), ("X-Trans", X_TRANS)):
        for electrons in (None, 2000, 500, 125):
            files = recorded("mosaic", pattern, electrons)
            cells = [
                f"plain {mean_psnr(by_satin(cli, files, '--amount', '0'), truths):.2f}",
                f"Satin {mean_psnr(by_satin(cli, files), truths):.2f}",
            ]
            if has_peer and pattern == RGGB:
                cells.append(best_of_rawtherapee(files, linear))
            print(f"{title}, {electrons or 'endless'} electrons: {', '.join(cells)}", flush=True)


def speed(cli: Sequence[str], photo: Path, scratch: Path) -> None:
    picture = read(photo)[:4000, :6000]
    margins = ((0, 4000 - picture.shape[0]), (0, 6000 - picture.shape[1]), (0, 0))
    source = scratch / "in.dng"
    record(source, np.pad(picture, margins, "symmetric"), RGGB, 500)
    jobs: dict[str, list[str | Path]] = {
        "Satin, to DNG": [*cli, source, "-o", scratch / "out.dng", "--overwrite"],
        "Satin, to JPEG": [*cli, source, "-o", scratch / "out.jpg", "--overwrite"],
        "dcraw_emu with AHD": ["dcraw_emu", "-w", "-q", "3", "-6", source],
    }
    # The first round may build the kernels.
    rounds = [{name: run(*words) for name, words in jobs.items()} for _ in range(6)][1:]
    for name in jobs:
        print(f"{name}: {statistics.median(times[name] for times in rounds):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("test", choices=["quality", "speed"])
    parser.add_argument("path", type=Path)
    parser.add_argument("--cli", default="build/bin/satin-cli")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--no-peers", action="store_true", help="measure the quality of Satin alone")
    arguments = parser.parse_args()
    cli = [arguments.cli, "denoise", "--device", arguments.device]
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.test == "quality":
            quality(cli, arguments.path, Path(scratch), not arguments.no_peers)
        else:
            speed(cli, arguments.path, Path(scratch))


if __name__ == "__main__":
    main()
