#pragma once

#include "core/base/diagnostic.h"

#include <functional>
#include <stdexcept>
#include <string_view>

namespace tilescope {

/// Adds a benchmark to those that `tilescope-bench [NAME]` runs. It prints its own figures.
bool registerBenchmark(std::string_view name, void (*run)());

/// The processor time that `work` takes, with that of the child processes that it waits for.
/// Unlike the time on the clock, it changes little when the computer is busy.
[[nodiscard]] double cpuSecondsOf(const std::function<void()>& work);

/// The value of a result that must succeed. If it failed, the benchmark stops with its message.
template <typename Value>
Value require(Result<Value> result)
{
    if (!result)
        throw std::runtime_error(result.error().text());
    if constexpr (!std::is_void_v<Value>)
        return std::move(*result);
}

} // namespace tilescope

/// Put this after a benchmark's function: TILESCOPE_BENCHMARK("cache-speed", cacheSpeed)
#define TILESCOPE_BENCHMARK(name, function)                                                        \
    static const bool kRegistered##function = tilescope::registerBenchmark(name, function);
