"""Trains and measures Satin's denoising networks.

    train learn NETWORK PICTURES -o FOLDER   writes NETWORK.npz, a checkpoint, and NETWORK.net, in integers
    train measure NETWORK FILE FOLDER...     the PSNR of a .net file in integers, or of a checkpoint in floats

Among PICTURES, NAME-noisy.EXT and NAME-clean.EXT are a real pair, and every other picture counts as clean.
Measuring a .net file needs NumPy and Pillow. The rest also needs PyTorch, and learning is slow without CUDA.
"""

import argparse
import os
import random
import sys
from functools import partial
from pathlib import Path

from . import evaluation, network_file, reference
from .design import DESIGNS

_MEASURES = {"photo": evaluation.measure_photo, "mosaic": evaluation.measure_mosaic}


def _measure_checkpoint(name: str, checkpoint: Path, folders: list[Path]) -> None:
    import torch

    from .model import restore_in_floats
    from .parameters import Parameters

    parameters = Parameters(DESIGNS[name], "cuda" if torch.cuda.is_available() else "cpu")
    parameters.load(checkpoint)
    print(f"{checkpoint}, in floats:")
    for folder in folders:
        _MEASURES[name](partial(restore_in_floats, parameters), folder, 1)


def _measure(name: str, file: Path, folders: list[Path]) -> None:
    if file.suffix == ".npz":
        _measure_checkpoint(name, file, folders)
        return
    restore = partial(reference.restore, network_file.read(file))
    print(f"{file}, in integers:")
    for folder in folders:
        _MEASURES[name](restore, folder, os.cpu_count() or 1)


def _learn(arguments: argparse.Namespace) -> None:
    import torch

    from .parameters import Parameters
    from .trainer import Trainer

    random.seed(arguments.seed)
    torch.manual_seed(arguments.seed)
    name = arguments.network
    parameters = Parameters(DESIGNS[name], "cuda" if torch.cuda.is_available() else "cpu")
    if arguments.resume:
        parameters.load(arguments.resume)
    arguments.output.mkdir(parents=True, exist_ok=True)
    checkpoint, result = arguments.output / f"{name}.npz", arguments.output / f"{name}.net"
    trainer = Trainer(name, parameters, arguments.pictures)
    trainer.learn(arguments.seconds, arguments.rate, checkpoint)
    network_file.write(trainer.in_integers(), result)
    if arguments.measure:
        _measure(name, checkpoint, arguments.measure)
        _measure(name, result, arguments.measure)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(dest="command", required=True)
    learn, measure = commands.add_parser("learn"), commands.add_parser("measure")
    for command in (learn, measure):
        command.add_argument("network", choices=list(DESIGNS))
    learn.add_argument("pictures", type=Path)
    learn.add_argument("-o", "--output", type=Path, required=True, help="the folder to write to")
    learn.add_argument("--seconds", type=float, default=600, help="how long to train, once it has started")
    learn.add_argument("--resume", type=Path, metavar="CHECKPOINT", help="start from these weights")
    learn.add_argument("--rate", type=float, default=1, help="a factor on the learning rate")
    learn.add_argument("--seed", type=int, default=1)
    learn.add_argument(
        "--measure", type=Path, nargs="+", metavar="FOLDER", help="measure on these at the end"
    )
    measure.add_argument("file", type=Path)
    measure.add_argument("folders", type=Path, nargs="+")
    return parser


def main() -> None:
    arguments = _parser().parse_args()
    try:
        if arguments.command == "learn":
            _learn(arguments)
        else:
            _measure(arguments.network, arguments.file, arguments.folders)
    except (OSError, ValueError) as error:
        sys.exit(f"train: {error}")
