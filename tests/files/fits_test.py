"""FITS files keep their header, their types and their other units."""

import warnings
from pathlib import Path

from support import Files, cv2, fits, grain, np, surface_blur, tifffile

SHAPE = (24, 40)
COUNTS = grain(SHAPE, 5000, 60_000, np.uint16)


def read(name, unit=0):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        with fits.open(name, checksum=True, memmap=False) as units:
            units.verify("exception")
            return units[unit].data, units[unit].header


class Fits(Files):
    def assert_round_trip(self, name):
        self.copy(name, "copy.fits")
        self.assertEqual(Path("copy.fits").read_bytes(), Path(name).read_bytes())

    def test_every_type_is_kept_with_its_header(self):
        cases = [
            (np.uint8, 0, 255),
            (np.int8, -100, 100),
            (np.int16, -20_000, 20_000),
            (np.uint16, 0, 60_000),
        ]
        cases += [(np.int32, -9000, 9000), (np.uint32, 10**7, 2 * 10**7), (np.int64, -(2**50), 2**50)]
        cases += [(np.uint64, 2**50, 2**51), (np.float32, -5, 90), (np.float64, 1e-20, 1e-19)]
        for dtype, low, high in cases:
            with self.subTest(dtype):
                values = grain(SHAPE, low, high, dtype)
                fits.writeto("a.fits", values, fits.Header({"OBJECT": "M 13"}), overwrite=True)
                self.assert_round_trip("a.fits")
                figures = self.stats("a.fits")[0]
                self.assertEqual((figures["min"], figures["max"]), (values.min(), values.max()))
                self.satin("blur a.fits -o b.fits --overwrite")
                result, header = read("b.fits")
                self.assertEqual(header, read("a.fits")[1])
                self.assertLess(result[:, :20].std(dtype=float), values[:, :20].std(dtype=float) / 2)
                self.assertAlmostEqual(
                    result.mean(dtype=float), values.mean(dtype=float), delta=(high - low) / 500
                )
                self.copy("a.fits", "b.tif")
                self.assert_same(tifffile.imread("b.tif"), values[::-1])
                self.copy("b.tif", "b.fits")
                self.assert_same(read("b.fits")[0], values)

    def test_a_scale_and_blanks_are_honoured(self):
        stored = grain(SHAPE, -20_000, 20_000, np.int16)
        stored[5, 5] = -19_500
        visible = stored != -19_500
        unit = fits.PrimaryHDU(stored)
        unit.header.update(BSCALE=0.25, BZERO=100, BLANK=-19_500)
        unit.writeto("a.fits")
        self.assert_round_trip("a.fits")
        figures = self.stats("a.fits")[0]
        self.assertEqual((figures["pixels"], figures["min"], figures["max"]), (visible.sum(), -4900, 5100))
        self.satin("blur a.fits -o b.fits -r 2 -t 15")
        expected = surface_blur(stored + 32_768.0, 2, 15, visible) - 32_768
        expected = np.where(visible & (expected != -19_500), expected, stored)
        np.testing.assert_array_equal(fits.getdata("b.fits", do_not_scale_image_data=True), expected)
        self.copy("a.fits", "b.tif")
        np.testing.assert_array_equal(tifffile.imread("b.tif")[::-1], read("a.fits")[0])

    def test_the_first_row_is_the_bottom_unless_the_header_says_otherwise(self):
        for order, upright in ((None, COUNTS[::-1]), ("TOP-DOWN", COUNTS)):
            fits.writeto("a.fits", COUNTS, fits.Header({"ROWORDER": order} if order else {}), overwrite=True)
            self.assertIn("FITS header", self.copy("a.fits", "b.png"))
            self.assert_same(cv2.imread("b.png", -1), upright)
            self.assert_round_trip("a.fits")

    def test_three_planes_are_colours_and_other_cubes_are_stacks(self):
        cube = grain((3, *SHAPE), 5000, 60_000, np.uint16)
        fits.writeto("colour.fits", cube)
        self.copy("colour.fits", "b.tif")
        self.assert_same(tifffile.imread("b.tif"), np.moveaxis(cube, 0, -1)[::-1])
        self.assert_round_trip("colour.fits")

        for values, cards in ((cube, {"CTYPE3": "VELO"}), (np.array([cube[:2], cube[1:]]), {})):
            fits.writeto("a.fits", values, fits.Header(cards), overwrite=True)
            self.satin("blur a.fits -o b.fits -r 2 -t 15 --overwrite")
            planes = values.reshape(-1, *SHAPE)
            expected = np.array([surface_blur(plane, 2, 15) for plane in planes], np.uint16)
            self.assert_same(read("b.fits")[0], expected.reshape(values.shape))
            self.assertEqual(len(self.stats("a.fits --pages")), len(planes))

        tifffile.imwrite("stack.tif", cube, imagej=True)
        self.copy("stack.tif", "b.fits")
        self.assertEqual(len(self.stats("b.fits --pages")), 3)

    def test_other_units_are_carried_over_and_checksums_stay_true(self):
        table = fits.BinTableHDU.from_columns([fits.Column("flux", "E", array=[1.5, 2.5])])
        units = [
            fits.PrimaryHDU(),
            table,
            fits.ImageHDU(COUNTS, name="SCI"),
            fits.ImageHDU(COUNTS, name="ERR"),
        ]
        fits.HDUList(units).writeto("a.fits", checksum=True)
        self.assertIn("only the first of its 2 images", self.satin("blur a.fits -o b.fits -r 2 -t 15"))
        self.assert_same(read("b.fits", "SCI")[0], surface_blur(COUNTS, 2, 15).astype(np.uint16))
        self.assertIn("CHECKSUM", read("b.fits", "SCI")[1])
        self.assert_same(read("b.fits", "ERR")[0], COUNTS)
        self.assertEqual(list(read("b.fits", 1)[0]["flux"]), [1.5, 2.5])

    def test_a_resized_image_loses_only_the_cards_that_no_longer_fit(self):
        fits.writeto("a.fits", COUNTS, fits.Header({"OBJECT": "M 13", "CRPIX1": 20, "SITELAT": 48.1}))
        self.assertIn("coordinates no longer fit", self.copy("a.fits", "b.fits", "--resize 20 --no-location"))
        values, header = read("b.fits")
        self.assertEqual((values.shape, header["OBJECT"]), ((12, 20), "M 13"))
        self.assertFalse("CRPIX1" in header or "SITELAT" in header)

    def test_a_compressed_image_is_never_opened(self):
        fits.HDUList([fits.PrimaryHDU(), fits.CompImageHDU(COUNTS)]).writeto("a.fits.fz")
        self.assert_refused("a.fits.fz", "funpack")
        # CFITSIO would divide by this.
        fits.HDUList([fits.PrimaryHDU(COUNTS), fits.CompImageHDU(COUNTS)]).writeto("both.fits")
        both = Path("both.fits")
        both.write_bytes(both.read_bytes().replace(b"ZTILE1  = %20d" % 40, b"ZTILE1  = %20d" % 0))
        self.assertIn(b"ZTILE1  = %20d" % 0, both.read_bytes())
        self.assert_round_trip("both.fits")

    def test_a_file_without_its_padding_is_read(self):
        fits.writeto("whole.fits", COUNTS)
        Path("short.fits").write_bytes(Path("whole.fits").read_bytes()[: 2880 + COUNTS.nbytes])
        self.copy("short.fits", "b.fits")
        self.assertEqual(Path("b.fits").read_bytes(), Path("whole.fits").read_bytes())

    def test_a_truncated_or_oversized_file_is_refused(self):
        fits.writeto("whole.fits", np.array([COUNTS] * 4))
        whole = Path("whole.fits").read_bytes()
        for length in (1000, 2880, 5760, 2880 + 4 * COUNTS.nbytes - 2):
            Path("cut.fits").write_bytes(whole[:length])
            self.assert_refused("cut.fits", "cut short")
        for old, new, words in ((40, 200_000, "200000 x 24"), (4, 2_000_000_000, "cut short")):
            Path("huge.fits").write_bytes(whole.replace(b"= %20d" % old, b"= %20d" % new))
            self.assert_refused("huge.fits", words)
        fits.writeto("spectrum.fits", COUNTS[0])
        self.assert_refused("spectrum.fits", "no image")
