// The loops that find a processor's limits. Each gives the amount of work that it did.
#include <omp.h>

// Twelve independent chains keep two units busy whose results take up to six cycles.
#define CHAINS 12

// They start and end in memory, which is zero at first, so that the compiler must keep the work.
#define MULTIPLY_ADD(name, real)                                                   \
    double name(char* memory, long bytes, long repeats)                            \
    {                                                                              \
        typedef real vector __attribute__((vector_size(VECTOR_BYTES)));            \
        double operations = 0;                                                     \
        _Pragma("omp parallel reduction(+ : operations)")                          \
        {                                                                          \
            vector* own = (vector*)memory + 2 * CHAINS * omp_get_thread_num();     \
            const vector factor = own[CHAINS] + (real)0.5, term = own[CHAINS] + 1; \
            vector chain[CHAINS];                                                  \
            _Pragma("GCC unroll 12") for (int c = 0; c < CHAINS; c++)              \
                chain[c] = own[c];                                                 \
            for (long r = 0; r < repeats; r++)                                     \
                _Pragma("GCC unroll 12") for (int c = 0; c < CHAINS; c++)          \
                    chain[c] = chain[c] * factor + term;                           \
            _Pragma("GCC unroll 12") for (int c = 0; c < CHAINS; c++)              \
                own[c] = chain[c];                                                 \
            operations += 2.0 * CHAINS * (VECTOR_BYTES / sizeof(real)) * repeats;  \
        }                                                                          \
        return operations;                                                         \
    }

MULTIPLY_ADD(multiply_add_float, float)
MULTIPLY_ADD(multiply_add_double, double)

// Each thread reads its own bytes from first to last.
double stream(char* memory, long bytes, long repeats)
{
    typedef float vector __attribute__((vector_size(VECTOR_BYTES)));
    double read = 0;
#pragma omp parallel reduction(+ : read)
    {
        const volatile vector* first = (vector*)(memory + omp_get_thread_num() * bytes);
        const volatile vector* end = first + bytes / VECTOR_BYTES;
        for (long r = 0; r < repeats; r++)
            for (const volatile vector* at = first; at < end; at += 16)
#pragma GCC unroll 16
                for (int v = 0; v < 16; v++)
                    (void)at[v];
        read += (double)bytes * repeats;
    }
    return read;
}

// Follows pointers, so that each load waits for the one before.
double chase(char* memory, long bytes, long repeats)
{
    void** place = (void**)memory + 1;
    void** at = *place;
    for (long r = 0; r < repeats; r++)
        at = *at;
    *place = at;
    return repeats;
}
