"""Camera raw files are developed and denoised, and keep their metadata."""

import json
import subprocess
from pathlib import Path

from raw_files import (
    BAYER_PHASES,
    SENSITIVITY,
    WHITE,
    X_TRANS,
    XYZ_TO_SRGB,
    chart,
    numbers_in,
    overwrite_tags,
    rationals,
    recorded,
    write_raw,
)
from support import Files, np, tifffile


class Developing(Files):
    def developed(self, name, options=""):
        """In sRGB's 8-bit levels."""
        self.copy(name, "developed.tif", f"--srgb {options}")
        return tifffile.imread("developed.tif") / 257

    def test_it_is_neutral_upright_and_bright_enough_whatever_its_name(self):
        for name, orientation, turns in (("a.dng", 1, 0), ("a.DNG", 6, 1), ("misnamed.tif", 8, -1)):
            with self.subTest(name):
                write_raw(name, tags=[(274, "H", [orientation])])
                self.assertEqual(self.copy(name, "b.tif", "--srgb"), "")
                result = np.rot90(tifffile.imread("b.tif"), turns)
                self.assertEqual((result.shape, result.dtype), ((96, 128, 3), np.uint16))
                np.testing.assert_allclose(result[64, 64] / 257, 116, atol=3)
                self.assertGreater(result[16, 16, 0], 3 * int(result[16, 16, 1]))
                np.testing.assert_allclose(result[16, 112] / 257, 255, atol=1)
                tags = self.tags("b.tif")
                self.assertEqual(
                    (tags["Artist"], tags["Model"], tags["ProfileDescription"]), ("Ada", "EOS Z999", "sRGB")
                )
                self.assertFalse({"Orientation", "DNGVersion", "CFAPattern2"} & tags.keys())

    def test_every_kind_of_sensor_gives_the_same_colours_with_and_without_denoise(self):
        write_raw("a.dng")
        places = ([64, 16, 16], [64, 16, 112])
        expected = self.developed("a.dng")[places]
        for pattern in (*BAYER_PHASES, X_TRANS, None):
            with self.subTest(pattern):
                write_raw("a.dng", pattern=pattern)
                np.testing.assert_allclose(self.developed("a.dng")[places], expected, atol=0.5)
                self.satin("denoise a.dng -o b.tif --srgb --overwrite")
                np.testing.assert_allclose(tifffile.imread("b.tif")[places] / 257, expected, atol=2)
        write_raw("a.dng", recorded(chart()[..., 1], None), None)
        self.assertAlmostEqual(self.developed("a.dng")[64, 64], expected[0, 1], delta=0.5)

    def test_sixteen_bits_keep_a_colour_that_srgb_lacks(self):
        light = np.full((64, 64, 3), (-0.03, 0.3, 0.1))
        light[:, 32:, 0] = -0.07
        overlap = 0.4 * np.eye(3) + 0.2
        matrix = rationals(SENSITIVITY[:, None] * overlap @ XYZ_TO_SRGB)
        write_raw("a.dng", recorded(light @ overlap), tags=[(50721, "2i", matrix)])
        narrow = self.developed("a.dng")
        self.assertEqual((narrow[32, 16, 0], narrow[32, 48, 0]), (0, 0))
        self.copy("a.dng", "wide.tif")
        self.assertIn("ProPhoto", self.tags("wide.tif")["ProfileDescription"])
        wide = tifffile.imread("wide.tif") / 257
        self.assertGreater(wide[32, 16, 0] - wide[32, 48, 0], 5)
        self.copy("wide.tif", "by-profile.tif", "--srgb")
        np.testing.assert_allclose(tifffile.imread("by-profile.tif") / 257, narrow, atol=1)
        self.copy("a.dng", "a.jpg")
        self.assertEqual(self.tags("a.jpg").get("ProfileDescription", "sRGB"), "sRGB")
        np.testing.assert_allclose(self.pixels("a.jpg")[32, 16], narrow[32, 16], atol=2)

    def test_brightness_does_not_depend_on_the_content(self):
        numbers = recorded(np.full((64, 64, 3), 0.05))
        write_raw("dim.dng", numbers)
        numbers[2, 3] = 0.8 * WHITE
        write_raw("spot.dng", numbers)
        self.assert_same(self.developed("dim.dng")[16:], self.developed("spot.dng")[16:])
        write_raw("twice.dng", recorded(np.full((64, 64, 3), 0.1)))
        np.testing.assert_allclose(
            self.developed("twice.dng"), self.developed("dim.dng", "--exposure 1"), atol=0.1
        )

    def test_only_what_the_sensor_clipped_is_clipped(self):
        light = np.full((32, 128, 3), 0.02)
        light[..., 0] = np.repeat([0.6, 0.7, 0.8, 0.9], 32) / SENSITIVITY[0]
        write_raw("a.dng", recorded(light))
        self.assertGreater(np.diff(self.developed("a.dng", "--exposure -2")[16, 16::32, 0]).min(), 5)

    def test_a_cameras_own_file_is_clipped_where_its_noise_ends_and_not_at_a_bright_wall(self):
        for noise, is_clipped in ((0, True), (0.003, False)):
            light = np.full((256, 256), 0.1)
            light[:128] = np.random.default_rng(1).normal(0.8, noise, (128, 256))
            write_raw("a.cr2", (light * 65_535).astype(np.uint16), is_dng=False)
            self.satin("denoise a.cr2 -o b.dng --overwrite")
            self.assertEqual(numbers_in("b.dng")[64, 128, 1] == 65_535, is_clipped)

    def test_a_white_balance_makes_its_light_grey(self):
        # What a black body of 3,000 K is in linear sRGB.
        write_raw("a.dng", recorded(np.full((96, 96, 3), np.array([1, 0.478, 0.154]) * 0.2)))
        spread = {
            balance: np.ptp(self.developed("a.dng", f"--white-balance {balance}")[48, 48])
            for balance in ("camera", "auto", "3000", "3000,40", "5000")
        }
        self.assertLess(max(spread["auto"], spread["3000"]), 2)
        self.assertGreater(spread["camera"], spread["5000"])
        self.assertGreater(min(spread["5000"], spread["3000,40"]), 15)
        red, green, blue = self.developed("a.dng", "--white-balance 3000,40")[48, 48]
        self.assertLess(green, min(red, blue))

    def test_the_white_balance_belongs_to_the_edit(self):
        write_raw("a.dng")
        self.satin("denoise a.dng -o flag.tif --white-balance 4000,-10 --save-recipe a.dng.satin")
        self.assertEqual(json.loads(Path("a.dng.satin").read_text())["white_balance"], "4000,-10")
        self.satin("apply a.dng -o sidecar.tif")
        self.assert_same(tifffile.imread("sidecar.tif"), tifffile.imread("flag.tif"))
        self.assertIn("no raw file", self.copy("flag.tif", "b.tif", "--white-balance auto"))
        for wrong in ("warm", "100", "5000,999", "5000,1,2"):
            self.assertEqual(self.run_satin(f"denoise a.dng -o c.tif --white-balance {wrong}").returncode, 2)


