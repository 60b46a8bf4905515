#!/usr/bin/python3
"""Measures Select Skin and the portrait preset through satin-cli, on portraits with landmarks.

    portrait_bench.py FOLDER [VARIANT...]

Each NAME.jpg in FOLDER needs a NAME.tem with the 189 landmarks of the Face Research Lab London Set, and a
plain, pale backdrop. A row gives the mean over the sitters, and in brackets their range.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np

Picture = Any

EYES = ([*range(18, 23), *range(28, 31)], [*range(23, 28), *range(31, 34)])
LIPS = ([*range(87, 94), *range(104, 109)],)
CHEEKS = ([*range(158, 161), *range(164, 167)], [*range(161, 164), *range(167, 170)])


@dataclass(frozen=True)
class Scene:
    pixels: Picture
    backdrop: Picture
    # The landmarks of each sitter, by name.
    faces: dict[str, Picture]
    # How many times as large as the files the faces are.
    scale: float = 1


def read_scene(path: Path) -> Scene:
    pixels = cv2.imread(str(path))
    lines = path.with_suffix(".tem").read_text().splitlines()
    landmarks = np.array([line.split() for line in lines[1 : 1 + int(lines[0])]], float)
    # The backdrop is the grey that joins the top corners, down to the chin. Below that, shirts resemble it.
    smooth = cv2.GaussianBlur(pixels, (0, 0), 2)
    grey = (np.ptp(smooth, axis=2) < 16) & (smooth.min(axis=2) > 140)
    grey[int(landmarks[LIPS[0], 1].max()) + 60 :] = False
    labels = cv2.connectedComponents(cv2.erode(grey.astype(np.uint8), np.ones((5, 5))))[1]
    backdrop = np.isin(labels, (labels[0, 0], labels[0, -1])) & (labels > 0)
    return Scene(pixels, backdrop.astype(np.uint8), {path.stem: landmarks})


def scaled(scene: Scene, factor: float) -> Scene:
    def resize(picture: Picture, method: int) -> Picture:
        return cv2.resize(picture, None, fx=factor, fy=factor, interpolation=method)

    return Scene(
        resize(scene.pixels, cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC),
        resize(scene.backdrop, cv2.INTER_NEAREST),
        {name: points * factor for name, points in scene.faces.items()},
        factor,
    )


def tilted(scene: Scene) -> Scene:
    size = scene.pixels.shape[1::-1]
    turn = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), 15, 1)
    return Scene(
        cv2.warpAffine(scene.pixels, turn, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE),
        cv2.warpAffine(scene.backdrop, turn, size, flags=cv2.INTER_NEAREST),
        {name: points @ turn[:, :2].T + turn[:, 2] for name, points in scene.faces.items()},
    )


def warm(scene: Scene) -> Scene:
    return replace(scene, pixels=np.clip(scene.pixels * (0.75, 0.95, 1.1), 0, 255).astype(np.uint8))


def walled(scene: Scene) -> Scene:
    """Paints the backdrop in the colour of the sitter's own cheeks, right up to the sitter."""
    (points,) = scene.faces.values()
    colour = np.median(scene.pixels[region(scene, points, CHEEKS)], axis=0)
    widened = cv2.dilate(scene.backdrop, np.ones((11, 11))).astype(np.float32)
    wall = cv2.GaussianBlur(widened, (0, 0), 1)[..., None]
    return replace(scene, pixels=(scene.pixels * (1 - wall) + colour * wall).astype(np.uint8))


