#pragma once

/// Each program runs on `int A[64]; long R[64];`, whose element n starts as n % 7 + 1. After its
/// name stand the sums of (n + 1) * A[n] and of (n + 1) * R[n] that g++ -fwrapv gives with GNU's C
/// library.
constexpr const char* kProgramsWithSums = R"c(
// ==== while with a step: A=8380 R=9961
void kernel() {
  int i = 0;
  while (i < 20) {
    R[i] = A[i] * 2;
    i += 3;
  }
  R[63] = i;
}

// ==== counter after break: A=8380 R=8384
void kernel() {
  int i;
  for (i = 0; i < 64; i++)
    if (A[i] == 6) break;
  R[0] = i;
}

// ==== insertion sort: A=9215 R=8380
void kernel() {
  for (int i = 1; i < 40; i++) {
    int key = A[i], j = i - 1;
    while (j >= 0 && A[j] > key) {
      A[j + 1] = A[j];
      j--;
    }
    A[j + 1] = key;
  }
}

// ==== fibonacci: A=8380 R=10500
int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
void kernel() {
  for (int i = 0; i < 12; i++) R[i] = fib(i);
}

// ==== quicksort: A=10585 R=8380
void qs(int *a, int lo, int hi) {
  if (lo >= hi) return;
  int p = a[hi], i = lo;
  for (int j = lo; j < hi; j++)
    if (a[j] < p) {
      swap(a[i], a[j]);
      i++;
    }
  swap(a[i], a[hi]);
  qs(a, lo, i - 1);
  qs(a, i + 1, hi);
}
void kernel() { qs(A, 0, 63); }

// ==== merge sort: A=10585 R=8380
int T[64];
void ms(int *a, int n, int *t) {
  if (n < 2) return;
  int h = n / 2;
  ms(a, h, t);
  ms(a + h, n - h, t);
  int i = 0, j = h, k = 0;
  while (i < h && j < n) t[k++] = a[i] <= a[j] ? a[i++] : a[j++];
  while (i < h) t[k++] = a[i++];
  while (j < n) t[k++] = a[j++];
  memcpy(a, t, n * sizeof(int));
}
void kernel() { ms(A, 64, T); }

// ==== switch: A=8380 R=15256
void kernel() {
  for (int i = 0; i < 64; i++) switch (A[i]) {
    case 1: R[i] = 10;
    case 2: R[i] += 5; break;
    case 3:
    case 4: continue;
    default: R[i] = -1; break;
    case 7:
      if (i > 30) break;
      R[i] = 77;
    }
}

// ==== swapped buffers: A=16967 R=10323
int B[64];
void kernel() {
  int *from = A, *to = B;
  for (int i = 0; i < 64; i++) B[i] = 0;
  for (int t = 0; t < 5; t++) {
    for (int i = 1; i < 63; i++) to[i] = (from[i - 1] + from[i + 1]) % 13;
    int *w = from;
    from = to;
    to = w;
  }
  for (int i = 0; i < 64; i++) R[i] = from[i];
}

// ==== buffers by parity: A=15990 R=8380
int B[64];
void kernel() {
  int *b[2] = {A, B};
  memset(B, 0, sizeof(B));
  for (int t = 0; t < 5; t++)
    for (int i = 1; i < 63; i++) b[(t + 1) % 2][i] = b[t % 2][i - 1] + 1;
}

// ==== pointers that data swaps: A=3452825225 R=8380
int B[64];
void kernel() {
  int *p = A, *q = B;
  memset(B, 1, sizeof(B));
  int n = 0;
  do {
    p[n] += q[n + 1];
    if (p[n] & 1) swap(p, q);
  } while (++n < 30);
}

// ==== rand: A=71884547 R=954268
void kernel() {
  for (int i = 0; i < 64; i++) R[i] = rand() % 1000;
  srand(42);
  A[0] = rand();
  A[1] = rand() / (RAND_MAX / 10);
}

// ==== rows from malloc: A=8380 R=10900
void kernel() {
  int n = 6, m = 7;
  double **M = (double **)malloc(n * sizeof(double *));
  for (int i = 0; i < n; i++) M[i] = (double *)malloc(m * sizeof(double));
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) M[i][j] = i * j + A[j];
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) R[j] += M[i][j];
}

// ==== rows of one block: A=8380 R=9145
int **mk(int n, int m) {
  int **t = (int **)malloc(n * sizeof *t);
  t[0] = (int *)calloc(n * m, sizeof(int));
  for (int i = 1; i < n; i++) t[i] = t[0] + i * m;
  return t;
}
void kernel() {
  int **a = mk(5, 6), **b = mk(6, 5);
  for (int i = 0; i < 5; i++)
    for (int j = 0; j < 6; j++) a[i][j] += i + j;
  for (int i = 0; i < 5; i++)
    for (int j = 0; j < 6; j++) b[j][i] = a[i][j];
  for (int i = 0; i < 30; i++) R[i] = b[0][i];
}

