#!/usr/bin/env python3
"""Runs scripts/check-folders on small trees, each of which breaks one rule."""

import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "scripts/check-folders"
ORDER = "# Lowest first.\nkernels/blur\ncore/platform\ncore/base\ncore/satin  # Public.\napp/gui\n"
SOUND_TREE = {
    "scripts/folders.txt": ORDER,
    "kernels/blur/layout.h": "",
    "core/platform/file.h": "#include <unistd.h>\n",
    "core/base/text.h": '#include "platform/file.h"\n#include "blur/layout.h"\n#include <string>\n',
    "core/satin/satin.h": '#include "base/text.h"\n',
    "app/gui/window.h": "#include <satin/satin.h>\n",
    "tests/core/a_test.cpp": '#include "gui/window.h"\n#include <sys/wait.h>\n',
}


class CheckFolders(unittest.TestCase):
    def faults_with(self, changes: dict[str, str]) -> list[str]:
        with tempfile.TemporaryDirectory() as root:
            for name, text in (SOUND_TREE | changes).items():
                Path(root, name).parent.mkdir(parents=True, exist_ok=True)
                Path(root, name).write_text(text)
            run = subprocess.run([SCRIPT, root], stdout=subprocess.PIPE, text=True)
        faults = run.stdout.splitlines()[:-1]
        self.assertEqual(run.returncode, 1 if faults else 0)
        return faults

    def expect_fault(self, file: str, include: str, words: str) -> None:
        with self.subTest(file=file, include=include):
            (fault,) = self.faults_with({file: f"// A comment.\n{include}\n"})
            self.assertRegex(fault, f"^{file}:2: .*{words}")

    def test_a_sound_tree_passes(self) -> None:
        self.assertEqual(self.faults_with({}), [])

    def test_an_upward_include_fails_however_it_is_spelled(self) -> None:
        self.expect_fault("core/base/a.cpp", '#include "gui/window.h"', "app/gui, which lies above core/base")
        self.expect_fault("core/base/a.cpp", "  #  include <satin/satin.h>", "above core/base")
        self.expect_fault("core/platform/a.h", '#include "../base/text.h"', "above core/platform")
        self.expect_fault("kernels/blur/a.cl", '#include "base/text.h"', "above kernels/blur")

    def test_only_the_platform_folder_includes_the_systems_headers(self) -> None:
        for header in ("<unistd.h>", "<sys/mman.h>", "<csignal>", '"fcntl.h"'):
            for file in ("core/base/a.cpp", "app/gui/a.h"):
                self.expect_fault(file, f"#include {header}", "operating system")

    def test_the_list_names_each_folder_once_and_no_other(self) -> None:
        for changes, fault in (
            ({"app/gui/panels/a.h": ""}, "app/gui/panels is not listed"),
            ({"scripts/folders.txt": ORDER + "app/cli\n"}, "app/cli is listed, but holds no source file"),
            ({"scripts/folders.txt": ORDER + "app/gui\n"}, "app/gui is listed twice"),
        ):
            self.assertEqual(self.faults_with(changes), [f"scripts/folders.txt: {fault}"])


if __name__ == "__main__":
    unittest.main()
