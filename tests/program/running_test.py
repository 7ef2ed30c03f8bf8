"""The commands that run a nest for real, and the rarer parts of the C that they compile."""

import unittest

from support import ProgramTest


def checksum(values):
    """As `run` reports it: each element times its position, counted from 1."""
    return sum(position * value for position, value in enumerate(values, 1))


class RunningTest(ProgramTest):
    def test_scaling(self):
        # The serial loop makes 100 of the 400 accesses.
        file = self.experiment("int a[100], b[300]; for (i = 0; i < 100; i++) a[i] = 1;"
                               "for (j = 0; j < 300; j++) b[j] = 2;", "parallel j")
        scaling = self.json_of("scaling", file, "--threads", "2")
        self.assertEqual(scaling["counted_serial_share"], 0.25)
        one, two = scaling["runs"]
        self.assertEqual([(run["threads"], run["verdict"], run["source"]) for run in (one, two)],
                         [(1, "correct", "measured"), (2, "correct", "measured")])
        self.assertAlmostEqual(two["amdahl_speed_up"], 1 / (0.25 + 0.75 / 2))
        self.assertAlmostEqual(two["speed_up"], one["seconds"]["median"] / two["seconds"]["median"])

    def test_precision(self):
        file = self.experiment("float x[64], y[1]; for (i = 0; i < 64; i++) y[0] += x[i] * x[i];")
        variants = self.json_of("precision", file)["variants"]
        self.assertEqual([(each["inputs"], each["sums"], each["bytes"]) for each in variants[:4]],
                         [("double", "double", 65 * 8), ("float", "float", 65 * 4),
                          ("half", "float", 64 * 2 + 4), ("half", "half", 65 * 2)])
        errors = [each["relative_error"] for each in variants]
        self.assertLess(errors[1], 1e-5)  # A float has 24 bits, and a half 11.
        self.assertGreater(errors[3], errors[1])

    def test_the_library_is_timed_only_if_the_program_computes_just_a_product(self):
        if not self.json_of("doctor")["parts"]["openblas"]["found"]:
            self.skipTest("OpenBLAS is not installed.")
        clear = "for (p = 0; p < {}; p++) for (q = 0; q < 12; q++) {}[p][q] = 0;"
        for before, inside, is_product in (
            ("", "C[i][j] = 0;", True),
            (clear.format(8, "C"), "", True),
            (clear.format(4, "C"), "", False),
            (clear.format(8, "D"), "", False),
        ):
            with self.subTest(before + inside):
                file = self.experiment(f"""float A[8][16], B[16][12], C[8][12], D[8][12]; {before}
                    for (i = 0; i < 8; i++) for (j = 0; j < 12; j++) {{ {inside}
                        for (k = 0; k < 16; k++) C[i][j] += A[i][k] * B[k][j]; }}""")
                self.assertEqual("reference" in self.json_of("run", file), is_product)

    def test_generated_c_gives_the_results_that_python_does(self):
        fill = "int a[37], r[37]; for (n = 0; n < 37; n++) a[n] = n * n % 11;"
        a = [n * n % 11 for n in range(37)]
        each = "for (i = 0; i < 37; i++)"
        for name, program, schedule, words, expected in (
            ("a choice in vectors", f"{each} r[i] = a[i] > 4 ? -a[i] : ~a[i];", "vectorize i",
             "BLEND(", [-x if x > 4 else ~x for x in a]),
            ("a prefetch", f"{each} r[i] = a[i];", "split i 8\nprefetch a at io",
             "__builtin_prefetch", a),
            ("a local array too large for the stack, which starts at 0 each time",
             f"{each} {{ int t[400000]; t[30000 * a[i]] += i; r[i] = t[30000 * a[i]]; }}",
             "", "aligned_alloc", range(37)),
            ("fusion with a loop that skips",
             f"{each} r[i] = a[i]; for (j = 1; j < 37; j += 3) r[j] += 100;", "fuse i j",
             "% 3", [x + 100 * (i % 3 == 1) for i, x in enumerate(a)]),
            ("fission through both sides of a test",
             f"{each} if (i < 20) {{ r[i] = a[i]; r[i] *= 2; }} else {{ r[i] = 7; }}", "fission i",
             "", [2 * x if i < 20 else 7 for i, x in enumerate(a)]),
        ):
            with self.subTest(name):
                file = self.experiment(fill + program, schedule)
                self.assertIn(words, self.tilescope("emit", file, "--kernel").stdout)
                self.assertEqual(self.json_of("run", file)["checksums"]["r"], checksum(expected))


if __name__ == "__main__":
    unittest.main()
