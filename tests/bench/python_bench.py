#!/usr/bin/python3
"""Times warm calls of the Python module beside the engine's own time, and checks their bytes.

    PYTHONPATH=build/python tests/bench/python_bench.py photo.jpg [--device cpu]

The engine's time is the `blur_ms` of satin-cli, from decoded pixels to result pixels.
It is taken in turns with the calls.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import satin

CLI = Path(__file__).resolve().parents[2] / "build/bin/satin-cli"


def milliseconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photo")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--runs", type=int, default=9)
    options = parser.parse_args()
    photo = np.ascontiguousarray(cv2.imread(options.photo)[..., ::-1])

    with tempfile.TemporaryDirectory() as folder:
        source, result = f"{folder}/in.ppm", f"{folder}/out.ppm"
        cv2.imwrite(source, photo[..., ::-1])
        command = [str(CLI), "blur", source, "-o", result, "-r", "25", "--overwrite", "--json"]
        command += ["--device", options.device]
        blurred = satin.surface_blur(photo, 25, device=options.device)
        engine, calls = [], []
        for _ in range(options.runs):
            engine.append(json.loads(subprocess.check_output(command))["blur_ms"])
            calls.append(milliseconds(lambda: satin.surface_blur(photo, 25, device=options.device)))
        if not np.array_equal(blurred, cv2.imread(result)[..., ::-1]):
            raise SystemExit("the module's result differs from the command line's")
    ratio = statistics.median(call / own for call, own in zip(calls, engine, strict=True))
    print(f"{photo.shape[1]} x {photo.shape[0]} at radius 25: {statistics.median(calls):.0f} ms, ", end="")
    print(f"{ratio:.2f} times the engine's {statistics.median(engine):.0f} ms")

    top, left = photo.shape[0] // 2, photo.shape[1] // 2
    small = photo[top : top + 256, left : left + 256].copy()
    for radius in (5, 25):

        def call(radius: int = radius) -> object:
            return satin.surface_blur(small, radius, device=options.device)

        median = statistics.median(milliseconds(call) for _ in range(201))
        print(f"256 x 256 at radius {radius}: {median:.2f} ms")


if __name__ == "__main__":
    main()
