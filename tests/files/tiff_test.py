"""A TIFF keeps its tags, its numbers, its bands and its place on the ground."""

import re
from pathlib import Path

from containers import packed_tiff
from support import Files, grain, np, save, surface_blur, tifffile

COUNTS = grain((24, 40), 5000, 60_000, np.uint16)
POLYNOMIALS = tuple(np.arange(92.0) + 0.5)
GEO = {
    33_550: ("d", (30.0, 30.0, 0.0)),
    33_922: ("d", (0.0, 0.0, 0.0, 500_000.0, 4_000_000.0, 0.0)),
    34_735: ("H", (1, 1, 0, 1, 3072, 0, 1, 32_633)),
    50_844: ("d", POLYNOMIALS),
    65_001: ("I", (7, 8, 9)),
}
GEO_TAGS = [(tag, kind, len(values), values, False) for tag, (kind, values) in GEO.items()]


def first_page(name):
    with tifffile.TiffFile(name) as file:
        return {tag.code: tag.value for tag in file.pages[0].tags}


class Tags(Files):
    def test_a_bigtiff_keeps_its_exif_data(self):
        tifffile.imwrite(
            "a.tif", COUNTS, bigtiff=True, extratags=[(315, "s", 0, "Ada", 1), (33_432, "s", 0, "Studio", 1)]
        )
        for result in ("b.tif", "b.png"):
            self.copy("a.tif", result)
            self.assertEqual((self.tags(result)["Artist"], self.tags(result)["Copyright"]), ("Ada", "Studio"))

    def test_a_smaller_map_covers_the_same_ground(self):
        tifffile.imwrite("a.tif", COUNTS, extratags=GEO_TAGS)
        self.assertEqual(self.copy("a.tif", "b.tif", "--resize 20"), "")
        tags = first_page("b.tif")
        self.assertEqual((tags[33_550], tags[33_922]), ((60, 60, 0), GEO[33_922][1]))
        self.assertEqual([tags[50_844][index] for index in (2, 3, 7, 8)], [1, 1.5, 3.75, 4.25])
        self.copy("a.tif", "b.tif", "--no-location")
        self.assertEqual(set(GEO) & set(first_page("b.tif")), {65_001})
        self.assertIn("only TIFF has", self.copy("a.tif", "b.png"))

    def test_strip_keeps_the_exact_mark_for_no_data(self):
        mark = "-3.4028234663852886e+38"
        values = grain((24, 40), 400, 500, np.float32)
        values[3, 3] = float(mark)
        tifffile.imwrite(
            "a.tif", values, extratags=[(42_113, "s", 0, mark, True), (315, "s", 0, "Ada", True)]
        )
        self.satin("blur a.tif -o b.tif --strip")
        self.assertEqual((first_page("b.tif")[42_113], 315 in first_page("b.tif")), (mark, False))
        self.assertEqual(tifffile.imread("b.tif")[3, 3], values[3, 3])


