// The rest is the same in every program: it fills the arrays, runs, compares and times.

// Where an array, or one field of an array of structs, lies.
struct ts_field {
    const char* name;
    int array, field, fields, type;
    long first_byte, low, high; // Its inputs are the whole numbers from low to high.
    int holds_inputs, is_set_up, is_result, sampled_dimension, rank;
    long extent[TS_RANK], stride_bytes[TS_RANK];
};

struct ts_program {
    void (*run)(char* memory);
    long bytes;
    const struct ts_field* fields;
    const double* gpu_seconds; // If it launches kernels and copies their data itself, their time.
};

// The set-up code, if there is any, and its memory once it has run.
static const struct ts_program* ts_setup_code;
static char* ts_setup_memory;

// Every type but half, by its number.
#define TS_EACH_TYPE(X) \
    X(0, signed char) X(1, unsigned char) X(2, short) X(3, unsigned short) X(4, int) \
    X(5, unsigned) X(6, long) X(7, unsigned long) X(9, float) X(10, double) X(11, bool)
enum { TS_HALF = 8, TS_BOOL = 11 };

static long ts_count(const struct ts_field* f)
{
    long count = 1;
    for (int d = 0; d < f->rank; d++)
        count *= f->extent[d];
    return count;
}

// Elements are numbered row-major, as declared. Null for one that a sampled reference skips.
static char* ts_address(char* memory, const struct ts_field* f, long n, int skips)
{
    memory += f->first_byte;
    for (int d = f->rank - 1; d >= 0; n /= f->extent[d--]) {
        const long at = n % f->extent[d];
        if (skips && d == f->sampled_dimension && at % ts_sample_stride != 0 && at != ts_sample_last)
            return NULL;
        memory += at * f->stride_bytes[d];
    }
    return memory;
}

static long double ts_read(char* memory, const struct ts_field* f, long n)
{
    const char* at = ts_address(memory, f, n, 0);
#define TS_READ(number, element) if (f->type == number) return *(const element*)at;
    TS_EACH_TYPE(TS_READ)
    return (float)*(const ts_half*)at;
}

