"""Other processors, libraries, compilers, environments and logins."""

import os
import re
import shutil
import unittest
from pathlib import Path

from setup_support import SetupTest

CPUS = os.sched_getaffinity(0)
FLAGS = set(Path("/proc/cpuinfo").read_text().split())
SSE_KERNELS = ("Prescott", "Barcelona", "Core2", "Nehalem")
EPYC = "package:1 l3:8(size=33554432) l2:8(size=1048576) l1d:1(size=32768) core:1 pu:2"

# Each of 64 iterations reads the same 256 lines, and writes one line of its own.
SHARED_READS = """
program: |
  float X[4096], Y[64][16];
  for (int i = 0; i < 64; i++) for (int j = 0; j < 4096; j++) Y[i][0] += X[j];
schedule: parallel i
"""


def reads_twice(kibibytes):
    return (f"program: 'float X[{kibibytes * 256}], s[1]; for (int r = 0; r < 2; r++) "
            f"for (int j = 0; j < {kibibytes * 16}; j++) s[0] += X[16 * j];'")


def hwloc_object(kind, cpus, children="", attributes=""):
    mask = hex(sum(1 << cpu for cpu in cpus))
    return (f'<object type="{kind}" cpuset="{mask}" complete_cpuset="{mask}" nodeset="0x1" '
            f'complete_nodeset="0x1" {attributes}>\n{children}</object>\n')


def hwloc_cache(level, kibibytes, cpus, children):
    return hwloc_object(f"L{level}Cache", cpus, children,
                        f'cache_size="{kibibytes * 1024}" depth="{level}" cache_linesize="64" '
                        f'cache_associativity="8" cache_type="{int(level == 1)}"')


def hwloc_core(l1_kibibytes, cpus):
    threads = "".join(hwloc_object("PU", [cpu], "", f'os_index="{cpu}"') for cpu in cpus)
    return hwloc_cache(1, l1_kibibytes, cpus, hwloc_object("Core", cpus, threads))


def hybrid_xml():
    """Eight small cores, four to an L2, and then two large ones with two threads each."""
    cpus = range(12)
    small = "".join(hwloc_cache(2, 2048, group, "".join(hwloc_core(32, [cpu]) for cpu in group))
                    for group in (cpus[0:4], cpus[4:8]))
    large = "".join(hwloc_cache(2, 1280, pair, hwloc_core(48, pair))
                    for pair in (cpus[8:10], cpus[10:12]))
    machine = hwloc_object("Machine", cpus, hwloc_object("NUMANode", cpus, "", 'os_index="0"')
                           + hwloc_cache(3, 12288, cpus, small + large),
                           'allowed_cpuset="0xfff" allowed_nodeset="0x1"')
    return ('<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE topology SYSTEM "hwloc2.dtd">\n'
            f'<topology version="2.0">\n{machine}</topology>\n')


