"""A result can be compressed like its original, and no picture is passed over in silence."""

import struct
import subprocess
from pathlib import Path

from support import Files, chunk, cv2, np, png, tifffile


def scene():
    noise = np.random.default_rng(1).integers(0, 256, (96, 128, 3), np.uint8)
    return cv2.normalize(cv2.GaussianBlur(noise, (0, 0), 1.5), None, 0, 255, cv2.NORM_MINMAX)


def size_of(name):
    return Path(name).stat().st_size


class Coding(Files):
    def test_a_lossless_file_stays_lossless_unless_a_quality_is_given(self):
        Path("a.png").write_bytes(png(scene()))
        for name in ("a.webp", "a.jxl"):
            with self.subTest(name):
                self.copy("a.png", name, "--quality 100")
                self.assertEqual(self.copy(name, "out/"), "")
                self.copy(f"out/{name}", "back.png")
                self.assert_same(self.pixels("back.png"), scene().astype(int))
                self.assertIn("original is lossless", self.copy(name, "out/", "--quality 80"))
                self.copy(f"out/{name}", "lossy/")
                self.assertLess(size_of(f"lossy/{name}"), size_of(name) / 2)

    def test_a_jpeg_written_in_bands_has_the_pixels_of_one_written_whole(self):
        # Over eight bands, so that the restart markers' numbers wrap; and heights on both sides of a band's.
        for height in (1, 64, 65, 700):
            colours = cv2.resize(scene(), (75, height))
            for pixels, quality in ((colours, 80), (colours[..., 0], 80), (colours[..., 0], 95)):
                with self.subTest(height=height, channels=pixels.ndim, quality=quality):
                    cv2.imwrite("a.png", pixels)
                    cv2.imwrite("whole.jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])
                    self.copy("a.png", "bands.jpg", f"--quality {quality}")
                    self.assert_same(cv2.imread("bands.jpg"), cv2.imread("whole.jpg"))
                    self.assertEqual(self.copy("bands.jpg", "back.png"), "")

    def test_a_lossless_avif_stays_lossless(self):
        # Only the matrix of its code points tells that an AVIF is lossless. With this one, it holds RGB.
        Path("a.png").write_bytes(png(scene(), chunk(b"cICP", bytes([9, 16, 0, 1]))))
        self.copy("a.png", "a.avif", "--quality 100")
        codes = [b"nclx" + struct.pack(">3H", 9, 16, matrix) for matrix in (9, 0)]
        Path("rgb.avif").write_bytes(Path("a.avif").read_bytes().replace(*codes))
        self.copy("rgb.avif", "out/")
        self.copy("rgb.avif", "before.png")
        self.copy("out/rgb.avif", "after.png")
        self.assert_same(self.pixels("after.png"), self.pixels("before.png"))

    def test_a_jpeg_can_keep_its_own_tables(self):
        self.jpeg("a.jpg", scene(), quality=75)
        self.assertEqual(self.copy("a.jpg", "b.jpg", "--quality original"), "")
        self.assertLessEqual(size_of("b.jpg"), size_of("a.jpg"))
        facts = subprocess.check_output(["identify", "-format", "%Q %[jpeg:sampling-factor]", "b.jpg"])
        self.assertEqual(facts, b"75 2x2,1x1,1x1")
        self.assertLess(abs(self.pixels("b.jpg") - self.pixels("a.jpg")).mean(), 2)
        self.assertIn(
            "no quality that WebP could take over", self.copy("a.jpg", "b.webp", "--quality original")
        )

    def test_a_scan_can_keep_its_one_bit(self):
        Path("grey.png").write_bytes(png(scene()[:, :125, 0]))
        for name, depth in (("a.tif", "BitsPerSample"), ("a.png", "BitDepth")):
            subprocess.run(["convert", "grey.png", "-threshold", "50%", "-depth", "1", name], check=True)
            self.assertEqual(self.satin(f"blur {name} -o out/ --quality original"), "")
            self.assertEqual(self.tags(f"out/{name}")[depth], 1)
            self.assert_same(self.pixels(f"out/{name}"), self.pixels(name))
            self.assertIn("greys became", self.satin(f"blur {name} -o grey/ -t 255 --quality original"))


class Reading(Files):
    def test_the_old_kind_of_jpeg_in_a_tiff_is_read(self):
        self.jpeg("a.jpg", np.full((16, 32, 3), (200, 120, 40), np.uint8))
        coded = Path("a.jpg").read_bytes()
        scan = coded.index(b"\xff\xda") + 14
        start = 8 + 2 + 12 * 12 + 4
        tags = {
            256: 32,
            257: 16,
            258: 8,
            259: 6,
            262: 6,
            273: start + scan,
            277: 3,
            278: 16,
            279: len(coded) - scan,
        }
        tags |= {512: 1, 513: start, 514: len(coded)}
        entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
        Path("a.tif").write_bytes(b"II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4) + coded)
        self.copy("a.tif", "b.png")
        np.testing.assert_allclose(self.pixels("b.png"), self.pixels("a.jpg"), atol=1)

    def test_a_sound_tiff_that_satin_cannot_read_is_not_called_damaged(self):
        tifffile.imwrite("complex.tif", np.zeros((8, 8), np.complex64))
        tifffile.imwrite("inks.tif", np.zeros((8, 8, 4), np.uint64), photometric="separated")
        for name in ("complex.tif", "inks.tif"):
            self.assert_refused(name, "Satin does not read")

    def test_the_summary_names_the_pictures_that_were_passed_over(self):
        Path("in").mkdir()
        Path("in/a.png").write_bytes(png(scene()))
        for name in ("b.tga", "c.NEF", "notes.txt"):
            Path("in", name).write_bytes(bytes(100))
        notes = self.copy("in", "out/")
        for words in ("does not read: in/b.tga", "--raw takes: in/c.NEF", "1 done, 2 passed over"):
            self.assertIn(words, notes)
        self.assertNotIn("notes.txt", notes)
        self.assertIn("b.tga", self.run_satin("stats in").stderr)


class Working(Files):
    def test_a_wrapped_border_leaves_no_seam(self):
        Path("tile.png").write_bytes(png(np.tile(np.linspace(110, 135, 64).astype(np.uint8), (8, 1))))
        steps = []
        for border in ("repeat", "wrap"):
            self.satin(f"blur tile.png -o {border}.png -r 10 -t 30 --border {border}")
            row = self.pixels(f"{border}.png")[4, :, 0]
            steps.append(abs(row[0] - row[-1]))
        self.assertGreaterEqual(steps[0], 18)
        self.assertLessEqual(steps[1], 5)

    def test_a_precision_of_16_fills_the_steps_of_a_gradient(self):
        Path("sky.png").write_bytes(png(np.tile(np.linspace(100, 109.9, 2048).astype(np.uint8), (8, 1))))
        self.satin("blur sky.png -o b.png -r 100 --depth 16 --precision 16")
        self.assertGreater(len(np.unique(cv2.imread("b.png", cv2.IMREAD_UNCHANGED))), 1000)
