"""Metadata is neither lost nor left untrue, and what is dropped is said."""

import json
import struct
import subprocess
import zlib
from pathlib import Path
from xml.etree import ElementTree

from support import XMP_NAME, Files, chunk, keywords, np, png, segment, tifffile, xmp

GREY = np.full((16, 32, 3), 128, np.uint8)


def resource(number, data):
    return b"8BIM" + struct.pack(">HHI", number, 0, len(data)) + data + b"\0" * (len(data) % 2)


def path_through(x, y):
    return resource(
        2000, struct.pack(">HH22x", 0, 1) + struct.pack(">H6i", 1, *[int(y * 2**24), int(x * 2**24)] * 3)
    )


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

    def test_a_sidecars_spots_follow_a_new_orientation(self):
        self.jpeg("a.jpg")
        spots = [{"x": 12, "y": 9, "radius": 3, "dx": 20, "dy": 10}]
        data = Path("a.jpg").read_bytes()
        content = (
            subprocess.check_output(["xxhsum", "-H2"], input=data[data.index(b"\xff\xda") : -2])
            .split()[0]
            .decode()
        )
        picture = {"width": 80, "height": 40, "orientation": 1, "content": content}
        Path("a.jpg.satin").write_text(
            json.dumps({"version": 3, "picture": picture, "layers": [{"operation": "heal", "spots": spots}]})
        )
        self.set_tags("a.jpg", "-Orientation#=6")
        line = json.loads(self.run_satin("apply a.jpg -o b.png --json").stdout)
        self.assertEqual(
            line["layers"][0]["spots"], [{"x": 30, "y": 12, "radius": 3, "dx": -10, "dy": 20, "level": 0}]
        )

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

    def test_xmp_beyond_64_kb_is_read_and_written(self):
        self.jpeg("a.jpg")
        words = [f"keyword {number}" for number in range(4000)]
        Path("words.xmp").write_bytes(xmp('xmp:Rating="4"' + keywords(*words)))
        self.set_tags("a.jpg", "-m", "-tagsFromFile", "words.xmp", "-Description=" + "long " * 15_000)
        for result in ("b.jpg", "b.png"):
            self.assertEqual(self.satin(f"blur a.jpg -o {result}"), "")
            tags = self.tags(result, "-m")
            self.assertEqual((tags["Subject"], tags["Rating"], len(tags["Description"])), (words, 4, 75_000))

    def test_no_file_changes_the_namespaces_of_another(self):
        spaces = {"a.jpg": "http://example.org/first", "b.jpg": "http://example.org/second#"}
        for name, space in spaces.items():
            packet = xmp(f'xmlns:own="{space}" own:Job="{name}" own:GPSLatitude="1">')
            self.jpeg(name, segments=segment(0xE1, XMP_NAME + packet))
        self.satin("blur a.jpg b.jpg -o out/ --no-location")
        for name, space in spaces.items():
            packet = subprocess.check_output(["exiftool", "-b", "-XMP", f"out/{name}"])
            description = next(ElementTree.fromstring(packet).iterfind(".//{*}Description"))
            self.assertEqual(
                {key: value for key, value in description.items() if value}, {f"{{{space}}}Job": name}
            )

    def test_exifs_resolution_counts_before_an_encoders_default(self):
        self.jpeg("a.jpg")
        facts = {"JFIF": 72, "IFD0": 300}
        self.set_tags(
            "a.jpg",
            *(f"-{group}:{axis}Resolution={dpi}" for group, dpi in facts.items() for axis in "XY"),
            "-JFIF:ResolutionUnit=inches",
            "-IFD0:ResolutionUnit=inches",
        )
        self.copy("a.jpg", "b.tif")
        self.assertEqual(self.tags("b.tif")["XResolution"], 300)

    def test_all_three_blocks_agree_with_a_sidecar(self):
        self.jpeg("a.jpg")
        old = ("-EXIF:Artist=Old", "-IPTC:By-line=Old", "-IPTC:Caption-Abstract=Old", "-IPTC:Keywords=Old")
        self.set_tags("a.jpg", *old, "-EXIF:ImageDescription=Old", "-GPSLatitude*=10", "-GPSLongitude*=20")
        new = (
            "-Creator=Ada",
            "-Description=A hill",
            "-Subject=hill",
            "-GPSLatitude=-48.5",
            "-GPSLongitude=2.25",
        )
        self.set_tags("a.jpg.xmp", *new)
        self.satin("blur a.jpg -o b.jpg")
        self.assertNotIn(b"Old", Path("b.jpg").read_bytes())
        tags = self.tags("b.jpg", "-G")
        expected = {"EXIF:Artist": "Ada", "IPTC:By-line": "Ada", "IPTC:Keywords": "hill"}
        expected |= {"IPTC:Caption-Abstract": "A hill", "EXIF:ImageDescription": "A hill"}
        expected |= {"EXIF:GPSLatitude": 48.5, "EXIF:GPSLatitudeRef": "S", "EXIF:GPSLongitude": 2.25}
        self.assertEqual({key: tags[key] for key in expected}, expected)

    def test_iptc_goes_into_xmp_where_it_has_no_place_of_its_own(self):
        self.jpeg("a.jpg")
        self.set_tags("a.jpg", "-IPTC:By-line=Ada", "-IPTC:Keywords=hill")
        self.assertEqual(self.copy("a.jpg", "b.webp"), "")
        self.assertEqual([self.tags("b.webp")[key] for key in ("Creator", "Subject")], [["Ada"], ["hill"]])
