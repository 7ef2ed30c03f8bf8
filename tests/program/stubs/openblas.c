// An OpenBLAS that chooses its kernels as it is loaded, and computes nothing. The test defines
// OWN_CHOICE and MAX_THREADS.
#define _GNU_SOURCE
#include "log.h"

#include <sched.h>

static const char* kernels;
static int threads = 1;

__attribute__((constructor)) static void chooseKernels(void)
{
    kernels = getenv("OPENBLAS_CORETYPE") ? getenv("OPENBLAS_CORETYPE") : OWN_CHOICE;
}

const char* openblas_get_config(void) { return "OpenBLAS 0.3.21 DYNAMIC_ARCH"; }
const char* openblas_get_corename(void) { return kernels; }
int openblas_get_num_threads(void) { return threads; }
void openblas_set_num_threads(int count) { threads = count < MAX_THREADS ? count : MAX_THREADS; }

void cblas_sgemm(void)
{
    cpu_set_t cpus;
    sched_getaffinity(0, sizeof cpus, &cpus);
    LOG("sgemm on %d CPUs", CPU_COUNT(&cpus));
}
