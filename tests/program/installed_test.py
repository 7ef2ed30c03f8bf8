"""Installs the build, moves it elsewhere, and has it do each of its main jobs."""

import configparser
import os
import re
import subprocess
import unittest
from xml.etree import ElementTree

from support import PROGRAM, ProgramTest


class InstalledTest(ProgramTest):
    def setUp(self):
        super().setUp()
        # With a component's name, the manifest of a real installation is left alone.
        subprocess.run([os.environ.get("CMAKE", "cmake"), "--install", PROGRAM.parents[1],
                        "--prefix", self.folder / "first", "--component", "Unspecified"],
                       stdout=subprocess.DEVNULL, check=True)
        self.prefix = (self.folder / "first").rename(self.folder / "moved here")
        self.program = self.prefix / "bin/tilescope"

    def test_does_its_main_jobs(self):
        self.assertEqual(self.json_of("simulate", "experiment.tile")["levels"][0]["misses"], 56)
        self.assertTrue(self.json_of("run", "experiment.tile")["correct"])
        self.assertIn("C[i][j] +=", self.tilescope("emit", "gemm.c", "--as", "nest").stdout)
        self.assertIn("tiling", [one["name"] for one in self.json_of("lesson", "list")["lessons"]])
        self.assertRegex(self.tilescope("check", "stencil", "--language", "ko").stdout, "[가-힣]")
        self.tilescope("export", "stencil", "--view", "window", "-o", "window.png")
        self.assertTrue((self.folder / "window.png").read_bytes().startswith(b"\x89PNG"))

    def test_the_runner_needs_few_libraries(self):
        needed = subprocess.run(["ldd", self.prefix / "bin/tilescope-runner"], check=True,
                                stdout=subprocess.PIPE, encoding="utf-8").stdout
        self.assertNotRegex(needed, "libQt|libisl|libyaml|libmuparser")

    def test_the_desktop_opens_tile_files_with_it(self):
        share = self.prefix / "share"
        desktop = configparser.ConfigParser(interpolation=None)
        desktop.read(share / "applications/tilescope.desktop", encoding="utf-8")
        entry = desktop["Desktop Entry"]
        kind = ElementTree.parse(share / "mime/packages/tilescope.xml").find("{*}mime-type")
        self.assertEqual(kind.find("{*}glob").get("pattern"), "*.tile")
        self.assertIn(kind.get("type"), entry["MimeType"].split(";"))
        self.assertTrue((self.prefix / "bin" / entry["Exec"].split()[0]).is_file())
        self.assertTrue((share / f"icons/hicolor/scalable/apps/{entry['Icon']}.svg").is_file())

    def test_the_manual_page_names_every_command(self):
        page = (self.prefix / "share/man/man1/tilescope.1").read_text()
        listed = self.tilescope("--help").stdout.split("Subcommands:")[1]
        for command in re.findall(r"^  (\w+)", listed, re.MULTILINE):
            self.assertRegex(page, rf"\n\.BR? .*\b{command}\b")


if __name__ == "__main__":
    unittest.main()
