#!/usr/bin/env python3
"""Times Satin beside OpenCV, on one photograph and one device, in one run.

The photograph is mirrored outwards to 24 megapixels. engine_bench times Satin with the pixels on the
device, and checks each result; OpenCV runs on the CPU's cores, or on the same GPU through OpenCL.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

WIDTH, HEIGHT = 6000, 4000
THRESHOLD = 15
NOISE_SIGMA = 20
# On a CPU, bilateralFilter takes minutes at a large radius, so it gets a crop of about this many taps.
CPU_TAPS = 6e9


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photograph", type=Path)
    parser.add_argument("--device", choices=["cpu", "gpu"], default="cpu")
    parser.add_argument("--radii", type=int, nargs="*", default=[2, 7, 25, 100])
    parser.add_argument("--bench", type=Path, default=Path("build/tests/bin/engine_bench"))
    parser.add_argument("--ppm", type=Path, help="only write the 24-megapixel PPM here, for engine_bench")
    return parser.parse_args()


def offer_named_drivers(folder: Path) -> None:
    """Some loaders ignore OCL_ICD_FILENAMES, so its drivers get entries in a vendors folder too."""
    libraries = [name for name in os.environ.get("OCL_ICD_FILENAMES", "").split(":") if name]
    for index, library in enumerate(libraries):
        (folder / f"{index}.icd").write_text(library + "\n")
    if libraries:
        os.environ["OCL_ICD_VENDORS"] = str(folder)


def median_ms(run: Callable[[], object], runs: int) -> float:
    run()
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        run()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def mirrored_to_size(cv2: Any, photograph: Path) -> Any:
    picture = cv2.imread(str(photograph))
    if picture is None:
        sys.exit(f"cannot read {photograph}")
    picture = picture[:HEIGHT, :WIDTH]
    return cv2.copyMakeBorder(
        picture, 0, HEIGHT - picture.shape[0], 0, WIDTH - picture.shape[1], cv2.BORDER_REFLECT
    )


def with_noise(picture: Any) -> Any:
    import numpy as np

    noise = NOISE_SIGMA * np.random.default_rng(1).standard_normal(picture.shape, dtype=np.float32)
    return np.clip(np.rint(picture + noise), 0, 255).astype(np.uint8)


class Peer:
    """OpenCV with the picture already on its device."""

    def __init__(self, cv2: Any, picture: Any, gpu_name: str | None) -> None:
        self.cv2 = cv2
        self.picture = picture
        self.on_gpu = gpu_name is not None
        cv2.ocl.setUseOpenCL(self.on_gpu)
        if self.on_gpu:
            found = cv2.ocl.Device.getDefault().name() if cv2.ocl.useOpenCL() else "no OpenCL device"
            if found != gpu_name:
                sys.exit(f"OpenCV got {found}, not {gpu_name}")
            self.picture = cv2.UMat(picture)

    def time(self, run: Callable[[], object], runs: int) -> float:
        return median_ms(lambda: (run(), self.on_gpu and self.cv2.ocl.finish()), runs)

    def bilateral_ms(self, radius: int) -> float:
        side = 2 * radius + 1
        source, share = self.picture, 1.0
        if not self.on_gpu and side * side * WIDTH * HEIGHT > CPU_TAPS:
            # Not under 512 x 512, where OpenCV may not use every core.
            crop = min(HEIGHT, max(512, int((CPU_TAPS / side / side) ** 0.5)))
            top, left = (HEIGHT - crop) // 2, (WIDTH - crop) // 2
            source, share = source[top : top + crop, left : left + crop].copy(), crop * crop / WIDTH / HEIGHT
        target = self.cv2.bilateralFilter(source, 3, THRESHOLD, 1)
        runs = 1 if radius > 50 else 9 if self.on_gpu else 3
        return (
            self.time(lambda: self.cv2.bilateralFilter(source, side, THRESHOLD, radius, target), runs) / share
        )

    def histogram_ms(self) -> float:
        cv2 = self.cv2
        grey = cv2.cvtColor(self.picture, cv2.COLOR_BGR2GRAY)

        def run() -> None:
            cv2.cvtColor(self.picture, cv2.COLOR_BGR2GRAY, grey)
            counts = cv2.calcHist([grey], [0], None, [256], [0, 256])
            if self.on_gpu:
                counts.get()  # Satin's time, too, ends with the counts on the host.
            else:
                cv2.meanStdDev(grey)

        return self.time(run, 15)


def run_satin(arguments: argparse.Namespace, ppm: Path, *words: str) -> Any:
    command = [str(arguments.bench.resolve()), str(ppm), f"device={arguments.device}", *words]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def print_row(label: str, satin_ms: float, peer_ms: float) -> None:
    print(f"{label:<26}{satin_ms:>12.3f}{peer_ms:>14.3f}{peer_ms / satin_ms:>10.1f}", flush=True)


def compare(arguments: argparse.Namespace, folder: Path) -> None:
    if arguments.device == "gpu":
        offer_named_drivers(folder)
        os.environ["OPENCV_OPENCL_DEVICE"] = ":GPU:0"
    import cv2  # It reads the environment as it loads.

    picture = mirrored_to_size(cv2, arguments.photograph)
    ppm = arguments.ppm or folder / "photograph.ppm"
    cv2.imwrite(str(ppm), picture)
    if arguments.ppm:
        return

    noisy = folder / "noisy.ppm"
    cv2.imwrite(str(noisy), with_noise(picture))
    tally = run_satin(arguments, ppm, "runs=15", "tally=luminance")
    peer = Peer(cv2, picture, tally["name"] if arguments.device == "gpu" else None)
    print(f"{arguments.photograph.name} on {tally['name']}, OpenCV {cv2.__version__}")
    print(f"{'':<26}{'Satin, ms':>12}{'OpenCV, ms':>14}{'ratio':>10}")
    histogram_ms = peer.histogram_ms()
    print_row("histogram", tally["ms"], histogram_ms)
    print_row(
        "histogram, flat image",
        run_satin(arguments, ppm, "runs=15", "content=flat", "tally=luminance")["ms"],
        histogram_ms,
    )
    for radius in arguments.radii:
        blur = f"blur={radius},{THRESHOLD}"
        satin_ms = run_satin(arguments, ppm, "runs=7", blur)["ms"]
        peer_ms = peer.bilateral_ms(radius)
        print_row(f"radius {radius}", satin_ms, peer_ms)
        print_row(
            f"  with noise of sigma {NOISE_SIGMA}", run_satin(arguments, noisy, "runs=7", blur)["ms"], peer_ms
        )
        print_row(
            "  Satin on uniform noise",
            run_satin(arguments, ppm, "runs=3", "content=noise", blur)["ms"],
            peer_ms,
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        compare(parse_arguments(), Path(folder))


if __name__ == "__main__":
    main()
