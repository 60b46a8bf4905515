"""Colour has one model, however a file states it."""

import struct
import subprocess
from pathlib import Path

from support import Files, chunk, np, png, tifffile

P3, REC2020, SRGB_CURVE, LINEAR, PQ, HLG = 12, 9, 13, 8, 16, 18


def flat(*colour, dtype=np.uint8):
    return np.full((64, 64, 3), colour, dtype)


def coded_png(name, pixels, primaries, curve):
    Path(name).write_bytes(png(pixels, chunk(b"cICP", bytes([primaries, curve, 0, 1]))))


class Colour(Files):
    def shown(self, name):
        self.copy(name, "shown.png", "--srgb --depth 8")
        return self.pixels("shown.png")[8, 8]

    def linear_mean(self, name, options=""):
        return self.stats(f"{name} --linear {options}")[0]["linear_mean"]

    def test_code_points_become_a_profile_in_every_format(self):
        coded_png("p3.png", flat(60, 180, 60), P3, SRGB_CURVE)
        for result in ("a.png", "a.jpg", "a.tif", "a.webp", "a.avif", "a.jxl"):
            with self.subTest(result):
                self.copy("p3.png", result, "--quality 100")
                np.testing.assert_allclose(self.shown(result), (0, 183, 29), atol=3)
        self.assertEqual(self.tags("a.png")["ColorPrimaries"], P3)
        self.assertEqual(self.tags("a.jpg")["ProfileDescription"], "Display P3")
        self.assertIn(b"cicp\0\0\0\0" + bytes([P3, SRGB_CURVE, 0, 1]), Path("a.jpg").read_bytes())

    def test_code_points_outrank_a_profile_that_disagrees(self):
        coded_png("p3.png", flat(60, 180, 60), P3, SRGB_CURVE)
        self.copy("p3.png", "both.png")
        both = Path("both.png").read_bytes()
        codes = [chunk(b"cICP", bytes([primaries, SRGB_CURVE, 0, 1])) for primaries in (P3, 1)]
        Path("srgb.png").write_bytes(both.replace(*codes))
        self.assertEqual(list(self.shown("srgb.png")), [60, 180, 60])

    def test_exif_can_name_adobe_rgb_and_strip_keeps_it(self):
        self.jpeg("a.jpg", flat(60, 179, 59))
        Path("a.png").write_bytes(png(flat(60, 179, 59)))
        tifffile.imwrite("a.tif", flat(60, 179, 59))
        for name in ("a.jpg", "a.png", "a.tif"):
            with self.subTest(name):
                self.set_tags(name, "-EXIF:ColorSpace#=65535", "-InteropIndex#=R03")
                np.testing.assert_allclose(self.shown(name), (0, 180, 41), atol=1)
                self.copy(name, "stripped.png", "--strip")
                np.testing.assert_allclose(self.shown("stripped.png"), (0, 180, 41), atol=1)
                self.assertEqual(self.tags("shown.png").get("InteropIndex", "R98"), "R98")

    def test_a_stale_exif_mark_does_not_outrank_the_file(self):
        Path("a.png").write_bytes(png(flat(60, 179, 59), chunk(b"sRGB", b"\0")))
        self.set_tags("a.png", "-EXIF:ColorSpace#=65535", "-InteropIndex#=R03")
        self.assertEqual(list(self.shown("a.png")), [60, 179, 59])

    def test_pq_and_hlg_survive_avif_jpeg_xl_and_png(self):
        for curve in (PQ, HLG):
            coded_png("hdr.png", flat(30_000, 35_000, 25_000, dtype=np.uint16), REC2020, curve)
            for result in ("a.png", "a.avif", "a.jxl"):
                with self.subTest(curve=curve, result=result):
                    self.copy("hdr.png", result)
                    self.copy(result, "back.png")
                    for tags in map(self.tags, ["back.png"] + [result] * (result != "a.jxl")):
                        self.assertEqual(
                            (tags["ColorPrimaries"], tags["TransferCharacteristics"]), (REC2020, curve)
                        )
                    np.testing.assert_allclose(self.pixels("back.png")[8, 8], (117, 136, 97), atol=1)
        self.assertIn("not made for HDR", self.copy("hdr.png", "a.jpg"))

    def test_hdr_is_tone_mapped_and_measured_by_its_own_curve(self):
        # By ITU-R BT.2408: a grey card at 26 cd/m2, paper at 203, and a highlight at 1,000.
        shown = []
        for signal, luminance in ((0.38, 26), (0.5806, 203), (0.7518, 1000)):
            coded_png("pq.png", flat(*[round(signal * 65_535)] * 3, dtype=np.uint16), REC2020, PQ)
            self.assertAlmostEqual(self.linear_mean("pq.png") * 10_000 / luminance, 1, delta=0.02)
            shown.append(self.shown("pq.png")[1])
        np.testing.assert_allclose(shown, (100, 225, 249), atol=2)

    def test_the_linear_mean_follows_the_curve(self):
        half = np.full((8, 8), 32_768, np.uint16)
        Path("gamma.png").write_bytes(png(half, chunk(b"gAMA", struct.pack(">I", 100_000))))
        coded_png("coded.png", flat(32_768, 32_768, 32_768, dtype=np.uint16), 1, LINEAR)
        Path("plain.png").write_bytes(png(half))
        for name, mean in (("gamma.png", 0.5), ("coded.png", 0.5), ("plain.png", 0.214)):
            self.assertAlmostEqual(self.linear_mean(name), mean, delta=0.0005, msg=name)

    def test_the_linear_mean_follows_the_primaries(self):
        prophoto = (34570, 35850, 73470, 26530, 15960, 84040, 3660, 10)
        numbers = chunk(b"gAMA", struct.pack(">I", 55_556)) + chunk(b"cHRM", struct.pack(">8I", *prophoto))
        Path("blue.png").write_bytes(png(flat(0, 0, 255), numbers))
        self.assertAlmostEqual(self.linear_mean("blue.png"), 0.0001, delta=0.00003)
        self.assertAlmostEqual(self.linear_mean("blue.png", "--weights 1,1,2"), 0.5, delta=0.0001)
        # The luminance of Display P3's red under its own white.
        coded_png("red.png", flat(255, 0, 0), P3, SRGB_CURVE)
        self.assertAlmostEqual(self.linear_mean("red.png"), 0.2290, delta=0.0002)

    def test_a_bmp_can_give_its_primaries(self):
        subprocess.run(
            ["convert", "-size", "16x16", "xc:rgb(60,179,59)", "-type", "TrueColor", "a.bmp"], check=True
        )
        adobe = (0.64, 0.33, 0.03, 0.21, 0.71, 0.08, 0.15, 0.06, 0.79)
        calibrated = struct.pack(
            "<13I", 0, *(round(value * 2**30) for value in adobe), *[round(2.2 * 65_536)] * 3
        )
        plain = Path("a.bmp").read_bytes()
        Path("a.bmp").write_bytes(plain[:70] + calibrated + plain[70 + len(calibrated) :])
        np.testing.assert_allclose(self.shown("a.bmp"), (0, 179, 45), atol=3)
