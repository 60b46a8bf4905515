#!/usr/bin/python3
"""Measures Denoise through satin-cli, beside OpenCV's non-local means and FFmpeg's dctdnoiz.

    denoise_bench.py pairs FOLDER...   NAME-noisy.EXT against NAME-clean.EXT, a row for each folder
    denoise_bench.py clean FOLDER      clean pictures: as they are, with white noise, and saved as JPEG
    denoise_bench.py speed PHOTO       the time of one picture, against non-local means

Satin runs with its defaults. The other two need a strength, and get the best of a few for each folder.
"""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np

Picture = Any
PEER_STRENGTHS = (3, 5, 8, 12, 20, 30)


def read(path: Path) -> Picture:
    picture = cv2.imread(str(path), cv2.IMREAD_ANYCOLOR)
    if picture is None:
        sys.exit(f"{path}: cannot be read")
    return picture


def rms(first: Picture, second: Picture) -> float:
    return float(np.sqrt(np.mean((first.astype(np.float64) - second) ** 2)))


def psnr(first: Picture, second: Picture) -> float:
    """One mean square over all channels. Equal pictures count as 60 dB."""
    return float(20 * np.log10(255 / max(rms(first, second), 0.255)))


def mean_psnr(results: Sequence[Picture], truths: Sequence[Picture]) -> float:
    return statistics.mean(map(psnr, results, truths))


def non_local_means(path: Path, strength: int) -> Picture:
    picture = read(path)
    if picture.ndim == 2:
        return cv2.fastNlMeansDenoising(picture, None, strength)
    return cv2.fastNlMeansDenoisingColored(picture, None, strength, strength)


def dctdnoiz(path: Path, strength: int) -> Picture:
    picture = read(path)
    colour = cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR) if picture.ndim == 2 else picture
    raw = ["-f", "rawvideo", "-pix_fmt", "bgr24"]
    size = f"{colour.shape[1]}x{colour.shape[0]}"
    command = ["ffmpeg", "-v", "error", *raw, "-s", size, "-i", "-", "-vf", f"dctdnoiz={strength}", *raw, "-"]
    output = subprocess.run(command, input=colour.tobytes(), capture_output=True, check=True).stdout
    result = np.frombuffer(output, np.uint8).reshape(colour.shape)
    return result[..., 1] if picture.ndim == 2 else result


