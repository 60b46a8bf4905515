"""Arrays and queues of PyOpenCL. It is never imported from here: a caller who has one has done that."""

import functools
import os
import sys
from typing import Any

from satin import _engine
from satin._arrays import has_packed_rows, holds_levels, shape_of_picture


def is_device_array(array: object) -> bool:
    module = sys.modules.get("pyopencl.array")
    return module is not None and isinstance(array, module.Array)


@functools.lru_cache(maxsize=4)
def _engine_on(handle: int, _process: int) -> _engine.OwnQueue:
    # The engine holds a reference to the queue, so no other queue can come to have its handle.
    return _engine.OwnQueue(handle)


def engine_on(queue: Any) -> _engine.OwnQueue:
    module = sys.modules.get("pyopencl")
    if module is None or not isinstance(queue, module.CommandQueue):
        raise TypeError(f"queue must be a pyopencl.CommandQueue, not {type(queue).__name__}")
    return _engine_on(queue.int_ptr, os.getpid())


def queue_of(array: Any, queue: Any) -> Any:
    if queue is None and array.queue is None:
        raise ValueError("the PyOpenCL array has no queue; pass queue=")
    return array.queue if queue is None else queue


def _described(array: Any) -> _engine.DeviceArray:
    height, width, channels = shape_of_picture(array.shape)
    sample = array.dtype.itemsize
    if not holds_levels(array.dtype) or not array.dtype.isnative:
        raise TypeError(f"the PyOpenCL array has the type {array.dtype}; it must be uint8 or uint16")
    if not has_packed_rows(array.shape, array.strides, sample):
        raise ValueError(f"the PyOpenCL array has the strides {array.strides}; its rows must be packed")
    if not isinstance(array.base_data, sys.modules["pyopencl"].MemoryObjectHolder):
        raise TypeError("the PyOpenCL array must lie in a buffer, and not in shared virtual memory")
    stride = array.strides[0] if height > 1 else width * channels * sample
    return _engine.DeviceArray(array.base_data.int_ptr, height, width, channels, sample, stride, array.offset)


def render(edit: _engine.Edit, array: Any, queue: Any) -> Any:
    """Enqueues the edit after the array's pending writes. The result's events say when it is done."""
    pyopencl = sys.modules["pyopencl"]
    engine, source = engine_on(queue), _described(array)
    if array.context != queue.context:
        raise ValueError("the PyOpenCL array is of another context than the queue")
    result = pyopencl.array.empty(queue, array.shape, array.dtype)
    pyopencl.enqueue_barrier(queue, wait_for=array.events or None)
    engine.render(edit, source, _described(result))
    result.add_event(pyopencl.enqueue_marker(queue))
    return result


def download(array: Any, queue: Any) -> Any:
    """For the figures, whose noise is measured on the host."""
    if not array.flags.forc:
        # PyOpenCL cannot fetch a crop, and an edit with no layers makes a packed copy.
        array = render(_engine.Edit.parse('{"version": 2, "layers": []}'), array, queue)
    return array.get(queue)
