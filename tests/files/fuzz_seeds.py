"""Writes the first inputs of three fuzzers, into `containers`, `dng` and `xmp` in the given folder."""

import os
import struct
import sys
from pathlib import Path

from companions_test import APPLES, APPLES_KIND, HDRGM, ISO_NUMBERS, STANDARDS, jpeg_of
from containers import Item, box, heif, size_box, with_pictures
from raw_files import WARP, X_TRANS, gain_map, opcodes, recorded, write_raw
from support import XMP_NAME, fits, keywords, np, segment, tifffile, xmp
from tiff_test import GEO_TAGS

os.chdir(Path(sys.argv[1], "containers"))
grey = np.zeros((8, 8), np.uint8)
extended = segment(0xE1, XMP_NAME + b"A" * 32) + segment(
    0xE1, b"http://ns.adobe.com/xmp/extension/\0" + b"A" * 32 + bytes(12)
)
for name, (own, maps) in STANDARDS.items():
    Path(name).write_bytes(with_pictures(jpeg_of(grey, own + extended), (0, jpeg_of(grey, maps))))
Path("heif").write_bytes(
    heif(
        Item(b"av01", b"a", [size_box(8, 8), box(b"av1C", bytes(4))]),
        Item(b"av01", b"b", [box(b"auxC", bytes(4), APPLES_KIND.encode())], {b"auxl": [1, 3]}),
        Item(b"tmap", b"\0" + ISO_NUMBERS, [box(b"colr", b"nclx\0\x09\0\x10")], {b"dimg": [1, 2]}),
        Item(b"mime", xmp(APPLES), references={b"cdsc": [2]}),
    )
)
for is_big in (False, True):
    tifffile.imwrite(f"{is_big}.tif", grey, bigtiff=is_big, extratags=GEO_TAGS)
fits.writeto(
    "mosaic.fits",
    grey,
    fits.Header({"BAYERPAT": "RGGB", "YBAYROFF": 1, "SITELAT": 1, "CRPIX1": 1, "A_ORDER": 2}),
)
fits.writeto("cube.fits", np.ones((3, 8, 8), np.uint16))

os.chdir("../dng")
light = np.full((8, 8, 3), 0.2)
area = struct.pack(">8I", 0, 0, 8, 8, 0, 1, 1, 1)
corrections = [
    opcodes(1, (4, 0, bytes(8)), (5, 0, struct.pack(">9I", 0, 1, 1, 2, 2, 4, 4, 5, 5))),
    opcodes(2, gain_map(np.ones((2, 2)), (8, 8)), (7, 0, area + struct.pack(">I2H", 2, 0, 9))),
    opcodes(3, (3, 0, bytes(56)), (12, 0, area + struct.pack(">If", 1, 1)), WARP),
]
frame = [(50829, "H", (0, 0, 8, 8)), (50719, "H", (1, 1)), (50720, "H", (6, 6)), (274, "H", [6])]
write_raw("opcodes", recorded(light), tags=corrections)
write_raw("tiles", recorded(light, X_TRANS), X_TRANS, frame, tile=(16, 16), compression=8, predictor=2)
write_raw("floats", recorded(light, None).astype(np.float32), None, [(50713, "H", (1, 1))])

os.chdir("../xmp")
place = 'xmlns:exif="http://ns.adobe.com/exif/1.0/" exif:GPSLatitude="48,30N" exif:GPSLongitude="2,15,3W">'
Path("tags").write_bytes(xmp(place, HDRGM + keywords("a", "b")))
tifffile.imwrite("a.ome.tif", grey)
Path("ome").write_text(tifffile.tiffcomment("a.ome.tif"))
