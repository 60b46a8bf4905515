"""For seeded files of every type, depth, polarity and layout, amount 0 gives back every sample and tag."""

from pathlib import Path

from containers import packed_rows, packed_tiff
from support import Files, chunk, fits, load, np, png, tifffile

INTEGERS = [np.uint8, np.int8, np.uint16, np.int16, np.uint32, np.int32, np.uint64, np.int64]
# Those by which the pixels lie in the file.
LAYOUT_TAGS = {259, 273, 278, 279, 284, 317, 322, 323, 324, 325}


class RoundTrip(Files):
    def setUp(self):
        super().setUp()
        self.random = np.random.default_rng(29)
        Path("in").mkdir()

    def pick(self, *choices):
        return choices[self.random.integers(len(choices))]

    def size(self):
        return tuple(self.random.integers(5, 40, 2))

    def values(self, shape, dtype):
        """Any bits at all, NaNs among them, or else a narrow band of numbers."""
        if self.pick(True, False):
            return self.random.integers(20, 120, shape).astype(dtype)
        return np.frombuffer(self.random.bytes(np.prod(shape) * np.dtype(dtype).itemsize), dtype).reshape(
            shape
        )

    def results(self):
        self.copy("in", "out/")
        return [(path, Path("out", path.name)) for path in sorted(Path("in").iterdir())]

    def private_tags(self):
        kinds = {"B": np.uint8, "H": np.uint16, "i": np.int32, "d": np.int16}
        tags = [(315, "s", 0, "Ada", False), (285, "s", 0, "a page", False)]
        for number in self.random.choice(np.arange(60_000, 65_000), 3, replace=False):
            kind, count = self.pick(*kinds), self.pick(1, 2, 7)
            tags.append((int(number), kind, count, tuple(self.values((count,), kinds[kind]).tolist()), False))
        return tags

    def test_tiff(self):
        for number in range(150):
            photometric = self.pick("minisblack", "miniswhite", "rgb")
            extras = self.pick(
                [], [], ["unassalpha"], ["unspecified"], ["unspecified", "unassalpha", "unspecified"]
            )
            channels = (3 if photometric == "rgb" else 1) + len(extras)
            layout = self.pick("contig", "separate") if channels > 1 else None
            shape = {
                None: self.size(),
                "contig": (*self.size(), channels),
                "separate": (channels, *self.size()),
            }[layout]
            tifffile.imwrite(
                f"in/{number}.tif",
                self.values(
                    (self.pick(1, 1, 2), *shape), self.pick(*INTEGERS, np.float16, np.float32, np.float64)
                ),
                photometric=photometric,
                planarconfig=layout,
                extrasamples=extras or None,
                bigtiff=self.pick(True, False),
                byteorder=self.pick("<", ">"),
                tile=self.pick(None, (16, 16)),
                compression=self.pick(None, "zlib"),
                resolution=(300, 300, "inch"),
                extratags=self.private_tags(),
            )
        for source, result in self.results():
            with (
                self.subTest(source),
                tifffile.TiffFile(source) as before,
                tifffile.TiffFile(result) as after,
            ):
                self.assertEqual(len(after.pages), len(before.pages))
                self.assert_same(after.asarray(), before.asarray())
                for old, new in zip(before.pages, after.pages, strict=True):
                    for tag in old.tags:
                        if tag.code not in LAYOUT_TAGS:
                            np.testing.assert_equal(new.tags[tag.code].value, tag.value, tag.name)

    def test_tiff_of_any_depth(self):
        cases = {}
        for bits in set(range(2, 32)) - {8, 16}:
            photometric, is_signed = self.pick(0, 1, 2), self.pick(True, False)
            values = self.random.integers(0, 2**bits, (*self.size(), 3 if photometric == 2 else 1))
            values = values - 2 ** (bits - 1) if is_signed else values.astype(np.uint32)
            Path(f"in/{bits}.tif").write_bytes(packed_tiff(values, bits, photometric))
            cases[f"{bits}.tif"] = ((bits, photometric, 1 + is_signed), packed_rows(values, bits))
        for source, result in self.results():
            with self.subTest(source), tifffile.TiffFile(result) as file:
                page = file.pages[0]
                data = result.read_bytes()[page.dataoffsets[0] :][: page.databytecounts[0]]
                self.assertEqual(
                    ((page.bitspersample, page.photometric, page.sampleformat), data), cases[source.name]
                )

    def test_tiff_of_one_bit(self):
        for photometric in ("minisblack", "miniswhite"):
            tifffile.imwrite(
                f"in/{photometric}.tif", self.random.random(self.size()) < 0.5, photometric=photometric
            )
        for source, result in self.results():
            with tifffile.TiffFile(result) as file:
                self.assertEqual(
                    (file.pages[0].bitspersample, file.pages[0].photometric.name.lower()), (1, source.stem)
                )
            self.assert_same(self.pixels(result), self.pixels(source))

    def test_fits(self):
        for number in range(60):
            units = []
            for kind in [fits.PrimaryHDU] + [fits.ImageHDU] * self.pick(0, 1, 3):
                shape = (*self.pick((), (), (3,), (2,), (2, 3)), *self.size())
                unit = kind(self.values(shape, self.pick(*INTEGERS, np.float32, np.float64)))
                cards = (
                    {},
                    {"ROWORDER": "TOP-DOWN"},
                    {"BAYERPAT": "GRBG"},
                    {"EXTNAME": "DQ"},
                    {"CTYPE3": "RGB"},
                )
                unit.header.update(self.pick(*cards), OBJECT="M 13")
                units.append(unit)
            fits.HDUList(units).writeto(f"in/{number}.fits")
        for source, result in self.results():
            self.assertEqual(result.read_bytes(), source.read_bytes(), source)

    def test_pnm_of_any_maximum(self):
        for maximum in (2, 15, 100, 255, 256, 1000, 4095, 65_535):
            (height, width), is_colour = self.size(), self.pick(True, False)
            values = self.random.integers(0, maximum + 1, (height, width, 3 if is_colour else 1))
            header = f"P{5 + is_colour}\n# a comment\n{width} {height}\n{maximum}\n".encode()
            Path(f"in/{maximum}.pnm").write_bytes(
                header + values.astype(">u2" if maximum > 255 else "u1").tobytes()
            )
        for source, result in self.results():
            self.assertEqual(result.read_bytes(), source.read_bytes(), source)

    def test_png(self):
        chunks = (chunk(b"tEXt", b"Author\0Ada"), chunk(b"prVt", b"private"))
        for number in range(12):
            values = self.values((*self.size(), *self.pick((), (3,), (4,))), self.pick(np.uint8, np.uint16))
            Path(f"in/{number}.png").write_bytes(png(values, *chunks))
        for source, result in self.results():
            self.assert_same(load(str(result)), load(str(source)))
            self.assertTrue(all(piece in result.read_bytes() for piece in chunks))
