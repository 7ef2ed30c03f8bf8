#pragma once
#include <stddef.h>
#ifdef NDEBUG
#define assert(...) ((void)0)
#elif defined __cplusplus
__ANYWHERE void assert(bool);
#else
void assert(_Bool);
#endif
#ifndef __cplusplus
#define static_assert _Static_assert
#endif
