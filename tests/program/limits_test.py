"""Input far past each limit is refused within a small allowance of memory; so is a full disk."""

import json
import resource
import signal
import unittest

from support import PROGRAM, ProgramTest

# A sanitizer reserves terabytes of addresses, and the counters for coverage take tens of megabytes.
IS_INSTRUMENTED = any(mark in PROGRAM.read_bytes()
                      for mark in (b"__asan_init", b"__tsan_init", b"__gcov_init"))


def cap_memory():
    if not IS_INSTRUMENTED:
        resource.setrlimit(resource.RLIMIT_DATA, (256 << 20, 256 << 20))


def fill_disk():
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (16, 16))


def loops(count, trips):
    return "".join(f"for (i{depth} = 0; i{depth} < {trips}; i{depth}++)" for depth in range(count))


class LimitsTest(ProgramTest):
    def test_each_limit(self):
        for command, program, schedule, words in (
            ("check", " " * 2_000_000, "", "limit of 1 MiB"),
            ("check", loops(5000, 2) + "A[0] += 1;", "", "more than 64 deep"),
            ("check", "A[0] = " + "(" * 50_000 + "1" + ")" * 50_000 + ";", "", "256 deep"),
            ("check", "A[0] = 1" + " + A[0]" * 20_000 + ";", "", "256 deep"),
            ("check", loops(1, 10**8) + "A[i0] += 1;", "unroll i0", "limit is 65,536"),
            ("run", loops(2, 10**6) + "A[i0][i1] += 1;", "", "half of the"),
            ("simulate", loops(3, 20_000) + "A[i0][i1] += A[i0][i2];", "", "--estimate"),
        ):
            with self.subTest(words):
                (self.folder / "large.tile").write_text(
                    json.dumps({"machine": "toy-cache", "program": program, "schedule": schedule}))
                done = self.tilescope(command, "large.tile", status=2, preexec_fn=cap_memory)
                self.assertIn(words, done.stderr)

    def test_a_write_that_fails_half_way_keeps_the_old_file(self):
        (self.folder / "out").mkdir()
        old = self.folder / "out/misses.csv"
        old.write_text("old")
        done = self.tilescope("export", "experiment.tile", "--view", "misses", "-o", old, status=2,
                              preexec_fn=fill_disk)
        self.assertIn("Cannot write", done.stderr)
        self.assertEqual([path.read_text() for path in old.parent.iterdir()], ["old"])

    def test_output_to_a_full_disk_is_a_failure(self):
        with open("/dev/full", "wb") as full:
            done = self.tilescope("simulate", "experiment.tile", status=2, stdout=full)
        self.assertIn("Cannot write", done.stderr)


if __name__ == "__main__":
    unittest.main()
