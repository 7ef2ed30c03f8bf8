"""What the accelerator model takes, and the comparisons of dataflows."""

import csv
import unittest
from collections import Counter

from support import ProgramTest

TILED_PRODUCT = """float A[12][6], x[6], y[12];
    for (io = 0; io < 3; io++) for (ii = 0; ii < 4; ii++) for (k = 0; k < 6; k++)
        if ({}) y[4 * io + ii] += A[4 * io + ii][k] * x[k];"""


class MappingTest(ProgramTest):
    def guarded(self, condition):
        return self.experiment(TILED_PRODUCT.format(condition), machine="toy-accelerator")

    def chart(self, view):
        self.tilescope("export", "weight-stationary", "--view", view, "-o", "chart.csv")
        return list(csv.DictReader((self.folder / "chart.csv").read_text().splitlines()))

    def test_each_spelling_of_a_guard_cuts_the_same_iterations(self):
        for condition, rows, columns in (
            ("4 * io + ii < 10", 10, 6), ("4 * io + ii <= 9", 10, 6),
            ("10 > 4 * io + ii", 10, 6), ("9 >= 4 * io + ii", 10, 6),
            ("4 * io < 10 - ii", 10, 6), ("4 * io + ii < 10 && k <= 4", 10, 5),
        ):
            with self.subTest(condition):
                counts = self.json_of("simulate", self.guarded(condition))
                self.assertEqual(counts["macs"], rows * columns)
                self.assertEqual(counts["levels"][-1]["arrays"]["A"]["reads"], rows * columns)

    def test_a_guard_that_does_not_cut_off_an_end_is_refused(self):
        for condition in ("ii != 2", "ii < 1 || ii > 2", "ii % 2 == 0", "x[k] > 0"):
            with self.subTest(condition):
                done = self.tilescope("simulate", self.guarded(condition), status=2)
                self.assertIn("only conditions that cut off the end of a loop", done.stderr)

    def test_no_dataflow_beats_the_free_choice(self):
        layer, = self.json_of("map", "my-network.csv", "--compare")["layers"]
        text = self.tilescope("map", "my-network.csv", "--compare").stdout.lower()
        self.assertEqual(len(layer["dataflows"]), 4)
        for plan in layer["dataflows"]:
            with self.subTest(plan["name"]):
                # Two filters of 2 x 3 x 3 weights, at 4 x 4 positions.
                self.assertEqual(plan["macs"], 2 * 18 * 16)
                ratio = plan["energy_pj"] * plan["cycles"] / (layer["energy_pj"] * layer["cycles"])
                self.assertGreaterEqual(ratio, 1)
                said = text.split(f"{plan['name']} for every layer costs ")[1].split("×")[0]
                self.assertAlmostEqual(float(said) / ratio, 1, delta=0.05)

    def test_the_charts_of_dataflows_agree_with_simulate(self):
        counts = self.json_of("simulate", "weight-stationary")
        energy = Counter()
        for row in self.chart("dataflow-energy"):
            energy[row["dataflow"]] += 1000 * float(row["energy in nJ"])
        self.assertAlmostEqual(energy["Your schedule"], counts["energy_pj"])
        words = {row["series"]: int(row["words"]) for row in self.chart("dataflow-traffic")
                 if row["dataflow"] == "Your schedule"}
        for array in ("In", "W", "Out"):
            outside = [level["arrays"][array] for level in counts["levels"][1:]]
            self.assertEqual(words[array], sum(each["reads"] + each["updates"] for each in outside))

    def test_the_pareto_front_is_as_good_as_every_mapping_tried(self):
        points = [(row["series"], float(row["cycles"]), float(row["energy in nJ"]))
                  for row in self.chart("pareto-front")]
        front = [point[1:] for point in points if point[0] == "Pareto front"]
        self.assertGreater(len(points), 10 * len(front))
        for _, cycles, energy in points:
            self.assertTrue(any(best[0] <= cycles and best[1] <= energy for best in front))


if __name__ == "__main__":
    unittest.main()
