"""DNG files as phones, drones and converters write them, and the DNG files that Satin writes."""

import json
import struct
import subprocess
import zlib
from pathlib import Path

from raw_files import (
    BLACK,
    SENSITIVITY,
    WARP,
    WHITE,
    X_TRANS,
    by_libraw,
    chart,
    gain_map,
    numbers_in,
    opcodes,
    overwrite_tags,
    rationals,
    recorded,
    write_raw,
)
from support import Files, keywords, np, save, scene, tifffile, xmp

CROP = [(50719, "H", (8, 4)), (50720, "H", (100, 80))]


def write_coded(name, numbers, data, tags=(), **changes):
    """With `data` in place of its one strip."""
    write_raw(name, numbers, tags=tags)
    size = Path(name).stat().st_size
    Path(name).write_bytes(Path(name).read_bytes() + data)
    overwrite_tags(name, StripOffsets=size, StripByteCounts=len(data), **changes)


def shaded():
    """An even grey that darkens towards the left, and the gain map that undoes that."""
    light = 0.1 / (2 - (np.arange(128) + 0.5) / 128)[None, :, None] * np.ones((96, 1, 3))
    return recorded(light), gain_map(np.array([[2, 1], [2, 1]]), (96, 128))


class Dng(Files):
    def developed(self, name, options=""):
        """In sRGB's 8-bit levels."""
        self.copy(name, "developed.tif", f"--srgb {options}")
        return tifffile.imread("developed.tif") / 257


