// SSE, AVX and AVX-512. lanes.inc is added once for each vector type.
#pragma once
#include <stdlib.h>
#define __LANES(T, name, bytes) typedef T name __attribute__((vector_size(bytes)));
__LANES(float, __m128, 16) __LANES(float, __m256, 32) __LANES(float, __m512, 64)
__LANES(double, __m128d, 16) __LANES(double, __m256d, 32) __LANES(double, __m512d, 64)
__LANES(int, __m128i, 16) __LANES(int, __m256i, 32) __LANES(int, __m512i, 64)
#define _MM_SHUFFLE(d, c, b, a) ((d) << 6 | (c) << 4 | (b) << 2 | (a))
enum { _MM_HINT_NTA, _MM_HINT_T2, _MM_HINT_T1, _MM_HINT_T0 };
void _mm_prefetch(const char*, int), _mm_sfence(void), _mm256_zeroupper(void);

static inline __m128d _mm_set_pd(double b, double a) { return (__m128d){a, b}; }
static inline __m128 _mm_set_ps(float d, float c, float b, float a) { return (__m128){a, b, c, d}; }
static inline __m256d _mm256_set_pd(double d, double c, double b, double a) { return (__m256d){a, b, c, d}; }
static inline __m256 _mm256_set_ps(float h, float g, float f, float e, float d, float c, float b, float a) { return (__m256){a, b, c, d, e, f, g, h}; }
static inline __m128i _mm_set_epi32(int d, int c, int b, int a) { return (__m128i){a, b, c, d}; }
static inline __m128d _mm_setr_pd(double a, double b) { return (__m128d){a, b}; }
static inline __m128 _mm_setr_ps(float a, float b, float c, float d) { return (__m128){a, b, c, d}; }
static inline __m256d _mm256_setr_pd(double a, double b, double c, double d) { return (__m256d){a, b, c, d}; }
static inline __m128d _mm_load_sd(const double* from) { return (__m128d){*from, 0}; }
static inline __m128 _mm_load_ss(const float* from) { return (__m128){*from, 0, 0, 0}; }
static inline void _mm_store_sd(double* to, __m128d a) { *to = a[0]; }
static inline void _mm_store_ss(float* to, __m128 a) { *to = a[0]; }
static inline void _mm_storel_pd(double* to, __m128d a) { *to = a[0]; }
static inline void _mm_storeh_pd(double* to, __m128d a) { *to = a[1]; }
static inline double _mm_cvtsd_f64(__m128d a) { return a[0]; }
static inline float _mm_cvtss_f32(__m128 a) { return a[0]; }
static inline __m128d _mm_add_sd(__m128d a, __m128d b) { return (__m128d){a[0] + b[0], a[1]}; }
static inline __m128 _mm_add_ss(__m128 a, __m128 b) { return (__m128){a[0] + b[0], a[1], a[2], a[3]}; }
static inline __m128 _mm_movehl_ps(__m128 a, __m128 b) { return (__m128){b[2], b[3], a[2], a[3]}; }
static inline __m128 _mm_movelh_ps(__m128 a, __m128 b) { return (__m128){a[0], a[1], b[0], b[1]}; }
static inline __m128 _mm_shuffle_ps(__m128 a, __m128 b, int pick) { return (__m128){a[pick & 3], a[pick >> 2 & 3], b[pick >> 4 & 3], b[pick >> 6 & 3]}; }
static inline __m128d _mm_shuffle_pd(__m128d a, __m128d b, int pick) { return (__m128d){a[pick & 1], b[pick >> 1 & 1]}; }
static inline __m128 _mm256_extractf128_ps(__m256 a, int at) { return (__m128){a[4 * at], a[4 * at + 1], a[4 * at + 2], a[4 * at + 3]}; }
static inline __m128d _mm256_extractf128_pd(__m256d a, int at) { return (__m128d){a[2 * at], a[2 * at + 1]}; }
static inline __m128 _mm256_castps256_ps128(__m256 a) { return _mm256_extractf128_ps(a, 0); }
static inline __m128d _mm256_castpd256_pd128(__m256d a) { return _mm256_extractf128_pd(a, 0); }
#define _mm_load1_pd(from) _mm_set1_pd(*(from))
#define _mm_loaddup_pd(from) _mm_set1_pd(*(from))
#define _mm_load1_ps(from) _mm_set1_ps(*(from))
#define _mm_load_ps1(from) _mm_set1_ps(*(from))
#define _mm_broadcast_ss(from) _mm_set1_ps(*(from))
#define _mm256_broadcast_ss(from) _mm256_set1_ps(*(from))
#define _mm256_broadcast_sd(from) _mm256_set1_pd(*(from))
