"""What comes with a picture is kept where it can be, and otherwise named."""

import struct
import subprocess
from pathlib import Path

from containers import Item, box, coded_item, heif, size_box, with_pictures
from support import XMP_NAME, Files, chunk, cv2, np, png, scene, segment, xmp

PICTURE = scene((64, 128, 3), np.uint8)
GAINS = (np.arange(32)[:, None] * 2 + np.arange(64) * 3).astype(np.uint8)
HDRGM = 'xmlns:hdrgm="http://ns.adobe.com/hdr-gain-map/1.0/" hdrgm:Version="1.0"'
APPLES_KIND = "urn:com:apple:photo:2020:aux:hdrgainmap"
APPLES = 'xmlns:HDRGainMap="http://ns.apple.com/HDRGainMap/1.0/" HDRGainMap:HDRGainMapHeadroom="4.5">'
ISO_NAME = b"urn:iso:std:iso:ts:21496:-1\0"
ISO_NUMBERS = struct.pack(">HHB14I", 0, 0, 0x40, 0, 1, 2, 1, 0, 1, 2, 1, 1, 1, 1, 64, 1, 64)
# The segments of the picture, and those of its map.
STANDARDS = {
    "Ultra HDR": (
        segment(0xE1, XMP_NAME + xmp(HDRGM + ">")),
        segment(0xE1, XMP_NAME + xmp(HDRGM + ' hdrgm:GainMapMax="2">')),
    ),
    "ISO": (segment(0xE2, ISO_NAME + bytes(4)), segment(0xE2, ISO_NAME + ISO_NUMBERS)),
    "Apple": (b"", segment(0xE1, XMP_NAME + xmp(APPLES))),
}


def jpeg_of(pixels, segments=b""):
    plain = cv2.imencode(".jpg", pixels)[1].tobytes()
    return plain[:20] + segments + plain[20:]


