"""The real NVRTC compiles every example for a GPU. That needs no GPU.

Without NVRTC, ctest lists this test as skipped, which it cannot do for the classes of
kernels_tests. If $TILESCOPE_REQUIRE_NVRTC is set, as in CI, the test fails instead.
"""

import os
import re
import sys
import unittest

from support import SOURCE, ProgramTest

SKIPPED = 77  # As SKIP_RETURN_CODE in CMakeLists.txt.


class NvrtcTest(ProgramTest):
    def test_every_example_for_a_gpu_compiles(self):
        nvrtc = self.json_of("doctor")["parts"]["nvrtc"]
        if not nvrtc["found"]:
            reason = f"NVRTC was not found. {nvrtc['remedy']}"
            self.assertFalse("TILESCOPE_REQUIRE_NVRTC" in os.environ, reason)
            self.skipTest(reason)
        examples = [path.stem for path in sorted((SOURCE / "resources/examples").glob("*.tile"))
                    if re.search(r"bind .* (block|thread)\.", path.read_text())]
        self.assertIn("matmul-cuda", examples)
        for example in examples:
            with self.subTest(example):
                self.assertIn(".entry ", self.tilescope("emit", example, "--as", "ptx").stdout)


if __name__ == "__main__":
    result = unittest.main(exit=False, verbosity=2).result
    sys.exit(SKIPPED if result.skipped else not result.wasSuccessful())
