#!/usr/bin/python3
"""Times whole jobs of the real satin-cli, each beside its peer, on a photograph mirrored to 24 megapixels.

The things that are compared take turns, so that a busy machine slows them alike.
"""

import argparse
import filecmp
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import cv2
from compare import Peer, mirrored_to_size, with_noise

QUALITY = 95
FOLDER_FILES = 100


def medians(runs: int, *measures: Callable[[], float]) -> list[float]:
    """Leaves out a first round, which builds kernels."""
    rounds = [[measure() for measure in measures] for _ in range(runs + 1)]
    return [statistics.median(times) for times in zip(*rounds[1:], strict=True)]


def wall_ms(*command: str | Path, environment: dict[str, str] | None = None) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=environment)
    return 1000 * (time.perf_counter() - start)


class Jobs:
    def __init__(self, satin: Path, picture: Any, folder: Path) -> None:
        self.satin = satin
        self.picture = picture
        self.folder = folder
        self.plain = self.write("plain.ppm", picture)
        self.jpeg = self.write("photo.jpg", picture)

    def write(self, name: str, picture: Any) -> Path:
        cv2.imwrite(str(self.folder / name), picture)
        return self.folder / name

    def blur(self, source: Path, result: str, *options: str) -> list[str | Path]:
        return [self.satin, "blur", source, "-o", f"{self.folder}/{result}", "--overwrite", *options]

    def reported_ms(self, key: str, source: Path, device: str, *options: str) -> float:
        command = self.blur(source, f"{device}-{source.name}", "--json", "--device", device, *options)
        return float(json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)[key])

    def vips_copy_ms(self, source: Path) -> float:
        return wall_ms("vips", "copy", source, f"{self.folder}/copy-{source.name}[Q={QUALITY}]")

    def radii(self) -> None:
        noisy = self.write("noisy.ppm", with_noise(self.picture))
        peer = Peer(cv2, self.picture, None)
        for radius in (2, 7, 8, 12, 25, 50, 100):
            device, builtin, noise = medians(
                5,
                *(
                    partial(self.reported_ms, "compute_ms", source, name, "-r", str(radius))
                    for source, name in ((self.plain, "cpu"), (self.plain, "builtin"), (noisy, "cpu"))
                ),
            )
            if not filecmp.cmp(self.folder / "cpu-plain.ppm", self.folder / "builtin-plain.ppm", False):
                sys.exit(f"radius {radius}: the two engines differ")
            print(
                f"radius {radius}: {device:.0f} ms,",
                f"{peer.bilateral_ms(radius) / device:.1f} times faster than OpenCV;",
                f"built-in engine {builtin / device:.2f} times, with noise {noise / device:.2f} times",
            )

    def modes(self) -> None:
        """A blur of one channel is the peer of `luma`. Radius 2 is quick, so what is added stands out."""
        grey = self.write("grey.pgm", cv2.cvtColor(self.picture, cv2.COLOR_BGR2GRAY))
        ramp = self.write("mask.pgm", cv2.resize(self.picture[:8, :8, 0], self.picture.shape[1::-1]))
        blend = ("--mode", "chroma", "--amount", "60", "--tones", "40,200,30")
        render_ms = partial(self.reported_ms, "blur_ms")
        for label, peer, options in (
            ("luma", grey, ("--mode", "luma")),
            ("chroma with amount and tones", self.plain, blend),
            ("the same under a mask", self.plain, (*blend, "--mask", str(ramp))),
        ):
            whole, blur = medians(
                9,
                partial(render_ms, self.plain, "cpu", "-r", "2", *options),
                partial(render_ms, peer, "cpu", "-r", "2"),
            )
            print(f"{label}: adds {whole - blur:.0f} ms")

    def cold(self) -> None:
        small = self.write("small.png", self.picture[:512, :512])

        def cold_ms(device: str) -> float:
            with tempfile.TemporaryDirectory() as cache:
                caches = dict.fromkeys(("XDG_CACHE_HOME", "POCL_CACHE_DIR", "CUDA_CACHE_PATH"), cache)
                return wall_ms(
                    *self.blur(small, "result.png", "--device", device), environment=os.environ | caches
                )

        auto, builtin = medians(7, partial(cold_ms, "auto"), partial(cold_ms, "builtin"))
        print(f"512 x 512 with cold caches: {auto:.0f} ms, {auto / builtin:.2f} times the built-in engine")

    def whole_folder(self) -> None:
        shoot = self.folder / "shoot"
        shoot.mkdir()
        files = [shoot / f"{index}.jpg" for index in range(FOLDER_FILES)]
        for file in files:
            file.write_bytes(self.jpeg.read_bytes())
        cores = len(os.sched_getaffinity(0))

        def vips_ms() -> float:
            start = time.perf_counter()
            with ThreadPoolExecutor(cores) as pool:
                list(pool.map(self.vips_copy_ms, files))
            return 1000 * (time.perf_counter() - start)

        command = self.blur(shoot, "results/", "-r", "7", "--quality", str(QUALITY))
        satin, vips = medians(3, partial(wall_ms, *command), vips_ms)
        print(f"{FOLDER_FILES} JPEGs: {satin:.0f} ms, {vips / satin:.0%} of the rate of {cores} vips copies")


def main() -> None:
    parts = {
        "radii": Jobs.radii,
        "modes": Jobs.modes,
        "cold": Jobs.cold,
        "folder": Jobs.whole_folder,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photograph", type=Path)
    parser.add_argument("--parts", nargs="+", choices=parts, default=["radii", "modes", "cold"])
    parser.add_argument("--satin", type=Path, default=Path("build/bin/satin-cli"))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        jobs = Jobs(arguments.satin.resolve(), mirrored_to_size(cv2, arguments.photograph), Path(folder))
        for name in arguments.parts:
            parts[name](jobs)


if __name__ == "__main__":
    main()