class Reading(Dng):
    def test_every_layout_and_coding_gives_the_same_picture(self):
        numbers = recorded(scene((96, 128, 3), np.uint16) / 200_000)
        write_raw("plain.dng", numbers)
        write_raw("big-endian.dng", numbers, byteorder=">", rowsperstrip=7)
        write_raw("tiles.dng", numbers, tile=(64, 48))
        write_raw("deflate.dng", numbers, tile=(64, 48), compression=8, predictor=2)
        write_raw("floats.dng", numbers.astype(np.float32))
        planes = numbers.astype(">f4").view(np.uint8).reshape(96, 128, 4).transpose(0, 2, 1).reshape(96, -1)
        differences = np.diff(planes, prepend=np.uint8(0)).tobytes()
        write_coded(
            "float-bytes.dng",
            numbers.astype(np.float32),
            zlib.compress(differences),
            [(316, "H", [3])],
            Compression=8,
        )
        Path("float-bytes.dng").write_bytes(
            Path("float-bytes.dng").read_bytes().replace(b"\x3c\1\3\0", b"\x3d\1\3\0", 1)
        )
        save("numbers.png", numbers)
        self.copy("numbers.png", "numbers.jxl", "--quality 100")
        write_coded("jpeg-xl.dng", numbers, Path("numbers.jxl").read_bytes(), Compression=52_546)
        write_raw("fields.dng", np.vstack([numbers[::2], numbers[1::2]]), tags=[(50975, "H", [2])])
        write_raw("margins.dng", np.pad(numbers, ((2, 6), (4, 2))), tags=[(50829, "H", (2, 4, 98, 132))])
        table, codes = np.unique(numbers, return_inverse=True)
        write_raw(
            "table.dng", codes.reshape(numbers.shape).astype(np.uint16), tags=[(50712, "H", table.tolist())]
        )
        expected = self.developed("plain.dng")
        for name in sorted(path.name for path in Path().glob("*.dng")):
            with self.subTest(name):
                self.assert_same(self.developed(name), expected)

    def test_packed_samples_are_those_of_sixteen_bits(self):
        numbers = recorded(chart()) >> 4
        levels = [(50714, "H", [BLACK >> 4]), (50717, "H", [WHITE >> 4])]
        write_raw("plain.dng", numbers, tags=levels)
        bits = np.unpackbits(numbers.astype(">u2").view(np.uint8)).reshape(-1, 16)[:, 4:]
        write_coded("packed.dng", numbers, np.packbits(bits).tobytes(), levels, BitsPerSample=12)
        self.assert_same(self.developed("packed.dng"), self.developed("plain.dng"))

    def test_the_baseline_exposure_and_the_crop_count(self):
        write_raw("plain.dng", recorded(chart().clip(max=0.3)))
        write_raw("a.dng", recorded(chart().clip(max=0.3) / 4), tags=[(50730, "2i", rationals(2)), *CROP])
        np.testing.assert_allclose(
            self.developed("a.dng")[40:], self.developed("plain.dng")[44:84, 8:108], atol=0.5
        )

    def test_a_gain_map_and_a_list_of_bad_sites_are_applied(self):
        write_raw("even.dng", recorded(np.full((96, 128, 3), 0.1)))
        numbers, gains = shaded()
        numbers[40, 50] = WHITE
        bad_site = (5, 0, struct.pack(">5I", 0, 1, 0, 40, 50))
        write_raw("a.dng", numbers, tags=[opcodes(1, bad_site), opcodes(2, gains)])
        np.testing.assert_allclose(self.developed("a.dng"), self.developed("even.dng"), atol=0.5)

    def test_a_lens_warp_moves_each_colour_by_its_own_terms(self):
        down, across = np.mgrid[-47.5:48, -63.5:64] / 80

        def scene_at(x, y):
            return 0.1 + 0.05 * np.sin(9 * x) * np.cos(7 * y)

        terms = [(0.95, -0.1, 0.02, 0, 0.01, 0), (0.9, 0, 0, 0.03, 0, 0.01), (1, -0.1, 0, 0, 0, 0)]
        square = across**2 + down**2
        corrected = [
            scene_at(
                across * np.polyval(own[3::-1], square)
                + 2 * own[4] * across * down
                + own[5] * (square + 2 * across**2),
                down * np.polyval(own[3::-1], square)
                + 2 * own[5] * across * down
                + own[4] * (square + 2 * down**2),
            )
            for own in terms
        ]
        warp = (1, 0, struct.pack(">I20d", 3, *np.ravel(terms), 0.5, 0.5))
        write_raw(
            "a.dng", recorded(np.dstack([scene_at(across, down)] * 3), None), None, [opcodes(3, warp), *CROP]
        )
        write_raw("corrected.dng", recorded(np.dstack(corrected), None), None, CROP)
        np.testing.assert_allclose(self.developed("a.dng"), self.developed("corrected.dng"), atol=0.2)

    def test_a_mandatory_opcode_that_satin_lacks_is_refused_by_name(self):
        write_raw("a.dng", tags=[opcodes(3, (2, 0, bytes(52)))])
        self.assert_refused("a.dng", "WarpFisheye")
        write_raw("a.dng", tags=[opcodes(2, (77, 0, b""))])
        self.assert_refused("a.dng", "opcode 77")
        write_raw("optional.dng", tags=[opcodes(2, (77, 1, b""))])
        write_raw("plain.dng")
        self.assert_same(self.developed("optional.dng"), self.developed("plain.dng"))

    def test_damage_is_named(self):
        write_raw("a.dng", tile=(32, 32))
        Path("a.dng").write_bytes(Path("a.dng").read_bytes()[: -2 * 32 * 32])
        self.assert_refused("a.dng", "cut short")
        write_raw("a.dng", tags=[(50717, "H", [BLACK])])
        self.assert_refused("a.dng", "white level")
        write_raw("a.dng", tags=[opcodes(2, gain_map(np.full((2, 2), np.nan), (96, 128)))])
        self.assert_refused("a.dng", "corrections")


