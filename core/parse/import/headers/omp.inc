// A file's own OpenMP code is read as one thread runs it.
#pragma once
#include <stddef.h>
__C_BEGIN
double omp_get_wtime(void);
void omp_set_num_threads(int), omp_set_dynamic(int);
static inline int omp_get_thread_num(void) { return 0; }
static inline int omp_get_num_threads(void) { return 1; }
static inline int omp_get_max_threads(void) { return 1; }
static inline int omp_get_num_procs(void) { return 1; }
__C_END
