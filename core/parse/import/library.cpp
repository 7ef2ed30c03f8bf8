#include "core/parse/import/library.h"

#include "core/base/text.h"
#include "core/parse/import/types.h"
#include "core/parse/vocabulary.h"

#include <algorithm>

namespace tilescope::inline parse::c {
namespace {

constexpr std::string_view kBuiltIns =
    "malloc calloc aligned_alloc memset memcpy rand srand min max swap polybench_alloc_data "
    "_mm_prefetch prefetch expect assume_aligned __syncthreads __syncwarp __threadfence "
    "__threadfence_block atomicAdd "
    "atomicSub atomicMin atomicMax atomicExch atomicAnd atomicOr atomicXor atomicInc atomicDec "
    "atomicCAS __shfl_sync __shfl_up_sync __shfl_down_sync __shfl_xor_sync __ballot_sync "
    "__syncthreads_count __syncthreads_and __syncthreads_or __reduce_add_sync __reduce_min_sync "
    "__reduce_max_sync __all_sync __any_sync __activemask __ldg __popc __ffs __clz rsqrtf "
    "cudaMalloc "
    "cudaMallocManaged cudaMallocHost cudaMemcpy cudaMemcpyToSymbol cudaMemset";

constexpr std::string_view kIgnored =
    "printf fprintf vprintf vfprintf puts fputs putchar fputc putc perror fflush fclose fwrite "
    "setbuf free _mm_free sleep usleep _mm_sfence _mm256_zeroupper omp_set_num_threads "
    "omp_set_dynamic setw setprecision setfill sync_with_stdio polybench_free_data cudaFree "
    "cudaFreeHost cudaDeviceSynchronize cudaThreadSynchronize cudaGetLastError "
    "cudaPeekAtLastError cudaSetDevice cudaDeviceReset cudaGetDeviceProperties cudaProfilerStart "
    "cudaProfilerStop cudaEventCreate cudaEventCreateWithFlags cudaEventRecord "
    "cudaEventSynchronize cudaEventDestroy cudaStreamCreate cudaStreamCreateWithFlags "
    "cudaStreamSynchronize cudaStreamDestroy cudaFuncSetAttribute cudaFuncSetCacheConfig "
    "cudaMemPrefetchAsync cudaMemAdvise cudaDeviceSetCacheConfig";

constexpr std::string_view kTimers =
    "time clock clock64 difftime gettimeofday clock_gettime getrusage omp_get_wtime MPI_Wtime "
    "__rdtsc cudaEventElapsedTime sdkCreateTimer sdkDeleteTimer sdkStartTimer sdkStopTimer "
    "sdkResetTimer sdkGetTimerValue sdkGetAverageTimerValue polybench_timer_start "
    "polybench_timer_stop polybench_timer_print";

constexpr std::string_view kInputs =
    "scanf fscanf sscanf fread fgets fgetc getc getchar getline fopen atoi atol atoll atof strtol "
    "strtoll strtoul strtoull strtod stoi stol stoul stoull stof stod getenv";

bool isAmong(std::string_view list, const std::string& name)
{
    return !name.empty() && isNamePart(name.back()) && hasWord(list, name);
}

std::string plainNameOf(CXCursor function)
{
    const std::string name = nameOf(function);
    constexpr std::string_view kPrefix = "__builtin_";
    return name.starts_with(kPrefix) ? name.substr(kPrefix.size()) : name;
}

} // namespace

Callee classify(CXCursor function)
{
    const std::string name = plainNameOf(function);
    const std::string whole = qualifiedNameOf(function);
    const bool isMember = function.kind != CXCursor_FunctionDecl;
    if (whole.starts_with("std::chrono::"))
        return Callee::Timer;
    if (whole.starts_with("benchmark::"))
        return name == "range" || name == "iterations" || name == "KeepRunning" ? Callee::Input
                                                                                : Callee::Ignored;
    if (whole.starts_with("std::istream::"))
        return Callee::Input;
    if (whole.starts_with("std::ostream::") || name == "sync_with_stdio" ||
        (!isMember && isAmong(kIgnored, name)))
        return Callee::Ignored;
    if (isMember)
        return Callee::Unknown;
    if (isAmong("exit abort assert", name))
        return Callee::Exit;
    if (isAmong(kTimers, name))
        return Callee::Timer;
    if (isAmong(kInputs, name))
        return Callee::Input;
    const bool makesBuiltIn =
        !builtInName(clang_getCursorResultType(function)).empty() && name.starts_with("make_");
    return isBuiltInFunction(name) || makesBuiltIn ? Callee::BuiltIn : Callee::Unknown;
}

std::string builtInNameOf(CXCursor function)
{
    const std::string name = plainNameOf(function);
    const Cursors parameters = argumentsOf(function);
    const std::string first = parameters.empty() ? "" : scalarName(typeOf(parameters.front()));
    if (name == "abs")
        return first == "float"    ? "fabsf"
               : first == "double" ? "fabs"
               : first == "long"   ? "labs"
                                   : name;
    if (qualifiedNameOf(function).starts_with("std::"))
        return "std::" + name;
    // C++ has a version of each function of <math.h> for floats, under the same name.
    const bool isTemplate = clang_Cursor_getNumTemplateArguments(function) > 0;
    return first == "float" && !isTemplate && isBuiltInFunction(name + "f") ? name + "f" : name;
}

bool isNamedConstant(std::string_view name)
{
    return name == "NULL" || name == "RAND_MAX" || namedConstants().contains(name);
}

bool isReservedWord(const std::string& name)
{
    // The words of C++ and CUDA are ordinary names in a C file.
    constexpr std::string_view kWords = "auto bool class constexpr delete dim3 blockDim blockIdx "
                                        "gridDim threadIdx warpSize namespace "
                                        "new nullptr operator std template this typename using";
    return isAmong(kWords, name) || isNamedConstant(name) ||
           std::ranges::count(vocabulary().keywords, name) > 0 ||
           std::ranges::count(vocabulary().types, name) > 0;
}

bool isBuiltInFunction(const std::string& name)
{
    return isAmong(kBuiltIns, name) || std::ranges::count(vocabulary().functions, name) > 0;
}

} // namespace tilescope::inline parse::c
