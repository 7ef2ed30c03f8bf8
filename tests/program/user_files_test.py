"""No command loses a user's file or result, and every file is read whole or refused."""

import base64
import json
import os
import resource
import signal
import struct
import subprocess
import unittest
import zlib
from xml.etree import ElementTree

from limits_test import IS_INSTRUMENTED
from support import ProgramTest

KERNEL = '#include "size.inc"\nfloat v[N];\nvoid kernel(void) { for (int i = 0; i < N; i++) v[i] += 1; }\n'
PRODUCT = """machine: toy-accelerator  # small
program: |
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < 2; j++)
      for (int k = 0; k < 2; k++)
        C[i][j] += A[i][k] * B[k][j];
"""
LOOP = "program: for (int i = 0; i < 4; i++) A[i] = 1;\n"


def limited(kind, size):
    return lambda: resource.setrlimit(kind, (size, size))


def png_of(red, green, blue):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIBBBBB", 1, 1, 8, 2, 0, 0, 0))
            + chunk(b"IDAT" + zlib.compress(bytes([0, red, green, blue]))) + chunk(b"IEND"))


class FilesTest(ProgramTest):
    def write(self, name, content):
        (self.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, name):
        return (self.folder / name).read_bytes().decode()

    def snapshot(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*")
                if path.is_file() and not path.relative_to(self.folder).parts[0].startswith(".")}