static unsigned long ts_mixed(unsigned long bits)
{
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

static const struct ts_field* ts_find(const struct ts_program* program, int array, int field)
{
    const struct ts_field* f = program->fields;
    while (f->name && (f->array != array || f->field != field))
        f++;
    return f;
}

// Most inputs are from 1 to 7, which keeps sums of products exact. Subscripts get a wider range.
static char* ts_filled(const struct ts_program* program)
{
    char* memory = (char*)aligned_alloc(4096, (program->bytes / 4096 + 1) * 4096);
    if (!memory) {
        puts("There is not enough memory.");
        exit(3);
    }
    memset(memory, 0, program->bytes);
    for (const struct ts_field* f = program->fields; f->name; f++) {
        const long count = f->holds_inputs ? ts_count(f) : 0;
        const unsigned long stream = ts_mixed(ts_seed * 0x9e3779b97f4a7c15 + f->array);
        const struct ts_field* source = f->is_set_up ? ts_find(ts_setup_code, f->array, f->field) : NULL;
        for (long n = f->field; n < count; n += f->fields) {
            const long choices = f->high - f->low + 1;
            const long sorted = (long)fmin((double)n * choices / count, choices - 1);
            const long drawn = ts_inputs == TS_SORTED ? sorted : ts_mixed(stream + n) % choices;
            const long double value = source                 ? ts_read(ts_setup_memory, source, n)
                                      : ts_inputs == TS_RAMP ? n % 7 + 1
                                                             : f->low + drawn;
            char* at = ts_address(memory, f, n, 0);
#define TS_WRITE(number, element) if (f->type == number) *(element*)at = value;
            TS_EACH_TYPE(TS_WRITE)
            if (f->type == TS_HALF)
                *(ts_half*)at = (float)value;
        }
    }
    return memory;
}

static double ts_now(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return now.tv_sec % 100000 + now.tv_nsec / 1e9;
}

// Runs the kernel on the inputs. Gives the seconds that it took, without any copying.
static double ts_timed(const struct ts_program* kernel, const char* inputs, char* results)
{
    if (kernel->gpu_seconds) {
        memcpy(results, inputs, kernel->bytes);
        kernel->run(results);
        return *kernel->gpu_seconds;
    }
#ifdef __CUDACC__
    static char* device;
    if (!device && cudaMalloc(&device, kernel->bytes + 1) != cudaSuccess) {
        printf("There is no GPU to run on: %s.\n", cudaGetErrorString(cudaGetLastError()));
        exit(3);
    }
    cudaMemcpy(device, inputs, kernel->bytes, cudaMemcpyHostToDevice);
    cudaDeviceSynchronize();
    const double start = ts_now();
    kernel->run(device);
    cudaDeviceSynchronize();
    const double seconds = ts_now() - start;
    cudaMemcpy(results, device, kernel->bytes, cudaMemcpyDeviceToHost);
    if (const cudaError_t error = cudaGetLastError()) {
        printf("The GPU failed: %s.\n", cudaGetErrorString(error));
        exit(1);
    }
    return seconds;
#else
    memcpy(results, inputs, kernel->bytes);
    const double start = ts_now();
    kernel->run(results);
    return ts_now() - start;
#endif
}

#define TS_EACH_COMPUTED(n, memory, f) \
    for (long n = f->field, count = ts_count(f); n < count; n += f->fields) \
        if (ts_address(memory, f, n, 1))

// The geometric mean, which a few huge values do not sway.
static double ts_typical_size(char* memory, const struct ts_field* f)
{
    double logarithms = 0, values = 0;
    TS_EACH_COMPUTED(n, memory, f) {
        const double size = fabs((double)ts_read(memory, f, n));
        if (size > 0 && isfinite(size))
            logarithms += log(size), values++;
    }
    return values > 0 ? exp(logarithms / values) : 1;
}

// How far rounding can move one element. The bounds of array k are in the array -2 - k. Array -1 is
// above 0 if rounding could have changed a comparison, which the bounds do not cover.
static double ts_error_bound(const struct ts_program* bounds, const struct ts_field* f, long n)
{
    static char* memory;
    if (!bounds)
        return 0;
    if (!memory)
        bounds->run(memory = ts_filled(bounds));
    if (!TS_IS_FORCED && ts_read(memory, ts_find(bounds, -1, 0), 0) != 0)
        return HUGE_VAL;
    const struct ts_field* own = ts_find(bounds, -2 - f->array, f->field);
    return own->name ? ts_bound_factor * ts_read(memory, own, n) : 0;
}

static int ts_check_and_time(const struct ts_program* kernel, const struct ts_program* reference,
                             const struct ts_program* bounds, const struct ts_program* setup)
{
#ifdef TS_GPU_STACK_LIMIT
    cudaDeviceSetLimit(cudaLimitStackSize, TS_GPU_STACK_LIMIT);
#endif
    if ((ts_setup_code = setup))
        setup->run(ts_setup_memory = ts_filled(setup));
    char *inputs = ts_filled(kernel), *actual = ts_filled(kernel);
    double best = ts_timed(kernel, inputs, actual), total = best;
    for (int repeat = 0; repeat < 10 && total < 1; repeat++) {
        const double seconds = ts_timed(kernel, inputs, actual);
        best = fmin(best, seconds);
        total += seconds;
    }

    // Without a reference, all that can be seen is whether the results are finite.
    char* expected = reference ? ts_filled(reference) : actual;
    if (reference)
        reference->run(expected);
    else
        reference = kernel;
    long compared = 0, wrong = 0, unsure = 0;
    for (const struct ts_field* f = reference->fields; f->name; f++) {
        const struct ts_field* kept = ts_find(kernel, f->array, f->field);
        double typical = 0;
        if (!f->is_result || !kept->is_result)
            continue;
        TS_EACH_COMPUTED(n, expected, f) {
            const long double want = ts_read(expected, f, n), got = ts_read(actual, kept, n);
            compared++;
            unsure += !isfinite((double)want);
            if (want == got || !isfinite((double)want))
                continue;
            if (typical == 0)
                typical = ts_typical_size(expected, f);
            const long double difference = got == got ? fabsl(got - want) : HUGE_VAL;
            const double share = (double)(difference / (fabsl(want) + typical));
            const int is_real = f->type >= TS_HALF && f->type != TS_BOOL;
            // Kernels as the reference have no error bounds.
            if (reference->gpu_seconds && is_real && share <= ts_widest_tolerance)
                unsure += share > 1e-5;
            else if (difference <= ts_error_bound(bounds, f, n))
                unsure += !is_real || share > ts_widest_tolerance;
            else if (wrong++ < 5)
                printf("Element %ld of %s is %.17Lg, and should be %.17Lg.\n", n, f->name, got, want);
        }
    }
    if (wrong > 0)
        printf("Wrong: %ld of %ld elements differ.\n", wrong, compared);
    else if (unsure > 0)
        printf("Unverified: %ld elements are not finite, or are lost in rounding.\n", unsure);
    else if (TS_IS_FORCED)
        puts("Unverified: this run shows no difference, but a step is forced, so another run may.");
    else if (!TS_HAS_SCHEDULE)
        puts("Ran: there is no schedule, so there is nothing to compare the results with.");
    else
        printf("Correct: %ld elements agree with the reference.\n", compared);
    if (ts_operations > 0)
        printf("Best time: %.3g s, %.3g GFLOP/s.\n", best, ts_operations / best / 1e9);
    else
        printf("Best time: %.3g s.\n", best);
    free(inputs), free(actual), free(expected == actual ? NULL : expected), free(ts_setup_memory);
    return wrong > 0 || unsure > 0 || TS_IS_FORCED;
}
