"""A mistake in a schedule or a lesson is named, and a missing declaration is guessed."""

import unittest

from support import ProgramTest

REFUSED, BAD_INPUT = 1, 2
STRIPS = "split i 64\nbind io block.x\nbind ii thread.x\n"
PRODUCT = """half A[256][256], B[256][256]; float C[256][256];
    for (i = 0; i < 256; i++) for (j = 0; j < 256; j++) for (k = 0; k < 256; k++)
        C[i][j] += A[i][k] * B[k][j];"""
BLOCKS = "tile i j k by {}\nbind io block.y\nbind jo block.x\n"


class MistakesTest(ProgramTest):
    def test_steps_for_a_gpu(self):
        gather = "float r[64]; {}; for (i = 0; i < 64; i++) r[i] = {};"
        for program, schedule, status, words in (
            (gather.format("float w[64]", "w[i]"), STRIPS + "place w in shared", BAD_INPUT,
             "can be placed in constant or texture memory"),
            (gather.format("struct { float x, y; } w[64]", "w[i].x"), STRIPS + "place w in texture",
             BAD_INPUT, "w holds structs"),
            (gather.format(f"char w[{2**27 + 1}]", "w[i]"), STRIPS + "place w in texture", REFUSED,
             "at most 134,217,728 elements"),
            (PRODUCT, BLOCKS.format(16) + "tensorize ji ki", BAD_INPUT, "takes three loops"),
            (PRODUCT, BLOCKS.format(256) + "tensorize ii ji ki", BAD_INPUT,
             "cannot hold 256 x 256"),
            (PRODUCT, BLOCKS.format(16) + "bind ii thread.x\ntensorize ii ji ki", BAD_INPUT,
             "ii must be an unbound side"),
        ):
            with self.subTest(words):
                done = self.tilescope("check", self.experiment(program, schedule, "h100"),
                                      status=status)
                self.assertIn(words, done.stdout + done.stderr)

    def test_a_scalar_is_private_only_if_nothing_reads_its_last_value(self):
        loop = "int a[8], r[8], t; for (i = 0; i < 8; i++) { t = a[i]; r[i] = t * t; }"
        for after, status in (
            ("if (a[0] > 1) t = 1; else t = 2; r[0] = t;", 0),
            ("if (a[0] > 1) t = 1; r[0] = t;", REFUSED),
            ("if (t > 1) r[0] = 1; t = 0;", REFUSED),
            ("if (a[0] > 1) r[0] = t; t = 0;", REFUSED),
            ("if (a[0] > 1) t = 1; else r[0] = t; t = 0;", REFUSED),
        ):
            with self.subTest(after):
                self.tilescope("check", self.experiment(loop + after, "privatize t at i"),
                               status=status)

    def test_an_undeclared_array_holds_every_subscript(self):
        # Data is taken to lie from 0 to 255.
        for subscript, extent in (("d[i] + i", 255 + 7 + 1), ("300 - d[i]", 301),
                                  ("d[i] * 3", 766), ("d[i] << 2", 1021), ("d[i] % 10", 10)):
            with self.subTest(subscript):
                file = self.experiment(f"int d[8]; for (i = 0; i < 8; i++) H[{subscript}] += 1;")
                self.assertIn(f" H[{extent}]", self.tilescope("emit", file, "--as", "nest").stdout)

    def test_lessons(self):
        for name, old, new, words in (
            ("en.md", "# A transpose\n", "", "no title"),
            ("en.md", "## beat: Beat it", "# Beat it", "This heading does not fit here"),
            ("en.md", "### explain", "### wrong", "wrong is already given on line 8"),
            ("lesson.yaml", "  tiled: {", "  now: {", "now cannot be a name here"),
            ("lesson.yaml", "from: flip.tile", "from: flop.tile", "flop.tile is no earlier"),
            ("lesson.yaml", "claims: plain.", "claims: plane.", "no experiment plane"),
            ("lesson.yaml", "claims: plain.L1.misses", "claims: misses", "no value misses"),
            ("lesson.yaml", "== 80", "== (80", "Cannot work out"),
            ("lesson.yaml", "  beat:\n", "  beat:\n    predict: {answer: 1}\n",
             "a question or a challenge, not both"),
            ("lesson.yaml", "tile i j by T", "tile i k by T",
             "lesson.yaml:4:3: In the experiment tiled"),
        ):
            with self.subTest(words):
                path = self.folder / "my-lesson" / name
                good = path.read_text()
                path.write_text(good.replace(old, new, 1))
                try:
                    done = self.tilescope("lesson", "verify", "my-lesson", status=BAD_INPUT)
                finally:
                    path.write_text(good)
                self.assertIn(words, done.stderr)


if __name__ == "__main__":
    unittest.main()