class OutputsTest(FilesTest):
    def setUp(self):
        super().setUp()
        self.write("k.c", KERNEL)
        self.write("size.inc", "#define N 64\n")
        self.write("product.tile", PRODUCT)

    def test_no_input_is_overwritten(self):
        self.write("steps.csv", "reorder j i\n")
        self.write("my-lesson/a-1-look.svg", "<svg/>")
        (self.folder / "link.csv").symlink_to("experiment.tile")
        (self.folder / "link.pdf").symlink_to("my-lesson/en.md")
        os.link(self.folder / "machine.yaml", self.folder / "hard.csv")
        before = self.snapshot()
        for command in ("tune k.c -o k.c",
                        "tune k.c -o answers/../k.c",
                        "tune k.c -o size.inc",
                        "tune experiment.tile -o machine.yaml",
                        "tune experiment.tile -m toy-cache -o machine.yaml",
                        "tune matmul-tiled -m machine.yaml -o ./machine.yaml",
                        "tune experiment.tile -s steps.csv -o steps.csv",
                        "simulate product.tile --transfers product.tile",
                        "export experiment.tile --view misses -o link.csv",
                        "sweep experiment.tile -o hard.csv",
                        "ladder experiment.tile -s steps.csv -o steps.csv",
                        "lesson handout my-lesson -o link.pdf",
                        "lesson picture my-lesson -o my-lesson/a.svg",
                        "lesson grade answers --lessons my-lesson -o answers/handed-in.yaml",
                        "lesson grade answers --lessons my-lesson -o my-lesson/lesson.yaml"):
            with self.subTest(command):
                self.assertIn("would overwrite the input",
                              self.tilescope(*command.split(), status=2).stderr)
                self.assertEqual(self.snapshot(), before)

    def test_tune_saves_an_experiment_over_itself(self):
        best = self.json_of("tune", "product.tile", "-o", "product.tile")
        self.assertTrue(self.read("product.tile").startswith(PRODUCT))
        self.assertEqual(self.json_of("simulate", "product.tile")["cycles"], best["cycles"])

    def test_tune_writes_no_experiment_over_a_c_file(self):
        before = self.snapshot()
        self.assertIn("the name of a C file",
                      self.tilescope("tune", "product.tile", "-o", "gemm.c", status=2).stderr)
        self.assertEqual(self.snapshot(), before)

    def test_the_output_is_checked_before_the_work(self):
        for command in ("tune experiment.tile -o", "tune product.tile -o", "sweep experiment.tile -o",
                        "scaling experiment.tile -o", "probe -o", "simulate product.tile --transfers",
                        "export experiment.tile --view misses --json -o",
                        "lesson grade answers --lessons my-lesson --json -o"):
            with self.subTest(command):
                done = self.tilescope(*command.split(), "none/out.csv", status=2)
                self.assertIn("Cannot write none/out.csv", done.stderr)
                self.assertEqual(done.stdout, "")

    def test_a_failed_write_still_prints_the_result(self):
        for command, key in (("tune experiment.tile --seconds 0.1 -o", "schedule"),
                             ("tune product.tile -o", "schedule"),
                             ("simulate product.tile --transfers", "cycles"),
                             ("lesson grade answers --lessons my-lesson -o", "grades")):
            with self.subTest(command):
                done = self.tilescope(*command.split(), "/dev/full", "--json", status=2)
                self.assertIn("Cannot write", done.stderr)
                self.assertIn(key, json.loads(done.stdout))

    def test_a_full_disk_leaves_the_old_file(self):
        for name, command in (("old.csv", "simulate product.tile --transfers"),
                              ("old.tile", "tune product.tile -o"),
                              ("old.png", "export experiment.tile --view misses -o")):
            with self.subTest(command):
                self.write(name, "old")
                before = self.snapshot()
                self.tilescope(*command.split(), name, status=2,
                               preexec_fn=limited(resource.RLIMIT_FSIZE, 16))
                self.assertEqual(self.snapshot(), before)

    @unittest.skipIf(IS_INSTRUMENTED, "Instrumented code needs more memory.")
    def test_a_lack_of_memory_leaves_the_old_picture(self):
        # The picture takes 8192 x 8192 x 4 bytes, which is the whole allowance.
        self.write("old.png", "old")
        done = self.tilescope("export", "experiment.tile", "--view", "misses", "--size", "4096x4096",
                              "-o", "old.png", status=3,
                              preexec_fn=limited(resource.RLIMIT_DATA, 256 << 20))
        self.assertIn("not enough memory", done.stderr)
        self.assertEqual(self.read("old.png"), "old")

    @unittest.skipIf(IS_INSTRUMENTED, "Instrumented code needs more memory.")
    def test_a_lack_of_memory_leaves_the_old_pdf(self):
        self.write("old.pdf", "old")
        for view, mebibytes in (("misses", 20), ("misses", 40), ("report", 20), ("report", 64)):
            with self.subTest(view, mebibytes=mebibytes):
                self.tilescope("export", "experiment.tile", "--view", view, "-o", "old.pdf", status=3,
                               preexec_fn=limited(resource.RLIMIT_DATA, mebibytes << 20))
                self.assertEqual(self.read("old.pdf"), "old")

    def test_a_run_needs_no_standard_input(self):
        self.tilescope("run", "experiment.tile", preexec_fn=lambda: os.close(0))

    def interrupted(self, *arguments, meanwhile=lambda: None, status=0):
        """Presses Ctrl-C as soon as the program catches it, and returns the JSON."""
        with subprocess.Popen([self.program, *arguments, "--json"], cwd=self.folder,
                              env=self.environment, stdout=subprocess.PIPE,
                              stderr=subprocess.PIPE) as process:
            def catches_it():
                with open(f"/proc/{process.pid}/status", encoding="ascii") as facts:
                    mask = next(line for line in facts if line.startswith("SigCgt")).split()[1]
                return int(mask, 16) >> (signal.SIGINT - 1) & 1
            while process.poll() is None and not catches_it():
                pass
            meanwhile()
            process.send_signal(signal.SIGINT)
            out, err = process.communicate()
        self.assertEqual(process.returncode, status, err)
        return json.loads(out)

    def test_ctrl_c_keeps_the_best_mapping(self):
        self.write("large.tile", PRODUCT.replace("< 2", "< 960").replace("toy-accelerator", "eyeriss"))
        best = self.interrupted("tune", "large.tile", "--seconds", "200", "-o", "best.tile")
        self.assertLess(best["evaluated"], 200 * 25_000)
        self.assertEqual(self.json_of("simulate", "best.tile")["cycles"], best["cycles"])

    def test_tune_spares_edits_made_during_its_search(self):
        self.write("large.tile", PRODUCT.replace("< 2", "< 960").replace("toy-accelerator", "eyeriss"))
        self.interrupted("tune", "large.tile", "--seconds", "200", "-o", "large.tile", status=2,
                         meanwhile=lambda: self.write("large.tile", PRODUCT))
        self.assertEqual(self.read("large.tile"), PRODUCT)

    def test_ctrl_c_keeps_the_layers_that_are_mapped(self):
        self.write("deep.csv", "Layer,M,N,K\n" + "".join(f"L{m},{m},64,64\n" for m in range(64, 600)))
        plans = self.interrupted("map", "deep.csv")
        self.assertFalse(plans["complete"])
        self.assertEqual(plans["layers"][0]["macs"], 64**3)
        self.assertEqual(plans["cycles"], sum(layer["cycles"] for layer in plans["layers"]))


