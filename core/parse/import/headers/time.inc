// <time.h> and <sys/time.h>.
#pragma once
#include <stddef.h>
__C_BEGIN
typedef long time_t, clock_t;
struct timeval { long tv_sec, tv_usec; };
struct timespec { long tv_sec, tv_nsec; };
struct timezone { int tz_minuteswest, tz_dsttime; };
#define CLOCKS_PER_SEC 1000000L
#define CLOCK_REALTIME 0
#define CLOCK_MONOTONIC 1
#define CLOCK_PROCESS_CPUTIME_ID 2
#define CLOCK_THREAD_CPUTIME_ID 3
#define CLOCK_MONOTONIC_RAW 4
time_t time(time_t*);
__ANYWHERE clock_t clock(void);
double difftime(time_t, time_t);
int gettimeofday(struct timeval*, void*), clock_gettime(int, struct timespec*);
__C_END
#ifdef __cplusplus
namespace std { using ::time; using ::clock; using ::time_t; using ::clock_t; }
#endif
