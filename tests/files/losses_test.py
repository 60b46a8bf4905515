"""Nothing changes unasked, an original is never replaced by less, and no picture is passed over."""

import subprocess
from pathlib import Path

from containers import coded_item
from support import Files, chunk, np, png, save, scene, segment, tifffile

PICTURE = scene((48, 80, 3), np.uint8)


def convert(*words):
    subprocess.run(["convert", *words], check=True)


class InPlace(Files):
    def test_frames_pages_and_values_are_never_lost(self):
        save("a.png", PICTURE)
        convert("a.png", "(", "a.png", "-negate", ")", "a.webp")
        self.assert_not_replaced("a.webp", "first of 2 frames")
        self.assert_not_replaced("a.webp", "first of 2 frames", "--strip --srgb")
        tifffile.imwrite("a.tif", np.array([PICTURE, PICTURE]))
        self.assert_not_replaced("a.tif", "page 1 of 2", "--detail d.png")
        self.assertFalse(Path("d.png").exists())
        self.satin("blur a.tif -o a.tif --overwrite")

    def test_an_option_may_ask_for_that_very_loss(self):
        save("a.png", PICTURE)
        for name in ("a.jpg", "a.tif"):
            convert("a.png", "-colorspace", "CMYK", name)
            self.assert_not_replaced(name, "CMYK", "--strip")
            self.satin(f"blur {name} -o {name} --overwrite --srgb")
        Path("a.png").write_bytes(png(PICTURE, chunk(b"caBX", b"signed")))
        self.assert_not_replaced("a.png", "C2PA", "--srgb")
        self.satin("blur a.png -o a.png --overwrite --strip")

    def test_what_only_the_encoder_finds_counts_too(self):
        tifffile.imwrite("a.tif", PICTURE, description="long " * 20_000, metadata=None)
        self.copy("a.tif", "a.png")
        exif = subprocess.check_output(["exiftool", "-b", "-EXIF", "a.png"])
        pieces = (segment(0xE1, b"Exif\0\0" + exif[at : at + 60_000]) for at in (0, 60_000))
        self.jpeg("a.jpg", segments=b"".join(pieces))
        self.assert_not_replaced("a.jpg", "64 KB of EXIF")


class Unchanged(Files):
    def test_a_lossy_picture_that_no_layer_changes_keeps_its_pixels(self):
        self.jpeg("a.jpg", PICTURE, quality=60)
        self.jpeg("turned.jpg", PICTURE, quality=60)
        self.set_tags("turned.jpg", "-Orientation#=6", "-GPSLatitude*=48")
        for name in ("a.webp", "a.avif", "a.jxl"):
            self.copy("turned.jpg", name, "--quality 60")
        for name in ("a.jpg", "turned.jpg", "a.webp", "a.avif", "a.jxl"):
            self.copy(name, "before.png")
            for options in ("", "--no-location"):
                with self.subTest(name, options=options):
                    notes = self.satin(f"apply {name} -o out/ --preset portrait --overwrite {options}")
                    self.assertIn("no face", notes)
                    self.copy(f"out/{name}", "after.png")
                    self.assert_same(self.pixels("after.png"), self.pixels("before.png"))
                    self.assertEqual("GPSLatitude" in self.tags("after.png"), name != "a.jpg" and not options)
                    if name.endswith("jpg") or not options:
                        self.assertLess(Path("out", name).stat().st_size, 1.1 * Path(name).stat().st_size)

    def test_a_quality_that_is_asked_for_is_used(self):
        self.jpeg("a.jpg", PICTURE, quality=100)
        self.copy("a.jpg", "b.jpg", "--quality 50")
        self.assertEqual(subprocess.check_output(["identify", "-format", "%Q", "b.jpg"]), b"50")


class Folders(Files):
    def test_a_heic_gets_a_format_that_holds_it(self):
        Path("in").mkdir()
        cases = {"plain": (PICTURE, ()), "deep": (PICTURE, ("--depth", "10"))}
        cases["clear"] = (np.dstack([PICTURE, PICTURE[..., 0]]), ())
        for name, (pixels, options) in cases.items():
            coded_item(pixels, *options)
            # Only its brands tell a HEIC from an AVIF.
            Path(f"in/{name}.heic").write_bytes(Path("item.avif").read_bytes().replace(b"avif", b"heic"))
        self.assertNotIn("heic:", self.copy("in", "out/"))
        self.assertEqual(
            {path.name for path in Path("out").iterdir()}, {"plain.jpg", "deep.png", "clear.png"}
        )
        self.assertEqual(
            (self.tags("out/deep.png")["BitDepth"], self.tags("out/clear.png")["ColorType"]), (16, 6)
        )

    def test_a_linked_folder_is_read_once_and_a_circle_of_links_ends(self):
        for name in ("in/own/a.png", "card/b.png"):
            Path(name).parent.mkdir(parents=True)
            save(name, PICTURE)
        links = {
            "in/card": "../card",
            "in/same": "../card",
            "in/alias": "own",
            "in/up": "..",
            "card/back": "../in",
        }
        for link, target in links.items():
            Path(link).symlink_to(target)
        self.copy("in", "out/", "-R")
        self.assertEqual(
            {str(path) for path in Path("out").rglob("*.png")}, {"out/own/a.png", "out/card/b.png"}
        )
