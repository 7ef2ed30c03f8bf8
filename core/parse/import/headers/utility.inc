// <utility>, <type_traits>, <limits>, <functional>, <memory> and <atomic>.
#pragma once
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#pragma clang force_cuda_host_device begin
void* operator new(size_t, void*) noexcept;
namespace std {

using nullptr_t = decltype(nullptr);
enum class align_val_t : size_t {};
template <class T, T Value> struct integral_constant { static constexpr T value = Value; };
using true_type = integral_constant<bool, true>;
using false_type = integral_constant<bool, false>;
template <class A, class B> struct is_same : integral_constant<bool, __is_same(A, B)> {};
template <class T> struct is_integral : integral_constant<bool, __is_integral(T)> {};
template <class T> struct is_floating_point : integral_constant<bool, __is_floating_point(T)> {};
template <class A, class B> constexpr bool is_same_v = __is_same(A, B);
template <class T> constexpr bool is_integral_v = __is_integral(T);
template <class T> constexpr bool is_floating_point_v = __is_floating_point(T);
template <bool, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { using type = T; };
template <bool Test, class T = void> using enable_if_t = typename enable_if<Test, T>::type;
template <bool, class A, class B> struct conditional { using type = A; };
template <class A, class B> struct conditional<false, A, B> { using type = B; };
template <bool Test, class A, class B> using conditional_t = typename conditional<Test, A, B>::type;
template <class T> struct remove_reference { using type = T; };
template <class T> struct remove_reference<T&> { using type = T; };
template <class T> struct remove_reference<T&&> { using type = T; };
template <class T> using remove_reference_t = typename remove_reference<T>::type;
template <class T> struct tuple_size;
template <class T> struct tuple_size<const T> : tuple_size<T> {};
template <size_t At, class T> struct tuple_element;
template <size_t At, class T> struct tuple_element<At, const T> { using type = const typename tuple_element<At, T>::type; };

template <class T> class initializer_list {
  const T* first_;
  size_t size_;
public:
  const T* begin() const;
  const T* end() const;
  size_t size() const;
};

template <class T> constexpr remove_reference_t<T>&& move(T&& value) { return static_cast<remove_reference_t<T>&&>(value); }
template <class T> constexpr T&& forward(remove_reference_t<T>& value) { return static_cast<T&&>(value); }
template <class T> void swap(T& a, T& b);
template <class T> constexpr T min(T a, T b) { return b < a ? b : a; }
template <class T> constexpr T max(T a, T b) { return a < b ? b : a; }
template <class T> constexpr T clamp(T value, T low, T high) { return min(max(value, low), high); }

template <class A, class B> struct pair {
  A first;
  B second;
  pair() = default;
  pair(const A& a, const B& b) : first(a), second(b) {}
};
template <class A, class B> pair<A, B> make_pair(A a, B b) { return pair<A, B>(a, b); }

template <class T = void> struct plus { T operator()(T a, T b) const { return a + b; } };
template <class T = void> struct multiplies { T operator()(T a, T b) const { return a * b; } };
template <class T = void> struct less { bool operator()(const T& a, const T& b) const { return a < b; } };
template <class T = void> struct greater { bool operator()(const T& a, const T& b) const { return b < a; } };
template <class Signature> struct function;
template <class Result, class... Parameters> struct function<Result(Parameters...)> {
  function();
  template <class Callable> function(Callable);
  Result operator()(Parameters...) const;
};

template <class T> struct numeric_limits {
  static constexpr T max() { return T(-1) > 0 ? T(-1) : T(~0UL >> (65 - 8 * sizeof(T))); }
  static constexpr T min() { return T(-1) > 0 ? T(0) : T(-max() - 1); }
  static constexpr T lowest() { return min(); }
};
template <> struct numeric_limits<float> {
  static constexpr float max() { return FLT_MAX; }
  static constexpr float min() { return FLT_MIN; }
  static constexpr float lowest() { return -FLT_MAX; }
  static constexpr float epsilon() { return FLT_EPSILON; }
  static constexpr float infinity() { return INFINITY; }
};
template <> struct numeric_limits<double> {
  static constexpr double max() { return DBL_MAX; }
  static constexpr double min() { return DBL_MIN; }
  static constexpr double lowest() { return -DBL_MAX; }
  static constexpr double epsilon() { return DBL_EPSILON; }
  static constexpr double infinity() { return HUGE_VAL; }
};

// Nothing is ever freed, so an owner is only a pointer.
template <class T> struct __element { using type = T; };
template <class T> struct __element<T[]> { using type = T; };
template <class Owned, class Deleter = void> struct unique_ptr {
  using T = typename __element<Owned>::type;
  T* data_ = nullptr;
  unique_ptr() = default;
  unique_ptr(T* data) : data_(data) {}
  T* get() const { return data_; }
  T& operator*() const { return *data_; }
  T* operator->() const { return data_; }
  T& operator[](size_t at) const { return data_[at]; }
  explicit operator bool() const { return data_ != nullptr; }
  void reset(T* data = nullptr) { data_ = data; }
};
template <class T> using shared_ptr = unique_ptr<T>;
template <class T> enable_if_t<__is_array(T), unique_ptr<T>> make_unique(size_t count) { return new typename __element<T>::type[count](); }
template <class T> enable_if_t<!__is_array(T), unique_ptr<T>> make_unique() { return new T(); }
template <class T, class A> enable_if_t<!__is_array(T), unique_ptr<T>> make_unique(A a) { return new T(a); }
template <class T, class A, class B> unique_ptr<T> make_unique(A a, B b) { return new T(a, b); }
template <class T> struct allocator {};

// One thread runs the file, so an atomic is a plain number.
enum memory_order { memory_order_relaxed, memory_order_acquire, memory_order_release, memory_order_seq_cst };
template <class T> struct atomic {
  T value_;
  atomic() = default;
  atomic(T value) : value_(value) {}
  operator T() const { return value_; }
  T load(memory_order = memory_order_seq_cst) const { return value_; }
  void store(T value, memory_order = memory_order_seq_cst) { value_ = value; }
  T fetch_add(T more, memory_order = memory_order_seq_cst) { return (value_ += more) - more; }
  T operator=(T value) { return value_ = value; }
  T operator+=(T more) { return value_ += more; }
  T operator-=(T less) { return value_ -= less; }
  T operator++() { return ++value_; }
  T operator++(int) { return value_++; }
};

} // namespace std
#pragma clang force_cuda_host_device end
