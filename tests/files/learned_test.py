"""The engine gives the bytes of the integer reference that the networks are trained against."""

import sys
from functools import partial
from pathlib import Path

from raw_files import BAYER_PHASES, BLACK, SENSITIVITY, WHITE, X_TRANS, numbers_in, recorded, write_raw
from support import Files, np, scene

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))
from training import network_file, reference, samples  # noqa: E402


class Reference(Files):
    def test_it_equals_the_engine_at_every_depth_and_size(self):
        restore = partial(reference.restore, network_file.read(ROOT / "resources/networks/photo.net"))
        for shape, dtype in (
            ((70, 250, 3), np.uint8),
            ((45, 33, 3), np.uint16),
            ((32, 47), np.uint8),
            ((9, 19), np.uint16),
        ):
            with self.subTest(shape=shape, dtype=dtype):
                pixels = scene(shape, dtype)
                expected = samples.denoise_photo(restore, pixels)
                self.assertGreater((expected != pixels).mean(), 0.5)
                self.assert_same(self.filtered(pixels, "denoise --method learned --detail-kept 0"), expected)

    def test_it_equals_the_engine_on_every_kind_of_sensor(self):
        restore = partial(reference.restore, network_file.read(ROOT / "resources/networks/mosaic.net"))
        light = (scene((50, 70, 3), np.uint16) / 70_000) ** 2
        kinds = [(light, pattern) for pattern in (*BAYER_PHASES, X_TRANS, None)] + [(light[..., 1], None)]
        for seen, pattern in kinds:
            with self.subTest(shape=seen.shape, pattern=pattern):
                numbers = recorded(seen, pattern, noise=0.02)
                numbers[range(2, 48, 5), range(2, 42, 4)] = 0.9 * WHITE
                gains = 1 / SENSITIVITY if seen.ndim == 3 else np.ones(1)
                result = samples.denoise_raw(restore, numbers, samples.Sensor(BLACK, WHITE, gains, pattern))
                expected = (result * np.float32(65_535 / gains)).clip(0, 65_535) + 0.5
                # In the other rows, a DNG makes up for what is below black.
                rows = result.reshape(len(result), -1).min(1) >= 0
                self.assertGreater(rows.mean(), 0.5)
                write_raw("a.dng", numbers, pattern)
                self.satin("denoise a.dng -o b.dng --detail-kept 0 --overwrite")
                self.assert_same(numbers_in("b.dng")[rows], expected[rows].astype(np.uint16))
