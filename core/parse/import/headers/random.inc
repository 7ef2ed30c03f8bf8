// Every engine draws from rand(), so the numbers have the file's ranges, but are other numbers.
#pragma once
#include <vector>
namespace std {

struct __engine {
  using result_type = unsigned long;
  __engine() = default;
  __engine(unsigned long) {}
  unsigned long operator()() const { return (unsigned long)rand(); }
  void seed(unsigned long) {}
};
using random_device = __engine;
using default_random_engine = __engine;
using minstd_rand = __engine;
using mt19937 = __engine;
using mt19937_64 = __engine;

template <class T = int> struct uniform_int_distribution {
  T low_, high_;
  uniform_int_distribution(T low = 0, T high = numeric_limits<T>::max()) : low_(low), high_(high) {}
  T operator()(__engine& engine) const { return (T)(low_ + (T)(engine() / 2147483648.0 * (1.0 + high_ - low_))); }
};
template <class T = double> struct uniform_real_distribution {
  T low_, high_;
  uniform_real_distribution(T low = 0, T high = 1) : low_(low), high_(high) {}
  T operator()(__engine& engine) const { return (T)(low_ + engine() / 2147483648.0 * (high_ - low_)); }
};
template <class T = double> struct normal_distribution {
  T mean_, deviation_;
  normal_distribution(T mean = 0, T deviation = 1) : mean_(mean), deviation_(deviation) {}
  T operator()(__engine& engine) const {
    // The Box-Muller transform.
    double radius = sqrt(-2 * log((engine() + 1) / 2147483648.0));
    return mean_ + deviation_ * radius * cos(engine() / 2147483648.0 * 2 * M_PI);
  }
};

} // namespace std