// ==== structs by value: A=8380 R=8509
struct V {
  double x, y;
};
V add(V a, V b) {
  V r = {a.x + b.x, a.y + b.y};
  return r;
}
V P[8];
void kernel() {
  for (int i = 0; i < 8; i++) P[i] = (V){1.0 * i, 2.0 * A[i]};
  V s = {0, 0};
  for (V *p = P; p < P + 8; p++) {
    s = add(s, *p);
    s = (V){s.y, s.x};
  }
  R[0] = s.x;
  R[1] = s.y;
}

// ==== array in a struct: A=8380 R=8675
struct Body {
  float pos[3];
  char tag;
  double m;
};
Body b[5];
void kernel() {
  for (int i = 0; i < 5; i++) {
    for (int k = 0; k < 3; k++) b[i].pos[k] = i + k;
    b[i].m = 2;
  }
  for (int i = 0; i < 5; i++) {
    Body *p = &b[i];
    float *q = p->pos;
    R[i] = q[2] * p->m;
  }
  R[9] = sizeof(Body);
}

// ==== several returns: A=8380 R=8233
int sign(int x) {
  if (x < 4) return -1;
  if (x > 4) return 1;
  return 0;
}
int find(int k) {
  for (int i = 0; i < 8; i++)
    for (int j = 0; j < 8; j++)
      if (A[i * 8 + j] == k && j > i) return i * 10 + j;
  return -1;
}
void kernel() {
  for (int i = 0; i < 9; i++) R[i] = sign(A[i]) * find(i);
}

// ==== goto: A=8380 R=8682
void kernel() {
  int i, j;
  for (i = 0; i < 8; i++)
    for (j = 0; j < 8; j++)
      if (A[i * 8 + j] == 7 && i > 2) goto found;
  R[1] = 99;
found:
  R[0] = i * 100 + j;
}

// ==== two counters: A=8065 R=8380
void kernel() {
  for (int i = 0, j = 63; i < j; i++, j--) {
    int t = A[i];
    A[i] = A[j];
    A[j] = t;
  }
}

// ==== butterflies: A=-5984 R=8380
void kernel() {
  for (int len = 2; len <= 64; len <<= 1)
    for (int i = 0; i < 64; i += len)
      for (int j = 0; j < len / 2; j++) {
        int u = A[i + j], v = A[i + j + len / 2];
        A[i + j] = u + v;
        A[i + j + len / 2] = u - v;
      }
}

// ==== short circuits: A=8380 R=12144
int calls;
int f(int x) {
  calls++;
  return x > 3;
}
void kernel() {
  calls = 0;
  for (int i = 0; i < 20; i++)
    if (i % 3 && f(A[i]) || f(i)) R[i] = calls;
  R[40] = calls;
}

// ==== static in a function: A=8380 R=9882
int next() {
  static int s = 5;
  return s += 3;
}
void kernel() {
  for (int i = 0; i < 9; i++) R[i] = next();
  R[20] = next();
}

// ==== references and addresses: A=8380 R=8386
void mm(int n, int &lo, int *hi) {
  for (int i = 0; i < n; i++) {
    if (A[i] < lo) lo = A[i];
    if (A[i] > *hi) *hi = A[i];
  }
}
void kernel() {
  int a = 99, b = 0;
  mm(5, a, &b);
  R[0] = a;
  R[1] = b;
}

// ==== templates: A=8380 R=8652
template <int N, typename T> T sum(const T *p) {
  T s = 0;
  for (int i = 0; i < N; i++) s += p[i];
  return s;
}
template <int N> int fact() {
  if constexpr (N <= 1)
    return 1;
  else
    return N * fact<N - 1>();
}
void kernel() {
  R[0] = sum<8>(A) + sum<3, long>(R + 5);
  R[1] = fact<5>();
  constexpr auto k = 3u;
  R[2] = k - 4 > 0;
}

// ==== flat and row pointers: A=8514 R=148836
int G[8][8];
void kernel() {
  int *p = &G[0][0];
  for (int i = 0; i < 64; i++) *p++ = i;
  for (int i = 0; i < 8; i++) {
    int *row = G[i];
    for (int j = 0; j < 8; j++) R[j * 8 + i] = row[j] + ((int *)G)[A[j] * 9];
  }
  int (*q)[8] = G + 2;
  A[0] = q[1][3];
  A[1] = p - &G[1][0];
}

// ==== values from the last iteration: A=8380 R=9672
void kernel() {
  int first = 1, prev = 0, d = 0;
  for (int i = 0; i < 10; i++) {
    if (!first) R[i] = 100 / d + prev;
    first = 0;
    prev = i;
    d = i + 1;
  }
  R[20] = prev;
}

