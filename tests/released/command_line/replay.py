#!/usr/bin/env python3
"""Runs the commands of transcript.txt with the programs in BIN, and compares the results with the record.

replay.py BIN            fails, with a diff, if anything differs
replay.py BIN --record   rewrites the results; BIN must then hold the programs of the release
"""

import argparse
import difflib
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
TRANSCRIPT = HERE / "transcript.txt"

# What every command of the transcript can use. transcript.txt explains them.
PRELUDE = r"""
set -o pipefail
blur() { satin-cli blur --device builtin "$@"; }
stats() { satin-cli stats --device builtin "$@"; }
quietly() { "$@" | grep -c . >/dev/null; }
pixels() { convert "$1" -depth 16 -endian MSB rgba:- | sha256sum | cut -c-16; }
pick() {
    jq -c 'def rounded: walk(if type == "number" then . * 1e6 | round / 1e6 else . end);
           . as $line | reduce $ARGS.positional[] as $word ({}; ($word | rtrimstr("?")) as $key |
               .[$key] = if $line | has($key) | not then "MISSING"
                         elif $key == $word then $line[$key] | rounded else $line[$key] | type end)' \
        --args "$@"
}
"""

TUPLE_TYPES = {"grey": "GRAYSCALE", "greya": "GRAYSCALE_ALPHA", "rgb": "RGB", "rgba": "RGB_ALPHA"}


def sample(x: int, y: int, channel: int, is_alpha: bool) -> int:
    """A 16-bit sample: a slope, an edge, grain and clipped corners; or clear, partial and opaque alpha."""
    if is_alpha:
        return min(65535, max(0, (x + y - 6) * 4000))
    level = (30 if x < 19 else 150) + 2 * y + 14 * channel
    grain = (x * x * 1931 + y * y * 877 + x * y * 313 + channel * x * 2459) % 6000
    return 0 if x + y < 2 else 65535 if x + y > 56 else level * 257 + grain


def draw_inputs(folder: Path) -> None:
    """Writes grey8.png to rgba16.png, mask8.png and mask16.png, all of 36 x 24 pixels."""
    points = [(x, y) for y in range(24) for x in range(36)]
    pictures = {"mask": (1, "GRAYSCALE", [min(65535, x * 2111 + y * 37) for x, y in points])}
    for count, (name, tuple_type) in enumerate(TUPLE_TYPES.items(), start=1):
        alpha = count - 1 if count % 2 == 0 else None
        samples = [sample(x, y, c, c == alpha) for x, y in points for c in range(count)]
        pictures[name] = (count, tuple_type, samples)
    for name, (count, tuple_type, samples) in pictures.items():
        for bits in (8, 16):
            header = f"P7\nWIDTH 36\nHEIGHT 24\nDEPTH {count}\nMAXVAL {2**bits - 1}\n"
            header += f"TUPLTYPE {tuple_type}\nENDHDR\n"
            body = b"".join((value >> (16 - bits)).to_bytes(bits // 8, "big") for value in samples)
            layout = [
                "-define",
                f"png:bit-depth={bits}",
                "-define",
                f"png:color-type={[0, 4, 2, 6][count - 1]}",
            ]
            command = ["convert", "pam:-", "-strip", *layout, str(folder / f"{name}{bits}.png")]
            subprocess.run(command, input=header.encode() + body, check=True)


def describe(name: str, contents: bytes) -> str:
    """What a file holds, leaving out whatever a newer encoder may write differently."""
    if name.endswith(".json"):
        return json.dumps(json.loads(contents), sort_keys=True, ensure_ascii=False)
    if contents[4:12] == b"ftypavif":
        return "AVIF"
    if contents.startswith((b"\xff\x0a", b"\0\0\0\x0cJXL ")):
        return "JPEG XL"
    command = ["convert", "-", "-format", "%m %wx%h %[channels] %z-bit\n", "-write", "info:-"]
    command += ["-depth", "16", "-endian", "MSB", "rgba:-"]
    decoded = subprocess.run(command, input=contents, capture_output=True).stdout
    if contents.startswith(b"RIFF"):
        return "WebP"
    layout, _, samples = decoded.partition(b"\n")
    # ImageMagick 7 follows the channels' names with their number.
    layout = re.sub(rb" +\d\.\d ", b" ", layout)
    if layout.startswith(b"JPEG"):
        return layout.decode()
    return f"{layout.decode()} {hashlib.sha256(samples).hexdigest()[:16]}" if samples else "not an image"


def files_in(folder: Path) -> dict[str, bytes]:
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def run(command: str, folder: Path, programs: Path) -> tuple[list[str], str]:
    """Gives the lines that record one command, and its messages, which are not recorded."""
    environment = os.environ | {
        "PATH": f"{programs}:{os.environ['PATH']}",
        "XDG_CONFIG_HOME": str(folder / "config"),
        "LC_ALL": "C.UTF-8",
    }
    before = files_in(folder)
    process = subprocess.run(
        ["bash", "-c", PRELUDE + command],
        cwd=folder,
        env=environment,
        input="",
        capture_output=True,
        text=True,
    )
    after = files_in(folder)
    lines = process.stdout.splitlines()
    for name in sorted(before.keys() | after.keys()):
        if before.get(name) != after.get(name):
            lines.append(f"> {name}: {describe(name, after[name]) if name in after else 'removed'}")
    if process.returncode != 0:
        lines.append(f"! status {process.returncode}{', with a message' if process.stderr else ''}")
    return lines, process.stderr


def replay(paragraph: str, folder: Path, programs: Path) -> tuple[str, str]:
    lines, messages = [], ""
    for line in paragraph.splitlines():
        if line.startswith(("#", "$ ")):
            lines.append(line)
        if line.startswith("$ "):
            results, message = run(line[2:], folder, programs)
            lines += results
            messages += message
    return "\n".join(lines), messages


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("programs", metavar="BIN", type=Path)
    parser.add_argument("--record", action="store_true")
    arguments = parser.parse_args()

    recorded = TRANSCRIPT.read_text(encoding="utf-8").strip().split("\n\n")
    replayed = []
    with tempfile.TemporaryDirectory() as work:
        inputs = shutil.copytree(HERE / "files", Path(work, "inputs"))
        draw_inputs(inputs)
        for number, paragraph in enumerate(recorded):
            folder = shutil.copytree(inputs, Path(work, str(number)))
            result, messages = replay(paragraph, folder, arguments.programs.resolve())
            replayed.append(result)
            if result != paragraph and not arguments.record:
                diff = difflib.unified_diff(
                    paragraph.splitlines(), result.splitlines(), "released", "today", lineterm=""
                )
                print(*diff, "This paragraph's messages:", messages, sep="\n")
    if arguments.record:
        TRANSCRIPT.write_text("\n\n".join(replayed) + "\n", encoding="utf-8")
        return 0
    return int(replayed != recorded)


if __name__ == "__main__":
    sys.exit(main())