def grouped(scenes: list[Scene]) -> list[Scene]:
    """Four to a picture, each with dark skin and light."""

    def lightness(scene: Scene) -> float:
        return float(scene.pixels[region(scene, next(iter(scene.faces.values())), CHEEKS)].mean())

    count = len(scenes) // 4
    groups = []
    for first in range(count):
        four = sorted(scenes, key=lightness)[first::count][:4]
        height, width = four[0].backdrop.shape
        faces = {
            name: points + (index % 2 * width, index // 2 * height)
            for index, scene in enumerate(four)
            for name, points in scene.faces.items()
        }
        pixels, backdrop = (
            np.vstack([np.hstack(parts[:2]), np.hstack(parts[2:])])
            for parts in ([scene.pixels for scene in four], [scene.backdrop for scene in four])
        )
        groups.append(Scene(pixels, backdrop, faces))
    return groups


VARIANTS: dict[str, Callable[[list[Scene]], Iterable[Scene]]] = {
    "plain": lambda scenes: scenes,
    "half": lambda scenes: (scaled(scene, 0.5) for scene in scenes),
    "triple": lambda scenes: (scaled(scene, 3) for scene in scenes),
    "tilted": lambda scenes: map(tilted, scenes),
    "warm": lambda scenes: map(warm, scenes),
    "group": grouped,
    "wall": lambda scenes: map(walled, scenes),
}


def region(scene: Scene, points: Picture, outlines: Iterable[list[int]]) -> Picture:
    inside = np.zeros(scene.backdrop.shape, np.uint8)
    for outline in outlines:
        cv2.fillConvexPoly(inside, cv2.convexHull(np.rint(points[outline]).astype(np.int32)), 1)
    return inside > 0


def bands(pixels: Picture, scale: float) -> tuple[Picture, Picture, Picture]:
    """Pores, blotches, and patches of redness."""

    def blur(plane: Picture, sigma: float) -> Picture:
        return cv2.GaussianBlur(plane, (0, 0), sigma * scale)

    luma, red, _ = cv2.split(cv2.cvtColor(pixels.astype(np.float32), cv2.COLOR_BGR2YCrCb))
    return luma - blur(luma, 1.2), blur(luma, 3) - blur(luma, 8), blur(red, 3) - blur(red, 20)


def measure(scene: Scene, command: list[str], folder: Path) -> dict[str, dict[str, float]]:
    source, result, mask_file = (str(folder / name) for name in ("in.ppm", "out.ppm", "mask.png"))
    cv2.imwrite(source, scene.pixels)
    arguments = [source, "-o", result, "--save-mask", mask_file, "--overwrite", "--json"]
    found = json.loads(subprocess.run(command + arguments, capture_output=True, check=True).stdout)["faces"]
    if found != len(scene.faces):
        print(f"{found} faces were found for {', '.join(scene.faces)}", file=sys.stderr)
    mask = cv2.imread(mask_file, cv2.IMREAD_UNCHANGED) / 65535
    pairs = list(zip(bands(cv2.imread(result), scene.scale), bands(scene.pixels, scene.scale), strict=True))
    figures = {}
    for name, points in scene.faces.items():
        cheeks = region(scene, points, CHEEKS)
        kept = [after[cheeks].std() / before[cheeks].std() for after, before in pairs]
        figures[name] = {
            "cheeks": mask[cheeks].mean(),
            "eyes": mask[region(scene, points, EYES)].mean(),
            "lips": mask[region(scene, points, LIPS)].mean(),
            "backdrop": mask[scene.backdrop > 0].mean(),
            **dict(zip(("pores", "blotches", "redness"), kept, strict=True)),
        }
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("variants", nargs="*", default=list(VARIANTS), help=", ".join(VARIANTS))
    parser.add_argument("--cli", default="build/bin/satin-cli")
    parser.add_argument("--recipe", help="in place of the preset")
    parser.add_argument("--each", action="store_true", help="a row for each sitter too")
    options = parser.parse_args()
    edit = ["--recipe", options.recipe] if options.recipe else ["--preset", "portrait"]
    scenes = [read_scene(path) for path in sorted(options.folder.glob("*.jpg"))]

    for variant in options.variants:
        sitters: dict[str, dict[str, float]] = {}
        with tempfile.TemporaryDirectory() as folder:
            for scene in VARIANTS[variant](scenes):
                sitters |= measure(scene, [options.cli, "apply", *edit], Path(folder))
        for name, figures in sitters.items() if options.each else ():
            print(f"  {name}", *(f"{key} {value:.3f}" for key, value in figures.items()), sep="  ")
        cells = []
        for key in next(iter(sitters.values())):
            column = [figures[key] for figures in sitters.values()]
            cells.append(f"{key} {np.mean(column):.3f} ({min(column):.3f} to {max(column):.3f})")
        print(f"{variant:7}", *cells, sep="  ", flush=True)


if __name__ == "__main__":
    main()
