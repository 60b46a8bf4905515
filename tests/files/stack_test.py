"""Every page of a TIFF is filtered, and its description stays true."""

import re
import struct
from pathlib import Path

from support import Files, grain, np, surface_blur, tifffile

STACK = grain((3, 16, 32), 5000, 60_000, np.uint16)
BLURRED = np.array([surface_blur(page, 2, 15) for page in STACK], np.uint16)
GREEN = np.array([np.zeros(256), np.arange(256) * 256, np.zeros(256)], np.uint16)


class Stacks(Files):
    def blur(self, name, options=""):
        self.notes = self.satin(f"blur {name} -o b.tif -r 2 -t 15 --overwrite {options}")
        result = tifffile.TiffFile("b.tif")
        self.addCleanup(result.close)
        return result

    def test_an_imagej_stack_keeps_its_axes_scale_and_labels(self):
        facts = {"axes": "ZYX", "unit": "um", "spacing": 0.5, "Labels": ["a", "b", "c"]}
        for order in "<>":
            for has_one_directory in (False, True):
                with self.subTest(order=order, has_one_directory=has_one_directory):
                    tifffile.imwrite(
                        "a.tif",
                        STACK,
                        imagej=True,
                        byteorder=order,
                        truncate=has_one_directory,
                        resolution=(2.5, 2.5),
                        metadata=facts,
                    )
                    result = self.blur("a.tif")
                    self.assertEqual(self.notes, "")
                    self.assert_same(result.asarray(), BLURRED)
                    self.assertEqual((len(result.pages), result.series[0].axes), (3, "ZYX"))
                    for key in ("unit", "spacing", "Labels"):
                        self.assertEqual(result.imagej_metadata[key], facts[key])
                    self.assertEqual(np.divide(*result.pages[0].tags["XResolution"].value), 2.5)
        self.assertEqual(self.pixels("b.tif[2]").shape, (16, 32, 3))

    def test_an_ome_description_follows_the_name_size_and_depth(self):
        tifffile.imwrite("a.ome.tif", STACK, bigtiff=True, metadata={"axes": "CYX", "PhysicalSizeX": 0.5})
        described = tifffile.tiffcomment("a.ome.tif")
        own = re.search('UUID="(.*?)"', described)[1]
        named = re.sub(
            "(<TiffData.*?)/>", rf'\1><UUID FileName="a.ome.tif">{own}</UUID></TiffData>', described
        )
        tifffile.tiffcomment("a.ome.tif", named)
        result = self.blur("a.ome.tif")
        self.assertEqual((result.is_ome, result.series[0].axes), (True, "CYX"))
        self.assert_same(result.asarray(), BLURRED)
        self.assertNotIn("a.ome.tif", result.ome_metadata)

        result = self.blur("a.ome.tif", "--resize 16 --depth 8")
        self.assertEqual((result.asarray().shape, result.asarray().dtype), ((3, 8, 16), np.uint8))
        for fact in ('SizeX="16"', 'SizeY="8"', 'Type="uint8"', 'PhysicalSizeX="1"'):
            self.assertIn(fact, result.ome_metadata)

    def test_tifffiles_own_shapes_stay_true(self):
        for values, options in (
            (np.array([STACK, STACK]), {"photometric": "minisblack"}),
            (STACK, {"photometric": "rgb", "planarconfig": "separate"}),
        ):
            tifffile.imwrite("a.tif", values, **options)
            self.assert_same(self.blur("a.tif").asarray(), np.broadcast_to(BLURRED, values.shape))

    def test_pages_may_differ_and_the_first_keeps_the_files_tags(self):
        with tifffile.TiffWriter("a.tif") as file:
            file.write(STACK[0], metadata=None)
            file.write(np.full((5, 7, 3), 9, np.uint8), metadata=None, description="the back")
            file.write(np.full((4, 4, 4), 0, np.uint8), metadata=None, photometric="separated")
        self.set_tags("a.tif", "-Artist=Ada", "-ISO=200")
        pages = self.blur("a.tif").pages
        self.assertEqual([page.shape for page in pages], [(16, 32), (5, 7, 3), (4, 4, 3)])
        self.assertEqual(pages[1].description, "the back")
        self.assertEqual((self.tags("b.tif")["Artist"], self.tags("b.tif")["ISO"]), ("Ada", 200))

    def test_a_thumbnail_is_no_page(self):
        with tifffile.TiffWriter("a.tif") as file:
            file.write(STACK[0, :4, :8], subfiletype=1, metadata=None)
            file.write(STACK[0], metadata=None)
        self.assert_same(self.blur("a.tif").asarray(), BLURRED[0])
        self.assertEqual(self.notes, "")

    def test_a_lookup_table_is_not_the_data(self):
        tifffile.imwrite("a.tif", np.full((2, 8, 8), 200, np.uint8), imagej=True, colormap=GREEN)
        self.assertEqual(self.stats("a.tif")[0]["mean"], 200)
        result = self.blur("a.tif")
        self.assert_same(result.asarray(), np.full((2, 8, 8), 200, np.uint8))
        self.assert_same(result.pages[0].colormap, GREEN)

        tifffile.imwrite("deep.tif", STACK, imagej=True, extratags=[(321, "H", 768, GREEN.ravel(), True)])
        deep = Path("deep.tif")
        deep.write_bytes(
            deep.read_bytes().replace(struct.pack("<HHI", 321, 3, 768), struct.pack("<HHI", 320, 3, 768))
        )
        self.assert_same(self.blur("deep.tif").pages[0].colormap, GREEN)

    def test_all_pages_of_floats_share_one_range(self):
        values = np.array([grain((16, 32), 0, 10, np.float32), grain((16, 32), 50, 400, np.float32)])
        tifffile.imwrite("a.tif", values, photometric="minisblack")
        automatic = self.blur("a.tif").asarray()
        self.assertEqual(self.notes.count("0 counts as black and 400 as white"), 1)
        self.assert_same(automatic, self.blur("a.tif", "--range 0,400").asarray())

    def test_a_format_with_one_page_says_so(self):
        tifffile.imwrite("a.tif", STACK, imagej=True)
        self.assertIn("only page 1 of 3 was written", self.copy("a.tif", "b.png"))
        self.assertNotIn(b"images=3", Path("b.png").read_bytes())
        self.assertIn("only page 1 of 3", self.copy("a.tif", "b.tif", "--detail d.png"))
        self.assert_same(tifffile.imread("b.tif"), STACK[0])

    def test_stats_can_give_a_row_for_each_page(self):
        tifffile.imwrite("a.tif", STACK, imagej=True)
        rows = self.stats("a.tif --pages")
        self.assertEqual([(row["page"], row["pages"]) for row in rows], [(1, 3), (2, 3), (3, 3)])
        np.testing.assert_allclose([row["mean"] for row in rows], STACK.mean(axis=(1, 2)))
        self.assertIn("add --pages", self.run_satin("stats a.tif").stderr)

    def test_a_single_page_that_claims_more_opens_with_a_note(self):
        """Release 0.1.0 wrote these."""
        tifffile.imwrite(
            "a.tif",
            STACK[0],
            compression="zlib",
            metadata=None,
            description="ImageJ=1.11a\nimages=3\nslices=3\n",
        )
        self.assert_same(self.blur("a.tif").asarray(), BLURRED[0])
        self.assertIn("promises 3 pages, but it holds 1", self.notes)

    def test_a_truncated_or_oversized_stack_is_refused(self):
        for options in (
            {"imagej": True},
            {"imagej": True, "truncate": True},
            {"compression": "zlib", "photometric": "minisblack"},
        ):
            tifffile.imwrite("whole.tif", STACK, **options)
            whole = Path("whole.tif").read_bytes()
            for share in (0.45, 0.8):
                Path("cut.tif").write_bytes(whole[: int(len(whole) * share)])
                self.assert_refused("cut.tif", "cut short")
        tifffile.imwrite("many.tif", STACK[0], metadata=None, description="ImageJ=1.11a\nimages=2000000000\n")
        self.assert_refused("many.tif", "cut short")
        with tifffile.TiffFile("whole.tif", mode="r+b") as file:
            file.pages[2].tags["ImageWidth"].overwrite(200_000)
        self.assert_refused("whole.tif", "200000 x 16")
