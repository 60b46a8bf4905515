from typing import Any

from numpy.typing import NDArray

version: str

class DeviceError(RuntimeError): ...

class Edit:
    @staticmethod
    def parse(text: str, /) -> Edit: ...
    @staticmethod
    def read(path: bytes, /) -> Edit: ...
    @staticmethod
    def preset(name: str, /) -> Edit: ...
    def unread_masks(self) -> dict[int, bytes]: ...
    def set_mask(self, layer: int, grey: NDArray[Any], /) -> None: ...

class DeviceArray:
    def __init__(
        self, buffer: int, height: int, width: int, channels: int, sample: int, stride: int, offset: int, /
    ) -> None: ...

class OwnQueue:
    def __init__(self, handle: int, /) -> None: ...
    def render(self, edit: Edit, source: DeviceArray, target: DeviceArray, /) -> None: ...

def render(
    edit: Edit, source: NDArray[Any], target: NDArray[Any], place: str | OwnQueue, range: str | None, /
) -> None: ...
def measure(
    source: NDArray[Any],
    place: str | OwnQueue,
    range: str | None,
    weights: str,
    region: str | None,
    mask: NDArray[Any] | None,
    linear: bool,
    /,
) -> tuple[str, list[list[int]]]: ...
def devices() -> list[dict[str, Any]]: ...
