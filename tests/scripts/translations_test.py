#!/usr/bin/env python3
"""Runs scripts/translations --check on small trees, each of which breaks one rule."""

import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "scripts/translations"
MESSAGES = "resources/translations/messages_zh_CN.po"
ENTRIES = r"""msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\n"

msgctxt "size"
msgid "\"%1\" is %2 wide"
msgstr "%1 宽 %2"
"""
SOUND_TREE = {
    "core/a.cpp": r'auto a = Message("size", "\"%1\" is " /* ( */ "%2 wide", name(), 7);',
    "app/gui/a.cpp": 'auto a = QCoreApplication::translate("Menu", "Open");',
    MESSAGES: ENTRIES,
    "resources/translations/satin_zh_CN.ts": """<TS version="2.1" language="zh_CN"><context><name>Menu</name>
        <message><source>Open</source><translation>打开</translation></message></context></TS>""",
}


class Translations(unittest.TestCase):
    def check(self, changes: dict[str, str]) -> subprocess.CompletedProcess[str]:
        with tempfile.TemporaryDirectory() as root:
            for name, text in (SOUND_TREE | changes).items():
                Path(root, name).parent.mkdir(parents=True, exist_ok=True)
                Path(root, name).write_text(text + "\n", encoding="utf-8")
            return subprocess.run([SCRIPT, "--check", root], capture_output=True, text=True)

    def test_a_sound_tree_passes(self) -> None:
        run = self.check({})
        self.assertEqual(run.returncode, 0, run.stderr)

    def test_each_fault_is_named(self) -> None:
        for changes, words in (
            ({"app/b.h": 'auto b = Message("new", "it is new");'}, "translate these messages"),
            ({"core/a.cpp": 'auto a = Message("size", "%1 x %2", 1, 2);'}, "translate these messages"),
            ({"core/b.cpp": 'auto b = Message("size", "large");'}, "two wordings"),
            ({"core/b.cpp": 'Message b("new", "it is new");'}, "sees only the form"),
            ({"core/b.cpp": 'auto b = Message{"new", "it is new"};'}, "sees only the form"),
            ({MESSAGES: ENTRIES.replace("宽 %2", "宽")}, "translate these messages"),
            ({"app/gui/b.cpp": 'auto b = QCoreApplication::translate("Menu", "Quit");'}, "of the window"),
        ):
            with self.subTest(changes=changes):
                run = self.check(changes)
                self.assertEqual(run.returncode, 1)
                self.assertIn(words, run.stderr)


if __name__ == "__main__":
    unittest.main()
