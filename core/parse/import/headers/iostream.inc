// Strings, streams, exceptions and clocks. None of them is converted: these declarations only let
// Clang read the code around them. Their classes have no fields, so their objects are left out.
#pragma once
#include <stdio.h>
#include <time.h>
#include <vector>
namespace std {

struct string {
  static const size_t npos = -1;
  string();
  string(const char*);
  string(size_t, char);
  const char* c_str() const;
  const char* data() const;
  size_t size() const;
  size_t length() const;
  bool empty() const;
  char& operator[](size_t) const;
  template <class... Any> string substr(Any...) const;
  template <class... Any> size_t find(Any...) const;
  template <class Any> string& operator+=(const Any&);
};
using string_view = string;
string operator+(const string&, const string&);
bool operator==(const string&, const string&);
bool operator!=(const string&, const string&);
template <class Number> string to_string(Number);
int stoi(const string&);
long stol(const string&);
unsigned long stoul(const string&), stoull(const string&);
float stof(const string&);
double stod(const string&);

struct ios {
  enum { in = 1, out = 2, binary = 4, app = 8, skipws = 16, fixed = 32 };
  static void sync_with_stdio(bool);
  explicit operator bool() const;
  bool is_open() const, good() const, fail() const, eof() const;
  template <class... Any> void open(const Any&...);
  void close(), precision(int), setf(int), unsetf(int);
};
using ios_base = ios;
struct ostream : ios {
  template <class... Any> ostream(const Any&...);
  template <class Any> ostream& operator<<(const Any&);
  void write(const char*, size_t), flush();
  string str() const;
};
struct istream : ios {
  template <class... Any> istream(const Any&...);
  template <class Any> istream& operator>>(Any&);
  istream& read(char*, size_t);
};
struct stringstream : istream {
  using istream::istream;
  template <class Any> ostream& operator<<(const Any&);
  string str() const;
};
using ofstream = ostream;
using ostringstream = ostream;
using ifstream = istream;
using istringstream = istream;
extern ostream cout, cerr, clog;
extern istream cin;
istream& getline(istream&, string&);
struct __manipulator {};
extern __manipulator endl, flush, fixed, scientific, boolalpha;
__manipulator setw(int), setprecision(int), setfill(char);

struct exception {
  exception();
  exception(const string&);
  const char* what() const;
};
struct runtime_error : exception { using exception::exception; };
struct invalid_argument : exception { using exception::exception; };
struct out_of_range : exception { using exception::exception; };
struct bad_alloc : exception {};

struct milli {};
struct micro {};
struct nano {};
namespace chrono {
template <class Count, class Unit = void> struct duration {
  duration();
  template <class Any> duration(const Any&);
  template <class Any> duration& operator+=(const Any&);
  Count count() const;
};
using nanoseconds = duration<long, nano>;
using microseconds = duration<long, micro>;
using milliseconds = duration<long, milli>;
using seconds = duration<long>;
template <class Clock> struct time_point {
  nanoseconds operator-(const time_point&) const;
  nanoseconds time_since_epoch() const;
};
struct steady_clock {
  using time_point = chrono::time_point<steady_clock>;
  static time_point now();
};
using system_clock = steady_clock;
using high_resolution_clock = steady_clock;
template <class To, class From> To duration_cast(const From&);
} // namespace chrono

} // namespace std
