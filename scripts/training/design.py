"""The shape of the networks, and the constants that the float model and the integer reference share.

A network is two lists of layers. The probe makes the noise map, and the denoiser reads it. Both work on grids
of four depths: a place of depth 0 is a block of 2 x 2 pixels, and each further depth doubles the side.
"""

from dataclasses import dataclass
from enum import IntEnum

DEPTHS = 4
CELL = 2**DEPTHS  # The side, in pixels, of a place of the last depth and of the noise map.
ONE = 65536  # Working samples are integers, and this is their full scale.

# Tensors are numbered: the detail, a guide for each depth, and then each layer's result.
DETAIL = 0
FIRST_GUIDE = 1
FIRST_RESULT = FIRST_GUIDE + DEPTHS
INPUT_CHANNELS = 16

MAP_CHANNELS = 8  # The noise level, then descriptors whose meaning is learned.
LEVELS_PER_OCTAVE = 32
LOWEST_LEVEL = 2.0**-10  # The RMS, as a part of full scale, that a level of 0 stands for.
POOL_RADIUS = 6  # In cells.
PROBE_SCALE = 256  # The probe knows no level yet, so it divides by this many working units.

# The companding curve is asinh(x / KNEE), where x counts in scales and ends at CURVE_REACH.
KNEE = 3.0
CURVE_REACH = 64
CURVE_STEPS = 32  # Entries of its table for each scale.
SITE_CODES = (32, 0, -32)  # What the guide says of a red, a green and a blue site.

WIDE_BITS = 8  # Fractional bits of the denoiser's last layer.
GATE_LIMIT = 2
STRENGTH_BITS = 7

# The positive weights of two adjacent input channels sum to this at most, over all taps, and so do the
# negative ones. 128 * 255 fits 16 bits, so an engine may add their products there.
PAIR_LIMIT = 128


class Kind(IntEnum):
    POINT = 0  # 1 x 1
    SQUARE = 1  # 3 x 3
    DOWN = 2  # 2 x 2 with a stride of 2
    UP = 3  # 1 x 1 to four times the channels, which become 2 x 2 places
    POOL = 4  # A weighted mean over a wide window; it has no weights of its own


class Form(IntEnum):
    RECTIFIED = 0  # A byte, whose clamp at 0 is the ReLU
    SIGNED = 1  # A byte in which 128 stands for zero
    WIDE = 2  # A signed 16-bit number

    @property
    def zero(self) -> int:
        return 128 if self is Form.SIGNED else 0

    @property
    def limits(self) -> tuple[int, int]:
        return (-32768, 32767) if self is Form.WIDE else (0, 255)


@dataclass(frozen=True)
class Layer:
    kind: Kind
    form: Form
    source: int
    skip: int | None
    inputs: int
    outputs: int
    depth: int  # Of the result.

    @property
    def side(self) -> int:
        return {Kind.SQUARE: 3, Kind.DOWN: 2}.get(self.kind, 1)

    @property
    def stride(self) -> int:
        return 2 if self.kind is Kind.DOWN else 1

    @property
    def padding(self) -> int:
        return 1 if self.kind is Kind.SQUARE else 0

    @property
    def rows(self) -> int:
        """How many sums a place of the convolution yields."""
        return {Kind.UP: 4 * self.outputs, Kind.POOL: 0}.get(self.kind, self.outputs)

    @property
    def columns(self) -> int:
        return self.side**2 * self.inputs

    @property
    def products_per_pixel(self) -> float:
        return 0.0 if self.kind is Kind.POOL else self.outputs * self.columns / 4.0 ** (self.depth + 1)


@dataclass(frozen=True)
class Design:
    probe: tuple[Layer, ...]
    denoiser: tuple[Layer, ...]
    # Details are divided by the hypotenuse of the noise level and this. A mosaic needs more than a
    # photograph, because it must be corrected even where it has no noise.
    least_scale: float
    # Up to this noise level nothing is corrected, and an octave above it everything. So a clean picture keeps
    # its very samples, at 16 bits too.
    quiet_level: int | None


def form_of(layers: tuple[Layer, ...], tensor: int) -> Form:
    return Form.SIGNED if tensor < FIRST_RESULT else layers[tensor - FIRST_RESULT].form


class _Builder:
    def __init__(self) -> None:
        self.layers: list[Layer] = []
        self.channels = [INPUT_CHANNELS] * FIRST_RESULT
        self.depths = [0, *range(DEPTHS)]

    def add(self, kind: Kind, source: int, outputs: int, form: Form, skip: int | None = None) -> int:
        depth = self.depths[source] + {Kind.DOWN: 1, Kind.UP: -1}.get(kind, 0)
        self.layers.append(Layer(kind, form, source, skip, self.channels[source], outputs, depth))
        self.channels.append(outputs)
        self.depths.append(depth)
        return len(self.channels) - 1

    def enter(self, depth: int, source: int, outputs: int, form: Form) -> int:
        """The first layer of a depth, to which that depth's guide is added."""
        guide = self.add(Kind.POINT, FIRST_GUIDE + depth, outputs, Form.SIGNED)
        return self.add(Kind.DOWN if depth else Kind.SQUARE, source, outputs, form, guide)

    def block(self, source: int, sides: tuple[int, int]) -> int:
        """A residual block of two convolutions with these sides."""
        first, second = (Kind.SQUARE if side == 3 else Kind.POINT for side in sides)
        hidden = self.add(first, source, self.channels[source], Form.RECTIFIED)
        return self.add(second, hidden, self.channels[source], Form.SIGNED, source)


def probe_layers() -> tuple[Layer, ...]:
    """Each cell is judged from itself and from the cells around it that are surest of their noise.

    The last layers see both, and so can tell a frame without noise from the flat part of a clean picture.
    """
    net = _Builder()
    tensor = DETAIL
    for depth in range(1, DEPTHS):
        tensor = net.enter(depth, tensor, 32, Form.RECTIFIED)
        tensor = net.add(Kind.SQUARE, tensor, 32, Form.SIGNED if depth == DEPTHS - 1 else Form.RECTIFIED)
    near = net.add(Kind.POINT, tensor, 64, Form.SIGNED)
    pooled = net.add(Kind.POOL, tensor, 32, Form.SIGNED)
    tensor = net.add(Kind.POINT, pooled, 64, Form.RECTIFIED, near)
    tensor = net.add(Kind.POINT, tensor, 64, Form.RECTIFIED)
    net.add(Kind.POINT, tensor, INPUT_CHANNELS, Form.SIGNED)
    return tuple(net.layers)


def denoiser_layers() -> tuple[Layer, ...]:
    """A U-Net whose last layer gives each block twelve corrections and four gates."""
    widths = (32, 64, 64, 96)
    descent = ((1, 3), (3, 1), (3, 1), (3, 3))
    ascent = ((3, 1), (3, 3), (3, 3))
    net = _Builder()
    tensor = DETAIL
    skips = []
    for depth in range(DEPTHS):
        tensor = net.block(net.enter(depth, tensor, widths[depth], Form.SIGNED), descent[depth])
        skips.append(tensor)
    for depth in reversed(range(DEPTHS - 1)):
        tensor = net.block(net.add(Kind.UP, tensor, widths[depth], Form.SIGNED, skips[depth]), ascent[depth])
    net.add(Kind.SQUARE, tensor, 16, Form.WIDE)
    return tuple(net.layers)


DESIGNS = {
    "photo": Design(probe_layers(), denoiser_layers(), 2.0**-9, 16),
    "mosaic": Design(probe_layers(), denoiser_layers(), 1.5 * 2.0**-8, None),
}