// ==== alternating and triangular counters: A=8380 R=7836
void kernel() {
  int cur = 0;
  for (int t = 0; t < 7; t++) {
    R[cur * 8 + t] += t;
    cur = 1 - cur;
  }
  R[60] = cur;
  int k = 0;
  for (int i = 0; i < 6; i++)
    for (int j = 0; j <= i; j++) R[20 + k++] = j;
  R[61] = k;
}

// ==== unsigned counters: A=13560 R=133143994133
void kernel() {
  unsigned n = 10;
  while (n--) R[n] = n;
  R[30] = n;
  unsigned char c = 250;
  for (int i = 0; i < 10; i++, c++) A[i] = c;
  for (unsigned i = 5; i-- > 0;) R[40 + i] = i;
  for (int i = 0; i * i < 50; i++) R[50 + i] = i;
}

// ==== side effects in expressions: A=8644 R=8631
void kernel() {
  int x = A[3]++;
  int y = ++A[4] + x;
  R[A[0]++] = A[5] = y;
  R[9] = (x++, y += x, y * 2);
  R[10] = R[11] = x = 3;
  A[9] = x ? y-- : y++;
  A[10] = y;
}

// ==== enumerations and lists: A=8380 R=8397
enum { X = 3, Y, Z = Y * 2 };
typedef int Row[4];
Row W[2] = {{1, 2}, {3}};
struct S {
  int a;
  int b[3];
  int c;
};
void kernel() {
  S s = {.a = 1, .c = 5};
  S t = s;
  t.b[1] = Z;
  R[0] = s.b[1] + t.b[1] + t.c + W[1][0] + W[1][2] + sizeof W / sizeof W[0];
}

// ==== mutual recursion: A=8380 R=8231
bool ev(int);
bool od(int n) { return n == 0 ? false : ev(n - 1); }
bool ev(int n) { return n == 0 ? true : od(n - 1); }
void kernel() {
  for (int i = 0; i < 9; i++) R[i] = ev(A[i] + i);
}

// ==== towers of Hanoi: A=8380 R=10549
int moves;
void hanoi(int n, int a, int b, int c) {
  if (!n) return;
  hanoi(n - 1, a, c, b);
  R[a * 3 + b]++;
  moves++;
  hanoi(n - 1, c, b, a);
}
void kernel() {
  moves = 0;
  hanoi(6, 0, 1, 2);
  R[30] = moves;
}

// ==== recursion in a loop: A=8380 R=9140
void perm(int k) {
  if (k == 4) {
    R[A[0] * 4 + A[1]] += A[3];
    return;
  }
  for (int i = 0; i < 4; i++) {
    if (i < k) continue;
    swap(A[k], A[i]);
    perm(k + 1);
    swap(A[k], A[i]);
  }
}
void kernel() { perm(0); }

// ==== null and best pointers: A=8380 R=8513
void kernel() {
  int *prev = 0;
  for (int i = 0; i < 8; i++) {
    if (prev) R[i] = *prev;
    prev = A + 2 * i;
  }
  int *best = A;
  for (int *p = A; p != A + 20; ++p)
    if (*p >= *best) best = p;
  R[20] = best - A;
}

// ==== views as float4: A=8380 R=8492
float F[16];
void kernel() {
  for (int i = 0; i < 16; i++) F[i] = i;
  float4 *v = (float4 *)F;
  float4 t = v[1];
  t.x += v[2].w;
  v[0] = t;
  for (int k = 0; k < 4; k++) R[k] = ((float *)&t)[k] + F[k];
}

// ==== endless for with break: A=8380 R=9097
void kernel() {
  int s = 0;
  for (int i = 0; i < 8; i++) {
    int j = 0;
    for (;;) {
      if (A[i + j] > 5) break;
      j++;
      if (j % 2) continue;
      s += j;
    }
    R[i] = s + j;
  }
  do {
    if (s > 3) break;
    s = 100;
  } while (0);
  R[9] = s;
}

// ==== a helper in a bound: A=8380 R=34994
int lim(int a, int b) {
  if (a < b) return a;
  return b;
}
void kernel() {
  for (int ii = 0; ii < 50; ii += 16)
    for (int i = ii; i < lim(ii + 16, 50); i++) R[i] = ii;
}

// ==== return from a loop: A=8380 R=8381
void kernel() {
  int last = -1;
  for (int i = 0; i < 8; i++) {
    if (A[i] == 3) {
      R[0] = last;
      return;
    }
    last = i * 2;
  }
  R[1] = last;
}

// ==== values after loops that may not run: A=8380 R=8379
void kernel() {
  int x = 0;
  for (int i = 0; i < 8; i++) {
    if (A[i] == 4) break;
    x = 5;
  }
  R[0] = x;
  int y = 1;
  for (int i = 0; i < A[0] - 1; i++) y = 7;
  R[1] = y;
  int z = 2;
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < i - 3; j++) z = 9;
  R[2] = z;
}

