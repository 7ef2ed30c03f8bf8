"""Other GPUs, drivers and installations of CUDA, all made of stubs."""

import json
import sys
import unittest

from setup_support import SetupTest
from support import SOURCE

WRONG = REFUSED = 1  # The stub's kernels compute nothing.
LACKS_SOMETHING = 3
GPUS = {"GTX 1080": (61, 48), "Tesla T4": (75, 64), "RTX 3080": (86, 99), "RTX 4090": (89, 99),
        "H100": (90, 227), "Future": (990, 99)}
# The minor versions are made up, so that no installed library can stand in for a stub.
ARCHITECTURES = {12: "50,61,75,80,86,89,90", 13: "75,80,86,89,90,120"}
SMALL = ("matmul-cuda", "-D", "N=32", "--no-library")


class GpuSetupsTest(SetupTest):
    def setUp(self):
        super().setUp()
        # These hide whatever is really installed.
        self.environment["CUDA_HOME"] = str(self.folder / "toolkit")
        self.script("bin/python3", f'exec "{sys.executable}" -S "$@"')
        self.script("bin/nvcc", "exit 1")
        self.stub(None, "lib/libcublas.so")
        self.nvrtc("lib", 13, 70)
        for name in ("libnvrtc.so", "libnvrtc.so.12"):
            (self.folder / "lib" / name).symlink_to("libnvrtc.so.13")

    def gpu(self, name, driver=13000, l2_bytes=4 << 20):
        architecture, shared_kib = GPUS[name]
        self.stub("cuda.c", "lib/libcuda.so.1", NAME=f'"{name}"', ARCHITECTURE=architecture,
                  SHARED_BYTES=shared_kib * 1024, L2_BYTES=l2_bytes, DRIVER=driver)

    def nvrtc(self, folder, major, minor, has_builtins=True):
        self.stub("nvrtc.c", f"{folder}/libnvrtc.so.{major}", MAJOR=major, MINOR=minor,
                  ARCHITECTURES=ARCHITECTURES[major])
        if has_builtins:
            self.stub(None, f"{folder}/libnvrtc-builtins.so.{major}.{minor}")

    def launched(self, *arguments):
        """The JSON of a run that got as far as launching its kernel, and the stubs' log."""
        self.take_log()
        done = self.tilescope("run", *arguments, "--json", status=WRONG)
        log = self.take_log()
        self.assertIn("launch", log, done.stderr)
        return json.loads(done.stdout), log

    def test_doctor_and_run_agree_on_a_compiler_that_does_not_suit(self):
        for gpu, driver, words, remedy in (
            ("GTX 1080", 13000, "NVRTC 13.70 no longer supports GTX 1080, which has compute "
             "capability 6.1.", "nvidia-cuda-nvrtc-cu12"),
            ("Tesla T4", 12040, "driver is too old for NVRTC 13.70: it supports only CUDA 12.4.",
             "update the driver"),
            ("Future", 13000, "NVRTC 13.70 is too old for Future", "newer CUDA toolkit"),
        ):
            with self.subTest(gpu):
                self.gpu(gpu, driver)
                doctor = self.json_of("doctor")
                self.assertFalse(doctor["runs_gpu"])
                for said in (doctor["parts"]["nvrtc"]["remedy"],
                             self.tilescope("run", *SMALL, status=LACKS_SOMETHING).stderr,
                             self.tilescope("probe", "gpu", status=LACKS_SOMETHING).stderr):
                    self.assertIn(words, said)
                    self.assertIn(remedy, said)
                    self.assertNotIn("smaller", said)

    def test_such_a_gpu_leaves_ptx_and_recordings(self):
        self.gpu("GTX 1080")
        self.tilescope("emit", "matmul-cuda", "--as", "ptx")
        self.assertEqual(self.json_of("run", "matmul-cuda", "--recorded")["source"], "recorded")

    def test_a_probe_names_an_nvcc_that_does_not_suit(self):
        self.gpu("GTX 1080")
        self.script("toolkit/bin/nvcc", 'case $1 in --version) echo "release 13.0, V13.0.88";;\n'
                                        "--list-gpu-arch) echo compute_75 compute_90;; esac")
        self.assertIn("nvcc 13.0 no longer supports GTX 1080",
                      self.tilescope("probe", "streams").stderr)

    def test_a_driver_runs_every_cuda_of_its_major_version(self):
        self.gpu("Tesla T4", driver=13000)
        self.assertTrue(self.json_of("doctor")["runs_gpu"])
        self.launched(*SMALL)

    def test_nvrtc_from_conda_and_pip(self):
        # The NVRTC on the loader's path is too new for this GPU.
        self.gpu("GTX 1080")
        packages = "lib/python3.11/site-packages"
        for minor, (variable, prefix, folder) in enumerate((
            ("CONDA_PREFIX", "conda", "lib"),
            ("CONDA_PREFIX", "pip in [conda]", f"{packages}/nvidia/cuda_nvrtc/lib"),
            ("CUDA_HOME", "conda as home", "targets/x86_64-linux/lib"),
            ("VIRTUAL_ENV", "venv", f"{packages}/nvidia/cuda_nvrtc/lib"),
            ("PYTHONPATH", "user", "nvidia/cu12/lib"),
        ), start=70):
            with self.subTest(prefix):
                self.nvrtc(f"{prefix}/{folder}", 12, minor)
                before = self.environment
                self.environment = before | {variable: str(self.folder / prefix)}
                try:
                    self.assertIn(f"compile with 12.{minor}", self.launched(*SMALL)[1])
                finally:
                    self.environment = before

    def test_nvrtc_without_its_builtins_is_not_found(self):
        self.gpu("H100")
        self.nvrtc("toolkit/lib64", 13, 71, has_builtins=False)
        self.assertFalse(self.json_of("doctor")["runs_gpu"])
        self.assertIn("libnvrtc-builtins.so.13.71",
                      self.tilescope("run", *SMALL, status=LACKS_SOMETHING).stderr)

    def test_another_nvrtc_compiles_anew(self):
        self.gpu("H100")
        self.assertIn("compile with 13.70", self.launched(*SMALL)[1])
        self.assertNotIn("compile with 13.70", self.launched(*SMALL)[1])
        self.nvrtc("lib", 13, 71)
        self.assertIn("compile with 13.71", self.launched(*SMALL)[1])

    def test_every_example_runs_or_says_why_not(self):
        examples = [path.stem for path in SOURCE.glob("resources/examples/*.tile")
                    if "block.x" in path.read_text()]
        self.assertIn("matmul-tensor-cores", examples)
        # Three stages of 128 x 72 and 64 x 264 halves.
        refusals = {"Tesla T4": "compute capability 8.0 or higher, and Tesla T4 has 7.5.",
                    "RTX 3080": "156,672 bytes of shared memory, and RTX 3080 allows 101,376."}
        for gpu, words in refusals.items():
            self.gpu(gpu)
            for example in examples:
                with self.subTest(gpu=gpu, example=example):
                    arguments = (example, "-D", "N=256", "--no-library")
                    if example == "matmul-tensor-cores":
                        self.assertIn(words,
                                      self.tilescope("run", *arguments, status=REFUSED).stderr)
                    else:
                        self.assertEqual(self.launched(*arguments)[0]["device"], gpu)

    def test_the_tensor_core_example_fits_as_its_comment_says(self):
        self.gpu("RTX 4090")
        self.launched("matmul-tensor-cores", "-D", "N=256", "-D", "BK=32", "--no-library")

    def test_predictions_use_the_gpu_that_ran(self):
        def operations_per_byte(l2_bytes):
            self.gpu("Tesla T4", l2_bytes=l2_bytes)
            run, _ = self.launched("matmul-cuda", "-D", "N=256", "--no-library", "--roofline")
            return run["roofline"]["levels"][-1]["operations_per_byte"]

        # In a large L2, A and B are read once, and C is read and written once.
        once = 2 * 256**3 / (4 * 4 * 256**2)
        self.assertAlmostEqual(operations_per_byte(4 << 20), once)
        self.assertLess(operations_per_byte(16 << 10), 0.9 * once)


if __name__ == "__main__":
    unittest.main()