class OpenBlasTest(SetupTest):
    def openblas(self, own_choice, most_threads=64):
        self.stub("openblas.c", "lib/libopenblas.so.0", OWN_CHOICE=f'"{own_choice}"',
                  MAX_THREADS=most_threads)

    def reference(self, *arguments):
        return self.json_of("run", "product.tile", *arguments).get("reference")

    @unittest.skipUnless("avx2" in FLAGS, "The processor has no AVX2.")
    def test_sse_kernels_are_replaced(self):
        self.openblas("Prescott")
        newest = "SkylakeX" if "avx512vl" in FLAGS else "Haswell"
        self.assertEqual(self.reference()["kernels"], newest)
        self.assertIn(newest, self.json_of("doctor")["parts"]["openblas"]["detail"])

    @unittest.skipUnless("avx2" in FLAGS, "The processor has no AVX2.")
    def test_the_installed_library_runs_no_sse_kernels(self):
        self.environment["OPENBLAS_CORETYPE"] = "Prescott"
        reference = self.reference()
        if not reference:
            self.skipTest("OpenBLAS is not installed.")
        self.assertNotIn(reference["kernels"], SSE_KERNELS)

    def test_a_good_choice_is_kept(self):
        self.openblas("SapphireRapids")
        self.assertEqual(self.reference()["kernels"], "SapphireRapids")
        self.environment["OPENBLAS_CORETYPE"] = "Cooperlake"
        self.assertEqual(self.reference()["kernels"], "Cooperlake")

    def test_every_share_names_the_kernels_and_too_few_threads(self):
        self.openblas("Cooperlake")
        self.assertEqual(self.reference("--threads", "3")["threads"], 3)
        self.assertIn("OpenBLAS (Cooperlake)", self.tilescope("run", "product.tile").stdout)
        self.openblas("Cooperlake", most_threads=1)
        for command in ("run", "ladder"):
            self.assertIn("OpenBLAS (Cooperlake, one thread)",
                          self.tilescope(command, "product.tile", "--threads", "2").stdout)

    @unittest.skipUnless(len(CPUS) > 1, "There is only one CPU.")
    def test_openmp_variables_pin_nothing(self):
        self.openblas("Cooperlake")
        threads = self.json_of("run", "product.tile")["threads"]
        [unpinned] = set(self.take_log())
        self.assertNotEqual(unpinned, "sgemm on 1 CPUs")
        before = self.environment
        for name, value in (("OMP_PROC_BIND", "true"), ("OMP_PLACES", "threads"),
                            ("GOMP_CPU_AFFINITY", str(min(CPUS)))):
            with self.subTest(name):
                self.environment = before | {name: value}
                self.assertEqual(self.json_of("run", "product.tile")["threads"], threads)
                self.assertEqual(set(self.take_log()), {unpinned})


class HostTest(SetupTest):
    def cores(self, **options):
        return re.search(r"Cores: (.*?)\. ", self.tilescope("doctor", **options).stdout)[1]

    def misses(self, experiment, *arguments):
        self.write("host.tile", experiment)
        return [level["misses"]
                for level in self.json_of("simulate", "host.tile", *arguments)["levels"]]

    def test_each_die_has_an_l3_and_hyperthreads_are_no_cores(self):
        self.environment["HWLOC_SYNTHETIC"] = EPYC
        self.assertEqual(self.misses(SHARED_READS), [64 * 257, 64 * 257, 8 * 256 + 64])
        self.assertEqual(self.cores(), "64")

    def test_each_kind_of_core_is_a_machine(self):
        self.environment["HWLOC_XMLFILE"] = str(self.write("hybrid.xml", hybrid_xml()))
        self.assertEqual(self.misses(SHARED_READS), [2 * 256 + 64, 2 * 256 + 64, 256 + 64])
        self.assertEqual(self.misses(SHARED_READS, "-m", "host-2"),
                         [8 * 256 + 64, 2 * 256 + 64, 256 + 64])
        # 40 KiB fit only the large cores' L1.
        self.assertEqual(self.misses(reads_twice(40))[0], 640 + 1)
        self.assertEqual(self.misses(reads_twice(40), "-m", "host-2")[0], 2 * 640 + 1)
        self.assertIn("several kinds of core", self.tilescope("simulate", "host.tile").stderr)
        self.assertEqual(self.json_of("run", "product.tile")["threads"], 2)
        self.assertEqual(self.cores(), "2 of the fastest kind, which runs use, and 8 others")

    def test_hidden_caches_are_said_to_be_assumed(self):
        self.environment["HWLOC_SYNTHETIC"] = "core:2 pu:1"
        self.assertIn("does not report its caches",
                      self.tilescope("simulate", "product.tile").stderr)

    def test_an_affinity_mask_limits_the_cores(self):
        self.assertEqual(self.cores(preexec_fn=lambda: os.sched_setaffinity(0, {max(CPUS)})), "1")

    @unittest.skipUnless({0, 1} <= CPUS, "CPUs 0 and 1 are not allowed.")
    def test_a_mask_counts_the_cores_under_it(self):
        for topology, cores in (("core:4 pu:2", "1"), ("core:8 pu:1", "2")):
            self.environment |= {"HWLOC_SYNTHETIC": topology, "HWLOC_THISSYSTEM": "1"}
            self.assertEqual(self.cores(preexec_fn=lambda: os.sched_setaffinity(0, {0, 1})), cores)

    def test_cgroups_limit_cores_and_memory(self):
        self.environment |= {"HWLOC_SYNTHETIC": EPYC, "HWLOC_COMPONENTS": "synthetic,stop"}
        for name, groups, files, threads in (
            ("v2, limited by a parent", "0::/jobs/17\n",
             {"jobs/cpu.max": "350000 100000", "jobs/17/cpu.max": "max 100000",
              "jobs/17/memory.max": "67108864"}, 3),
            ("v1, in a container", "5:memory:/docker/a\n4:cpu,cpuacct:/docker/a\n0::/\n",
             {"cpu/cpu.cfs_quota_us": "50000", "cpu/cpu.cfs_period_us": "100000",
              "memory/memory.limit_in_bytes": "67108864"}, 1),
        ):
            with self.subTest(name):
                self.environment["HWLOC_FSROOT"] = str(self.folder / name)
                self.write(f"{name}/proc/self/cgroup", groups)
                for file, text in files.items():
                    self.write(f"{name}/sys/fs/cgroup/{file}", text + "\n")
                self.assertEqual(self.json_of("run", "product.tile")["threads"], threads)
                self.assertEqual(self.misses(SHARED_READS)[0], threads * 256 + 64)
                self.assertIn("Memory: 64 MiB", self.tilescope("doctor").stdout)


