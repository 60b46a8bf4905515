"""Builds what no installed program writes: JPEGs of several pictures, any HEIF, and packed TIFFs."""

import struct
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from support import np, save, segment


def with_pictures(first, *others):
    """A JPEG with an index. Each of the others is its MPF type and its bytes."""
    size = len(first) + 4 + 4 + 26 + 16 * (1 + len(others))
    entries, offset = struct.pack(">III4x", 0x030000, size, 0), size - 10
    for kind, picture in others:
        entries += struct.pack(">III4x", kind, len(picture), offset)
        offset += len(picture)
    index = b"MPF\0MM\0*" + struct.pack(">IHHHIII", 8, 1, 0xB002, 7, len(entries), 26, 0) + entries
    return first[:2] + segment(0xE2, index) + first[2:] + b"".join(picture for _, picture in others)


def box(kind, *parts):
    return struct.pack(">I", 8 + sum(map(len, parts))) + kind + b"".join(parts)


def size_box(height, width):
    return box(b"ispe", struct.pack(">III", 0, width, height))


@dataclass
class Item:
    """Items count from 1, and the first is the picture."""

    kind: bytes
    data: bytes
    properties: list = field(default_factory=list)
    references: dict = field(default_factory=dict)
    is_hidden: bool = False


def coded_item(pixels, *options):
    """By avifenc."""
    save("item.png", pixels)
    layout = ("--yuv", "400") if pixels.ndim == 2 else ()
    command = [
        "avifenc",
        "--speed",
        "10",
        "--min",
        "0",
        "--max",
        "0",
        *layout,
        *options,
        "item.png",
        "item.avif",
    ]
    subprocess.run(command, check=True, capture_output=True)
    file = Path("item.avif").read_bytes()
    settings = box(b"av1C", file[file.index(b"av1C") + 4 :][:4])
    return Item(b"av01", file[file.index(b"mdat") + 4 :], [size_box(*pixels.shape[:2]), settings])


def heif(*items):
    numbered = list(enumerate(items, 1))
    properties = [entry for item in items for entry in item.properties]

    def entry_of(number, item):
        names = b"\0application/rdf+xml\0" if item.kind == b"mime" else b"\0"
        return box(b"infe", struct.pack(">IHH4s", 2 << 24 | item.is_hidden, number, 0, item.kind), names)

    def head(start):
        starts = start + np.cumsum([0] + [len(item.data) for item in items])
        places = [struct.pack(">HHHII", n, 0, 1, starts[n - 1], len(item.data)) for n, item in numbered]
        references = [
            box(kind, struct.pack(f">HH{len(others)}H", n, len(others), *others))
            for n, item in numbered
            for kind, others in item.references.items()
        ]
        links = [
            struct.pack(">HB", n, len(item.properties))
            + bytes(properties.index(p) + 1 for p in item.properties)
            for n, item in numbered
        ]
        return box(b"ftyp", b"avif\0\0\0\0avifmif1miaf") + box(
            b"meta",
            bytes(4),
            box(b"hdlr", bytes(8), b"pict", bytes(13)),
            box(b"pitm", struct.pack(">IH", 0, 1)),
            box(b"iloc", struct.pack(">IHH", 0, 0x4400, len(items)), *places),
            box(b"iinf", struct.pack(">IH", 0, len(items)), *(entry_of(*pair) for pair in numbered)),
            box(b"iref", bytes(4), *references),
            box(b"iprp", box(b"ipco", *properties), box(b"ipma", struct.pack(">II", 0, len(items)), *links)),
        )

    return head(len(head(0)) + 8) + box(b"mdat", *(item.data for item in items))


def packed_rows(values, bits):
    """From the top bit down, with each row starting on a byte."""
    rows = values.reshape(len(values), -1).astype(np.int64)
    digits = rows[..., None] >> np.arange(bits - 1, -1, -1) & 1
    return np.packbits(digits.reshape(len(rows), -1).astype(np.uint8), axis=1).tobytes()


def packed_tiff(values, bits, photometric=1):
    """Big-endian, since that is how samples of whole bytes are packed too."""
    data = packed_rows(values, bits)
    tags = {256: values.shape[1], 257: len(values), 258: bits, 259: 1, 262: photometric, 273: 8}
    tags |= {
        277: values[0, 0].size,
        278: len(values),
        279: len(data),
        339: 2 if values.dtype.kind == "i" else 1,
    }
    entries = b"".join(struct.pack(">HHII", tag, 4, 1, value) for tag, value in tags.items())
    data += bytes(len(data) % 2)
    return (
        b"MM\0*" + struct.pack(">I", 8 + len(data)) + data + struct.pack(">H", len(tags)) + entries + bytes(4)
    )
