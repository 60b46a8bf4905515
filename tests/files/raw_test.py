"""Camera raw files are developed, with the camera's white balance and their metadata."""

import json
import subprocess
from pathlib import Path

from support import Files, np, tifffile

# The sensor sees the primaries of sRGB, each with this sensitivity.
SENSITIVITY = np.array([0.5, 1, 0.8])
XYZ_TO_SRGB = np.array([[3.2406, -1.5372, -0.4986], [-0.9689, 1.8758, 0.0415], [0.0557, -0.2040, 1.0570]])


def rationals(values):
    return [part for value in np.ravel(values) for part in (round(value * 10_000), 10_000)]


def write_raw(name, orientation=1, is_dng=True):
    """Middle grey as a camera meters it, with a red corner at the top left and a blown one opposite."""
    light = np.full((96, 128, 3), 0.09)
    light[:32, :32] = (0.3, 0.02, 0.02)
    light[:32, 96:] = 5
    seen = np.minimum(light * SENSITIVITY, 1) * 65_535
    mosaic = seen[..., 1].copy()
    mosaic[::2, ::2], mosaic[1::2, 1::2] = seen[::2, ::2, 0], seen[1::2, 1::2, 2]
    tags = [
        (271, "s", 0, "Canon"),
        (272, "s", 0, "EOS Z999"),
        (274, "H", 1, orientation),
        (315, "s", 0, "Ada"),
    ]
    tags += [(33421, "H", 2, (2, 2)), (33422, "B", 4, (0, 1, 1, 2))]
    if is_dng:
        tags += [(50706, "B", 4, (1, 4, 0, 0)), (50717, "H", 1, 65_535), (50778, "H", 1, 21)]
        tags += [
            (50721, "2i", 9, rationals(SENSITIVITY[:, None] * XYZ_TO_SRGB)),
            (50728, "2I", 3, rationals(SENSITIVITY)),
        ]
    tifffile.imwrite(
        name,
        mosaic.astype(np.uint16),
        photometric="cfa",
        metadata=None,
        extratags=[(*tag, True) for tag in tags],
    )


class Raw(Files):
    def test_it_is_neutral_upright_and_bright_enough_whatever_its_name(self):
        for name, orientation, turns in (("a.dng", 1, 0), ("a.DNG", 6, 1), ("misnamed.tif", 8, -1)):
            with self.subTest(name):
                write_raw(name, orientation)
                self.assertEqual(self.copy(name, "b.tif"), "")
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
        write_raw("in/unedited.dng", orientation=6)
        self.jpeg("in/a.JPG")
        self.satin("blur in/a.dng -o expected.tif --save-recipe in/a.dng.satin")
        self.satin("apply in -o out/")
        self.assertEqual([path.name for path in Path("out").iterdir()], ["a.tif"])
        self.assertEqual(Path("out/a.tif").read_bytes(), Path("expected.tif").read_bytes())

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
            with tifffile.TiffFile("whole.dng", mode="r+b") as file:
                for tag in ("ImageWidth", "ImageLength", "RowsPerStrip"):
                    file.pages[0].tags[tag].overwrite(side)
            self.assert_refused("whole.dng", "")
