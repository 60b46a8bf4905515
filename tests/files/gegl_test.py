"""The GEGL operations, through the `gegl` command."""

import os
import subprocess

from support import Files, fake_driver, load, np, save, scene, tifffile

OWN = subprocess.check_output(["pkg-config", "--variable=pluginsdir", "gegl-0.4"], text=True).strip()
PATH = f"{os.environ['SATIN_BUILD']}/gegl:{OWN}"


class Gegl(Files):
    def gegl(self, source, result, chain, environment=None):
        done = subprocess.run(
            ["gegl", source, "-o", result, "--", *chain.split()],
            env=os.environ | {"GEGL_PATH": PATH} | (environment or {}),
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stderr

    def assert_gives(self, pixels, chain, expected, environment=None):
        """The command saves sixteen bits, whatever it read."""
        save("source.png", pixels)
        messages = self.gegl("source.png", "result.png", chain, environment)
        self.assert_same(
            load("result.png"), expected.astype(np.uint16) * (65_535 // np.iinfo(expected.dtype).max)
        )
        return messages

    def test_it_gives_the_command_lines_bytes_in_every_format(self):
        for shape in ((45, 71), (45, 71, 3), (45, 71, 4)):
            for dtype in (np.uint8, np.uint16):
                with self.subTest(shape=shape, dtype=dtype):
                    pixels = scene(shape, dtype)
                    self.assertEqual(
                        self.assert_gives(pixels, "satin:surface-blur", self.filtered(pixels, "blur")), ""
                    )
                    self.assert_gives(pixels, "satin:denoise", self.filtered(pixels, "denoise"))

    def test_the_result_does_not_depend_on_tiles_chunks_threads_or_the_pictures_place(self):
        pixels = scene((301, 417, 3), np.uint8)
        pixels[150:] = pixels[150:] // 4 + 60
        blur = "surface-blur radius=20 threshold=22.5 mode=luma passes=2 texture=50 texture-size=4.5"
        line = "blur -r 20 -t 22.5 --mode luma --passes 2 --texture 50 --texture-size 4.5"
        for chain, expected in (
            (blur, self.filtered(pixels, line)),
            ("denoise luminance=140", self.filtered(pixels, "denoise --luminance 140")),
        ):
            for tile, chunk, threads in (("128x64", 10**7, 1), ("16x16", 3000, 3), ("64x32", 20_011, 2)):
                with self.subTest(chain, tile=tile):
                    cut = {
                        "GEGL_TILE_SIZE": tile,
                        "GEGL_CHUNK_SIZE": str(chunk),
                        "GEGL_THREADS": str(threads),
                    }
                    moved = f"translate x=-13 y=29 satin:{chain} translate x=13 y=-29"
                    self.assert_gives(pixels, f"satin:{chain} cache", expected, cut)
                    self.assert_gives(pixels, f"{moved} cache", expected, cut)

    def test_floats_keep_their_precision_and_what_lies_above_white(self):
        pixels = (scene((45, 71, 3), np.uint16) / 65_536).astype(np.float32)
        pixels[5, 6] = 3.5
        expected = self.filtered(pixels, "blur -t 40 --range 0,1", "tif")
        self.gegl("in.tif", "result.tif", "satin:surface-blur threshold=40")
        self.assert_same(tifffile.imread("result.tif"), expected)

    def test_an_endless_pattern_is_blurred_but_too_large_to_denoise(self):
        save("source.png", scene((4, 4), np.uint8))
        results, messages = [], []
        for operation in ("nop", "satin:denoise", "satin:surface-blur threshold=255"):
            chain = f"over aux=[ checkerboard {operation} ] crop width=60 height=60"
            messages.append(self.gegl("source.png", "result.png", chain))
            results.append(load("result.png"))
        self.assert_same(results[1], results[0])
        self.assertIn("Satin: ", messages[1])
        self.assertLess(results[2][..., 0].std(), 0.9 * results[0][..., 0].std())

    def test_a_device_gives_the_same_and_a_crashing_one_is_only_a_message(self):
        pixels = scene((45, 71, 3), np.uint8)
        expected = self.filtered(pixels, "blur")
        self.assertEqual(self.assert_gives(pixels, "satin:surface-blur device=cpu", expected), "")
        for fault in ("Aborts", "CompilerCrashes", "WrongPixels"):
            messages = self.assert_gives(
                pixels, "satin:surface-blur device=gpu", expected, fake_driver(fault)
            )
            self.assertIn("built-in engine", messages)
