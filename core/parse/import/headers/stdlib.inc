#pragma once
#include <stddef.h>
__C_BEGIN
typedef unsigned uint;
typedef unsigned short ushort;
typedef unsigned long ulong;
#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647
__ANYWHERE void* malloc(size_t);
__ANYWHERE void* calloc(size_t, size_t);
__ANYWHERE void free(void*);
__ANYWHERE void abort(void);
__ANYWHERE int abs(int);
__ANYWHERE long labs(long);
__ANYWHERE long long llabs(long long);
__ANYWHERE int rand(void);
void *realloc(void*, size_t), *aligned_alloc(size_t, size_t);
void exit(int), srand(unsigned), _mm_free(void*);
void qsort(void*, size_t, size_t, int (*)(const void*, const void*));
int atoi(const char*), system(const char*);
long atol(const char*), strtol(const char*, char**, int);
long long atoll(const char*), strtoll(const char*, char**, int);
unsigned long strtoul(const char*, char**, int), strtoull(const char*, char**, int);
double atof(const char*), strtod(const char*, char**);
char* getenv(const char*);

static inline void* memalign(size_t alignment, size_t bytes) { return aligned_alloc(alignment, bytes); }
static inline void* _mm_malloc(size_t bytes, size_t alignment) { return aligned_alloc(alignment, bytes); }
static inline int posix_memalign(void** to, size_t alignment, size_t bytes) { return *to = aligned_alloc(alignment, bytes), 0; }
static inline long random(void) { return (long)rand(); }
static inline void srandom(unsigned seed) { srand(seed); }

// The generator that POSIX specifies, which glibc starts at 0.
static unsigned long drand48_state = 0;
static inline void srand48(long seed) {
  drand48_state = (unsigned long)(unsigned)seed << 16 | 0x330E;
}
static inline double drand48(void) {
  drand48_state = (drand48_state * 0x5DEECE66DUL + 11) & 0xFFFFFFFFFFFFUL;
  return drand48_state / 281474976710656.0;
}
__C_END
#ifdef __cplusplus
namespace std {
using ::malloc; using ::calloc; using ::free; using ::aligned_alloc; using ::abort; using ::exit;
using ::abs; using ::rand; using ::srand; using ::atoi; using ::atol; using ::atof; using ::strtol;
using ::strtoul; using ::getenv;
}
#endif
