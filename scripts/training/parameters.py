"""What is learned, kept in two flat tensors so that a training step needs few kernels, and its checkpoint."""

import math
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from .design import DEPTHS, FIRST_RESULT, Design, Form, Kind, Layer

# What one count of a byte stands for. The steps of the inputs and of the noise map are fixed.
_DETAIL_STEP = 1 / 16
_GUIDE_STEP = 1 / 32
_FIRST_STEP = 1 / 16


class Parameters:
    """`weights` holds each layer as rows x taps x inputs. `others` holds biases, log gains and log steps.

    The steps are learned (Esser et al., "Learned Step Size Quantization"), so that each tensor finds its own
    balance of rounding and clamping. Tensors that are added to each other share a step.
    """

    def __init__(self, design: Design, device: str) -> None:
        self.design = design
        self.layers = design.probe + design.denoiser
        self.row_counts = [layer.rows for layer in self.layers]
        self.sizes = [layer.rows * layer.columns for layer in self.layers]

        steps: list[float] = []
        learned: list[bool] = []
        sources, results = [], []
        for layers in (design.probe, design.denoiser):
            step_of = list(range(len(steps), len(steps) + FIRST_RESULT))
            steps += [_DETAIL_STEP] + [_GUIDE_STEP] * DEPTHS
            learned += [False] * FIRST_RESULT
            for layer in layers:
                shared = layer.source if layer.kind is Kind.POOL else layer.skip
                step_of.append(len(steps) if shared is None else step_of[shared])
                is_last = layer is layers[-1]
                steps.append(1.0 if layer.form is Form.WIDE else _GUIDE_STEP if is_last else _FIRST_STEP)
                learned.append(not is_last)
                sources += [step_of[layer.source]] * layer.rows
                results += [step_of[-1]] * layer.rows
        self._first_steps = torch.tensor(steps, device=device).log()
        self._learned = torch.tensor(learned, device=device)
        self._sources = torch.tensor(sources, device=device)
        self._results = torch.tensor(results, device=device)
        columns = torch.tensor([layer.columns for layer in self.layers for _ in range(layer.rows)])
        self._rows = torch.repeat_interleave(columns).to(device)

        self.weights = torch.cat([_first_weights(layer).flatten() for layer in self.layers]).to(device)
        self.others = torch.zeros(2 * len(sources) + len(steps), device=device)
        # The last layer starts gently, and its gates, which multiply whole edges, more gently still.
        last_gains = self.others[: 2 * len(sources)][-16:]
        last_gains[:12], last_gains[12:] = math.log(0.25), math.log(0.1)
        self.weights.requires_grad_()
        self.others.requires_grad_()

    def factors_and_biases(self) -> tuple[Tensor, Tensor]:
        """For each row: the factor from its sum to counts of its result, and its bias in those counts."""
        rows = len(self._sources)
        biases, gains, steps = self.others.split([rows, rows, len(self._learned)])
        steps = self._first_steps + steps * self._learned
        per_result = gains - steps.index_select(0, self._results)
        return (per_result + steps.index_select(0, self._sources)).exp(), biases * per_result.exp()

    def in_counts(self, dtype: torch.dtype) -> list[tuple[Tensor, Tensor]]:
        """Each layer's weights and biases, for inputs and results that are counts of bytes."""
        factors, biases = self.factors_and_biases()
        weights = (self.weights * factors.index_select(0, self._rows)).to(dtype).split(self.sizes)
        return [
            (flat.view(layer.rows, layer.side, layer.side, layer.inputs), bias)
            for layer, flat, bias in zip(self.layers, weights, biases.split(self.row_counts), strict=True)
        ]

    def save(self, path: Path) -> None:
        weights, others = self.weights.detach().half(), self.others.detach()
        np.savez(path, weights=weights.cpu().numpy(), others=others.cpu().numpy())

    def load(self, path: Path) -> None:
        with np.load(path) as stored:
            for name, tensor in (("weights", self.weights), ("others", self.others)):
                if stored[name].shape != tensor.shape:
                    raise ValueError(f"{path}: is the checkpoint of another design")
                tensor.detach().copy_(torch.from_numpy(stored[name]))


def _first_weights(layer: Layer) -> Tensor:
    """Branches start small, so the network begins near its skips. Enlarging starts with no checkerboard."""
    if layer.kind is Kind.POOL or layer.form is Form.WIDE:
        return torch.zeros(layer.rows, layer.columns)
    gain = 1.4 if layer.form is Form.RECTIFIED else 0.5
    if layer.skip is not None and layer.form is Form.SIGNED:
        gain = 1.0 if layer.kind is Kind.DOWN or layer.source < FIRST_RESULT else 0.3
    weights = torch.randn(layer.outputs, layer.columns) * gain / math.sqrt(layer.columns)
    return weights.repeat(layer.rows // layer.outputs, 1)
