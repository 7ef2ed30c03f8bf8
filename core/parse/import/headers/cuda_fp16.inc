#pragma once
#include <cuda_runtime.h>
typedef __half half;