class ReadingTest(FilesTest):
    READERS = (("experiment.tile", "simulate experiment.tile", "# 행렬"),
               ("machine.yaml", "simulate experiment.tile", "# 캐시"),
               ("steps.txt", "emit matmul-naive -s steps.txt", "# 순서"),
               ("gemm.c", "emit gemm.c", "// 곱셈"),
               ("my-network.csv", "map my-network.csv -m toy-accelerator", "합성곱,2,2,1,1,1,1,1"),
               ("my-lesson/lesson.yaml", "lesson text my-lesson", "# 수업"),
               ("my-lesson/en.md", "lesson text my-lesson", "타일 😀"),
               ("answers/handed-in.yaml", "lesson grade answers --lessons my-lesson", "# 답"))

    def test_unicode_reads_alike(self):
        for name, command, line in self.READERS:
            text = self.read(name) + line + "\n"
            self.write(name, text)
            expected = self.tilescope(*command.split()).stdout
            for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
                with self.subTest(name, encoding=encoding):
                    self.write(name, ("\ufeff" + text.replace("\n", "\r\n")).encode(encoding))
                    self.assertEqual(self.tilescope(*command.split()).stdout, expected)

    def test_other_encodings_are_refused_at_their_line(self):
        for name, command, line in self.READERS:
            text = self.read(name)
            last = text.count("\n") + 1
            for content, place in (((text + line).encode("cp949", "ignore"), last),
                                   ((text + "# café").encode("latin-1"), last),
                                   ((text + "# 가").encode()[:-1], last),
                                   (("\ufeff" + text + "#").encode("utf-16-le")[:-1], last),
                                   (text.encode("utf-16-le"), 1),
                                   (text.encode("utf-32"), 1)):
                with self.subTest(name, content=content[-8:]):
                    self.write(name, content)
                    # One student's file does not stop the grading of the others.
                    done = self.tilescope(*command.split(), status=0 if "grade" in command else 2)
                    self.assertRegex(done.stderr, f"{name.split('/')[-1]}:{place}:.*not UTF-")
            self.write(name, text)

    def test_utf_16_is_saved_with_its_comments(self):
        self.write("product.tile", ("# 행렬 곱셈\n" + PRODUCT).encode("utf-16"))
        self.tilescope("tune", "product.tile", "-o", "product.tile")
        self.assertTrue(self.read("product.tile").startswith("# 행렬 곱셈\n"))

    def test_escapes_give_utf_8(self):
        self.write("a.tile", 'title: "가\\_b\\Nc\\xa0"\n' + LOOP)
        self.assertIn("가\u00a0b\ufffdc\u00a0", self.tilescope("simulate", "a.tile").stdout)

    def test_text_after_the_document_is_refused(self):
        for text, words in ((LOOP + "---\nschedule: unroll i\n", "2:1: .*---"),
                            (LOOP + "--- unroll i\n", "2:1: .*---"),
                            ("---\n" + LOOP + "---\n---\n: [ }\n", "3:1: .*---"),
                            (LOOP + "...\nschedule: unroll i\n", "3:1: .*has ended"),
                            ("  " + LOOP + "schedule: unroll i\n", "2:1: .*has ended"),
                            ('{"program": "A[0] = 1;"}\n{"schedule": ""}\n', "2:1: .*has ended"),
                            ('{"program": "A[0] = 1;"},\n', "1:25: .*has ended")):
            with self.subTest(text):
                self.write("a.tile", text)
                self.assertRegex(self.tilescope("check", "a.tile", status=2).stderr, words)
        for name, command, _ in self.READERS:
            if name.endswith(".yaml"):
                with self.subTest(name):
                    self.write(name, self.read(name) + "---\nmore: 1\n")
                    done = self.tilescope(*command.split(), status=0 if "grade" in command else 2)
                    self.assertIn("second document", done.stderr)
                    self.write(name, self.read(name).removesuffix("---\nmore: 1\n"))

    def test_bare_markers_are_fine(self):
        for text in ("# Mine.\n---\n" + LOOP, "%YAML 1.2\n---\n" + LOOP + "...\n",
                     LOOP + "--- # The end.\n\n# Really.\n",
                     "program: |\n  /*\n  ---\n  */ A[0] = 1;\n"):
            with self.subTest(text):
                self.write("a.tile", text)
                self.tilescope("check", "a.tile")


