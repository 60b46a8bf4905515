#!/usr/bin/env python3
"""Times Denoise beside ONNX Runtime, which runs the same network's convolutions in floats.

    network_bench.py PHOTO.ppm

Satin's time is that of the whole process, from PPM to PPM. ONNX Runtime is spared the files, the steps around
the convolutions and the margins of its tiles, and gets the best of a few sizes of tile.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))
design, network_file = import_module("training.design"), import_module("training.network_file")
onnx, onnxruntime = import_module("onnx"), import_module("onnxruntime")

# The detail, and the guide of each depth.
INPUT_DEPTHS = (0, 0, 1, 2, 3)
INPUT_CHANNELS = 16


def session_of(layers: list[Any], side: int) -> tuple[Any, dict[str, Any]]:
    """For a square tile. Gives its inputs too."""
    nodes: list[Any] = []
    constants: list[Any] = []

    def add(operator: str, *inputs: str, **attributes: Any) -> str:
        nodes.append(onnx.helper.make_node(operator, inputs, [f"n{len(nodes)}"], **attributes))
        return f"n{len(nodes) - 1}"

    def constant(values: Any) -> str:
        constants.append(onnx.numpy_helper.from_array(values.astype(np.float32), f"c{len(constants)}"))
        return f"c{len(constants) - 1}"

    random = np.random.default_rng(1)
    inputs = {
        f"i{index}": random.random((1, INPUT_CHANNELS, side >> depth + 1, side >> depth + 1), np.float32)
        for index, depth in enumerate(INPUT_DEPTHS)
    }
    tensors = list(inputs)
    for layer in layers:
        shape = layer.shape
        result = tensors[shape.source]
        if shape.kind is not design.Kind.POOL:
            scales = np.ldexp(layer.multipliers.astype(float), -layer.shifts)
            weights = (layer.weights * scales[:, None, None]).transpose(0, 2, 1)
            result = add(
                "Conv",
                result,
                constant(weights.reshape(shape.rows, shape.inputs, shape.side, shape.side)),
                constant(np.ldexp(layer.biases.astype(float), -layer.shifts)),
                strides=[shape.stride] * 2,
                pads=[shape.padding] * 4,
            )
        if shape.kind is design.Kind.UP:
            result = add("DepthToSpace", result, blocksize=2)
        if shape.skip is not None:
            result = add("Add", result, tensors[shape.skip])
        tensors.append(add("Relu", result) if shape.form is design.Form.RECTIFIED else result)

    describe = partial(onnx.helper.make_tensor_value_info, elem_type=onnx.TensorProto.FLOAT)
    graph = onnx.helper.make_graph(
        nodes,
        "network",
        [describe(name, shape=values.shape) for name, values in inputs.items()],
        [describe(tensors[-1], shape=None)],
        constants,
    )
    model = onnx.helper.make_model(graph, ir_version=8, opset_imports=[onnx.helper.make_opsetid("", 17)])
    return onnxruntime.InferenceSession(model.SerializeToString()), inputs


def seconds_of(work: Callable[[], object], runs: int) -> float:
    """The median, after a first run that does not count."""
    times = []
    for _ in range(runs + 1):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("photo", type=Path)
    parser.add_argument("--cli", default="build/bin/satin-cli")
    parser.add_argument("--device", default="auto")
    arguments = parser.parse_args()
    with arguments.photo.open("rb") as file:
        width, height = map(int, file.read(40).split()[1:3])

    network = network_file.read(ROOT / "resources/networks/photo.net")

    def seconds_a_pixel(layers: list[Any], side: int) -> float:
        session, inputs = session_of(layers, side)
        return seconds_of(partial(session.run, None, inputs), 9) / side**2

    with tempfile.TemporaryDirectory() as folder:
        command = [arguments.cli, "denoise", arguments.photo, "-o", Path(folder, "out.ppm"), "--overwrite"]
        ours = seconds_of(partial(subprocess.run, [*command, "--device", arguments.device], check=True), 5)
    theirs = (width * height) * sum(
        min(seconds_a_pixel(layers, side) for side in (256, 512, 1024))
        for layers in (network.probe, network.denoiser)
    )
    print(f"Satin {ours:.2f} s, ONNX Runtime {theirs:.2f} s: {theirs / ours:.1f} times faster")


if __name__ == "__main__":
    main()
