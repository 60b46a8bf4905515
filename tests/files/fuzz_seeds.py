"""Writes the first inputs of two fuzzers, into `containers` and `xmp` under the folder that is named."""

import os
import sys
from pathlib import Path

from companions_test import APPLES, APPLES_KIND, HDRGM, ISO_NUMBERS, STANDARDS, jpeg_of
from containers import Item, box, heif, size_box, with_pictures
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

os.chdir("../xmp")
place = 'xmlns:exif="http://ns.adobe.com/exif/1.0/" exif:GPSLatitude="48,30N" exif:GPSLongitude="2,15,3W">'
Path("tags").write_bytes(xmp(place, HDRGM + keywords("a", "b")))
tifffile.imwrite("a.ome.tif", grey)
Path("ome").write_text(tifffile.tiffcomment("a.ome.tif"))