class Numbers(Files):
    def test_lab_is_under_d50(self):
        colours = np.array([[(90, 150, 220), (200, 60, 40), (128, 128, 128)]], np.uint8)
        light = ((colours / 255 + 0.055) / 1.055) ** 2.4
        to_xyz = np.array(
            [[0.43607, 0.38515, 0.14307], [0.22249, 0.71687, 0.06061], [0.01392, 0.09708, 0.71410]]
        )
        x, y, z = np.moveaxis(np.cbrt(light @ to_xyz.T / to_xyz.sum(axis=1)), -1, 0)
        lab = np.dstack([(116 * y - 16) * 2.55, 500 * (x - y), 200 * (y - z)])
        for dtype, scale in ((np.uint8, 1), (np.uint16, (257, 256, 256))):
            tifffile.imwrite("a.tif", np.rint(lab * scale).astype(int).astype(dtype), photometric="cielab")
            self.copy("a.tif", "b.png")
            np.testing.assert_allclose(self.pixels("b.png"), colours, atol=3)

    def test_any_depth_maximum_or_polarity_is_measured_and_shown_as_it_is_meant(self):
        values = np.full((8, 8), 1000, np.uint16)
        Path("twelve.tif").write_bytes(packed_tiff(values, 12))
        Path("negative.tif").write_bytes(packed_tiff(values, 16, photometric=0))
        Path("a.pgm").write_bytes(b"P5 8 8 2000\n" + values.astype(">u2").tobytes())
        for name, white, shown in (
            ("twelve.tif", 4095, 62),
            ("negative.tif", 65_535, 251),
            ("a.pgm", 2000, 128),
        ):
            figures = self.stats(name)[0]
            self.assertEqual((figures["mean"], figures["range_high"]), (1000, white))
            self.assertIn("became black to white", self.copy(name, "b.png", "--depth 8"))
            self.assertEqual(self.pixels("b.png")[0, 0, 0], shown)

    def test_dark_data_gets_its_range_from_its_values_and_a_photograph_does_not(self):
        values = grain((24, 40), 500, 3500, np.uint16)
        tifffile.imwrite("a.tif", values)
        self.assertIn("500 counts as black and 3500", self.satin("blur a.tif -o b.tif --detail d.tif"))
        result, detail = (tifffile.imread(name).astype(int) for name in ("b.tif", "d.tif"))
        self.assertLess(result[5, 19], 650)
        np.testing.assert_allclose(result + 2 * detail - 65_535, values, atol=1)
        self.satin("blur a.tif -o b.tif -r 2 --range type --overwrite")
        self.assert_same(tifffile.imread("b.tif"), surface_blur(values, 2, 15).astype(np.uint16))
        self.set_tags("a.tif", "-FNumber=2")
        self.assertNotIn("going by its values", self.copy("a.tif", "b.tif"))

    def test_a_recipe_holds_the_range(self):
        save("a.png", grain((24, 40), 500, 3500, np.uint16))
        self.satin("blur a.png -o b.png --range 0,4095 --save-recipe a.png.satin")
        self.satin("apply a.png -o c.png")
        self.assertEqual(Path("c.png").read_bytes(), Path("b.png").read_bytes())

    def test_every_band_is_filtered_with_a_range_of_its_own(self):
        bands = np.array(
            [grain((24, 40), 10**band, 10 ** (band + 1), np.float32, band) for band in range(1, 6)]
        )
        alone = np.array([self.filtered(band, "blur", "tif") for band in bands])
        for layout, values in (("separate", bands), ("contig", np.moveaxis(bands, 0, -1))):
            tifffile.imwrite(
                "a.tif", values, photometric="minisblack", planarconfig=layout, extratags=GEO_TAGS
            )
            self.satin("blur a.tif -o b.tif --overwrite")
            result = tifffile.imread("b.tif")
            self.assert_same(result if layout == "separate" else np.moveaxis(result, -1, 0), alone)
            self.assertEqual(first_page("b.tif")[50_844], POLYNOMIALS)
        self.assertIn("only page 1 of 5", self.copy("a.tif", "b.png"))


class Sets(Files):
    def setUp(self):
        super().setUp()
        planes = "".join(
            f'<TiffData FirstC="{c}" IFD="0" PlaneCount="1">'
            f'<UUID FileName="c{c}.ome.tif">urn:uuid:{c}</UUID></TiffData>'
            for c in range(2)
        )
        for channel in range(2):
            description = (
                '<?xml version="1.0"?><OME xmlns="http://www.openmicroscopy.org/Schemas/OME/2016-06" '
                f'UUID="urn:uuid:{channel}">'
                '<Image ID="Image:0"><Pixels ID="Pixels:0" DimensionOrder="XYCZT" Type="uint16" '
                f'SizeX="40" SizeY="24" SizeC="2" SizeZ="1" SizeT="1">{planes}</Pixels></Image></OME>'
            )
            tifffile.imwrite(f"c{channel}.ome.tif", COUNTS + channel, description=description, metadata=None)

    def test_the_results_name_each_other(self):
        expected = np.array([surface_blur(COUNTS + channel, 2, 15) for channel in range(2)], np.uint16)
        self.satin("blur c0.ome.tif c1.ome.tif -o ./ -r 2 --name {number}")
        for channel in range(2):
            self.satin(f"blur c{channel}.ome.tif -o ./ -r 2 --name {{name}}-smooth")
        for name in ("001.ome.tif", "c1-smooth.ome.tif"):
            self.assert_same(tifffile.imread(name), expected)

    def test_a_result_alone_does_not_lead_back_to_an_original(self):
        self.satin("blur c0.ome.tif -o smooth.ome.tif")
        self.assertEqual(
            re.findall('FileName="(.*?)"', tifffile.tiffcomment("smooth.ome.tif")), ["smooth.ome.tif"]
        )
