// Only the types, so that functions that pass a handle around can be read.
#pragma once
#include <cuda_fp16.h>
typedef struct __cublas* cublasHandle_t;
enum cublasStatus_t { CUBLAS_STATUS_SUCCESS };
cublasStatus_t cublasCreate(cublasHandle_t*), cublasDestroy(cublasHandle_t);
