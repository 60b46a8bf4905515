#!/usr/bin/env python3
"""Times Denoise beside a peer that runs the same network's convolutions, and none of the steps around them.

    network_bench.py cpu PHOTO.ppm   the whole process, from PPM to PPM, beside ONNX Runtime in floats
    network_bench.py gpu PHOTO.ppm   with the pixels on the device, beside PyTorch in half precision

ONNX Runtime is also spared the margins of its tiles, and gets the best of a few sizes of tile.
"""

import argparse
import json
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

# The detail, and the guide of each depth.
INPUT_DEPTHS = (0, 0, 1, 2, 3)
INPUT_CHANNELS = 16


def in_floats(layer: Any) -> tuple[Any, Any]:
    """A convolution's weights, as rows x inputs x side x side, and its biases."""
    shape = layer.shape
    scales = np.ldexp(layer.multipliers.astype(float), -layer.shifts)
    weights = (layer.weights * scales[:, None, None]).transpose(0, 2, 1)
    biases = np.ldexp(layer.biases.astype(float), -layer.shifts)
    return weights.reshape(shape.rows, shape.inputs, shape.side, shape.side), biases


def session_of(layers: list[Any], side: int) -> tuple[Any, dict[str, Any]]:
    """For a square tile. Gives its inputs too."""
    onnx, onnxruntime = import_module("onnx"), import_module("onnxruntime")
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
            constants_of_layer = map(constant, in_floats(layer))
            result = add(
                "Conv", result, *constants_of_layer, strides=[shape.stride] * 2, pads=[shape.padding] * 4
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


def torch_seconds(layers: list[Any], width: int, height: int) -> float:
    torch = import_module("torch")
    torch.backends.cudnn.benchmark = True
    functional = torch.nn.functional

    def on_gpu(values: Any) -> Any:
        tensor = torch.as_tensor(values).half().cuda()
        return tensor.contiguous(memory_format=torch.channels_last) if tensor.dim() == 4 else tensor

    rows, columns = height // design.CELL * 8, width // design.CELL * 8
    inputs = [
        on_gpu(torch.rand(1, INPUT_CHANNELS, rows >> depth, columns >> depth)) for depth in INPUT_DEPTHS
    ]
    constants = [list(map(on_gpu, in_floats(layer))) if layer.shape.rows else [] for layer in layers]

    def run() -> None:
        tensors = list(inputs)
        for layer, own in zip(layers, constants, strict=True):
            shape = layer.shape
            result = tensors[shape.source]
            if own:
                result = functional.conv2d(result, *own, shape.stride, shape.padding)
            if shape.kind is design.Kind.UP:
                result = functional.pixel_shuffle(result, 2)
            if shape.skip is not None:
                result += tensors[shape.skip]
            tensors.append(result.relu_() if shape.form is design.Form.RECTIFIED else result)
        torch.cuda.synchronize()

    return seconds_of(run, 9)


def onnx_seconds(layers: list[Any], width: int, height: int) -> float:
    def seconds_a_pixel(side: int) -> float:
        session, inputs = session_of(layers, side)
        return seconds_of(partial(session.run, None, inputs), 9) / side**2

    return width * height * min(map(seconds_a_pixel, (256, 512, 1024)))


def process_seconds(build: Path, photo: Path) -> float:
    with tempfile.TemporaryDirectory() as folder:
        command = [build / "bin/satin-cli", "denoise", photo, "-o", Path(folder, "out.ppm"), "--overwrite"]
        return seconds_of(partial(subprocess.run, command, check=True), 5)


def device_seconds(build: Path, photo: Path) -> float:
    command = [build / "tests/bin/engine_bench", photo, "device=gpu", "runs=15", "denoise=whole"]
    return float(json.loads(subprocess.check_output(list(map(str, command))))["ms"]) / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    contests = {
        "cpu": (process_seconds, "ONNX Runtime", onnx_seconds),
        "gpu": (device_seconds, "PyTorch", torch_seconds),
    }
    parser.add_argument("device", choices=list(contests))
    parser.add_argument("photo", type=Path)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    arguments = parser.parse_args()
    with arguments.photo.open("rb") as file:
        width, height = map(int, file.read(40).split()[1:3])

    network = network_file.read(ROOT / "resources/networks/photo.net")
    our_seconds, peer, their_seconds = contests[arguments.device]
    ours = our_seconds(arguments.build, arguments.photo)
    theirs = sum(their_seconds(layers, width, height) for layers in (network.probe, network.denoiser))
    print(f"Satin {1000 * ours:.1f} ms, {peer} {1000 * theirs:.1f} ms: {theirs / ours:.1f} times faster")


if __name__ == "__main__":
    main()