class GainMaps(Files):
    def write(self, standard):
        own, maps = STANDARDS[standard]
        Path("a.jpg").write_bytes(with_pictures(jpeg_of(PICTURE, own), (0, jpeg_of(GAINS, maps))))

    def assert_gains(self, expected):
        """Of b.jpg, where its index says that they lie. Gives the map's bytes."""
        coded = subprocess.check_output(["exiftool", "-b", "-MPImage2", "b.jpg"])
        self.assertTrue(coded and Path("b.jpg").read_bytes().endswith(coded))
        np.testing.assert_allclose(cv2.imdecode(np.frombuffer(coded, np.uint8), -1), expected, atol=4)
        return coded

    def test_each_standard_goes_from_jpeg_to_jpeg(self):
        half = cv2.resize(GAINS, (32, 16), interpolation=cv2.INTER_AREA)
        cases = (
            (1, "", GAINS),
            (1, "--strip", GAINS),
            (1, "--resize 64", half),
            (6, "", np.rot90(GAINS, -1)),
        )
        for standard, (_, maps) in STANDARDS.items():
            for orientation, options, expected in cases:
                with self.subTest(standard, orientation=orientation, options=options):
                    self.write(standard)
                    if orientation != 1:
                        self.set_tags("a.jpg", f"-Orientation#={orientation}")
                    self.assertEqual(self.satin(f"blur a.jpg -o b.jpg --overwrite {options}"), "")
                    coded = self.assert_gains(expected)
                    self.assertIn(maps, coded)
                    self.assertEqual(STANDARDS["ISO"][0] in Path("b.jpg").read_bytes(), standard == "ISO")
                    tags = self.tags("b.jpg", "-XMP:all")  # ExifTool 13 has the longer name.
                    items = [
                        entry["Item"] for entry in tags.get("ContainerDirectory", tags.get("Directory", []))
                    ]
                    lengths = [item.get("Length") for item in items]
                    self.assertEqual(lengths, [None, len(coded)] if standard == "Ultra HDR" else [])

    def test_an_unchanged_picture_that_stays_turned_keeps_its_map_so(self):
        self.write("Ultra HDR")
        self.set_tags("a.jpg", "-Orientation#=6")
        self.satin("apply a.jpg -o b.jpg --preset portrait")
        self.assertEqual(self.tags("b.jpg")["Orientation"], 6)
        self.assert_gains(GAINS)

    def test_another_format_says_that_it_has_none_and_claims_none(self):
        self.write("Ultra HDR")
        self.assertIn("gain map was left out of the PNG", self.copy("a.jpg", "b.png"))
        self.assertNotIn(b"hdrgm", Path("b.png").read_bytes())

    def test_one_that_is_cut_short_is_named(self):
        self.write("ISO")
        Path("a.jpg").write_bytes(Path("a.jpg").read_bytes()[:-50])
        self.assertIn("gain map cannot be read", self.copy("a.jpg", "b.jpg"))
        self.assertNotIn(ISO_NAME, Path("b.jpg").read_bytes())

    def test_both_kinds_go_from_a_heif_to_a_jpeg(self):
        for is_apples, is_iso in ((True, False), (False, True), (True, True)):
            with self.subTest(is_apples=is_apples, is_iso=is_iso):
                items = [coded_item(PICTURE), coded_item(GAINS)]
                for item in items:
                    item.properties.append(box(b"irot", b"\1"))
                items[1].is_hidden = True
                # As from iOS 18 on, metadata belongs to the HDR picture too.
                owners = [1, 3] if is_iso else [1]
                if is_iso:
                    items.append(Item(b"tmap", b"\0" + ISO_NUMBERS, [size_box(64, 128)], {b"dimg": [1, 2]}))
                items.append(Item(b"mime", xmp('xmp:Rating="4">'), references={b"cdsc": owners}))
                if is_apples:
                    items[1].properties.append(box(b"auxC", bytes(4), APPLES_KIND.encode(), b"\0"))
                    items[1].references = {b"auxl": owners}
                    items.append(Item(b"mime", xmp(APPLES), references={b"cdsc": [2]}))
                Path("a.avif").write_bytes(heif(*items))
                self.assertEqual(self.satin("blur a.avif -o b.jpg --overwrite"), "")
                coded = self.assert_gains(np.rot90(GAINS))
                self.assertEqual(STANDARDS["ISO"][1] in coded, is_iso)
                self.assertEqual(APPLES_KIND.encode() in coded and b'Headroom="4.5"' in coded, is_apples)
                self.assertEqual(
                    (self.tags("b.jpg")["Rating"], self.pixels("b.jpg").shape), (4, (128, 64, 3))
                )
                self.assert_not_replaced("a.avif", "gain map")

    def test_apples_headroom_outlasts_the_rest_of_its_makers_notes(self):
        start = b"Apple iOS\0\0\1MM"
        entries = struct.pack(">HHHIIHHIIHHIII", 3, 17, 2, 7, 56, 33, 10, 1, 64, 48, 10, 1, 72, 0)
        Path("note").write_bytes(start + entries + b"secret\0\0" + struct.pack(">4i", 3, 2, 1, 4))
        self.write("Apple")
        self.set_tags("a.jpg", "-Make=Apple", "-MakerNoteApple<=note")
        self.assertIn(b"secret", Path("a.jpg").read_bytes())
        for options in ("--resize 64", "--no-location", "--strip"):
            self.copy("a.jpg", "b.jpg", options)
            self.assertNotIn(b"secret", Path("b.jpg").read_bytes())
            self.assertEqual([self.tags("b.jpg")[key] for key in ("HDRHeadroom", "HDRGain")], [1.5, 0.25])


