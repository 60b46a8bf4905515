#!/usr/bin/python3
"""Times every feature through every interface that has it, at four sizes, beside its fastest peer.

The picture is a collage of a folder's JPEGs, and the portrait one of a face that is scaled to size.
Each figure is the best wall time of a few runs, in milliseconds:

    cli      the whole of satin-cli, with its CPU time and its peak of resident megabytes
    window   from setting the edit of an open picture until all of its result and its charts are there
    python   a warm call on an array
    gegl     what the operation adds to a `gegl` command that only loads and saves
    peer     a whole program, or a warm call of OpenCV's, which is timed on a part and scaled if it is slow
"""

import argparse
import importlib
import json
import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from astropy.io import fits
from denoise_bench import Picture
from raw_bench import record

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "files"))
from raw_files import RGGB

BUILD = Path(__file__).resolve().parents[2] / "build"
Command = Sequence[str | Path]


def collage(folder: Path, width: int, height: int) -> Picture:
    """Of the pictures' middles, each at its own scale."""
    files = sorted(folder.glob("*.jpg"))
    picture = np.empty((height, width, 3), np.uint8)
    side = min(1000, width // 4)
    for index, (y, x) in enumerate((y, x) for y in range(0, height, side) for x in range(0, width, side)):
        photo = cv2.imread(str(files[index % len(files)]))
        cell = picture[y : y + side, x : x + side]
        top, left = max(0, (photo.shape[0] - side) // 2), max(0, (photo.shape[1] - side) // 2)
        cell[:] = cv2.resize(photo[top : top + side, left : left + side], (side, side))[
            : len(cell), : cell.shape[1]
        ]
    return picture


def best_ms(measure: Callable[[], float]) -> float:
    """Of five runs, or of as many as start within four seconds."""
    end = time.perf_counter() + 4
    return min(measure() for run in range(5) if run == 0 or time.perf_counter() < end)


def call_ms(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - start)


def run(command: Command, **variables: str) -> str:
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed: {done.stderr}")
    return done.stdout


def command_ms(command: Command, **variables: str) -> float:
    return best_ms(partial(call_ms, partial(run, command, **variables)))


class Inputs:
    """The files of one size, in the current folder. Each is made when it is first asked for."""

    def __init__(self, megapixels: float, photos: Path, face: Path) -> None:
        self.height = 2 * round(math.sqrt(megapixels * 1e6 / 1.5) / 2)
        self.width = self.height * 3 // 4 * 2
        self.picture = collage(photos, self.width, self.height)
        self.face = face

    def file(self, name: str) -> str:
        if Path(name).exists():
            return name
        if name == "in.dng":
            record(Path(name), self.picture, RGGB, 500)
        elif name == "float.fits":
            fits.writeto(name, self.picture.mean(axis=2, dtype=np.float32) * 100)
        elif name in ("in.ppm", "in.jpg", "deep.ppm", "face.ppm"):
            cv2.imwrite(name, self.pixels(name))
        else:
            run([BUILD / "bin/satin-cli", "blur", self.file("in.ppm"), "-o", name, "--amount", "0"])
        return name

    def pixels(self, name: str) -> Any:
        if name == "face.ppm":
            face = cv2.resize(cv2.imread(str(self.face)), (self.height, self.height))
            return cv2.copyMakeBorder(face, 0, 0, 0, self.width - self.height, cv2.BORDER_REPLICATE)
        return cv2.blur(self.picture * np.uint16(257), (2, 2)) if name == "deep.ppm" else self.picture

    @cached_property
    def spots(self) -> list[dict[str, int]]:
        dice = np.random.default_rng(1)
        places = dice.integers((30, 30, 6), (self.width - 30, self.height - 30, 30), (200, 3))
        return [dict(zip(("x", "y", "radius"), map(int, place), strict=True)) for place in places]

    def discs(self, name: str, share: float) -> str:
        """A mask of four discs, far apart, that cover this share of the picture."""
        mask = np.zeros((self.height, self.width), np.uint8)
        for x, y in ((1, 1), (3, 1), (1, 3), (3, 3)):
            centre = (x * self.width // 4, y * self.height // 4)
            cv2.circle(mask, centre, round(math.sqrt(share * mask.size / 4 / math.pi)), (255,), -1)
        cv2.imwrite(name, mask)
        return name

    def opencv_ms(self, call: Callable[[Picture], object], most_pixels: float) -> float:
        step = max(1, round(self.width * self.height / most_pixels))
        part = self.picture[: max(64, self.height // step)].copy()
        return best_ms(partial(call_ms, partial(call, part))) * self.height / len(part)


@dataclass
class Feature:
    name: str
    layers: Callable[[Inputs], list[dict[str, Any]]] | None = None
    preset: str | None = None
    source: str = "in.ppm"
    result: str = "out.ppm"
    options: list[str] = field(default_factory=list)
    gegl: str | None = None
    peer: tuple[str, Callable[[Inputs], float]] | None = None


def blur(radius: int, name: str = "", source: str = "in.ppm", **more: Any) -> Feature:
    side = 2 * radius + 1
    words = " ".join(f"{key}={value}" for key, value in {"radius": radius, **more}.items())

    def bilateral_ms(inputs: Inputs) -> float:
        return inputs.opencv_ms(lambda part: cv2.bilateralFilter(part, side, 15, radius), 2e9 / side**2)

    return Feature(
        name or f"blur, radius {radius}",
        lambda _: [{"radius": radius, **more}],
        source=source,
        gegl=f"satin:surface-blur {words}",
        peer=None if name else ("bilateralFilter", bilateral_ms),
    )


def denoise(method: str) -> Feature:
    return Feature(
        f"denoise, {method}",
        lambda _: [{"operation": "denoise", "method": method}],
        gegl=f"satin:denoise method={method}",
        peer=("fastNlMeans", lambda inputs: inputs.opencv_ms(cv2.fastNlMeansDenoisingColored, 1e6)),
    )


def masked(share: float) -> Feature:
    return Feature(
        f"three layers, {share:.0%} masked",
        lambda inputs: [
            {"radius": radius, "mask": inputs.discs("mask.png", share)} for radius in (7, 40, 25)
        ],
    )


def convert(source: str, result: str, saving: str = "") -> Feature:
    """Under the lightest blur, so that every pixel is coded again."""
    return Feature(
        f"{Path(source).suffix[1:]} to {Path(result).suffix[1:]}",
        source=source,
        result=result,
        options=["-r", "1"],
        peer=(
            "vips copy",
            lambda inputs: command_ms(["vips", "copy", inputs.file(source), f"vips-{result}{saving}"]),
        ),
    )


def inpaint_ms(inputs: Inputs) -> float:
    holes = np.zeros((inputs.height, inputs.width), np.uint8)
    for spot in inputs.spots:
        cv2.circle(holes, (spot["x"], spot["y"]), spot["radius"], (255,), -1)
    return best_ms(partial(call_ms, lambda: cv2.inpaint(inputs.picture, holes, 3, cv2.INPAINT_TELEA)))


FEATURES = [
    *(blur(radius) for radius in (2, 7, 25, 100)),
    blur(25, "blur, 16 bits", "deep.ppm"),
    blur(25, "blur, luma and texture", mode="luma", texture=50),
    denoise("learned"),
    denoise("classic"),
    Feature("JPEG repair", preset="dejpeg", source="in.jpg"),
    Feature("remove banding", preset="deband"),
    Feature("portrait", preset="portrait", source="face.ppm"),
    Feature(
        "heal, 200 spots",
        lambda inputs: [{"operation": "heal", "spots": inputs.spots}],
        peer=("inpaint", inpaint_ms),
    ),
    masked(0.05),
    masked(0.5),
    Feature(
        "raw to DNG",
        preset="denoise",
        source="in.dng",
        result="out.dng",
        peer=(
            "dcraw_emu",
            lambda inputs: command_ms(["dcraw_emu", "-w", "-q", "3", "-6", inputs.file("in.dng")]),
        ),
    ),
    Feature(
        "statistics",
        result="",
        peer=("vips stats", lambda _: command_ms(["vips", "stats", "in.ppm", "stats.csv"])),
    ),
    Feature(
        "resize to 400",
        source="in.jpg",
        result="out.jpg",
        options=["--amount", "0", "--resize", "400"],
        peer=("vips thumbnail", lambda _: command_ms(["vips", "thumbnail", "in.jpg", "vips.jpg", "400"])),
    ),
    Feature(
        "jpg to jpg, radius 7",
        source="in.jpg",
        result="out.jpg",
        options=["-r", "7", "--quality", "95"],
        peer=("vips copy", lambda _: command_ms(["vips", "copy", "in.jpg", "vips.jpg[Q=95]"])),
    ),
    convert("in.png", "out.png"),
    convert("in.tif", "out.tif", "[compression=deflate]"),
    convert("in.fits", "out.ppm"),
    convert("in.ppm", "out.fits"),
    convert("float.fits", "out.fits"),
    convert("in.ppm", "out.webp", "[Q=90]"),
    convert("in.ppm", "out.jxl", "[effort=3]"),
]


class Trial:
    """One feature at one size. A method gives None where its interface lacks the feature."""

    def __init__(self, feature: Feature, inputs: Inputs, device: str) -> None:
        self.feature, self.inputs, self.device = feature, inputs, device
        self.source = inputs.file(feature.source)
        self.is_edit = bool(feature.layers or feature.preset)
        if feature.layers:
            Path("edit.json").write_text(json.dumps({"version": 3, "layers": feature.layers(inputs)}))
        elif feature.preset:
            Path("edit.json").write_text(run([BUILD / "bin/satin-cli", "presets", "--show", feature.preset]))

    def cli(self) -> tuple[float, float, float]:
        result = self.feature.result
        words = ["apply", "--recipe", "edit.json"] if self.is_edit else ["blur" if result else "stats"]
        words += [self.source, "--device", self.device, *self.feature.options]
        words += ["-o", result, "--overwrite"] if result else []
        timer = ["/usr/bin/time", "--format=%U %S %M", "--output=usage"]
        wall = command_ms([*timer, BUILD / "bin/satin-cli", *words])
        user, system, kibibytes = map(float, Path("usage").read_text().split())
        return wall, 1000 * (user + system), kibibytes * 1024 / 1e6

    def window(self) -> float | None:
        command: Command = [BUILD / "tests/bin/bench_window", self.source, self.device, "edit.json"]
        if not self.is_edit:
            return None
        return best_ms(lambda: float(run(command, QT_QPA_PLATFORM="offscreen").split()[0]))

    def python(self) -> float | None:
        if not self.source.endswith(".ppm") or (self.feature.result and not self.is_edit):
            return None
        satin = importlib.import_module("satin")
        array = np.ascontiguousarray(self.inputs.pixels(self.source)[..., ::-1])
        call = partial(satin.apply, array, "edit.json") if self.is_edit else partial(satin.statistics, array)
        best = best_ms(partial(call_ms, partial(call, device=self.device)))
        if self.is_edit and not np.array_equal(
            call(device=self.device)[..., ::-1], cv2.imread("out.ppm", -1)
        ):
            sys.exit(f"{self.feature.name}: Python's result differs from the command line's")
        return best

    def gegl(self) -> float | None:
        if not self.feature.gegl:
            return None
        own = run(["pkg-config", "--variable=pluginsdir", "gegl-0.4"]).strip()
        filtered, copied = (
            command_ms(
                ["gegl", self.source, "-o", "gegl.ppm", "--", *chain.split()], GEGL_PATH=f"{BUILD}/gegl:{own}"
            )
            for chain in (f"{self.feature.gegl} device={self.device}", "gegl:nop")
        )
        return filtered - copied

    def peer(self) -> float | None:
        return self.feature.peer[1](self.inputs) if self.feature.peer else None


def main() -> None:
    columns = ["window", "python", "gegl", "peer"]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("photos", type=Path)
    parser.add_argument("face", type=Path)
    parser.add_argument("--megapixels", type=float, nargs="+", default=[0.25, 2.4, 24, 100])
    parser.add_argument("--features", nargs="+", default=[""], help="parts of their names")
    parser.add_argument("--columns", nargs="*", choices=columns, default=columns)
    parser.add_argument("--device", default="auto")
    options = parser.parse_args()
    photos, face = options.photos.resolve(), options.face.resolve()
    sys.path.insert(0, str(BUILD / "python"))

    print(f"{'':28}", *(f"{name:>7}" for name in ["MP", "cli", "CPU", "MB", *options.columns]))
    for megapixels in options.megapixels:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            inputs = Inputs(megapixels, photos, face)
            for feature in FEATURES:
                if not any(part in feature.name for part in options.features):
                    continue
                trial = Trial(feature, inputs, options.device)
                figures = [*trial.cli(), *(getattr(trial, name)() for name in options.columns)]
                cells = (" " * 7 if figure is None else f"{figure:7.0f}" for figure in figures)
                print(
                    f"{feature.name:28} {megapixels:7}",
                    *cells,
                    feature.peer[0] if feature.peer else "",
                    flush=True,
                )


if __name__ == "__main__":
    main()
