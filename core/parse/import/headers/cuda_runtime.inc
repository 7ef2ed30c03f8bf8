// What nvcc gives every file. The device is described as an H100.
#pragma once
#include <assert.h>
#include <stdio.h>
#include <time.h>
#include <utility>

#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__
#define __forceinline__ inline
#define __noinline__
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define CUDART_VERSION 12000
__device__ void __syncthreads();
#pragma clang force_cuda_host_device begin

#define __VECTORS(name, T) \
    struct alignas(2 * sizeof(T)) name##2 { T x, y; }; \
    struct name##3 { T x, y, z; }; \
    struct alignas(sizeof(T) > 4 ? 16 : 4 * sizeof(T)) name##4 { T x, y, z, w; }; \
    name##2 make_##name##2(T, T); \
    name##3 make_##name##3(T, T, T); \
    name##4 make_##name##4(T, T, T, T);
__VECTORS(float, float) __VECTORS(double, double) __VECTORS(int, int) __VECTORS(uint, unsigned)
__VECTORS(char, signed char) __VECTORS(uchar, unsigned char) __VECTORS(short, short)
struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned a = 1, unsigned b = 1, unsigned c = 1) : x(a), y(b), z(c) {}
};
extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;
constexpr int warpSize = 32;

template <class A, class B> constexpr auto min(A a, B b) -> decltype(a + b) { return b < a ? b : a; }
template <class A, class B> constexpr auto max(A a, B b) -> decltype(a + b) { return a < b ? b : a; }
void __syncwarp(unsigned = 0xffffffff), __threadfence(), __threadfence_block();
int __syncthreads_count(int), __syncthreads_and(int), __syncthreads_or(int);
#define __ATOMIC(name) template <class T, class Value> T name(T*, Value);
__ATOMIC(atomicAdd) __ATOMIC(atomicSub) __ATOMIC(atomicMin) __ATOMIC(atomicMax) __ATOMIC(atomicExch)
__ATOMIC(atomicAnd) __ATOMIC(atomicOr) __ATOMIC(atomicXor) __ATOMIC(atomicInc) __ATOMIC(atomicDec)
template <class T, class Old, class New> T atomicCAS(T*, Old, New);
#define __SHUFFLE(name) template <class T> T name(unsigned, T, int, int = 32);
__SHUFFLE(__shfl_sync) __SHUFFLE(__shfl_up_sync) __SHUFFLE(__shfl_down_sync) __SHUFFLE(__shfl_xor_sync)
unsigned __ballot_sync(unsigned, int), __activemask(), __brev(unsigned);
int __all_sync(unsigned, int), __any_sync(unsigned, int), __popc(unsigned), __ffs(int), __clz(int);
#define __REDUCE(name) int name(unsigned, int); unsigned name(unsigned, unsigned);
__REDUCE(__reduce_add_sync) __REDUCE(__reduce_min_sync) __REDUCE(__reduce_max_sync)
// Older code has these without a mask.
#define __shfl(...) __shfl_sync(0xffffffff, __VA_ARGS__)
#define __shfl_up(...) __shfl_up_sync(0xffffffff, __VA_ARGS__)
#define __shfl_down(...) __shfl_down_sync(0xffffffff, __VA_ARGS__)
#define __shfl_xor(...) __shfl_xor_sync(0xffffffff, __VA_ARGS__)
int __float_as_int(float);
float __int_as_float(int), rsqrtf(float);
long long clock64();
template <class T> T __ldg(const T*);
inline double rsqrt(double x) { return 1 / sqrt(x); }
inline float __expf(float x) { return expf(x); }
inline float __logf(float x) { return logf(x); }
inline float __sinf(float x) { return sinf(x); }
inline float __cosf(float x) { return cosf(x); }
inline float __powf(float x, float y) { return powf(x, y); }
inline float __fdividef(float x, float y) { return x / y; }
inline float __fmaf_rn(float x, float y, float z) { return fmaf(x, y, z); }
inline float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }
inline int __mul24(int x, int y) { return x * y; }
inline unsigned __umul24(unsigned x, unsigned y) { return x * y; }

struct __half {
  unsigned short bits_;
  __half() = default;
  __half(float);
  operator float() const;
};
inline float __half2float(__half x) { return x; }
inline __half __float2half(float x) { return x; }

