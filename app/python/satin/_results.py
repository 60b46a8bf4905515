"""What `statistics` and `devices` give."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Statistics:
    """Luminance figures, in the array's own units, under the names that `satin-cli stats --json` uses.

    As there, floats with `range=(0, 1)` count from 0 to 65,535.
    Shares are from 0 to 1. With no visible pixel, the figures are None. Those of linear light are
    None unless `linear=True` asked for them.
    """

    pixels: int
    mean: float
    stddev: float
    min: float
    max: float
    median: float
    p1: float
    p5: float
    p95: float
    p99: float
    entropy: float
    noise: float | None
    mean_red: float
    mean_green: float
    mean_blue: float
    clipped_black: float
    clipped_white: float
    clipped_high_red: float
    clipped_high_green: float
    clipped_high_blue: float
    clipped_low_red: float
    clipped_low_green: float
    clipped_low_blue: float
    linear_mean: float | None
    log_average: float | None
    linear_p1: float | None
    linear_p99: float | None
    range_stops: float | None
    histogram: NDArray[np.int64] = field(repr=False)
    """One count for each of the 256 or 65,536 levels."""
    channel_histograms: NDArray[np.int64] = field(repr=False)
    """A row each for red, green and blue, or none for grey."""


@dataclass(frozen=True)
class Device:
    """Something that can do the work. Pass it, or its `id`, as `device`."""

    id: str
    name: str
    platform: str
    type: str
    """One of "gpu", "cpu", "accelerator" and "builtin"."""
    usable: bool
    problem: str | None
    """Why it is not usable."""
    compute_units: int
    memory_bytes: int
