"""Data that is not 8 or 16 bits keeps its type, and its own units."""

from pathlib import Path

from support import Files, cv2, grain, np, png, surface_blur, tifffile

SHAPE = (24, 40)


def blurred(values, low, high):
    """The definition, for `-r 2 -t 15`."""
    with np.errstate(invalid="ignore"):
        visible = ~np.isnan(values)
        inside = (values >= low) & (values <= high)
        levels = np.floor(np.clip(np.nan_to_num((values - low) / (high - low)), 0, 1) * 65_535 + 0.5)
        return np.where(
            inside, values + (surface_blur(levels, 2, 15, visible) - levels) * (high - low) / 65_535, values
        )


class Types(Files):
    def test_each_type_is_kept_and_gets_the_change_scaled_back(self):
        cases = [
            (np.float32, 1000, 2240),
            (np.float64, -3e-12, 5e-12),
            (np.float16, 8, 200),
            (np.uint32, 70_000, 900_000),
        ]
        cases += [(np.int32, -5000, 5000), (np.int64, 2**40, 2**41), (np.int16, -32_768, 32_767)]
        for dtype, low, high in cases:
            with self.subTest(dtype):
                values = grain(SHAPE, low, high, dtype)
                tifffile.imwrite("a.tif", values, byteorder=">")
                self.satin("blur a.tif -o b.tif -r 2 -t 15 --overwrite")
                result = tifffile.imread("b.tif")
                self.assertEqual(result.dtype, dtype)
                step = np.spacing(dtype(high)) if np.issubdtype(dtype, np.floating) else 1
                np.testing.assert_allclose(
                    result,
                    blurred(values.astype(float), low, high),
                    rtol=0,
                    atol=step * 0.51 + (high - low) * 1e-12,
                )
                self.assertGreater((result != values).mean(), 0.8)
                self.copy("a.tif", "b.tif")
                self.assert_same(tifffile.imread("b.tif"), values)

    def test_outliers_and_nan_come_back_bit_for_bit_and_do_not_set_the_range(self):
        values = grain(SHAPE, 1000, 2240, np.float32)
        values[3, 3:7] = (1e9, -np.inf, np.nan, -1e9)
        values.view(np.uint32)[10, 10] = 0x7FA12345
        tifffile.imwrite("a.tif", values)
        notes = self.satin("blur a.tif -o b.tif -r 2 -t 15")
        self.assertIn("1000 counts as black and 2240 as white", notes)
        self.assertIn("under 1% of the samples lie outside", notes)
        result = tifffile.imread("b.tif")
        with np.errstate(invalid="ignore"):
            np.testing.assert_allclose(result, blurred(values.astype(float), 1000, 2240), rtol=1e-7)
        self.assert_same(result[3, 3:7], values[3, 3:7])
        self.assertEqual(result.view(np.uint32)[10, 10], 0x7FA12345)

    def test_floats_from_0_to_1_keep_their_map_and_the_scale_of_their_figures(self):
        values = grain(SHAPE, 0.25, 0.5, np.float32)
        tifffile.imwrite("a.tif", values)
        self.copy("a.tif", "b.png")
        self.assert_same(
            cv2.imread("b.png", -1), np.floor(values.astype(float) * 65_535 + 0.5).astype(np.uint16)
        )
        self.assertEqual(self.stats("a.tif")[0]["max"], 32_768)
        self.copy("a.tif", "b.tif", "--depth 16")
        self.assertEqual(tifffile.imread("b.tif").dtype, np.uint16)

    def test_other_formats_get_the_range_as_black_to_white_with_a_note(self):
        values = grain(SHAPE, 1000, 2240, np.float32)
        tifffile.imwrite("a.tif", values)
        Path("a.pfm").write_bytes(b"Pf 40 24 -1\n" + values[::-1].tobytes())
        for name in ("a.tif", "a.pfm"):
            self.assertIn("1000 to 2240 became black to white", self.copy(name, "b.png"))
            np.testing.assert_allclose(cv2.imread("b.png", -1), (values - 1000) / 1240 * 65_535, atol=0.51)
        self.copy("a.pfm", "b.tif")
        self.assert_same(tifffile.imread("b.tif"), values)

    def test_figures_are_in_the_files_own_units(self):
        values = grain(SHAPE, 1000, 2240, np.float32)
        values[3, 3:5] = (1e6, np.nan)
        tifffile.imwrite("a.tif", values)
        figures = self.stats("a.tif")[0]
        known = np.sort(values[~np.isnan(values)].astype(float))
        self.assertEqual((figures["pixels"], figures["min"], figures["max"]), (len(known), 1000, 1e6))
        self.assertEqual(figures["median"], known[(len(known) - 1) // 2])
        np.testing.assert_allclose(
            (figures["mean"], figures["stddev"]), (known.mean(), known.std()), rtol=1e-12
        )
        self.assertAlmostEqual(figures["noise"], 62 / 12**0.5, delta=5)

    def test_percentiles_of_a_large_region_are_exact_among_ties_and_beyond_the_range(self):
        dice = np.random.default_rng(5)
        values = (1000 + dice.standard_cauchy((500, 700))).astype(np.float32)
        values[:100] = 1000.25
        tifffile.imwrite("a.tif", values)
        figures = self.stats("a.tif --range 995,1010 --region 10,20,680,470")[0]
        known = values[20:490, 10:690].astype(float)
        np.testing.assert_array_equal(
            [figures[key] for key in ("min", "p1", "p5", "median", "p95", "p99", "max")],
            np.percentile(known, (0, 1, 5, 50, 95, 99, 100), method="inverted_cdf"),
        )
        np.testing.assert_allclose(
            (figures["mean"], figures["stddev"]), (known.mean(), known.std()), rtol=1e-12
        )

    def test_a_turned_tiff_of_floats_comes_out_upright(self):
        values = grain((6, 8, 3), 10, 90, np.float32)
        tifffile.imwrite("a.tif", values, photometric="rgb", extratags=[(274, "H", 1, 6, True)])
        self.copy("a.tif", "b.tif")
        self.assert_same(tifffile.imread("b.tif"), np.rot90(values, -1))


class Range(Files):
    def test_twelve_bit_data_in_the_range_of_its_type_gets_a_note_and_a_fitting_one_keeps_its_edge(self):
        values = grain(SHAPE, 500, 3500, np.uint16)
        tifffile.imwrite("a.tif", values)
        self.assertIn("0,4095 with --range", self.satin("blur a.tif -o smeared.tif --range type"))
        self.assertGreater(tifffile.imread("smeared.tif")[5, 19], 1000)
        for result in ("b.tif", "b.png", "b.fits"):
            self.assertEqual(self.satin(f"blur a.tif -o {result} -r 2 --range 0,4095 --strip"), "")
            self.assertEqual(self.stats(result)[0]["mean"], self.stats("b.tif --range 0,4095")[0]["mean"])
        np.testing.assert_allclose(tifffile.imread("b.tif"), blurred(values.astype(float), 0, 4095), atol=0.5)

    def test_samples_outside_a_stated_range_never_change(self):
        values = grain(SHAPE, 20, 220, np.uint8)
        Path("a.png").write_bytes(png(values))
        self.assertIn("50% of the samples lie outside", self.satin("blur a.png -o b.png --range 0,100"))
        result = cv2.imread("b.png", -1)
        self.assert_same(result[:, 20:], values[:, 20:])
        self.assertLess(result[:, :20].std(), values[:, :20].std() / 2)

    def test_a_wrong_range_is_a_usage_error(self):
        for text in ("5", "9,1", "1,1", "a,b", "0,1,2", "0,inf"):
            done = self.run_satin(f"stats a.tif --range {text}")
            self.assertEqual(done.returncode, 2, text)
            self.assertIn("LOW below HIGH", done.stderr)


class Channels(Files):
    def test_a_saved_selection_is_no_transparency(self):
        pixels = np.dstack([grain(SHAPE, 40, 200, np.uint8, seed) for seed in range(4)])
        pixels[:12, :, 3] = 0
        tifffile.imwrite("a.tif", pixels, photometric="rgb", extrasamples=["unspecified"])
        tifffile.imwrite("plain.tif", pixels[..., :3])
        self.satin("blur a.tif plain.tif -o out/")
        with tifffile.TiffFile("out/a.tif") as result:
            self.assertEqual(result.pages[0].extrasamples, (0,))
            self.assert_same(result.asarray(), np.dstack([tifffile.imread("out/plain.tif"), pixels[..., 3]]))
        self.assertIn("were left out", self.copy("a.tif", "b.png"))
        self.assert_same(cv2.imread("b.png", -1)[..., ::-1], pixels[..., :3])

    def test_alpha_is_found_behind_another_channel_and_where_it_is_not_declared(self):
        pixels = np.full((8, 8, 5), (10, 20, 30, 40, 50), np.uint8)
        tifffile.imwrite("a.tif", pixels, photometric="rgb", extrasamples=["unspecified", "unassalpha"])
        cv2.imwrite("undeclared.tif", pixels[..., [2, 1, 0, 4]])
        for name in ("a.tif", "undeclared.tif"):
            self.copy(name, "b.png")
            self.assertEqual(list(cv2.imread("b.png", -1)[0, 0]), [30, 20, 10, 50], name)
