// The kernels that find a card's limits. Each stores what it computes if that has a value which it
// never has, so that the compiler must keep the work.
#define PROBE(name) extern "C" __global__ void name(char* memory, long bytes, long repeats)
#define EACH_CHAIN _Pragma("unroll") for (int c = 0; c < CHAINS; c++)

// Independent chains keep the units busy while each waits for its last result.
template <typename Real>
__device__ void multiply_add(char* memory, long repeats)
{
    Real chain[CHAINS], sum = 0;
    const Real factor = (Real)1 / (blockDim.x + 1);
    EACH_CHAIN chain[c] = threadIdx.x + c;
#pragma unroll 16
    for (int r = 0; r < (int)repeats; r++)
        EACH_CHAIN chain[c] = chain[c] * factor + 1;
    EACH_CHAIN sum += chain[c];
    if (sum < 0)
        *memory = 1;
}

PROBE(multiply_add_float) { multiply_add<float>(memory, repeats); }
PROBE(multiply_add_double) { multiply_add<double>(memory, repeats); }

// A warp's lanes read neighbouring words, so each request is one wavefront.
PROBE(stream_shared)
{
    __shared__ volatile float words[CHAINS][32];
    float sum = 0;
    EACH_CHAIN words[c][threadIdx.x % 32] = 1;
    __syncthreads();
    for (int r = 0; r < (int)repeats; r++)
        EACH_CHAIN sum += words[c][threadIdx.x % 32];
    if (sum < 0)
        *memory = 1;
}

// The grid reads all bytes together, 16 a thread, past L1.
PROBE(stream)
{
    const int count = bytes / sizeof(uint4), threads = gridDim.x * blockDim.x;
    unsigned sum = 0;
    for (int r = 0; r < (int)repeats; r++) {
#pragma unroll 4
        for (int at = blockIdx.x * blockDim.x + threadIdx.x; at < count; at += threads) {
            uint4 v;
            asm volatile("ld.global.cg.v4.u32 {%0, %1, %2, %3}, [%4];"
                         : "=r"(v.x), "=r"(v.y), "=r"(v.z), "=r"(v.w) : "l"((uint4*)memory + at));
            sum += v.x ^ v.y ^ v.z ^ v.w;
        }
    }
    if (sum == 0x12345679)
        *memory = 1;
}

// Makes each line point to another, in one ring. The number of lines is a power of two, so this
// linear congruence visits them all. The first line also holds the place where the chase goes on.
PROBE(link)
{
    const long lines = bytes / LINE_BYTES;
    for (long line = blockIdx.x * blockDim.x + threadIdx.x; line < lines; line += gridDim.x * blockDim.x)
        *(char**)(memory + line * LINE_BYTES) = memory + (line * 1664525 + 1013904223) % lines * LINE_BYTES;
    if (blockIdx.x == 0 && threadIdx.x == 0)
        ((char**)memory)[1] = memory;
}

// One thread follows the pointers, so that each load waits for the one before.
PROBE(chase)
{
    char* at = ((char**)memory)[1];
#pragma unroll 8
    for (int r = 0; r < (int)repeats; r++)
        asm volatile("ld.global.ca.u64 %0, [%0];" : "+l"(at));
    ((char**)memory)[1] = at;
}

PROBE(chase_shared)
{
    __shared__ volatile int next[32];
    for (int at = 0; at < 32; at++)
        next[at] = (at + 1) % 32;
    int at = 0;
#pragma unroll 8
    for (int r = 0; r < (int)repeats; r++)
        at = next[at];
    if (at < 0)
        *memory = 1;
}
