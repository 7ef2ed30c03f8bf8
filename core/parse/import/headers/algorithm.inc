// <algorithm> and <numeric>. Every iterator is a pointer.
#pragma once
#include <utility>
#pragma clang force_cuda_host_device begin
namespace std {

template <class T> long distance(T* first, T* last) { return last - first; }
template <class T, class Value> void fill_n(T* first, long size, Value value) {
  for (long at = 0; at < size; at++)
    first[at] = value;
}
template <class T, class Value> void fill(T* first, T* last, Value value) { fill_n(first, last - first, value); }
template <class T, class U> U* copy_n(const T* first, long size, U* to) {
  for (long at = 0; at < size; at++)
    to[at] = first[at];
  return to + size;
}
template <class T, class U> U* copy(const T* first, const T* last, U* to) { return copy_n(first, last - first, to); }
template <class T, class Value> void iota(T* first, T* last, Value value) {
  for (long at = 0; at < last - first; at++)
    first[at] = value++;
}
template <class T, class Make> void generate_n(T* first, long size, Make make) {
  for (long at = 0; at < size; at++)
    first[at] = make();
}
template <class T, class Make> void generate(T* first, T* last, Make make) { generate_n(first, last - first, make); }
template <class T, class Visit> void for_each(T* first, T* last, Visit visit) {
  for (long at = 0; at < last - first; at++)
    visit(first[at]);
}
template <class T, class U, class Map> void transform(T* first, T* last, U* to, Map map) {
  for (long at = 0; at < last - first; at++)
    to[at] = map(first[at]);
}
template <class T, class U, class V, class Map> void transform(T* first, T* last, U* second, V* to, Map map) {
  for (long at = 0; at < last - first; at++)
    to[at] = map(first[at], second[at]);
}
template <class T, class Sum> Sum accumulate(const T* first, const T* last, Sum sum) {
  for (long at = 0; at < last - first; at++)
    sum = sum + first[at];
  return sum;
}
template <class T, class Sum, class Add> Sum accumulate(const T* first, const T* last, Sum sum, Add add) {
  for (long at = 0; at < last - first; at++)
    sum = add(sum, first[at]);
  return sum;
}
template <class T, class U, class Sum> Sum inner_product(const T* first, const T* last, const U* second, Sum sum) {
  for (long at = 0; at < last - first; at++)
    sum = sum + first[at] * second[at];
  return sum;
}
template <class T, class U> void partial_sum(const T* first, const T* last, U* to) {
  T sum = 0;
  for (long at = 0; at < last - first; at++)
    to[at] = sum = sum + first[at];
}
template <class T> void reverse(T* first, T* last) {
  for (long at = 0; at < (last - first) / 2; at++)
    swap(first[at], first[last - first - 1 - at]);
}
template <class T> T* max_element(T* first, T* last) {
  long best = 0;
  for (long at = 1; at < last - first; at++)
    if (first[best] < first[at])
      best = at;
  return first + best;
}
template <class T> T* min_element(T* first, T* last) {
  long best = 0;
  for (long at = 1; at < last - first; at++)
    if (first[at] < first[best])
      best = at;
  return first + best;
}
template <class T, class Value> T* find(T* first, T* last, Value value) {
  long at = 0;
  while (at < last - first && !(first[at] == value))
    at++;
  return first + at;
}
template <class T, class Value> T* lower_bound(T* first, T* last, Value value) {
  long low = 0, high = last - first;
  while (low < high) {
    long middle = (low + high) / 2;
    if (first[middle] < value)
      low = middle + 1;
    else
      high = middle;
  }
  return first + low;
}
template <class T, class Engine> void shuffle(T* first, T* last, Engine&& engine) {
  for (long at = 1; at < last - first; at++)
    swap(first[at], first[engine() % (at + 1)]);
}

// Which elements these touch is up to the library, so no body here would give true counts.
template <class... Arguments> void sort(Arguments...);
template <class... Arguments> void stable_sort(Arguments...);
template <class... Arguments> bool equal(Arguments...);

} // namespace std
#pragma clang force_cuda_host_device end
