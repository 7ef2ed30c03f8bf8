// What every other header needs.
#pragma once
typedef unsigned long size_t;
typedef long ptrdiff_t;
#ifdef __cplusplus
#define NULL __null
#define __C_BEGIN extern "C" {
#define __C_END }
namespace std { using ::size_t; using ::ptrdiff_t; }
#else
#define NULL ((void*)0)
#define __C_BEGIN
#define __C_END
#endif
#ifdef __CUDACC__
#define __ANYWHERE __attribute__((host, device))
#else
#define __ANYWHERE
#endif
#define offsetof(type, field) __builtin_offsetof(type, field)
typedef __builtin_va_list va_list;
