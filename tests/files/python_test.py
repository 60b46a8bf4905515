"""The Python module's results and errors."""

import ast
import inspect
import json
from pathlib import Path

import satin
from support import Files, np, save, scene


class Results(Files):
    def test_they_are_the_command_lines_in_every_format(self):
        for shape in ((45, 71), (45, 71, 3), (45, 71, 4)):
            for dtype in (np.uint8, np.uint16):
                with self.subTest(shape=shape, dtype=dtype):
                    pixels = scene(shape, dtype)
                    self.assert_same(satin.surface_blur(pixels), self.filtered(pixels, "blur"))
                    self.assert_same(satin.denoise(pixels), self.filtered(pixels, "denoise"))

    def test_every_option_reaches_the_engine_on_a_device_too(self):
        pixels, mask = scene((64, 90, 3), np.uint8), scene((64, 90), np.uint8, seed=2)
        save("mask.png", mask)
        shared = {"amount": 80, "tones": (30, 200, 20), "mask": mask, "border": "wrap"}
        flags = "--amount 80 --tones 30,200,20 --mask mask.png --border wrap"
        options = {"mode": "luma", "passes": 2, "texture": 40, "texture_size": 1.5}
        line = f"blur -r 3 -t 22.5 --mode luma --passes 2 --texture 40 --texture-size 1.5 {flags}"
        self.assert_same(
            satin.surface_blur(pixels, 3, 22.5, "cpu", **options, **shared), self.filtered(pixels, line)
        )
        options = {"luminance": 60, "colour": 150, "detail_kept": 50, "hot_pixels": "remove"}
        line = f"denoise --luminance 60 --colour 150 --detail-kept 50 --hot-pixels remove {flags}"
        self.assert_same(
            satin.denoise(pixels, flat_area=(1, 2, 40, 50), **options, **shared),
            self.filtered(pixels, f"{line} --flat-area 1,2,40,50"),
        )
        self.assert_same(satin.surface_blur(pixels, threshold="auto"), self.filtered(pixels, "blur -t auto"))
        banded = np.tile(np.arange(90, dtype=np.uint8) // 10 * 12, (20, 1))
        smoothed = satin.surface_blur(banded, threshold=1.5, threshold_unit="bands")
        self.assert_same(smoothed, self.filtered(banded, "blur -t 1.5 --threshold-unit bands"))
        self.assertTrue((smoothed != satin.surface_blur(banded, threshold=1.5)).any())

    def test_any_strides_give_the_same_and_leave_the_input_alone(self):
        whole = scene((60, 80, 4), np.uint16)
        odd = np.frombuffer(b"x" + whole.tobytes(), np.uint16, offset=1).reshape(whole.shape)
        views = [whole[3:40, 5:50], whole[::-1], whole[::2, ::-3], whole[..., 2::-1], whole[..., 1], odd]
        views += [whole.transpose(1, 0, 2), np.asfortranarray(whole), whole.astype(">u2"), whole[..., :1]]
        views += [np.broadcast_to(whole[:1], whole.shape), whole[7:8], whole[:, 7:8], whole[..., :2]]
        for index, view in enumerate(views):
            for device in ("builtin", "cpu"):
                with self.subTest(index=index, device=device):
                    packed = np.array(view, np.uint16, order="C")
                    result = satin.surface_blur(view, 2, 60, device)
                    self.assertEqual(result.dtype, view.dtype)
                    self.assert_same(result, satin.surface_blur(packed, 2, 60))
                    self.assert_same(view, packed)
                    self.assertEqual(satin.statistics(view, device).mean, satin.statistics(packed).mean)

    def test_floats_and_signed_numbers_keep_their_type_and_their_blanks(self):
        floats = scene((40, 51), np.uint16).astype(np.float32) / 50 - 100
        floats[3, 4], floats[9, 9] = np.nan, 1e9
        for pixels in (
            floats,
            floats.astype(np.float64),
            np.nan_to_num(floats).clip(0, 2000).astype(np.int16),
        ):
            expected = self.filtered(pixels, "blur -t 40 --range=-100,1300", "tif")
            self.assert_same(satin.surface_blur(pixels, threshold=40, range=(-100, 1300)), expected)
        figures = satin.statistics(floats, range=(-100, 1300))
        self.assertAlmostEqual(figures.mean / np.nanmean(floats.astype(float)), 1)

    def test_healing_is_that_of_a_recipe(self):
        pixels = scene((60, 90, 3), np.uint8)
        spots = [{"x": 20, "y": 30, "radius": 5}, {"x": 70, "y": 8, "radius": 3}]
        Path("heal.json").write_text(
            json.dumps({"version": 3, "layers": [{"operation": "heal", "spots": spots}]})
        )
        expected = self.filtered(pixels, "apply --recipe heal.json")
        self.assertTrue((expected != pixels)[30, 20].any())
        self.assert_same(satin.heal(pixels, np.array([[20, 30, 5], [70, 8, 3]]), "cpu"), expected)
        line = json.loads(self.run_satin("apply in.png -o again.png --recipe heal.json --json").stdout)
        self.assertEqual(line["spots"], 2)
        with self.assertRaisesRegex(ValueError, "lies outside"):
            satin.heal(pixels, [(90, 0, 3)])

    def test_a_recipe_brings_its_range(self):
        counts = np.random.default_rng(1).normal(1000, 30, (24, 40)).astype(np.float32)
        applied = satin.apply(counts, {"range": "0,4095", "layers": [{"radius": 3}]}, "builtin")
        self.assert_same(applied, satin.surface_blur(counts, 3, device="builtin", range=(0, 4095)))

    def test_a_recipe_is_a_file_a_dict_or_a_preset(self):
        pixels, mask = scene((50, 61, 3), np.uint8), scene((50, 61), np.uint16, seed=2)
        Path("edits").mkdir()
        save("edits/-mask.png", mask)
        blur = {"radius": 9, "amount": 70, "mask": "-mask.png"}
        recipe = {"version": 3, "precision": 16, "layers": [{"operation": "denoise"}, blur]}
        Path("edits/a.json").write_text(json.dumps(recipe))
        expected = self.filtered(pixels, "apply --recipe edits/a.json")
        self.assert_same(satin.apply(pixels, Path("edits/a.json")), expected)
        for given in (mask, mask / 65_535, "edits/-mask.png"):
            layers = [recipe["layers"][0], blur | {"mask": given, "radius": np.int64(9)}]
            self.assert_same(satin.apply(pixels, {"precision": 16, "layers": layers}), expected)
        stored = satin.apply(pixels, {"version": 2, "layers": [{"operation": "denoise"}]})
        self.assert_same(stored, self.filtered(pixels, "denoise --method classic"))
        self.assert_same(stored, satin.denoise(pixels, method="classic"))
        lone = {"threshold": np.float32(7.3), "texture": 20, "tones": (0, 100), "border": "wrap"}
        self.assert_same(satin.apply(pixels, lone), satin.surface_blur(pixels, **lone))
        for preset in ("deband", "portrait"):
            self.assert_same(
                satin.apply(pixels, preset=preset), self.filtered(pixels, f"apply --preset {preset}")
            )

    def test_statistics_are_the_command_lines(self):
        pixels, mask = scene((50, 61, 4), np.uint16), scene((50, 61), np.uint8, seed=2)
        save("a.png", pixels)
        save("mask.png", mask)
        expected = self.stats("a.png --linear --mask mask.png --weights 1,2,1 --region 1,2,50,40")[0]
        figures = satin.statistics(
            pixels, linear=True, mask=mask > 127, weights=(1, 2, 1), region=(1, 2, 50, 40)
        )
        for name, value in vars(figures).items():
            self.assertEqual(value.tolist() if isinstance(value, np.ndarray) else value, expected[name], name)
        self.assertIsNone(satin.statistics(np.zeros((2, 2, 4), np.uint8)).mean)

    def test_a_listed_device_can_be_chosen(self):
        devices = [device for device in satin.devices() if device.usable]
        self.assertEqual({"builtin", "cpu"} - {device.type for device in devices}, set())
        self.assertEqual(satin.statistics(np.full((3, 3), 7, np.uint8), devices[0]).mean, 7)


class Errors(Files):
    def test_each_names_what_is_wrong(self):
        good = np.zeros((8, 9, 3), np.uint8)
        Path("bad.json").write_text('{"version": 1, "radios": 3}')
        Path("lost.json").write_text('{"version": 1, "mask": "lost.png"}')
        cases = [
            (TypeError, "not list", lambda: satin.denoise([[1, 2]])),
            (TypeError, "float32.*range=", lambda: satin.denoise(good.astype(np.float32))),
            (TypeError, "complex", lambda: satin.denoise(good.astype(complex), range=(0, 1))),
            (TypeError, "int32.*alpha", lambda: satin.denoise(np.zeros((3, 3, 4), np.int32), range=(0, 9))),
            (TypeError, "masked array", lambda: satin.denoise(np.ma.array(good))),
            (ValueError, r"\(3, 8, 9\)", lambda: satin.denoise(good.transpose(2, 0, 1))),
            (ValueError, r"\(0, 9, 3\)", lambda: satin.statistics(good[:0])),
            (ValueError, r"\(216,\)", lambda: satin.surface_blur(good.ravel())),
            (ValueError, "^the radius.*101", lambda: satin.surface_blur(good, 101)),
            (ValueError, "radius.*2.5", lambda: satin.surface_blur(good, 2.5)),
            (ValueError, "threshold.*nan", lambda: satin.surface_blur(good, 2, np.nan)),
            (TypeError, "radius must be a number, not str", lambda: satin.surface_blur(good, "3")),
            (ValueError, "mode.*lab", lambda: satin.surface_blur(good, mode="lab")),
            (ValueError, "8 x 9", lambda: satin.surface_blur(good, mask=np.ones((9, 8), bool))),
            (ValueError, "from 0 to 1", lambda: satin.surface_blur(good, mask=np.full((8, 9), 2.0))),
            (ValueError, "empty", lambda: satin.statistics(good, mask=np.zeros((8, 9), bool))),
            (ValueError, "not inside", lambda: satin.statistics(good, region=(5, 5, 9, 9))),
            (ValueError, "range", lambda: satin.statistics(good, range=(5, 5))),
            (satin.DeviceError, "abacus", lambda: satin.denoise(good, "abacus")),
            (ValueError, "bad.json.*radios", lambda: satin.apply(good, "bad.json")),
            (OSError, "none.json", lambda: satin.apply(good, "none.json")),
            (OSError, "lost.png", lambda: satin.apply(good, "lost.json")),
            (TypeError, "either", lambda: satin.apply(good)),
            (TypeError, "CommandQueue", lambda: satin.denoise(good, queue=7)),
        ]
        for kind, words, call in cases:
            with self.subTest(words), self.assertRaisesRegex(kind, words):
                call()


class Help(Files):
    def test_every_argument_is_explained(self):
        for function in (satin.surface_blur, satin.denoise, satin.apply, satin.statistics):
            for name in list(inspect.signature(function).parameters)[1:]:
                self.assertRegex(function.__doc__ + satin.__doc__, rf"\b{name}[:,]")

    def test_the_stub_lists_what_the_engine_has(self):
        stub = ast.parse(Path(satin.__file__).with_name("_engine.pyi").read_text())
        listed = {node.name for node in stub.body if hasattr(node, "name")} | {"version"}
        self.assertEqual(listed, {name for name in dir(satin._engine) if not name.startswith("_")})
