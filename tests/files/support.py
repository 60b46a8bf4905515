"""What the tests of files share. Other programs make each input, and read each result back."""

import json
import os
import struct
import subprocess
import sys
import tempfile
import unittest
import zlib
from pathlib import Path

try:
    import cv2
    import numpy as np
    import tifffile
    from astropy.io import fits
    from astropy.wcs import WCS
    from skimage.metrics import structural_similarity
except ImportError as missing:
    print(f"Skipped, for lack of the Python module {missing.name}")
    sys.exit()

__all__ = ["WCS", "cv2", "fits", "np", "structural_similarity", "tifffile"]

XMP_NAME = b"http://ns.adobe.com/xap/1.0/\0"


def grain(shape, low, high, dtype, seed=1):
    """Two flat halves with grain, which a blur smooths and an edge survives. It reaches both ends."""
    values = np.random.default_rng(seed).random(shape) * 0.05
    values[..., shape[-1] // 2 :] += 0.95
    values.flat[0], values.flat[-1] = 0, 1
    values = low + values * (high - low)
    return (values if np.issubdtype(dtype, np.floating) else np.rint(values)).astype(dtype)


def scene(shape, dtype, seed=1):
    """A slope with noise, with no pure black."""
    slope = np.linspace(0.1, 0.8, shape[1]).reshape(1, -1, *[1] * (len(shape) - 2))
    values = np.clip(slope + np.random.default_rng(seed).normal(0, 0.08, shape), 0.01, 1)
    return np.rint(values * np.iinfo(dtype).max).astype(dtype)


def save(name, pixels):
    order = [2, 1, 0, 3][: pixels.shape[2]] if pixels.ndim == 3 else np.s_[:]
    cv2.imwrite(name, pixels[..., order])


def load(name):
    pixels = cv2.imread(name, cv2.IMREAD_UNCHANGED)
    return pixels[..., [2, 1, 0, 3][: pixels.shape[2]]] if pixels.ndim == 3 else pixels


def fake_driver(fault):
    """The environment of a machine whose only driver has this fault, and whose cache is empty."""
    Path("vendors").mkdir(exist_ok=True)
    Path("vendors/fake.icd").write_text(f"{os.environ['SATIN_BUILD']}/tests/support/libfake{fault}.so")
    return {"OCL_ICD_VENDORS": str(Path("vendors").resolve()), "XDG_CACHE_HOME": str(Path(fault).resolve())}


def surface_blur(levels, radius, threshold, visible=None):
    """The definition, for one channel of 16 bits."""
    levels = levels.astype(np.float64)
    padded = np.pad(levels, radius, mode="edge")
    seen = np.pad(np.ones(levels.shape) if visible is None else visible, radius, mode="edge")
    total, weights = np.zeros(levels.shape), np.zeros(levels.shape)
    for y in range(2 * radius + 1):
        for x in range(2 * radius + 1):
            part = np.s_[y : y + levels.shape[0], x : x + levels.shape[1]]
            weight = np.maximum(0, 2570 * threshold - 4 * abs(padded[part] - levels)) * seen[part]
            total += weight * padded[part]
            weights += weight
    return np.rint(total / np.maximum(weights, 1))


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(pixels, before=b"", after=b""):
    """From RGB or grey pixels, with more chunks before and after them."""
    plain = cv2.imencode(".png", pixels[..., ::-1] if pixels.ndim == 3 else pixels)[1].tobytes()
    return plain[:33] + before + plain[33:-12] + after + plain[-12:]


def segment(marker, data):
    return bytes([0xFF, marker]) + struct.pack(">H", len(data) + 2) + data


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


class Files(unittest.TestCase):
    """Each test runs in an empty folder of its own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, Path.cwd())
        os.chdir(folder.name)

    def run_satin(self, line, wrapper=()):
        words = [*wrapper, os.environ["SATIN_CLI"], *line.split(), "--device", "builtin"]
        return subprocess.run(words, capture_output=True, text=True, check=False)

    def satin(self, line):
        """Expects success, and gives the notes."""
        done = self.run_satin(line)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stderr

    def copy(self, source, result, options=""):
        return self.satin(f"blur {source} -o {result} --amount 0 --overwrite {options}")

    def filtered(self, pixels, line, extension="png"):
        """What a subcommand with its options makes of the pixels."""
        write, read = (save, load) if extension == "png" else (tifffile.imwrite, tifffile.imread)
        write(f"in.{extension}", pixels)
        self.satin(f"{line} in.{extension} -o expected.{extension} --overwrite")
        return read(f"expected.{extension}")

    def stats(self, line):
        done = self.run_satin(f"stats --json {line}")
        self.assertEqual(done.returncode, 0, done.stderr)
        return [json.loads(row) for row in done.stdout.splitlines()]

    def assert_refused(self, name, words):
        """By name, under a memory cap, and with nothing written."""
        cap = () if os.environ.get("SATIN_SANITIZED") else ("prlimit", "--as=1500000000")
        done = self.run_satin(f"blur {name} -o refused.tif", cap)
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn(name, done.stderr)
        self.assertIn(words, done.stderr)
        self.assertFalse(Path("refused.tif").exists())

    def tags(self, name, *options):
        """By ExifTool, with numbers as they are stored."""
        return json.loads(subprocess.check_output(["exiftool", "-json", "-n", "-struct", *options, name]))[0]

    def set_tags(self, name, *assignments):
        subprocess.run(["exiftool", "-quiet", "-overwrite_original", *assignments, name], check=True)

    def pixels(self, name):
        """By ImageMagick, as 8-bit RGB."""
        plain = subprocess.check_output(["convert", "-quiet", name, "-depth", "8", "ppm:-"])
        return cv2.imdecode(np.frombuffer(plain, np.uint8), cv2.IMREAD_COLOR)[..., ::-1].astype(int)

    def jpeg(self, name, pixels=None, segments=b"", quality=95):
        pixels = np.full((40, 80, 3), 128, np.uint8) if pixels is None else pixels
        plain = cv2.imencode(".jpg", pixels[..., ::-1].copy(), [cv2.IMWRITE_JPEG_QUALITY, quality])[
            1
        ].tobytes()
        Path(name).write_bytes(plain[:20] + segments + plain[20:])

    def assert_not_replaced(self, name, words, options=""):
        before = Path(name).read_bytes()
        done = self.run_satin(f"blur {name} -o {name} --overwrite {options}")
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertRegex(done.stderr, f"{name} was not replaced.*{words}")
        self.assertEqual(Path(name).read_bytes(), before)

    def assert_same(self, first, second):
        self.assertEqual((first.shape, first.dtype.str[1:]), (second.shape, second.dtype.str[1:]))
        self.assertEqual(first.astype(second.dtype).tobytes(), second.tobytes())
