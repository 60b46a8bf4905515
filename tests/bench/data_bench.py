#!/usr/bin/python3
"""Measures the memory of short and long stacks.

tests/bench/data_bench.py
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import tifffile
from astropy.io import fits

SATIN = Path(__file__).resolve().parents[2] / "build/bin/satin-cli"
PAGE = (256, 256)


def peak_megabytes(*command: str | Path) -> float:
    """Of the resident set, which counts the mapped parts of files too."""
    report = subprocess.run(
        ["/usr/bin/time", "--format=%M", *command], check=True, capture_output=True, text=True
    )
    return int(report.stderr.split()[-1]) * 1024 / 1e6


def measure_stacks(folder: Path) -> None:
    """The pages are noise, which does not compress."""
    for name, dtype in (("stack.tif", np.uint16), ("cube.fits", np.float32)):
        peaks = []
        for count in (20, 2000):
            pages = np.random.default_rng(1).integers(20_000, 24_000, (count, *PAGE)).astype(dtype)
            if name.endswith("tif"):
                tifffile.imwrite(folder / name, pages, imagej=True)
            else:
                fits.writeto(folder / name, pages, overwrite=True)
            result = folder / f"{count}-{name}"
            peaks.append(
                peak_megabytes(SATIN, "blur", folder / name, "-o", result, "-r", "2", "--device", "builtin")
            )
            written = tifffile.imread(result) if name.endswith("tif") else fits.getdata(result)
            if written.shape != pages.shape or written[-1].std() >= pages[-1].std():
                sys.exit(f"{result.name}: the last page was not filtered")
        short, long = peaks
        print(f"{name}: {short:.0f} MB for 20 pages, {long:.0f} MB for 2,000, ratio {long / short:.2f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        measure_stacks(Path(folder))


if __name__ == "__main__":
    main()