// ==== structs that own memory: A=8704 R=8380
struct M {
  int n;
  int *d;
};
M mk(int n) {
  M m;
  m.n = n;
  m.d = (int *)malloc(n * sizeof(int));
  return m;
}
int &at(const M &m, int i) { return m.d[i]; }
void kernel() {
  M a = mk(9), b = mk(9);
  for (int i = 0; i < a.n; i++) {
    at(a, i) = i;
    at(b, i) = 2 * i;
  }
  for (int t = 0; t < 3; t++) {
    swap(a, b);
    at(a, t) += at(b, t + 1);
  }
  memcpy(A, a.d, 9 * 4);
}

// ==== library functions: A=8380 R=9183
void kernel() {
  for (float x = 0; x < 3; x += 0.5f) R[(int)(2 * x)] = x * 10;
  int e;
  R[10] = frexp(40.0, &e) * 8;
  R[11] = e;
  double w;
  R[12] = modf(2.75, &w) * 4;
  R[13] = w;
  R[14] = __builtin_popcount(A[6] * 1234567) + __builtin_clz(A[2]);
}

// ==== a linked list: A=8380 R=8593
struct Node {
  struct Node *next;
  int v;
};
void kernel() {
  Node *pool = (Node *)calloc(16, sizeof(Node));
  for (int i = 0; i < 15; i++) {
    pool[i * 5 % 16].next = &pool[(i + 1) * 5 % 16];
    pool[i].v = A[i];
  }
  int n = 0;
  for (Node *p = pool; p; p = p->next) R[n++] = p->v;
  Node *head = 0;
  for (Node *p = pool; p != NULL;) {
    Node *nx = p->next;
    p->next = head;
    head = p;
    p = nx;
  }
  R[40] = head - pool;
  R[41] = head->next->v;
}

// ==== a search tree: A=8380 R=8386
struct T {
  int key;
  T *kid[2];
};
int depth(T *t) { return t ? 1 + max(depth(t->kid[0]), depth(t->kid[1])) : 0; }
void kernel() {
  T *root = 0, *all = (T *)malloc(12 * sizeof(T));
  for (int i = 0; i < 12; i++) {
    T *n = all + i;
    n->key = A[i] * i % 11;
    n->kid[0] = n->kid[1] = 0;
    if (!root) {
      root = n;
      continue;
    }
    T *at = root;
    for (;;) {
      if (n->key < at->key) {
        if (!at->kid[0]) {
          at->kid[0] = n;
          break;
        }
        at = at->kid[0];
      } else {
        if (!at->kid[1]) {
          at->kid[1] = n;
          break;
        }
        at = at->kid[1];
      }
    }
  }
  R[0] = depth(root);
}

// ==== structs on the heap: A=8380 R=8305
typedef struct {
  int n;
  double *d;
} M;
M *make(int n) {
  M *m = (M *)malloc(sizeof(M));
  m->n = n;
  m->d = (double *)calloc(n * n, sizeof(double));
  return m;
}
int G[4][4];
void kernel() {
  M *a = make(4), *b = make(4);
  for (int i = 0; i < a->n * a->n; i++) a->d[i] = A[i];
  for (int i = 0; i < a->n; i++)
    for (int j = 0; j < b->n; j++) b->d[j * b->n + i] += a->d[i * a->n + j];
  for (int i = 0; i < 16; i++) R[i] = b->d[i];
  int (*p)[4][4] = (int (*)[4][4])calloc(1, 64);
  memcpy(G, A, 64);
  memcpy(*p, G, sizeof G);
  R[20] = (*p)[2][3];
  free(a->d);
  free(a);
}

// ==== an array of varying length: A=8380 R=10943
void inner(int m, int k, int at) {
  long t[m * k];
  for (int i = 0; i < m * k; i++) t[i] = A[i] + at;
  R[at] = t[m * k - 1];
}
void kernel() {
  for (int i = 0; i < 7; i += 3)
    for (int p = 0; p < 5; p += 4) inner(min(7 - i, 3), min(5 - p, 4), i * 5 + p);
}

// ==== structs of long arrays: A=8380 R=10192
struct P {
  float x[900], y[900];
};
struct Q {
  int n;
  double v[2000];
};
P g;
void kernel() {
  P *p = (P *)malloc(sizeof(P));
  Q *q = (Q *)calloc(1, sizeof(Q));
  for (int i = 0; i < 900; i++) {
    p->x[i] = i;
    p->y[i] = 2 * i;
    g.y[i] = p->x[i] + p->y[i];
  }
  q->v[7] = g.y[5];
  R[0] = q->v[7] + q->v[8] + q->n + p->y[899];
}
)c";
