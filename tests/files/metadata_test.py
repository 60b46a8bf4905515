"""Metadata is neither lost nor left untrue, and what is dropped is said."""

import struct
import zlib
from pathlib import Path

from support import Files, chunk, np, png, segment, tifffile

GREY = np.full((16, 32, 3), 128, np.uint8)
XMP_NAME = b"http://ns.adobe.com/xap/1.0/\0"


def xmp(*descriptions):
    spaces = (
        'xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/" '
        'xmlns:GPano="http://ns.google.com/photos/1.0/panorama/" '
        'xmlns:crs="http://ns.adobe.com/camera-raw-settings/1.0/"'
    )
    inner = "".join(
        f'<rdf:Description rdf:about="" {spaces} {rest}</rdf:Description>' for rest in descriptions
    )
    return (
        '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        f"{inner}</rdf:RDF></x:xmpmeta>"
    ).encode()


def keywords(*words):
    return (
        "><dc:subject><rdf:Bag>" + "".join(f"<rdf:li>{w}</rdf:li>" for w in words) + "</rdf:Bag></dc:subject>"
    )


def resource(number, data):
    return b"8BIM" + struct.pack(">HHI", number, 0, len(data)) + data + b"\0" * (len(data) % 2)


def path_through(x, y):
    return resource(
        2000, struct.pack(">HH22x", 0, 1) + struct.pack(">H6i", 1, *[int(y * 2**24), int(x * 2**24)] * 3)
    )


def box(kind, *parts):
    return struct.pack(">I", 8 + sum(map(len, parts))) + kind + b"".join(parts)


class Texts(Files):
    def test_text_chunks_survive_in_every_format_that_has_room(self):
        before = chunk(b"tEXt", b"Copyright\0\xa9 Studio") + chunk(
            b"zTXt", b"seed\0\0" + zlib.compress(b"hill 1")
        )
        Path("a.png").write_bytes(png(GREY, before, chunk(b"iTXt", "Title\0\0\0zh\0\0山".encode())))
        self.assertEqual(self.copy("a.png", "b.png"), "")
        tags = self.tags("b.png")
        self.assertEqual((tags["Copyright"], tags["Seed"], tags["Title"]), ("© Studio", "hill 1", "山"))
        for result in ("b.jpg", "b.tif", "b.webp", "b.avif", "b.jxl"):
            with self.subTest(result):
                self.assertEqual(self.copy("a.png", result), "")
                tags = self.tags(result)
                self.assertEqual((tags["Rights"], tags["Title"]), ("© Studio", "山"))
                self.assertEqual(tags.get("Comment") or tags["UserComment"], "seed: hill 1")
        self.assertIn("dropped: text", self.copy("a.png", "b.bmp"))
        self.copy("a.png", "b.png", "--strip")
        self.assertNotIn("Copyright", self.tags("b.png"))

    def test_a_text_that_inflates_without_end_costs_only_a_note(self):
        Path("a.png").write_bytes(
            png(GREY, after=chunk(b"zTXt", b"big\0\0" + zlib.compress(b"a" * 40_000_000)))
        )
        self.assertIn("text chunk is damaged or too large", self.copy("a.png", "b.png"))

    def test_comments_survive(self):
        self.jpeg("a.jpg", segments=segment(0xFE, b"scanned in 1999"))
        Path("a.pgm").write_bytes(b"P5\n# scanned in 1999\n1 1\n255\nx")
        for source, result in (
            ("a.jpg", "b.jpg"),
            ("a.jpg", "b.png"),
            ("a.pgm", "b.pgm"),
            ("a.pgm", "b.png"),
        ):
            self.copy(source, result)
            self.assertEqual(self.tags(result)["Comment"], "scanned in 1999", result)

    def test_no_location_reaches_texts(self):
        Path("a.png").write_bytes(png(GREY, chunk(b"tEXt", b"exif:GPSLatitude\x0048/1")))
        self.copy("a.png", "b.png", "--no-location")
        self.assertNotIn(b"GPS", Path("b.png").read_bytes())
        gdal = '<GDALMetadata><Item name="EXIF_GPSLatitude">(48)</Item></GDALMetadata>'
        tifffile.imwrite("a.tif", GREY, extratags=[(42112, "s", 0, gdal, True)])
        for options, is_kept in (("", True), ("--no-location", False)):
            self.copy("a.tif", "b.tif", options)
            self.assertEqual(b"GPS" in Path("b.tif").read_bytes(), is_kept)


