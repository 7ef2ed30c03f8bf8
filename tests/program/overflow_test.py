"""A count that would pass 2^61 is refused, and one just below that is still given."""

import unittest

from support import ProgramTest

TOO_LARGE = "too large for 64-bit numbers"
# The statement runs 2.7 * 10^19 times.
ENDLESS = """float A[1]; for (i = 0; i < 3000000; i++) for (j = 0; j < 3000000; j++)
    for (k = 0; k < 3000000; k++) A[0] += 1;"""
# Each bit that leaves DRAM takes 1,000 cycles, so a float takes 32,000.
SLOW_ACCELERATOR = """
kind: accelerator
levels:
  - {name: RF, words: 8, energy_pj: 1}
  - {name: Buffer, words: 128, energy_pj: 6, fanout: {x: 6, y: 4}}
  - {name: DRAM, energy_pj: 200, bandwidth: 0.001, word_bits: 1}
"""


class OverflowTest(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "slow.yaml").write_text(SLOW_ACCELERATOR)

    def assert_refused(self, *arguments):
        done = self.tilescope(*arguments, status=2, timeout=60)
        self.assertIn(TOO_LARGE, done.stderr)

    def test_locality(self):
        file = self.experiment(ENDLESS)
        self.assert_refused("locality", file)
        for view in ("reuse-distance", "miss-ratio", "line-use", "strides", "addresses"):
            with self.subTest(view):
                self.assert_refused("export", file, "--view", view, "-o", "view.csv")
                self.assertFalse((self.folder / "view.csv").exists())

    def test_the_animation_says_why_it_is_empty(self):
        self.tilescope("export", self.experiment(ENDLESS), "--view", "movement",
                       "-o", "page.svg", timeout=60)
        self.assertIn(TOO_LARGE, (self.folder / "page.svg").read_text())

    def test_the_mapper(self):
        # Every mapping reads 10^14 floats, in 3.2 * 10^18 cycles.
        file = self.experiment("""
            float X[10000000][10000000], Y[10000000];
            for (i = 0; i < 10000000; i++) for (j = 0; j < 10000000; j++) Y[i] += X[i][j];""",
                               machine="slow.yaml")
        self.assert_refused("tune", file, "--seconds", "0.1")

    def test_a_network_whose_layers_fit_but_whose_total_does_not(self):
        def network(layers):
            heading = (self.folder / "my-network.csv").read_text().splitlines()[0]
            rows = [f"dense{number},1,1,1,1,{2**23},{2**23},1" for number in range(layers)]
            (self.folder / "dense.csv").write_text("\n".join([heading, *rows]))
            return "map", "dense.csv", "-m", "slow.yaml"

        # A layer reads 2^46 weights of 16 bits, which takes a little under 2^60 cycles.
        self.assertGreaterEqual(self.json_of(*network(1))["cycles"], 2**46 * 16_000)
        self.assert_refused(*network(3))


if __name__ == "__main__":
    unittest.main()
