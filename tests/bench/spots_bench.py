#!/usr/bin/python3
"""Measures the portrait preset through satin-cli, on faces with pimples and moles drawn at known places.

    spots_bench.py FACE...

Each face gets marks of varied size, colour and softness, wherever Select Skin finds open skin. A mark's
contrast is how far the picture with it lies from the same picture without, under the mark. Both go through
the preset.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from denoise_bench import Picture, read

MARKS_PER_FACE = 16


@dataclass
class Mark:
    is_pimple: bool
    place: tuple[slice, slice]
    cover: Picture


def portrait(cli: str, picture: Picture, scratch: Path) -> tuple[Picture, Picture, dict[str, Any]]:
    """The result, the mask, and the line of JSON."""
    source, result, mask = (scratch / name for name in ("in.png", "out.png", "mask.png"))
    cv2.imwrite(str(source), picture, [cv2.IMWRITE_PNG_COMPRESSION, 1])
    words = [
        "apply",
        source,
        "-o",
        result,
        "--preset",
        "portrait",
        "--save-mask",
        mask,
        "--overwrite",
        "--json",
    ]
    line = subprocess.check_output([cli, *map(str, words), "--device", "builtin"])
    return read(result), read(mask), json.loads(line)


def colour_of(skin: Picture, is_pimple: bool, dice: np.random.Generator) -> Picture:
    """Half are a filter over the skin, and half are paint. OpenCV has blue first."""
    if dice.random() < 0.5:
        depth = dice.uniform(0.12, 0.35) if is_pimple else dice.uniform(0.25, 0.6)
        shares = ((0.7, 1, -0.1), (1, 1, 0.25)) if is_pimple else ((1, 1, 0.7), (1.2, 1, 0.95))
        return skin * (1 - depth * dice.uniform(*shares))
    green = dice.uniform(55, 85) if is_pimple else dice.uniform(30, 60)
    ratios = ((0.9, 1, 2.1), (1.1, 1, 2.7)) if is_pimple else ((0.65, 1, 1.3), (0.85, 1, 1.65))
    return skin + (green * dice.uniform(*ratios) - skin) * (
        dice.uniform(0.3, 0.6) if is_pimple else dice.uniform(0.6, 0.95)
    )


def draw(
    picture: Picture, mask: Picture, eyes: float, dice: np.random.Generator
) -> tuple[Picture, list[Mark]]:
    drawn = picture.astype(np.float64)
    is_open = cv2.distanceTransform((mask > 128).astype(np.uint8), cv2.DIST_L2, 3) > 0.09 * eyes
    is_open[int(-0.1 * eyes) :] = False
    marks: list[Mark] = []
    while len(marks) < MARKS_PER_FACE and is_open.any():
        y, x = dice.choice(np.argwhere(is_open))
        is_open &= np.hypot(*np.ogrid[-y : len(mask) - y, -x : mask.shape[1] - x]) > 0.2 * eyes
        is_pimple = len(marks) % 2 == 0
        radius = eyes * dice.uniform(0.012, 0.045 if is_pimple else 0.035)
        reach = int(2 * radius)
        distance = np.hypot(*np.ogrid[-reach : reach + 1, -reach : reach + 1]) / radius
        mark = Mark(
            is_pimple,
            np.s_[y - reach : y + reach + 1, x - reach : x + reach + 1],
            np.exp(-(distance ** dice.uniform(2, 8))),
        )
        skin = drawn[mark.place]
        skin += (colour_of(skin, is_pimple, dice) - skin) * mark.cover[..., None]
        marks.append(mark)
    return np.rint(drawn).clip(0, 255).astype(np.uint8), marks


def contrast_of(mark: Mark, marked: Picture, plain: Picture) -> float:
    difference = marked[mark.place].astype(np.float64) - plain[mark.place]
    return float(np.linalg.norm(np.tensordot(mark.cover, difference, 2)))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("faces", nargs="+", type=Path)
    parser.add_argument("--cli", default="build/bin/satin-cli")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    dice = np.random.default_rng(arguments.seed)
    left: dict[bool, list[float]] = {True: [], False: []}
    with tempfile.TemporaryDirectory() as scratch:
        for path in arguments.faces:
            picture = read(path)
            plain, mask, line = portrait(arguments.cli, picture, Path(scratch))
            drawn, marks = draw(picture, mask, line["layers"][-1]["face"]["size"], dice)
            result = portrait(arguments.cli, drawn, Path(scratch))[0]
            own: dict[bool, list[float]] = {True: [], False: []}
            for mark in marks:
                own[mark.is_pimple].append(
                    contrast_of(mark, result, plain) / contrast_of(mark, drawn, picture)
                )
            for kind, shares in own.items():
                left[kind] += shares
            shares_text = f"pimples {np.round(own[True], 2)}, moles {np.round(own[False], 2)}"
            print(f"{path.name}: {line['spots']} spots of its own; left of the {shares_text}", flush=True)
    for name, wanted, shares in (
        ("pimple's goes", 0.85, [1 - share for share in left[True]]),
        ("mole's stays", 0.9, left[False]),
    ):
        passing = f"over {wanted:.0%} in {np.mean(np.greater(shares, wanted)):.1%} of {len(shares)}"
        print(f"{statistics.mean(shares):.1%} of a {name}, and {passing}")


if __name__ == "__main__":
    main()
