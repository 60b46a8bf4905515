#!/usr/bin/env python3
"""Looks for cliffs: times every radius at four thresholds, and both methods where they compete.

`measure` writes engine_bench's lines to a log and sums them up; `cost` tells what other pixels cost beside
opaque 8-bit ones; `chart` draws logs, and needs matplotlib.
"""

import argparse
import json
import subprocess
from pathlib import Path

THRESHOLDS = [15, 2, 60, 255]
# From here on the direct method is several times slower on every device.
LAST_CONTESTED_RADIUS = 14

Times = dict[tuple[str, int, int], float]


def read_times(log: Path) -> Times:
    rows = [json.loads(line) for line in log.read_text().splitlines()]
    return {(row["method"], row["radius"], row["threshold"]): row["ms"] for row in rows}


def blurs(radii: list[int]) -> list[str]:
    return [f"blur={radius},{threshold}" for radius in radii for threshold in THRESHOLDS]


def print_worst(label: str, ratios: dict[tuple[int, int], float]) -> None:
    radius, threshold = max(ratios, key=lambda setting: ratios[setting])
    print(f"{label}: at most {ratios[radius, threshold]:.2f}, at radius {radius} and threshold {threshold}")


def measure(arguments: argparse.Namespace) -> None:
    words = [f"device={arguments.device}", f"runs={arguments.runs}", *blurs(arguments.radii)]
    for method in ("direct", "levels"):
        words += [f"method={method}", *blurs([r for r in arguments.radii if r <= LAST_CONTESTED_RADIUS])]
    with arguments.log.open("w") as log:
        subprocess.run([arguments.bench.resolve(), arguments.ppm, *words], check=True, stdout=log)

    times = read_times(arguments.log)
    chosen = {
        (radius, threshold): ms for (method, radius, threshold), ms in times.items() if method == "auto"
    }
    print_worst(
        "time over that at threshold 15", {key: ms / chosen[key[0], 15] for key, ms in chosen.items()}
    )
    print_worst(
        "time over the faster method's",
        {
            (radius, threshold): ms / min(times[method, radius, threshold] for method in ("direct", "levels"))
            for (radius, threshold), ms in chosen.items()
            if radius <= LAST_CONTESTED_RADIUS
        },
    )


def cost(arguments: argparse.Namespace) -> None:
    words = [f"device={arguments.device}", f"runs={arguments.runs}"]
    words += [*blurs(arguments.radii), *arguments.pixels, *blurs(arguments.radii)]
    output = subprocess.run(
        [arguments.bench.resolve(), arguments.ppm, *words], check=True, stdout=subprocess.PIPE
    ).stdout
    times = [json.loads(line)["ms"] for line in output.splitlines()]
    plain, other = iter(times), iter(times[len(times) // 2 :])
    print("radius" + "".join(f"{f'T = {threshold}: ms, ratio':>22}" for threshold in THRESHOLDS))
    for radius in arguments.radii:
        pairs = [(next(other), next(plain)) for _ in THRESHOLDS]
        print(f"{radius:>6}" + "".join(f"{ms:>15.2f}{ms / base:>7.2f}" for ms, base in pairs))


def chart(arguments: argparse.Namespace) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(5 * len(arguments.logs), 3.2), layout="constrained")
    for axes, log in zip(
        figure.subplots(1, len(arguments.logs), squeeze=False)[0], arguments.logs, strict=True
    ):
        times = read_times(log)
        radii = sorted({radius for _, radius, _ in times})
        for threshold in sorted(THRESHOLDS):
            axes.plot(radii, [times["auto", radius, threshold] for radius in radii], label=f"T = {threshold}")
        axes.set(
            title=log.stem, xlabel="radius", ylabel="ms for 24 megapixels", xlim=(0, 100), ylim=(0, None)
        )
        axes.grid(alpha=0.3)
        axes.legend(frameon=False, loc="upper left")
    figure.savefig(arguments.image, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    timing = argparse.ArgumentParser(add_help=False)
    timing.add_argument("ppm", type=Path, help="from compare.py --ppm")
    timing.add_argument("--device", choices=["cpu", "gpu"], default="cpu")
    timing.add_argument("--bench", type=Path, default=Path("build/tests/bin/engine_bench"))
    timing.add_argument("--radii", type=int, nargs="+", default=list(range(1, 101)))
    timing.add_argument("--runs", type=int, default=3)
    measuring = commands.add_parser("measure", parents=[timing])
    measuring.add_argument("log", type=Path)
    measuring.set_defaults(run=measure)
    costing = commands.add_parser("cost", parents=[timing])
    costing.add_argument("pixels", nargs="+", help="engine_bench's words, such as depth=16 or alpha=real")
    costing.set_defaults(run=cost)
    charting = commands.add_parser("chart")
    charting.add_argument("image", type=Path)
    charting.add_argument("logs", type=Path, nargs="+", help="each gets a panel, titled with its name")
    charting.set_defaults(run=chart)
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
