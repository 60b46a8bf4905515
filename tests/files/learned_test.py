"""The engine gives the bytes of the integer reference that the networks are trained against."""

import sys
from functools import partial
from pathlib import Path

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