enum cudaError { cudaSuccess, cudaErrorInvalidValue, cudaErrorMemoryAllocation };
enum cudaMemcpyKind { cudaMemcpyHostToHost, cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice, cudaMemcpyDefault };
enum __option { cudaStreamNonBlocking, cudaHostAllocDefault, cudaEventBlockingSync, cudaCpuDeviceId, cudaFuncCachePreferL1,
       cudaFuncCachePreferShared, cudaMemAdviseSetReadMostly, cudaMemAdviseSetPreferredLocation, cudaHostAllocMapped, cudaFuncAttributeMaxDynamicSharedMemorySize,
       cudaFuncAttributePreferredSharedMemoryCarveout, cudaSharedmemCarveoutMaxShared };
typedef cudaError cudaError_t;
typedef struct __stream* cudaStream_t;
typedef struct __event* cudaEvent_t;
struct cudaDeviceProp {
  static char name[256];
  static constexpr int major = 9, minor = 0, multiProcessorCount = 132, warpSize = 32;
  static constexpr int maxThreadsPerBlock = 1024, maxThreadsPerMultiProcessor = 2048, regsPerBlock = 65536;
  static constexpr size_t totalGlobalMem = 80UL << 30, totalConstMem = 65536, sharedMemPerBlock = 49152;
  static constexpr int maxThreadsDim[3] = {1024, 1024, 64}, maxGridSize[3] = {2147483647, 65535, 65535};
  static int clockRate, memoryClockRate, memoryBusWidth;
};

// Clang calls one of these two for `<<<...>>>`.
extern "C" int cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = 0);
extern "C" int __cudaPushCallConfiguration(dim3, dim3, size_t = 0, cudaStream_t = 0);
template <class T> cudaError_t cudaMalloc(T**, size_t);
template <class T> cudaError_t cudaMallocManaged(T**, size_t);
template <class T> cudaError_t cudaMallocHost(T**, size_t);
cudaError_t cudaMemcpy(void*, const void*, size_t, cudaMemcpyKind), cudaMemset(void*, int, size_t);
template <class T> cudaError_t cudaMemcpyToSymbol(T&, const void*, size_t, size_t = 0, cudaMemcpyKind = cudaMemcpyHostToDevice);
template <class T> cudaError_t cudaHostAlloc(T** to, size_t bytes, unsigned) { return cudaMallocHost(to, bytes); }
inline cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind, cudaStream_t = 0) { return cudaMemcpy(to, from, bytes, kind); }
inline cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t = 0) { return cudaMemset(to, value, bytes); }
inline cudaError_t cudaGetDeviceCount(int* count) { return *count = 1, cudaSuccess; }
inline cudaError_t cudaGetDevice(int* device) { return *device = 0, cudaSuccess; }
const char *cudaGetErrorString(cudaError_t), *cudaGetErrorName(cudaError_t);
#define __CALL(name) template <class... Any> cudaError_t name(Any&&...);
__CALL(cudaFree) __CALL(cudaFreeHost) __CALL(cudaDeviceSynchronize) __CALL(cudaThreadSynchronize)
__CALL(cudaGetLastError) __CALL(cudaPeekAtLastError) __CALL(cudaSetDevice) __CALL(cudaDeviceReset)
__CALL(cudaGetDeviceProperties) __CALL(cudaProfilerStart) __CALL(cudaProfilerStop)
__CALL(cudaEventCreate) __CALL(cudaEventCreateWithFlags) __CALL(cudaEventRecord) __CALL(cudaEventSynchronize)
__CALL(cudaEventElapsedTime) __CALL(cudaEventDestroy) __CALL(cudaStreamCreate) __CALL(cudaStreamCreateWithFlags)
__CALL(cudaStreamSynchronize) __CALL(cudaStreamDestroy) __CALL(cudaFuncSetAttribute) __CALL(cudaFuncSetCacheConfig)
__CALL(cudaMemPrefetchAsync) __CALL(cudaMemAdvise) __CALL(cudaMemcpyFromSymbol) __CALL(cudaMemcpy2D)
__CALL(cudaDeviceSetCacheConfig) __CALL(cudaMallocPitch) __CALL(cudaDeviceGetAttribute)
#pragma clang force_cuda_host_device end
