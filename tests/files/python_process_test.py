"""What the Python module does to the process that hosts it. Each test runs a Python of its own."""

import os
import subprocess
import sys
import textwrap

from support import Files, fake_driver, np, save

PRELUDE = """
import ctypes, os, signal, sys, threading, warnings
import numpy as np
def environment():
    entries = ctypes.POINTER(ctypes.c_char_p).in_dll(ctypes.CDLL(None), "environ")
    return [entries[index] for index in range(next(n for n in range(10**6) if not entries[n]))]
def handlers():
    return [line for line in open("/proc/self/status") if line.startswith(("SigIgn", "SigCgt", "Umask"))]
first = threading.Thread()  # The C library takes a signal of its own with the first thread.
first.start()
before = environment(), handlers()
import satin
small = np.random.default_rng(1).integers(90, 120, (70, 90, 3), np.uint8)
large = np.tile(small, (55, 50, 1))
expected = satin.surface_blur(small, device="builtin")
"""


class Process(Files):
    def run_python(self, script, environment=None):
        done = subprocess.run(
            [sys.executable, "-B", "-c", PRELUDE + textwrap.dedent(script)],
            env=os.environ | (environment or {}),
            capture_output=True,
            text=True,
            check=False,
            timeout=600,
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def test_it_changes_no_variable_or_handler_and_loads_no_driver_or_codec(self):
        save("mask.png", np.full((70, 90), 255, np.uint8))
        maps = self.run_python("""
            assert (satin.apply(small, {"mask": "mask.png"}, "cpu") == expected).all()
            assert (environment(), handlers()) == before
            print(open("/proc/self/maps").read())""")
        self.assertIn("libsatin.so", maps)
        self.assertNotRegex(maps, "libpocl|libvips|libexiv2|libQt")

    def test_forked_children_work_while_their_parent_does(self):
        self.run_python("""
            import multiprocessing
            def work(device):
                return satin.surface_blur(small, device=device)
            def keep_busy():
                while not done.is_set():
                    results.append(work("cpu"))
            done, results = threading.Event(), [work("cpu")]
            busy = threading.Thread(target=keep_busy)
            busy.start()
            with multiprocessing.get_context("fork").Pool(3, maxtasksperchild=1) as pool:
                results += pool.map(work, ["cpu", "builtin"] * 3, chunksize=1)
            done.set()
            busy.join()
            assert all((result == expected).all() for result in [*results, work("cpu")])""")

    def test_threads_share_it_and_results_hold_no_descriptors(self):
        self.run_python("""
            from concurrent.futures import ThreadPoolExecutor
            with ThreadPoolExecutor(3) as pool:
                results = list(pool.map(lambda _: satin.surface_blur(small, device="cpu"), range(200)))
            assert all((result == expected).all() for result in results)
            assert len(os.listdir("/proc/self/fd")) < 50""")

    def test_python_ends_cleanly_while_a_daemon_thread_is_inside_a_call(self):
        for picture in ("small", "large[:900, :900]"):
            self.run_python(f"""
                def work():
                    while True:
                        satin.denoise({picture}, "builtin")
                        has_worked.set()
                has_worked = threading.Event()
                threading.Thread(target=work, daemon=True).start()
                has_worked.wait()""")

    # Another thread sends the signal once the engine's has started, which it can only if the GIL is free.
    INTERRUPT = """
        def interrupt():
            while not has_started():
                pass
            os.kill(os.getpid(), signal.SIGINT)
        threads = len(os.listdir("/proc/self/task"))
        threading.Thread(target=interrupt).start()
        try:
            {}
            sys.exit("it was not interrupted")
        except KeyboardInterrupt:
            assert (satin.surface_blur(small) == expected).all()"""

    def test_ctrl_c_stops_work_that_would_outlast_the_test(self):
        self.run_python(
            """
        def has_started():
            return len(os.listdir("/proc/self/task")) > threads + 1
        noise = np.random.default_rng(1).integers(0, 65_536, (6000, 8000, 3), np.uint16)
        layers = [{"radius": 100, "threshold": 2, "passes": 5}] * 16"""
            + self.INTERRUPT.format('satin.apply(noise, {"layers": layers}, "builtin")')
        )

    def test_ctrl_c_does_not_wait_for_a_hung_driver(self):
        output = self.run_python(
            """
        def has_started():
            return len(os.listdir("/proc/self/task")) > threads + 1"""
            + self.INTERRUPT.format('satin.surface_blur(small, device="gpu")')
            + """
        print([name for _, _, names in os.walk(os.environ["XDG_CACHE_HOME"]) for name in names])""",
            fake_driver("Hangs"),
        )
        # Had the deadline passed, the hang would be on record.
        self.assertEqual(output.strip(), "[]")

    def test_a_crashing_driver_is_a_warning_or_by_name_an_error(self):
        output = self.run_python(
            """
            with warnings.catch_warnings(record=True) as heard:
                warnings.simplefilter("always")
                assert (satin.surface_blur(large, 9) == satin.surface_blur(large, 9, device="builtin")).all()
            print(heard[0].category.__name__, heard[0].filename, heard[0].message)
            try:
                satin.surface_blur(small, device="gpu")
            except satin.DeviceError as error:
                print("refused:", error)""",
            fake_driver("CompilerCrashes"),
        )
        self.assertRegex(output, "RuntimeWarning <string> .*crashed.*\nrefused: ")