class Writing(Dng):
    def test_it_develops_as_the_denoised_source_does(self):
        light = np.minimum(chart(), 3)
        tags = [(274, "H", [6]), (50730, "2i", rationals(0.5)), *CROP]
        for seen, pattern in (
            (light, ((1, 2), (0, 1))),
            (light, X_TRANS),
            (light, None),
            (light[..., 1], None),
        ):
            with self.subTest(shape=seen.shape, pattern=pattern):
                write_raw("a.dng", recorded(seen, pattern, noise=0.004), pattern, tags)
                self.assertEqual(self.satin("denoise a.dng -o b.dng --overwrite"), "")
                self.satin("denoise a.dng -o direct.tif --srgb --overwrite")
                self.assertLess(
                    abs(self.developed("b.dng") - tifffile.imread("direct.tif") / 257).mean(), 0.1
                )
                self.assertEqual(
                    self.tags("b.dng", "-validate", "-warning"), {"SourceFile": "b.dng", "Validate": "0 0 0"}
                )

    def test_libraw_sees_the_size_orientation_and_colours_of_the_source(self):
        write_raw("a.dng", tags=[(274, "H", [8])])
        self.satin("denoise a.dng -o b.dng")
        source, result = (by_libraw(name, "-w -W -c 0").astype(int) for name in ("a.dng", "b.dng"))
        self.assertEqual(result.shape, (128, 96, 3))
        self.assertLess(abs(result - source).mean(), 2)

    def test_it_has_a_preview_and_the_metadata_and_a_developers_settings(self):
        packet = xmp('crs:Exposure2012="+0.50" xmp:Rating="4"' + keywords("owl"))
        write_raw("a.dng", tags=[(700, "B", packet), (50736, "2I", rationals([24, 70, 2.8, 2.8]))])
        self.set_tags(
            "a.dng", "-ExifIFD:ISO=6400", "-ExifIFD:LensModel=Zoom", "-GPSLatitude=48.5", "-GPSLatitudeRef=N"
        )
        self.satin("denoise a.dng -o b.dng")
        kept = ("Artist", "Model", "ISO", "LensModel", "DNGLensInfo", "GPSLatitude", "Rating", "Subject")
        source, result = self.tags("a.dng"), self.tags("b.dng")
        for tag in (*kept, "Exposure2012", "ColorMatrix1", "AsShotNeutral"):
            self.assertEqual(result[tag], source[tag])
        Path("preview.jpg").write_bytes(subprocess.check_output(["exiftool", "-b", "-PreviewImage", "b.dng"]))
        preview = self.pixels("preview.jpg")
        np.testing.assert_allclose(
            preview[-4, preview.shape[1] // 2], self.developed("a.dng")[-4, 64], atol=3
        )
        Path("a.xmp").write_bytes(xmp('crs:Exposure2012="-1.50">'))
        for name, exposure in (("c.dng", -1.5), ("c.tif", None)):
            self.satin(f"denoise a.dng -o {name}")
            self.assertEqual(self.tags(name).get("Exposure2012"), exposure)

    def test_a_correction_is_applied_or_listed_and_never_both(self):
        numbers, gains = shaded()
        write_raw("a.dng", numbers, tags=[opcodes(2, gains), opcodes(3, WARP)])
        self.satin("denoise a.dng -o b.dng")
        tags = self.tags("b.dng", "--n")
        self.assertEqual((tags.get("OpcodeList2"), tags["OpcodeList3"]), (None, "WarpRectilinear"))
        green = numbers_in("b.dng")[..., 1]
        self.assertAlmostEqual(green[:, :16].mean() / green[:, -16:].mean(), 1, delta=0.01)

    def test_noise_that_is_left_does_not_lift_the_shadows(self):
        write_raw("a.dng", recorded(np.full((192, 256, 3), 0.001), noise=0.01))
        self.satin("denoise a.dng -o b.dng --amount 50")
        light = numbers_in("b.dng").mean((0, 1)) / 65_535 / SENSITIVITY
        np.testing.assert_allclose(light, 0.001, atol=0.0007)
        # darktable would ignore one.
        self.assertNotIn("BlackLevel", self.tags("b.dng"))

    def test_the_top_of_a_polynomial_is_not_blown_out(self):
        halving = (8, 0, struct.pack(">9I2d", 0, 0, 96, 128, 0, 3, 1, 1, 1, 0, 0.4))
        write_raw("a.dng", recorded(np.full((96, 128, 3), 1.0), None), None, [opcodes(2, halving)])
        self.satin("denoise a.dng -o b.dng")
        np.testing.assert_allclose(numbers_in("b.dng")[48, 64] / 65_535, 0.4 * SENSITIVITY, atol=0.01)

    def test_only_the_denoise_is_baked_in(self):
        write_raw("a.dng", recorded(chart(), noise=0.01))
        self.satin("denoise a.dng -o plain.dng")
        layers = [{"operation": "denoise"}, {"radius": 9}]
        Path("look.json").write_text(
            json.dumps({"version": 3, "exposure": 2, "white_balance": "3000", "layers": layers})
        )
        self.assertIn("other layers were left out", self.satin("apply a.dng -o b.dng --recipe look.json"))
        np.testing.assert_array_equal(numbers_in("b.dng"), numbers_in("plain.dng"))

    def test_a_mask_follows_the_crop_and_the_orientation(self):
        write_raw("a.dng", recorded(np.full((96, 128, 3), 0.09), noise=0.01), tags=[(274, "H", [6]), *CROP])
        tifffile.imwrite("mask.tif", np.repeat([[255, 0]], 100, 0).repeat(40, 1).astype(np.uint8))
        for name in ("b.dng", "b.tif"):
            self.satin(f"denoise a.dng -o {name} --mask mask.tif")
        np.testing.assert_allclose(self.developed("b.dng"), self.developed("b.tif"), atol=0.5)

    def test_a_mask_follows_the_warp(self):
        warp = (1, 0, struct.pack(">I8d", 1, 0.8, 0, 0, 0, 0, 0, 0.5, 0.5))
        write_raw("a.dng", recorded(np.full((96, 128, 3), 0.09), noise=0.01), tags=[opcodes(3, warp)])
        tifffile.imwrite("mask.tif", np.tile((np.arange(128) < 20) * np.uint8(255), (96, 1)))
        for name in ("b.dng", "b.tif"):
            self.satin(f"denoise a.dng -o {name} --mask mask.tif")
        difference = abs(self.developed("b.dng") - self.developed("b.tif")).max((0, 2))
        self.assertLess(np.delete(difference, range(17, 23)).max(), 0.5)

    def test_a_raw_file_is_never_replaced_and_nothing_else_becomes_a_dng(self):
        write_raw("a.dng")
        self.jpeg("b.jpg")
        Path("link.dng").symlink_to("a.dng")
        before = Path("a.dng").read_bytes()
        for line, status, words in (
            ("a.dng -o a.dng", 1, "never replaced"),
            ("a.dng -o link.dng", 1, "never replaced"),
            (". -o . --format dng", 1, "never replaced"),
            ("b.jpg -o c.dng", 1, "only a camera's raw file"),
            ("a.dng -o c.dng --range 0,30000", 2, "takes no range"),
            ("a.dng -o c.dng --resize 50", 2, "keeps the camera's size"),
        ):
            with self.subTest(line):
                done = self.run_satin(f"denoise {line} --overwrite")
                self.assertEqual(done.returncode, status, done.stderr)
                self.assertIn(words, done.stderr)
                self.assertEqual((Path("a.dng").read_bytes(), Path("c.dng").exists()), (before, False))

    def test_a_folder_gives_a_dng_for_each_raw_file(self):
        Path("in").mkdir()
        write_raw("in/a.dng")
        write_raw("in/b.DNG", recorded(chart() / 2))
        self.jpeg("in/a.jpg")
        self.jpeg("in/c.jpg")
        self.satin("denoise in -o out/ --format dng")
        self.assertEqual(sorted(path.name for path in Path("out").iterdir()), ["a.dng", "b.dng"])
        self.satin("denoise in/a.dng -o alone.dng")
        self.assertEqual(Path("out/a.dng").read_bytes(), Path("alone.dng").read_bytes())
