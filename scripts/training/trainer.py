"""The training loop. It runs for a time, not for a number of steps, so that it fits the time at hand.

The network is so small that launching kernels would take longer than running them. So on a GPU a whole step
is one CUDA graph, and pairs are made many at once, into a stock from which each is drawn about five times.
"""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from . import mosaic_pairs, photo_pairs
from .design import LEVELS_PER_OCTAVE
from .model import Model, Weights, to_rgb
from .network_file import Network
from .optimiser import Optimiser
from .parameters import Parameters
from .quantiser import quantise
from .scenes import Scenes

_LESSONS = {
    "photo": (photo_pairs.make, photo_pairs.errors),
    "mosaic": (mosaic_pairs.make, mosaic_pairs.errors),
}
_LEVEL_WEIGHT = 0.05
# A clamped value passes no gradient, so nothing else brings back a channel that has drifted out of range.
_CROWDING_WEIGHT = 0.02
_WARMING_STEPS = 400
_FALLING_PART = 0.8  # The rate falls in a line during this last part of the learning.
_REPORT_SECONDS = 10


@dataclass(frozen=True)
class Sizes:
    side: int  # Of a crop. It is about the probe's window.
    batch: int
    made_at_once: int
    stock: int
    steps_between: int


GPU_SIZES = Sizes(side=192, batch=32, made_at_once=768, stock=6144, steps_between=112)
CPU_SIZES = Sizes(side=96, batch=8, made_at_once=32, stock=64, steps_between=16)


class Trainer:
    def __init__(self, name: str, parameters: Parameters, folder: Path) -> None:
        device = parameters.weights.device
        self._is_on_gpu = device.type == "cuda"
        self._sizes = GPU_SIZES if self._is_on_gpu else CPU_SIZES
        self._parameters = parameters
        self._make, self._errors = _LESSONS[name]
        self._scenes = Scenes(folder, self._sizes.side, device)
        self._model = Model(parameters.design, self._sizes.side, self._sizes.side, device, rounds=True)
        self._optimiser = Optimiser(parameters)
        self._recent = torch.zeros(3, device=device)

        parts = self._sizes.stock // self._sizes.made_at_once
        made = [self._make(self._scenes, self._sizes.made_at_once) for _ in range(parts)]
        self._stock = {key: torch.cat([part[key] for part in made]) for key in made[0]}
        self._oldest = 0
        self._losses = (
            torch.compile(self._plain_losses, dynamic=False) if self._is_on_gpu else self._plain_losses
        )
        self._step = self._as_graph() if self._is_on_gpu else self._plain_step

    def _plain_losses(self, weights: Weights, batch: dict[str, Tensor]) -> Tensor:
        """The errors' mean log, which a mean PSNR measures; the level's error in octaves; the crowding."""
        base, change, level, crowding = self._model.restore(weights, batch["noisy"], batch.get("sites"))
        level_error = (level - batch["level"]).abs().mean() / LEVELS_PER_OCTAVE
        return torch.stack([self._errors(base + to_rgb(change), batch).log().mean(), level_error, crowding])

    def _plain_step(self) -> None:
        parameters = self._parameters
        chosen = torch.randint(self._sizes.stock, (self._sizes.batch,), device=self._recent.device)
        batch = {key: values.index_select(0, chosen) for key, values in self._stock.items()}
        losses = self._losses(
            parameters.in_counts(torch.bfloat16 if self._is_on_gpu else torch.float32), batch
        )
        loss = losses[0] + _LEVEL_WEIGHT * losses[1] + _CROWDING_WEIGHT * losses[2]
        self._optimiser.step(*torch.autograd.grad(loss, [parameters.weights, parameters.others]))
        self._recent += losses.detach()

    def _as_graph(self) -> Callable[[], None]:
        """The first steps compile and choose kernels, which a capture cannot. Their rate is 0."""
        torch.backends.cudnn.benchmark = True
        stream = torch.cuda.Stream()
        stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(stream):
            for _ in range(3):
                self._plain_step()
        torch.cuda.synchronize()
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph, stream=stream):
            self._plain_step()
        torch.backends.cudnn.benchmark = False
        replay: Callable[[], None] = graph.replay
        return replay

    def _restock(self) -> None:
        count = self._sizes.made_at_once
        for key, values in self._make(self._scenes, count).items():
            self._stock[key][self._oldest : self._oldest + count] = values
        self._oldest = (self._oldest + count) % self._sizes.stock

    def learn(self, seconds: float, rate: float, checkpoint: Path) -> None:
        """Trains with rounded activations and float weights, and saves at every report."""
        start = reported = time.monotonic()
        steps = reported_steps = 0
        self._recent.zero_()
        while (elapsed := time.monotonic() - start) < seconds:
            steps += self._sizes.steps_between
            warmth, fall = min(1.0, steps / _WARMING_STEPS), min(1.0, (1 - elapsed / seconds) / _FALLING_PART)
            self._optimiser.rate.fill_(rate * warmth * fall)
            for _ in range(self._sizes.steps_between):
                self._step()
            self._restock()
            if time.monotonic() - reported > _REPORT_SECONDS:
                error, level_error, crowding = (self._recent / (steps - reported_steps)).tolist()
                print(f"{elapsed:.0f} s, {steps} steps: {-10 * error / math.log(10):.2f} dB,", end=" ")
                print(f"level off by {level_error:.2f} octaves, crowding {crowding:.3f}", flush=True)
                self._parameters.save(checkpoint)
                self._recent.zero_()
                reported, reported_steps = time.monotonic(), steps
        self._parameters.save(checkpoint)

    def in_integers(self) -> Network:
        chosen = torch.randperm(self._sizes.stock)[: 4 * self._sizes.batch]
        batch = {key: values[chosen] for key, values in self._stock.items()}
        return quantise(self._parameters, batch["noisy"], batch.get("sites"))
