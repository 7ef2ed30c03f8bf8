// <vector> and <array>. An iterator is a pointer. The printer writes the copies, the lists of
// values and the rows, which have no bodies here.
#pragma once
#include <algorithm>
#pragma clang force_cuda_host_device begin
namespace std {

template <class T, size_t N> struct array {
  using value_type = T;
  T data_[N];
  constexpr T& operator[](size_t at) { return data_[at]; }
  constexpr const T& operator[](size_t at) const { return data_[at]; }
  T& at(size_t at) { return data_[at]; }
  const T& at(size_t at) const { return data_[at]; }
  constexpr size_t size() const { return N; }
  T* data() const { return (T*)data_; }
  T* begin() const { return (T*)data_; }
  T* end() const { return (T*)data_ + size(); }
  T& front() { return data_[0]; }
  T& back() { return data_[size() - 1]; }
  void fill(T value) {
    for (size_t at = 0; at < size(); at++)
      data_[at] = value;
  }
  template <size_t At> T& get() const;
};
template <class T, size_t N> struct tuple_size<array<T, N>> : integral_constant<size_t, N> {};
template <size_t At, class T, size_t N> struct tuple_element<At, array<T, N>> { using type = T; };

template <class T, class Allocator = void> struct vector {
  using value_type = T;
  using size_type = size_t;
  using iterator = T*;
  using const_iterator = const T*;
  T* data_;
  size_t size_;

  vector();
  vector(const vector&);
  vector(vector&&);
  vector(initializer_list<T>);
  vector& operator=(const vector&);
  vector& operator=(vector&&);
  explicit vector(size_t size) : data_(new T[size]()), size_(size) {}
  vector(size_t size, const T& value) : data_(new T[size]), size_(size) {
    for (size_t at = 0; at < size; at++)
      data_[at] = value;
  }
  template <class U> vector(const U* first, const U* last) : data_(new T[last - first]), size_(last - first) {
    for (size_t at = 0; at < size_; at++)
      data_[at] = first[at];
  }

  T& operator[](size_t at) { return data_[at]; }
  const T& operator[](size_t at) const { return data_[at]; }
  T& at(size_t at) const { return data_[at]; }
  T& front() const { return data_[0]; }
  T& back() const { return data_[size_ - 1]; }
  T* data() const { return data_; }
  T* begin() const { return data_; }
  T* end() const { return data_ + size_; }
  const T* cbegin() const { return data_; }
  const T* cend() const { return data_ + size_; }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  void clear() { size_ = 0; }
  void pop_back() { size_--; }
  void push_back(const T& value) { data_[size_++] = value; }
  void emplace_back(const T& value) { data_[size_++] = value; }
  void swap(vector& other) { std::swap(*this, other); }
  void assign(size_t size, const T& value) { *this = vector(size, value); }
  void reserve(size_t capacity) {
    if (capacity > size_) {
      T* larger = new T[capacity];
      for (size_t at = 0; at < size_; at++)
        larger[at] = data_[at];
      data_ = larger;
    }
  }
  void resize(size_t size) {
    if (size > size_) {
      T* larger = new T[size]();
      for (size_t at = 0; at < size_; at++)
        larger[at] = data_[at];
      data_ = larger;
    }
    size_ = size;
  }
  void resize(size_t size, const T& value) {
    reserve(size);
    for (size_t at = size_; at < size; at++)
      data_[at] = value;
    size_ = size;
  }
};

// Rows of one length, one after another in one block.
template <class T> struct vector<vector<T>> {
  using value_type = vector<T>;
  using size_type = size_t;
  T* data_ = nullptr;
  size_t size_ = 0;
  size_t columns_ = 0;

  vector() = default;
  vector(const vector&);
  vector(vector&&);
  vector(initializer_list<vector<T>>);
  explicit vector(size_t);
  vector& operator=(const vector&);
  vector& operator=(vector&&);
  vector(size_t size, const vector<T>& row) : data_(new T[size * row.size_]), size_(size), columns_(row.size_) {
    for (size_t at = 0; at < size; at++)
      for (size_t column = 0; column < columns_; column++)
        data_[at * columns_ + column] = row.data_[column];
  }

  vector<T>& operator[](size_t) const;
  vector<T>& at(size_t) const;
  vector<T>* begin() const;
  vector<T>* end() const;
  void push_back(const vector<T>&);
  void resize(size_t);
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  void swap(vector& other) { std::swap(*this, other); }
  void assign(size_t size, const vector<T>& row) { *this = vector(size, row); }
  void resize(size_t size, const vector<T>& row) {
    if (size_ != 0)
      abort(); // Rows that it has already would have to keep their length.
    *this = vector(size, row);
  }
};

template <class Range> auto begin(Range& range) -> decltype(range.begin()) { return range.begin(); }
template <class Range> auto end(Range& range) -> decltype(range.end()) { return range.end(); }
template <class T, size_t N> T* begin(T (&range)[N]) { return range; }
template <class T, size_t N> T* end(T (&range)[N]) { return range + N; }

} // namespace std
#pragma clang force_cuda_host_device end