class Denoising(Files):
    def denoised(self, numbers, options=""):
        write_raw("a.dng", numbers)
        self.satin(f"denoise a.dng -o b.tif --overwrite {options}")
        return tifffile.imread("b.tif") / 257

    def test_noise_around_black_leaves_no_cast(self):
        light = np.full((256, 256, 3), (0.003, 0.004, 0.001))
        clean, noisy = (
            self.denoised(recorded(light, noise=noise), "--exposure 2 --srgb") for noise in (0, 0.006)
        )
        np.testing.assert_allclose(noisy.mean((0, 1)), clean.mean((0, 1)), atol=3)
        self.assertLess(noisy.std((0, 1)).max(), 6)

    def test_hot_sites_and_row_noise_go(self):
        numbers = recorded(np.full((256, 512, 3), 0.04), noise=0.002)
        clean = self.denoised(numbers)
        hot = numbers.copy()
        hot[21::41, 30::53] = WHITE
        self.assertLess(abs(self.denoised(hot) - clean).max(), 3)
        rows = np.random.default_rng(2).normal(0, 0.001 * WHITE, (256, 1))
        striped = self.denoised((numbers + rows).astype(np.uint16))
        self.assertLess(np.diff(striped[..., 1].mean(1)).std(), 0.3)

    def test_a_sharp_star_is_no_hot_site(self):
        light = np.full((64, 64, 3), 0.004)
        down, across = np.ogrid[-31:33, -32:32]
        light += 0.5 * np.exp(-(down**2 + across**2) / (2 * 0.6**2))[..., None]
        self.assertGreater(self.denoised(recorded(light, noise=0.001))[31, 32].min(), 150)

    def test_the_amount_and_a_mask_spare_the_plain_picture(self):
        numbers = recorded(np.full((96, 128, 3), 0.09), noise=0.01)
        plain, whole = self.denoised(numbers, "--amount 0"), self.denoised(numbers)
        self.assertLess(whole[..., 1].std(), plain[..., 1].std() / 3)
        np.testing.assert_allclose(self.denoised(numbers, "--amount 50"), (plain + whole) / 2, atol=0.01)
        tifffile.imwrite("mask.tif", np.repeat([[255, 0]], 96, 0).repeat(64, 1).astype(np.uint8))
        masked = self.denoised(numbers, "--mask mask.tif")
        self.assert_same(masked, np.hstack([whole[:, :64], plain[:, 64:]]))