class Others(Files):
    def notes_on(self, file):
        Path("a.jpg").write_bytes(file)
        return self.satin("blur a.jpg -o b.jpg --overwrite")

    def test_further_pictures_are_named_but_for_a_preview(self):
        for kind, words in ((0, "another view"), (0x020002, "first of 2 frames"), (0x010002, "^$")):
            self.assertRegex(self.notes_on(with_pictures(jpeg_of(PICTURE), (kind, jpeg_of(GAINS)))), words)
            self.assertEqual(Path("b.jpg").read_bytes().count(b"\xff\xd8\xff"), 1)

    def test_a_video_is_named_and_its_claim_goes_whatever_its_prefix(self):
        claim = xmp('xmlns:Any="http://ns.google.com/photos/1.0/camera/" Any:MotionPhoto="1" xmp:Rating="4">')
        video = box(b"ftyp", b"mp42") + box(b"moov", bytes(100))
        for segments in (segment(0xE1, XMP_NAME + claim), b""):
            self.assertIn("video", self.notes_on(jpeg_of(PICTURE, segments) + video))
            self.assertNotRegex(Path("b.jpg").read_bytes(), b"MotionPhoto|moov")

    def test_credentials_and_thermal_data_are_named(self):
        signed = segment(0xEB, b"JP\0\1\0\0\0\1" + box(b"jumb", box(b"jumd", b"c2pa")))
        self.assertIn("C2PA", self.notes_on(jpeg_of(PICTURE, signed)))
        self.assertIn("thermal data", self.notes_on(jpeg_of(PICTURE, segment(0xE1, b"FLIR\0\1\0\0"))))
        for kind, words in ((b"caBX", "C2PA"), (b"gdAT", "gain map")):
            Path("a.png").write_bytes(png(PICTURE, after=chunk(kind, b"")))
            self.assertIn(words, self.copy("a.png", "b.png"))

    def test_an_unknown_segment_is_carried_unless_it_may_hide_a_picture(self):
        small = segment(0xE5, b"MAKER\0some facts")
        self.assertEqual(self.notes_on(jpeg_of(PICTURE, small) + b"a trailer"), "")
        self.assertRegex(Path("b.jpg").read_bytes(), b"(?s)MAKER\0some facts.*\xff\xd9a trailer$")
        self.assertIn("APP5 MAKER, trailer", self.copy("a.jpg", "b.png"))
        for contents in (jpeg_of(GAINS), bytes(20_000)):
            self.assertIn("APP5 MAKER", self.notes_on(jpeg_of(PICTURE, segment(0xE5, b"MAKER\0" + contents))))
            self.assertNotIn(b"MAKER", Path("b.jpg").read_bytes())

    def test_an_unknown_chunk_is_carried_if_it_says_that_it_may_be(self):
        Path("a.png").write_bytes(png(PICTURE, chunk(b"prVt", b"safe") + chunk(b"prVT", b"about the pixels")))
        self.assertIn("left out: prVT", self.copy("a.png", "b.png"))
        self.assertIn(chunk(b"prVt", b"safe"), Path("b.png").read_bytes())

        webp = cv2.imencode(".webp", PICTURE)[1].tobytes()[8:] + b"PRIV" + struct.pack("<I", 4) + b"safe"
        Path("a.webp").write_bytes(b"RIFF" + struct.pack("<I", len(webp)) + webp)
        self.assertEqual(self.satin("blur a.webp -o b.webp"), "")
        self.assertIn(b"PRIV\4\0\0\0safe", Path("b.webp").read_bytes())


class Heif(Files):
    def test_the_tiles_of_a_grid_are_not_other_pictures(self):
        tile = coded_item(np.full((64, 64, 3), 90, np.uint8))
        grid = Item(
            b"grid", struct.pack(">BBBBHH", 0, 0, 1, 0, 64, 128), [size_box(128, 64)], {b"dimg": [2, 3]}
        )
        Path("grid.avif").write_bytes(heif(grid, tile, tile))
        self.assertEqual(self.copy("grid.avif", "b.png"), "")
        self.assertEqual(self.pixels("b.png").shape, (128, 64, 3))

    def test_grey_of_the_limited_range_reaches_black_and_white(self):
        ramp = np.tile(np.arange(256, dtype=np.uint8), (64, 1))
        for depth in ("8", "10"):
            bare = heif(coded_item(ramp, "--range", "limited", "--depth", depth))
            Path("bare.avif").write_bytes(bare)
            for name in ("item.avif", "bare.avif"):
                self.copy(name, "b.png")
                np.testing.assert_allclose(self.pixels("b.png")[..., 0], ramp, atol=1)
                self.assertEqual((self.pixels("b.png").min(), self.pixels("b.png").max()), (0, 255))

    def test_a_grey_profile_is_honoured(self):
        Path("linear.png").write_bytes(png(GAINS, chunk(b"gAMA", struct.pack(">I", 100_000))))
        self.copy("linear.png", "profiled.png")
        profile = subprocess.check_output(["exiftool", "-b", "-ICC_Profile", "profiled.png"])
        item = coded_item(GAINS)
        item.properties.append(box(b"colr", b"prof", profile))
        Path("a.avif").write_bytes(heif(item))
        self.assertEqual(self.copy("a.avif", "b.png"), "")
        self.assertEqual(subprocess.check_output(["exiftool", "-b", "-ICC_Profile", "b.png"]), profile)

    def test_a_turn_that_only_exif_states_is_made(self):
        exif = Item(
            b"Exif", b"\0\0\0\0MM\0*" + struct.pack(">IHHHIH2xI", 8, 1, 274, 3, 1, 6, 0), [], {b"cdsc": [1]}
        )
        picture = coded_item(GAINS)
        Path("a.avif").write_bytes(heif(picture, exif))
        self.assertIn("only its EXIF data", self.copy("a.avif", "b.png"))
        np.testing.assert_allclose(self.pixels("b.png")[..., 0], np.rot90(GAINS, -1), atol=2)
        picture.properties.append(box(b"irot", b"\0"))
        Path("a.avif").write_bytes(heif(picture, exif))
        self.assertEqual(self.copy("a.avif", "b.png"), "")
        np.testing.assert_allclose(self.pixels("b.png")[..., 0], GAINS, atol=2)
