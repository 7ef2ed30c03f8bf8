"""Makes other people's computers out of stubs and environment variables."""

import os
import subprocess

from support import SOURCE, ProgramTest

PARALLEL_PRODUCT = """
program: |
  float A[32][32], B[32][32], C[32][32];
  for (int i = 0; i < 32; i++) for (int j = 0; j < 32; j++) for (int k = 0; k < 32; k++)
    C[i][j] += A[i][k] * B[k][j];
schedule: parallel i
"""


class SetupTest(ProgramTest):
    """The folders bin/ and lib/ come first on the shell's and the loader's paths."""

    def setUp(self):
        super().setUp()
        own = ("OMP_", "GOMP_", "OPENBLAS_", "HWLOC_", "CUDA_", "CONDA_", "VIRTUAL_ENV", "PYTHON")
        self.environment = {name: value for name, value in self.environment.items()
                            if not name.startswith(own)}
        self.environment |= {"PATH": f"{self.folder}/bin:{os.environ['PATH']}",
                             "LD_LIBRARY_PATH": f"{self.folder}/lib",
                             "STUB_LOG": f"{self.folder}/log"}
        self.write("log", "")
        self.write("product.tile", PARALLEL_PRODUCT)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def script(self, name, text):
        path = self.write(name, "#!/bin/sh\n" + text)
        path.chmod(0o755)
        return path

    def stub(self, source, name, **macros):
        """Builds a shared library from stubs/SOURCE, or an empty one."""
        path = self.write(name, "")
        subprocess.run(["cc", "-shared", "-fPIC", f"-Wl,-soname,{path.name}", "-o", path, "-xc",
                        *(f"-D{macro}={value}" for macro, value in macros.items()),
                        SOURCE / "tests/program/stubs" / source if source else os.devnull],
                       check=True)

    def take_log(self):
        """The lines that the stubs have logged since the last call."""
        lines = (self.folder / "log").read_text().splitlines()
        self.write("log", "")
        return lines
