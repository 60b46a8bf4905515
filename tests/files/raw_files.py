"""Writes DNG files of a made-up camera, and reads DNG files with LibRaw."""

import struct
import subprocess

from support import cv2, np, tifffile

# The sensor sees the primaries of sRGB, each with this sensitivity.
SENSITIVITY = np.array([0.5, 1, 0.8])
XYZ_TO_SRGB = np.array([[3.2406, -1.5372, -0.4986], [-0.9689, 1.8758, 0.0415], [0.0557, -0.2040, 1.0570]])
BLACK, WHITE = 2048, 60_000
RGGB = ((0, 1), (1, 2))
BAYER_PHASES = (RGGB, ((1, 0), (2, 1)), ((1, 2), (0, 1)), ((2, 1), (1, 0)))
X_TRANS = [[int(colour) for colour in row] for row in "110112 112110 201021 112110 110112 021201".split()]
LINEAR_RAW = 34_892


def rationals(values):
    return [part for value in np.ravel(values) for part in (round(value * 10_000), 10_000)]


def chart():
    """Middle grey as a camera meters it, with a red corner at the top left and a blown one opposite."""
    light = np.full((96, 128, 3), 0.09)
    light[:32, :32] = (0.3, 0.02, 0.02)
    light[:32, 96:] = 5
    return light


def sites_of(pattern, shape):
    pattern = np.array(pattern)
    return pattern[np.arange(shape[0])[:, None] % len(pattern), np.arange(shape[1]) % len(pattern)]


def recorded(light, pattern=RGGB, noise=0.0, seed=1):
    """The sensor's numbers. With no pattern, every pixel has all the colours of the light."""
    seen = light * SENSITIVITY if light.ndim == 3 else light
    if pattern is not None:
        seen = np.take_along_axis(seen, sites_of(pattern, seen.shape)[..., None], -1)[..., 0]
    seen = np.minimum(seen + np.random.default_rng(seed).normal(0, noise, seen.shape), 1)
    return np.rint(BLACK + seen * (WHITE - BLACK)).clip(0).astype(np.uint16)


def write_raw(name, numbers=None, pattern=RGGB, tags=(), is_dng=True, **layout):
    """Each of `tags` is a number, a type and the values. It replaces the usual tag of that number."""
    numbers = recorded(chart(), pattern) if numbers is None else numbers
    planes = 3 if numbers.ndim == 3 else 1
    usual = [(271, "s", "Canon"), (272, "s", "EOS Z999"), (315, "s", "Ada")]
    if pattern is not None:
        usual += [(33421, "H", np.shape(pattern)), (33422, "B", np.ravel(pattern).tolist())]
    if is_dng:
        usual += [(50706, "B", (1, 4, 0, 0)), (50714, "H", [BLACK] * planes), (50717, "H", [WHITE] * planes)]
    if is_dng and (pattern is not None or planes == 3):
        usual += [(50721, "2i", rationals(SENSITIVITY[:, None] * XYZ_TO_SRGB)), (50778, "H", [21])]
        usual += [(50728, "2I", rationals(SENSITIVITY))]
    chosen = {tag[0]: tag for tag in (*usual, *tags)}.values()
    extra = [(tag, kind, len(values) // len(kind), values, True) for tag, kind, values in chosen]
    photometric = "cfa" if pattern is not None else "rgb" if planes == 3 else "minisblack"
    tifffile.imwrite(name, numbers, photometric=photometric, metadata=None, extratags=extra, **layout)
    if pattern is None:
        overwrite_tags(name, PhotometricInterpretation=LINEAR_RAW)


def overwrite_tags(name, **values):
    with tifffile.TiffFile(name, mode="r+b") as file:
        for tag, value in values.items():
            file.pages[0].tags[tag].overwrite(value)


def opcodes(number, *listed):
    """The tag of the first, second or third list. Each opcode is its number, its flags and its bytes."""
    parts = [
        struct.pack(">4I", opcode, 0x01030000, flags, len(data)) + data for opcode, flags, data in listed
    ]
    return (51008, 51009, 51022)[number - 1], "B", struct.pack(">I", len(listed)) + b"".join(parts)


def gain_map(gains, shape):
    """For all sites, with its points spread from edge to edge."""
    rows, columns = gains.shape
    head = struct.pack(
        ">10I4dI", 0, 0, *shape, 0, 1, 1, 1, rows, columns, 1 / (rows - 1), 1 / (columns - 1), 0, 0, 1
    )
    return 9, 0, head + gains.astype(">f4").tobytes()


WARP = (1, 0, struct.pack(">I8d", 1, 1, 0.05, 0, 0, 0, 0, 0.5, 0.5))


def by_libraw(name, options):
    """What dcraw_emu makes of the file."""
    plain = subprocess.check_output(["dcraw_emu", *options.split(), "-Z", "-", name])
    pixels = cv2.imdecode(np.frombuffer(plain, np.uint8), cv2.IMREAD_UNCHANGED)
    return pixels[..., ::-1] if pixels.ndim == 3 else pixels


def numbers_in(name):
    """Those of a linear DNG whose levels are 0 and 65,535, as they lie."""
    return by_libraw(name, "-4 -o 0 -r 1 1 1 1 -c 0 -t 0")
