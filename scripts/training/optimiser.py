"""Muon for the weights and Adam for the rest, with all state in tensors so that a CUDA graph can replay it.

Muon (Keller Jordan and others) replaces a layer's momentum by the nearest orthogonal matrix. Here all layers
are padded with zeros to one size, which changes no result, and are treated as one batch.
"""

import torch
from torch import Tensor

from .parameters import Parameters

_MUON_RATE = 0.003
_MOMENTUM = 0.95
_DECAY = 0.02
_ADAM_RATE = 0.002
_BETAS = (0.9, 0.99)


def _orthogonalised(matrices: Tensor) -> Tensor:
    """Five Newton-Schulz steps, with the coefficients that Muon's authors give."""
    matrices = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    matrices = matrices.to(torch.bfloat16 if matrices.is_cuda else torch.float32)
    for _ in range(5):
        gram = matrices @ matrices.mT
        polynomial = torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        matrices = torch.baddbmm(matrices, polynomial, matrices, beta=3.4445)
    return matrices


class Optimiser:
    def __init__(self, parameters: Parameters) -> None:
        self._weights, self._others = parameters.weights.detach(), parameters.others.detach()
        device = self._weights.device
        self.rate = torch.zeros((), device=device)  # A part of the full rates.
        self._momentum = torch.zeros_like(self._weights)
        self._mean, self._square = torch.zeros_like(self._others), torch.zeros_like(self._others)
        self._usual_norm = torch.ones((), device=device)

        total = len(self._weights)
        matrices, boosts = [], []
        for layer, places in zip(parameters.layers, torch.arange(total).split(parameters.sizes), strict=True):
            if layer.rows:
                matrix = places.view(layer.rows, layer.columns)
                matrices.append(matrix.T if layer.rows > layer.columns else matrix)
                boosts.append(torch.full(places.shape, max(1.0, layer.rows / layer.columns) ** 0.5))
        height, width = (max(matrix.shape[axis] for matrix in matrices) for axis in (0, 1))
        # The padding points at a zero after the last weight.
        padded = torch.full((len(matrices), height, width), total)
        for slot, matrix in zip(padded, matrices, strict=True):
            slot[: matrix.shape[0], : matrix.shape[1]] = matrix
        self._to_matrices = padded.to(device)
        self._from_matrices = self._to_matrices.flatten().argsort()[:total]
        self._boosts = torch.cat(boosts).to(device)

    def step(self, weight_gradient: Tensor, other_gradient: Tensor) -> None:
        weight_gradient = weight_gradient.nan_to_num(0, 0, 0)
        other_gradient = other_gradient.nan_to_num(0, 0, 0)
        # One odd batch would otherwise rule the momentum for dozens of steps.
        norm = weight_gradient.norm() + other_gradient.norm() + 1e-12
        clip = (2 * self._usual_norm / norm).clamp(max=1)
        self._usual_norm.lerp_(norm * clip, 0.02)
        weight_gradient, other_gradient = weight_gradient * clip, other_gradient * clip

        self._momentum.lerp_(weight_gradient, 1 - _MOMENTUM)
        ahead = torch.nn.functional.pad(weight_gradient.lerp(self._momentum, _MOMENTUM), (0, 1))
        update = _orthogonalised(ahead[self._to_matrices]).flatten()[self._from_matrices] * self._boosts
        self._weights -= (update + _DECAY * self._weights) * (_MUON_RATE * self.rate)

        self._mean.lerp_(other_gradient, 1 - _BETAS[0])
        self._square.lerp_(other_gradient**2, 1 - _BETAS[1])
        self._others -= self._mean / (self._square.sqrt() + 1e-10) * (_ADAM_RATE * self.rate)
