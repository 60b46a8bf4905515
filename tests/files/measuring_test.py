"""Linear light against Little CMS, and `compare` against scikit-image."""

import ctypes
import ctypes.util
import json
import os
import struct
import subprocess
import zlib
from pathlib import Path

from support import Files, chunk, np, png, save, scene, structural_similarity, tifffile

D65, D50 = (0.3127, 0.3290), (0.3457, 0.3585)
SRGB_CURVE = (2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
SPACES = {
    "srgb": (D65, (0.64, 0.33, 0.30, 0.60, 0.15, 0.06), SRGB_CURVE),
    "display-p3": (D65, (0.680, 0.320, 0.265, 0.690, 0.150, 0.060), SRGB_CURVE),
    "prophoto": (D50, (0.7347, 0.2653, 0.1596, 0.8404, 0.0366, 0.0001), (1.8, 1, 0, 0, 0)),
    "linear": (D65, (0.64, 0.33, 0.30, 0.60, 0.15, 0.06), (1, 1, 0, 0, 0)),
}


class LittleCms:
    """Makes a profile, and converts whole pictures with it to XYZ."""

    RGB_DOUBLES, XYZ_DOUBLES = (1 << 22) | (4 << 16) | (3 << 3), (1 << 22) | (9 << 16) | (3 << 3)
    ABSOLUTE = 3

    def __init__(self, white, primaries, curve):
        self.library = ctypes.CDLL(ctypes.util.find_library("lcms2"))
        self.library.cmsSetAdaptationState(ctypes.c_double(0))
        tone = self.make("cmsBuildParametricToneCurve", None, 4, (ctypes.c_double * 5)(*curve))
        points = [value for at in (0, 2, 4) for value in (*primaries[at : at + 2], 1)]
        self.profile = self.make(
            "cmsCreateRGBProfile",
            (ctypes.c_double * 3)(*white, 1),
            (ctypes.c_double * 9)(*points),
            (ctypes.c_void_p * 3)(tone, tone, tone),
        )

    def make(self, name, *arguments):
        function = getattr(self.library, name)
        function.restype = ctypes.c_void_p
        return ctypes.c_void_p(function(*arguments))

    def icc(self):
        buffer, size = ctypes.create_string_buffer(4096), ctypes.c_uint32(4096)
        self.library.cmsSaveProfileToMem(self.profile, buffer, ctypes.byref(size))
        return buffer.raw[: size.value]

    def luminance(self, colours):
        xyz = self.make("cmsCreateXYZProfile")
        transform = self.make(
            "cmsCreateTransform", self.profile, self.RGB_DOUBLES, xyz, self.XYZ_DOUBLES, self.ABSOLUTE, 0
        )
        colours = np.ascontiguousarray(colours, np.float64)
        result = np.empty_like(colours)
        pointers = (array.ctypes.data_as(ctypes.c_void_p) for array in (colours, result))
        self.library.cmsDoTransform(transform, *pointers, len(colours))
        return result[:, 1]


class LinearLight(Files):
    def assert_figures(self, figures, lights):
        low, high = np.percentile(lights, (1, 99), method="inverted_cdf")
        self.assertAlmostEqual(figures["linear_mean"] / lights.mean(), 1, delta=2e-4)
        self.assertAlmostEqual(figures["log_average"] / np.exp(np.log(lights).mean()), 1, delta=2e-4)
        self.assertAlmostEqual(figures["linear_p99"] / high, 1, delta=1.2e-3)
        self.assertAlmostEqual(figures["range_stops"], np.log2(high / low), delta=0.003)

    def test_it_agrees_with_little_cms_in_every_space_at_both_depths(self):
        for name, space in SPACES.items():
            for dtype in (np.uint8, np.uint16):
                with self.subTest(name, dtype=dtype):
                    cms, pixels = LittleCms(*space), scene((61, 97, 3), dtype)
                    pixels[..., 2] //= 3
                    Path("a.png").write_bytes(
                        png(pixels, chunk(b"iCCP", b"a\0\0" + zlib.compress(cms.icc())))
                    )
                    lights = cms.luminance(pixels.reshape(-1, 3) / np.iinfo(dtype).max)
                    self.assert_figures(self.stats("a.png --linear")[0], lights)

    def test_transparent_and_masked_pixels_are_left_out(self):
        pixels, mask = scene((40, 131, 4), np.uint16), scene((40, 131), np.uint8, seed=2)
        pixels[::3, :, 3] = 0
        save("a.png", pixels)
        save("mask.png", mask)
        counted = pixels[(pixels[..., 3] > 0) & (mask >= 128)]
        figures = self.stats("a.png --linear --mask mask.png")[0]
        self.assertEqual((figures["pixels"], figures["channels"]), (len(counted), 4))
        self.assertAlmostEqual(figures["mean_green"], counted[:, 1].mean())
        self.assert_figures(figures, LittleCms(*SPACES["srgb"]).luminance(counted[:, :3] / 65_535))

    def test_black_counts_as_the_faintest_light_in_logarithms(self):
        linear = chunk(b"gAMA", struct.pack(">I", 100_000))
        Path("a.png").write_bytes(png(np.array([[0, 16, 64, 4096]], np.uint16), linear))
        figures = self.stats("a.png --linear")[0]
        self.assertAlmostEqual(figures["range_stops"], 8, places=4)
        self.assertAlmostEqual(figures["log_average"] * 65_535, 2**6.5, places=2)
        self.assertEqual(figures["linear_p1"], 0)
        save("black.png", np.zeros((3, 3), np.uint8))
        black = self.stats("black.png --linear")[0]
        self.assertEqual((black["log_average"], black["range_stops"]), (0, 0))

    def test_pq_reads_in_candelas(self):
        # The signals of 100 and of 1,000 cd/m2.
        signals = np.array([[[0.508078] * 3, [0.751827] * 3]])
        codes = chunk(b"cICP", bytes([9, 16, 0, 1]))
        Path("pq.png").write_bytes(png(np.rint(signals * 65_535).astype(np.uint16), codes))
        figures = self.stats("pq.png --linear")[0]
        for key, luminance in (("mean", 550), ("log_average", 316.2), ("max", 1000)):
            self.assertAlmostEqual(figures[f"{key}_cd_m2"], luminance, delta=0.2)
        self.assertRegex(self.run_satin("stats pq.png --linear").stdout, r"Log-average +316\.\d\d cd/m2")


class Compare(Files):
    def run_compare(self, line):
        words = [os.environ["SATIN_CLI"], "compare", *line.split()]
        return subprocess.run(words, capture_output=True, text=True, check=False)

    def compare(self, line):
        done = self.run_compare(f"{line} --json")
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)

    def assert_like_scikit_image(self, result, first, second, peak):
        first, second = first.astype(float), second.astype(float)
        axis = 2 if first.ndim == 3 else None
        ssim = structural_similarity(first, second, data_range=peak, channel_axis=axis)
        self.assertAlmostEqual(result["ssim"], ssim, places=9)
        self.assertAlmostEqual(result["psnr"], 10 * np.log10(peak**2 / np.mean((first - second) ** 2)))
        self.assertAlmostEqual(result["max_difference"], abs(first - second).max())

    def test_it_agrees_with_scikit_image(self):
        for shape in ((7, 7), (203, 61), (99, 131, 3)):
            for dtype in (np.uint8, np.uint16):
                with self.subTest(shape=shape, dtype=dtype):
                    first, second = scene(shape, dtype), scene(shape, dtype, seed=2)
                    save("a.png", first)
                    save("b.png", second)
                    result = self.compare("a.png b.png")
                    self.assert_like_scikit_image(result, first, second, np.iinfo(dtype).max)
                    place = np.unravel_index(abs(first.astype(int) - second).argmax(), shape)
                    self.assertEqual((result["max_difference_y"], result["max_difference_x"]), place[:2])

    def test_transparent_pixels_and_their_windows_are_left_out(self):
        first, second = scene((30, 41, 4), np.uint8), scene((30, 41, 3), np.uint8, seed=2)
        first[:, :12, 3] = 0
        save("a.png", first)
        save("b.png", second)
        result = self.compare("a.png b.png")
        self.assert_like_scikit_image(result, first[:, 12:, :3], second[:, 12:], 255)
        self.assertIn("transparency differs", result["notes"][0])

    def test_depths_and_channels_may_differ(self):
        grey = scene((20, 21), np.uint8)
        save("a.png", grey)
        save("b.png", np.dstack([grey.astype(np.uint16) * 257] * 3))
        result = self.compare("a.png b.png")
        self.assertEqual((result["identical"], result["psnr"], result["max_difference"]), (True, None, 0))
        self.assertAlmostEqual(result["ssim"], 1)

    def test_floats_are_compared_as_they_are_even_outside_the_range(self):
        first, second = (scene((20, 33), np.uint16, seed) / np.float32(7) - 300 for seed in (1, 2))
        second[3, 4] = 1e6
        tifffile.imwrite("a.tif", first)
        tifffile.imwrite("b.tif", second)
        self.assert_like_scikit_image(self.compare("a.tif b.tif --range 0,9000"), first, second, 9000)

    def test_an_infinity_or_other_transparency_is_never_identical(self):
        values = (scene((9, 9), np.uint16) / 65_536).astype(np.float32)
        tifffile.imwrite("a.tif", values)
        tifffile.imwrite("turned.tif", 1 - values, photometric="miniswhite")
        self.assertLess(self.compare("a.tif turned.tif")["max_difference"], 0.01)
        for odd in (np.inf, np.nan):
            values[2, 3] = odd
            tifffile.imwrite("b.tif", values)
            self.assertFalse(self.compare("a.tif b.tif")["identical"])
            self.assertTrue(self.compare("b.tif b.tif")["identical"])

    def test_what_cannot_be_compared_is_named(self):
        save("a.png", scene((5, 6), np.uint8))
        save("b.png", scene((6, 5), np.uint8))
        save("clear.png", np.zeros((5, 6, 4), np.uint8))
        for line, status, words in (
            ("a.png b.png", 1, "the first is 6 x 5, and the second 5 x 6"),
            ("a.png clear.png", 1, "nothing to compare"),
            ("a.png", 2, "two pictures"),
        ):
            done = self.run_compare(line)
            self.assertEqual((done.returncode, done.stdout), (status, ""))
            self.assertIn(words, done.stderr)
        self.assertIn("needs 7 x 7", self.run_compare("a.png a.png").stdout)
