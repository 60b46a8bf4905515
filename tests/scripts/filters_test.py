#!/usr/bin/env python3
"""Registers sample_test.cpp with good and bad filters, and runs ctest and scripts/check-filters on that.

usage: filters_test.py PROGRAM
"""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(sys.argv.pop(1)).resolve()


class Filters(unittest.TestCase):
    def outcome_of(self, *filters: str) -> tuple[bool, list[str]]:
        """Whether ctest passes with one entry for each filter, and the faults that the script finds."""
        lines = ["cmake_minimum_required(VERSION 3.25)", "project(Sample NONE)", "enable_testing()"]
        lines.append(f'include("{ROOT}/tests/add_test.cmake")')
        for number, text in enumerate(filters):
            option = f"--gtest_filter={text}" if text else ""
            lines.append(f'satin_add_test(NAME entry{number} COMMAND "{PROGRAM}" {option})')
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "CMakeLists.txt").write_text("\n".join(lines))
            subprocess.run(["cmake", "-G", "Ninja", "."], cwd=folder, stdout=subprocess.DEVNULL, check=True)
            ctest = subprocess.run(["ctest"], cwd=folder, capture_output=True)
            check = subprocess.run(
                [ROOT / "scripts/check-filters", folder], stdout=subprocess.PIPE, text=True
            )
        faults = check.stdout.splitlines()[:-1]
        self.assertEqual(check.returncode, 1 if faults else 0)
        return ctest.returncode == 0, faults

    def test_filters_that_cover_every_test_pass(self) -> None:
        for filters in (("*/Cpu", "*/Gpu"), ("*/Cpu", "-*/Cpu"), ("*/Cpu", "")):
            self.assertEqual(self.outcome_of(*filters), (True, []))

    def test_a_filter_that_matches_nothing_fails_its_own_entry(self) -> None:
        fault = "entry1: the pattern */Renamed matches no test of sample_test"
        self.assertEqual(self.outcome_of("*", "*/Renamed"), (False, [fault]))

    def test_one_stale_pattern_among_others_is_found(self) -> None:
        fault = "entry0: the pattern */Renamed matches no test of sample_test"
        self.assertEqual(self.outcome_of("*/Cpu:*/Renamed:*/Gpu"), (True, [fault]))
        self.assertEqual(self.outcome_of("-*/Renamed"), (True, [fault]))

    def test_a_variant_that_no_entry_runs_is_found(self) -> None:
        fault = "sample_test: no ctest entry runs Every/Variant.HasItsName/Gpu"
        self.assertEqual(self.outcome_of("*/Cpu"), (True, [fault]))
        self.assertEqual(self.outcome_of("Every/*-*/Gpu"), (True, [fault]))


if __name__ == "__main__":
    unittest.main()