class Tags(Files):
    def test_paths_survive_and_turn_with_the_picture_but_a_thumbnail_does_not(self):
        resources = path_through(0.25, 0.125) + resource(1036, b"an unblurred thumbnail")
        self.jpeg("a.jpg", segments=segment(0xED, b"Photoshop 3.0\0" + resources))
        self.set_tags("a.jpg", "-Orientation#=6")
        for source, result in (("a.jpg", "b.tif"), ("b.tif", "b.png"), ("b.png", "b.jpg")):
            self.copy(source, result)
        for result in ("b.tif", "b.jpg"):
            self.assertIn(path_through(0.875, 0.25), Path(result).read_bytes())
            self.assertNotIn(b"thumbnail", Path(result).read_bytes())
        self.assertIn("Photoshop's paths", self.copy("a.jpg", "b.webp"))

    def test_regions_follow_the_pixels(self):
        area = "Area={X=0.2,Y=0.25,W=0.15,H=0.3,Unit=normalized}"
        expected = {
            2: (0.8, 0.25, 0.15, 0.3),
            3: (0.8, 0.75, 0.15, 0.3),
            6: (0.75, 0.2, 0.3, 0.15),
            8: (0.25, 0.8, 0.3, 0.15),
        }
        for orientation, (x, y, width, height) in expected.items():
            self.jpeg("a.jpg")
            self.set_tags(
                "a.jpg",
                f"-Orientation#={orientation}",
                f"-RegionInfo={{AppliedToDimensions={{W=80,H=40,Unit=pixel}},RegionList=[{{{area},Type=Face}}]}}",
                "-RegionInfoMP={Regions=[{Rectangle=0.125|, 0.1|, 0.15|, 0.3}]}",
            )
            self.copy("a.jpg", "b.jpg", "--resize 40")
            tags = self.tags("b.jpg")
            found = tags["RegionInfo"]["RegionList"][0]["Area"]
            self.assertEqual([found[key] for key in "XYWH"], [x, y, width, height])
            size = tags["RegionInfo"]["AppliedToDimensions"]
            self.assertEqual((size["W"], size["H"]), (tags["ImageWidth"], tags["ImageHeight"]))
            rectangle = [
                float(number) for number in tags["RegionInfoMP"]["Regions"][0]["Rectangle"].split(",")
            ]
            np.testing.assert_allclose(rectangle, (x - width / 2, y - height / 2, width, height))

    def test_a_property_that_is_given_twice_costs_nothing(self):
        panorama = 'GPano:ProjectionType="equirectangular">'
        packet = xmp('xmp:Rating="4">', panorama, panorama, keywords("a"), keywords("a"))
        self.jpeg("a.jpg", segments=segment(0xE1, XMP_NAME + packet))
        self.assertEqual(self.copy("a.jpg", "b.jpg"), "")
        tags = self.tags("b.jpg")
        self.assertEqual(
            (tags["Rating"], tags["ProjectionType"], tags["Subject"]), (4, "equirectangular", ["a"])
        )

    def test_an_xmp_sidecar_gives_its_rating_and_keywords_but_not_its_development(self):
        own = xmp('xmp:Rating="1" xmp:Label="Red"' + keywords("old", "older", "oldest"))
        self.jpeg("a.jpg", segments=segment(0xE1, XMP_NAME + own))
        for sidecar in map(Path, ("a.jpg.xmp", "a.xmp")):
            sidecar.write_bytes(xmp('xmp:Rating="4" crs:Exposure2012="2"' + keywords("hill", "green")))
            self.copy("a.jpg", "b.tif")
            tags = self.tags("b.tif")
            self.assertEqual((tags["Rating"], tags["Label"], tags["Subject"]), (4, "Red", ["hill", "green"]))
            self.assertNotIn("Exposure2012", tags)
            sidecar.unlink()
        Path("a.xmp").write_bytes(b"<x:xmpmeta")
        self.assertIn("sidecar is damaged", self.copy("a.jpg", "b.tif"))
        self.assertEqual(self.tags("b.tif")["Rating"], 1)

    def test_the_no_data_mark_is_kept_and_its_pixels_stay_out_of_the_blur(self):
        pixels = np.full((16, 32, 3), 10, np.uint8)
        pixels[:, :16] = 0
        pixels[8, 24] = (0, 12, 12)
        tifffile.imwrite("a.tif", pixels, extratags=[(42113, "s", 0, "0", True)])
        self.satin("blur a.tif -o b.tif")
        self.assertEqual(self.tags("b.tif")["GDALNoData"], 0)
        pixels[8, 24] = (0, 10, 10)
        self.assert_same(tifffile.imread("b.tif"), pixels)


