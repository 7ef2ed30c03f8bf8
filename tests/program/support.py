"""Runs the program, $TILESCOPE, in a folder and a home that go when the test ends."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("TILESCOPE", SOURCE / "build/bin/tilescope")).resolve()


class ProgramTest(unittest.TestCase):
    """The folder starts with a copy of samples/."""

    program = PROGRAM

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(SOURCE / "tests/program/samples", self.folder, dirs_exist_ok=True)
        own = ("XDG_", "QT_", "DISPLAY", "WAYLAND_DISPLAY")
        self.environment = {name: value for name, value in os.environ.items()
                            if not name.startswith(own)} | {"HOME": str(self.folder)}

    def tilescope(self, *arguments, status=0, **options):
        options.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run([self.program, *arguments], cwd=self.folder, env=self.environment,
                              stderr=subprocess.PIPE, encoding="utf-8", check=False, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def json_of(self, *arguments):
        return json.loads(self.tilescope(*arguments, "--json").stdout)

    def experiment(self, program, schedule="", machine="toy-cache"):
        """Writes an experiment, in place of the last one, and returns its file's name."""
        (self.folder / "written.tile").write_text(
            json.dumps({"machine": machine, "program": program, "schedule": schedule}))
        return "written.tile"
