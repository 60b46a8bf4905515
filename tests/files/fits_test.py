"""FITS files keep their header, their types and their other units."""

import warnings
from pathlib import Path

from support import WCS, Files, cv2, fits, grain, np, surface_blur, tifffile

SHAPE = (24, 40)
COUNTS = grain(SHAPE, 5000, 60_000, np.uint16)


def read(name, unit=0):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        with fits.open(name, checksum=True, memmap=False) as units:
            units.verify("exception")
            return units[unit].data, units[unit].header


class Sky(Files):
    def sky(self, level, noise, peaks):
        y, x = np.mgrid[:160, :384]
        stars = sum(
            peak * np.exp(-((x - column) ** 2 + (y - 100 - 30 * row) ** 2) / 1.3)
            for row, peak in enumerate(peaks)
            for column in range(24, 384, 32)
        )
        pixels = (level + stars + np.random.default_rng(3).normal(0, noise, x.shape)).astype(np.float32)
        fits.writeto("sky.fits", pixels)
        self.satin("denoise sky.fits -o clean.fits")
        return pixels.astype(float) - level, read("clean.fits")[0].astype(float) - level

    def test_noise_below_a_sixteen_bit_level_goes_and_the_sky_stays(self):
        before, after = self.sky(0.02, 5e-6, (0.01, 0.9))
        self.assertLess(after[:80].std(), 0.2 * before[:80].std())
        self.assertAlmostEqual(after[:80].mean(), before[:80].mean(), delta=1e-7)
        self.assertEqual(after.max(), before.max())

    def test_faint_stars_keep_their_flux(self):
        before, after = self.sky(1000, 20, (180,))
        apertures = np.ix_(range(98, 103), [x for x in range(384) if abs(x % 32 - 24) <= 2])
        self.assertGreater(after[apertures].sum(), 0.8 * before[apertures].sum())
        self.assertLess(after[:80].std(), 0.2 * before[:80].std())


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

    def test_every_image_is_filtered_and_masks_and_tables_are_carried_over_and_checksums_stay_true(self):
        table = fits.BinTableHDU.from_columns([fits.Column("flux", "E", array=[1.5, 2.5])])
        units = [
            fits.PrimaryHDU(),
            table,
            fits.ImageHDU(COUNTS, name="SCI"),
            fits.ImageHDU(COUNTS, name="DQ"),
            fits.ImageHDU(COUNTS[:9], name="SCI2"),
        ]
        fits.HDUList(units).writeto("a.fits", checksum=True)
        self.assertEqual(self.satin("blur a.fits -o b.fits -r 2 -t 15"), "")
        self.assert_same(read("b.fits", "SCI")[0], surface_blur(COUNTS, 2, 15).astype(np.uint16))
        self.assert_same(read("b.fits", "SCI2")[0], surface_blur(COUNTS[:9], 2, 15).astype(np.uint16))
        self.assertIn("CHECKSUM", read("b.fits", "SCI")[1])
        self.assert_same(read("b.fits", "DQ")[0], COUNTS)
        self.assertEqual(list(read("b.fits", 1)[0]["flux"]), [1.5, 2.5])

    def test_a_resized_image_keeps_its_floats_its_flux_and_its_place_in_the_sky(self):
        values = grain(SHAPE, 100, 110, np.float32)
        values[5, 5] = 1e6
        for cards in (
            {"CDELT1": -0.01, "CDELT2": 0.01},
            {"CD1_1": 0.01, "CD1_2": 0.002, "CD2_1": 0.003, "CD2_2": 0.01},
        ):
            cards |= {
                "CTYPE1": "RA---TAN",
                "CTYPE2": "DEC--TAN",
                "CRPIX1": 20,
                "CRPIX2": 7,
                "CRVAL1": 250,
                "CRVAL2": 36,
            }
            fits.writeto("a.fits", values, fits.Header(cards), overwrite=True)
            self.copy("a.fits", "b.fits", "--resize 20")
            small, header = read("b.fits")
            np.testing.assert_allclose(small, values.reshape(12, 2, 20, 2).mean(axis=(1, 3)), rtol=1e-6)
            corners = [WCS(each).calc_footprint(center=False) for each in (read("a.fits")[1], header)]
            np.testing.assert_allclose(*corners, rtol=1e-12)

    def test_strip_keeps_every_image_the_way_up_that_it_is(self):
        units = [
            kind(COUNTS, fits.Header({"ROWORDER": "TOP-DOWN", "OBJECT": "M 13"}))
            for kind in (fits.PrimaryHDU, fits.ImageHDU)
        ]
        fits.HDUList(units).writeto("a.fits")
        self.copy("a.fits", "b.fits", "--strip")
        for unit in range(2):
            values, header = read("b.fits", unit)
            self.assert_same(values, COUNTS)
            self.assertEqual((header["ROWORDER"], "OBJECT" in header), ("TOP-DOWN", False))

    def test_a_faint_star_in_16_bit_data_keeps_its_flux(self):
        y, x = np.mgrid[-48:48, -48:48]
        sky = np.random.default_rng(1).normal(1000, 10, y.shape) + 150 * np.exp(-(x**2 + y**2) / 4.5)
        fits.writeto("a.fits", sky.astype(np.uint16))
        self.satin("blur a.fits -o b.fits")
        before, after = ((read(name)[0] - 999.5)[44:53, 44:53].sum() for name in ("a.fits", "b.fits"))
        self.assertAlmostEqual(after / before, 1, delta=0.05)

    def test_each_colour_of_a_mosaic_keeps_its_mean_and_loses_its_noise(self):
        means = np.array([[3000, 2200], [2200, 1500]])
        values = np.random.default_rng(1).normal(np.tile(means, (48, 48)), 30).astype(np.uint16)
        # The last pattern is meant from the top, which is the last row.
        for cards in ({"BAYERPAT": "RGGB"}, {"BAYERPAT": "GRBG", "XBAYROFF": 1}, {"BAYERPAT": "GBRG"}):
            fits.writeto("a.fits", values, fits.Header(cards), overwrite=True)
            for command in ("blur", "denoise"):
                self.satin(f"{command} a.fits -o b.fits --overwrite")
                sites = read("b.fits")[0].reshape(48, 2, 48, 2)
                np.testing.assert_allclose(sites.mean(axis=(0, 2)), means, atol=3)
                self.assertLess(sites.std(axis=(0, 2)).max(), 20, command)
            self.copy("a.fits", "b.fits", "--resize 47")
            figures = self.stats("b.fits")[0]
            np.testing.assert_allclose(
                [figures[f"mean_{name}"] for name in ("red", "green", "blue")], (3000, 2200, 1500), atol=3
            )

    def test_three_planes_that_differ_are_pages_unless_an_option_says_otherwise(self):
        frames = np.random.default_rng(1).normal(1000, 30, (3, 64, 64)).astype(np.float32)
        fits.writeto("a.fits", frames)
        self.assertIn("taken for pages; you can choose colours with --planes", self.copy("a.fits", "b.fits"))
        self.assertEqual(
            [len(self.stats(f"a.fits --pages {more}")) for more in ("", "--planes colours")], [3, 1]
        )
        fits.writeto("one.fits", frames + np.hypot(*np.mgrid[:64, :64]) * 20)
        self.assertIn("taken for red, green and blue", self.copy("one.fits", "b.fits"))
        self.assertNotIn("planes", self.copy("one.fits", "b.fits", "--planes pages"))

    def test_compressed_files_are_read(self):
        Path("in").mkdir()
        fits.writeto("in/whole.fits.gz", COUNTS)
        for name, kind in (("rice.fits.fz", "RICE_1"), ("tiles.fit", "GZIP_1")):
            unit = fits.CompImageHDU(COUNTS, fits.Header({"OBJECT": "M 13"}), compression_type=kind)
            fits.HDUList([fits.PrimaryHDU(), unit]).writeto(f"in/{name}")
        self.copy("in", "out/")
        for name, unit in (("whole.fits", 0), ("rice.fits", 1), ("tiles.fit", 1)):
            self.assert_same(read(f"out/{name}", unit)[0], COUNTS)
        self.assertEqual(read("out/rice.fits", 1)[1]["OBJECT"], "M 13")

        # CFITSIO divides by this.
        packed = Path("in/tiles.fit").read_bytes()
        Path("bad.fits").write_bytes(packed.replace(b"ZTILE1  = %20d" % 40, b"ZTILE1  = %20d" % 0))
        self.assert_refused("bad.fits", "cannot be unpacked")
        Path("cut.fits.gz").write_bytes(Path("in/whole.fits.gz").read_bytes()[:-100])
        self.assert_refused("cut.fits.gz", "cut short")

    def test_colour_planes_that_several_cores_read_keep_every_sample_in_its_place(self):
        for dtype, shape in ((np.uint8, (2503, 1301)), (np.uint16, (301, 67)), (np.float32, (401, 403))):
            planes = np.random.default_rng(2).uniform(0, 255, (3, *shape)).astype(dtype)
            fits.writeto("a.fits", planes, overwrite=True)
            self.copy("a.fits", "b.tif", "--planes colours --overwrite")
            self.assert_same(tifffile.imread("b.tif"), np.moveaxis(planes, 0, 2)[::-1])
            self.copy("b.tif", "b.fits", "--overwrite")
            self.assert_same(read("b.fits")[0].astype(dtype), planes)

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