class Bench:
    def __init__(self, cli: str, device: str, method: str, peers: bool) -> None:
        self.cli = cli
        self.device = device
        self.method = method
        self.peers: dict[str, Callable[[Path, int], Picture]] = {}
        if peers:
            self.peers["non-local means"] = non_local_means
            if shutil.which("ffmpeg"):
                self.peers["dctdnoiz"] = dctdnoiz
            else:
                print("FFmpeg is not installed, so dctdnoiz is left out.")

    def lines(self, *words: str | Path) -> list[dict[str, Any]]:
        command = [self.cli, *map(str, words), "--device", self.device, "--json"]
        output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
        return [json.loads(line) for line in output.splitlines()]

    def results(self, inputs: Sequence[Path], *words: str) -> list[Picture]:
        with tempfile.TemporaryDirectory() as folder:
            lines = self.lines(*words, *inputs, "-o", folder, "--format", "png")
            outputs = {Path(line["input"]): Path(line["output"]) for line in lines}
            return [read(outputs[path]) for path in inputs]

    def denoised(self, inputs: Sequence[Path], *words: str) -> list[Picture]:
        return self.results(inputs, "denoise", "--method", self.method, *words)

    def compare(self, title: str, inputs: Sequence[Path], truths: Sequence[Picture]) -> None:
        noisy = [read(path) for path in inputs]
        results = self.denoised(inputs)
        least = min(np.subtract(list(map(psnr, results, truths)), list(map(psnr, noisy, truths))))
        figures = {Path(line["input"]): line["noise"] for line in self.lines("stats", *inputs)}
        ratios = np.divide([figures[path] for path in inputs], list(map(rms, noisy, truths)))
        auto = self.results(inputs, "blur", "-r", "3", "-t", "auto")
        cells = [
            f"input {mean_psnr(noisy, truths):.2f}",
            f"Satin {mean_psnr(results, truths):.2f} (least gain {least:.2f})",
            f"noise over true RMS {statistics.median(ratios):.2f}",
            f"blur -r 3 -t auto {mean_psnr(auto, truths):.2f}",
        ]
        for name, peer in self.peers.items():
            best = (0.0, 0)
            # The PSNR has one peak, so the search stops once it falls.
            for strength in PEER_STRENGTHS:
                score = mean_psnr([peer(path, strength) for path in inputs], truths)
                if score < best[0]:
                    break
                best = (score, strength)
            cells.append(f"{name} {best[0]:.2f} (at {best[1]})")
        print(f"{title} ({len(inputs)}): {', '.join(cells)}", flush=True)

    def pairs(self, folder: Path) -> None:
        inputs = sorted(folder.glob("*-noisy.*"))
        if not inputs:
            sys.exit(f"{folder}: holds no file named NAME-noisy.EXT")
        truths = [read(path.with_name(path.name.replace("-noisy.", "-clean."))) for path in inputs]
        self.compare(folder.name, inputs, truths)

    def clean(self, folder: Path) -> None:
        inputs = sorted(folder.glob("*.png"))
        truths = [read(path) for path in inputs]
        kept = list(map(psnr, self.denoised(inputs), truths))
        print(f"as it is: {statistics.mean(kept):.2f} from itself, {min(kept):.2f} at least", flush=True)

        random = np.random.default_rng(1)
        with tempfile.TemporaryDirectory() as scratch:
            noisy = [Path(scratch, path.name) for path in inputs]
            for path, truth in zip(noisy, truths, strict=True):
                cv2.imwrite(str(path), np.clip(np.rint(random.normal(truth, 25)), 0, 255).astype(np.uint8))
            self.compare("white noise of sigma 25", noisy, truths)

            jpegs = [path.with_suffix(".jpg") for path in noisy]
            for quality in (10, 30, 60, 95):
                for path, truth in zip(jpegs, truths, strict=True):
                    cv2.imwrite(str(path), truth, [cv2.IMWRITE_JPEG_QUALITY, quality])
                before = mean_psnr([read(path) for path in jpegs], truths)
                after = mean_psnr(self.denoised(jpegs, "--preset", "dejpeg"), truths)
                print(f"dejpeg at quality {quality}: {before:.2f}, gains {after - before:.2f}", flush=True)

    def speed(self, photo: Path) -> None:
        """Satin's time is that of the whole process, from PPM to PPM, so it includes measuring the noise."""
        picture = read(photo)
        with tempfile.TemporaryDirectory() as scratch:
            source = Path(scratch, "in.ppm")
            cv2.imwrite(str(source), picture)
            times = []
            for _ in range(4):
                start = time.perf_counter()
                target = Path(scratch, "out.ppm")
                self.lines("denoise", source, "-o", target, "--overwrite", "--method", self.method)
                times.append(time.perf_counter() - start)
        # The first run may have built the kernels.
        ours = statistics.median(times[1:])
        start = time.perf_counter()
        cv2.fastNlMeansDenoisingColored(picture, None, 5, 5)
        theirs = time.perf_counter() - start
        print(f"Satin {ours:.2f} s, non-local means {theirs:.1f} s: {theirs / ours:.1f} times faster")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("test", choices=["pairs", "clean", "speed"])
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--cli", default="build/bin/satin-cli")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--method", default="auto")
    parser.add_argument("--no-peers", action="store_true", help="measure the quality of Satin alone")
    arguments = parser.parse_args()
    bench = Bench(arguments.cli, arguments.device, arguments.method, not arguments.no_peers)
    for path in arguments.paths:
        getattr(bench, arguments.test)(path)


if __name__ == "__main__":
    main()
