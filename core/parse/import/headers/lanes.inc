// The intrinsics of one vector type. $V is the type, with $N lanes of $T, and $G of them in each
// 16 bytes. $P is the names' prefix. $S is their suffix, and $W that for a whole vector.
static inline $V $P_set1_$S($T value) {
  $V result;
#pragma vectorize
  for (int lane = 0; lane < $N; lane++)
    result[lane] = value;
  return result;
}
static inline $V $P_load_lanes_$S(const $T* from) {
  $V result;
#pragma vectorize
  for (int lane = 0; lane < $N; lane++)
    result[lane] = from[lane];
  return result;
}
static inline void $P_store_lanes_$S($T* to, $V a) {
#pragma vectorize
  for (int lane = 0; lane < $N; lane++)
    to[lane] = a[lane];
}
static inline $V $P_load_$W(const void* from) { return $P_load_lanes_$S((const $T*)from); }
static inline $V $P_loadu_$W(const void* from) { return $P_load_lanes_$S((const $T*)from); }
static inline void $P_store_$W(void* to, $V a) { $P_store_lanes_$S(($T*)to, a); }
static inline void $P_storeu_$W(void* to, $V a) { $P_store_lanes_$S(($T*)to, a); }
static inline void $P_stream_$W(void* to, $V a) { $P_store_lanes_$S(($T*)to, a); }
static inline $V $P_setzero_$W(void) { return $P_set1_$S(0); }
static inline $V $P_add_$S($V a, $V b) { return a + b; }
static inline $V $P_sub_$S($V a, $V b) { return a - b; }
static inline $V $P_$MUL_$S($V a, $V b) { return a * b; }
static inline $V $P_min_$S($V a, $V b) {
  $V result;
#pragma vectorize
  for (int lane = 0; lane < $N; lane++)
    result[lane] = a[lane] < b[lane] ? a[lane] : b[lane];
  return result;
}
static inline $V $P_max_$S($V a, $V b) {
  $V result;
#pragma vectorize
  for (int lane = 0; lane < $N; lane++)
    result[lane] = a[lane] > b[lane] ? a[lane] : b[lane];
  return result;
}
static inline $V $P_unpacklo_$S($V a, $V b) {
  $V result;
#pragma vectorize
  for (int lane = 0; lane < $N; lane++)
    result[lane] = lane % 2 ? b[lane / $G * $G + lane % $G / 2] : a[lane / $G * $G + lane % $G / 2];
  return result;
}
static inline $V $P_unpackhi_$S($V a, $V b) {
  $V result;
#pragma vectorize
  for (int lane = 0; lane < $N; lane++)
    result[lane] = lane % 2 ? b[lane / $G * $G + (lane % $G + $G) / 2] : a[lane / $G * $G + (lane % $G + $G) / 2];
  return result;
}
static inline $V $P_hadd_$S($V a, $V b) {
  $V result;
  for (int first = 0; first < $N; first += $G)
    for (int pair = 0; pair < $G / 2; pair++) {
      result[first + pair] = a[first + 2 * pair] + a[first + 2 * pair + 1];
      result[first + $G / 2 + pair] = b[first + 2 * pair] + b[first + 2 * pair + 1];
    }
  return result;
}
#if $REAL
static inline $V $P_div_$S($V a, $V b) { return a / b; }
static inline $V $P_sqrt_$S($V a) {
  $V result;
#pragma vectorize
  for (int lane = 0; lane < $N; lane++)
    result[lane] = __builtin_sqrt$F(a[lane]);
  return result;
}
static inline $V $P_fmadd_$S($V a, $V b, $V c) {
  $V result;
#pragma vectorize
  for (int lane = 0; lane < $N; lane++)
    result[lane] = __builtin_fma$F(a[lane], b[lane], c[lane]);
  return result;
}
static inline $V $P_fmsub_$S($V a, $V b, $V c) {
  $V result;
#pragma vectorize
  for (int lane = 0; lane < $N; lane++)
    result[lane] = __builtin_fma$F(a[lane], b[lane], -c[lane]);
  return result;
}
static inline $V $P_fnmadd_$S($V a, $V b, $V c) {
  $V result;
#pragma vectorize
  for (int lane = 0; lane < $N; lane++)
    result[lane] = __builtin_fma$F(-a[lane], b[lane], c[lane]);
  return result;
}
#endif