class Companions(Files):
    def indexed_jpeg(self, kind):
        entries = struct.pack(">IIIHH", 0x030000, 0, 0, 0, 0) + struct.pack(">IIIHH", kind, 0, 0, 0, 0)
        index = b"MM\0*" + struct.pack(">IHHHIII", 8, 1, 0xB002, 7, len(entries), 26, 0) + entries
        self.jpeg("a.jpg", segments=segment(0xE2, b"MPF\0" + index))
        return self.copy("a.jpg", "b.jpg")

    def test_a_gain_map_or_thermal_data_gets_a_note_and_a_preview_none(self):
        self.assertIn("gain map", self.indexed_jpeg(0))
        self.assertEqual(self.indexed_jpeg(0x010002), "")
        self.assertIn("first of 2 frames", self.indexed_jpeg(0x020002))
        self.jpeg("a.jpg", segments=segment(0xE1, b"FLIR\0\1\0\0"))
        self.assertIn("thermal data", self.copy("a.jpg", "b.jpg"))
        Path("a.png").write_bytes(png(GREY, after=chunk(b"gdAT", b"")))
        self.assertIn("gain map", self.copy("a.png", "b.png"))

    def test_the_tiles_of_an_avif_are_not_other_images(self):
        Path("tile.png").write_bytes(png(np.full((64, 64, 3), 90, np.uint8)))
        self.copy("tile.png", "tile.avif")
        tile = Path("tile.avif").read_bytes()
        coded = tile[tile.index(b"mdat") + 4 :]
        settings = box(b"av1C", tile[tile.index(b"av1C") + 4 :][:4])
        grid = struct.pack(">BBBBHH", 0, 0, 1, 0, 64, 128)

        def head(start):
            places = [
                (1, start, len(grid)),
                (2, start + len(grid), len(coded)),
                (3, start + len(grid), len(coded)),
            ]
            kinds = [(1, b"grid"), (2, b"av01"), (3, b"av01")]
            sizes = [box(b"ispe", struct.pack(">III", 0, 64, height)) for height in (128, 64)]
            return box(b"ftyp", b"avif\0\0\0\0avifmif1miaf") + box(
                b"meta",
                bytes(4),
                box(b"hdlr", bytes(8), b"pict", bytes(13)),
                box(b"pitm", struct.pack(">IH", 0, 1)),
                box(
                    b"iloc",
                    struct.pack(">IHH", 0, 0x4400, 3),
                    *(struct.pack(">HHHII", n, 0, 1, at, size) for n, at, size in places),
                ),
                box(
                    b"iinf",
                    struct.pack(">IH", 0, 3),
                    *(box(b"infe", struct.pack(">IHH4sx", 2 << 24, n, 0, kind)) for n, kind in kinds),
                ),
                box(b"iref", bytes(4), box(b"dimg", struct.pack(">4H", 1, 2, 2, 3))),
                box(
                    b"iprp",
                    box(b"ipco", *sizes, settings),
                    box(b"ipma", struct.pack(">IIHBBH3BH3B", 0, 3, 1, 1, 1, 2, 2, 2, 0x83, 3, 2, 2, 0x83)),
                ),
            )

        Path("grid.avif").write_bytes(head(len(head(0)) + 8) + box(b"mdat", grid, coded))
        self.assertEqual(self.copy("grid.avif", "b.png"), "")
        self.assertEqual(self.pixels("b.png").shape, (128, 64, 3))