class Raw(Files):
    def test_a_raw_file_is_known_by_its_sensor_data(self):
        write_raw("a.dng")
        # The hash of the first mebibyte of the sensor's data, by another program.
        with tifffile.TiffFile("a.dng") as raw:
            page = max((*raw.pages, *(raw.pages[0].pages or ())), key=lambda one: sum(one.databytecounts))
            data = Path("a.dng").read_bytes()[page.dataoffsets[0] :][: sum(page.databytecounts)]
        content = subprocess.check_output(["xxhsum", "-H2"], input=data).split()[0].decode()
        picture = {"width": 128, "height": 96, "content": content}
        Path("a.dng.satin").write_text(json.dumps({"version": 3, "picture": picture, "layers": []}))
        self.set_tags("a.dng", "-Artist=Somebody Else", "-XMP:Rating=5", "-Orientation#=6")
        Path("a.dng").rename("c.dng")
        self.satin("apply c.dng -o c.tif")
        self.assertEqual(tifffile.imread("c.tif").shape, (128, 96, 3))

    def test_the_exposure_counts_stops_and_belongs_to_the_edit(self):
        write_raw("a.dng")
        light = [
            self.stats(f"a.dng --linear --region 40,60,20,20 --exposure {stops}")[0]["linear_mean"]
            for stops in (0, 1)
        ]
        self.assertAlmostEqual(light[1] / light[0], 2, delta=0.1)
        self.satin("blur a.dng -o flag.tif --exposure -0.7 --save-recipe a.dng.satin")
        self.assertEqual(json.loads(Path("a.dng.satin").read_text())["exposure"], -0.7)
        self.satin("apply a.dng -o sidecar.tif")
        self.assert_same(tifffile.imread("sidecar.tif"), tifffile.imread("flag.tif"))
        self.assertLess(tifffile.imread("flag.tif")[64, 64, 1] / 257, 100)
        self.assertIn("no raw file", self.copy("flag.tif", "b.tif", "--exposure 1"))

    def test_folders_pass_raw_files_over_unless_asked_and_then_their_twins(self):
        Path("in").mkdir()
        write_raw("in/a.dng")
        self.jpeg("in/a.JPG")
        self.jpeg("in/b.jpg")
        self.assertIn("--raw takes: in/a.dng", self.copy("in", "plain/"))
        self.copy("in", "raw/", "--raw")
        self.satin("blur in/a.JPG -o unused.jpg --save-recipe in/a.JPG.satin")
        self.copy("in", "edited/", "--raw")
        for folder, first in (("plain", "a.JPG"), ("raw", "a.tif"), ("edited", "a.JPG")):
            self.assertEqual(sorted(path.name for path in Path(folder).iterdir()), [first, "b.jpg"])

    def test_applying_a_shoots_sidecars_takes_its_edited_raw_files(self):
        Path("in").mkdir()
        write_raw("in/a.dng")
        write_raw("in/unedited.dng", recorded(chart() / 2))
        self.jpeg("in/a.JPG")
        self.satin("blur in/a.dng -o expected.tif --save-recipe in/a.dng.satin")
        self.satin("apply in -o out/")
        self.assertEqual([path.name for path in Path("out").iterdir()], ["a.tif"])
        self.assertEqual(Path("out/a.tif").read_bytes(), Path("expected.tif").read_bytes())

    def test_a_version_2_sidecar_keeps_its_brightness_and_its_mask_moves_with_the_crop(self):
        numbers = recorded(np.full((96, 256, 3), 0.05), noise=0.004)
        layer = {"operation": "surface-blur", "radius": 9, "threshold": 60, "mask": {"tiles": [65_535, 0]}}
        for orientation, turns in ((1, 0), (3, 2)):
            with self.subTest(orientation):
                write_raw(
                    "a.dng",
                    numbers,
                    tags=[(274, "H", [orientation]), (50719, "H", (20, 4)), (50720, "H", (230, 80))],
                )
                sidecar = {
                    "version": 2,
                    "picture": {"width": 256, "height": 96},
                    "exposure": -0.5,
                    "layers": [layer],
                }
                Path("a.dng.satin").write_text(json.dumps(sidecar))
                self.satin("apply a.dng -o b.tif --srgb --overwrite")
                green = tifffile.imread("b.tif")[..., 1] / 257
                self.assertEqual(green.shape, (80, 230))
                self.assertEqual(
                    (green.std(0) < np.median(green.std(0)[-90:]) / 2).sum(), 128 - (6 if turns else 20)
                )
                # What the release that wrote version 2 gives.
                self.assertAlmostEqual(green.mean(), 101.5, delta=0.5)

    def test_an_unknown_camera_is_named(self):
        write_raw("a.cr2", is_dng=False)
        self.assertRegex(
            self.run_satin("blur a.cr2 -o b.tif").stderr, r"a\.cr2: .*LibRaw [\d.]+ does not know"
        )
        Path("b.cr3").write_bytes(b"\0\0\0\x18ftypcrx \0\0\0\1crx isom" + bytes(4000))
        self.assert_refused("b.cr3", "does not know")

    def test_a_truncated_or_oversized_file_is_refused(self):
        write_raw("whole.dng")
        whole = Path("whole.dng").read_bytes()
        for length in (100, len(whole) // 2, len(whole) - 300):
            Path("cut.dng").write_bytes(whole[:length])
            self.assert_refused("cut.dng", "cut short")
        for side in (20_000, 60_000):
            overwrite_tags("whole.dng", ImageWidth=side, ImageLength=side, RowsPerStrip=side)
            self.assert_refused("whole.dng", "")
