"""The place, and what identifies a camera, go when they are asked to, and from a copy for sharing."""

import struct
from pathlib import Path

from support import XMP_NAME, Files, cv2, fits, grain, np, scene, segment, tifffile, xmp

PRIVATE = ("GPSLatitude", "SerialNumber", "LensSerialNumber", "OwnerName", "City")


class Privacy(Files):
    def test_a_smaller_copy_has_no_place_and_no_serial_number(self):
        self.jpeg("a.jpg")
        facts = (
            "-GPSLatitude*=48",
            "-SerialNumber=A7",
            "-LensSerialNumber=B9",
            "-OwnerName=Ada",
            "-XMP:City=Ulm",
        )
        self.set_tags("a.jpg", *facts, "-XMP-aux:SerialNumber=A7", "-Copyright=Studio")
        for result in ("b.jpg", "b.png", "b.tif", "b.webp", "b.avif"):
            self.assertIn("with --keep-location", self.copy("a.jpg", result, "--resize 40"))
            tags = self.tags(result)
            self.assertEqual(([key for key in PRIVATE if key in tags], tags["Copyright"]), ([], "Studio"))
        for options in ("--resize 40 --keep-location", "--resize 80"):
            self.assertEqual(self.copy("a.jpg", "b.jpg", options), "")
            self.assertLessEqual(set(PRIVATE), set(self.tags("b.jpg")))

    def test_no_coordinate_stays_in_any_namespace(self):
        packet = xmp(
            'xmlns:drone="http://www.dji.com/drone-dji/1.0/" drone:GpsLongtitude="48.1234" xmp:Rating="4">',
            'xmlns:app="http://example.org/app/" app:lat="48.1234"><app:Shot app:Latitude="48.1234"/>',
        )
        self.jpeg("a.jpg", segments=segment(0xE1, XMP_NAME + packet))
        self.copy("a.jpg", "a.webp")
        for source, result in (("a.jpg", "b.jpg"), ("a.webp", "b.webp")):
            self.copy(source, result, "--no-location")
            self.assertNotIn(b"48.1234", Path(result).read_bytes())
            self.assertEqual(self.tags(result)["Rating"], 4)

    def test_no_coordinate_stays_in_any_unit_of_a_fits_file(self):
        values = grain((24, 40), 0, 100, np.float32)
        table = fits.BinTableHDU.from_columns([fits.Column("flux", "E", array=[1.5, 2.5])])
        units = [fits.PrimaryHDU(), fits.ImageHDU(values), fits.ImageHDU(values, name="MASK"), table]
        names = ("SITELAT", "LAT-OBS", "OBSGEO-X", "LATITUDE", "HIERARCH ESO TEL GEOLAT")
        for unit in units:
            unit.header.update(dict.fromkeys(names, 48.1234), OBJECT="M 13")
        fits.HDUList(units).writeto("a.fits", checksum=True)
        for options in ("--no-location", "--resize 20", "--strip"):
            self.copy("a.fits", "b.fits", options)
            self.assertNotIn(b"48.1234", Path("b.fits").read_bytes())
            with fits.open("b.fits") as result:
                self.assertEqual([unit.verify_checksum() for unit in result], [1] * 4)
                self.assertEqual({"OBJECT" in unit.header for unit in result}, {options != "--strip"})
                self.assertEqual(list(result[3].data["flux"]), [1.5, 2.5])

    def test_no_picture_of_the_original_stays_in_a_makers_note_or_a_tag(self):
        preview = cv2.imencode(".jpg", scene((32, 32, 3), np.uint8))[1].tobytes()
        note = b"ACME\0" + preview
        exif = struct.pack(">IHHHIII", 8, 1, 0x8769, 4, 1, 26, 0) + struct.pack(
            ">HHHIII", 1, 0x927C, 7, len(note), 44, 0
        )
        self.jpeg("a.jpg", segments=segment(0xE1, b"Exif\0\0MM\0*" + exif + note))
        tifffile.imwrite(
            "a.tif", scene((32, 32, 3), np.uint8), extratags=[(65_000, "B", len(note), note, True)]
        )
        for source, result in (("a.jpg", "b.jpg"), ("a.jpg", "b.png"), ("a.tif", "b.tif")):
            self.satin(f"blur {source} -o {result}")
            self.assertIn(b"ACME", Path(result).read_bytes())
            self.assertNotIn(preview[-100:], Path(result).read_bytes())
