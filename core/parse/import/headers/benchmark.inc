// Google Benchmark. A function that takes a State stands in for `main`, and its loop over the State
// runs once.
#pragma once
#include <iostream>
namespace benchmark {

struct State {
  struct Iteration {};
  Iteration* begin();
  Iteration* end();
  bool KeepRunning();
  long range(int = 0), iterations();
  void PauseTiming(), ResumeTiming(), SetBytesProcessed(long), SetItemsProcessed(long), SetComplexityN(long);
};
template <class T> void DoNotOptimize(const T&);
void ClobberMemory();

enum TimeUnit { kNanosecond, kMicrosecond, kMillisecond, kSecond };
struct Registration {
  Registration *Unit(TimeUnit), *Name(const char*), *Arg(long), *Iterations(long), *UseRealTime();
  Registration *Range(long, long), *DenseRange(long, long, long = 1), *RangeMultiplier(int);
};
Registration* registration();

} // namespace benchmark
#define __JOIN(a, b) a##b
#define __REGISTRATION(line) static auto* __JOIN(benchmark_, line) = benchmark::registration()
#define BENCHMARK(...) __REGISTRATION(__LINE__)
#define BENCHMARK_MAIN()