class ToolsTest(SetupTest):
    def test_another_version_of_the_compiler_compiles_anew(self):
        def compilations(version):
            self.environment["CC"] = str(self.script(
                "bin/my-cc", f'[ "$1" = --version ] && exec echo {version}\n'
                             'echo compile >> "$STUB_LOG"; exec cc "$@"'))
            self.tilescope("run", "product.tile", "--no-library")
            return len(self.take_log())

        first = compilations("12.2")
        self.assertGreater(first, 0)
        self.assertEqual(compilations("12.2"), 0)
        self.assertEqual(compilations("12.3"), first)

    def test_via_takes_any_shell_command_and_any_banner(self):
        self.script("lab/login", 'printf %s "$1"; shift; exec "$@"')
        for via in ("lab/login 'Welcome to lab'", "lab/login '{ lab } {\"motd\": 1}'",
                    "lab/login '{ lab }\n'", "cd lab && ./login ''", "cd lab; A=1 ./login '' ",
                    "cd lab &&", "sh -c 'cd lab && tilescope-runner'"):
            with self.subTest(via):
                self.tilescope("run", "product.tile", "--via", via, timeout=60)

    def test_a_stuck_command_is_ended(self):
        self.script("lab/stuck", 'echo $$ > ../pid; "$@"; exec sleep 600')
        self.tilescope("run", "product.tile", "--via", "cd lab && ./stuck", timeout=60)
        self.assertFalse(Path("/proc", (self.folder / "pid").read_text().strip()).exists())

    def test_the_mpi_probes_run_on_each_open_mpi(self):
        """$TILESCOPE_OTHER_MPI may name the bin folder of a second installation."""
        folders = [Path(mpirun).parent for mpirun in [shutil.which("mpirun")] if mpirun]
        folders += filter(None, [os.environ.get("TILESCOPE_OTHER_MPI")])
        if not folders:
            self.skipTest("Open MPI is not installed.")
        for folder in folders:
            self.environment["PATH"] = f"{folder}:{os.environ['PATH']}"
            for probe in ("mpi-halo", "mpi-matmul"):
                with self.subTest(folder=folder, probe=probe):
                    self.assertEqual(self.json_of("probe", probe, "--threads", "3")["threads"], 3)

    def test_each_open_mpi_gets_the_options_that_it_takes(self):
        self.script("bin/mpicc", 'for last; do :; done; [ $# = 1 ] || echo built > "$last"')
        for version, transport, has_loopback in (("4.1.4", "vader", True), ("5.0.8", "sm", False)):
            self.script("bin/mpirun", f'[ $# = 1 ] && exec echo "mpirun (Open MPI) {version}"\n'
                                      'echo "$@" >> "$STUB_LOG"; exit 1')
            self.tilescope("probe", "mpi-halo", status=1)
            [options] = self.take_log()
            self.assertIn(f"btl self,{transport} ", options)
            self.assertEqual("if_include" in options, has_loopback)


if __name__ == "__main__":
    unittest.main()