class PicturesTest(FilesTest):
    def test_control_characters_break_no_output(self):
        self.write("a.tile", 'title: "a\\x01\\e[2J\\0\\uffffb"\n'
                   'machine: {kind: cpu, levels: [{name: "L\\b1", size: 64, line: 16, ways: 2}]}\n' + LOOP)
        for view in ("misses", "movement", "window"):
            with self.subTest(view):
                self.tilescope("export", "a.tile", "--view", view, "-o", "a.svg")
                ElementTree.parse(self.folder / "a.svg")
        self.tilescope("export", "a.tile", "--view", "misses", "-o", "a.csv")
        for text in (self.read("a.csv"), self.tilescope("simulate", "a.tile").stdout):
            self.assertIn("L\ufffd1", text)
            self.assertNotRegex(text, "[\x00-\x08\x1b]")

    def drawn(self, inside, before=""):
        """The window at a step whose picture holds this."""
        self.write("my-lesson/p.svg", before + '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 99 99" '
                   f'xmlns:xlink="http://www.w3.org/1999/xlink">\n<rect width="9" height="9"/>{inside}</svg>')
        self.tilescope("lesson", "picture", "my-lesson", "--step", "look", "-o", "shot.png")
        return (self.folder / "shot-1-look.png").read_bytes()

    def test_a_lesson_draws_no_outside_file(self):
        def image(reference):
            return f'<image width="50" height="50" xlink:href="{reference}"/>'

        def embedded(content):
            return image("data:image/png;base64," + base64.b64encode(content).decode())

        secret = self.folder / "secret.png"
        self.write("my-lesson/lesson.yaml",
                   self.read("my-lesson/lesson.yaml").replace("look:\n", "look:\n    picture: p.svg\n"))
        self.write("my-lesson/en.md",
                   self.read("my-lesson/en.md").replace("times.", f"times. ![x]({secret})"))
        blank = self.drawn("")
        secret.write_bytes(png_of(255, 0, 255))
        self.write("secret.css", "rect { fill: red }")
        self.assertNotEqual(self.drawn(embedded(secret.read_bytes())), blank)
        self.tilescope("lesson", "verify", "my-lesson")

        nested = f'<svg width="50" height="50">{image(secret)}</svg>'.encode()
        self.assertEqual(
            self.drawn(image(secret) + image("secret.png") + image("&e;") + embedded(nested),
                       '<?xml-stylesheet type="text/css" href="secret.css"?>'
                       f'<!DOCTYPE svg [<!ENTITY e "{secret}">]>'), blank)
        self.assertRegex(self.tilescope("lesson", "verify", "my-lesson", status=2).stderr,
                         "p.svg:2:.*cannot use another file")

        (self.folder / "my-lesson/p.svg").rename(self.folder / "secret.svg")
        (self.folder / "my-lesson/p.svg").symlink_to("../secret.svg")
        self.assertIn("outside the lesson", self.tilescope(
            "lesson", "handout", "my-lesson", "-o", "paper.pdf", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
