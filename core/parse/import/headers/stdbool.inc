#pragma once
#ifndef __cplusplus
#define bool _Bool
#define true 1
#define false 0
#define alignas _Alignas
#endif
